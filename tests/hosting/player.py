"""A player in the fault run. Like a browser, it reconnects only when its socket is closed."""

import asyncio
import time
from contextlib import suppress
from random import Random

from websockets.exceptions import WebSocketException

from battleship_app.states.battleship.turn import TurnState
from battleship_app.states.end import EndState
from battleship_app.states.game import GameState
from tests.drivers.players import seen
from tests.drivers.wire import Wire

CHANCE_TO_RESIGN = 0.02
SECONDS_TO_ASK_AGAIN = 1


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
        self._last_request: tuple[object, dict] | None = None
        self._asked = ({}, "", 0.0)
        self._awaits_local_rematch = False

    @property
    def is_done(self) -> bool:
        return self.vars.get("phase") == "over" and not self._awaits_local_rematch

    async def play(self) -> None:
        while True:
            with suppress(OSError, WebSocketException):
                self.port = self.rng.choice(self.ports)
                await self.open(self.redirect or self.path)
                self.connects += 1
                if self._last_request:  # it may or may not have landed
                    await self.send(self._last_request[0], **self._last_request[1])
                while True:
                    await self.idle(asyncio.sleep(self.rng.uniform(0.05, 0.4)))
                    if self.redirect:
                        self._awaits_local_rematch = False
                        await self.follow_redirect()
                    await self._act()
            await asyncio.sleep(0.3)

    async def _act(self) -> None:
        phase, at = self.vars["phase"], seen(self)
        if (at, phase) == self._asked[:2] and time.monotonic() < self._asked[2]:
            return
        self._asked = at, phase, time.monotonic() + SECONDS_TO_ASK_AGAIN
        if phase == "handover":
            await self.send(TurnState.show_boards, **at)
        elif phase == "turn" and at["step"] > 1 and self.rng.random() < self._chance_to_resign:
            await self.send(GameState.quit_game, **at)
        elif phase == "turn":
            cell = self.rng.choice(sorted(cells_marked(self.vars["enemy"], ".")))
            self._last_request = TurnState.fire, at | {"cell": cell}
            await self.send(TurnState.fire, **at, cell=cell)
        elif phase == "over" and (self.wants_more or self._awaits_local_rematch):
            self._awaits_local_rematch = not self.vars["online"]
            await self.send(EndState.rematch, **at)

    @property
    def _chance_to_resign(self) -> float:
        return CHANCE_TO_RESIGN if self.wants_more else 0.3

    async def _receive(self) -> None:
        await super()._receive()
        self.frames.clear()
        if self.vars.get("phase") in ("handover", "turn", "waiting", "over"):
            boards = (self.vars[side] for side in ("own", "enemy"))
            fired = frozenset(cells_marked(board, "oxX") for board in boards if board["cells"])
            self.shown.add((self.vars["match_id"], self.vars["moves"], fired))
