"""What one move costs the match service: its commits, and its time early and late in a game."""

import statistics
import time
from dataclasses import dataclass
from pathlib import Path
from random import Random

from sqlalchemy import event

from battleship_app.core.caller import Caller
from battleship_app.core.clock import Clock
from battleship_app.core.database.database import Database
from battleship_app.core.process_pool import ProcessPool
from battleship_app.core.settings import read_settings
from battleship_app.games.battleship.rule_sets import TETRIS
from battleship_app.games.match import Phase
from battleship_app.migrations.migrate import prepare_storage
from battleship_app.play.match.new_match import Plan
from tests.drivers.services import Services

GAMES = 30
MOVES_COMPARED = 10

CELLS = list(map(str, TETRIS.cells))


@dataclass(frozen=True)
class MoveCost:
    commits: float
    late_to_early: float


def services_in(folder: Path) -> tuple[Services, Database]:
    settings = read_settings({"BATTLESHIP_DATA_DIR": str(folder)})
    prepare_storage(settings)
    database = Database(settings.database_url)
    return Services(settings, database, Clock(), Random(0), ProcessPool()), database


async def move_cost(folder: Path) -> MoveCost:
    """Compares the median of each game's first and last moves, in games played at random."""
    services, database = services_in(folder)
    matches, rng = services.matches, Random(0)
    commits: list[object] = []
    event.listen(database.writer, "commit", commits.append)
    tab = Caller("benchmark", "token")
    early, late, commits_per_move = [], [], []
    for _ in range(GAMES):
        view = await matches.start(tab, Plan("battleship", {"rules": "tetris"}))
        targets, seconds = rng.sample(CELLS, len(CELLS)), []
        while view.phase is not Phase.OVER:
            await matches.show_boards(tab, view.match_id, view.step)
            commits.clear()
            began = time.perf_counter()
            view = await matches.play(tab, view.match_id, view.step, targets[view.step // 2])
            seconds.append(time.perf_counter() - began)
            commits_per_move.append(len(commits))
        early += seconds[:MOVES_COMPARED]
        late += seconds[-MOVES_COMPARED:]
    database.close()
    return MoveCost(
        statistics.mean(commits_per_move), statistics.median(late) / statistics.median(early)
    )
