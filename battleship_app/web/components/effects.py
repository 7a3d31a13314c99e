"""Sounds and visual effects, which play only for what happens while the page is open."""

from typing import Any

import reflex as rx

from battleship_app.web.components.scripts import Scripted

_SOUND_SCRIPT = "$/public/scripts/sound.js"


class _OnRise(Scripted):
    library = "$/public/scripts/effects.js"
    tag = "OnRise"

    count: rx.Var[int]
    at: rx.Var[int]


class _Sound(Scripted):
    library = _SOUND_SCRIPT
    tag = "Sound"

    name: rx.Var[str]
    on_arrival: rx.Var[bool]


class _SoundButton(Scripted):
    library = _SOUND_SCRIPT
    tag = "SoundButton"


def on_rise(count: Any, *effects: rx.Component, at: Any = None) -> rx.Component:
    """Mounts the effects anew each time that `count` rises, or with `at`, when it reaches that."""
    return _OnRise.create(*effects, count=count, at=at)


def on_becoming(condition: Any, *effects: rx.Component) -> rx.Component:
    return on_rise(rx.cond(condition, 1, 0), *effects)


def sound(name: Any, *, on_arrival: bool = False) -> rx.Component:
    """Plays one of those in sound_scores.js when it is mounted. Any other name is silent.

    `on_arrival` plays it only if the app led to this page, and not after a load or a refresh.
    """
    return _Sound.create(name=name, on_arrival=on_arrival)


def sound_button() -> rx.Component:
    return _SoundButton.create(
        aria_label="Sound", title="Sound", class_name="button button-icon sound-button"
    )
