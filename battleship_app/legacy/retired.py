"""Released names that the app no longer uses. This is imported only when one is asked for."""

from typing import Any

from battleship_app.games.battleship.view import BattleView
from battleship_app.games.match_view import MatchView
from battleship_app.presenters.battleship.boards import Board, board_of, board_specs
from battleship_app.presenters.messages import PASTE_ROOM
from battleship_app.states.chat import ChatState

TAKE_EVENT = "battleship.take_event"

unsent_letter = ChatState.unsent


def send_letter(account_id: str, form: dict[str, str]) -> Any:
    return ChatState.send_message("", form, account_id)


def boards(view: MatchView[BattleView]) -> tuple[Board, Board]:
    own, enemy = map(board_of, board_specs(view))
    return own, enemy


def given_back(text: str, last_given: str, longest: int) -> str:
    """The text to put back in its field. The field refills on a change, so a repeat differs."""
    text = text.strip()[: PASTE_ROOM * longest]
    return f"{text} " if text == last_given else text
