"""Lessons, as a review lists them and as they are retried."""

import json

import pytest

from battleship_app.coach.battleship.review_text import commentary
from battleship_app.coach.retry_text import Place, exercises_in, retry_page, stored_place
from battleship_app.coach.reviews import Review
from battleship_app.computer.battleship.analyst import BattleshipAnalyst
from battleship_app.errors import Refusal
from battleship_app.games.match_view import reviewers_view
from battleship_app.games.protocol import Seat
from battleship_app.games.records import EndReason
from tests.drivers.fleets import NORTH, SOUTH, after, match_between

REPLIES = ["D4", "E4", "C4", "F4", "A1", "A2", "A3", "B3"]
TWO_MISTAKES = "H2", "A1", "D5", "H1"


def review_of(*own_moves, replies=REPLIES, level="recruit", **options):
    moves = [move for pair in zip(own_moves, replies, strict=False) for move in pair]
    match = after(match_between(NORTH, SOUTH, level=level, **options), *moves)
    view = reviewers_view(match.finish(Seat.ONE, EndReason.CONCEDED), {"ann"})
    shots = [task() for task in BattleshipAnalyst().review(view.game)["shots"]]
    return Review(view, True, False, {"shots": shots}, {}, False, False)


def test_shots_that_leave_the_same_hit_open_are_one_lesson():
    review = review_of("D5", "H1", "H2", "G1", "C5")

    moves, analysis = commentary(review.view, review.results)
    assessed = BattleshipAnalyst().assess(
        review.view.game, review.view.log, review.results, Seat.ONE
    )

    (moment,) = analysis["moments"]
    assert moment["label"] == "Move 3"
    assert moment["reason"] == "The ship hit at D5 could not reach H1."
    assert all("hit at D5 could not reach" in move["comment"] for move in moves[2:7:2])
    assert [bool(each["rings"]) for each in analysis["marks"][::2]] == [0, 1, 1, 1, 0]
    assert (len(exercises_in(review)), assessed.mistakes) == (1, ("open hit",))


def test_a_hit_left_open_again_after_another_hit_is_still_one_lesson():
    review = review_of("D5", "H1", "B7", "H2")

    assessed = BattleshipAnalyst().assess(
        review.view.game, review.view.log, review.results, Seat.ONE
    )

    assert assessed.mistakes.count("open hit") == 1


def test_a_shot_graded_best_is_the_only_best_cell_on_show():
    review = review_of("E5", "D4", "C6", "F3", rules="tetris")

    moves, analysis = commentary(review.view, review.results)

    graded_best = [
        each for each in zip(moves, analysis["heat"], strict=True) if each[0]["grade"] == "best"
    ]
    assert len(graded_best) > 2
    for move, heat in graded_best:
        assert heat["best"] == move["text"].split()[:1]
        assert move["comment"].startswith("Best shot")


def page_after(review, *answers, number=None):
    number = len(answers) - 1 if number is None else number
    return retry_page(review, exercises_in(review), Place("id", max(0, number), answers))


def test_a_position_is_asked_with_no_ship_and_no_odds_and_then_marked():
    review = review_of(*TWO_MISTAKES)

    asking, wrong = page_after(review), page_after(review, "H8")
    second = page_after(review, "H8", number=1)

    assert (asking["stage"], asking["counter"]) == ("asking", "Mistake 1 of 2")
    assert set("".join(second["board"]["data"]["cells"])) == set(".ox")
    assert (second["board"]["ships"], second["board"]["heat"]) == ([], None)
    assert (wrong["stage"], wrong["results"], wrong["score"]) == ("wrong", ["wrong", ""], "")
    assert wrong["lines"][1].startswith("H8 was on the edge")
    assert " ".join(wrong["board"]["heat"]["best"]) == "D3 E3 C4 D4 E4 F4 C5 D5 E5 F5 D6 E6"
    assert [page_after(review, cell)["stage"] for cell in ("D3", "e5")] == ["right"] * 2
    assert page_after(review, "D4", "A8")["score"] == "You got 1 of 2 right."


@pytest.mark.parametrize("cell", ["A1", "Z9", "", "A2 A3"])
def test_an_answer_that_is_no_open_cell_is_refused(cell):
    with pytest.raises(Refusal):
        page_after(review_of(*TWO_MISTAKES), "D4", cell)


def test_a_salvo_is_retried_with_its_sound_shots_aimed():
    review = review_of("H1 H2 H3", "D4 E5 A1", replies=["A1 A2 A3", "H1 H2 H3"], firing="salvo")

    assert "".join(page_after(review)["board"]["data"]["cells"]).count("+") == 2
    assert page_after(review, "D5")["stage"] == "right"
    with pytest.raises(Refusal, match="cannot be fired at"):
        page_after(review, "D4")


def test_at_one_screen_both_players_mistakes_are_retried_and_else_only_ones_own():
    both, own = (
        review_of("H2", "A1", replies=["H1", "H8"], level=each) for each in (None, "recruit")
    )

    assert (len(exercises_in(both)), len(exercises_in(own))) == (2, 1)
    assert page_after(both, "D4", number=1)["lines"][0] == "Player 2 fired at H8 here."


@pytest.mark.parametrize(("move", "firing"), [("A1", "single"), ("A1 H1 H8", "salvo")])
def test_a_first_shot_is_graded_but_is_no_mistake_to_retry(move, firing):
    review = review_of(move, replies=[move], level=None, firing=firing)

    moves, analysis = commentary(review.view, review.results)

    assert ([each["grade"] for each in moves], analysis["moments"]) == (["weak", "weak"], [])
    with pytest.raises(Refusal, match="no mistake"):
        exercises_in(review)


@pytest.mark.parametrize(
    ("saved", "is_kept"),
    [
        (["id", 1, ["D4"]], True),
        (["id", 0, ["D4"]], True),
        (["other", 0, ["D4"]], False),
        (["id", 1, ["D4", "C5"]], True),
        (["id", 2, ["D4", "C5"]], False),
        (["id", 1, []], False),
        (["id", -1, []], False),
        (["id", 0, ["Z1"]], False),
        ("rubbish", False),
    ],
)
def test_a_stored_place_is_kept_only_if_it_is_sound(saved, is_kept):
    exercises = exercises_in(review_of(*TWO_MISTAKES))

    assert (stored_place(json.dumps(saved), "id", exercises) != Place("id")) is is_kept
