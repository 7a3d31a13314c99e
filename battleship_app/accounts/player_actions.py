"""Another player on a page: their avatar, their name, and the Report and Block buttons."""

from typing import Any

import reflex as rx

from battleship_app.accounts.profile_queries import ProfileData
from battleship_app.accounts.reports.report_state import ReportState
from battleship_app.accounts.reports.reports import Place
from battleship_app.web.components.text import UNTRANSLATED, verbatim
from battleship_app.web.page_state import PageState


def avatar(player: Any) -> rx.Component:
    profile = player.to(ProfileData)
    return rx.el.img(src=profile.picture, alt="", data_picture=profile.name, class_name="avatar")


def name_link(player: Any) -> rx.Component:
    profile = player.to(ProfileData)
    return rx.el.a(
        rx.el.bdi(profile.name, custom_attrs={**UNTRANSLATED}),
        href=profile.url,
        class_name="player-name",
    )


def player_actions(profile: Any, *, may_block: Any = True) -> rx.Component:
    """Report and Block for an account, unless it is the viewer's own."""
    profile = profile.to(ProfileData)
    blocked = rx.cond(may_block, profile.id, "")
    shown = actions_at(Place.PLAYER, profile.id, profile.name, blocked)
    return rx.cond(profile.name != PageState.username, shown)


def actions_at(
    place: Place, key: Any, name: Any, account_id: Any = None, message_id: Any = None
) -> rx.Component:
    """`Place` says what `key` is. Only an account can block, or be blocked."""
    report = _icon(
        "Report", name, data_asks_id=key, data_asks_place=place.value, data_asks_message=message_id
    )
    block = None
    if account_id is not None:
        both_have_accounts = PageState.username.bool() & account_id.bool()
        # This button's id is the account's, so the report's key is sent joined to the place.
        icon = _icon(
            "Block",
            name,
            data_asks_id=account_id,
            data_asks_place=f"{place.value} {key}",
            data_asks_message=message_id,
        )
        block = rx.cond(both_have_accounts, icon)
    return rx.el.span(report, block, class_name="player-actions")


def _icon(label: str, name: Any, **about: Any) -> rx.Component:
    return rx.el.button(
        type="button",
        aria_label=label,
        title=f"{label} {name}",
        class_name="button button-icon",
        data_opens=label.lower(),
        data_asks_name=name,
        **about,
    )


def name_with_actions(profile: Any, *, may_block: Any = True) -> rx.Component:
    return rx.el.span(name_link(profile), player_actions(profile, may_block=may_block))


def players_of_game() -> rx.Component:
    """For a spectator or a review, which have no sidebar."""

    def player(each: Any) -> rx.Component:
        return rx.el.li(
            rx.el.bdi(verbatim(each["name"])),
            actions_at(Place.SEAT, each["key"], each["name"], each["account_id"]),
        )

    players = rx.foreach(ReportState.reportable, player)
    return rx.cond(
        ReportState.reportable,
        rx.el.ul(players, class_name="players-of-game", aria_label="Players"),
    )
