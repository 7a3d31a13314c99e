"""Connect Four in words, and its rack as plain data."""

from typing import TypedDict

from battleship_app.games.connect_four.rack import COLUMNS, LINES, ROWS, Rack
from battleship_app.games.connect_four.rulebook import LADDER
from battleship_app.games.match_view import MatchView
from battleship_app.games.protocol import Seat
from battleship_app.play.wording.common_choices import OPPONENT, clock_choice, level_choice
from battleship_app.play.wording.protocol import Presenter, Stat, Words, called, whose
from battleship_app.web.rich_text import Line, Phrase, plain

THE_BASICS = [
    "Take turns to drop a disc: pick a column.",
    "It falls to the lowest free place in its column.",
    "Four of your discs in a line win: across, up and down, or slanting.",
    "If the rack fills up first, it is a draw.",
]


WAYS = {
    "handover": "Nothing is hidden, so both of you can watch.",
    "computer": "You drop first. Press Hint if you want help. The game then counts as practice.",
}


LANDING = "_"
WINNING = {Seat.ONE: "A", Seat.TWO: "B"}
CELL_STATES = {".": "empty", LANDING: "empty", "1": "1", "2": "2"} | {
    mark: str(seat) for seat, mark in WINNING.items()
}


class RackData(TypedDict):
    cells: list[str]
    """A string for each row, with a key of CELL_STATES for each cell."""
    last: list[str]
    names: list[str]
    to_move: int
    """The seat to move, or 0 once the game is over."""


def no_rack() -> RackData:
    return RackData(cells=[], last=[], names=[], to_move=0)


def drawn(view: MatchView[Rack], rack: Rack) -> RackData:
    rows = [["."] * len(COLUMNS) for _ in range(ROWS)]
    for row, column in map(rack.landing, range(len(COLUMNS))):
        if row >= 0:
            rows[row][column] = LANDING
    for drop, cell in enumerate(rack.drops):
        seat = rack.owner(drop)
        rows[cell.row][cell.column] = WINNING[seat] if cell in rack.won_by else str(seat)
    return RackData(
        cells=list(map("".join, rows)),
        last=list(map(str, rack.drops[-1:])),
        names=[called(view, seat) for seat in Seat],
        to_move=0 if view.ending else int(rack.to_move),
    )


def report(view: MatchView[Rack]) -> list[Line]:
    drops = len(view.log)
    if not drops:
        return [[plain("The first to line up four discs wins.")]]
    # Where the opponent answers at once, the viewer's own move stays on the page.
    if drops > 1 and view.log[-2].seat is view.own_seat:
        return [story(view, drops - 1), story(view, drops)]
    return [story(view, drops)]


def story(view: MatchView[Rack], drops: int) -> Line:
    """The move that made it this many drops, in words."""
    rack = view.game.after(drops)
    move, cell = view.log[drops - 1], rack.drops[-1]
    clock = f"{whose(view, move.seat)} time ran out, so the clock"
    who = clock if move.by_clock else called(view, move.seat)
    told = f"{who} dropped a disc on {cell}"
    if not rack.won_by:
        return [plain(f"{told}.")]
    return [plain(f"{told}: "), Phrase(text="four in a row", tone="name"), plain(".")]


def round_number(view: MatchView[Rack]) -> int:
    moves_before = len(view.log) - 1 if view.game.is_over else len(view.log)
    return moves_before // 2 + 1


def stats(view: MatchView[Rack]) -> tuple[Stat, list[Stat]]:
    discs = [str(sum(move.seat is seat for move in view.log)) for seat in Seat]
    label = "disc dropped in total" if len(view.log) == 1 else "discs dropped in total"
    total = Stat(name="total-discs", label=label, values=[str(len(view.log))])
    return total, [Stat(name="discs", label="Discs", values=discs)]


def margin(view: MatchView[Rack], winner: Seat) -> str:
    rack = view.game
    losers = {cell for drop, cell in enumerate(rack.drops) if rack.owner(drop) is not winner}
    landings = map(rack.landing, range(len(COLUMNS)))
    if any(line - losers == {cell} for cell in landings for line in LINES):
        return f"So close! {called(view, winner.other)} needed one more disc."
    return f"It took {len(rack.drops) - len(losers)} discs." if rack.won_by else ""


PRESENTER = Presenter[Rack](
    title="Connect Four",
    words=Words(
        move="move", moved="moved", moving="thinking", lost="lost", drawn="The rack is full."
    ),
    choices={
        "opponent": OPPONENT,
        "level": level_choice(
            recruit="makes a lot of mistakes",
            officer="looks a few moves ahead",
            admiral="almost never slips",
        ),
        "clock": clock_choice("on", "a random disc is dropped"),
    },
    ladders={LADDER: "Connect Four"},
    options=lambda _: {},
    terms=lambda _: ["Connect Four"],
    how_to_play=lambda _: THE_BASICS,
    task=lambda _: "drop a disc",
    report=report,
    round=round_number,
    stats=stats,
    margin=margin,
)
