"""The Social panel: player search, the friends list, and the conversation with one friend."""

from collections.abc import Callable
from typing import Any, NamedTuple

import reflex as rx

from battleship_app.accounts.player_actions import actions_at, avatar, name_with_actions
from battleship_app.accounts.profile_queries import ProfileData
from battleship_app.accounts.reports.report_dialog import asking_button
from battleship_app.accounts.reports.reports import Place
from battleship_app.social.direct_messages import LONGEST_DIRECT_MESSAGE
from battleship_app.social.feed import LONGEST_SEARCH
from battleship_app.social.feed_text import Contact, FriendEntry, Notice
from battleship_app.social.social_state import SocialState
from battleship_app.web.components.controls import badge, button
from battleship_app.web.components.conversation import UnsentMessages, composer, log, message
from battleship_app.web.components.fields import TYPING_PAUSE_MS, text_field
from battleship_app.web.components.text import text, with_names
from battleship_app.web.components.timers import WhenSeen
from battleship_app.web.message_data import Message


class PanelPart(NamedTuple):
    """What a later feature draws in the panels, to let friends play each other."""

    above_friends: Callable[[], rx.Component]
    friend_button: Callable[[rx.vars.ObjectVar[FriendEntry]], rx.Component]
    below_friend: Callable[[rx.vars.ObjectVar[FriendEntry]], rx.Component]
    above_messages: Callable[[rx.vars.ObjectVar[FriendEntry]], rx.Component]
    challenge_answer: Callable[[rx.vars.ObjectVar[Notice]], rx.Component]
    """In Notifications, under a challenge that is open."""


PANEL_PARTS: list[PanelPart] = []
"""Filled in battleship_app.py."""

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
                *(part.above_friends() for part in PANEL_PARTS),
                rx.el.ul(rx.foreach(SocialState.friends, _friend), class_name="people"),
            ),
            rx.el.p("None yet. Find a player by name, and add them.", class_name="empty"),
        ),
        rx.cond(
            ~SocialState.searched.bool() & SocialState.contacts.bool(),
            rx.fragment(rx.el.h3("Other players"), contacts),
        ),
        class_name="panel-body",
    )


def _friend(entry: rx.vars.ObjectVar[FriendEntry]) -> rx.Component:
    profile = entry.profile.to(ProfileData)
    account_id, name = profile.id, profile.name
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
        *(part.friend_button(entry) for part in PANEL_PARTS),
        _more(name, asking_button("Remove friend", "remove-friend", account_id, name)),
        *(part.below_friend(entry) for part in PANEL_PARTS),
        data_friend=name,
        data_presence=entry.presence,
        key=account_id,
    )


def _contact(contact: rx.vars.ObjectVar[Contact]) -> rx.Component:
    account_id = contact.profile.to(ProfileData).id
    old_messages = button(
        "Old messages", kind="link", on_click=SocialState.open_chat(account_id).temporal
    )
    return rx.el.li(
        avatar(contact.profile),
        rx.el.div(
            name_with_actions(contact.profile, may_block=contact.tie != "blocked"),
            rx.el.small(text(rx.match(contact.tie, *_TIE_NOTES.items(), ""))),
            rx.cond(contact.has_old_messages, old_messages),
        ),
        rx.match(
            contact.tie,
            ("friend", rx.fragment()),
            ("asked", withdraw_button(contact.request_id)),
            ("blocked", button("Unblock", on_click=SocialState.unblock(account_id).temporal)),
            button("Add friend", on_click=SocialState.add_friend(account_id).temporal),
        ),
        data_contact=contact.profile.to(ProfileData).name,
        key=account_id,
    )


def withdraw_button(request_id: Any) -> rx.Component:
    return button("Withdraw", on_click=SocialState.withdraw_request(request_id).temporal)


def _more(name: Any, action: rx.Component) -> rx.Component:
    return rx.el.details(
        rx.el.summary("⋯", aria_label=f"More for {name}"),
        rx.el.div(action),
        custom_attrs={"name": "more"},  # one is open at a time
        class_name="more",
    )


def direct_messages() -> rx.Component:
    return rx.cond(SocialState.former_friend["id"], _old_messages(), _conversation())


def _log(profile: Any, *last: rx.Component) -> rx.Component:
    account_id = profile.to(ProfileData).id
    earlier = button("Earlier messages", kind="quiet", on_click=SocialState.show_earlier.temporal)
    latest = button(
        "Latest messages", kind="quiet", on_click=SocialState.open_chat(account_id).temporal
    )

    def line(said: rx.vars.ObjectVar[Message]) -> rx.Component:
        return message(said, actions_at(Place.MESSAGES, account_id, said.name, account_id, said.id))

    return log(
        f"Messages with {profile.to(ProfileData).name}",
        rx.cond(SocialState.has_earlier, earlier),
        rx.foreach(SocialState.direct_messages, line),
        rx.cond(SocialState.has_later, latest),
        *last,
    )


def _old_messages() -> rx.Component:
    profile = SocialState.former_friend
    note = rx.el.small("You are no longer friends. Press a flag to report a message.")
    return rx.el.div(
        rx.el.ul(
            rx.el.li(avatar(profile), rx.el.div(name_with_actions(profile), note)),
            class_name="people",
        ),
        _log(profile),
        class_name="panel-body direct-messages",
    )


def _conversation() -> rx.Component:
    entry = SocialState.friends[0].to(FriendEntry)
    account_id = entry.profile.to(ProfileData).id
    return rx.el.div(
        rx.el.ul(_friend(entry), class_name="people"),
        *(part.above_messages(entry) for part in PANEL_PARTS),
        _log(
            entry.profile,
            rx.cond(
                ~SocialState.direct_messages.bool(), rx.el.small("No messages yet. Say hello.")
            ),
            UnsentMessages.create(recipient=account_id, author=SocialState.username),
        ),
        composer(
            account_id,
            LONGEST_DIRECT_MESSAGE,
            lambda form: SocialState.send_direct_message(account_id, form).temporal,
        ),
        WhenSeen.create(
            news=rx.cond(SocialState.has_later, 0, entry.unread),
            latest=SocialState.direct_messages[-1].to_string(),
            on_seen=SocialState.mark_read(account_id).temporal,
        ),
        class_name="panel-body direct-messages",
        key=account_id,
    )
