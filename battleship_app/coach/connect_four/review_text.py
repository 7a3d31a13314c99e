"""Connect Four's review: the rack after each move, and each mistake in words and on the rack."""

from typing import TypedDict

from battleship_app.coach.protocol import (
    MISTAKE,
    MOST_MOMENTS,
    Findings,
    MistakeKind,
    MoveLine,
    Results,
    learners,
    moment,
)
from battleship_app.computer.connect_four.analyst import STAGE, Fault, Mistake, mistakes_in
from battleship_app.computer.connect_four.proofs import DEPTH
from battleship_app.games.connect_four.rack import Rack
from battleship_app.games.match_view import MatchView
from battleship_app.games.protocol import Seat
from battleship_app.play.connect_four.presenter import RackData, drawn, story
from battleship_app.play.wording.protocol import called
from battleship_app.web.rich_text import counted

MISTAKE_KINDS = {
    Fault.MISSED_WIN.value: MistakeKind(
        "Missing four in a row", "Before each disc, look for three of your own."
    ),
    Fault.DID_NOT_BLOCK.value: MistakeKind(
        "Not blocking three in a row", "After each of their discs, look for three of theirs."
    ),
    Fault.GAVE_THE_PLACE_ABOVE.value: MistakeKind(
        "Letting them win on top of your disc", "Look at the place above yours before you drop."
    ),
    Fault.MISSED_FORCED_WIN.value: MistakeKind(
        "Missing a win that could not be stopped", "Try to make two threats with one disc."
    ),
    Fault.ALLOWED_FORCED_WIN.value: MistakeKind(
        "Walking into a trap", "Ask where their next disc would make two threats."
    ),
}


class DiscToCome(TypedDict):
    move: int
    """Which of its player's moves it is, from 1."""
    seat: int


class RackMarks(TypedDict):
    """What is drawn over a rack. Its cells are given by name."""

    better: str
    line: list[str]
    """The four in a row."""
    discs: dict[str, DiscToCome]
    """The discs that lead to that line."""
    replaces_move: bool
    """Whether the discs follow the better move. The move that was played is then not drawn."""


NO_MARKS = RackMarks(better="", line=[], discs={}, replaces_move=False)


class Analysis(Findings, total=False):
    marks: list[RackMarks]
    """For each move."""


def frames(view: MatchView[Rack]) -> dict[str, list[RackData]]:
    return {"racks": [drawn(view, view.game.after(n)) for n in range(len(view.log) + 1)]}


def commentary(view: MatchView[Rack], results: Results) -> tuple[list[MoveLine], Analysis]:
    found = mistakes_in(view.game, view.log, results[STAGE]) if STAGE in results else []
    by_move = {each.number: each for each in found}
    lines = [_line(view, number, by_move.get(number)) for number in range(1, len(view.log) + 1)]
    if STAGE not in results:
        return lines, Analysis()
    own = [each for each in found if each.seat in learners(view)]
    # Short lines are the easiest to learn from. Among equals, a later mistake matters more.
    plainest = sorted(own, key=lambda each: (len(each.reading["line"]), -each.number))
    return lines, Analysis(
        summary=_summary(view, own),
        moments=[
            moment(view, each.seat, each.number, in_words(view, each))
            for each in sorted(plainest[:MOST_MOMENTS], key=lambda each: each.number)
        ],
        marks=[
            marks_of(by_move[n]) if n in by_move else NO_MARKS for n in range(1, len(lines) + 1)
        ],
    )


def in_words(view: MatchView[Rack], mistake: Mistake) -> str:
    values, better, played = mistake.reading["values"], mistake.better, mistake.played
    other = _object(view, mistake.seat.other)
    match mistake.fault:
        case Fault.MISSED_WIN:
            return f"Column {better} would have made four in a row."
        case Fault.MISSED_FORCED_WIN:
            return f"Column {better} would have forced a win in {values[better]} moves."
        case Fault.DID_NOT_BLOCK:
            return f"This left {other} a win in one move. Column {better} would have blocked it."
        case Fault.GAVE_THE_PLACE_ABOVE:
            return f"This left {other} a win on top of it. Column {better} was safer."
        case Fault.ALLOWED_FORCED_WIN:
            moves = -values[played]
            return f"This left {other} a forced win in {moves} moves. Column {better} was safer."


def marks_of(mistake: Mistake) -> RackMarks:
    start = mistake.before if mistake.is_missed_win else mistake.before.play(mistake.played)
    end = start
    for column in mistake.reading["line"]:
        end = end.play(column)
    to_come = range(len(start.drops), len(end.drops))
    return RackMarks(
        better=str(mistake.before.play(mistake.better).drops[-1]),
        line=sorted(map(str, end.won_by)),
        discs={
            str(end.drops[drop]): DiscToCome(move=order // 2 + 1, seat=end.owner(drop))
            for order, drop in enumerate(to_come)
        },
        replaces_move=mistake.is_missed_win,
    )


def _line(view: MatchView[Rack], number: int, mistake: Mistake | None) -> MoveLine:
    move = view.log[number - 1]
    ungraded = "clock" if move.by_clock else ""
    return MoveLine(
        seat=int(move.seat),
        text=f"Column {move.notation}",
        grade=MISTAKE if mistake else ungraded,
        story=story(view, number),
        comment=in_words(view, mistake) if mistake else "",
    )


def _summary(view: MatchView[Rack], own: list[Mistake]) -> str:
    counts = {seat: sum(each.seat is seat for each in own) for seat in learners(view)}
    if not own:
        who = " and ".join(called(view, seat) for seat in counts)
        return f"{who} made no mistake that the coach can see, {DEPTH} moves ahead."
    made = (
        f"{called(view, seat)} made {counted(count, 'mistake')}"
        for seat, count in counts.items()
        if count
    )
    return f"{', and '.join(made)}."


def _object(view: MatchView[Rack], seat: Seat) -> str:
    """The seat's name in the middle of a sentence."""
    return "you" if seat is view.own_seat else view.name_of(seat)
