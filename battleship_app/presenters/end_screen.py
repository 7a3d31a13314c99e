"""The end screen's outcome, scorecard and rematch offer."""

from battleship_app.games.match import Mode
from battleship_app.games.match_view import MatchView
from battleship_app.games.records import Ending
from battleship_app.presenters.catalogue import PRESENTERS
from battleship_app.presenters.protocol import EndScreenPresenter, Stat
from battleship_app.presenters.ratings import rating_change
from battleship_app.services.review.reviews import Review


def outcome(view: MatchView, ending: Ending) -> str:
    """For the viewer: victory, defeat, draw or aborted. A shared screen is the winner's."""
    if not ending.winner:
        return "draw" if ending.is_draw else "aborted"
    return "defeat" if view.own_seat is ending.winner.other else "victory"


def verdict(view: MatchView, ending: Ending) -> str:
    """The outcome as a title, where there is one player to tell it to."""
    return (
        outcome(view, ending).capitalize()
        if view.own_seat and ending.winner and view.mode is not Mode.HUNT
        else ""
    )


def margin(view: MatchView, ending: Ending) -> str:
    presenter = PRESENTERS[view.kind]
    if view.mode is Mode.HUNT:
        return ""
    if ending.winner and view.log and isinstance(presenter, EndScreenPresenter):
        return presenter.margin(view, ending.winner)
    return ""


def scorecard(view: MatchView) -> tuple[Stat, list[Stat]]:
    """The game's own total and rows, followed by the score of the series and the ratings."""
    total, stats = PRESENTERS[view.kind].stats(view)
    series = Stat(name="wins", label="Series", values=list(map(str, view.wins)))
    draws = Stat(name="draws", label="Draws", values=[str(view.draws)] * 2)
    changes = [rating_change(*each) for each in view.ratings]
    ratings = Stat(name="rating", label="Rating", values=changes)
    return total, [*stats, series, *[draws] * bool(view.draws), *[ratings] * all(changes)]


def grades(review: Review) -> list[Stat]:
    presenter = PRESENTERS[review.view.kind]
    if review.failed or not isinstance(presenter, EndScreenPresenter):
        return []
    return presenter.grades(review.view, review.results)


def offer_status(view: MatchView) -> str:
    """Of a rematch: sent, received, declined (by the opponent), or empty."""
    if view.offer is None:
        return ""
    if view.offer.by is view.viewer:
        return "declined" if view.offer.declined else "sent"
    return "" if view.offer.declined else "received"
