"""An invite's page: its sender waits there, and anyone else may accept."""

from collections.abc import Callable
from typing import Any

import reflex as rx

from battleship_app.accounts.player_actions import actions_at
from battleship_app.accounts.reports.reports import Place
from battleship_app.core.runtime import service
from battleship_app.errors import Refusal
from battleship_app.games.protocol import Options
from battleship_app.online.invites.invites import GUEST_NAME, NICKNAME_REMOVED, Invitation, Invites
from battleship_app.online.pending_text import IF_ACCEPTED
from battleship_app.play.match.matches import LONGEST_PLAYER_NAME, Stale
from battleship_app.play.wording.catalogue import PRESENTERS
from battleship_app.play.wording.online_terms import online_terms
from battleship_app.play.wording.plans import plan_from
from battleship_app.web.components.controls import actions, button, link_button
from battleship_app.web.components.fields import (
    TYPING_PAUSE_MS,
    ShareButton,
    choice_field,
    copyable,
    how_to_join,
    text_field,
)
from battleship_app.web.components.frame import frame, heading
from battleship_app.web.components.text import text, verbatim, with_names
from battleship_app.web.missing_page import missing
from battleship_app.web.page_state import PageState, server_only
from battleship_app.web.urls import game_url, invite_url, join_address, lobby_url, qr_code

_NO_CLOCK = "Each of you moves when you like. Come back in this browser to go on."

CONTEST_URLS: dict[str, Callable[[Options], str]] = {}
"""For each kind of game that has contests: the address of the form that makes one with these
options. The sender's page links to it. Filled in battleship_app.py."""


class InviteState(PageState):
    stage: rx.Field[str] = rx.field("")
    """queue for the sender, invite for anyone else, or missing."""
    invited_to: rx.Field[str] = rx.field("")
    """The kind of game."""
    host: rx.Field[str] = rx.field("")
    host_id: rx.Field[str] = rx.field("")
    """Empty for a guest."""
    long_code: rx.Field[str] = rx.field("")
    terms: rx.Field[str] = rx.field("")
    placement: rx.Field[str] = rx.field("")
    link: rx.Field[str] = rx.field("")
    network_link: rx.Field[str] = rx.field("")
    """A link for another device, when `link` works only on this machine."""
    short_code: rx.Field[str] = rx.field("")
    join_address: rx.Field[str] = rx.field("")
    qr_code: rx.Field[str] = rx.field("")
    has_clock: rx.Field[bool] = rx.field(True)
    host_is_away: rx.Field[bool] = rx.field(False)
    nickname: rx.Field[str] = rx.field("")
    """A guest's, as it was when the page opened."""
    nickname_is_locked: rx.Field[bool] = rx.field(False)
    contest_url: rx.Field[str] = rx.field("")
    why_missing: rx.Field[str] = rx.field("")

    @rx.event
    @server_only
    async def load(self) -> Any:
        await self.clear()
        return InviteState.watch

    @rx.event(background=True)
    @server_only
    async def watch(self) -> Any:
        tab, code = self._tab(), self._address().subject
        return await self._watch(
            lambda: service(Invites).watch(tab, code), self._show, self._show_missing
        )

    @rx.event
    async def accept_invite(self, form: dict[str, str]) -> None:
        """`watch` then redirects to the game."""
        with self._refusing():
            if not self.stage:
                raise Stale
            choices = {name: value for name, value in form.items() if name != "nickname"}
            await service(Invites).accept(
                self._tab(),
                self._address().subject,
                by_hand=plan_from(choices).by_hand,
                nickname=form.get("nickname", ""),
            )

    @rx.event
    async def set_nickname(self, text: str) -> None:
        with self._refusing():
            await service(Invites).set_nickname(self._tab(), self._address().subject, text)

    @rx.event
    async def withdraw_invite(self) -> Any:
        with self._refusing():
            if not self.stage:
                raise Stale
            lobby = lobby_url(self.invited_to)
            tab = self._tab(lambda _: lobby)
            match_id = await service(Invites).withdraw(tab, self._address().subject)
            return rx.redirect(game_url(match_id) if match_id else lobby, replace=True)

    def _show_missing(self, refusal: Refusal) -> None:
        self._update(stage="missing", why_missing=str(refusal))

    def _show(self, invitation: Invitation) -> Any:
        if invitation.match_id:
            return rx.redirect(game_url(invitation.match_id), replace=True)
        plan = invitation.plan
        code = self._address().subject
        if invitation.is_placing:
            return rx.redirect(game_url(code), replace=True)
        rating = "rated if both are logged in" if invitation.rated else "unrated"
        contest_url = CONTEST_URLS.get(plan.kind)
        site, network = self._site(), self._network_site()
        if not self.stage:
            given = self._address().query.get("nickname", "")[:LONGEST_PLAYER_NAME]
            own = "" if invitation.host_name == GUEST_NAME else invitation.host_name
            self.nickname = own if invitation.is_own else given
        if invitation.is_own:
            self._update(
                short_code=invitation.short_code,
                join_address=join_address(network or site),
                qr_code=qr_code(f"{network or site}{invite_url(code)}"),
            )
        self._update(
            has_clock=plan.clock,
            nickname_is_locked=invitation.nickname_is_locked,
            host_is_away=plan.clock and invitation.host_is_away and not invitation.is_own,
            stage="queue" if invitation.is_own else "invite",
            invited_to=plan.kind,
            host=invitation.host_name,
            host_id=invitation.host_account,
            long_code=code,
            terms=online_terms(plan, rating),
            placement="manual" if plan.by_hand else "random",
            link=f"{site}{invite_url(code)}",
            network_link=f"{network}{invite_url(code)}" if network and invitation.is_own else "",
            contest_url=contest_url(plan.options) if contest_url else "",
        )
        return None


def invite_page() -> rx.Component:
    page = rx.match(
        InviteState.stage,
        ("queue", _for_sender()),
        ("invite", _invitation()),
        ("missing", missing("No such invite", InviteState.why_missing)),
        rx.fragment(),
    )
    return with_names([InviteState.host], frame(rx.cond(rx.State.is_hydrated, rx.fragment(page))))


def _for_sender() -> rx.Component:
    link = rx.cond(InviteState.network_link, InviteState.network_link, InviteState.link)
    own_nickname = _nickname(
        rx.el.p(text(f"Your nickname is {InviteState.host}.")),
        on_change=InviteState.set_nickname.debounce(TYPING_PAUSE_MS).temporal,
    )
    contest = rx.el.p(
        "More than two of you? ",
        rx.el.a("Make a contest", href=InviteState.contest_url),
        ": each of you hunts the same fleet.",
    )
    begins = rx.cond(
        InviteState.has_clock,
        "the game begins when you are both here.",
        "the game begins when they accept, and waits for you on the front page.",
    )
    sending = rx.el.div(
        copyable("Invite link", "link", InviteState.link),
        rx.cond(
            InviteState.network_link,
            copyable("From another device on your network", "nearby", InviteState.network_link),
        ),
        ShareButton.create(
            "Share",
            text=f"Play me: {link}",
            label="The invite as text",
            with_copy=False,
            class_name="button",
        ),
        own_nickname,
        rx.el.p(text(f"They need no account. You can leave this page: {begins}")),
        rx.cond(InviteState.contest_url, contest),
    )
    return rx.el.div(
        heading("Send this link to a friend"),
        rx.el.p(text(InviteState.terms)),
        sending,
        rx.cond(
            InviteState.short_code,
            how_to_join(InviteState.join_address, InviteState.qr_code, InviteState.short_code),
        ),
        rx.el.footer(
            rx.cond(InviteState.has_clock, _leave_live(), _leave_own_pace()),
        ),
        class_name="card narrow-card inviting",
        data_phase="queue",
        data_screen="inviting",
    )


def _leave_live() -> rx.Component:
    return rx.fragment(
        button("Return to menu", on_click=InviteState.withdraw_invite.temporal),
        rx.el.small("That withdraws the invite. Otherwise it lasts for a day."),
    )


def _leave_own_pace() -> rx.Component:
    return rx.fragment(
        link_button("Return to menu", "/"),
        rx.el.small("The invite lasts for a week."),
        button("Withdraw", kind="quiet", on_click=InviteState.withdraw_invite.temporal),
    )


def _nickname(drawn: rx.Component, **props: Any) -> rx.Component:
    """A guest's nickname field. A site that hands out random nicknames shows `drawn` instead."""
    field = text_field(
        "Nickname",
        "nickname",
        default_value=InviteState.nickname,
        max_length=LONGEST_PLAYER_NAME,
        placeholder="Optional",
        **props,
    )
    typed = rx.cond(InviteState.nickname_is_locked, rx.el.p(NICKNAME_REMOVED), field)
    return rx.cond(~InviteState.username.bool(), rx.cond(InviteState.may_type_names, typed, drawn))


def _invitation() -> rx.Component:
    return rx.el.form(
        rx.el.div(
            heading(rx.el.em(verbatim(InviteState.host)), " invites you to play"),
            actions_at(Place.INVITE, InviteState.long_code, InviteState.host, InviteState.host_id),
            class_name="with-actions",
        ),
        rx.el.p(text(InviteState.terms)),
        rx.cond(~InviteState.has_clock, rx.el.p(_NO_CLOCK)),
        *(
            rx.cond(
                InviteState.invited_to == kind,
                choice_field("placement", choice, InviteState.placement),
            )
            for kind, presenter in PRESENTERS.items()
            if (choice := presenter.choices.get("placement"))
        ),
        _nickname(rx.el.p("You will be given a nickname.")),
        rx.el.p(
            rx.cond(InviteState.host_is_away, text(f"{InviteState.host} is away. {IF_ACCEPTED}")),
            aria_live="polite",
            class_name="attendance",
        ),
        actions(
            button("Accept", kind="primary", type="submit"),
            link_button("Return to menu", "/"),
        ),
        on_submit=InviteState.accept_invite.temporal,
        class_name="card narrow-card",
        data_phase="invite",
        data_screen="invite",
    )
