"""A contest's table as a file: an Excel workbook, or CSV."""

import csv
import io
import re

from xlsxwriter import Workbook
from xlsxwriter.worksheet import Worksheet

from battleship_app.services.contests.ranking import Table

Cell = str | int | None

_NICKNAME_COLUMN = 1
_FORMULA_SIGN = r"[=+\-@\uff1d\uff0b\uff0d\uff20]"
# A spreadsheet may split a line at any space or punctuation, and so begin a cell there.
_FORMULA_START = re.compile(rf"(?<![^\W_])(?={_FORMULA_SIGN})")
# What it would take for a number, a date or a truth value.
_NOT_TEXT = re.compile(
    r"""[\d.,(#$£€¥%'"]|(true|false)$"""
    r"|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|\w*ber)?\W*\d+$",
    re.IGNORECASE,
)


def xlsx_file(table: Table) -> bytes:
    """Its cells have types, so a nickname is text just as it was typed."""
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet("Table")
        sheet.write_row(0, 0, _headings(table), book.add_format({"bold": True}))
        for row, cells in enumerate(_lines(table), start=1):
            for column, cell in enumerate(cells):
                if isinstance(cell, str):
                    _write_text(sheet, row, column, cell)
                elif cell is not None:
                    sheet.write_number(row, column, cell)
        sheet.freeze_panes(1, 0)
        sheet.autofit()
    return file.getvalue()


def csv_file(table: Table) -> bytes:
    """UTF-8 with a byte order mark, without which Excel guesses another encoding."""
    writer = csv.writer(text := io.StringIO(), quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_headings(table))
    for cells in _lines(table):
        cells[_NICKNAME_COLUMN] = _kept_as_text(str(cells[_NICKNAME_COLUMN]))
        writer.writerow(cells)
    return text.getvalue().encode("utf-8-sig")


def _headings(table: Table) -> list[str]:
    each_fleet = (f"Fleet {number}" for number in range(1, table.contest.fleets + 1))
    return ["Place", "Nickname", "Fleets finished", "Shots", "Skill (%)", *each_fleet, "Unfinished"]


def _lines(table: Table) -> list[list[Cell]]:
    lines: list[list[Cell]] = []
    for standing in table.standings:
        place = "Tie being settled" if standing.in_unsettled_tie else standing.place
        shots = {hunt.number: hunt.shots for hunt in standing.finished}
        totals = len(shots), standing.shots if shots else None, standing.skill
        each_fleet = map(shots.get, range(1, table.contest.fleets + 1))
        unfinished = standing.under_way.shots if standing.under_way else None
        lines.append([place, standing.entrant.nickname, *totals, *each_fleet, unfinished])
    return lines


def _write_text(sheet: Worksheet, row: int, column: int, text: str) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would take this for its own markup, and not escape it. In pieces it does.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:])
    else:
        sheet.write_string(row, column, text)


def _kept_as_text(nickname: str) -> str:
    guarded = _FORMULA_START.sub("'", nickname)
    return f"'{guarded}" if _NOT_TEXT.match(nickname) else guarded
