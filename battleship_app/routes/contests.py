"""The download of a contest's table."""

import asyncio

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from battleship_app.errors import Refusal
from battleship_app.presenters.contests.table_file import csv_file, xlsx_file
from battleship_app.routes.proxies import address_of
from battleship_app.services.accounts.sessions import Sessions
from battleship_app.services.caller import PERSON_ID, SESSION_ID, Caller
from battleship_app.services.contests.contest_codes import NoSuchContest
from battleship_app.services.contests.contest_tables import ContestTables
from battleship_app.services.runtime.rate_limit import TooFast
from battleship_app.services.runtime.runtime import runtime, service
from battleship_app.storage.database import StorageFault

_STATUS = {NoSuchContest: 404, TooFast: 429, StorageFault: 503}
_FORMATS = {
    "csv": (csv_file, "text/csv"),
    "xlsx": (xlsx_file, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}


async def _table(request: Request) -> Response:
    scope, extension = request.scope, request.path_params["extension"]
    if extension not in _FORMATS:
        return PlainTextResponse("A table can be downloaded as table.xlsx or table.csv.", 404)
    try:
        runtime().limits.forms.spend(address := address_of(scope))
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
