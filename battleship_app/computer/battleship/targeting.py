"""Where the computer fires."""

from random import Random

from battleship_app.computer.battleship.admiral import admiral_targets
from battleship_app.computer.battleship.officer import officer_targets
from battleship_app.computer.battleship.recruit import recruit_targets
from battleship_app.computer.levels import Level
from battleship_app.games.battleship.waters import Chart
from battleship_app.games.cells import Cell

_PLAYERS = {
    Level.RECRUIT: recruit_targets,
    Level.OFFICER: officer_targets,
    Level.ADMIRAL: admiral_targets,
}


def choose_targets(chart: Chart, level: Level, count: int, rng: Random) -> list[Cell]:
    """`count` different open cells to fire at together, or all of them if fewer are open.

    Officer and Admiral raise NoLayoutFits for a chart that no game could lead to.
    """
    public = Chart(chart.rules, chart.shots, chart.sunk)
    cells = public.open_cells
    count = min(count, len(cells))
    return _PLAYERS[level](public, cells, count, rng) if count > 0 else []
