"""How long a daily hunt's grade takes to reach the record, alone and beside ten hard hunts."""

import asyncio
import statistics
from pathlib import Path
from random import Random

import psutil
from sqlalchemy import Connection

from battleship_app.contests.contests import ContestPlan
from battleship_app.core.caller import Caller
from battleship_app.games.battleship.options import rules_of
from battleship_app.games.protocol import Options
from benchmarks.move_cost import services_in
from tests.drivers.hunts import UTC, fire_all, first, hidden_cells

BENT_SHIPS = "xo.xo.xx,ox.ox.xx,xxo.oxx,oxx.xxo,xxx.oxo,xxx.xoo.xoo,xox.xxx,xxxx.xooo,xo.xx,xo.xx"
HARD = {"rules": "custom", "size": 12, "fleet": BENT_SHIPS}
HUNTS, ROUNDS = 10, 3


async def record_waits(folder: Path) -> tuple[float, float]:
    """The CPU seconds of the process pool from a hunt's last shot until its skill shows."""
    (services, database), rng = services_in(folder), Random(0)
    grading = asyncio.create_task(services.record_grading.keep_grading())

    async def all_but_last_shot(tab: Caller, match_id: str, options: Options) -> list[str]:
        cells = list(map(str, rules_of(options).cells))
        last = hidden_cells(database, match_id)[-1]
        order = [cell for cell in rng.sample(cells, len(cells)) if cell != last]
        await fire_all(services, tab, match_id, order)
        return [last]

    async def wait_of_stranger(name: str, beside: int) -> float:
        code, hunts = await services.contests.create(Caller(name, "tab"), ContestPlan(HARD)), []
        for tab in (Caller(f"{name} {number}", "tab") for number in range(beside)):
            await services.entrants.join(tab, code, tab.person_id)
            match_id = await services.entrants.next_hunt(tab, code) or ""
            hunts.append((tab, match_id, await all_but_last_shot(tab, match_id, HARD)))
        daily = await services.daily.play(stranger := Caller(name, "tab"), UTC)
        last = await all_but_last_shot(stranger, daily, {"rules": "tetris"})
        for hunt in hunts:
            await fire_all(services, *hunt)
        before = _pool_seconds()
        await fire_all(services, stranger, daily, last)
        await first(services.records.watch(stranger, UTC), lambda record: record.skills)
        return _pool_seconds() - before

    # The pool's start, and the day's par, are not to be counted.
    await wait_of_stranger("first", 0)
    while await database.read(_has_no_par):  # noqa: ASYNC110
        await asyncio.sleep(0.2)
    alone = [await wait_of_stranger(f"alone {number}", 0) for number in range(ROUNDS)]
    beside = await wait_of_stranger("beside", HUNTS)
    grading.cancel()
    await services.close()
    return statistics.median(alone), beside


def _has_no_par(connection: Connection) -> bool:
    return connection.exec_driver_sql("SELECT max(par) FROM contest_fleet").scalar() is None


def _pool_seconds() -> float:
    return sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children())
