"""What a contest's page and its file say of each player's result."""

import asyncio
import csv
import io
import json
from dataclasses import replace
from random import Random

import pytest

from battleship_app.contests import hunt_queries
from battleship_app.contests.table.download import csv_file
from battleship_app.contests.table.ranking import GRADED_WITHIN
from battleship_app.contests.table.table_rows import BEING_SETTLED, NO_ROWS, row_edits, rows_of
from battleship_app.contests.table.table_text import about
from battleship_app.core.caller import Caller
from tests.drivers.contest_table import edited
from tests.drivers.full_contests import FLEETS, MAKER, full_rounds
from tests.drivers.hunts import TETRIS_CONTEST, fire_all, hidden_cells, with_misses


@pytest.fixture
def play(services, database):
    async def join_and_fire(code, name, choose_shots):
        await services.entrants.join(tab := Caller(name, "tab"), code, name)
        match_id = await services.entrants.next_hunt(tab, code)
        await fire_all(services, tab, match_id, choose_shots(hidden_cells(database, match_id)))
        return match_id

    return join_and_fire


async def shown(services, code):
    """The page's heading, its rows, and the places in the file."""
    view = await services.contest_tables.view(MAKER, code)
    _, *lines = csv.reader(io.StringIO(csv_file(view.table).decode("utf-8-sig")))
    return about(view, ""), rows_of(view.table), [line[0] for line in lines]


@pytest.mark.slow
async def test_a_tie_has_no_places_and_no_podium_until_its_hunts_are_graded(
    services, play, database, process_pool, monkeypatch
):
    code = await services.contests.create(MAKER, TETRIS_CONTEST)
    await play(code, "Slow", lambda cells: with_misses(cells, 5))
    await play(code, "Early", lambda cells: cells)
    await database.settle()
    may_grade, run = asyncio.Event(), process_pool._run

    async def run_later(*arguments):
        await may_grade.wait()
        return await run(*arguments)

    monkeypatch.setattr(process_pool, "_run", run_later)
    for seed in range(11):
        await play(code, f"Tied {seed}", lambda cells, seed=seed: Random(seed).sample(cells, 16))
    await services.contests.close(MAKER, code)

    page, rows, in_file = await shown(services, code)
    assert page["podium"] == []
    assert rows.places == (*[BEING_SETTLED] * 12, 13)
    assert in_file == [*["Tie being settled"] * 12, "13"]

    may_grade.set()
    await database.settle()

    page, rows, in_file = await shown(services, code)
    assert page["podium"][0]["place"] == 1
    assert 0 < rows.places[0] < rows.places[11] < rows.places[12] == 13
    assert in_file == list(map(str, rows.places))


async def test_a_tie_does_not_wait_for_a_grade_that_will_never_come(
    services, play, database, clock
):
    code = await services.contests.create(MAKER, TETRIS_CONTEST)
    played = [await play(code, name, lambda cells: cells) for name in ("Ann", "Bo")]
    await database.settle()
    await database.write(lambda db: hunt_queries.change(db, played[0], skill=None))

    clock.advance(days=GRADED_WITHIN.days)

    page, _, _ = await shown(services, code)
    assert [(each["name"], each["place"]) for each in page["podium"]] == [("Bo", 1), ("Ann", 2)]


async def test_a_tie_does_not_wait_for_a_grade_that_has_failed(
    services, play, database, monkeypatch
):
    code = await services.contests.create(MAKER, TETRIS_CONTEST)
    await play(code, "Ann", lambda cells: cells)
    await database.settle()
    monkeypatch.setattr(services.reviews, "first_stage", lambda _: 1 / 0)
    await play(code, "Bo", lambda cells: cells)
    await services.contests.close(MAKER, code)
    await database.settle()

    page, _, _ = await shown(services, code)
    assert [(each["name"], each["place"]) for each in page["podium"]] == [("Ann", 1), ("Bo", 2)]


async def test_the_podium_counts_the_joint_winners_that_do_not_fit(services, play, database):
    code = await services.contests.create(MAKER, TETRIS_CONTEST)
    for number in range(7):
        match_id = await play(code, f"Player {number}", lambda cells: cells)
        await database.settle()
        await database.write(
            lambda db, match_id=match_id: hunt_queries.change(db, match_id, skill=0.5)
        )
    await services.contests.close(MAKER, code)

    page, _, _ = await shown(services, code)

    assert (len(page["podium"]), page["podium_note"]) == (5, "2 more players share place 1.")


async def test_after_the_close_an_unfinished_result_is_no_score(services, play):
    code = await services.contests.create(MAKER, replace(TETRIS_CONTEST, fleets=3))
    for name, fleets in ("All", 3), ("Some", 1):
        for _ in range(fleets):
            await play(code, name, lambda cells: with_misses(cells, 4))
    for name, shots in ("Some", 5), ("Begun", 12), ("Absent", 0):
        await play(code, name, lambda cells, shots=shots: cells[:shots])
    _, rows, _ = await shown(services, code)
    assert [row.shots for row in rows.rows] == ["60", "20 + 5", "12", "0"]

    await services.contests.close(MAKER, code)

    _, rows, _ = await shown(services, code)
    assert [(row.shots, row.remark, row.fleets, row.total) for row in rows.rows] == [
        ("60", "", "3 of 3", 60),
        ("", "Unfinished", "1 of 3", 25),
        ("", "Unfinished", "0 of 3", 12),
        ("", "Did not play", "0 of 3", 0),
    ]


@pytest.mark.slow
async def test_a_shot_in_a_full_contest_sends_one_row_and_the_page_stays_right(services, database):
    people = [f"player {number}" for number in range(199)]
    (code,) = await full_rounds(services, database, people, 1, finished_in_last=FLEETS - 1)
    last = Caller(people[0], "tab")
    _, sent, _ = await shown(services, code)
    page, place_before = edited([], row_edits(NO_ROWS, sent)), None
    match_id = await services.entrants.next_hunt(last, code)

    for cell in hidden_cells(database, match_id):
        await fire_all(services, last, match_id, [cell])
        _, rows, _ = await shown(services, code)
        edits, sent = row_edits(sent, rows), rows
        page = edited(page, edits)
        place_before = place_before or next(r["place"] for r in page if r["name"] == "Player 0")

        assert page == edited([], row_edits(NO_ROWS, rows))
        assert len(json.dumps(edits)) < 1500
    assert (place_before > 190, page[0]["name"], len(page)) == (True, "Player 0", 200)
