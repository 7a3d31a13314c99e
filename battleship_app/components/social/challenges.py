"""The terms of a challenge: choosing them, and answering them."""

from typing import Any

import reflex as rx

from battleship_app.components.controls import actions, button
from battleship_app.components.fields import select_field
from battleship_app.components.kinds import for_kind
from battleship_app.components.text import text
from battleship_app.presenters.attendance import IF_ACCEPTED
from battleship_app.presenters.catalogue import PRESENTERS
from battleship_app.presenters.choices import Choice, Reach
from battleship_app.presenters.plans import GAME
from battleship_app.states.social import SocialState


def challenge_options() -> rx.Component:
    return rx.el.fieldset(
        rx.el.legend("What you challenge them to"),
        *_fields(),
        rx.el.p(text(SocialState.challenge_summary), class_name="challenge-terms"),
        class_name="challenge-options",
    )


def folded_challenge_options() -> rx.Component:
    """The terms as one line, which opens into their fields."""
    return rx.el.details(
        rx.el.summary(
            text(f"Terms: {SocialState.challenge_summary}"), class_name="challenge-terms"
        ),
        rx.el.fieldset(
            *_fields(), aria_label="What you challenge them to", class_name="challenge-options"
        ),
    )


def challenge_answer(request_id: Any, kind: Any, placement: Any, is_away: Any) -> rx.Component:
    """Accept and Decline, after the viewer's own placement if the game has one."""

    def accept(form: Any) -> Any:
        # Reflex defines a submit handler outside the list's loop, so the id comes in the form.
        fields = form.to(dict[str, str])
        return SocialState.accept_challenge(fields["request"], fields["placement"]).temporal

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
    chosen = SocialState.challenge_terms

    def field(name: str, choice: Choice) -> rx.Component:
        return select_field(
            choice, chosen[name], SocialState.choose_term(name).temporal, Reach.FRIEND
        )

    def fields(kind: str) -> rx.Component:
        choices = PRESENTERS[kind].choices.items()
        return rx.fragment(
            *(field(name, each) for name, each in choices if each.reach >= Reach.FRIEND)
        )

    return field("game", GAME), for_kind(chosen["game"], fields)
