"""Battleship's part of the end screen: how close it was, the figures, and skill and luck."""

from collections.abc import Mapping

from battleship_app.computer.battleship.grades import turns_of, verdicts_of
from battleship_app.games.battleship.battle import BattleView
from battleship_app.games.match_view import MatchView
from battleship_app.games.protocol import Json, Seat
from battleship_app.presenters.battleship.review_sentences import measures
from battleship_app.presenters.protocol import Stat
from battleship_app.presenters.seat_names import called

CLOSE_CELLS = 2
_MEASURES = {"skill": "Skill", "luck": "Luck, in hits"}


def margin(view: MatchView[BattleView], winner: Seat) -> str:
    battle = view.game
    cells = battle.rules.fleet_cells
    to_go, winners_to_go = (cells - battle.waters_of(seat).hits for seat in (winner, winner.other))
    loser = called(view, winner.other)
    if winners_to_go == to_go:
        return f"Each had {_cells(to_go)} to go."
    if winners_to_go:
        return f"{loser} had {_cells(to_go)} to go. {called(view, winner)} had {winners_to_go}."
    if to_go == cells:
        return f"{loser} never scored a hit."
    return f"{'So close! ' * (to_go <= CLOSE_CELLS)}{loser} had {_cells(to_go)} to go."


def _cells(count: int) -> str:
    return "one cell" if count == 1 else f"{count} cells"


def stats(view: MatchView[BattleView]) -> tuple[Stat, list[Stat]]:
    targets = view.game.charts[::-1]
    shots = [len(each.shots) for each in targets]
    accuracy = [f"{each.hits / max(len(each.shots), 1):.0%}" for each in targets]
    return Stat(name="total-shots", label="shots fired in total", values=[str(sum(shots))]), [
        Stat(name="shots", label="Shots fired", values=list(map(str, shots))),
        Stat(name="sunk", label="Ships sunk", values=[str(len(each.sunk)) for each in targets]),
        Stat(name="accuracy", label="Accuracy", values=accuracy),
    ]


def grades(view: MatchView[BattleView], results: Mapping[str, list[Json]]) -> list[Stat]:
    """Until the shots are graded the rows hold their place, and have no name."""
    if "shots" not in results:
        return [Stat(name="", label=label, values=["…", "…"]) for label in _MEASURES.values()]
    turns = turns_of(view.game, view.log, results["shots"])
    figures = [measures(verdicts_of(turns, seat)) for seat in Seat]
    return [
        Stat(name=name, label=label, values=[each[name] for each in figures])
        for name, label in _MEASURES.items()
    ]
