"""Challenges in the social panels: choosing the terms, sending one, and answering one."""

from contextlib import suppress
from typing import Any, Literal

import reflex as rx
from pydantic import BaseModel, ValidationError
from reflex.event import EventSpec

from battleship_app.accounts.profile_queries import ProfileData
from battleship_app.core.runtime import service
from battleship_app.online.invites.challenges import Challenges
from battleship_app.online.pending_text import IF_ACCEPTED
from battleship_app.play.match.matches import Stale
from battleship_app.play.page_parts import for_kind
from battleship_app.play.wording.catalogue import PRESENTERS
from battleship_app.play.wording.online_terms import challenge_terms
from battleship_app.play.wording.plans import GAME, plan_from, preselected, with_choice
from battleship_app.social.feed import Feed
from battleship_app.social.feed_text import FriendEntry, Notice
from battleship_app.social.friends_panel import PanelPart, withdraw_button
from battleship_app.social.request_queries import Status
from battleship_app.social.social_state import SocialState
from battleship_app.web.choices import Choice, Reach
from battleship_app.web.components.controls import actions, button, link_button
from battleship_app.web.components.fields import select_field
from battleship_app.web.components.text import text
from battleship_app.web.urls import game_url


class _StoredChallenges(BaseModel):
    terms: dict[str, str]
    unanswered: list[str]
    challenged_here: bool


class ChallengeState(SocialState):
    challenge_terms: rx.Field[dict[str, str]] = rx.field(default_factory=dict)
    """The choices for the next challenge. Empty until the first feed has come."""
    stored_challenges: str = rx.SessionStorage("", name="challenges")
    """A `_StoredChallenges` as JSON. The browser sends it back after a reconnect."""

    _picked_terms: rx.Field[dict[str, str]] = rx.field(default_factory=dict)
    """The terms that the player chose, without those that another choice implied."""
    _challenged_here: bool = False
    """True if a challenge was sent from this page."""
    _unanswered: tuple[str, ...] = ()
    """The ids of the player's own challenges that were open in the last feed."""

    @rx.var
    def challenge_summary(self) -> str:
        chosen = self.challenge_terms
        return challenge_terms(plan_from(chosen)) if chosen else ""

    @rx.event
    def choose_term(self, name: str, value: str) -> None:
        with self._refusing():
            if name not in self.challenge_terms:
                raise Stale
            terms, picked = self.challenge_terms, self._picked_terms
            self.challenge_terms = with_choice(terms, name, value, Reach.FRIEND, picked)
            self._picked_terms = {**picked, name: value}
            self._store_challenges()

    @rx.event
    async def challenge(self, account_id: str) -> None:
        with self._refusing():
            plan = plan_from(self.challenge_terms)
            await service(Challenges).send(self._tab(), account_id, plan)
            self._challenged_here = True
            self._store_challenges()

    @rx.event
    async def accept_challenge(
        self, request_id: str, placement: Literal["", "random", "manual"]
    ) -> Any:
        with self._refusing():
            by_hand = placement == "manual" if placement else None
            tab = self._tab(game_url)
            match_id = await service(Challenges).accept(tab, request_id, by_hand=by_hand)
            return rx.redirect(game_url(match_id))

    def _follow(self, feed: Feed) -> list[EventSpec]:
        if not self.challenge_terms:
            self._load_challenges()
        sent = [each for each in feed.requests if each.kind and not each.received]
        # With no clock the friend moves first, so the challenger is left where they are.
        accepted = [
            each.match_id
            for each in sent
            if each.match_id and each.clock and each.id in self._unanswered
        ]
        self._unanswered = tuple(each.id for each in sent if each.status is Status.OPEN)
        self._store_challenges()
        if self._address().path.startswith("/game/") and not self._challenged_here:
            return []  # a tab that shows another game stays there, and gets a banner instead
        return [rx.redirect(game_url(match_id)) for match_id in accepted]

    def _load_challenges(self) -> None:
        terms = self._address().query
        if self._reconnected:
            with suppress(ValidationError):  # nothing was stored, or not by us
                stored = _StoredChallenges.model_validate_json(self.stored_challenges)
                terms = stored.terms
                self._unanswered = tuple(stored.unanswered)
                self._challenged_here = stored.challenged_here
        self.challenge_terms = preselected(terms, Reach.FRIEND)

    def _store_challenges(self) -> None:
        stored = _StoredChallenges(
            terms=self.get_value("challenge_terms"),
            unanswered=list(self._unanswered),
            challenged_here=self._challenged_here,
        )
        self._update(stored_challenges=stored.model_dump_json())


async def follow_challenges(social: SocialState, feed: Feed) -> list[EventSpec]:
    """Takes a challenger to the game when their live challenge is accepted."""
    return (await social.get_state(ChallengeState))._follow(feed)


def _options() -> rx.Component:
    return rx.el.fieldset(
        rx.el.legend("What you challenge them to"),
        *_fields(),
        rx.el.p(text(ChallengeState.challenge_summary), class_name="challenge-terms"),
        class_name="challenge-options",
    )


def _folded_options(entry: rx.vars.ObjectVar[FriendEntry]) -> rx.Component:
    """The terms as one line, which opens into their fields."""
    can_challenge = ~(entry.request_id | entry.challenge_id | entry.game_url).bool()
    folded = rx.el.details(
        rx.el.summary(
            text(f"Terms: {ChallengeState.challenge_summary}"), class_name="challenge-terms"
        ),
        rx.el.fieldset(
            *_fields(), aria_label="What you challenge them to", class_name="challenge-options"
        ),
    )
    return rx.cond(can_challenge, folded)


def _play_button(entry: rx.vars.ObjectVar[FriendEntry]) -> rx.Component:
    """Withdraw, Watch or Challenge."""
    account_id = entry.profile.to(ProfileData).id
    challenge = rx.cond(
        ~entry.challenge_id.bool(),
        button("Challenge", on_click=ChallengeState.challenge(account_id).temporal),
    )
    watch = rx.cond(
        entry.game_url != SocialState.router.url.path, link_button("Watch", entry.game_url)
    )
    return rx.cond(
        entry.request_id,
        withdraw_button(entry.request_id),
        rx.cond(entry.game_url, watch, challenge),
    )


def _open_challenges(entry: rx.vars.ObjectVar[FriendEntry]) -> rx.Component:
    def box(terms: str, *answer: rx.Component) -> rx.Component:
        return rx.el.div(
            rx.el.p(text(terms), class_name="challenge-terms"), *answer, class_name="open-challenge"
        )

    is_away = entry.challenger_is_away
    answer = _answer(entry.challenge_id, entry.challenge_kind, entry.challenge_placement, is_away)
    return rx.fragment(
        rx.cond(entry.request_id, box(f"You challenged them: {entry.sent_terms}")),
        rx.cond(entry.challenge_id, box(f"Challenges you: {entry.challenge_terms}", answer)),
    )


def _answer_to_notice(notice: rx.vars.ObjectVar[Notice]) -> rx.Component:
    return _answer(notice.id, notice.kind, notice.placement, notice.is_away)


def _answer(request_id: Any, kind: Any, placement: Any, is_away: Any) -> rx.Component:
    """Accept and Decline, after the viewer's own placement if the game has one."""

    def accept(form: Any) -> Any:
        # Reflex defines a submit handler outside the list's loop, so the id comes in the form.
        fields = form.to(dict[str, str])
        return ChallengeState.accept_challenge(fields["request"], fields["placement"]).temporal

    def own_placement(game: str) -> rx.Component:
        if not (choice := PRESENTERS[game].choices.get("placement")):
            return rx.el.input(type="hidden", name="placement", value="")
        options = (rx.el.option(each.label, value=value) for value, each in choice.options.items())
        label = "Your placement"
        return rx.el.label(
            rx.el.span(label),
            rx.el.select(*options, name="placement", default_value=placement, aria_label=label),
            class_name="field",
        )

    return rx.el.form(
        rx.el.input(type="hidden", name="request", value=request_id),
        rx.cond(is_away, rx.el.p(f"They are away. {IF_ACCEPTED}", class_name="challenge-terms")),
        for_kind(kind, own_placement),
        actions(
            button("Accept", kind="primary", type="submit"),
            button("Decline", on_click=SocialState.decline_request(request_id).temporal),
        ),
        on_submit=accept,
        class_name="challenge-answer",
        key=request_id,
    )


def _fields() -> tuple[rx.Component, ...]:
    chosen = ChallengeState.challenge_terms

    def field(name: str, choice: Choice) -> rx.Component:
        return select_field(
            choice, chosen[name], ChallengeState.choose_term(name).temporal, Reach.FRIEND
        )

    def fields(kind: str) -> rx.Component:
        choices = PRESENTERS[kind].choices.items()
        return rx.fragment(
            *(field(name, each) for name, each in choices if each.reach >= Reach.FRIEND)
        )

    return field("game", GAME), for_kind(chosen["game"], fields)


CHALLENGES_IN_PANELS = PanelPart(
    above_friends=_options,
    friend_button=_play_button,
    below_friend=_open_challenges,
    above_messages=_folded_options,
    challenge_answer=_answer_to_notice,
)
