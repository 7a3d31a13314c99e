"""Direct messages with one friend."""

import reflex as rx

from battleship_app.components.controls import button
from battleship_app.components.conversation import UnsentMessages, composer, log, message
from battleship_app.components.social.challenges import folded_challenge_options
from battleship_app.components.social.friends import friend
from battleship_app.components.social.player_actions import actions_at
from battleship_app.components.timers import WhenSeen
from battleship_app.presenters.messages import Message
from battleship_app.presenters.social_feed import FriendEntry
from battleship_app.services.accounts.reports import Place
from battleship_app.services.social.direct_messages import LONGEST_DIRECT_MESSAGE
from battleship_app.states.chat import ChatState
from battleship_app.states.social import SocialState
from battleship_app.storage.public_profile import ProfileData


def direct_messages() -> rx.Component:
    entry = SocialState.friends[0].to(FriendEntry)
    account_id = entry.profile.to(ProfileData).id
    earlier = button("Earlier messages", kind="quiet", on_click=SocialState.show_earlier.temporal)
    latest = button(
        "Latest messages", kind="quiet", on_click=SocialState.open_chat(account_id).temporal
    )
    can_challenge = ~(entry.request_id | entry.challenge_id | entry.game_url).bool()

    def line(said: rx.vars.ObjectVar[Message]) -> rx.Component:
        return message(said, actions_at(Place.MESSAGES, account_id, said.name, account_id, said.id))

    return rx.el.div(
        rx.el.ul(friend(entry), class_name="people"),
        rx.cond(can_challenge, folded_challenge_options()),
        log(
            f"Messages with {entry.profile.to(ProfileData).name}",
            rx.cond(SocialState.has_earlier, earlier),
            rx.foreach(SocialState.direct_messages, line),
            rx.cond(SocialState.has_later, latest),
            rx.cond(
                ~SocialState.direct_messages.bool(), rx.el.small("No messages yet. Say hello.")
            ),
            UnsentMessages.create(recipient=account_id, author=SocialState.username),
        ),
        composer(
            account_id,
            LONGEST_DIRECT_MESSAGE,
            lambda form: ChatState.send_message("", form, account_id).temporal,
        ),
        WhenSeen.create(
            news=rx.cond(SocialState.has_later, 0, entry.unread),
            latest=SocialState.direct_messages[-1].to_string(),
            on_seen=SocialState.mark_read(account_id).temporal,
        ),
        class_name="panel-body direct-messages",
        key=account_id,
    )
