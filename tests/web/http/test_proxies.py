import httpx
import pytest
from starlette.responses import PlainTextResponse

from battleship_app.core.settings import read_settings
from battleship_app.web.http.proxies import address_of, behind_proxies

CLIENT, FORGED, CDN = "192.0.2.1", "198.51.100.1", "203.0.113.1"
FLY, HEROKU = {"FLY_APP_NAME": "ships"}, {"DYNO": "web.1"}


def trusting(proxies):
    return {"BATTLESHIP_TRUSTED_PROXIES": proxies}


@pytest.mark.parametrize(
    ("given", "peer", "forwarded_for", "from_fly"),
    [
        ({}, "127.0.0.1", f"{FORGED}, {CLIENT}", FORGED),
        ({}, "::1", CLIENT, ""),
        ({}, "::ffff:127.0.0.1", CLIENT, ""),
        ({}, CLIENT, FORGED, FORGED),
        ({"BATTLESHIP_PLATFORM_SETTINGS": "on"}, CLIENT, FORGED, FORGED),
        (trusting(f"10.0.0.0/8, {CDN}"), "10.0.0.1", f"{FORGED},{CLIENT}, {CDN}", ""),
        (FLY, CLIENT, "", ""),
        (FLY | trusting("0.0.0.0/0"), "10.0.0.1", f"{FORGED}, {CLIENT}, 10.0.0.9", CLIENT),
        (FLY | trusting(CDN), "10.0.0.1", f"{FORGED}, {CLIENT}, {CDN}, 10.0.0.9", CDN),
        (HEROKU | trusting(CDN), "10.0.0.1", f"{FORGED}, {CDN}, {CLIENT}, {CDN}", FORGED),
    ],
)
async def test_the_client_is_the_last_address_that_a_trusted_proxy_saw(
    given, peer, forwarded_for, from_fly
):
    chosen = read_settings(given | {"BATTLESHIP_DATABASE_URL": "postgres://db/games"})

    async def echo(scope, receive, send):
        await PlainTextResponse(address_of(scope))(scope, receive, send)

    app = behind_proxies(echo, chosen.trusted_proxies, chosen.platform)
    headers = {"x-forwarded-for": forwarded_for, "fly-client-ip": from_fly}
    async with httpx.AsyncClient(transport=httpx.ASGITransport(app, client=(peer, 1))) as client:
        assert (await client.get("http://localhost/", headers=headers)).text == CLIENT
