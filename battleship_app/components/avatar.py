"""A player's avatar, and the link to their page."""

from typing import Any

import reflex as rx

from battleship_app.components.text import UNTRANSLATED
from battleship_app.presenters.public_profile import ProfileData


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
