"""Every public handler of every State, called as no page would call it."""

from contextlib import asynccontextmanager

import pytest

from battleship_app.admin.admin_state import AdminState
from battleship_app.coach.retry_state import RetryState
from battleship_app.contests.contest_state import ContestState
from battleship_app.core.tokens import new_token
from battleship_app.online.invites.invite_page import InviteState
from battleship_app.play.battleship.placing import PlacingState
from battleship_app.play.battleship.turn_state import TurnState
from battleship_app.play.game_state import GameState
from battleship_app.web.page_state import PageState, is_server_only
from battleship_app.web.reflex_compat.browser_events import app_handlers, event_name
from tests.drivers.accounts import id_of, make_friends, register
from tests.drivers.discs import rig_discs
from tests.drivers.fleets import NORTH, SOUTH, all_but_the_last_shot, rig
from tests.drivers.forgery import (
    NO_TEXT,
    OUT_OF_RANGE,
    WRONG_TYPES,
    expect_no_refusal,
    expect_refusal,
    name_of,
    parameters_of,
    spoilt,
)
from tests.drivers.players import new_contest, seen, show_boards, start_game, take_seats
from tests.drivers.whole_app import whole_app
from tests.drivers.wire import Wire

whole_app()
HANDLERS = sorted([*app_handlers(), PageState.event_handlers["setvar"]], key=event_name)

# A handler that is not named here has to refuse in every phase.
LOCAL = {"save_game", "quit_game", "reset_game", "set_visible"}
ONLINE = {"send_message", "mute_chat", "set_visible"}
ENDED = {"rematch", "decline_rematch", "return_to_menu", "set_visible"}
PANELS = {"open_panel", "find_player", "mark_seen", "choose_term"}
# These depend on who is signed in and not on the phase. test_forged_social_events.py has them.
SOCIAL = {
    *("add_friend", "remove_friend", "block", "unblock", "accept_friend", "decline_request"),
    *("withdraw_request", "challenge", "accept_challenge", "open_chat", "mark_read"),
    "send_direct_message",
    "block_and_report",
}
ALLOWED = {
    "lobby": {"list_finished", "start_game", "delete_game", "check_fleet"},
    "missing": set(),
    "handover": {"show_boards", "switch_screen", *LOCAL},
    "placing": {"place_ship", "place_randomly", "finish_placing", *LOCAL},
    "turn": {"fire", "switch_screen", *LOCAL},
    "side by side": {"fire", "switch_screen", *LOCAL},
    "salvo": {"aim", "switch_screen", *LOCAL},
    "over": {"reset_game", *ENDED},
    "computer": {"fire", "switch_hints", "ask_for_nudge", *LOCAL},
    "discs": {"drop", *LOCAL},
    "review": {"share_review"},
    "retry": {"answer_retry"},
    "retried": {"next_retry"},
    "hunt": {"fire", "set_visible"},
    "new contest": {"create_contest", "check_fleet"},
    "join": {"join_contest"},
    "contest": {"join_contest", "resend_table"},
    "own contest": {
        "resend_table",
        "join_contest",
        "start_contest",
        "close_contest",
        "rename_entrant",
        "remove_entrant",
        "play_contest",
    },
    "closed contest": {
        "resend_table",
        "join_contest",
        "rerun_contest",
        "rename_entrant",
        "remove_entrant",
        "play_contest",
    },
    "waiting": {"SeatingState.set_there", "quit_game", *ONLINE, *PANELS},
    "unseated": {"SeatingState.set_there", "cancel_unseated", "quit_game", *ONLINE, *PANELS},
    "queue": {"leave_queue", "join_other_queue", "QueueState.set_there", "decline_calls", *PANELS},
    "inviting": {"withdraw_invite", *PANELS},
    "invited": {"accept_invite", *PANELS},
    "watching": {*PANELS},
}
TAKES_ANY_SHORT_TEXT = {"find_player", "check_fleet"}


CONTEST_PHASES = "hunt", "new contest", "join", "contest", "own contest", "closed contest"


def listed_as(handler):
    """Its name in ALLOWED. Two States have a `set_there`."""
    return handler.fn.__qualname__ if name_of(handler) == "set_there" else name_of(handler)


def sound_arguments(handler, match_id, step, wire):
    known = {"match_id": match_id, "step": step, "cell": "E1", "ship": 0, "heading": 0}
    known |= {"aimed": True, "muted": True, "visible": True, "on": True, "shared": True}
    known |= {"side_by_side": True, "number": 0, "size": "8", "fleet": "xx", "touching": True}
    known |= {
        "column": "D",
        "instead": "menu",
        "panel": "social",
        "opponent": "Bo",
    }
    known |= {"name": "rules", "value": "classic", "text": "Ann", "message": "Hello"}
    known |= {"names": "classic", "queue": "queue battleship tetris"}
    known |= {"endpoint": "https://127.0.0.1/push", "p256dh": "key", "auth": "secret"}
    known |= {"var_name": "alert", "account_id": "anyone", "request_id": "any"}
    known |= {"there": True, "banned": True, "hours": 1, "report_id": "any", "link_id": "any"}
    contest = wire.vars["contest"] or {}
    known |= {"code": contest.get("code") or wire.vars["typed_code"] or "BCD234"}
    entrant = next((each["id"] for each in wire.vars["standings"]), "any")
    forms = {
        "send_message": {"message": "Hello"},
        "join_contest": {"code": known["code"], "nickname": "Sun"},
        "rename_entrant": {"entrant": entrant, "nickname": "Sun"},
        "remove_entrant": {"entrant": entrant},
    }
    known["form"] = forms.get(name_of(handler), {"name": "Sun"})
    return {name: known[name] for name in parameters_of(handler)}


@asynccontextmanager
async def tab_in(phase, server):
    """A tab in that phase, and the id and step of a real game."""
    if ALLOWED[phase] >= PANELS:
        async with online_tab_in(phase, server) as wire:
            yield wire, wire.vars["match_id"] or "none", 0
        return
    if phase in CONTEST_PHASES:
        wire = await contest_tab_in(phase, server)
        await wire.until(lambda: wire.vars["games_due"] >= 0)
        yield wire, wire.vars["match_id"] or "none", 0
        await wire.close()
        return
    wire = Wire(server.port)
    moves = (
        [*all_but_the_last_shot(), "F8"] if phase in ("over", "review", "retry", "retried") else []
    )
    owner = Wire(server.port) if phase == "missing" else wire
    fleet, firing = None if phase == "placing" else NORTH, "salvo" if phase == "salvo" else "single"
    level = "recruit" if phase == "computer" else None
    more = {"firing": firing, "level": level, "side_by_side": phase == "side by side"}
    path = rig(server, owner.guest_key, fleet, SOUTH, *moves, **more)
    if phase == "discs":
        path = rig_discs(server, wire.guest_key)
    pages = {"review": f"{path}/review", "retry": f"{path}/retry", "retried": f"{path}/retry"}
    await wire.open({"lobby": "/", **pages}.get(phase, path))
    if phase == "retried":
        await wire.send(RetryState.answer_retry, number=0, cell="E2")
        await wire.until(lambda: wire.vars["retry"]["stage"] != "asking")
    if phase in ("placing", "turn", "salvo"):
        await show_boards(wire)
    if phase == "placing":
        for ship, cell in enumerate(("A1", "G4", "A6", "A8")):  # which leaves E1 free
            await wire.send(PlacingState.place_ship, **seen(wire), ship=ship, heading=0, cell=cell)
        await wire.until(lambda: wire.vars["all_placed"])
    if phase == "lobby":
        await wire.until(lambda: wire.vars["daily"])
    shown = {
        "side by side": "turn",
        "salvo": "turn",
        "computer": "turn",
        "discs": "turn",
        "lobby": "",
    } | dict.fromkeys(pages, "")
    await wire.until(lambda: wire.vars["games_due"] >= 0)
    assert wire.vars["phase"] == shown.get(phase, phase)
    yield wire, path.rpartition("/")[2], len(moves) - (fleet is None)
    await wire.close()


async def contest_tab_in(phase, server):
    wire = Wire(server.port)
    if phase in ("hunt", "new contest"):
        await wire.open("/daily" if phase == "hunt" else "/contest/new")
        if phase == "hunt":
            await wire.follow_redirect()
        return wire
    maker, code = await new_contest(server, start="later")
    await maker.act(ContestState.join_contest, form={"nickname": "Maker"})
    if phase == "closed contest":
        await maker.answer()
        await maker.act(ContestState.close_contest)
    stage = "closed" if phase == "closed contest" else "not started"
    await maker.until(lambda: maker.vars["standings"] and maker.vars["contest"]["stage"] == stage)
    if phase in ("own contest", "closed contest"):
        return maker
    await maker.close()
    return await wire.open(f"/join?code={code}" if phase == "join" else f"/contest/{code}")


@asynccontextmanager
async def online_tab_in(phase, server):
    account = register(server)
    wire, host = Wire(server.port, session_key=account.session_key), Wire(server.port)
    await host.open()
    await start_game(host, opponent="friend", clock="on")
    await wire.open({"queue": "/queue?rules=classic", "inviting": "/"}.get(phase, host.path))
    if phase == "inviting":
        await start_game(wire, opponent="friend")
    if phase == "watching":
        make_friends(server, account, player := register(server))
        await wire.go(rig(server, new_token(), NORTH, SOUTH, opponent_id=id_of(server, player)))
        await wire.until(lambda: wire.vars["reportable"])
    if phase == "waiting":
        await wire.send(InviteState.accept_invite, form={})
        await take_seats(wire, host)
        await wire.until(lambda: wire.vars["opponent_is_here"])
    if phase == "unseated":
        await wire.send(InviteState.accept_invite, form={})
        await wire.follow_redirect()
        await wire.until(lambda: wire.vars["attendance_key"] and wire.vars["profiles"])
    await wire.until(lambda: wire.vars["me"]["id"] and wire.vars["games_due"] >= 0)
    yield wire
    await wire.close()
    await host.close()


def test_the_search_finds_the_handlers():
    assert SOCIAL.union(*ALLOWED.values()) < set(map(listed_as, HANDLERS))


@pytest.mark.parametrize("phase", ALLOWED)
async def test_a_handler_in_the_wrong_phase_refuses(server, phase):
    async with tab_in(phase, server) as (wire, match_id, step):
        saved = server.dump(match_id)
        for handler in HANDLERS:
            if listed_as(handler) not in ALLOWED[phase] | SOCIAL:
                arguments = sound_arguments(handler, match_id, step, wire)
                await expect_refusal(wire, wire.send(handler, **arguments))
        assert server.dump(match_id) == saved


@pytest.mark.parametrize("phase", ALLOWED)
async def test_a_handler_with_bad_arguments_refuses(server, phase):
    """Each is tried where sound arguments would be obeyed, and on a game that is not ours."""
    for handler in HANDLERS:
        obeyed = ALLOWED[phase] - (set() if phase == "watching" else PANELS)
        if name_of(handler) in SOCIAL or (phase != "missing" and listed_as(handler) not in obeyed):
            continue
        async with tab_in(phase, server) as (wire, match_id, step):
            saved = server.dump(match_id)
            bad = NO_TEXT if name_of(handler) in TAKES_ANY_SHORT_TEXT else OUT_OF_RANGE
            sound = sound_arguments(handler, match_id, step, wire)
            for arguments in spoilt(handler, sound, bad):
                await expect_refusal(wire, wire.send(handler, **arguments))
            assert server.dump(match_id) == saved
            if listed_as(handler) in obeyed:  # so it was the arguments that were refused
                await expect_no_refusal(wire, wire.send(handler, **sound))


async def test_what_is_no_event_of_ours_is_refused(server):
    root = "reflex___state____state"
    set_vars = f"{root}.reflex___state____update_vars_internal_state.update_vars_internal"
    phase = f"{GameState.get_full_name()}.phase_rx_state_"
    fire = event_name(TurnState.event_handlers["fire"])
    async with tab_in("turn", server) as (wire, _, _):
        for event in (
            *WRONG_TYPES,
            {"name": "no.such.handler"},
            {"name": set_vars, "payload": {"vars": {"phase": "over"}}},
            {"name": f"{root}.hydrate_and_load", "payload": {"vars": {phase: "over"}}},
            {"name": set_vars, "payload": {"vars": {phase: "over"}}},
            {"name": f"{root}.set_is_hydrated", "payload": {"value": False}},
            {
                "name": fire,
                "payload": seen(wire) | {"cell": "H1"},
                "router_data": {"asPath": "//["},
            },
            {"name": fire.replace("fire", "_show")},
            {"name": fire, "payload": "A1"},
            {"name": fire, "payload": seen(wire) | {"cell": "H1"}, "router_data": {"asPath": "\0"}},
            {"name": fire, "payload": seen(wire) | {"cell": "H1"}, "router_data": {"query": 7}},
        ):
            await expect_refusal(wire, wire.send_raw(event))


def test_every_page_loader_and_watcher_is_for_the_server_only():
    marked = {name_of(handler) for handler in HANDLERS if is_server_only(handler)}
    for_browsers = SOCIAL.union(*ALLOWED.values())

    assert marked.isdisjoint(for_browsers)
    assert all(is_server_only(each) for each in HANDLERS if each.is_background)
    assert {listed_as(each) for each in HANDLERS} - marked - for_browsers == {
        "setvar",  # Reflex's own, which the guard never lets through
        "fire_at_own_fleet",
        "play_again",  # these two need an earlier event, and have tests of their own
        "undo_random",
        "choose_hunt",  # it only redirects, to an option that the page was sent
        "show_earlier",
        "claim_win",  # these need another player, and tests/online/ has their rules
        "give_up_place",
        "dismiss_expired",
        "subscribe",  # these two need a push service: tests/online/test_notices.py
        "unsubscribe",
        "set_nickname",
        "bring_over",  # these two need a guest's things: tests/contests/test_transfers.py
        "leave_with_browser",
        "send_report",
        "mark_rename_seen",  # it needs a rename: tests/admin/test_names.py
        *(name for name, each in AdminState.event_handlers.items() if not is_server_only(each)),
    }
