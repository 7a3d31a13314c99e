import csv
import io
import re
from datetime import UTC, datetime

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from openpyxl import load_workbook

from battleship_app.contests.contest_queries import ListedEntrant
from battleship_app.contests.table.download import csv_file, xlsx_file
from battleship_app.contests.table.ranking import ContestStage, Standing, Table
from battleship_app.contests.tables import ContestRow


def table_with(nickname):
    entrant = ListedEntrant("entrant", "person", nickname, datetime.now(UTC), False, 0, False)
    return Table(
        ContestRow(fleets=1), ContestStage.OPEN, [Standing(entrant, [], None)], frozenset(), []
    )


@pytest.mark.parametrize(
    ("nickname", "is_guarded"),
    [
        *((name, False) for name in ("Zoë", "Ann, B", 'Say "hi"', "Mark 2", "🙂", "May", "Jo-Ann")),
        *((name, True) for name in ("=1+1", "+44", "-3", "@SUM(A1)", "007", "TRUE", "Jan 5")),
    ],
)
def test_a_nickname_stays_text(nickname, is_guarded):
    file = csv_file(table_with(nickname))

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


@given(st.text('a1=+-@;,|: \t"', min_size=1, max_size=20))
@example("a;=1+1;")
def test_no_cell_of_the_csv_is_a_formula_however_it_is_split(nickname):
    text = csv_file(table_with(nickname)).decode("utf-8-sig")

    for separator in ",;\t |:":
        parsed = [
            cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row
        ]
        for cell in *parsed, *text.split(separator):
            assert not re.match(r"""[\s"]*[=+\-@]""", cell)


@pytest.mark.parametrize(
    "nickname",
    ["a;=1+1;", "=1+1", "{=1+1}", "007", "TRUE", "http://a.example", "<r>&</r>", "Zoë 🙂"],
)
def test_the_workbook_has_a_nickname_as_text_just_as_it_was_typed(nickname):
    sheet = load_workbook(io.BytesIO(xlsx_file(table_with(nickname)))).active

    assert (sheet["B1"].value, sheet["B2"].value) == ("Nickname", nickname)
    assert (sheet["B2"].data_type, sheet["B2"].hyperlink, sheet["C2"].value) == ("s", None, 0)
