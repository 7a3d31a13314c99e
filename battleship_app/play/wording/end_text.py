"""The end screen's outcome, scorecard and rematch offer."""

from battleship_app.games.match import Mode
from battleship_app.games.match_view import MatchView
from battleship_app.games.records import Ending, Rating
from battleship_app.play.wording.catalogue import PRESENTERS
from battleship_app.play.wording.protocol import Stat


def outcome(view: MatchView, ending: Ending) -> str:
    """For the viewer: victory, defeat, draw or aborted. At a shared screen, a win is a victory."""
    if not ending.winner:
        return "draw" if ending.is_draw else "aborted"
    return "defeat" if view.own_seat is ending.winner.other else "victory"


def verdict(view: MatchView, ending: Ending) -> str:
    """The outcome as a title, if the screen is one player's and the game had two."""
    if view.own_seat and ending.winner and view.mode is not Mode.HUNT:
        return outcome(view, ending).capitalize()
    return ""


def margin(view: MatchView, ending: Ending) -> str:
    if ending.winner and view.log and view.mode is not Mode.HUNT:
        return PRESENTERS[view.kind].margin(view, ending.winner)
    return ""


def scorecard(view: MatchView) -> tuple[Stat, list[Stat]]:
    """The game's own total and rows, followed by the score of the series and the ratings."""
    total, stats = PRESENTERS[view.kind].stats(view)
    stats.append(Stat(name="wins", label="Games won", values=list(map(str, view.wins))))
    if view.draws:
        stats.append(Stat(name="draws", label="Draws", values=[str(view.draws)] * 2))
    changes = [rating_change(before, after) for before, after in view.ratings]
    if all(changes):
        stats.append(Stat(name="rating", label="Rating", values=changes))
    return total, stats


def rating_change(before: Rating | None, after: Rating | None) -> str:
    return f"{round(after.points) - round(before.points):+}" if before and after else ""


def offer_status(view: MatchView) -> str:
    """Of a rematch: sent, received, declined (by the opponent), or empty."""
    if view.offer is None:
        return ""
    if view.offer.by is view.viewer:
        return "declined" if view.offer.declined else "sent"
    return "" if view.offer.declined else "received"
