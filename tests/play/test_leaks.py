"""Two games that differ only in one seat's unhit ships must look the same to the other seat."""

import json
import re
from contextlib import asynccontextmanager
from random import Random

import pytest

from battleship_app.core.tokens import token_hash
from battleship_app.games.battleship.options import rules_of
from battleship_app.games.battleship.placement import random_fleet
from battleship_app.games.protocol import Seat
from battleship_app.online.sidebar import ChatState
from battleship_app.play.battleship.placing import PlacingState
from battleship_app.play.battleship.turn_state import TurnState
from battleship_app.play.game_state import GameState
from tests.drivers.accounts import id_of, make_friends, register
from tests.drivers.fleets import NORTH, SOUTH, after, cell_names, match_between, rig
from tests.drivers.players import fire, seen, show_boards
from tests.drivers.rule_options import EVERY_OPTION, drawn_options, option_id
from tests.drivers.wire import Wire

DRAWN = [each for each in map(drawn_options, range(14)) if len(rules_of(each).ships) > 1][:10]
OPTIONS = [*EVERY_OPTION, *DRAWN]


def hidden_fleets(options):
    """Two fleets in which only the first ship has the same place."""
    rules, rng = rules_of(options), Random(1)
    one = random_fleet(rules, rng)
    other = random_fleet(rules, rng, keeping=one[:1])
    assert one != other
    return one, other


def shots_at(options, sinking):
    """They find no difference between the two: a miss, the first ship or a part, and misses."""
    rules, (one, other) = rules_of(options), hidden_fleets(options)
    taken = rules.claim(one[0]).union(*(ship.cells for ship in (*one, *other)))
    misses = [str(cell) for cell in rules.cells if cell not in taken]
    return misses[:1] + cell_names(one[0])[: None if sinking else 1] + misses[1:]


def has_sunk_a_ship(options, shots_left):
    """And has missed three times."""
    return (
        len(shots_at(options, True)) - len(shots_left) >= len(rules_of(options).ships[0].cells) + 3
    )


# Reflex says when a page has loaded, before or after its first view as it happens.
IDS_AND_TIMES = ("clocks", "age", "sid", "rx_router", "is_hydrated")


class Recording:
    """One game, with all that is sent while the screen is not the hidden seat's."""

    def __init__(self, wire, path, options, viewer):
        self.wire, self.path, self.options, self.viewer = wire, path, options, viewer

    async def refresh(self):
        await self.wire.close()
        await self.wire.open(self.path)

    async def ask(self, handler, **arguments):
        """Returns once it is answered: a refusal sent after it comes back after it."""
        wire, refusals = self.wire, self.wire.vars["alert_number"]
        await wire.send(handler, **seen(wire), **arguments)
        await wire.send(TurnState.fire_at_own_fleet)
        await wire.until(lambda: wire.vars["alert_number"] > refusals)

    @asynccontextmanager
    async def turn(self):
        wire = self.wire
        if wire.vars["phase"] == "handover":
            await self.refresh()
        start, secret = len(wire.frames), wire.vars["seat"] != self.viewer
        if wire.vars["phase"] == "handover":
            await show_boards(wire)
        await self.refresh()
        yield
        if secret:
            shown = (n for n, frame in enumerate(wire.frames) if '"handover"' in frame)
            del wire.frames[start : next((n for n in shown if n >= start), None)]

    async def place(self, fleet):
        async with self.turn():
            for number, ship in enumerate(fleet):
                heading = rules_of(self.options).ships[number].headings().index(ship.in_corner())
                cell = str(ship.corner)
                await self.ask(PlacingState.place_ship, ship=number, heading=heading, cell=cell)
            await self.ask(PlacingState.finish_placing)

    async def fire(self, cells):
        async with self.turn():
            await self.fire_now(cells)

    async def fire_now(self, cells):
        is_salvo = self.wire.vars["salvo"]
        due = int(self.wire.vars["aim_note"].split()[2]) if is_salvo else 1
        salvo = [cells.pop(0) for _ in range(due)]
        for cell in salvo if is_salvo else []:
            await self.ask(TurnState.aim, cell=cell, aimed=True)
        await self.ask(TurnState.fire, cell=" ".join(salvo))


async def visit_lobby(wire):
    await wire.go("/")
    await wire.until(lambda: wire.vars["daily"])


async def frames_for(server, options, viewer, hidden):
    own, wire = hidden_fleets(options)[0], Wire(server.port)
    path = rig(server, wire.guest_key, None, None, **options)
    game = Recording(await wire.open(path), path, options, viewer)
    for seat in (1, 2):
        await game.place(own if seat == viewer else hidden)
    shots = {seat: shots_at(options, seat == viewer) for seat in (1, 2)}
    while not has_sunk_a_ship(options, shots[viewer]):
        await game.fire(shots[wire.vars["seat"]])
    await visit_lobby(wire)
    await wire.go(path)
    await wire.close()
    return without_ids_and_times(wire.frames)


def without_ids_and_times(frames):
    """Each frame as JSON. One that told only the time is left out."""

    def tidy(fields):
        return {
            name: re.sub(r"[0-9a-f]{24}", "", value) if isinstance(value, str) else value
            for name, value in fields.items()
            if value != {} and not name.startswith(IDS_AND_TIMES)
        }

    packets = (json.loads(frame.partition(",")[2], object_hook=tidy) for frame in frames)
    texts = [json.dumps(each, sort_keys=True) for each in packets if each != ["event", {}]]
    # The lobby's daily card has a watcher of its own, whose frame comes in no fixed place.
    return sorted(texts, key=lambda text: '"earlier"' in text)


@pytest.mark.sampled(every=9)
@pytest.mark.parametrize("options", OPTIONS, ids=option_id)
async def test_frames_do_not_depend_on_the_other_seats_unhit_ships(server, options):
    for viewer in (1, 2):
        one, other = [
            await frames_for(server, options, viewer, hidden) for hidden in hidden_fleets(options)
        ]

        assert one == other
        assert '"tone": "sunk"' in "".join(one), "the frames that were compared hold the game"


@pytest.mark.sampled(every=9)
@pytest.mark.parametrize("options", OPTIONS, ids=option_id)
async def test_frames_do_not_depend_on_the_computers_unhit_ships(server, options):
    """The computer's own shots are random, so they are made for it beforehand."""
    fleets, moves = hidden_fleets(options), []
    match, shots = (
        match_between(*fleets, **options),
        {seat: shots_at(options, False) for seat in (1, 2)},
    )
    while match.to_act == 2 or not match.game.accuracy(Seat.TWO)[1]:
        moves.append(" ".join(shots[match.to_act].pop(0) for _ in range(match.game.shots_due)))
        match = after(match, moves[-1])
    frames = []
    for hidden in fleets:
        wire = Wire(server.port)
        for own, played in ((None, []), (fleets[0], moves)):
            path = rig(server, wire.guest_key, own, hidden, *played, level="admiral", **options)
            await wire.open(path)
            await visit_lobby(wire)
            await wire.close()
        frames.append(without_ids_and_times(wire.frames))

    assert frames[0] == frames[1]
    assert '"tone": "miss"' in "".join(frames[0])


async def side_by_side_frames(server, options, hidden):
    """Both fleets are `hidden`. It switches to hand-overs and back, and refreshes at each turn."""
    wire = Wire(server.port)
    path = rig(server, wire.guest_key, hidden, hidden, side_by_side=True, **options)
    game = Recording(await wire.open(path), path, options, None)
    shots = {seat: shots_at(options, True) for seat in (1, 2)}
    while not has_sunk_a_ship(options, shots[2]):
        await game.refresh()
        await game.fire_now(shots[wire.vars["seat"]])
        await game.ask(GameState.switch_screen, side_by_side=False)
        assert wire.vars["phase"] == "handover"
        await game.ask(GameState.switch_screen, side_by_side=True)
    await wire.close()
    return without_ids_and_times(wire.frames)


@pytest.mark.sampled(every=9)
@pytest.mark.parametrize("options", OPTIONS, ids=option_id)
async def test_side_by_side_frames_depend_on_no_unhit_ship(server, options):
    one, other = [
        await side_by_side_frames(server, options, hidden) for hidden in hidden_fleets(options)
    ]

    assert one == other
    assert '"tone": "sunk"' in "".join(one)


async def test_the_second_to_place_cannot_undo_to_the_first_ones_ships(server):
    wire = Wire(server.port)
    path = rig(server, wire.guest_key, None, None)
    game = Recording(await wire.open(path), path, {}, None)
    await show_boards(wire)
    await game.ask(PlacingState.place_ship, ship=0, heading=0, cell="A1")
    await game.ask(PlacingState.place_randomly)
    assert wire.vars["can_undo"]
    await game.ask(PlacingState.finish_placing)
    await show_boards(wire)

    await wire.act(PlacingState.undo_random, **seen(wire))

    assert await wire.answer() == {"refusal": "There is nothing to undo."}
    assert wire.vars["own_ships"] == []
    await wire.close()


async def online_frames(server, options, viewer, hidden):
    """All that one player is sent while the other places and fires, with refreshes."""
    wires = {seat: Wire(server.port) for seat in (1, 2)}
    other_id = token_hash(wires[2].guest_key)
    path = rig(server, wires[1].guest_key, None, None, opponent_id=other_id, **options)
    mine, theirs = (Recording(wires[seat], path, options, seat) for seat in (viewer, 3 - viewer))
    for game in (theirs, mine):
        await game.wire.open(path)
    await mine.wire.until(lambda: mine.wire.vars["opponent_is_here"])
    await theirs.place(hidden)
    await mine.place(hidden_fleets(options)[0])
    shots = {seat: shots_at(options, seat == viewer) for seat in (1, 2)}
    while not has_sunk_a_ship(options, shots[viewer]):
        seat = mine.wire.vars["seat"]
        mover = mine if seat == viewer else theirs
        await mover.fire(shots[seat])
        await mine.wire.until(
            lambda mover=mover: mine.wire.vars["moves"] == mover.wire.vars["moves"]
        )
    for wire in wires.values():
        await wire.close()
    return mine.wire.frames


def values_sent(frames):
    """For each var, every value that was sent. Two watchers' frames come in no fixed order."""
    sent = {}
    for frame in map(json.loads, without_ids_and_times(frames)):
        for delta in frame[1].get("delta", {}).values() if frame else ():
            for name, value in delta.items():
                sent.setdefault(name, set()).add(json.dumps(value, sort_keys=True))
    return sent


@pytest.mark.sampled(every=6)
@pytest.mark.parametrize("options", OPTIONS[::5], ids=option_id)
@pytest.mark.parametrize("viewer", [1, 2])
async def test_frames_do_not_depend_on_an_online_opponents_unhit_ships(server, options, viewer):
    one, other = [
        values_sent(await online_frames(server, options, viewer, hidden))
        for hidden in hidden_fleets(options)
    ]

    assert one == other
    assert '"placing"' in one["phase_rx_state_"]
    assert '"sunk"' in "".join(one["words_rx_state_"])


async def spectators_frames(server, hidden):
    """Both fleets are `hidden`. The spectator is a friend of the second player."""
    options, player, friend = (
        {"rules": "tetris", "firing": "salvo"},
        register(server),
        register(server),
    )
    make_friends(server, player, friend)
    wires = Wire(server.port), Wire(server.port, session_key=player.session_key)
    path = rig(server, wires[0].guest_key, None, None, opponent_id=id_of(server, player), **options)
    spectator = await Wire(server.port, session_key=friend.session_key).open(path)
    games = [Recording(await wire.open(path), path, options, 0) for wire in wires]
    for game in games:
        await game.place(hidden)
    await games[1].wire.send(ChatState.send_message, match_id=path[6:], form={"message": "Psst"})
    await wires[0].until(lambda: "Psst" in str(wires[0].vars["messages"]))
    shots = [shots_at(options, True) for _ in games]
    for move in range(4):
        game = games[move % 2]
        await game.fire(shots[move % 2])
        await spectator.until(lambda move=move: spectator.vars["moves"] > move)
    await games[0].refresh()
    await games[0].ask(GameState.quit_game)
    await spectator.until(lambda: spectator.vars["phase"] == "over")
    await Recording(spectator, path, options, 0).refresh()
    for wire in (spectator, *wires):
        await wire.close()
    return values_sent(frame.replace(friend.username, "") for frame in spectator.frames)


async def test_a_spectators_frames_depend_on_no_unhit_ship_and_hold_no_chat(server):
    one, other = [
        await spectators_frames(server, hidden) for hidden in hidden_fleets({"rules": "tetris"})
    ]

    assert one == other
    assert '"sunk"' in "".join(one["words_rx_state_"])
    assert "Psst" not in str(one)


async def test_a_client_token_opens_nothing_in_another_browser(server):
    owner = Wire(server.port)
    path = rig(server, owner.guest_key, NORTH, SOUTH, "A5", "A1")
    await show_boards(await owner.open(path))

    thief = await Wire(server.port, token=owner.token).open(path)

    assert thief.vars["phase"] == "missing"
    assert not re.search(r'"(keel|hit|miss|turn|handover)"|Player|[~#]{4}', "".join(thief.frames))
    await fire(owner, "B5")
    await owner.close()
    await thief.close()


def test_the_drawn_rules_have_each_option():
    values = {value for options in DRAWN for value in options.values()}

    assert {"custom", "sea-battle", "afloat", "streak", "named", 0} <= values
    assert any(options["headstart"] for options in DRAWN)


async def own_pace_values(server, hidden):
    """The viewer comes back for each turn, by way of the lobby, and the two never meet."""
    options, viewer, friend = {"rules": "tetris"}, Wire(server.port), Wire(server.port)
    seats = {"opponent_id": token_hash(friend.guest_key), "own_pace": True}
    path = rig(server, viewer.guest_key, NORTH, hidden, **seats)
    for cell in shots_at(options, sinking=True)[:6]:
        for wire in (viewer, friend):
            await wire.open()
            await wire.until(lambda wire=wire: wire.vars["daily"] and wire.vars["games_due"] == 1)
            await wire.go(path)
            await wire.until(lambda wire=wire: wire.vars["push_key"] and wire.vars["profiles"])
            await fire(wire, cell)
            await wire.until(lambda wire=wire: wire.vars["games_due"] == 0)
            await wire.close()
    return values_sent(viewer.frames)


async def test_a_game_with_no_clock_and_its_lobby_row_depend_on_no_unhit_ship(server):
    one, other = [
        await own_pace_values(server, each) for each in hidden_fleets({"rules": "tetris"})
    ]

    assert one == other
    assert "fired at" in "".join(one["games_rx_state_"])
