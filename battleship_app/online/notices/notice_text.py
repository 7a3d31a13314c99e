"""The words of a notice. They come from its reader's own view, so they give nothing away."""

from typing import NamedTuple

from battleship_app.games.match_view import MatchView
from battleship_app.play.match.new_match import Plan
from battleship_app.play.wording import game_terms, game_text
from battleship_app.play.wording.online_terms import challenge_terms
from battleship_app.web.rich_text import as_text
from battleship_app.web.urls import game_url


class PushNotice(NamedTuple):
    title: str
    body: str
    url: str
    tag: str
    """A notice replaces an earlier one with the same tag."""


def your_turn(view: MatchView) -> PushNotice:
    return _about(view, f"Your turn against {_opponent(view)}", game_text.last_event(view))


def ended(view: MatchView) -> PushNotice:
    title = f"{as_text(game_text.headline(view))} · Your game against {_opponent(view)}"
    return _about(view, title, game_text.last_event(view))


def accepted(view: MatchView, what: str) -> PushNotice:
    """`what` is invite or challenge."""
    body = "Come and play." if view.is_unseated else game_terms.mode(view)
    return _about(view, f"{_opponent(view)} accepted your {what}", body)


def rematch_offered(view: MatchView) -> PushNotice:
    return _about(view, f"{_opponent(view)} offers a rematch", game_terms.mode(view))


def challenged(name: str, account_id: str, plan: Plan) -> PushNotice:
    terms = challenge_terms(plan, received=True)
    return PushNotice(f"{name} challenges you", terms, "/", tag=account_id[:24])


def _opponent(view: MatchView) -> str:
    return view.name_of(view.viewer.other)


def _about(view: MatchView, title: str, body: str) -> PushNotice:
    return PushNotice(title, body, game_url(view.match_id), tag=view.match_id)
