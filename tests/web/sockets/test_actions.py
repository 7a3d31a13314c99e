"""An action that is sent again, on a new socket, is applied once and answered as done."""

import re

import pytest

from battleship_app.online.invites.invite_page import InviteState
from battleship_app.online.queue.queue_page import QueueState
from battleship_app.play.battleship.placing import PlacingState
from battleship_app.play.battleship.turn_state import TurnState
from battleship_app.play.end_state import EndState
from battleship_app.play.game_state import GameState
from battleship_app.play.lobby_state import LobbyState
from battleship_app.social.social_state import SocialState
from battleship_app.web.sockets.guard import MOST_SENDERS
from tests.drivers.accounts import id_of, make_friends, register
from tests.drivers.fleets import NORTH, SOUTH, all_but_the_last_shot, rig
from tests.drivers.forgery import expect_refusal
from tests.drivers.players import seen, show_boards, start_game
from tests.drivers.wire import Wire

TABLES = "match", "seat", "move", "invite", "letter", "friend", "request", "last_action"


def saved(server, but_for=frozenset()):
    """Leaving a page saves the time played, so a match's own row is only counted."""
    columns = {"match": "id"}
    tables = (server.sql(f"SELECT {columns.get(name, '*')} FROM {name}") for name in TABLES)
    return [[row for row in rows if row[0] not in but_for] for rows in tables]


async def in_game(server, *moves, fleet=NORTH):
    wire = Wire(server.port)
    return await wire.open(rig(server, wire.guest_key, fleet, SOUTH, *moves))


async def signed_in(server, path="/"):
    account, friend = register(server), register(server)
    make_friends(server, account, friend)
    wire = await Wire(server.port, session_key=account.session_key).open(path)
    return wire, id_of(server, friend)


async def start(server):
    await (wire := await Wire(server.port).open()).act(LobbyState.start_game, form={})
    return wire


async def invite(server):
    wire = await Wire(server.port).open()
    await wire.act(LobbyState.start_game, form={"opponent": "friend"})
    return wire


async def withdraw_invite(server):
    await start_game(wire := await Wire(server.port).open(), opponent="friend")
    await wire.act(InviteState.withdraw_invite)
    return wire


async def place_randomly(server):
    await show_boards(wire := await in_game(server, fleet=None))
    await wire.act(PlacingState.place_randomly, **seen(wire))
    return wire


async def fire(server):
    await show_boards(wire := await in_game(server))
    await wire.act(TurnState.fire, **seen(wire), cell="A1")
    return wire


async def reset(server):
    await (wire := await in_game(server)).act(GameState.reset_game, **seen(wire))
    return wire


async def rematch(server):
    wire = await in_game(server, *all_but_the_last_shot(), "F8")
    await wire.act(EndState.rematch, **seen(wire))
    return wire


async def play_the_computer_instead(server):
    wire, _ = await signed_in(server, "/queue?rules=classic")
    await wire.act(QueueState.leave_queue, instead="computer")
    return wire


async def write_to_a_friend(server):
    wire, friend = await signed_in(server)
    await wire.act(SocialState.send_direct_message, account_id=friend, form={"message": "Hi"})
    return wire


async def remove_a_friend(server):
    wire, friend = await signed_in(server)
    await wire.act(SocialState.remove_friend, account_id=friend)
    return wire


@pytest.mark.parametrize(
    "act",
    [
        *(start, invite, withdraw_invite, place_randomly, fire, reset, rematch),
        *(play_the_computer_instead, write_to_a_friend, remove_a_friend),
    ],
)
async def test_a_repeat_changes_nothing_and_leads_to_the_same_page(server, act):
    earlier_games = {key for (key,) in server.sql("SELECT id FROM match")}  # their clocks run on
    wire = await act(server)
    assert await wire.answer() in ({}, {"leads_to": ""})
    went_to, before = wire.redirect or "", saved(server, earlier_games)

    await wire.reconnect(has_actions=True)
    for mode in ("again", "ask"):
        await wire.resend(mode)
        assert await wire.answer() == {"leads_to": went_to}
    assert wire.vars["alert"] == ""
    await wire.resend("first")  # as the first copy would be, had it been held up on its way
    assert "refusal" in await wire.answer() or act is rematch

    assert saved(server, earlier_games) == before
    await wire.close()


async def test_an_action_that_never_arrived_is_run_if_sent_again_and_never_once_asked_about(server):
    wire = await fire(server)
    await wire.answer()
    await show_boards(wire)
    await wire.answer()
    wire.actions_sent += 1
    wire.last_action["name"] = wire.last_action["name"].replace("show_boards", "fire")
    wire.last_action["payload"] |= {"cell": "B2"}
    await wire.reconnect()

    for mode in ("ask", "again"):
        await wire.resend(mode)
        assert "did not reach the server" in (await wire.answer())["refusal"]
    await wire.resend("first")  # held up on its way until now
    assert "refusal" in await wire.answer()
    assert wire.vars["moves"] == 1
    wire.actions_sent += 1
    await wire.resend("again")
    assert await wire.answer() == {}
    assert wire.vars["moves"] == 2


async def test_a_reconnect_gets_the_whole_page_in_one_update_and_keeps_its_token(server):
    await show_boards(wire := await in_game(server))
    old_socket, token, _ = wire.socket, wire.token, wire.frames.clear()

    await wire.reconnect()

    # The old socket's time on screen is saved meanwhile, which may send the clocks again.
    whole, *later = (frame for frame in wire.frames if '"delta"' in frame)
    assert '"phase_rx_state_":"turn"' in whole
    assert '"is_hydrated_rx_state_":true' in whole
    assert {name for frame in later for name in re.findall(r"(\w+)_rx_state_", frame)} <= {"clocks"}
    assert (wire.vars["phase"], wire.vars["is_hydrated"], wire.token) == ("turn", True, token)
    while (await old_socket.recv()) != "41/_event,":  # the server closes it
        pass


async def test_nobody_can_close_or_ask_about_what_is_another_persons(server):
    wire, stranger = await start(server), Wire(server.port)
    await wire.answer()
    vars(stranger).update({name: vars(wire)[name] for name in ("sender", "socket_id")})
    stranger.actions_sent, stranger.last_action = 1, wire.last_action

    await stranger.reconnect()
    await stranger.resend("ask")

    assert "refusal" in await stranger.answer()
    await wire.follow_redirect()
    assert wire.vars["phase"] == "handover"


async def test_a_forged_header_is_refused(server):
    wire = await fire(server)
    await wire.answer()
    await wire.act(GameState.quit_game, match_id="none", step=0)
    await wire.answer()
    event = wire.last_action | {"payload": seen(wire)}
    sound = {"sender": wire.sender, "number": 9, "mode": "first"}

    for header in (
        *(7, [], {}, sound | {"mode": "twice"}),
        *(sound | {"number": number} for number in (0, 2**31, "9", True)),
        *(sound | {"sender": sender} for sender in ("", "a b", "f" * 33)),
    ):
        await expect_refusal(wire, wire.send_raw(event | {"action": header}))

    for count in range(1, MOST_SENDERS + 1):
        wire.sender = f"{count:016}"
        await wire.resend("ask")
        assert ("another page" in (await wire.answer())["refusal"]) == (count == MOST_SENDERS)
