import pytest

from battleship_app.coach.battleship import review_sentences
from battleship_app.computer.battleship.grades import Grade, Verdict
from battleship_app.games.battleship.waters import Result, Shot
from battleship_app.games.cells import Cell
from battleship_app.games.match_view import view_for
from battleship_app.games.protocol import Seat
from tests.drivers.fleets import NORTH, SOUTH, match_between


def verdict(cell="A1", chance=0.1, best="H2", grade=Grade.WEAK, result=Result.MISS):
    return Verdict(Shot(Cell.parse(cell), result), chance, Cell.parse(best), 0.8, grade)


@pytest.mark.parametrize(
    ("mine", "theirs", "sentence"),
    [
        ((0.4, 2), (0.2, 4), "You aimed better, but Officer had more luck."),
        ((0.4, 5), (0.2, 1), "You aimed better, and had more luck too."),
        ((0.2, 2), (0.4, 2), "Officer aimed better, but you had more luck."),
        ((0.2, 1), (0.21, 1), "Both aimed equally well."),
    ],
)
def test_one_sentence_sums_up_five_shots_each(mine, theirs, sentence):
    view = view_for(match_between(NORTH, SOUTH, level="officer"), "ann")
    verdicts = {
        seat: [
            verdict(chance=chance, result=Result.HIT if n < hits else Result.MISS) for n in range(5)
        ]
        for seat, (chance, hits) in zip(Seat, (mine, theirs), strict=True)
    }

    assert review_sentences.summary(view, verdicts) == sentence
    assert "too short" in review_sentences.summary(
        view, verdicts | {Seat.ONE: verdicts[Seat.ONE][1:]}
    )


@pytest.mark.parametrize(
    ("harder_than", "words"),
    [
        ((0.6, 0.7, 0.8), "better than most"),
        ((0.001, 0.1, 0.2), "easier to find than most"),
        ((0.45, 0.7, 0.8), "about as well as most"),
    ],
)
def test_a_fleet_differs_from_most_only_if_its_whole_range_does(harder_than, words):
    assert words in review_sentences.standing(harder_than)
