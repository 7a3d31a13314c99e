"""What a chat app or a phone's home screen gets, with no script run."""

import re
from io import BytesIO

import httpx
import pytest
from PIL import Image
from starlette.responses import HTMLResponse

from battleship_app.web.http.link_previews import with_link_previews


def get(server, path, **headers):
    url = httpx.URL(server.url).join(path)
    return httpx.get(url, headers=headers, trust_env=False, follow_redirects=True)


def tags(page):
    found = re.findall(r'<meta property="og:([\w:]+)" content="([^"]*)"', page.text)
    assert page.text.count('"og:image"') == 1
    return dict(found)


def png_size(server, path):
    answer = get(server, path)
    picture = Image.open(BytesIO(answer.content))
    assert (answer.headers["content-type"], picture.format) == ("image/png", "PNG")
    assert len(answer.content) < 100_000
    return "{}x{}".format(*picture.size)


@pytest.mark.parametrize(
    ("accepted", "encoding"),
    [
        ("gzip", "gzip"),
        ("identity", "identity"),
        ("br", "identity"),
        ("gzip, deflate, br, zstd", "gzip"),
    ],
)
@pytest.mark.parametrize("path", ["/", "/login", "/game/any", "/nowhere"])
def test_any_page_has_a_title_a_line_and_an_absolute_png(server, path, accepted, encoding):
    page = get(server, path, **{"accept-encoding": accepted, "range": "bytes=0-99999"})

    found = tags(page)
    assert page.status_code == (404 if path == "/nowhere" else 200)
    assert page.headers.get("content-encoding", "identity") == encoding
    assert found["title"] == "Battleship"
    assert "against the computer" in found["description"]
    assert found["image"] == f"{server.url}/preview.png"
    assert png_size(server, found["image"]) == f"{found['image:width']}x{found['image:height']}"
    assert '<meta name="twitter:card" content="summary_large_image"/>' in page.text


def test_an_invite_says_that_it_is_one_and_no_more(server):
    page = get(server, "/invite/secret-code")

    assert tags(page)["title"] == "An invite to play · Battleship"
    assert "secret-code" not in page.text


def test_head_and_conditional_requests_still_work(server):
    head = httpx.head(server.url, trust_env=False)

    assert (head.status_code, head.content) == (200, b"")
    assert get(server, "/", **{"if-none-match": head.headers["etag"]}).status_code == 304


@pytest.mark.parametrize(
    ("public_url", "site"),
    [(None, "http://a&quot;&gt;&lt;b"), ("https://games.example.org", "https://games.example.org")],
)
async def test_the_picture_is_at_the_public_url_or_else_the_escaped_host(public_url, site):
    app = with_link_previews(HTMLResponse("<head></head>"), public_url)

    async with httpx.AsyncClient(transport=httpx.ASGITransport(app)) as client:
        page = await client.get("http://localhost/", headers={"host": 'a"><b'})

    assert tags(page)["image"] == f"{site}/preview.png"


@pytest.mark.parametrize("path", ["/", "/game/any"])
def test_a_page_links_to_a_manifest_and_icons_of_the_stated_sizes(server, path):
    links = {
        rel: href
        for href, rel in re.findall(r'<link href="([^"]+)" rel="([^"]+)"', get(server, path).text)
    }

    manifest = get(server, links["manifest"])

    assert manifest.headers["content-type"] == "application/manifest+json"
    assert (manifest.json()["start_url"], manifest.json()["display"]) == ("/", "standalone")
    icons = manifest.json()["icons"]
    assert [png_size(server, each["src"]) for each in icons] == [each["sizes"] for each in icons]
    assert {(each["sizes"], each.get("purpose")) for each in icons} == {
        ("192x192", None),
        ("512x512", None),
        ("512x512", "maskable"),
    }
    assert png_size(server, links["apple-touch-icon"]) == "180x180"


def test_the_icon_that_browsers_ask_for_by_themselves_is_there(server):
    answer = get(server, "/favicon.ico")

    assert answer.status_code == 200
    assert Image.open(BytesIO(answer.content)).format == "ICO"
