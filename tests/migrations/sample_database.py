"""A small database with something of everything in it, and what its players see there.

`python -m tests.migrations.sample_database` writes both to `saved/`, under the last migration.
Run it once for each new migration, and never again: the files stand for what users have stored.
"""

import asyncio
import json
import sqlite3
import tempfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random

from battleship_app.computer.levels import Level
from battleship_app.core.caller import Caller
from battleship_app.core.database.database import Database
from battleship_app.core.settings import read_settings
from battleship_app.core.tokens import token_hash
from battleship_app.migrations.migrate import prepare_storage
from battleship_app.online.ratings import rating_queries
from battleship_app.play.match.new_match import Plan
from tests.drivers.accounts import PASSWORD
from tests.drivers.clock import InlineProcessPool, SetClock
from tests.drivers.discs import DRAW
from tests.drivers.hunts import ROW_BY_ROW, TETRIS_CONTEST, UTC, fire_all, graded
from tests.drivers.pictures import flag, picture_file
from tests.drivers.seating import invited_game
from tests.drivers.services import Services
from tests.drivers.social_feed import befriend, feed_of

SAVED = Path(__file__).with_name("saved")
TETRIS = Plan("battleship", {"rules": "tetris"}, clock=True)
GUEST = Caller("guest", "tab")


def services_in(folder):
    settings = read_settings({"BATTLESHIP_DATA_DIR": str(folder)})
    prepare_storage(settings)
    database = Database(settings.database_url)
    return Services(settings, database, SetClock(), Random(1), InlineProcessPool())


async def log_in(services, name):
    key = await services.accounts.log_in(name, PASSWORD, "address")
    account = await services.sessions.account(token_hash(key))
    return Caller(f"{name}'s browser", "tab", "", account.person_id, account.username)


async def as_seen(services, games):
    """In JSON's own types."""
    ann = await log_in(services, "Ännchen")
    seen = {}
    for name, match_id in games.items():
        view = await services.matches.view(ann if "online" in name else GUEST, match_id)
        seen[name] = {
            "facts": [view.phase, view.to_act, view.step, view.name, view.names, view.wins],
            "clock": [view.seconds_played, view.seconds_left],
            "end": [view.ending and view.ending.reason, view.ratings, view.offer],
            "log": " ".join(move.notation for move in view.log),
        }
        if view.side_by_side:
            seen[name]["side by side"] = True
        if view.kind == "connect-four":
            seen[name] |= {"discs": view.game.drops, "draws": view.draws}
            continue
        seen[name] |= {
            "aim": list(map(str, view.game.aim)),
            "ships": [
                " ".join(map(str, sorted(ship.cells)))
                for ships in (view.game.draft, *(each.afloat for each in view.game.charts))
                for ship in filter(None, ships)
            ],
        }
    chat = (await anext(services.game_chat.watch(ann, games["online over"]))).chat
    email = await services.profiles.email(ann)
    rated = await services.runtime.database.read(lambda db: rating_queries.of(db, ann.account_id))
    seen["hints"] = (await services.matches.view(GUEST, games["waiting"])).hints
    review = await anext(services.reviews.watch(GUEST, games["over"]))
    seen["review"] = [review.shared, review.results.get("fleets")]
    seen["account"] = [email, rated, [[said.name, said.text] for said in chat]]
    pending = await anext(services.pending_games.watch(GUEST))
    seen["invites"] = [each.code for each in pending.invites]
    record = await services.standings.player_page(ann, ann.username, 1)
    seen["record"] = [record.totals, record.profile.picture]
    panel = await feed_of(services, ann, talking_to=(await log_in(services, "Bo")).account_id)
    seen["friends"] = (
        [each.text for each in panel.messages],
        [each.status for each in panel.requests],
    )
    seen["daily"] = sorted(
        (await anext(services.own_contests.watch(ann, UTC))).calendar.hunts.items()
    )
    seen["daily"] = [[day, hunt.shots, hunt.finished, hunt.skill] for day, hunt in seen["daily"]]
    seen["contests"] = [
        [
            view.table.contest.name,
            view.table.stage,
            [[s.entrant.nickname, s.shots] for s in view.table.standings],
        ]
        for own in (await anext(services.own_contests.watch(GUEST, UTC))).contests
        for view in [await services.contest_tables.view(GUEST, own.code)]
    ]
    seen["results"] = [
        sorted(map(str, (await anext(services.records.watch(tab, UTC))).tallies))
        for tab in (ann, GUEST)
    ]
    return json.loads(json.dumps(seen))


async def _local_games(matches):
    salvo = Plan("battleship", {"rules": "classic", "firing": "salvo"}, Level.ADMIRAL, clock=True)
    plans = {
        "handover": replace(TETRIS, name="Tea ☕", player_names=("Zoë", "Max")),
        "turn": TETRIS,
        "over": TETRIS,
        "side by side": replace(TETRIS, side_by_side=True),
        "placing": replace(TETRIS, by_hand=True),
        "aiming": salvo,
        "waiting": replace(TETRIS, level=Level.RECRUIT),
    }
    games = {name: (await matches.start(GUEST, plan)).match_id for name, plan in plans.items()}
    for name in ("handover", "turn", "over"):
        for step, cell in enumerate(["A1", "B2", "C3"]):
            await matches.show_boards(GUEST, games[name], step)
            await matches.play(GUEST, games[name], step, cell)
    await matches.show_boards(GUEST, games["turn"], 3)
    await matches.concede(GUEST, games["over"], 3)
    games["rematch"] = (await matches.rematch(GUEST, games["over"], 3)).rematch_id
    await matches.show_boards(GUEST, games["placing"], -2)
    await matches.arrange(GUEST, games["placing"], -2, {"ship": 1, "heading": 0, "cell": "G7"})
    await matches.prepare(GUEST, games["aiming"], 0, {"cell": "J10", "aimed": True})
    await matches.switch_hints(GUEST, games["waiting"], True)
    await matches.play(GUEST, games["waiting"], 0, "D4")
    return games


async def _online_games(services):
    for name, email in ("Ännchen", "ann@example.org"), ("Bo", "bo@example.org"):
        await services.accounts.register(name, email, PASSWORD, "address")
    ann, bo = await log_in(services, "Ännchen"), await log_in(services, "Bo")
    games = {}
    for name in ("online over", "online turn"):
        games[name] = match_id = await invited_game(services, ann, bo, TETRIS)
        for step, tab in enumerate([ann, bo]):
            await services.matches.play(tab, match_id, step, "E5")
        if name == "online over":
            await services.game_chat.say(bo, match_id, "Well played 🙂")
            await services.matches.concede(bo, match_id, 2)
            code = await services.invites.create(ann, replace(TETRIS, clock=False))
            games["online, no clock"] = await services.invites.accept(bo, code, by_hand=False)
            await services.matches.play(bo, games["online, no clock"], 0, "C3")
    await services.invites.create(GUEST, TETRIS)
    await befriend(services, ann, bo)
    await services.direct_messages.send(bo, ann.account_id, "Again?")
    await services.avatars.change(ann.account_id, picture_file(flag((2, 2))))
    return games


async def _series_with_a_draw(matches):
    match_id = (await matches.start(GUEST, Plan("connect-four", {}))).match_id
    for step, column in enumerate(DRAW):
        await matches.play(GUEST, match_id, step, column)
    rematch_id = (await matches.rematch(GUEST, match_id, len(DRAW))).rematch_id
    await matches.play(GUEST, rematch_id, 0, "D")
    return rematch_id


async def _hunts(services):
    """Returns one that is under way."""
    ann = await log_in(services, "Ännchen")
    code = await services.contests.create(GUEST, replace(TETRIS_CONTEST, name="Class 4b", fleets=3))
    await services.entrants.join(GUEST, code, "Zoë")
    for tab, match_id in (
        (ann, await services.daily.play(ann, UTC)),
        (GUEST, await services.entrants.next_hunt(GUEST, code)),
    ):
        await fire_all(services, tab, match_id, ROW_BY_ROW)
        await graded(services, tab, match_id)
    await fire_all(
        services, GUEST, under_way := await services.entrants.next_hunt(GUEST, code), ["D4"]
    )
    return under_way


async def _write(folder):
    services = services_in(folder)
    games = await _local_games(services.matches) | await _online_games(services)
    await services.reviews.share(GUEST, games["over"], True)
    async for review in services.reviews.watch(GUEST, games["over"]):
        if not review.progress:
            break
    games["discs"] = await _series_with_a_draw(services.matches)
    games["hunt"] = await _hunts(services)
    record = {"games": games, "seen": await as_seen(services, games)}
    with closing(sqlite3.connect(folder / "battleship.sqlite3")) as connection:
        (revision,) = connection.execute("SELECT version_num FROM alembic_version").fetchone()
        with (SAVED / f"{revision}.sql").open("x", encoding="utf-8") as dump:
            dump.writelines(f"{line}\n" for line in connection.iterdump())
    (SAVED / f"{revision}.json").write_text(json.dumps(record) + "\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        asyncio.run(_write(Path(temporary)))
