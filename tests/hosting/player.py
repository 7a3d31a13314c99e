"""A player in the fault run. Like a page, it keeps an action until that has been answered."""

import asyncio
from contextlib import suppress
from random import Random

from websockets.exceptions import WebSocketException

from battleship_app.online.unseated_game import SeatingState
from battleship_app.play.battleship.turn_state import TurnState
from battleship_app.play.end_state import EndState
from battleship_app.play.game_state import GameState
from tests.drivers.players import seen
from tests.drivers.wire import Wire

CHANCE_TO_RESIGN = 0.02
SECONDS_TO_GIVE_UP = 5
"""On a socket that does not answer."""


def cells_marked(board: dict, marks: str) -> frozenset[str]:
    return frozenset(
        f"{'ABCDEFGHIJ'[column]}{row + 1}"
        for row, cells in enumerate(board["cells"])
        for column, mark in enumerate(cells)
        if mark in marks
    )


class Player(Wire):
    def __init__(self, ports: list[int], path: str, guest_key: str, session_key: str, rng: Random):
        super().__init__(ports[0], guest_key, session_key=session_key)
        self.ports, self.path, self.rng = ports, path, rng
        self.wants_more = True
        self.connects = 0
        self.shown: set[tuple[str, int, frozenset[frozenset[str]]]] = set()
        """Each match and move number, with the cells fired at on each board that was drawn."""
        self.told: dict[tuple[str, int, str], bool] = {}
        """Whether each shot was answered as done, by its match, step and cell."""
        self._attended = ""
        self._unanswered: tuple[object, str] | None = None
        """The last action's handler, and the page that it was made on."""

    @property
    def is_done(self) -> bool:
        return self.vars.get("phase") == "over" and not (self._unanswered or self.redirect)

    async def play(self) -> None:
        await self.open(self.path)
        while True:
            with suppress(OSError, WebSocketException):  # a TimeoutError is an OSError
                if self.connects:
                    self.port, self.path = self.rng.choice(self.ports), self.redirect or self.path
                    await self.reconnect()
                self.connects += 1
                while True:
                    await self._take_turn()
            self.socket.transport.abort()
            await asyncio.sleep(0.3)

    async def _take_turn(self) -> None:
        await self.idle(asyncio.sleep(self.rng.uniform(0.05, 0.4)))
        if self.redirect:
            await self.follow_redirect()
        if self._unanswered:
            handler, path = self._unanswered
            again = path == self.path and handler != TurnState.show_boards
            await self.resend("again" if again else "ask")
        elif choice := self._choose():
            handler, details = choice
            self._unanswered = handler, self.path
            await self.act(handler, **details)
        else:
            return
        async with asyncio.timeout(SECONDS_TO_GIVE_UP):
            answer = await self.answer()
        if not answer.get("unknown"):
            self._note(answer)

    def _choose(self) -> tuple[object, dict] | None:
        phase = self.vars["phase"]
        if self.vars["is_unseated"] and self.vars["attendance_key"] not in ("", self._attended):
            self._attended = self.vars["attendance_key"]
            return SeatingState.set_there, {"match_id": self.vars["match_id"], "there": True}
        if phase == "handover":
            return TurnState.show_boards, seen(self)
        if phase == "turn" and self.vars["step"] > 1 and self.rng.random() < self._chance_to_resign:
            return GameState.quit_game, seen(self)
        if phase == "turn":
            cell = self.rng.choice(sorted(cells_marked(self.vars["enemy"], ".")))
            return TurnState.fire, seen(self) | {"cell": cell}
        if phase == "over" and self.wants_more and self.vars["offer"] != "sent":
            return EndState.rematch, seen(self)
        return None

    def _note(self, answer: dict) -> None:
        sent, self._unanswered = self.last_action["payload"], None
        if "cell" in sent:
            self.told[sent["match_id"], sent["step"], sent["cell"]] = "refusal" not in answer
        if answer.get("leads_to", "") not in ("", self.path):
            self.redirect = self.redirect or answer["leads_to"]

    @property
    def _chance_to_resign(self) -> float:
        return CHANCE_TO_RESIGN if self.wants_more else 0.3

    async def _receive(self) -> None:
        await super()._receive()
        self.frames.clear()
        has_boards = self.vars.get("phase") in ("handover", "turn", "waiting", "over")
        if has_boards and not self.vars["is_unseated"]:
            boards = (self.vars[side] for side in ("own", "enemy"))
            fired = frozenset(cells_marked(board, "oxX") for board in boards if board["cells"])
            self.shown.add((self.vars["match_id"], self.vars["moves"], fired))
