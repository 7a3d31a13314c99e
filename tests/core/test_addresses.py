import pytest
from hypothesis import given
from hypothesis import strategies as st

from battleship_app.core.addresses import (
    PAGES,
    corrected_url,
    read_address,
    read_code,
    read_invite_link,
)
from tests.drivers.whole_app import whole_app

ID = "0123456789abcdef01234567"
TOKEN = "aB" * 20 + "c-_"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("/Join", "/join"),
        ("/LOGIN/?next=/queue", "/login?next=%2Fqueue"),
        ("/join/bcd-234.", "/join?code=BCD234"),
        ("/Contest/New", "/contest/new"),
        ("/contest/bcd234/Replay!", "/contest/BCD234/replay"),
        (f"/Game/{ID.upper()}/Review", f"/game/{ID}/review"),
        (f"/Reset-Password/{TOKEN}).", f"/reset-password/{TOKEN}"),
        ("/Player/Zo%C3%AB.", "/player/Zo%C3%AB."),
        ("/).", "/"),
        ("//Daily", "/daily"),
        *(
            (f"/invite/{ID}{end}", f"/invite/{ID}")
            for end in (".", ",", ").", "%20", "%E3%80%82", "%E2%80%9D", "%3E", "_", "/.", "...")
        ),
    ],
)
def test_a_loosely_written_path_leads_to_the_page_that_was_meant(typed, meant):
    path, _, query = typed.partition("?")

    assert corrected_url(path, query) == meant


@pytest.mark.parametrize(
    "path",
    [
        "/",
        "/login/",
        "/player/Jo_",
        "/contest/BCD234",
        "/assets/Page-B_.js",
        "//Example.org",
        "/No",
    ],
)
def test_a_right_path_and_one_that_is_no_page_are_left_alone(path):
    assert corrected_url(path, "") is None


@given(st.sampled_from(["", *sorted(PAGES)]), st.text("aZ/.%2F\\ßİ) ", max_size=12))
def test_a_corrected_address_is_on_this_site_and_is_not_corrected_again(page, rest):
    if meant := corrected_url(f"/{page.title()}/{rest}", ""):
        assert meant.startswith("/")
        assert not meant.startswith(("//", "/\\"))
        assert corrected_url(*meant.partition("?")[::2]) is None


@pytest.mark.parametrize(
    ("query", "read"),
    [
        (
            "rules=custom&amp;size=7&amp;amp;fleet=xx",
            {"rules": "custom", "size": "7", "fleet": "xx"},
        ),
        ("fleet=xx.xx%2Cx.", {"fleet": "xx.xx,x"}),
        ("fleet=xx,x),", {"fleet": "xx,x"}),
        ("Date=2030-01-31%20", {"date": "2030-01-31"}),
        (f"link={TOKEN}.", {"link": TOKEN}),
        ("nickname=Bo!", {"nickname": "Bo!"}),
    ],
)
def test_a_query_is_read_as_it_was_before_a_chat_passed_it_on(query, read):
    assert read_address("/", query).query == read


@pytest.mark.parametrize(
    "typed",
    [
        " bcd 234 ",
        "BCD\u30fc234",
        "\uff22\uff23\uff24\uff12\uff13\uff14",
        "https://example.org/contest/BCD234?utm_source=chat",
        "Join us: https://contest.example.org/contest/bcd234/replay#top.",
        "example.org/join/BCD234",
        "example.org/join?code=bcd234&amp;utm_source=chat",
    ],
)
def test_a_code_is_found_however_it_is_typed_or_pasted(typed):
    assert read_code(typed) == "BCD234"


@pytest.mark.parametrize("typed", ["", "BCD23", "BCD2340", "example.org/contest/new"])
def test_what_is_no_code_gives_none(typed):
    assert read_code(typed) == ""


def test_an_invites_link_is_found_in_a_sentence():
    assert read_invite_link(f"Play me (https://example.org/invite/{ID}?nickname=Bo).") == ID
    assert read_invite_link("https://example.org/contest/BCD234") == ""


def test_every_page_is_listed():
    first_parts = {route.split("/")[0] for route in whole_app()._unevaluated_pages}

    assert first_parts == PAGES | {"index", "404"}
