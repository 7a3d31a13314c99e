"""Where later features add to the lobby and the game screen. battleship_app.py fills the lists.

With every list empty, what is left is the game at one screen and against the computer.
"""

from collections.abc import Awaitable, Callable
from enum import Enum, auto
from typing import Any

import reflex as rx

from battleship_app.games.match_view import MatchView
from battleship_app.play.grid import Shade
from battleship_app.play.match.new_match import Plan
from battleship_app.play.page_parts import Part
from battleship_app.web.page_state import PageState


class Slot(Enum):
    """A place on a page."""

    # The lobby
    ABOVE_FORM = auto()
    BELOW_START_BUTTON = auto()
    BELOW_FORM = auto()
    SAVED_GAMES = auto()
    LOBBY_CARDS = auto()
    LOBBY_FOOT = auto()
    # A match's page
    UNSEATED_GAME = auto()
    """In place of the game screen, until both players of an online game are there."""
    ONLINE_TOOLS = auto()
    ONLINE_SIDEBAR = auto()
    BESIDE_HEADLINE = auto()
    BELOW_REPORT = auto()
    ENEMY_BOARD_HEAD = auto()
    ENEMY_BOARD_OVERLAY = auto()
    # The end screen
    REMATCH_OFFER = auto()
    ABOVE_SCORECARD = auto()
    SCORECARD_ROWS = auto()
    HUNT_RESULT = auto()
    """In place of the result card."""


SLOT_PARTS: list[tuple[Slot, Part]] = []
"""The components in each slot, in their order."""

ENEMY_CELL_SHADES: list[Shade] = []
"""What to draw in each cell of Battleship's enemy board."""

GAME_WATCHERS: list[Callable[[MatchView], Any]] = []
"""Each is called with every view of a match until it returns an event, which is then sent."""

LOBBY_WATCHERS: list[Any] = []
"""The background handlers that the lobby starts."""

LOGGED_IN_LOBBY_WATCHERS: list[Any] = []
"""Those that it starts only for an account."""

SAVED_GAMES_SLOT_IS_USED: list[rx.Var[bool]] = []
"""If one is true, the list of saved games is shown even with no local game in it."""

FORM_BUTTONS: dict[str, Callable[[PageState, dict[str, str], Plan], Awaitable[str]]] = {}
"""What the lobby form's other buttons do, by their value. Each returns the address to go to."""


def slot(place: Slot) -> rx.Component:
    return rx.fragment(*(part() for each, part in SLOT_PARTS if each is place))
