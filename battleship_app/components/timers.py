"""Times that the browser keeps counting, with no word from the server."""

import reflex as rx
from reflex.event import passthrough_event_spec

from battleship_app.components.scripts import Scripted


class Timer(Scripted):
    """Minutes and seconds. `pace` is 1 to count up, -1 to count down, and 0 to stand."""

    library = "$/public/scripts/timers.js"
    tag = "Timer"

    seconds: rx.Var[float]
    pace: rx.Var[int]
    reading: rx.Var[float]
    """Changes with each word from the server, even if `seconds` does not."""


class Ago(Scripted):
    """Such as "5 minutes ago"."""

    library = "$/public/scripts/timers.js"
    tag = "Ago"

    seconds: rx.Var[int]


class After(Scripted):
    """Its children, once so many seconds have passed."""

    library = "$/public/scripts/timers.js"
    tag = "After"

    seconds: rx.Var[float]


class Visibility(Scripted):
    """Draws nothing. It tells when the tab goes to the background, and when it comes back."""

    library = "$/public/scripts/timers.js"
    tag = "Visibility"

    on_change: rx.EventHandler[passthrough_event_spec(bool)]
