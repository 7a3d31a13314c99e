"""The host's page. The service refuses everyone else, in every handler."""

from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from functools import partial
from typing import Any

import reflex as rx

from battleship_app.admin import admin_text
from battleship_app.admin.admin import Admin, NoSuchPage, Overview
from battleship_app.admin.admin_text import (
    AccountEntry,
    ContestEntry,
    LinkEntry,
    LogEntry,
    ReportEntry,
)
from battleship_app.core.runtime import service
from battleship_app.core.settings import settings
from battleship_app.errors import Refusal
from battleship_app.web.page_state import PageState, server_only
from battleship_app.web.urls import sign_up_url


class AdminState(PageState):
    access: rx.Field[str] = rx.field("")
    """granted or refused, once that is known."""
    site_counts: rx.Field[dict[str, int]] = rx.field(default_factory=dict)
    open_reports: rx.Field[str] = rx.field("")
    reports: rx.Field[list[ReportEntry]] = rx.field(default_factory=list)
    closed_reports: rx.Field[list[ReportEntry]] = rx.field(default_factory=list)
    found_accounts: rx.Field[list[AccountEntry]] = rx.field(default_factory=list)
    found_contests: rx.Field[list[ContestEntry]] = rx.field(default_factory=list)
    needs_links: rx.Field[bool] = rx.field(False)
    sign_up_links: rx.Field[list[LinkEntry]] = rx.field(default_factory=list)
    new_link: rx.Field[str] = rx.field("")
    admin_log: rx.Field[list[LogEntry]] = rx.field(default_factory=list)

    _search: str = ""

    @rx.event
    @server_only
    async def load(self) -> Any:
        await self.clear()
        return AdminState.watch

    @rx.event(background=True)
    @server_only
    async def watch(self) -> None:
        await self._watch(self._overviews, self._show, self._show_refusal)

    @rx.event(background=True)
    @server_only
    async def watch_report_count(self) -> None:
        """For the lobby's link to the page."""
        await self._watch(
            partial(service(Admin).watch_report_count, self._tab()),
            lambda count: self._update(open_reports=admin_text.open_reports(count)),
            lambda _refusal: self._update(open_reports=""),
        )

    @rx.event
    async def search_site(self, text: str) -> None:
        with self._refusing():
            await self._find(text)

    @rx.event
    async def set_banned(self, account_id: str, banned: bool) -> None:
        with self._refusing():
            await service(Admin).set_banned(self._tab(), account_id, banned)

    @rx.event
    async def mute_account(self, account_id: str, hours: int) -> None:
        with self._refusing():
            await service(Admin).mute(self._tab(), account_id, hours)

    @rx.event
    async def rename_account(self, account_id: str, form: dict[str, str]) -> None:
        with self._refusing():
            await service(Admin).rename(self._tab(), account_id, form.get("name", ""))

    @rx.event
    async def remove_picture(self, account_id: str) -> None:
        with self._refusing():
            await service(Admin).remove_picture(self._tab(), account_id)

    @rx.event
    async def rename_contest(self, code: str, form: dict[str, str]) -> None:
        with self._refusing():
            await service(Admin).rename_contest(self._tab(), code, form.get("name", ""))

    @rx.event
    async def close_report(self, report_id: str) -> None:
        with self._refusing():
            await service(Admin).close_report(self._tab(), report_id)

    @rx.event
    async def reopen_report(self, report_id: str) -> None:
        with self._refusing():
            await service(Admin).reopen_report(self._tab(), report_id)

    @rx.event
    async def remove_nickname(self, report_id: str) -> None:
        with self._refusing():
            await service(Admin).remove_nickname(self._tab(), report_id)

    @rx.event
    async def make_link(self, form: dict[str, str]) -> None:
        typed = form.get("uses", "").strip()
        with self._refusing():
            uses = int(typed) if typed.isdecimal() and len(typed) < 10 else 0
            token = await service(Admin).make_link(self._tab(), uses)
            self.new_link = (self._network_site() or self._site()) + sign_up_url(token)

    @rx.event
    async def withdraw_link(self, link_id: str) -> None:
        with self._refusing():
            await service(Admin).withdraw_link(self._tab(), link_id)
            self.new_link = ""

    async def _overviews(self) -> AsyncGenerator[Overview, None]:
        """Repeats the search for each, since an action may have changed what it found."""
        async with aclosing(service(Admin).watch(self._tab())) as overviews:
            async for overview in overviews:
                async with self:
                    with suppress(Refusal):  # the next overview shows the cause
                        await self._find(self._search)
                yield overview

    async def _find(self, text: str) -> None:
        found = await service(Admin).search(self._tab(), text)
        self._search = text
        self._update(
            found_accounts=[
                admin_text.account_entry(each, self._server()) for each in found.accounts
            ],
            found_contests=admin_text.contests(found),
        )

    def _show(self, overview: Overview) -> None:
        reports, closed = admin_text.reports(overview, self._server(), self.get_value("reports"))
        self._update(
            access="granted",
            site_counts=admin_text.counts(overview),
            open_reports=admin_text.open_reports(overview.open_reports),
            reports=reports,
            closed_reports=closed,
            needs_links=not settings().registration_is_open,
            sign_up_links=admin_text.links(overview),
            admin_log=admin_text.log(overview),
        )

    def _show_refusal(self, refusal: Refusal) -> None:
        if isinstance(refusal, NoSuchPage):
            self.reset()
            self.access = "refused"
        else:
            self._refuse(refusal)
