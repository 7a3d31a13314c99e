"""Contests with many players, made quickly by copying one player's entry and hunt."""

from dataclasses import replace

from sqlalchemy import insert, select

from battleship_app.contests.contest_queries import ENTRANT
from battleship_app.contests.hunt_queries import HUNT
from battleship_app.core.caller import Caller
from battleship_app.core.database.tables import ensure_person
from battleship_app.core.tokens import new_id
from battleship_app.play.match.match_queries import MATCH, MOVE, SEAT
from tests.drivers.hunts import TETRIS_CONTEST, fire_all, graded, hidden_cells, with_misses

MAKER, FIRST_PLAYER = Caller("maker", "tab"), Caller("first player", "tab")
FLEETS = 5


async def full_rounds(services, database, people, rounds, finished_in_last=FLEETS):
    """The codes of so many rounds of five fleets, with one more player than `people`.

    All but the last round are closed, and `people` have finished every fleet in them.
    """
    codes = [await services.contests.create(MAKER, replace(TETRIS_CONTEST, fleets=FLEETS))]
    await services.entrants.join(FIRST_PLAYER, codes[0], "First player")
    match_id = await services.entrants.next_hunt(FIRST_PLAYER, codes[0])
    shots = with_misses(hidden_cells(database, match_id), 24)
    await fire_all(services, FIRST_PLAYER, match_id, shots)
    await graded(services, FIRST_PLAYER, match_id)
    for _ in range(rounds - 1):
        await services.contests.close(MAKER, codes[-1])
        codes.append(await services.contests.run_again(MAKER, codes[-1]))
    with database.writer.begin() as connection:  # too long for the deadline of a write
        for code in codes:
            finished = finished_in_last if code == codes[-1] else FLEETS
            _fill(connection, code, people, match_id, finished)
    return codes


def _fill(connection, code, people, match_id, finished):
    def rows(table, **which):
        return [dict(row._mapping) for row in connection.execute(select(table).filter_by(**which))]

    (entry,) = rows(ENTRANT, contest_id=code, person_id=FIRST_PLAYER.person_id)
    (match,), (hunt,) = rows(MATCH, id=match_id), rows(HUNT, match_id=match_id)
    seats, moves = rows(SEAT, match_id=match_id), rows(MOVE, match_id=match_id)
    copies = {table: [] for table in (ENTRANT, MATCH, SEAT, MOVE, HUNT)}
    for index, person_id in enumerate(people):
        ensure_person(connection, person_id, entry["joined_at"])
        own = {"contest_id": code, "person_id": person_id}
        copies[ENTRANT].append(entry | own | {"id": new_id(), "nickname": f"Player {index}"})
        for number in range(1, finished + 1):
            key = {"match_id": (copy_id := new_id())}
            copies[MATCH].append(match | {"id": copy_id, "series_id": copy_id, "contest_id": code})
            for seat in seats:
                copies[SEAT].append(seat | key | {"person_id": seat["person_id"] and person_id})
            copies[MOVE] += [move | key for move in moves]
            copies[HUNT].append(hunt | key | own | {"number": number, "skill": index % 50 / 50})
    for table, added in copies.items():
        if added:
            connection.execute(insert(table), added)
