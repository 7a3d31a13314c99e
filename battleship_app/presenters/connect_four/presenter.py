"""Connect Four's implementation of the Presenter protocol."""

from collections.abc import Mapping
from typing import TypedDict

from battleship_app.games.connect_four.rack import COLUMNS, LINES, Rack
from battleship_app.games.connect_four.rulebook import LADDER
from battleship_app.games.match_view import MatchView
from battleship_app.games.protocol import Json, Options, Seat
from battleship_app.presenters.choices import clock_choice, level_choice, opponent_choice
from battleship_app.presenters.connect_four.racks import RackData, drawn
from battleship_app.presenters.protocol import MoveLine, Presenter, Stat, Words
from battleship_app.presenters.rich_text import Line, Phrase, plain
from battleship_app.presenters.seat_names import called

THE_BASICS = [
    "Take turns to drop a disc: pick a column.",
    "It falls to the lowest free place in its column.",
    "Four of your discs in a line win: across, up and down, or slanting.",
    "If the rack fills up first, it is a draw.",
]

WAYS = {
    "handover": "Nothing is hidden, so both of you can watch.",
    "computer": "You drop first, and the computer answers.",
}


class Frames(TypedDict):
    racks: list[RackData]


class ConnectFourPresenter:
    def __init__(self) -> None:
        self.title = "Connect Four"
        self.words = Words("move", "moved", "thinking", "lost", drawn="The rack is full.")
        self.choices = {
            "opponent": opponent_choice("Three levels."),
            "level": level_choice(
                recruit="Takes a win, but overlooks things.",
                officer="Looks a few moves ahead.",
                admiral="Searches deep, and rarely slips.",
            ),
            "clock": clock_choice("on", "a random disc is dropped"),
        }
        self.ladders = {LADDER: self.title}

    def options(self, chosen: Mapping[str, str]) -> Options:
        return {}

    def terms(self, options: Options) -> list[str]:
        return [self.title]

    def how_to_play(self, view: MatchView[Rack]) -> list[str]:
        return THE_BASICS

    def task(self, view: MatchView[Rack]) -> str:
        return "drop a disc"

    def report(self, view: MatchView[Rack]) -> list[Line]:
        if not view.log:
            return [[plain("The first to line up four discs wins.")]]
        # Where the opponent answers at once, the viewer's own move stays on the page.
        last = len(view.log)
        answered = last > 1 and view.log[-2].seat is view.own_seat
        return [_story(view, drops) for drops in range(last - answered, last + 1)]

    def round(self, view: MatchView[Rack]) -> int:
        return (len(view.log) - view.game.is_over) // 2 + 1

    def progress(self, view: MatchView[Rack]) -> list[str]:
        return []

    def stats(self, view: MatchView[Rack]) -> tuple[Stat, list[Stat]]:
        discs = [str(sum(move.seat is seat for move in view.log)) for seat in Seat]
        total = Stat(
            name="total-discs", label="discs dropped in total", values=[str(len(view.log))]
        )
        return total, [Stat(name="discs", label="Discs", values=discs)]

    def margin(self, view: MatchView[Rack], winner: Seat) -> str:
        rack = view.game
        losers = {cell for drop, cell in enumerate(rack.drops) if rack.owner(drop) is not winner}
        landings = map(rack.landing, range(len(COLUMNS)))
        if any(line - losers == {cell} for cell in landings for line in LINES):
            return f"So close! {called(view, winner.other)} lacked one disc for a line."
        return f"It took {len(rack.drops) - len(losers)} discs." if rack.won_by else ""

    def grades(self, view: MatchView[Rack], results: Mapping[str, list[Json]]) -> list[Stat]:
        return []

    def frames(self, view: MatchView[Rack]) -> Frames:
        return Frames(racks=[drawn(view, view.game.after(n)) for n in range(len(view.log) + 1)])

    def commentary(
        self, view: MatchView[Rack], results: Mapping[str, list[Json]]
    ) -> tuple[list[MoveLine], dict[str, object]]:
        moves = [
            MoveLine(
                seat=int(move.seat),
                text=f"Column {move.notation}",
                grade="clock" if move.by_clock else "",
                story=_story(view, number),
                comment="",
            )
            for number, move in enumerate(view.log, start=1)
        ]
        return moves, {}


def _story(view: MatchView[Rack], drops: int) -> Line:
    rack = view.game.after(drops)
    move, cell = view.log[drops - 1], rack.drops[-1]
    who = "Time ran out, so the clock" if move.by_clock else called(view, move.seat)
    told = f"{who} dropped a disc on {cell}"
    if not rack.won_by:
        return [plain(f"{told}.")]
    return [plain(f"{told}: "), Phrase(text="four in a row", tone="name"), plain(".")]


PRESENTER: Presenter[Rack, Frames, dict[str, object]] = ConnectFourPresenter()
