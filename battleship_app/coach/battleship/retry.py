"""A costly position to play again. Its ships and its odds are added only once it is answered."""

from typing import TypedDict

from battleship_app.coach.battleship import reasons
from battleship_app.coach.battleship.marks import NO_MARKS, Marks, marks
from battleship_app.coach.protocol import Attempt, Results, learners
from battleship_app.computer.battleship.grades import Grade, Verdict, best_cells, judge, turns_of
from battleship_app.computer.battleship.hints import Heat, heat
from battleship_app.computer.battleship.lessons import Mistake, lessons_of
from battleship_app.computer.battleship.outlines import outline
from battleship_app.computer.battleship.reasons import reason_for
from battleship_app.computer.battleship.room import Room
from battleship_app.errors import Refusal
from battleship_app.games.battleship.battle import BattleView
from battleship_app.games.battleship.waters import Result, Shot
from battleship_app.games.cells import Cell
from battleship_app.games.match_view import MatchView
from battleship_app.play.battleship.board_data import BoardData, drawn
from battleship_app.play.battleship.ship_data import ShipData, shapes
from battleship_app.play.wording.protocol import called


class RetryBoard(TypedDict):
    data: BoardData
    ships: list[ShipData]
    """The wrecks."""
    fleet: list[ShipData]
    heat: Heat | None
    marks: Marks


class Position:
    def __init__(self, view: MatchView[BattleView], mistake: Mistake) -> None:
        self._mistake = mistake
        self._known = mistake.turn.known
        self._who = called(view, mistake.turn.volley.seat)

    def ask(self) -> Attempt:
        played = self._mistake.verdict.shot.cell
        rest = " The other shots are already aimed." if self._mistake.sound_shots else ""
        lines = [f"{self._who} fired at {played} here.{rest}", "Where is a ship most likely to be?"]
        return Attempt(right=None, title="Find a better shot", lines=lines, board=self._board())

    def answer(self, move: str) -> Attempt:
        """Raises a Refusal for a cell that could not have been fired at."""
        cell = Cell.parse(move)
        choices, rules = self._mistake.choices, self._known.rules
        if cell not in self._known.open_cells or cell in self._mistake.sound_shots:
            raise Refusal(f"{cell} cannot be fired at here. Pick another cell.")
        if not Room(self._known).over(cell):
            choices["empty"] = [str(cell)]
        (verdict,) = judge(rules, (Shot(cell, Result.MISS),), choices)
        right = verdict.grade is Grade.BEST
        board = self._board(verdict.shot)
        board["heat"] = heat(choices, [cell] if right else best_cells(rules, choices))
        if right:
            why = reasons.why_best(cell, self._known)
        else:
            reason = reason_for(verdict, self._known)
            why = reasons.in_words(reason, self._known)
            board["marks"] = marks(outline(reason, self._known), reason.marked)
        titles = {Grade.BEST: "Right!", Grade.GOOD: "Close, but not the best"}
        lines = [_chances(verdict, exact=choices["exact"]), why]
        return Attempt(right, titles.get(verdict.grade, "Not that one"), lines, board)

    def _board(self, *picked: Shot) -> RetryBoard:
        title = f"Before move {self._mistake.turn.number}"
        data, wrecks = drawn(self._known, title, picked, aim=self._mistake.sound_shots)
        fleet = shapes(self._known.rules)
        return RetryBoard(data=data, ships=wrecks, fleet=fleet, heat=None, marks=NO_MARKS)


def positions(view: MatchView[BattleView], results: Results) -> list[Position]:
    turns = turns_of(view.game, view.log, results["shots"])
    firsts = (lesson.mistakes[0] for seat in learners(view) for lesson in lessons_of(turns, seat))
    return [Position(view, each) for each in sorted(firsts, key=lambda each: each.turn.number)]


def _chances(verdict: Verdict, *, exact: bool) -> str:
    about = "" if exact else "about "
    own = f"{verdict.shot.cell} has a chance of {about}{verdict.chance:.0%}"
    if verdict.grade is Grade.BEST:
        return f"{own}."
    return f"{own}, and {verdict.best_cell} has {verdict.best_chance:.0%}."
