import select
from contextlib import ExitStack

import httpx
import pytest

from battleship_app.accounts.avatars.processing import LARGEST_FILE
from battleship_app.web.http.guests import SESSION_COOKIE
from tests.drivers.accounts import post, register, start_upload, upload
from tests.drivers.pictures import flag, picture_file
from tests.drivers.server import wait_until


def address(server, account):
    ((account_id, tag),) = server.sql(
        "SELECT person_id, picture FROM account WHERE username = ?", account.username
    )
    return f"{server.url}/pictures/{account_id}-{tag}.webp"


def get(url):
    return httpx.get(url, trust_env=False)


def test_a_picture_is_served_for_keeps_until_it_is_replaced_or_removed(server):
    ann = register(server)
    assert upload(server, ann.session_key, picture_file()).json()["notice"]
    first = address(server, ann)
    served = get(first)

    upload(server, ann.session_key, picture_file(flag().rotate(180)))

    assert served.headers["content-type"] == "image/webp"
    assert "immutable" in served.headers["cache-control"]
    second = address(server, ann)
    assert [get(url).status_code for url in (first, second)] == [404, 200]
    post(server, "remove-picture", ann.session_key)
    assert get(second).status_code == 404


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (lambda: b"Dear diary", "not a JPEG"),
        (lambda: picture_file().ljust(LARGEST_FILE + 1), "at most 15 MB"),
        (lambda: iter([picture_file(), *[bytes(2**20)] * 15]), "at most 15 MB"),
    ],
    ids=["text", "large", "large, with no length stated"],
)
def test_after_a_refusal_the_old_one_stays(server, file, cause):
    ann = register(server)
    assert upload(server, ann.session_key, picture_file().ljust(LARGEST_FILE)).json()["notice"]
    before = address(server, ann)

    assert cause in upload(server, ann.session_key, file()).json()["errors"]["form"]

    assert address(server, ann) == before
    assert get(before).status_code == 200


def test_uploads_that_never_arrive_spend_the_limit_and_hold_up_nobody_else(server):
    flooder, ann = register(server), register(server)
    with ExitStack() as stack:
        sockets = [
            stack.enter_context(start_upload(server, flooder.session_key, LARGEST_FILE))
            for _ in range(33)
        ]

        def answered():
            return select.select(sockets, [], [], 0)[0]

        wait_until(lambda: len(answered()) >= 3, "those past the limit to be refused")

        assert upload(server, ann.session_key, picture_file()).json()["notice"]
        assert [each.recv(12) for each in answered()] == [b"HTTP/1.1 429"] * 3


def test_a_guest_and_another_site_cannot_upload(server):
    cookie = f"{SESSION_COOKIE}={register(server).session_key}"

    foreign = httpx.post(
        f"{server.url}/account/picture",
        content=picture_file(),
        headers={"cookie": cookie, "origin": "https://elsewhere.example"},
        trust_env=False,
    )

    assert foreign.status_code == 403
    assert "not logged in" in upload(server, "", picture_file()).json()["errors"]["form"]


def test_a_default_avatar_is_the_same_each_time_and_differs_between_players(server):
    avatars = [get(f"{server.url}/pictures/{name}.svg") for name in ("ann", "ann", "bo")]

    assert avatars[0].text == avatars[1].text != avatars[2].text
    assert avatars[0].headers["content-type"] == "image/svg+xml"
    assert get(f"{server.url}/pictures/%00.webp").status_code == 404
