"""A Connect Four mistake to play again. Any column that would have been no mistake is right."""

from typing import TypedDict

from battleship_app.coach.connect_four.review_text import NO_MARKS, RackMarks, marks_of
from battleship_app.coach.protocol import Attempt, Results, learners
from battleship_app.computer.connect_four.analyst import STAGE, Mistake, fault_of, mistakes_in
from battleship_app.computer.connect_four.proofs import DEPTH, blocks
from battleship_app.games.connect_four.rack import COLUMNS, Rack
from battleship_app.games.match_view import MatchView
from battleship_app.play.connect_four.presenter import RackData, drawn
from battleship_app.play.wording.protocol import called


class RetryRack(TypedDict):
    data: RackData
    marks: RackMarks


class Position:
    def __init__(self, view: MatchView[Rack], mistake: Mistake) -> None:
        self._view = view._replace(ending=None)  # so that the rack shows who is to move
        self._mistake = mistake

    def ask(self) -> Attempt:
        mistake = self._mistake
        who = called(self._view, mistake.seat)
        task = "Which column wins?" if mistake.is_missed_win else "Which column is safer?"
        lines = [f"{who} chose column {mistake.played} here.", task]
        return Attempt(None, "Find a better column", lines, self._rack(mistake.before, NO_MARKS))

    def answer(self, move: str) -> Attempt:
        """Raises a Refusal for a column that is full, or that does not exist."""
        mistake, values = self._mistake, self._mistake.reading["values"]
        after = mistake.before.play(move)
        column = COLUMNS[after.drops[-1].column]
        outcome = self._outcome(column)
        if fault_of(mistake.before, values, column) is None:
            return Attempt(True, "Right!", [outcome], self._rack(after, NO_MARKS))
        # The line is that of the better column, or else of what the game's own move allowed.
        has_line = mistake.is_missed_win or column == mistake.played
        marks = marks_of(mistake)
        if not has_line:
            marks.update(line=[], discs={})
        rack = self._rack(mistake.before if mistake.is_missed_win else after, marks)
        return Attempt(False, "Not that one", [outcome, self._outcome(mistake.better)], rack)

    def _outcome(self, column: str) -> str:
        value = self._mistake.reading["values"][column]
        if value == 1:
            return f"Column {column} makes four in a row."
        if value > 0:
            return f"Column {column} forces a win in {value} moves."
        if value == -1:
            return f"Column {column} lets them make four."
        if value < 0:
            return f"Column {column} lets them win in {-value} moves."
        if self._mistake.is_missed_win:
            return f"Column {column} forces no win within {DEPTH} moves."
        if column in blocks(self._mistake.before):
            return f"Column {column} blocks their four."
        return f"Column {column} is safe for at least {DEPTH} moves."

    def _rack(self, rack: Rack, marks: RackMarks) -> RetryRack:
        return RetryRack(data=drawn(self._view, rack), marks=marks)


def positions(view: MatchView[Rack], results: Results) -> list[Position]:
    found = mistakes_in(view.game, view.log, results[STAGE])
    return [Position(view, each) for each in found if each.seat in learners(view)]
