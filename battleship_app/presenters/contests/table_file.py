"""A contest's table as a CSV file."""

import csv
import io
import re

from battleship_app.services.contests.ranking import Table

# What a spreadsheet would take for a formula, a number, a date or a truth value.
_NOT_TEXT = re.compile(
    r"""[\d=+\-@.,(#$£€¥%'"\uff1d\uff0b\uff0d\uff20]|(true|false)$"""
    r"|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|\w*ber)?\W*\d+$",
    re.IGNORECASE,
)


def table_file(table: Table) -> bytes:
    """UTF-8 with a byte order mark, without which Excel guesses another encoding."""
    fleets = range(1, table.contest.fleets + 1)
    writer = csv.writer(text := io.StringIO(), quoting=csv.QUOTE_NONNUMERIC)
    each_fleet = (f"Fleet {number}" for number in fleets)
    writer.writerow(
        ["Place", "Nickname", "Fleets finished", "Shots", "Skill (%)", *each_fleet, "Unfinished"]
    )
    for standing in table.standings:
        shots = {hunt.number: hunt.shots for hunt in standing.finished}
        totals = len(shots), standing.shots if shots else None, standing.skill
        unfinished = standing.under_way and standing.under_way.shots
        name = _as_text(standing.entrant.nickname)
        writer.writerow([standing.place, name, *totals, *map(shots.get, fleets), unfinished])
    return text.getvalue().encode("utf-8-sig")


def _as_text(nickname: str) -> str:
    return f"'{nickname}" if _NOT_TEXT.match(nickname) else nickname
