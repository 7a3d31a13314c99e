"""Connect Four's coach, held against perfect play.

`perfect_values.jsonl` has 40 careless games, with the value of every column before every move as
Markus Thill's solver BitBully computed it: +k wins with the mover's k-th disc, and -k loses.
"""

import asyncio
import json
from pathlib import Path

import pytest

from battleship_app.coach.connect_four import hint_text
from battleship_app.coach.connect_four.retry import positions
from battleship_app.coach.connect_four.review_text import commentary, marks_of
from battleship_app.coach.record.record_text import record_text
from battleship_app.computer.connect_four.analyst import STAGE, ConnectFourAnalyst, mistakes_in
from battleship_app.computer.levels import Level
from battleship_app.core.caller import Caller
from battleship_app.errors import Refusal
from battleship_app.games.match_view import reviewers_view
from battleship_app.games.protocol import Seat
from battleship_app.games.records import EndReason
from battleship_app.play.match.new_match import Plan
from tests.drivers.discs import disc_match, rack_after
from tests.drivers.hunts import UTC, first
from tests.drivers.seating import own_pace_game

GAMES = [
    json.loads(line)
    for line in Path(__file__).with_name("perfect_values.jsonl").read_text().splitlines()
]
ANALYST = ConnectFourAnalyst()
ANN, BO = Caller("ann", "tab"), Caller("bo", "tab")


def reviewed(columns):
    match = disc_match(columns, names=("Ann", "Bo"))
    match = match if match.ending else match.finish(Seat.ONE, EndReason.CONCEDED)
    view = reviewers_view(match, set())
    return view, {
        STAGE: json.loads(json.dumps([task() for task in ANALYST.review(view.game)[STAGE]]))
    }


def merit(value):
    """Of a perfect value: a quicker win is better, and so is a slower loss."""
    return 100 - value if value > 0 else -100 - value if value < 0 else 0


@pytest.mark.sampled(every=5)
@pytest.mark.parametrize("game", GAMES, ids=lambda game: game["moves"][:8])
def test_every_claim_is_true_and_every_mistake_within_four_discs_is_found(game):
    view, results = reviewed(game["moves"])
    found = {each.number: each for each in mistakes_in(view.game, view.log, results[STAGE])}

    for number, (played, perfect) in enumerate(zip(game["moves"], game["values"], strict=True), 1):
        near = {column: value if abs(value) <= 4 else 0 for column, value in perfect.items()}
        assert results[STAGE][number - 1]["values"] == near
        best = max(near.values())
        assert (number in found) == (best > 0 >= near[played] or best >= 0 > near[played])
        if mistake := found.get(number):
            assert merit(perfect[mistake.better]) > merit(perfect[played])
            marks = marks_of(mistake)
            discs = near[mistake.better] if mistake.is_missed_win else -near[played]
            winner = mistake.seat if mistake.is_missed_win else mistake.seat.other
            assert list(marks["discs"].values())[-1] == {"move": discs, "seat": winner}
            drawn = view.game.after(number - 1 if marks["replaces_move"] else number)
            assert marks["discs"].keys().isdisjoint(map(str, drawn.drops))
            assert len(marks["line"]) >= 4


@pytest.mark.parametrize(
    ("columns", "comment", "better", "line"),
    [
        (
            "DCDCDG",
            "This left Ann a win in one move. Column D would have blocked it.",
            "D3",
            "D3 D4 D5 D6",
        ),
        ("DCDCDGA", "Column D would have made four in a row.", "D3", "D3 D4 D5 D6"),
        ("DDEG", "This left Ann a forced win in 2 moves. Column C was safer.", "C6", None),
        ("DDEEA", "Column C would have forced a win in 2 moves.", "C6", None),
    ],
)
def test_a_mistake_names_a_better_column_and_shows_the_line(columns, comment, better, line):
    lines, analysis = commentary(*reviewed(columns))

    marks = analysis["marks"][-1]
    assert (lines[-1]["grade"], lines[-1]["comment"], marks["better"]) == (
        "mistake",
        comment,
        better,
    )
    assert line is None or " ".join(marks["line"]) == line
    assert analysis["moments"][-1]["move"] == len(columns)


def test_a_disc_under_the_other_players_win_is_told_apart_from_a_missing_block():
    lines, _ = commentary(*reviewed("ABCGAGBACD"))

    assert lines[-1]["comment"].startswith("This left Ann a win on top of it.")


def test_the_loser_in_a_line_blocks_one_of_two_threats():
    _, analysis = commentary(*reviewed("DDEG"))

    assert list(analysis["marks"][-1]["discs"]) in (["C6", "F6", "B6"], ["C6", "B6", "F6"])


def test_a_retry_says_that_a_block_blocks():
    assert positions(*reviewed("DCDCDG"))[-1].answer("D").lines == ["Column D blocks their four."]


def test_one_sentence_counts_both_players_mistakes():
    _, analysis = commentary(*reviewed("DDEGCBAAF"))

    assert analysis["summary"] == "Ann made 1 mistake, and Bo made 2 mistakes."


def test_where_nothing_is_proved_it_says_nothing():
    lines, analysis = commentary(*reviewed("DDDD"))

    assert {(line["grade"], line["comment"]) for line in lines} == {("", "")}
    assert (
        analysis["summary"] == "Ann and Bo made no mistake that the coach can see, 4 moves ahead."
    )


def test_a_retry_takes_any_column_that_is_no_mistake_and_shows_nothing_before():
    position = positions(*reviewed("DDEA"))[0]

    assert position.ask().board["marks"]["better"] == ""
    assert [column for column in "ABCDEFG" if position.answer(column).right] == ["C", "F"]
    assert position.answer("g").lines == [
        "Column G lets them win in 2 moves.",
        "Column C is safe for at least 4 moves.",
    ]
    with pytest.raises(Refusal, match="A column is a letter"):
        position.answer("D3")


@pytest.mark.parametrize(
    ("columns", "words"),
    [
        ("", "No win can be forced within 4 moves."),
        ("DCDCDG", "You can make four in a row!"),
        ("DCDCD", "They are about to make four."),
        ("DDEE", "You can force a win in 2 moves."),
        ("DDE", "Careful: 5 columns would lose."),
    ],
)
def test_a_nudge_says_what_to_look_for(columns, words):
    rack = rack_after(columns)

    assert hint_text.nudge(ANALYST.nudge(rack, rack.to_move)())["words"].startswith(words)


async def test_hints_follow_the_computers_move_and_make_the_game_practice(services, opened, wait):
    match_id = (await services.matches.start(ANN, Plan("connect-four", {}, Level.RECRUIT))).match_id
    await services.matches.switch_hints(ANN, match_id, True)
    hints = await opened(services.hints.watch(ANN, match_id))

    await services.matches.play(ANN, match_id, 0, "D")
    await wait(0)
    assert hints.shown["values"] == {}, "it is the computer's turn"
    await wait(5)

    assert (hints.shown["discs"], len(hints.shown["values"])) == (2, 7)


async def test_the_record_has_its_commonest_mistake(services):
    match_id = await own_pace_game(services, ANN, BO, Plan("connect-four", {}))
    for step, column in enumerate("DCDCDGD"):
        await services.matches.play((BO, ANN)[step % 2], match_id, step, column)
    grading = asyncio.create_task(services.record_grading.keep_grading())

    record = await first(services.records.watch(ANN, UTC), lambda record: record.recent)

    page = record_text(record)
    (mistake,) = page["mistakes"]
    assert [mistake["game"], mistake["title"], mistake["how_often"]] == [
        "Connect Four",
        "Not blocking three in a row",
        "Once in your last game.",
    ]
    assert page["suggestions"][0]["url"] == f"/game/{match_id}/retry"
    assert page["suggestions"][1]["action"] == "Play Connect Four"
    grading.cancel()
