import httpx
import pytest
from websockets.exceptions import InvalidStatus

from battleship_app.web.http.origins import is_our_origin
from tests.drivers.wire import Wire


@pytest.mark.parametrize(
    ("origin", "host", "ours"),
    [
        ("http://localhost:3000", "localhost:3000", True),
        ("http://[::1]:3000", "[::1]:3000", True),
        ("https://ships.test", "SHIPS.test:443", True),
        ("https://play.example.org", "backend:3000", True),
        ("http://play.example.org", "backend:3000", False),
        ("http://localhost:3001", "localhost:3000", False),
        ("http://localhost.evil.test:3000", "localhost:3000", False),
        ("null", "localhost:3000", False),
        ("http://[", "localhost:3000", False),
    ],
)
def test_ours_are_the_requests_own_host_and_the_public_url(origin, host, ours):
    assert is_our_origin(origin, host, "https://play.example.org", dev_port=None) is ours


async def test_a_socket_opens_only_from_our_origin(server):
    with pytest.raises(InvalidStatus, match="403"):
        await Wire(server.port).open(Origin="http://elsewhere.test")

    ours = await Wire(server.port).open(Origin=server.url)
    assert ours.vars["ready"]
    await ours.close()


async def test_a_proxy_that_drops_the_port_gets_one_line_that_says_what_to_set(server):
    page = "http://127.0.0.1:8443"
    for _ in range(3):
        with pytest.raises(InvalidStatus, match="403"):
            await Wire(server.port).open(Origin=page)

    (line,) = (line for line in server.log.read_text().splitlines() if page in line)
    assert f"as {server.url}." in line
    assert "BATTLESHIP_PUBLIC_URL" in line


def test_a_post_from_another_origin_is_refused(server):
    with httpx.Client(base_url=server.url, trust_env=False) as client:
        foreign = client.post("/", headers={"Origin": "http://elsewhere.test"})
        ours = client.post("/", headers={"Origin": server.url})

    assert (foreign.status_code, ours.status_code) == (403, 405)
