"""Two games that differ only in one seat's unhit ships must look the same to the other seat."""

import json
import re

import pytest

from battleship_app.states.turn import TurnState
from tests.drivers.fleets import NORTH, SOUTH, drawn_fleet, rig
from tests.drivers.players import fire, seen, show_boards
from tests.drivers.wire import Wire

# Only the L is where SOUTH has it. A5 is a hit on both, but on different ships.
OTHER_SOUTH = drawn_fleet("""
    . . . . I . . .
    . . . . I . . .
    . . . . I . . .
    B B . . I . . .
    B B . . J J J J
    . . . . . . L .
    . . . . . . L .
    . . . . . . L L
""")
AT_SOUTH = ["H1", "A5", "G6", "G7", "G8", "H8", "C3"]
AT_NORTH = ["A1", "H8", "A2", "A3", "B3", "C1", "E5"]


async def frames_for(viewer, server, hidden_fleet):
    """All that is sent at hand-overs, in the viewer's turns and in the lobby, with refreshes."""
    wire = Wire(server.port)
    fleets = (NORTH, hidden_fleet) if viewer == 1 else (hidden_fleet, NORTH)
    shots = zip(*((AT_SOUTH, AT_NORTH) if viewer == 1 else (AT_NORTH, AT_SOUTH)), strict=True)
    path = rig(server, wire.guest_key, *fleets)

    async def refresh():
        await wire.close()
        await wire.open(path)

    await wire.open(path)
    for cell in (cell for pair in shots for cell in pair):
        await refresh()
        shown_from = len(wire.frames)
        await show_boards(wire)
        await refresh()
        refusals = wire.vars["alert_number"]
        await wire.send(TurnState.fire, **seen(wire), cell="Z9")
        await wire.until(lambda refusals=refusals: wire.vars["alert_number"] > refusals)
        if wire.vars["seat"] != viewer:
            del wire.frames[shown_from:]
        await fire(wire, cell)
    await wire.go("/")
    await wire.go(path)
    await wire.close()
    return without_ids(wire.frames)


def without_ids(frames):
    ids = r'[0-9a-f-]{24,}[^"]*|(?<="sid":")[^"]+|(?<="session_id":")[^"]+|"[\w+/]{22}=="|[\w-]{43}'
    packets = (
        re.sub(ids, lambda found: '""' * found[0].startswith('"'), frame) for frame in frames
    )
    return [json.loads(packet.partition(",")[2]) for packet in packets]


@pytest.mark.parametrize("viewer", [1, 2])
async def test_frames_do_not_depend_on_the_other_seats_unhit_ships(server, viewer):
    one = await frames_for(viewer, server, SOUTH)
    other = await frames_for(viewer, server, OTHER_SOUTH)

    assert one == other
    assert "the L is " in json.dumps(one), "the frames that were compared hold the game"


async def test_a_client_token_opens_nothing_in_another_browser(server):
    owner = Wire(server.port)
    path = rig(server, owner.guest_key, NORTH, SOUTH, "A5", "A1")
    await show_boards(await owner.open(path))

    thief = await Wire(server.port, token=owner.token).open(path)

    assert thief.vars["phase"] == "missing"
    assert not re.search(r'"(ship|hit|miss|turn|handover)"|Player', "".join(thief.frames))
    await fire(owner, "B5")
    await owner.close()
    await thief.close()
