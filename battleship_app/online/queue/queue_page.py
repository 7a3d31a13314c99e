"""The queue's page, and the list of queued players, which the lobby shows too.

The page's address holds the choices, so a refresh or a restart joins the queue again.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypedDict

import reflex as rx

from battleship_app.accounts.player_actions import avatar, name_with_actions
from battleship_app.accounts.profile_queries import ProfileData, profile_data
from battleship_app.computer.levels import Level
from battleship_app.core.runtime import runtime, service
from battleship_app.core.tokens import new_id
from battleship_app.errors import Refusal
from battleship_app.online.invites.invites import Invites
from battleship_app.online.queue.place_banners import OwnPlacesState, queue_address
from battleship_app.online.queue.places import kind_and_ladder, queue_named, queue_of
from battleship_app.online.queue.queue import Queue, Wait
from battleship_app.online.queue.queued_players import QueuedPlayer, QueuedPlayers
from battleship_app.play.match.matches import Matches, Stale
from battleship_app.play.match.new_match import Plan
from battleship_app.play.new_game_form import chosen_placement
from battleship_app.play.wording.catalogue import PRESENTERS
from battleship_app.play.wording.online_terms import queue_terms
from battleship_app.play.wording.plans import plan_from, preselected
from battleship_app.web.choices import Reach
from battleship_app.web.components.controls import actions, button, link_button
from battleship_app.web.components.frame import frame, heading
from battleship_app.web.components.text import text
from battleship_app.web.components.timers import After, InView, Timer
from battleship_app.web.page_state import PageState, server_only
from battleship_app.web.reflex_compat.page_reload import current_reload, mark_loaded
from battleship_app.web.urls import game_url, invite_url, lobby_url

REJOIN_SECONDS = 3
LONELY_AFTER_SECONDS = 10
_MEANWHILE = ("computer", "daily", "lobby")
"""Where a player can go, and keep their place."""
_QUEUES = {
    queue_named(kind, ladder) for kind, each in PRESENTERS.items() for ladder in each.ladders
}


class QueueState(PageState):
    queued: rx.Field[bool] = rx.field(False)
    waited: rx.Field[float] = rx.field(0.0)
    terms: rx.Field[str] = rx.field("")
    own_queue: rx.Field[str] = rx.field("")
    join_key: rx.Field[str] = rx.field("")
    """Changes each time that the queue is joined, which makes the page call `set_in_view`."""

    @rx.event
    @server_only
    async def load(self) -> Any:
        await self.clear()
        if not self.username:
            return rx.redirect(self.login_url, replace=True)
        plan = self._plan()
        self._update(terms=queue_terms(plan), own_queue=queue_of(plan.kind, plan.options))
        return [QueueState.watch, QueuedPlayersState.watch]

    @rx.event(background=True)
    @server_only
    async def watch(self) -> Any:
        if (reload := current_reload()) and reload.has_actions and await self._leaves_first():
            return None
        tab, plan = self._tab(), self._plan()
        return await self._watch(
            lambda: service(Queue).wait(tab, plan), self._show, self._show_refusal
        )

    @rx.event
    async def leave_queue(self, instead: str) -> Any:
        """`instead` is menu, invite or one of _MEANWHILE. A match just made takes priority."""
        with self._refusing():
            if not self.queued or instead not in ("menu", "invite", *_MEANWHILE):
                raise Stale
            keep_place = instead in _MEANWHILE
            if match_id := await service(Queue).leave(self._tab(), keep_place=keep_place):
                return rx.redirect(game_url(match_id), replace=True)
            self.queued = False
            return rx.redirect(await self._go_on_to(instead), replace=True)
        # It was refused. If the player has left the queue already, this page would be blank.
        return rx.redirect("/", replace=True) if self.terms and not self.queued else None

    @rx.event
    async def join_other_queue(self, queue: str) -> Any:
        """Keeps the place in this queue, so that two who press each other's *Join* still meet."""
        with self._refusing():
            if not self.queued or queue not in _QUEUES:
                raise Stale
            match_id = await service(Queue).leave(self._tab(), keep_place=True)
            url = game_url(match_id) if match_id else queue_address(queue, self._plan().by_hand)
            return rx.redirect(url, replace=True)

    @rx.event
    def set_in_view(self, there: bool) -> None:
        """The page sends this by itself, so unlike a click it leaves any alert in place."""
        if self.join_key:
            service(Queue).set_there(self._tab(), there)
        else:
            self._refuse(Stale())

    def _show(self, wait: Wait) -> Any:
        if wait.match_id:
            return rx.redirect(game_url(wait.match_id), replace=True)
        self._update(queued=True, waited=wait.seconds, join_key=new_id())
        self._accept()
        return None

    def _show_refusal(self, refusal: Refusal) -> None:
        self.queued = True
        self._refuse(refusal)

    async def _leaves_first(self) -> bool:
        """After a reconnect, waits for the page to resend its clicks. True if one was to leave."""
        async with self:
            self.queued = True
        mark_loaded()
        await runtime().clock.sleep(REJOIN_SECONDS)
        async with self:
            return not self.queued

    async def _go_on_to(self, instead: str) -> str:
        if instead == "invite":
            return invite_url(await service(Invites).create(self._tab(invite_url), self._plan()))
        if instead == "computer":
            plan = replace(self._plan(), level=Level.OFFICER)
            return game_url((await service(Matches).start(self._tab(game_url), plan)).match_id)
        return "/daily" if instead == "daily" else lobby_url(self._plan().kind)

    def _plan(self) -> Plan:
        return plan_from(preselected(self._address().query, Reach.QUEUE))


class QueuedRow(TypedDict):
    profile: ProfileData
    terms: str
    queue: str
    url: str


class QueuedPlayersState(PageState):
    queued_players: rx.Field[list[QueuedRow]] = rx.field(default_factory=list)

    @rx.event(background=True)
    @server_only
    async def watch(self) -> None:
        tab = self._tab()
        await self._watch(lambda: service(QueuedPlayers).watch(tab), self._show)

    def _show(self, players: list[QueuedPlayer]) -> None:
        self._update(queued_players=[self._row_of(each) for each in players])

    def _row_of(self, queued: QueuedPlayer) -> QueuedRow:
        kind, ladder = kind_and_ladder(queued.queue)
        terms = f"{PRESENTERS[kind].ladders.get(ladder, ladder)} · rated"
        return QueuedRow(
            profile=profile_data(queued.player, self._server()),
            terms=f"{terms} · will be called" if queued.is_elsewhere else terms,
            queue=queued.queue,
            url=queue_address(queued.queue),
        )


def queue_page() -> rx.Component:
    page = rx.el.div(
        rx.el.div(class_name="sonar is-sweeping", aria_hidden="true"),
        heading("Looking for an opponent"),
        rx.el.p(text(QueueState.terms)),
        rx.el.p(
            "Waited ",
            Timer.create(seconds=QueueState.waited, pace=1, reading=0, data_clock="waited"),
        ),
        _queued_players(_join_from_queue),
        rx.cond(~QueuedPlayersState.queued_players.bool(), _alone()),
        rx.el.p("Keep your place, and be called with a sound when someone comes:"),
        actions(
            _leave("Play the computer", "computer"),
            _leave("Play today’s", "daily"),
            _leave("Choose a game", "lobby"),
        ),
        _leave("Return to menu", "menu", title="This gives up your place"),
        rx.cond(
            QueueState.join_key,
            InView.create(on_change=QueueState.set_in_view.temporal, key=QueueState.join_key),
        ),
        class_name="card narrow-card waiting-room",
        data_phase="queue",
        data_screen="queue",
    )
    return frame(rx.cond(rx.State.is_hydrated & QueueState.queued, page))


def queue_title() -> rx.Var[str]:
    """A tab in the background is called, and not paired."""
    title = rx.cond(OwnPlacesState.calls, "Someone is here!", "Looking for an opponent")
    return rx.Var.create(f"{title} · Battleship")


def _alone() -> rx.Component:
    return After.create(
        rx.el.p("Nobody else is waiting just now."),
        _leave("Invite a friend", "invite", kind="primary"),
        seconds=(LONELY_AFTER_SECONDS - QueueState.waited).to(float),
    )


def _leave(label: str, instead: str, **props: Any) -> rx.Component:
    return button(label, on_click=QueueState.leave_queue(instead).temporal, **props)


def queued_count() -> rx.Component:
    """For the Stranger tile."""
    count = QueuedPlayersState.queued_players.length()
    return rx.cond(count, text(f"{count} waiting", class_name="queued-count"))


def queued_players() -> rx.Component:
    """For the lobby."""
    return _queued_players(_join_from_lobby)


def _queued_players(join: Callable[[Any, Any], rx.Component]) -> rx.Component:
    def item(row: rx.vars.ObjectVar[QueuedRow]) -> rx.Component:
        profile = row.profile.to(ProfileData)
        return rx.el.li(
            avatar(profile),
            rx.el.div(name_with_actions(profile), rx.el.small(text(row.terms))),
            join(row, f"Play against {profile.name}"),
            data_waiting=profile.name,
            key=f"{profile.id} {row.url}",
        )

    listed = rx.el.section(
        rx.el.h2("Looking for a game"),
        rx.el.ul(rx.foreach(QueuedPlayersState.queued_players, item), class_name="people"),
        class_name="card queued-players",
    )
    return rx.cond(QueuedPlayersState.queued_players.bool(), listed)


def _join_from_lobby(row: rx.vars.ObjectVar[QueuedRow], title: Any) -> rx.Component:
    url = rx.cond(chosen_placement() == "manual", f"{row.url}&placement=manual", row.url)
    return link_button("Join", url, kind="primary", title=title)


def _join_from_queue(row: rx.vars.ObjectVar[QueuedRow], title: Any) -> rx.Component:
    """A row in the viewer's own queue needs no *Join*: that player is being called."""
    join = QueueState.join_other_queue(row.queue).temporal
    return rx.cond(
        row.queue != QueueState.own_queue,
        button("Join", kind="primary", on_click=join, title=title),
    )
