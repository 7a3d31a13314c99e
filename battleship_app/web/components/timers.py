"""Timers and dates that the browser updates itself, and tab visibility events."""

import reflex as rx
from reflex.event import no_args_event_spec, passthrough_event_spec

from battleship_app.web.components.scripts import Scripted


class _Timed(Scripted):
    library = "$/public/scripts/timers.js"


class Timer(_Timed):
    """A length of time. `pace` is 1 to count up, -1 to count down, and 0 to pause."""

    tag = "Timer"

    seconds: rx.Var[float]
    pace: rx.Var[int]
    reading: rx.Var[float]
    """Changes with each update from the server, to restart the count if `seconds` is the same."""
    runs_offline: rx.Var[bool]
    """Whether it counts on while the connection is down, as the server's does."""
    stands_when_hidden: rx.Var[bool]
    """Whether it stands while the tab is in the background, as a local game's does."""
    warns: rx.Var[bool]
    """Whether a sound marks its last ten seconds."""


class Countdown(_Timed):
    """Whole seconds, each with a beep, down to “Go!”."""

    tag = "Countdown"
    seconds: rx.Var[float]


class Ago(_Timed):
    """Such as "5 minutes ago"."""

    tag = "Ago"

    seconds: rx.Var[int]


class When(_Timed):
    """A moment, in the browser's time zone and locale. `at` is in seconds since 1970."""

    tag = "When"

    at: rx.Var[float]
    date_only: rx.Var[bool]
    """Otherwise a moment of today is shown as its time."""


class WhenSeen(_Timed):
    """Renders nothing. Calls `on_seen` when the count `news` is not 0 and the tab is visible."""

    tag = "WhenSeen"

    news: rx.Var[int]
    latest: rx.Var[str]
    """Identifies the newest item, so that a new one is noticed even if the count is the same."""
    on_seen: rx.EventHandler[no_args_event_spec]


class After(_Timed):
    """Its children, once so many seconds have passed."""

    tag = "After"

    seconds: rx.Var[float]


class Visibility(_Timed):
    """Renders nothing. Calls `on_change` with whether the tab is visible, when that changes."""

    tag = "Visibility"

    on_change: rx.EventHandler[passthrough_event_spec(bool)]


class InView(Scripted):
    """Like Visibility, but it also reports on mount, and a short absence does not count."""

    library = "$/public/scripts/attendance.js"
    tag = "Attendance"
    on_change: rx.EventHandler[passthrough_event_spec(bool)]


class Until(_Timed):
    """Such as "in 2 days"."""

    tag = "Until"

    seconds: rx.Var[int]


class CalendarDay(_Timed):
    """An ISO date, in the reader's own words."""

    tag = "CalendarDay"

    date: rx.Var[str]
