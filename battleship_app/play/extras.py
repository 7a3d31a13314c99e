"""Where later features add to the lobby and the game screen. battleship_app.py fills the lists.

With every list empty, what is left is the game at one screen and against the computer.
"""

from collections.abc import Awaitable, Callable
from enum import Enum, auto
from typing import Any

import reflex as rx

from battleship_app.games.catalogue import KINDS
from battleship_app.games.match_view import MatchView
from battleship_app.play.grid import Shade
from battleship_app.play.match.new_match import Plan
from battleship_app.play.page_parts import Part
from battleship_app.web.page_state import PageState


class Slot(Enum):
    """A place on a page."""

    # The lobby
    LOBBY_LINKS = auto()
    ABOVE_FORM = auto()
    STRANGER_TILE = auto()
    BELOW_FORM = auto()
    SAVED_GAMES = auto()
    LOBBY_CARDS = auto()
    LOBBY_FOOT = auto()
    # A match's page
    UNSEATED_GAME = auto()
    """In place of the game screen, until both players of an online game are there."""
    ONLINE_TOOLS = auto()
    GAME_MENU = auto()
    ONLINE_SIDEBAR = auto()
    ABOVE_HEADLINE = auto()
    BESIDE_HEADLINE = auto()
    BELOW_REPORT = auto()
    BELOW_BOARDS = auto()
    BOARD_HEAD = auto()
    """Above the board that the player moves on."""
    ENEMY_BOARD_OVERLAY = auto()
    # The end screen
    REMATCH_OFFER = auto()
    ABOVE_SCORECARD = auto()
    SCORECARD_ROWS = auto()
    HUNT_RESULT = auto()
    """In place of the result card."""


SLOT_PARTS: list[tuple[Slot, Part]] = []
"""The components in each slot, in their order."""

CELL_SHADES: dict[str, list[Shade]] = {kind: [] for kind in KINDS}
"""For each game: what to draw in each cell of the board that the player moves on."""

SHOWS_FINISHED_HUNT: list[Any] = []
"""Vars: a finished hunt's grid is drawn only while all of them are true."""

GAME_WATCHERS: list[Callable[[MatchView], Any]] = []
"""Each is called with every view of a match until it returns an event, which is then sent."""

LOBBY_WATCHERS: list[Any] = []
"""The background handlers that the lobby starts."""

LOGGED_IN_LOBBY_WATCHERS: list[Any] = []
"""Those that it starts only for an account."""

SAVED_GAMES_SLOT_ROWS: list[Any] = []
"""Vars: the number of rows that each part adds to the list of saved games."""

ONLINE_STARTS: dict[str, Callable[[PageState, dict[str, str], Plan], Awaitable[str]]] = {}
"""What the lobby's form does for each opponent who is elsewhere. It returns where to go."""


def slot(place: Slot) -> rx.Component:
    return rx.fragment(*(part() for each, part in SLOT_PARTS if each is place))
