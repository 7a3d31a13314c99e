"""The end screen's scorecard and rematch offer."""

from battleship_app.games.match_view import MatchView
from battleship_app.presenters.catalogue import PRESENTERS
from battleship_app.presenters.protocol import Stat


def scorecard(view: MatchView) -> tuple[Stat, list[Stat]]:
    """The game's own total and rows, followed by the score of the series."""
    total, stats = PRESENTERS[view.kind].stats(view)
    series = Stat(name="wins", label="Series", values=list(map(str, view.wins)))
    draws = Stat(name="draws", label="Draws", values=[str(view.draws)] * 2)
    return total, [*stats, series, *[draws] * bool(view.draws)]


def offer_status(view: MatchView) -> str:
    """Of a rematch: sent, received, declined (by the opponent), or empty."""
    if view.offer is None:
        return ""
    if view.offer.by is view.viewer:
        return "declined" if view.offer.declined else "sent"
    return "" if view.offer.declined else "received"
