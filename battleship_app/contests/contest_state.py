"""The State of the daily fleet's page, and of a contest's forms and its table."""

from collections.abc import AsyncIterator
from contextlib import suppress
from datetime import date
from typing import Any
from urllib.parse import urlencode

import reflex as rx

from battleship_app.contests.choices import contest_choices, contest_plan
from battleship_app.contests.contest_codes import NoSuchContest
from battleship_app.contests.contests import Contests
from battleship_app.contests.daily import Daily
from battleship_app.contests.entrants import LONGEST_NICKNAME, Entrants
from battleship_app.contests.table import table_text
from battleship_app.contests.table.contest_tables import ContestTables, ContestView
from battleship_app.contests.table.events import EventLine, latest_event
from battleship_app.contests.table.ranking import ContestStage
from battleship_app.contests.table.table_rows import NO_ROWS, RowEdits, Rows, row_edits, rows_of
from battleship_app.contests.table.table_text import About, MakersLists
from battleship_app.core.caller import Caller
from battleship_app.core.runtime import service
from battleship_app.errors import Refusal
from battleship_app.online.invites.invites import Invites
from battleship_app.play.match.matches import Stale
from battleship_app.web.page_state import PageState, server_only, watching
from battleship_app.web.urls import contest_url, game_url, invite_url

LONGEST_PASTE = 500
"""In the field for a code, which also takes a link."""


class ContestState(PageState):
    contest_form: rx.Field[str] = rx.field("")
    """The page's form: new, join, or none."""
    contest_choices: rx.Field[dict[str, str]] = rx.field(default_factory=dict)
    typed_code: rx.Field[str] = rx.field("")
    contest: rx.Field[About] = rx.field(default_factory=About)
    table_edits: rx.Field[RowEdits] = rx.field(default_factory=RowEdits)
    """The latest change to the table. The page keeps the rows, so a shot sends only its own."""
    has_unsettled_tie: rx.Field[bool] = rx.field(False)
    latest_event: rx.Field[EventLine] = rx.field(default_factory=EventLine)
    makers_lists: rx.Field[MakersLists] = rx.field(default_factory=MakersLists)
    tools_used: rx.Field[int] = rx.field(0)
    """The maker's menu closes when this count goes up, so that it is not left on the projector."""
    seconds_left: rx.Field[float] = rx.field(0.0)
    new_nickname: rx.Field[str] = rx.field("")
    """What was typed at /join by someone who may be a new player on this device."""
    table_file_url: rx.Field[str] = rx.field("")
    no_contest: rx.Field[str] = rx.field("")
    no_daily: rx.Field[str] = rx.field("")
    """Why the daily fleet cannot be played."""

    _made: str = ""
    _rows: Rows = NO_ROWS

    @rx.event
    @server_only
    async def load_daily(self) -> Any:
        await self.clear()
        try:
            day = _parse_date(self._address().query.get("date", ""))
            match_id = await service(Daily).play(self._tab(), self._time_zone(), day)
        except Refusal as refusal:
            self.no_daily = str(refusal)
            return None
        return rx.redirect(game_url(match_id), replace=True)

    @rx.event
    @server_only
    async def load_new(self) -> None:
        await self.clear()
        self.contest_form = "new"
        self.contest_choices = contest_choices(self._address().query)

    @rx.event
    @server_only
    async def load_join(self) -> None:
        await self.clear()
        self.contest_form = "join"
        self.typed_code = self._address().query.get("code", "")[:LONGEST_PASTE]

    @rx.event
    @server_only
    async def load(self) -> Any:
        await self.clear()
        self.new_nickname = self._address().query.get("nickname", "")[:LONGEST_NICKNAME]
        return ContestState.watch

    @rx.event(background=True)
    @server_only
    async def watch(self) -> AsyncIterator[Any]:
        # Not `_watch`: this goes on after a redirect, and takes the lock only if a var changes.
        tab = self._tab()
        code = self._address().subject
        site = self._network_site() or self._site()
        server = self._server()
        before: ContestView | None = None
        shown: dict[str, Any] = {}
        async with watching(service(ContestTables).watch, tab, code) as views:
            async for view in views:
                if isinstance(view, Refusal):
                    async with self:
                        self._show_refusal(view)
                    shown = {}
                    continue
                # Hundreds of pages do this for each shot, and every use of the State is slow.
                values = _page_values(view, site, server)
                changed = {name: each for name, each in values.items() if each != shown.get(name)}
                # The browser counts down by itself, so it is told only of a new deadline.
                if not before or before.table.changes_at != view.table.changes_at:
                    changed["seconds_left"] = table_text.seconds_left(view)
                if "_rows" in changed:
                    changed["table_edits"] = row_edits(shown.get("_rows", NO_ROWS), values["_rows"])
                if changed:
                    async with self:
                        for name, value in changed.items():
                            setattr(self, name, value)
                if address := await _where_next(tab, before, view):
                    yield rx.redirect(address, replace=before is None)
                before = view
                shown = values

    @rx.event
    def resend_table(self) -> None:
        """For a page that has missed an edit."""
        with self._refusing():
            if not self._rows.version:
                raise Stale
            self.table_edits = row_edits(NO_ROWS, self._rows)

    @rx.event
    async def create_contest(self, form: dict[str, str]) -> Any:
        with self._refusing():
            if self.contest_form != "new":
                raise Stale
            if not self._made:  # a second click leads to the same contest
                self._made = await service(Contests).create(
                    self._tab(contest_url), contest_plan(form)
                )
            return rx.redirect(contest_url(self._made), replace=True)

    @rx.event
    async def join_contest(self, form: dict[str, str]) -> Any:
        with self._refusing():
            on_join_page = self.contest_form == "join"
            typed = form.get("code", "") if on_join_page else self._code()
            tab = self._tab()
            nickname = form.get("nickname", "")
            if on_join_page and (invite := await service(Invites).with_short_code(tab, typed)):
                return rx.redirect(invite_url(invite, "" if tab.username else nickname))
            return await self._join(typed, nickname, as_new_player=False)

    @rx.event
    async def add_player(self, form: dict[str, str]) -> Any:
        with self._refusing():
            return await self._join(self._code(), form.get("nickname", ""), as_new_player=True)

    @rx.event
    async def start_contest(self) -> None:
        with self._refusing():
            await service(Contests).start(self._tab(), self._code())

    @rx.event
    async def keep_open(self) -> None:
        with self._refusing():
            await service(Contests).keep_open(self._tab(), self._code())

    @rx.event
    async def let_in(self, entrant_id: str) -> None:
        with self._refusing():
            await service(Contests).let_in(self._tab(), self._code(), entrant_id)

    @rx.event
    async def close_contest(self) -> None:
        with self._refusing():
            await service(Contests).close(self._tab(), self._code())
            self.tools_used += 1

    @rx.event
    async def rerun_contest(self) -> Any:
        with self._refusing():
            rerun = await service(Contests).run_again(self._tab(), self._code())
            return rx.redirect(contest_url(rerun))

    @rx.event
    async def rename_entrant(self, form: dict[str, str]) -> None:
        with self._refusing():
            who, nickname = form.get("entrant", ""), form.get("nickname", "")
            await service(Contests).rename_entrant(self._tab(), self._code(), who, nickname)

    @rx.event
    async def remove_entrant(self, form: dict[str, str]) -> None:
        with self._refusing():
            who = form.get("entrant", "")
            await service(Contests).remove_entrant(self._tab(), self._code(), who)
            self.tools_used += 1

    async def _join(self, typed_code: str, nickname: str, *, as_new_player: bool) -> Any:
        entrants = service(Entrants)
        code, entrant_id = await entrants.join(
            self._tab(contest_url), typed_code, nickname, as_new_player=as_new_player
        )
        if entrant_id and (match_id := await entrants.next_hunt(self._tab(), code, entrant_id)):
            return rx.redirect(game_url(match_id))
        if self._address().path == contest_url(code):
            self.new_nickname = ""
            return None
        # That page says who is in, and offers *New player*.
        query = f"?{urlencode({'nickname': nickname})}" if nickname and not entrant_id else ""
        return rx.redirect(contest_url(code) + query)

    def _code(self) -> str:
        if code := self.get_value("contest").get("code"):
            return code
        raise Stale

    def _show_refusal(self, refusal: Refusal) -> None:
        if self.get_value("contest") and not isinstance(refusal, NoSuchContest):
            self._refuse(refusal)  # the table stays up
        else:
            self._update(contest={}, no_contest=str(refusal))


CONTEST: Any = ContestState.contest.to(About)


def _parse_date(text: str) -> date | None:
    try:
        return date.fromisoformat(text) if text else None
    except ValueError:
        raise Refusal("A date is written as in 2030-01-31.") from None


def _page_values(view: ContestView, site: str, server: str) -> dict[str, Any]:
    """The vars of ContestState that follow from the view alone."""
    return {
        "contest": table_text.about(view, site),
        "has_unsettled_tie": view.table.has_unsettled_tie,
        "latest_event": latest_event(view.table),
        "makers_lists": table_text.makers_lists(view),
        "table_file_url": f"{server}{contest_url(view.table.contest.id)}/table.xlsx",
        "no_contest": "",
        "_rows": rows_of(view.table),
    }


async def _where_next(tab: Caller, before: ContestView | None, view: ContestView) -> str | None:
    """Where to send a player's page: into the hunt once they may begin, or to the next round.

    The maker's page stays, because it may be on a projector.
    """
    contest = view.table.contest
    if not view.own or view.is_maker:
        return None
    if before and contest.rerun_id and not before.table.contest.rerun_id:
        return contest_url(contest.rerun_id)
    newest = view.own[-1]
    if view.table.stage is not ContestStage.OPEN or newest.finished or newest.under_way:
        return None
    if before:
        was_let_in = newest.entrant.id in {each.id for each in before.awaiting}
        may_begin_now = before.table.stage is not ContestStage.OPEN or was_let_in
    else:  # the page may have been offline, or closed, at the start
        may_begin_now = contest.waits_for_maker and len(view.own) == 1
    if may_begin_now:
        with suppress(Refusal):  # the page has a button for another try
            match_id = await service(Entrants).next_hunt(tab, contest.id, newest.entrant.id)
            return game_url(match_id) if match_id else None
    return None
