import pytest

from battleship_app.games.forfeits import concede
from battleship_app.games.match_view import spectators_view, view_for
from battleship_app.games.protocol import Seat
from battleship_app.play.wording import end_text, game_text
from tests.drivers.discs import DRAW, disc_match
from tests.drivers.fleets import (
    NORTH,
    SOUTH,
    after,
    all_but_the_last_shot,
    cell_names,
    match_between,
)

ONLINE = match_between(NORTH, SOUTH, opponent_id="bo", names=("Ann", "Bo"))
WON = after(ONLINE, *all_but_the_last_shot(), "F8")


def told(view):
    parts = end_text.outcome, end_text.verdict, end_text.margin
    score = "".join(phrase["text"] for phrase in game_text.score(view))
    return *(part(view, view.ending) for part in parts), score


def test_each_viewer_is_told_their_own_result_and_a_score_with_names():
    assert told(view_for(WON, "ann")) == (
        "victory",
        "Victory",
        "Bo needed 12 more hits.",
        "Games won: You 1 – 0 Bo",
    )
    assert told(view_for(WON, "bo")) == (
        "defeat",
        "Defeat",
        "You needed 12 more hits.",
        "Games won: You 0 – 1 Ann",
    )
    assert told(spectators_view(WON)) == (
        "victory",
        "",
        "Bo needed 12 more hits.",
        "Games won: Ann 1 – 0 Bo",
    )


def test_a_close_game_is_called_close():
    shots = [
        cell for pair in zip(cell_names(*SOUTH), cell_names(*NORTH), strict=True) for cell in pair
    ]

    assert told(view_for(after(ONLINE, *shots[:-1]), "ann"))[2] == "So close! Bo needed 1 more hit."


def test_a_game_given_up_says_how_both_stood():
    resigned = concede(after(ONLINE, "A5", "H8"), Seat.ONE)

    assert told(view_for(resigned, "ann"))[2] == "You needed 15 more hits. Bo needed 16."


def test_an_aborted_game_has_no_verdict_and_no_margin():
    assert told(view_for(concede(ONLINE, Seat.ONE), "ann"))[:3] == ("aborted", "", "")


@pytest.mark.parametrize(
    ("columns", "outcome", "margin"),
    [
        ("ABABABA", "victory", "So close! Player 2 needed one more disc."),
        ("ABCAGBGCGAG", "victory", "It took 6 discs."),  # no disc could rest on D5 yet
        ("ABACAGA", "victory", "It took 4 discs."),
        (DRAW, "draw", ""),
    ],
)
def test_connect_four(columns, outcome, margin):
    assert told(view_for(disc_match(columns), "ann"))[:3] == (outcome, "", margin)
