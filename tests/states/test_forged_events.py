"""Every public handler of every State, called as no page would call it."""

import importlib
import inspect
import pkgutil
from contextlib import asynccontextmanager

import pytest
from reflex.utils.format import format_event_handler
from reflex_base.utils.form import FORM_DATA_ENTRIES_KEY

from battleship_app import states
from battleship_app.services.tokens import new_token
from battleship_app.states.battleship.turn import TurnState
from battleship_app.states.invite import InviteState
from battleship_app.states.page import PageState
from tests.drivers.accounts import id_of, make_friends, register
from tests.drivers.discs import rig_discs
from tests.drivers.fleets import NORTH, SOUTH, all_but_the_last_shot, rig
from tests.drivers.players import seen, show_boards, start_game
from tests.drivers.wire import Wire


def all_handlers(state):
    yield from state.event_handlers.values()
    for substate in state.get_substates():
        yield from all_handlers(substate)


for module in pkgutil.walk_packages(states.__path__, f"{states.__name__}."):
    importlib.import_module(module.name)
HANDLERS = sorted(all_handlers(PageState), key=format_event_handler)

# A handler that is not named here has to refuse in every phase.
LOCAL = {"save_game", "quit_game", "reset_game", "set_visible"}
ONLINE = {"send_message", "mute_chat", "set_visible"}
ENDED = {"rematch", "decline_rematch", "return_to_menu", "set_visible"}
PANELS = {"open_panel", "find_player", "mark_seen", "choose_term"}
ALLOWED = {
    "lobby": {"list_finished", "start_game", "delete_game"},
    "missing": set(),
    "handover": {"show_boards", *LOCAL},
    "placing": {"place_ship", "place_randomly", "finish_placing", *LOCAL},
    "turn": {"fire", *LOCAL},
    "salvo": {"aim", *LOCAL},
    "over": {"reset_game", *ENDED},
    "computer": {"fire", "switch_hints", *LOCAL},
    "discs": {"drop", *LOCAL},
    "review": {"share_review"},
    "waiting": {"quit_game", *ONLINE, *PANELS},
    "queue": {"leave_queue", *PANELS},
    "inviting": {"withdraw_invite", *PANELS},
    "invited": {"accept_invite", *PANELS},
    "watching": {*PANELS},
}
TAKES_ANY_SHORT_TEXT = {"find_player"}
IN_ITS_OWN_TIME = "progress", "analysis", "move_lines"  # a review comes in as it is worked out
WRONG_TYPES = [None, True, 1.5, [], ["A1"], {}, {"cell": "A1"}]
NO_TEXT = [-3, 10**30, "\0", "\ud800", "x" * 20_000]
OUT_OF_RANGE = [*NO_TEXT, "Z99", "'; DROP TABLE move; --"]


def name_of(handler):
    return format_event_handler(handler).rpartition(".")[2]


def sound_arguments(handler, match_id, step):
    known = {"match_id": match_id, "step": step, "cell": "E1", "ship": 0, "heading": 0}
    known |= {"aimed": True, "muted": True, "visible": True, "instead": "menu"}
    known |= {
        "column": "D",
        "on": True,
        "shared": True,
        "panel": "social",
        "name": "rules",
        "value": "classic",
    }
    known["form"] = (
        {"message": "Hello"} if name_of(handler) == "send_message" else {"name": "Sunday"}
    )
    _, *names = inspect.signature(handler.fn).parameters
    return {name: known.get(name, "alert") for name in names}


def spoilt(arguments, out_of_range):
    yield arguments | {"unheard_of": 1}
    for name, sound in arguments.items():
        yield {other: value for other, value in arguments.items() if other != name}
        wrong = [value for value in WRONG_TYPES if type(value) is not type(sound)] + out_of_range
        if isinstance(sound, dict):
            wrong += [dict.fromkeys(sound, value) for value in (7, None, "x" * 20_000, "\ud800")]
            wrong += [{FORM_DATA_ENTRIES_KEY: value} for value in (7, [["name"]], [[1, 2]])]
        yield from (arguments | {name: value} for value in wrong)


@asynccontextmanager
async def tab_in(phase, server):
    """A tab in that phase, and the id and step of a real game."""
    if ALLOWED[phase] >= PANELS:
        async with online_tab_in(phase, server) as wire:
            yield wire, wire.vars["match_id"] or "none", 0
        return
    wire = Wire(server.port)
    moves = [*all_but_the_last_shot(), "F8"] if phase in ("over", "review") else []
    owner = Wire(server.port) if phase == "missing" else wire
    fleet, firing = None if phase == "placing" else NORTH, "salvo" if phase == "salvo" else "single"
    level = "recruit" if phase == "computer" else None
    path = rig(server, owner.guest_key, fleet, SOUTH, *moves, firing=firing, level=level)
    if phase == "discs":
        path = rig_discs(server, wire.guest_key)
    await wire.open({"lobby": "/", "review": f"{path}/review"}.get(phase, path))
    if phase in ("placing", "turn", "salvo"):
        await show_boards(wire)
    shown = {"salvo": "turn", "computer": "turn", "discs": "turn", "lobby": "", "review": ""}
    assert wire.vars["phase"] == shown.get(phase, phase)
    yield wire, path.rpartition("/")[2], len(moves) - (fleet is None)
    await wire.close()


@asynccontextmanager
async def online_tab_in(phase, server):
    account = register(server)
    wire, host = Wire(server.port, session_key=account.session_key), Wire(server.port)
    await host.open()
    await start_game(host, button="invite")
    await wire.open({"queue": "/queue?rules=classic", "inviting": "/"}.get(phase, host.path))
    if phase == "inviting":
        await start_game(wire, button="invite")
    if phase == "watching":
        make_friends(server, account, player := register(server))
        await wire.go(rig(server, new_token(), NORTH, SOUTH, opponent_id=id_of(server, player)))
    if phase == "waiting":
        await wire.send(InviteState.accept_invite, form={})
        await wire.follow_redirect()
        await host.follow_redirect()
        await wire.until(lambda: wire.vars["opponent_is_here"])
    await wire.until(lambda: wire.vars["me"]["id"])
    yield wire
    await wire.close()
    await host.close()


async def expect_refusal(wire, sending):
    before = dict(wire.vars)
    await sending
    await wire.until(lambda: wire.vars["alert_number"] > before["alert_number"] or wire.redirect)
    assert wire.redirect is None
    assert wire.vars["alert"]
    assert "went wrong" not in wire.vars["alert"]
    changed = {name for name, value in wire.vars.items() if value != before.get(name)}
    assert {
        name
        for name in changed
        if not name.startswith(("alert", "rx_router", "unsent", *IN_ITS_OWN_TIME))
    } == set()


def test_the_search_finds_the_handlers():
    assert set().union(*ALLOWED.values()) < set(map(name_of, HANDLERS))


@pytest.mark.parametrize("phase", ALLOWED)
async def test_a_handler_in_the_wrong_phase_refuses(server, phase):
    async with tab_in(phase, server) as (wire, match_id, step):
        saved = server.dump(match_id)
        for handler in HANDLERS:
            if name_of(handler) not in ALLOWED[phase]:
                arguments = sound_arguments(handler, match_id, step)
                await expect_refusal(wire, wire.send(handler, **arguments))
        assert server.dump(match_id) == saved


@pytest.mark.parametrize("phase", ALLOWED)
async def test_a_handler_with_bad_arguments_refuses(server, phase):
    """Each is tried where sound arguments would be obeyed, and on a game that is not ours."""
    for handler in HANDLERS:
        obeyed = ALLOWED[phase] - (set() if phase == "watching" else PANELS)
        if phase != "missing" and name_of(handler) not in obeyed:
            continue
        async with tab_in(phase, server) as (wire, match_id, step):
            saved = server.dump(match_id)
            bad = NO_TEXT if name_of(handler) in TAKES_ANY_SHORT_TEXT else OUT_OF_RANGE
            for arguments in spoilt(sound_arguments(handler, match_id, step), bad):
                await expect_refusal(wire, wire.send(handler, **arguments))
                assert "Too many" not in wire.vars["alert"]
            assert server.dump(match_id) == saved


async def test_what_is_no_event_of_ours_is_refused(server):
    root = "reflex___state____state"
    set_vars = f"{root}.reflex___state____update_vars_internal_state.update_vars_internal"
    fire = format_event_handler(TurnState.event_handlers["fire"])
    async with tab_in("turn", server) as (wire, _, _):
        for event in (
            *WRONG_TYPES,
            {"name": "no.such.handler"},
            {"name": set_vars, "payload": {"vars": {"phase": "over"}}},
            {"name": fire.replace("fire", "_show")},
            {"name": fire, "payload": "A1"},
            {"name": fire, "payload": seen(wire) | {"cell": "H1"}, "router_data": {"asPath": "\0"}},
            {"name": fire, "payload": seen(wire) | {"cell": "H1"}, "router_data": {"query": 7}},
        ):
            await expect_refusal(wire, wire.send_raw(event))
