"""The game screen's text for any game: headline, report, score line and clocks."""

from datetime import datetime
from typing import NotRequired, TypedDict

from battleship_app.errors import Refusal
from battleship_app.games import short_games
from battleship_app.games.forfeits import both_have_moved
from battleship_app.games.match import Mode, Phase
from battleship_app.games.match_view import MatchView
from battleship_app.games.medals import MOST_MISSES, Medal, medal_for
from battleship_app.games.protocol import Seat
from battleship_app.games.records import (
    SILENCE_TO_CLAIM,
    SILENCE_TO_LAPSE,
    TIMEOUTS_TO_FORFEIT,
    Ending,
    EndReason,
    Offer,
    Rating,
)
from battleship_app.play.match.match_store import NoSuchGame
from battleship_app.play.wording.catalogue import PRESENTERS
from battleship_app.play.wording.protocol import called
from battleship_app.web.rich_text import Line, Phrase, as_text, plain

_UNRATED = (
    f"Given up within {short_games.MOVES_EACH} moves each, "
    f"after {short_games.MOST_RATED} such games in a day, this game is unrated."
)


def headline(view: MatchView) -> Line:
    if view.mode is Mode.HUNT:
        return _hunt_headline(view)
    if view.is_unseated:
        return [plain("Waiting for "), Phrase(text=view.name_of(view.viewer.other), tone="name")]
    if view.mode is Mode.INVITE and view.phase is Phase.WAITING:
        return [plain("Making your link…")]
    presenter = PRESENTERS[view.kind]
    words = presenter.words
    name = Phrase(text=called(view, view.to_act), tone="name")
    match view.phase:
        case Phase.HANDOVER:
            return [plain("Over to "), name]
        case Phase.WAITING if view.at_own_pace:
            return [name, plain("’s turn" if view.begun else f" is {words.setting_up}")]
        case Phase.WAITING:
            return [name, plain(f" is {words.moving if view.begun else words.setting_up}…")]
        case Phase.OVER if view.ending and not view.ending.winner:
            return [plain("It’s a draw" if view.ending.is_draw else "Game called off")]
        case Phase.OVER:
            return [name, plain(" win!" if view.to_act is view.own_seat else " wins!")]
        case Phase.PLACING if view.mode is not Mode.HOT_SEAT:
            return [plain(words.set_up.capitalize())]
        case Phase.PLACING:
            task = words.set_up
        case Phase.TURN:
            task = presenter.task(view)
    if view.mode is Mode.HOT_SEAT:
        return [name, plain(f", {task}")]
    return [Phrase(text="Your turn:", tone="name"), plain(f" {task}")]


def _hunt_headline(view: MatchView) -> Line:
    shots = len(view.log)
    if view.ending and not view.ending.winner:
        return [plain("This hunt has closed")]
    if view.daily_misses is not None:
        return _daily_headline(view, view.daily_misses)
    if not shots:
        return [Phrase(text="Find the fleet", tone="name")]
    counted = f" {'shot' if shots == 1 else 'shots'}{'' if view.ending else ' so far'}"
    return [Phrase(text=str(shots), tone="name"), plain(counted)]


def _daily_headline(view: MatchView, misses: int) -> Line:
    medal = medal_for(misses)
    if view.ending:
        return [plain("No medal" if medal is Medal.NONE else medal.capitalize())]
    if medal is Medal.NONE:
        return [plain("No medal now, but finish the hunt")]
    left = MOST_MISSES[medal] - misses
    count = f"{left or 'No'} {'miss' if left == 1 else 'misses'}"
    return [Phrase(text=count, tone="name"), plain(f" left for {medal}")]


def page_title(view: MatchView) -> str:
    if view.mode is Mode.HUNT:
        return view.name
    if view.is_unseated:
        return f"Waiting for {view.name_of(view.viewer.other)}"
    if view.offer == Offer(view.viewer.other):
        return f"Rematch? {view.name_of(view.viewer.other)} is asking"
    name = view.name_of(view.to_act)
    words = PRESENTERS[view.kind].words
    titles = {
        Phase.HANDOVER: f"{name} is next",
        Phase.PLACING: words.set_up.capitalize(),
        Phase.TURN: f"{name} to {words.move}" if view.mode is Mode.HOT_SEAT else "Your turn",
        Phase.WAITING: f"{name}’s turn" if view.begun else f"{name} is {words.setting_up}",
    }
    return titles.get(view.phase) or as_text(headline(view))


def report(view: MatchView) -> list[Line]:
    if view.is_unseated:
        return []
    if view.ending and view.mode is Mode.HUNT:  # the last shot would tell a neighbour of a ship
        return [[plain(why_it_ended(view, view.ending))]]
    if view.ending and view.ending.reason is not EndReason.PLAYED_OUT:
        lines = [[plain(why_it_ended(view, view.ending))]]
        if view.ending.counts and was_left_unrated(*view.ratings[0]):
            lines.append([plain(_UNRATED)])
        return lines
    lines = PRESENTERS[view.kind].report(view)
    if view.ending and (view.mode is Mode.ONLINE or view.ending.is_draw):
        return [lines[-1], [plain(why_it_ended(view, view.ending))]]
    return lines


def last_event(view: MatchView) -> str:
    """The last move, or why the game ended without one."""
    if view.ending and view.ending.reason is not EndReason.PLAYED_OUT:
        return why_it_ended(view, view.ending)
    return as_text(PRESENTERS[view.kind].report(view)[-1]) if view.log else ""


def move_to_send(view: MatchView) -> str:
    """With no clock: the line that passes the turn on. Empty unless the viewer has just done so."""
    if not view.at_own_pace or view.spectating:
        return ""
    moved_last = bool(view.log) and view.log[-1].seat is view.viewer
    if view.phase is Phase.WAITING:
        then = "Your turn:"
    elif moved_last and view.ending and view.ending.reason is EndReason.PLAYED_OUT:
        then = "The game is over:"
    else:
        return ""
    if not moved_last:  # they have only placed, or the other has a head start
        return then
    in_first_person = view._replace(spectating=True, names=("I", "I"))
    return f"{as_text(PRESENTERS[view.kind].report(in_first_person)[-1])} {then}"


def why_it_ended(view: MatchView, ending: Ending) -> str:
    words = PRESENTERS[view.kind].words
    if view.mode is Mode.HUNT:
        return "The fleet is sunk." if ending.winner else "An unfinished fleet does not count."
    if ending.reason is EndReason.NEVER_MOVED:
        return f"{called(view, view.to_act)} did not {words.move} in time, so it does not count."
    if ending.reason is EndReason.LAPSED and view.at_own_pace:
        return f"Nobody moved for {SILENCE_TO_LAPSE.days} days, so it does not count."
    if ending.reason is EndReason.LAPSED:
        return "A day went by in which you were not both here, so it never began."
    if view.never_began:
        return "It was called off before it began."
    if ending.is_draw:
        return words.drawn
    if ending.winner is None and both_have_moved(view.log):
        return "It was called off, so it does not count."
    if ending.winner is None:
        return f"It was left before both had {words.moved}, so it does not count."
    silent = f"made no move for {SILENCE_TO_CLAIM.days} days"
    did = {
        EndReason.PLAYED_OUT: words.lost,
        EndReason.CONCEDED: "resigned" if view.mode is Mode.ONLINE else "gave up",
        EndReason.ABANDONED: silent if view.at_own_pace else "left the game",
        EndReason.TIMED_OUT: f"ran out of time {TIMEOUTS_TO_FORFEIT} times in a row",
    }
    return f"{called(view, ending.winner.other)} {did[ending.reason]}."


def standing(view: MatchView) -> str:
    if view.mode is Mode.HUNT:
        return "Hunt"
    if view.mode is Mode.INVITE:
        return "Invite"
    return "Watching" if view.spectating else f"Round {PRESENTERS[view.kind].round(view)}"


def score(view: MatchView) -> Line:
    """Of the series, with the viewer first: “Games won: You 1 – 0 Tom”."""
    if view.mode in (Mode.HUNT, Mode.INVITE):
        return []
    first = view.own_seat or Seat.ONE
    wins = f"{view.wins[first.index]} – {view.wins[first.other.index]}"
    drawn = f", {view.draws} drawn" if view.draws else ""
    return [
        plain(f"Games won: {called(view, first)} "),
        Phrase(text=wins, tone="score"),
        plain(f" {called(view, first.other)}{drawn}"),
    ]


def quitting(view: MatchView) -> str:
    """The text of the Quit game dialog."""
    winner = view.name_of(view.viewer.other)
    or_save = "To go on later, save it instead."
    match view.mode:
        case Mode.HOT_SEAT:
            return f"{view.name_of(view.viewer)} gives up, and {winner} wins. {or_save}"
        case Mode.COMPUTER | Mode.HUNT:
            return f"You give up, and {winner} wins. {or_save}"
        case Mode.ONLINE if both_have_moved(view.log):
            resigning = f"You resign, and {winner} wins."
            return f"{resigning} {_UNRATED}" if view.resigning_is_unrated else resigning
        case Mode.ONLINE | Mode.INVITE:
            moved = PRESENTERS[view.kind].words.moved
            return f"You have not both {moved} yet, so the game is called off and does not count."


class TurnWords(TypedDict):
    """Every move changes them all, and one var costs less to send than several."""

    page_title: str
    standing: str
    headline: Line
    report: list[Line]
    to_send: str
    medal: NotRequired[str]
    """This and `misses` are there only for the daily fleet."""
    misses: NotRequired[int]


def turn_words(view: MatchView) -> TurnWords:
    words = TurnWords(
        page_title=page_title(view),
        standing=standing(view),
        headline=headline(view),
        report=report(view),
        to_send=move_to_send(view),
    )
    if view.daily_misses is not None:
        words.update(medal=medal_for(view.daily_misses).value, misses=view.daily_misses)
    return words


def title_only(title: str = "") -> TurnWords:
    return TurnWords(page_title=title, standing="", headline=[], report=[], to_send="")


class Clocks(TypedDict):
    """Seconds as they stood when this was sent. The browser counts on from there."""

    played: float
    playing: bool
    left: float
    limited: bool
    running: bool
    read_at: float
    """Makes each reading differ, so that timers are reset even to the same seconds."""


def no_clocks() -> Clocks:
    return Clocks(played=0, playing=False, left=0, limited=False, running=False, read_at=0)


def clocks_of(view: MatchView, now: datetime) -> Clocks:
    return Clocks(
        played=round(view.seconds_played, 2),
        playing=view.phase is not Phase.OVER,
        left=round(view.seconds_left or 0, 2),
        limited=view.seconds_left is not None,
        running=view.clock_runs,
        read_at=round(now.timestamp(), 3),
    )


def no_game(refusal: Refusal) -> tuple[str, str]:
    """The title of a game that cannot be shown, and the cause if the game does exist."""
    if isinstance(refusal, NoSuchGame):
        return "No such game in this browser", ""
    return "This game cannot be opened", str(refusal)


def was_left_unrated(before: Rating | None, after: Rating | None) -> bool:
    """Of a finished game: whether it began as a rated one, and changed no rating."""
    return bool(before and not after)
