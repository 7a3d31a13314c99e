import httpx
import pytest
from reflex.state import FrontendEventExceptionState
from websockets.exceptions import ConnectionClosed, InvalidStatus

from battleship_app.play.battleship.turn_state import TurnState
from tests.drivers.forgery import expect_refusal
from tests.drivers.players import fire, seen, show_boards, start_game
from tests.drivers.server import Server
from tests.drivers.wire import Wire


async def closed_with(wire, sending):
    with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
        await sending
        await wire.until(lambda: False)
    return closed.value.rcvd.code


async def flood(wire, frame, count):
    for _ in range(count):
        await wire.socket.send(frame)


@pytest.mark.slow
async def test_floods_are_told_then_cut_off_then_kept_out_while_others_play(tmp_path):
    with Server(tmp_path) as server:
        player, hasty = [await Wire(server.port).open() for _ in range(2)]
        large, ponging = [await Wire(server.port, hasty.guest_key).open() for _ in range(2)]
        await start_game(player)
        await start_game(large)
        await show_boards(large)
        no_event = '42/_event,["event",null]'

        await flood(hasty, no_event, 250)
        await hasty.until(lambda: hasty.vars["alert"].startswith("Too many clicks. Try again in"))
        assert await closed_with(hasty, flood(hasty, no_event, 400)) == 1008
        assert await closed_with(ponging, flood(ponging, "3", 400)) == 1008
        shot = large.send(TurnState.fire, **seen(large), cell="A1" + " " * 70_000)
        assert await closed_with(large, shot) == 1009

        with pytest.raises(InvalidStatus):
            await Wire(server.port, hasty.guest_key).open()
        await Wire(server.port).open()  # another browser at the same address
        assert server.sql("SELECT * FROM move") == []
        await show_boards(player)
        await fire(player, "A1")
        assert server.log.read_text().count("Closed a socket") == 3
        assert "ERROR" not in server.log.read_text()


def test_the_sockets_address_reads_no_request_body(server):
    answer = httpx.post(f"{server.url}/_event/?EIO=4", content=b"4", trust_env=False)

    assert (answer.status_code, answer.text) == (400, "This address takes WebSockets only.")


@pytest.mark.slow
async def test_a_page_that_reports_fault_after_fault_gets_a_few_lines_of_the_log(tmp_path):
    with Server(tmp_path) as server:
        wire = await Wire(server.port).open()
        report = FrontendEventExceptionState.event_handlers["handle_frontend_exception"]
        for _ in range(100):
            await wire.send(report, info="x" * 10_000, component_stack="")
        await expect_refusal(wire, wire.send("no.such.handler"))

    assert server.log.read_text().count("xxx") > 0
    assert len(server.log.read_text()) < 4_000
