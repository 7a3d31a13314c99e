"""The Notifications panel: friend requests and challenges, with their outcomes."""

import reflex as rx

from battleship_app.components.controls import actions, button
from battleship_app.components.social.challenges import challenge_answer
from battleship_app.components.social.player_actions import avatar, name_link, player_actions
from battleship_app.components.text import text
from battleship_app.components.timers import When, WhenSeen
from battleship_app.presenters.social_feed import Notice
from battleship_app.states.social import SocialState
from battleship_app.storage.public_profile import ProfileData


def notifications() -> rx.Component:
    return rx.el.div(
        rx.cond(
            SocialState.notices,
            rx.el.ul(rx.foreach(SocialState.notices, _notice), class_name="people"),
            rx.el.p("Nothing yet. Friend requests and challenges arrive here.", class_name="empty"),
        ),
        WhenSeen.create(
            news=SocialState.news,
            latest=SocialState.notices.to_string(),
            on_seen=SocialState.mark_seen.temporal,
        ),
        class_name="panel-body",
    )


def _notice(notice: rx.vars.ObjectVar[Notice]) -> rx.Component:
    answers = rx.cond(
        notice.kind,
        challenge_answer(notice.id, notice.kind, notice.placement, notice.is_away),
        actions(
            button(
                "Accept", kind="primary", on_click=SocialState.accept_friend(notice.id).temporal
            ),
            button("Decline", on_click=SocialState.decline_request(notice.id).temporal),
        ),
    )
    return rx.el.li(
        avatar(notice.profile),
        rx.el.div(
            rx.el.p(name_link(notice.profile), " ", text(notice.text)),
            rx.cond(notice.terms, rx.el.small(text(notice.terms))),
            rx.el.small(
                rx.cond(notice.outcome, text(f"{notice.outcome} · ")), When.create(at=notice.at)
            ),
            rx.cond(~notice.outcome.bool(), answers),
        ),
        player_actions(notice.profile),
        data_notice_from=notice.profile.to(ProfileData).name,
        key=notice.id,
    )
