from dataclasses import replace

import pytest

from battleship_app.core.caller import Caller
from battleship_app.core.typed_text import message, tidied
from battleship_app.errors import Refusal
from battleship_app.play.match.new_match import Plan
from tests.drivers.social_feed import befriend, feed_of

TETRIS = Plan("battleship", {"rules": "tetris"})
GUEST = Caller("guest", "tab")


def tags(text):
    return "".join(chr(0xE0000 + ord(each)) for each in text)


SCOTLAND, WALES = ("🏴" + tags(f"{region}\x7f") for region in ("gbsct", "gbwls"))


@pytest.mark.parametrize(
    "text",
    [
        f"Go {SCOTLAND}{WALES}!",
        "👩🏽\u200d🚀 🏳\ufe0f\u200d🌈 🏴\u200d☠\ufe0f 1\ufe0f\u20e3 🇧🇷",
        "می\u200cخواهم",  # noqa: RUF001
        "\u06dd٢٣",
        "ᠨᠠᠷ\u180eᠠ",
        "⠓⠊\u2800⠃⠕",
    ],
)
def test_emoji_and_scripts_keep_the_invisible_characters_that_they_need(text):
    assert message(text, 140) == text


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("hi" + tags("hidden"), "hi"),
        ("🏴" + tags("a whole hidden sentence\x7f"), "🏴"),
        (SCOTLAND[:-2], "🏴"),
        ("a \u200e b\ud83d", "a b"),
        ("e\u200b\u0301", "é"),
    ],
)
def test_other_hidden_characters_are_dropped(typed, kept):
    assert tidied(typed) == kept


@pytest.mark.parametrize(
    "blank", ["\u3164", "\u2800 \u2800", "\u034f\ufe0f", "\u115f\u1160", "\uffa0\u200d", "\u180e"]
)
def test_text_that_looks_blank_is_empty(blank):
    assert tidied(blank) == ""
    with pytest.raises(Refusal, match="Type a message"):
        message(blank, 140)


async def test_a_flag_reaches_a_friend_whole(services, sign_up):
    ann, bo = await sign_up("Ann"), await sign_up("Bo")
    await befriend(services, ann, bo)

    await services.direct_messages.send(ann, bo.account_id, SCOTLAND)

    feed = await feed_of(services, bo, talking_to=ann.account_id)
    assert [each.text for each in feed.messages] == [SCOTLAND]


async def test_blank_names_at_one_screen_give_way_to_the_defaults(services):
    plan = replace(TETRIS, name="\u2800", player_names=("\u3164", "Bo"))

    view = await services.matches.start(GUEST, plan)

    assert (view.name, tuple(view.names)) == ("", ("Player 1", "Bo"))


async def test_two_players_at_one_screen_need_different_names(services):
    for names in ("Ann", "Ann\u034f"), ("", "player 1"), ("ALI", "ali"):
        with pytest.raises(Refusal, match="different names"):
            await services.matches.start(GUEST, replace(TETRIS, player_names=names))

    for names in (SCOTLAND, WALES), ("Ali", "All"), ("แตง", "แดง"):
        view = await services.matches.start(GUEST, replace(TETRIS, player_names=names))
        assert tuple(view.names) == names
