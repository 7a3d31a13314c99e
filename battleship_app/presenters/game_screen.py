"""A match in words: whose turn it is, and what just happened."""

from battleship_app.games.match import Phase
from battleship_app.games.match_view import MatchView
from battleship_app.games.records import Ending, EndReason, Offer
from battleship_app.games.timing import TIMEOUTS_TO_FORFEIT
from battleship_app.presenters.catalogue import PRESENTERS
from battleship_app.presenters.rich_text import Line, Phrase, called, plain


def headline(view: MatchView) -> Line:
    presenter = PRESENTERS[view.kind]
    name, words = Phrase(text=called(view, view.to_act), tone="name"), presenter.words
    match view.phase:
        case Phase.HANDOVER:
            return [plain("Over to "), name]
        case Phase.WAITING:
            return [name, plain(f" is {words.moving if view.begun else words.setting_up}…")]
        case Phase.OVER if view.ending and not view.ending.winner:
            return [plain("It’s a draw" if view.ending.is_draw else "Game aborted")]
        case Phase.OVER:
            return [name, plain(" win!" if view.to_act is view.own_seat else " wins!")]
        case Phase.PLACING if not view.hot_seat:
            return [plain(words.set_up.capitalize())]
        case Phase.PLACING:
            task = words.set_up
        case Phase.TURN:
            task = presenter.task(view)
    if view.hot_seat:
        return [name, plain(f", {task}")]
    return [Phrase(text="Your turn:", tone="name"), plain(f" {task}")]


def page_title(view: MatchView) -> str:
    if view.offer == Offer(view.viewer.other):
        return f"Rematch? {view.name_of(view.viewer.other)} is asking"
    name, words = view.name_of(view.to_act), PRESENTERS[view.kind].words
    titles = {
        Phase.HANDOVER: f"{name} is next",
        Phase.PLACING: words.set_up.capitalize(),
        Phase.TURN: f"{name} to {words.move}" if view.hot_seat else "Your turn",
        Phase.WAITING: f"{name}’s turn" if view.begun else f"{name} is {words.setting_up}",
    }
    return titles.get(view.phase) or "".join(part["text"] for part in headline(view))


def report(view: MatchView) -> list[Line]:
    if view.ending and view.ending.reason is not EndReason.PLAYED_OUT:
        return [[plain(why_it_ended(view, view.ending))]]
    lines = PRESENTERS[view.kind].report(view)
    if view.ending and (view.online or view.ending.is_draw):
        return [lines[-1], [plain(why_it_ended(view, view.ending))]]
    return lines


def why_it_ended(view: MatchView, ending: Ending) -> str:
    words = PRESENTERS[view.kind].words
    if ending.reason is EndReason.NEVER_MOVED:
        return f"{called(view, view.to_act)} did not {words.move} in time, so it does not count."
    if ending.is_draw:
        return words.drawn
    if ending.winner is None:
        return f"It was left before both had {words.moved}, so it does not count."
    did = {
        EndReason.PLAYED_OUT: words.lost,
        EndReason.CONCEDED: "resigned" if view.online else "gave up",
        EndReason.TIMED_OUT: f"ran out of time {TIMEOUTS_TO_FORFEIT} times in a row",
    }
    return f"{called(view, ending.winner.other)} {did[ending.reason]}."
