"""Times that the browser keeps counting, with no word from the server."""

import reflex as rx
from reflex.event import no_args_event_spec, passthrough_event_spec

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


class When(Scripted):
    """A moment, in the browser's time zone. `at` is in seconds since 1970."""

    library = "$/public/scripts/timers.js"
    tag = "When"

    at: rx.Var[float]


class WhenSeen(Scripted):
    """Draws nothing. While there is `news` and the tab is in front, it says that this was seen."""

    library = "$/public/scripts/timers.js"
    tag = "WhenSeen"

    news: rx.Var[int]
    latest: rx.Var[str]
    """Tells one piece of news from the next, if the count should be the same."""
    on_seen: rx.EventHandler[no_args_event_spec]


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
