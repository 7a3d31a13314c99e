"""Playing over a Wire."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from battleship_app.contests.contest_state import ContestState
from battleship_app.online.invites.invite_page import InviteState
from battleship_app.online.unseated_game import SeatingState
from battleship_app.play.battleship.turn_state import TurnState
from battleship_app.play.lobby_state import LobbyState
from tests.drivers.server import Server
from tests.drivers.wire import Wire


def seen(wire: Wire) -> dict[str, Any]:
    """The arguments with which a page names what it is showing."""
    return {"match_id": wire.vars["match_id"], "step": wire.vars["step"]}


async def start_game(wire: Wire, **choices: str) -> None:
    await wire.send(LobbyState.start_game, form=choices)
    await wire.follow_redirect()


async def online_game(connect: Callable[[str], Awaitable[Wire]]) -> tuple[Wire, Wire]:
    """Two guests, by invite. The first is to fire."""
    await start_game(host := await connect("/"), opponent="friend", clock="on")
    guest = await connect(host.path)
    await guest.send(InviteState.accept_invite, form={})
    await take_seats(host, guest)
    return host, guest


async def take_seat(wire: Wire) -> None:
    """Goes to a new online game, and says that the player is there, as its page does."""
    await wire.follow_redirect()
    await wire.until(lambda: wire.vars["attendance_key"] or not wire.vars["is_unseated"])
    if wire.vars["is_unseated"]:
        await wire.act(SeatingState.set_there, match_id=wire.vars["match_id"], there=True)
    await wire.until(lambda: not wire.vars["is_unseated"])


async def take_seats(*wires: Wire) -> None:
    await asyncio.gather(*map(take_seat, wires))


async def show_boards(wire: Wire) -> None:
    await wire.act(TurnState.show_boards, **seen(wire))
    await wire.until(lambda: wire.vars["phase"] != "handover")


async def fire(wire: Wire, cell: str) -> None:
    moves = wire.vars["moves"]
    await wire.act(TurnState.fire, **seen(wire), cell=cell)
    await wire.until(lambda: wire.vars["moves"] != moves)


async def play(wire: Wire, *cells: str) -> None:
    for cell in cells:
        await show_boards(wire)
        await fire(wire, cell)


async def new_contest(server: Server, **choices: str) -> tuple[Wire, str]:
    """Its maker, on its page, and its code. It has one fleet unless `choices` say otherwise."""
    maker = await Wire(server.port).open("/contest/new")
    await maker.act(ContestState.create_contest, form={"fleets": "1"} | choices)
    await maker.follow_redirect()
    return maker, maker.vars["contest"]["code"]


async def join_contest(server: Server, code: str, nickname: str) -> Wire:
    """A new guest, in their first hunt."""
    wire = await Wire(server.port).open("/join")
    await wire.act(ContestState.join_contest, form={"code": code, "nickname": nickname})
    await wire.follow_redirect()
    return wire
