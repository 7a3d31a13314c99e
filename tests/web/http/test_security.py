import re

import httpx
import pytest

from battleship_app.web.http.proxies import address_of


def get(server, path, **headers):
    return httpx.get(server.url + path, headers=headers, trust_env=False)


@pytest.mark.parametrize("path", ["/", "/game/any", "/nowhere", "/health"])
def test_every_answer_allows_only_this_origin(server, path):
    headers = get(server, path).headers

    policy = dict(part.split(" ", 1) for part in headers["content-security-policy"].split("; "))
    assert (policy["default-src"], policy["frame-ancestors"]) == ("'self'", "'none'")
    assert re.fullmatch(r"'self'( 'sha256-[\w+/=]+')+", policy["script-src"])
    assert headers["x-content-type-options"] == "nosniff"
    assert headers["referrer-policy"] == "same-origin"


def test_built_files_are_compressed_and_kept(server):
    script = re.search(r"/assets/[\w.-]+\.js", get(server, "/").text)[0]

    headers = get(server, script, **{"accept-encoding": "gzip"}).headers

    assert headers["content-encoding"] == "gzip"
    assert "Accept-Encoding" in headers["vary"]
    assert "immutable" in headers["cache-control"]


def test_only_a_proxy_on_this_machine_is_believed_and_a_redirect_names_no_host(server):
    forwarded = {"x-forwarded-proto": "https", "x-forwarded-for": "192.0.2.1"}

    with httpx.Client(transport=httpx.HTTPTransport(local_address="127.0.0.2")) as stranger:
        assert "Secure" not in stranger.get(server.url, headers=forwarded).headers["set-cookie"]
    assert "Secure" in get(server, "/", **forwarded).headers["set-cookie"]
    assert get(server, "/login?next=/a", host="inside").headers["location"] == "/login/?next=/a"


def test_health_with_the_defaults(server):
    assert get(server, "/health").json() == {"status": "ok", "database": "ok"}


@pytest.mark.parametrize(
    ("host", "address"),
    [("2001:db8::7:8", "2001:db8::/64"), ("::ffff:192.0.2.1", "192.0.2.1"), ("?", "?")],
)
def test_one_household_is_one_address(host, address):
    assert address_of({"client": (host, 0)}) == address
