import csv
import io
from datetime import UTC, datetime

import pytest

from battleship_app.presenters.contests.table_file import table_file
from battleship_app.services.contests.ranking import Standing, Table
from battleship_app.storage.tables.contests import ContestRow, EntrantRow


@pytest.mark.parametrize(
    ("nickname", "is_guarded"),
    [
        *((name, False) for name in ("Zoë", "Ann, B", 'Say "hi"', "Mark 2", "🙂", "May")),
        *((name, True) for name in ("=1+1", "+44", "-3", "@SUM(A1)", "007", "TRUE", "Jan 5")),
    ],
)
def test_a_nickname_stays_text(nickname, is_guarded):
    entrant = EntrantRow(nickname=nickname, joined_at=datetime.now(UTC))

    file = table_file(Table(ContestRow(fleets=1), [Standing(entrant, [], None)], frozenset()))

    assert file.startswith(b"\xef\xbb\xbf")
    header, row = csv.reader(io.StringIO(file.decode("utf-8-sig")))
    assert header == [
        "Place",
        "Nickname",
        "Fleets finished",
        "Shots",
        "Skill (%)",
        "Fleet 1",
        "Unfinished",
    ]
    assert row == ["", "'" * is_guarded + nickname, "0", "", "", "", ""]
