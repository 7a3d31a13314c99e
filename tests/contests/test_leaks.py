"""A hunt, a table and a shared result must not depend on the cells that are still hidden."""

import asyncio
import json
import re

import httpx

from battleship_app.contests.contest_state import ContestState
from battleship_app.games.battleship.rulebook import fleet_to_json
from battleship_app.web.http.guests import GUEST_COOKIE
from tests.drivers.fleets import cell_names
from tests.drivers.hunts import cells_of
from tests.drivers.players import fire, join_contest, new_contest
from tests.drivers.wire import Wire
from tests.play.test_leaks import hidden_fleets, shots_at, values_sent

TETRIS = {"rules": "tetris"}
A_CELL = re.compile(r'"keel"|"cells": ?\["|\b[A-H][1-8]\b')


async def contest_with(server, hidden):
    maker, code = await new_contest(server)
    setup = json.dumps(fleet_to_json(hidden))
    server.sql("UPDATE contest_fleet SET setup = ? WHERE contest_id = ?", setup, code)
    return maker, code


async def hunt_values(server, hidden):
    """The hunter sinks one ship, refreshes, and is removed while the contest is open."""
    maker, code = await contest_with(server, hidden)
    wire = await join_contest(server, code, "Ann")
    for cell in shots_at(TETRIS, sinking=True)[:6]:
        await fire(wire, cell)
    await maker.until(lambda: maker.vars["standings"])
    await maker.act(ContestState.remove_entrant, form={"entrant": maker.vars["standings"][0]["id"]})
    await wire.until(lambda: wire.vars["phase"] == "over" and wire.vars["hunt_result"])
    await wire.close()
    await wire.open(wire.path)
    for each in (wire, maker):
        await each.close()
    sent = values_sent(frame.replace(code, "") for frame in wire.frames)
    del sent["rivals_rx_state_"]  # which of them are sent depends on the time; see the next test
    return sent


async def test_a_hunters_frames_depend_on_no_unhit_ship(server):
    one, other = [await hunt_values(server, hidden) for hidden in hidden_fleets(TETRIS)]

    assert one == other
    assert '"sunk"' in "".join(one["words_rx_state_"])


async def rivals_values(server, hidden):
    """A rival sinks the one ship that the two fleets share. Then they sink all the others."""
    maker, code = await contest_with(server, hidden)
    ann, bo = [await join_contest(server, code, name) for name in ("Ann", "Bo")]
    for cells, news in (cell_names(hidden[0]), "sank"), (cell_names(*hidden[1:]), "has finished"):
        for cell in cells:
            await fire(bo, cell)
        await ann.until(lambda news=news: news in json.dumps(ann.vars["rivals"]))
        await maker.until(lambda news=news: news in json.dumps(maker.vars["latest_event"]))
    for each in (ann, bo, maker):
        await each.close()
    told = (
        values_sent(ann.frames)["rivals_rx_state_"]
        | values_sent(maker.frames)["latest_event_rx_state_"]
    )
    assert not A_CELL.search("".join(told))
    return re.sub(
        r'"number": \d+', "", json.dumps([ann.vars["rivals"], maker.vars["latest_event"]])
    )


async def test_rivals_and_events_hold_no_cell_and_depend_on_none(server):
    one, other = [await rivals_values(server, hidden) for hidden in hidden_fleets(TETRIS)]

    assert one == other


async def test_the_table_its_file_and_a_refused_replay_hold_no_cell(server):
    hidden = hidden_fleets(TETRIS)[0]
    maker, code = await contest_with(server, hidden)
    for name in ("Ann", "Bo"):
        wire = await join_contest(server, code, name)
        for cell in cell_names(*hidden):
            await fire(wire, cell)
        await wire.close()
    await maker.until(lambda: [row["place"] for row in maker.vars["standings"]] == [1, 1])
    await maker.go(f"/contest/{code}/replay")
    await wire.open(maker.path)
    files = [
        await asyncio.to_thread(
            httpx.get,
            f"{server.url}/contest/{code}/table.csv",
            cookies={GUEST_COOKIE: each.guest_key},
        )
        for each in (maker, wire)
    ]

    assert [file.status_code for file in files] == [200, 403]
    without_the_qr_code = re.sub(r'"data:image[^"]*"', "", "".join(maker.frames))
    assert not A_CELL.search(without_the_qr_code + files[0].text)
    assert A_CELL.search(json.dumps(wire.vars["frames"])), "one who has finished is sent them"
    for each in (wire, maker):
        await each.close()


async def test_par_comes_only_with_the_result_whose_text_names_no_cell(server):
    wire = await Wire(server.port).open("/daily")
    await wire.follow_redirect()
    query = "SELECT setup FROM seat WHERE match_id = ? AND number = 2"
    *cells, last = cells_of(server.sql(query, wire.vars["match_id"])[0][0])
    for cell in cells:
        await fire(wire, cell)
    assert '"par"' not in "".join(wire.frames)

    await fire(wire, last)
    await wire.until(lambda: wire.vars["hunt_result"])

    shared = wire.vars["hunt_result"]["share_text"]
    assert "🟥🟥🟥💥🟥🟥🟥💥\n" * 2 in shared
    assert not A_CELL.search(shared)
    await wire.close()
