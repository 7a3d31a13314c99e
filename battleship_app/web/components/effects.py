"""Sounds and visual effects, which play once: as a thing happens, or as its player comes back."""

from typing import Any

import reflex as rx

from battleship_app.web.components.scripts import Scripted

_SOUND_SCRIPT = "$/public/scripts/sound.js"
_PIECES_OF_CONFETTI = 24


class _OnRise(Scripted):
    library = "$/public/scripts/effects.js"
    tag = "OnRise"

    count: rx.Var[int]
    at: rx.Var[int]
    since: rx.Var[int]


class _Sound(Scripted):
    library = _SOUND_SCRIPT
    tag = "Sound"

    name: rx.Var[str]
    on_arrival: rx.Var[bool]


class _SoundButton(Scripted):
    library = _SOUND_SCRIPT
    tag = "SoundButton"


def on_rise(count: Any, *effects: rx.Component, at: Any = None, since: Any = None) -> rx.Component:
    """Mounts the effects anew each time that `count` rises, or with `at`, when it reaches that.

    A `since` of 0 or more is the count that the player saw last, before they came to the page.
    """
    return _OnRise.create(*effects, count=count, at=at, since=since)


def on_becoming(condition: Any, *effects: rx.Component, is_news: Any = None) -> rx.Component:
    """With `is_news`, the condition counts as new even if it holds from the start."""
    since = None if is_news is None else rx.cond(is_news, 0, -1)
    return on_rise(rx.cond(condition, 1, 0), *effects, since=since)


def sound(name: Any, *, on_arrival: bool = False) -> rx.Component:
    """Plays one of those in sound_scores.js when it is mounted. Any other name is silent.

    `on_arrival` plays it only if the app led to this page, and not after a load or a refresh.
    """
    return _Sound.create(name=name, on_arrival=on_arrival)


def confetti() -> rx.Component:
    """The stylesheet animates it only for a victory, or inside `celebration`."""
    pieces = (rx.el.i(style={"--n": str(number)}) for number in range(_PIECES_OF_CONFETTI))
    return rx.el.div(*pieces, class_name="finale", aria_hidden="true")


def celebration(condition: Any) -> rx.Component:
    """Confetti and a fanfare, when the condition comes true."""
    return on_becoming(condition, rx.el.div(confetti(), class_name="celebration"), sound("victory"))


def sound_button() -> rx.Component:
    return _SoundButton.create(
        aria_label="Sound", title="Sound", class_name="button button-icon sound-button"
    )
