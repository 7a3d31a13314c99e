"""What online play adds to the lobby's form and to a match's page."""

from collections.abc import Iterator
from typing import Any

import reflex as rx

from battleship_app.core.runtime import service
from battleship_app.games.match import Mode
from battleship_app.games.match_view import MatchView
from battleship_app.games.records import TURN_SECONDS
from battleship_app.online.invites.invites import Invites
from battleship_app.online.pending_text import IF_ACCEPTED
from battleship_app.online.sidebar import OPPONENT_IS_AWAY, ChatState
from battleship_app.online.unseated_game import SeatingState
from battleship_app.play.game_page import game_title
from battleship_app.play.game_state import GameState
from battleship_app.play.match.new_match import Plan
from battleship_app.play.new_game_form import KIND, chosen, listed_terms, rule_choices, term_of
from battleship_app.play.page_parts import for_kind
from battleship_app.play.wording.catalogue import PRESENTERS
from battleship_app.play.wording.plans import preselected
from battleship_app.web.choices import Reach
from battleship_app.web.components.controls import button
from battleship_app.web.components.text import text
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


def online_ways() -> rx.Component:
    return rx.el.div(
        rx.el.p(f"Or play online, with {TURN_SECONDS} seconds a turn:"),
        _online_way("Invite a friend", "invite", "By link, with these rules"),
        _online_way("Play online", "online", "Rated, with a stranger"),
        for_kind(KIND, _left_out),
        rx.el.p("The names above are not used online.", class_name="names-note"),
        class_name="online-ways",
    )


def _online_way(label: str, value: str, hint: str) -> rx.Component:
    return rx.el.div(
        button(label, type="submit", value=value, aria_describedby=f"hint-{value}"),
        rx.el.small(hint, custom_attrs={"id": f"hint-{value}"}),
    )


def _left_out(kind: str) -> rx.Component:
    listed = listed_terms(_unrated_terms(kind), ", ")
    return rx.cond(
        listed,
        rx.el.p(text(f"Rated games have the standard rules, so Play online leaves out: {listed}.")),
    )


def _unrated_terms(kind: str) -> Iterator[Any]:
    for name, choice in rule_choices(kind).items():
        value = chosen(kind, name)
        if choice.reach is Reach.FRIEND:
            yield rx.cond(value == _standard(kind, name), "", term_of(choice.options, value))
        elif local := {
            key: each for key, each in choice.options.items() if each.reach < Reach.QUEUE
        }:
            yield term_of(local, value)


def _standard(kind: str, name: str) -> Any:
    """The value that another choice implies for this one, or else its default."""
    value = PRESENTERS[kind].choices[name].default
    for other, choice in PRESENTERS[kind].choices.items():
        for key, option in choice.options.items():
            if name in option.implies:
                value = rx.cond(chosen(kind, other) == key, option.implies[name], value)
    return value
