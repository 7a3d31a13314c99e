"""What players cost while they wait: in the queue, on an invite, or for an opponent's move."""

import asyncio
from collections.abc import AsyncGenerator
from pathlib import Path

from sqlalchemy import event

from battleship_app.core.caller import Caller
from battleship_app.core.tokens import token_hash
from battleship_app.online.notices.notices import DELAY_SECONDS
from battleship_app.play.match.new_match import Plan
from benchmarks.move_cost import services_in
from tests.drivers.accounts import PASSWORD, register
from tests.drivers.players import online_game, start_game
from tests.drivers.seating import accept_invite
from tests.drivers.server import Server
from tests.drivers.wire import Wire

GAMES = 10
SECONDS = 12  # long enough for two pings


async def frames_while_waiting(server: Server) -> int:
    """Socket frames other than pings."""
    wires = [await Wire(server.port, session_key=register(server).session_key).open("/queue")]
    wires.append(await Wire(server.port).open())
    await start_game(wires[-1], opponent="friend", clock="on")
    for _ in range(GAMES):
        wires += await online_game(lambda path: Wire(server.port).open(path))

    async def frames_after(seconds: float) -> int:
        await asyncio.gather(*(wire.idle(asyncio.sleep(seconds)) for wire in wires))
        return sum(len(wire.frames) for wire in wires)

    before = await frames_after(1)
    sent = await frames_after(SECONDS) - before
    await asyncio.gather(*(wire.close() for wire in wires))
    return sent


async def queries_while_waiting(folder: Path) -> int:
    """The same waits in the services, where the database can be listened to."""
    services, database = services_in(folder)
    plan = Plan("battleship", {"rules": "tetris"}, clock=True)
    key = await services.accounts.register("Ann", "ann@example.org", PASSWORD, "")
    account = await services.sessions.account(token_hash(key))
    assert account is not None
    watchers: list[AsyncGenerator[object, None]] = [
        services.queue.wait(Caller("ann", "tab", account_id=account.person_id), plan)
    ]
    for game in range(GAMES + 1):
        host, guest = Caller(f"host {game}", "tab"), Caller(f"guest {game}", "tab")
        code = await services.invites.create(host, plan)
        if game == GAMES:
            watchers.append(services.invites.watch(host, code))
            break
        match_id = await accept_invite(services, host, guest, code)
        for tab in (host, guest):
            watchers.append(services.match_watch.watch_match(tab, match_id))
            watchers.append(services.game_chat.watch(tab, match_id))

    async def follow(watcher: AsyncGenerator[object, None]) -> None:
        async for _ in watcher:
            pass

    running = asyncio.gather(services.run_background_tasks(), *map(follow, watchers))
    await asyncio.sleep(DELAY_SECONDS + 2)  # until the notices of the accepted invites have gone
    queries: list[object] = []
    for engine in (database.reader, database.writer):
        event.listen(engine, "before_cursor_execute", lambda *query: queries.append(query))
    await asyncio.sleep(SECONDS)
    if running.done():
        running.result()  # a watcher that has failed makes no queries either
    running.cancel()
    await asyncio.gather(running, return_exceptions=True)
    return len(queries)
