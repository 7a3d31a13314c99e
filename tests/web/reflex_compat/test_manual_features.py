"""What Reflex's manual describes works through the socket guard."""

import asyncio

import pytest

from battleship_app.web.reflex_compat.socket_states import SWEEP_SECONDS
from tests.drivers.checkouts import add_manual_page, backend_of, copy_checkout
from tests.drivers.forgery import expect_refusal
from tests.drivers.wire import Wire

pytestmark = pytest.mark.slow

ROOT = "reflex___state____state"
PAGE = f"{ROOT}.battleship_app___web___page_state____page_state"
MANUAL = f"{PAGE}.battleship_app___manual_page____manual_state"
PLAIN = f"{ROOT}.battleship_app___manual_page____plain_state"
SET_STORED = f"{ROOT}.reflex___state____update_vars_internal_state.update_vars_internal"


@pytest.fixture(scope="module")
def backend(tmp_path_factory):
    add_manual_page(checkout := copy_checkout(tmp_path_factory.mktemp("manual")))
    with backend_of(checkout) as running:
        yield running
    assert "Traceback" not in running.log.read_text()


@pytest.fixture
async def wire(backend):
    yield (opened := await Wire(backend.port).open("/manual"))
    await opened.close()


async def test_a_handler_that_yields_sends_each_step_and_chains(wire):
    await wire.send(f"{MANUAL}.count_in_steps")

    await wire.until(lambda: wire.vars["status"] == "counting")
    await wire.until(lambda: wire.vars["count"] == 2)
    assert wire.vars["status"] == "counted"


async def test_a_background_event_leaves_the_state_free_for_other_events(wire):
    await wire.send(f"{MANUAL}.wait_for_release")
    await wire.until(lambda: wire.vars["status"] == "waiting")

    await wire.send(f"{MANUAL}.release")

    await wire.until(lambda: wire.vars["status"] != "waiting")
    assert wire.vars["status"] == "released"


async def test_a_middleware_sees_a_click_and_can_stop_one(wire):
    await wire.send(f"{MANUAL}.forbidden")
    await wire.send(f"{MANUAL}.load_more", more=1)

    await wire.until(lambda: wire.vars["count"] == 1)
    assert (wire.vars["events_seen"], wire.vars["status"], wire.redirect) == (1, "", "/no")


async def test_a_component_with_a_state_of_its_own_takes_events(wire):
    await wire.send(f"{ROOT}.reflex___istate___dynamic____counter_n1.press")

    await wire.until(lambda: wire.vars["presses"] or wire.vars["alert"])
    assert wire.vars["presses"] == 1


async def test_serializers_are_used(wire):
    await wire.send(f"{MANUAL}.go_shopping")

    await wire.until(lambda: wire.vars["price"])
    assert (wire.vars["price"], wire.vars["day"]) == ("$2.50", "2030-01-02")


async def test_a_handler_is_refused_for_its_mark_and_never_for_its_name(wire):
    await wire.send(f"{MANUAL}.clear_board", size={"rows": 3}, note="any")
    await wire.send(f"{PLAIN}.click")

    await wire.until(lambda: wire.vars["clicks"])
    assert wire.vars["status"] == "3 rows, any"
    assert "does not know" in await expect_refusal(wire, wire.send(f"{MANUAL}.open_page"))
    bad_size = wire.send(f"{MANUAL}.clear_board", size={"rows": "3"}, note="any")
    assert "malformed at 'rows'" in await expect_refusal(wire, bad_size)


async def test_a_stored_value_is_taken_and_outlasts_a_change_of_page(wire):
    await wire.send(SET_STORED, vars={f"{MANUAL}.nickname_rx_state_": "Ann"})
    await wire.go("/")

    assert wire.vars["greeting"] == "Hello, Ann"
    not_stored = wire.send(SET_STORED, vars={f"{MANUAL}.status_rx_state_": "forged"})
    assert "stores no such value" in await expect_refusal(wire, not_stored)


async def test_the_states_of_closed_sockets_are_dropped_and_an_idle_one_is_kept(backend, wire):
    async def states_held():
        wire.vars["states_held"] = 0
        await wire.send(f"{PLAIN}.count_states")
        await wire.until(lambda: wire.vars["states_held"])
        return wire.vars["states_held"]

    idle, *others = [await Wire(backend.port).open() for _ in range(4)]
    await idle.send(f"{PLAIN}.click")
    assert await states_held() >= 5

    for other in others:
        await other.send(f"{MANUAL}.wait_for_release")
        await other.close()
    async with asyncio.timeout(10 * SWEEP_SECONDS):
        while await states_held() > 2:  # noqa: ASYNC110 (the server's timer is a real one)
            await asyncio.sleep(SWEEP_SECONDS / 10)

    await idle.send(f"{PLAIN}.click")
    await idle.until(lambda: idle.vars["clicks"] == 2)
    await idle.close()
