"""Times that the browser keeps counting, with no word from the server."""

import reflex as rx
from reflex.event import no_args_event_spec, passthrough_event_spec

from battleship_app.components.scripts import Scripted


class _Timed(Scripted):
    library = "$/public/scripts/timers.js"


class Timer(_Timed):
    """Minutes and seconds. `pace` is 1 to count up, -1 to count down, and 0 to stand."""

    tag = "Timer"

    seconds: rx.Var[float]
    pace: rx.Var[int]
    reading: rx.Var[float]
    """Changes with each word from the server, even if `seconds` does not."""


class Ago(_Timed):
    """Such as "5 minutes ago"."""

    tag = "Ago"

    seconds: rx.Var[int]


class When(_Timed):
    """A moment, in the browser's time zone. `at` is in seconds since 1970."""

    tag = "When"

    at: rx.Var[float]


class WhenSeen(_Timed):
    """Draws nothing. While there is `news` and the tab is in front, it says that this was seen."""

    tag = "WhenSeen"

    news: rx.Var[int]
    latest: rx.Var[str]
    """Tells one piece of news from the next, if the count should be the same."""
    on_seen: rx.EventHandler[no_args_event_spec]


class After(_Timed):
    """Its children, once so many seconds have passed."""

    tag = "After"

    seconds: rx.Var[float]


class Visibility(_Timed):
    """Draws nothing. It tells when the tab goes to the background, and when it comes back."""

    tag = "Visibility"

    on_change: rx.EventHandler[passthrough_event_spec(bool)]
