"""A player's picture and name."""

from typing import Any

import reflex as rx

from battleship_app.presenters.public_profile import ProfileData


def avatar(player: Any) -> rx.Component:
    face = player.to(ProfileData)
    return rx.el.img(src=face.picture, alt="", data_picture=face.name, class_name="avatar")


def name_link(player: Any) -> rx.Component:
    face = player.to(ProfileData)
    return rx.el.a(rx.el.bdi(face.name), href=face.url, class_name="player-name")
