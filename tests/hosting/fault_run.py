"""The fault run: games over real sockets, while workers and PostgreSQL are killed or hang.

`python -m tests.hosting.fault_run --faults 50` prints what happened, and what was wrong afterwards.
The seed fixes the faults and the players' choices; the timing is the machine's.
"""

import asyncio
import json
import re
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from itertools import cycle, islice
from pathlib import Path
from random import Random

import click
from sqlalchemy import text

from battleship_app.accounts import account_queries
from battleship_app.core.clock import Clock
from battleship_app.core.database.database import Database
from battleship_app.core.tokens import new_token, token_hash
from battleship_app.online.ratings import ratings
from tests.drivers.accounts import register
from tests.drivers.fleets import NORTH, SOUTH, match_between, save
from tests.drivers.programs import Postgres
from tests.drivers.server import Server, frozen, wait_until
from tests.hosting import audit
from tests.hosting.player import Player

WORKERS = 2
TURN_SECONDS = 10
"""Short, so that an outage can outlast a turn."""
RESPAWN_SECONDS = 6
"""Granian takes a worker that dies sooner after its start for a crash loop, and stops."""
SECONDS_TO_FINISH = 90

FAULTS = (
    "kill a worker",
    "hang a worker",
    "kill a server",
    "deploy",
    "kill a LISTEN",
    "hang a LISTEN",
    "restart PostgreSQL",
    "hang PostgreSQL",
)
_LISTENERS = text("SELECT pid FROM pg_stat_activity WHERE query LIKE 'LISTEN%' ORDER BY pid")
_UNEXPECTED = re.compile("Traceback|panicked| ERROR (?!.*Unexpected exit from worker)")


class FaultRun:
    def __init__(self, start_server: Callable[[], Server], postgres: Postgres, seed: int) -> None:
        self.start_server, self.postgres = start_server, postgres
        self.servers = [start_server(), start_server()]
        self.replaced: list[Server] = []
        self.ports = [server.port for server in self.servers]
        """Where players connect. A deploy changes it, as it would a load balancer's list."""
        self.rng = Random(seed)
        self.database = Database(self.servers[0].database_url)
        self.players: list[Player] = []
        self.faults: Counter[str] = Counter()
        self._fresh_until = dict.fromkeys(self.servers, 0.0)

    def seat(self, online_games: int) -> None:
        """Rated games, and one each at one screen and against the computer."""
        pairs = [[register(self.servers[0]) for _ in range(2)] for _ in range(online_games)]
        for pair in pairs:
            with self.database.writer.begin() as db:
                one, two = (
                    account_queries.find(db, username=each.username).person_id for each in pair
                )
                match = match_between(NORTH, SOUTH, one, opponent_id=two, turn_limit=TURN_SECONDS)
                match = match._replace(rated=True).counting(now := Clock().now(), now)
                save(db, ratings.with_ratings(db, match))
            for account in pair:
                self._board(match.id, new_token(), account.session_key)
        for level in (None, "officer"):
            key = new_token()
            with self.database.writer.begin() as db:
                save(db, match := match_between(NORTH, SOUTH, token_hash(key), level))
            self._board(match.id, key, "")

    async def inject(self, kinds: list[str]) -> list[str]:
        """What is wrong afterwards."""
        self.rng.shuffle(kinds)
        async with asyncio.TaskGroup() as group:
            playing = [group.create_task(player.play()) for player in self.players]
            for kind in kinds:
                await asyncio.sleep(self.rng.uniform(1.5, 4))
                # Each third fault of a kind lasts longer than a turn, starting with the first.
                down = TURN_SECONDS + 1 if self.faults[kind] % 3 == 0 else self.rng.uniform(0, 7)
                await asyncio.to_thread(self._inject_one, kind, down)
                self.faults[kind] += 1
            finished = await self._finish()
            for task in playing:
                task.cancel()
        with self.database.reader.begin() as db:
            wrong = audit.findings(db, self.players)
        servers = self.servers + self.replaced
        logged = (line for each in servers for line in each.log.read_text().splitlines())
        wrong += [line for line in logged if _UNEXPECTED.search(line)]
        return wrong + ([] if finished else ["a player never saw the end of a game"])

    def figures(self) -> dict[str, object]:
        with self.database.reader.begin() as db:
            reconnects = sum(player.connects - 1 for player in self.players)
            return {"faults": self.faults, "reconnects": reconnects} | audit.totals(db)

    def _inject_one(self, kind: str, down: float) -> None:
        server = self.rng.choice(self.servers)
        if kind == "kill a worker":
            time.sleep(max(0, self._fresh_until[server] - time.monotonic()))
            self.rng.choice(server.workers()).kill()
            self._fresh_until[server] = time.monotonic() + RESPAWN_SECONDS
        elif kind == "kill a server":
            server.kill()
            server.start()
        elif kind == "deploy":
            self._deploy(overlap=down / 2)
        elif kind == "kill a LISTEN":
            with self.database.reader.begin() as db:
                db.execute(text(f"SELECT pg_terminate_backend({self._a_listener()})"))
        elif kind == "restart PostgreSQL":
            self.postgres.stop()
            time.sleep(down)
            self.postgres.start()
            self.database.close()  # its connections are dead
        else:
            with frozen(self._process_to_hang(kind, server)):
                time.sleep(down)

    def _process_to_hang(self, kind: str, server: Server) -> int:
        if kind == "hang a worker":
            return self.rng.choice(server.workers()).pid
        return self._a_listener() if kind == "hang a LISTEN" else self.postgres.process.pid

    def _a_listener(self) -> int:
        def listeners() -> Sequence[int]:
            with self.database.reader.begin() as db:
                return db.scalars(_LISTENERS).all()

        wait_until(lambda: len(listeners()) == 2 * WORKERS, "every worker to listen")
        return self.rng.choice(listeners())

    def _deploy(self, overlap: float) -> None:
        """Replaces each server in turn. The new one runs beside it, and then it gets SIGTERM."""
        for index, old in enumerate(list(self.servers)):
            self.servers[index] = new = self.start_server()
            self.ports[index] = new.port
            self._fresh_until[new] = time.monotonic() + RESPAWN_SECONDS
            time.sleep(overlap)
            old.process.terminate()
            old.process.wait(30)
            self.replaced.append(old)

    async def _finish(self) -> bool:
        for player in self.players:
            player.wants_more = False
        deadline = time.monotonic() + SECONDS_TO_FINISH
        while time.monotonic() < deadline:
            unfinished = await self.database.read(audit.unfinished)
            if not unfinished and all(player.is_done for player in self.players):
                return True
            await asyncio.sleep(0.5)
        return False

    def _board(self, match_id: str, guest_key: str, session_key: str) -> None:
        rng = Random(self.rng.random())
        self.players.append(Player(self.ports, f"/game/{match_id}", guest_key, session_key, rng))


def run(
    folder: Path, kinds: Sequence[str], games: int, seed: int
) -> tuple[list[str], dict[str, object]]:
    """What was wrong, and what happened."""
    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres())
        settings = {
            "BATTLESHIP_DATABASE_URL": postgres.new_database(),
            "BATTLESHIP_WORKERS": str(WORKERS),
            "BATTLESHIP_COMPUTER_PAUSE_MS": "100",
            "BATTLESHIP_SOCKETS_PER_MINUTE": "100000",
            "BATTLESHIP_NEW_GAMES_PER_MINUTE": "100000",
        }

        def start_server() -> Server:
            return stack.enter_context(Server(Path(tempfile.mkdtemp(dir=folder)), **settings))

        faulted = FaultRun(start_server, postgres, seed)
        stack.callback(faulted.database.close)
        faulted.seat(games)
        return asyncio.run(faulted.inject(list(kinds))), faulted.figures()


@click.command()
@click.option("--faults", type=click.IntRange(1, 500), default=50, show_default=True)
@click.option("--games", type=click.IntRange(1, 50), default=12, show_default=True)
@click.option("--seed", default=1, show_default=True)
@click.option("--only", default="", help="Only the faults with this in their name, such as hang.")
def main(faults: int, games: int, seed: int, only: str) -> None:
    if not (kinds := [kind for kind in FAULTS if only in kind]):
        raise click.UsageError(f"The faults are: {', '.join(FAULTS)}.")
    with tempfile.TemporaryDirectory() as folder:
        wrong, figures = run(Path(folder), [*islice(cycle(kinds), faults)], games, seed)
    click.echo("\n".join([*wrong, json.dumps(figures | {"wrong": len(wrong)})]))
    sys.exit(bool(wrong))


if __name__ == "__main__":
    main()
