"""Renders the component that belongs to the current kind of game."""

from collections.abc import Callable

import reflex as rx

from battleship_app.games.catalogue import KINDS


def for_kind(kind: rx.Var[str], part: Callable[[str], rx.Component]) -> rx.Component:
    return rx.fragment(*(rx.cond(kind == each, part(each)) for each in KINDS))
