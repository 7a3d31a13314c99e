"""What online play adds to the lobby's form and to a match's page."""

from typing import Any

import reflex as rx

from battleship_app.core.runtime import service
from battleship_app.games.match import Mode, Phase
from battleship_app.games.match_view import MatchView
from battleship_app.online.invites.invites import Invites
from battleship_app.online.pending_text import IF_ACCEPTED
from battleship_app.online.sidebar import OPPONENT_IS_AWAY, ChatState
from battleship_app.online.unseated_game import SeatingState
from battleship_app.play.game_page import game_title
from battleship_app.play.game_state import GameState
from battleship_app.play.match.new_match import Plan
from battleship_app.play.wording.plans import preselected
from battleship_app.web.choices import Reach
from battleship_app.web.page_state import PageState
from battleship_app.web.urls import invite_url, queue_url


def start_chat(view: MatchView) -> Any:
    if view.mode is Mode.ONLINE and not view.spectating:
        return ChatState.watch(view.match_id)
    return None


def start_seating(view: MatchView) -> Any:
    if view.is_unseated and not view.spectating:
        return SeatingState.watch(view.match_id, view.name_of(view.viewer.other))
    return None


def go_to_invite(view: MatchView) -> Any:
    """Once its sender has placed, an invite's link is ready. Its code is the match's id."""
    if view.mode is Mode.INVITE and view.phase is Phase.WAITING:
        return rx.redirect(invite_url(view.match_id), replace=True)
    return None


def title_or_call() -> rx.Var[str]:
    """A match's title, or the news that the opponent has come to an unseated game."""
    is_called = GameState.is_unseated & SeatingState.is_called
    return rx.cond(is_called, f"{GameState.opponent} is here! · Battleship", game_title())


def away_note() -> rx.Component:
    """Under an offer of a rematch."""
    return rx.cond(OPPONENT_IS_AWAY, rx.el.small(f"They are away. {IF_ACCEPTED}"))


async def invite_friend(lobby: PageState, _form: dict[str, str], plan: Plan) -> str:
    return invite_url(await service(Invites).create(lobby._tab(invite_url), plan))


async def join_queue(_lobby: PageState, form: dict[str, str], _plan: Plan) -> str:
    return queue_url(preselected(form, Reach.QUEUE))
