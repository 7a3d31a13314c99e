"""The download of a contest's table: an Excel workbook, or CSV."""

import asyncio
import csv
import io
import re

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route
from xlsxwriter import Workbook
from xlsxwriter.worksheet import Worksheet

from battleship_app.accounts.sessions import Sessions
from battleship_app.contests.contest_codes import NoSuchContest
from battleship_app.contests.table.contest_tables import ContestTables
from battleship_app.contests.table.ranking import Table
from battleship_app.core.caller import PERSON_ID, SESSION_ID, Caller
from battleship_app.core.database.database import StorageFault
from battleship_app.core.rate_limit import TooFast
from battleship_app.core.runtime import runtime, service
from battleship_app.errors import Refusal
from battleship_app.web.http.proxies import address_of

Cell = str | int | None

_NICKNAME_COLUMN = 1
_FORMULA_SIGN = r"[=+\-@\uff1d\uff0b\uff0d\uff20]"
# A spreadsheet may split a line at any space or punctuation, and so begin a cell there.
_FORMULA_START = re.compile(rf"(?<![^\W_])(?={_FORMULA_SIGN})")
# Text that a spreadsheet would read as a number, a date or a boolean.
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
        # XlsxWriter takes this for its own markup, and escapes it only if it comes in pieces.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:])
    else:
        sheet.write_string(row, column, text)


def _kept_as_text(nickname: str) -> str:
    guarded = _FORMULA_START.sub("'", nickname)
    return f"'{guarded}" if _NOT_TEXT.match(nickname) else guarded


_STATUS = {NoSuchContest: 404, TooFast: 429, StorageFault: 503}
_FORMATS = {
    "csv": (csv_file, "text/csv"),
    "xlsx": (xlsx_file, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}


async def _table(request: Request) -> Response:
    scope = request.scope
    extension = request.path_params["extension"]
    if extension not in _FORMATS:
        return PlainTextResponse("A table can be downloaded as table.xlsx or table.csv.", 404)
    try:
        address = address_of(scope)
        runtime().limits.forms.spend(address)
        account = await service(Sessions).account(scope[SESSION_ID])
        account_id = account.person_id if account else ""
        tab = Caller(scope[PERSON_ID], "download", account_id=account_id, address=address)
        view = await service(ContestTables).view_as_maker(tab, request.path_params["code"])
    except Refusal as refusal:
        status = next((_STATUS[kind] for kind in _STATUS if isinstance(refusal, kind)), 403)
        return PlainTextResponse(str(refusal), status)
    write_file, media_type = _FORMATS[extension]
    attachment = f'attachment; filename="contest-{view.table.contest.id}.{extension}"'
    return Response(
        await asyncio.to_thread(write_file, view.table),
        media_type=media_type,
        headers={"content-disposition": attachment},
    )


TABLE_FILE = Route("/contest/{code}/table.{extension}", _table)
