"""The Social panel: player search and the friends list."""

from typing import Any

import reflex as rx

from battleship_app.components.controls import badge, button, link_button
from battleship_app.components.fields import TYPING_PAUSE_MS, text_field
from battleship_app.components.social.challenges import challenge_answer, challenge_options
from battleship_app.components.social.player_actions import avatar, name_with_actions
from battleship_app.components.social.questions import remove_button
from battleship_app.components.text import text, with_names
from battleship_app.presenters.social_feed import Contact, FriendEntry
from battleship_app.services.social.social_feed import LONGEST_SEARCH
from battleship_app.states.social import SocialState
from battleship_app.storage.public_profile import ProfileData

_TIE_NOTES = {
    "friend": "Your friend",
    "asked": "Request sent",
    "asking": "Has asked you",
    "blocked": "Blocked",
}


def friends() -> rx.Component:
    contacts = rx.el.ul(rx.foreach(SocialState.contacts, _contact), class_name="people")
    nobody = rx.el.p(
        with_names(
            [SocialState.searched], text(f"No player has “{SocialState.searched}” in their name.")
        ),
        class_name="empty",
    )
    return rx.el.div(
        text_field(
            "Find a player",
            "search",
            type="search",
            placeholder="Part of a name",
            max_length=LONGEST_SEARCH,
            on_change=SocialState.find_player.debounce(TYPING_PAUSE_MS).temporal,
        ),
        rx.el.div(
            rx.cond(SocialState.searched, rx.cond(SocialState.contacts, contacts, nobody)),
            aria_live="polite",
        ),
        rx.el.h3("Your friends"),
        rx.cond(
            SocialState.friends,
            rx.fragment(
                challenge_options(),
                rx.el.ul(rx.foreach(SocialState.friends, friend), class_name="people"),
            ),
            rx.el.p("None yet. Find a player by name, and add them.", class_name="empty"),
        ),
        rx.cond(
            ~SocialState.searched.bool() & SocialState.contacts.bool(),
            rx.fragment(rx.el.h3("Asked and blocked"), contacts),
        ),
        class_name="panel-body",
    )


def friend(entry: rx.vars.ObjectVar[FriendEntry]) -> rx.Component:
    account_id, name = entry.profile.to(ProfileData).id, entry.profile.to(ProfileData).name
    challenge = rx.cond(
        ~entry.challenge_id.bool(),
        button("Challenge", on_click=SocialState.challenge(account_id).temporal),
    )
    watch = rx.cond(
        entry.game_url != SocialState.router.url.path, link_button("Watch", entry.game_url)
    )
    play = rx.cond(
        entry.request_id, _withdraw(entry.request_id), rx.cond(entry.game_url, watch, challenge)
    )
    chat = rx.el.span(
        button("Chat", on_click=SocialState.open_chat(account_id).temporal),
        badge(entry.unread),
        class_name="badged",
    )
    return rx.el.li(
        avatar(entry.profile),
        rx.el.div(
            name_with_actions(entry.profile),
            rx.el.small(text(entry.presence), rx.cond(entry.request_id, text(" · challenged"))),
        ),
        rx.cond((SocialState.panel != "chat") & SocialState.chat_is_on, chat),
        play,
        _more(name, remove_button(entry.profile)),
        rx.cond(entry.request_id, _open_challenge(f"You challenged them: {entry.sent_terms}")),
        rx.cond(
            entry.challenge_id,
            _open_challenge(
                f"Challenges you: {entry.challenge_terms}",
                challenge_answer(
                    entry.challenge_id,
                    entry.challenge_kind,
                    entry.challenge_placement,
                    entry.presence == "offline",
                ),
            ),
        ),
        data_friend=name,
        data_presence=entry.presence,
        key=account_id,
    )


def _open_challenge(terms: str, *answer: rx.Component) -> rx.Component:
    return rx.el.div(
        rx.el.p(text(terms), class_name="challenge-terms"), *answer, class_name="open-challenge"
    )


def _contact(contact: rx.vars.ObjectVar[Contact]) -> rx.Component:
    account_id = contact.profile.to(ProfileData).id
    return rx.el.li(
        avatar(contact.profile),
        rx.el.div(
            name_with_actions(contact.profile, may_block=contact.tie != "blocked"),
            rx.el.small(text(rx.match(contact.tie, *_TIE_NOTES.items(), ""))),
        ),
        rx.match(
            contact.tie,
            ("friend", rx.fragment()),
            ("asked", _withdraw(contact.request_id)),
            ("blocked", button("Unblock", on_click=SocialState.unblock(account_id).temporal)),
            button("Add friend", on_click=SocialState.add_friend(account_id).temporal),
        ),
        data_contact=contact.profile.to(ProfileData).name,
        key=account_id,
    )


def _withdraw(request_id: Any) -> rx.Component:
    return button("Withdraw", on_click=SocialState.withdraw_request(request_id).temporal)


def _more(name: Any, *buttons: rx.Component) -> rx.Component:
    return rx.el.details(
        rx.el.summary("⋯", aria_label=f"More for {name}"),
        rx.el.div(*buttons),
        custom_attrs={"name": "more"},  # one is open at a time
        class_name="more",
    )
