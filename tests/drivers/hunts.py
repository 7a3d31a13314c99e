"""Hunts, contests and daily fleets, at the level of the services."""

import json
from contextlib import aclosing
from datetime import timedelta

from battleship_app.contests.contests import ContestPlan
from battleship_app.games.battleship.rule_sets import TETRIS

UTC = timedelta()
TETRIS_CONTEST = ContestPlan({"rules": "tetris"})
ROW_BY_ROW = [str(cell) for cell in TETRIS.cells]


def cells_of(setup):
    return [cell for ship in json.loads(setup) for cell in ship["cells"]]


def hidden_cells(database, match_id):
    with database.reader.begin() as db:
        query = f"SELECT setup FROM seat WHERE match_id = '{match_id}' AND number = 2"
        return cells_of(db.exec_driver_sql(query).scalar_one())


def with_misses(hidden, misses):
    """Shots that sink the fleet, after so many that miss."""
    return [cell for cell in ROW_BY_ROW if cell not in hidden][:misses] + hidden


async def fire_all(services, tab, match_id, cells):
    view = await services.matches.view(tab, match_id)
    for cell in cells:
        if not view.ending:
            view = await services.matches.play(tab, match_id, view.step, cell)
    return view


async def first(watcher, wanted=lambda _: True):
    async with aclosing(watcher):
        async for each in watcher:
            if wanted(each):
                return each
    raise AssertionError("The watcher ended.")


async def graded(services, tab, match_id):
    return await first(services.hunts.watch(tab, match_id), lambda r: r.hunt.skill is not None)
