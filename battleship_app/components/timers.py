"""Times that the browser keeps counting, with no word from the server."""

import reflex as rx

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
