"""The host's page. To anyone else it looks like a page that does not exist."""

from typing import Any

import reflex as rx

from battleship_app.accounts.player_actions import avatar, name_link
from battleship_app.accounts.profile_queries import ProfileData
from battleship_app.accounts.reports.report_dialog import ASKED, asking_button
from battleship_app.admin.admin import MUTE_HOURS
from battleship_app.admin.admin_state import AdminState
from battleship_app.admin.admin_text import (
    AccountEntry,
    ContestEntry,
    LinkEntry,
    LogEntry,
    QuotedLine,
    ReportEntry,
)
from battleship_app.admin.moderation import MOST_USES
from battleship_app.contests.choices import LENGTHS
from battleship_app.social.feed import LONGEST_SEARCH
from battleship_app.web.components.controls import (
    actions,
    button,
    cancel_button,
    dialog,
    disclosure,
    link_button,
    question,
)
from battleship_app.web.components.fields import TYPING_PAUSE_MS, copyable, text_field
from battleship_app.web.components.frame import frame, heading
from battleship_app.web.components.text import text, verbatim, with_names
from battleship_app.web.components.timers import Until, When
from battleship_app.web.missing_page import no_such_page

_COUNTS = {
    "Now": {"online": "Players online", "under-way": "Games under way", "accounts": "Accounts"},
    "The last 7 days": {"players": "Have played", "games": "Games", "new-accounts": "New accounts"},
}


def admin_title() -> rx.Var[str]:
    titles = {
        "granted": "Admin · Battleship",
        "refused": "No such page · Battleship",
        "": "Battleship",
    }
    return rx.Var.create(titles)[AdminState.access].to(str)


def admin_page() -> rx.Component:
    page = rx.el.div(
        heading("Admin"),
        *(_counts(title, counts) for title, counts in _COUNTS.items()),
        rx.el.div(_reports(), rx.cond(AdminState.needs_links, _links()), _log()),
        _search(),
        _account_dialogs(),
        _reopen_dialog(),
        _rename_dialog("rename-contest", AdminState.rename_contest),
        class_name="player-page admin",
        data_screen="admin",
    )
    shown = rx.match(
        AdminState.access, ("granted", page), ("refused", no_such_page()), rx.fragment()
    )
    return frame(rx.cond(rx.State.is_hydrated, rx.fragment(shown)))


def admin_card() -> rx.Component:
    """The lobby's link to the page, which only an admin gets."""
    card = rx.el.section(
        rx.el.div(rx.el.h2("Your site"), text(AdminState.open_reports)),
        link_button("Admin", "/admin"),
        class_name="card admin-card",
    )
    return rx.cond(AdminState.open_reports, card)


def _card(title: Any, *content: rx.Component) -> rx.Component:
    return rx.el.section(rx.el.h2(text(title), tab_index=-1), *content, class_name="card")


def _listed(rows: Any, row: Any, if_none: str = "") -> rx.Component:
    none = rx.el.p(if_none, class_name="empty") if if_none else rx.fragment()
    return rx.cond(rows, rx.el.div(rx.foreach(rows, row), class_name="admin-list"), none)


def _counts(title: str, counts: dict[str, str]) -> rx.Component:
    figures = (
        rx.el.div(
            rx.el.dt(label), rx.el.dd(verbatim(AdminState.site_counts[name]), data_count=name)
        )
        for name, label in counts.items()
    )
    return _card(title, rx.el.dl(*figures))


def _reports() -> rx.Component:
    closed = rx.fragment(
        disclosure("Closed reports", "closed-reports"),
        rx.el.div(
            rx.foreach(AdminState.closed_reports, _report),
            class_name="admin-list",
            custom_attrs={"id": "closed-reports"},
        ),
    )
    return _card(
        AdminState.open_reports,
        _listed(AdminState.reports, _report, "What players report arrives here."),
        rx.cond(AdminState.closed_reports, closed),
    )


def _report(report: rx.vars.ObjectVar[ReportEntry]) -> rx.Component:
    def line(quoted: rx.vars.ObjectVar[QuotedLine]) -> rx.Component:
        return rx.el.p(
            rx.el.bdi(verbatim(quoted.name)),
            " ",
            rx.el.bdi(text(quoted.text)),
            data_reported=quoted.is_reported,
        )

    remove = button("Remove nickname", on_click=AdminState.remove_nickname(report.id).temporal)
    if_open = rx.el.div(
        rx.cond(report.is_nickname, remove),
        button("Close report", on_click=AdminState.close_report(report.id).temporal),
        class_name="admin-buttons",
    )
    if_closed = rx.el.div(
        asking_button("Reopen", "reopen", report.id, report.subject),
        rx.el.strong("Closed"),
        class_name="admin-buttons closed-mark",
    )
    picture = rx.el.figure(
        rx.el.img(src=report.picture, alt="", loading="lazy", class_name="avatar"),
        rx.el.figcaption(rx.el.small("Their picture when it was reported")),
    )
    return rx.el.article(
        rx.el.h3(rx.el.bdi(verbatim(report.subject)), text(f" · {report.place}")),
        rx.el.small(
            with_names([report.reporter], text(f"From {report.reporter} · ")),
            When.create(at=report.at),
        ),
        rx.cond(report.note, rx.el.p(rx.el.q(text(report.note)))),
        rx.cond(report.lines, rx.el.blockquote(rx.foreach(report.lines, line))),
        rx.cond(report.picture, picture),
        rx.foreach(report.contests, _contest),
        rx.cond(
            report.account.to(AccountEntry).email,
            _account_row(report.account),
            rx.el.small(
                text(rx.cond(report.contests, "Its maker has no account.", "They have no account."))
            ),
        ),
        rx.cond(report.is_closed, if_closed, if_open),
        data_report=report.subject,
        data_closed=report.is_closed,
        key=report.id,
    )


def _search() -> rx.Component:
    field = text_field(
        "Find an account or a contest",
        "search",
        type="search",
        placeholder="Part of a name or an email, or a code",
        max_length=LONGEST_SEARCH,
        on_change=AdminState.search_site.debounce(TYPING_PAUSE_MS).temporal,
    )
    return _card(
        "Search",
        field,
        rx.el.h3("Accounts"),
        _listed(AdminState.found_accounts, _account_row, "None found."),
        rx.el.h3("Contests"),
        _listed(AdminState.found_contests, _contest, "None found."),
    )


def _contest(contest: rx.vars.ObjectVar[ContestEntry]) -> rx.Component:
    return rx.el.div(
        rx.el.div(
            rx.el.a(rx.el.bdi(verbatim(contest.name)), href=contest.url, class_name="player-name"),
            rx.el.small(
                verbatim(contest.code), text(f" · {contest.stage} · "), When.create(at=contest.at)
            ),
        ),
        asking_button("Rename", "rename-contest", contest.code, contest.name),
        class_name="admin-row",
        data_contest=contest.code,
        key=contest.code,
    )


def _links() -> rx.Component:
    def link(entry: rx.vars.ObjectVar[LinkEntry]) -> rx.Component:
        ends = rx.el.small(
            with_names([entry.made_by], text(f"By {entry.made_by} · ends ")),
            Until.create(seconds=entry.seconds_left),
        )
        return rx.el.div(
            rx.el.div(text(entry.text), ends),
            button("Withdraw", on_click=AdminState.withdraw_link(entry.id).temporal),
            class_name="admin-row",
            key=entry.id,
        )

    form = rx.el.form(
        text_field(
            "For how many people",
            "uses",
            type="number",
            min=1,
            max=MOST_USES,
            default_value="1",
            required=True,
        ),
        button("Make a sign-up link", type="submit"),
        on_submit=AdminState.make_link.temporal,
        class_name="copyable",
    )
    return _card(
        "Sign-up links",
        rx.el.p(
            "Registration is closed, so a newcomer needs one. It is shown only once.",
            class_name="empty",
        ),
        form,
        rx.cond(AdminState.new_link, copyable("Sign-up link", "link", AdminState.new_link)),
        _listed(AdminState.sign_up_links, link),
    )


def _log() -> rx.Component:
    def line(entry: rx.vars.ObjectVar[LogEntry]) -> rx.Component:
        return rx.el.p(
            rx.el.b(verbatim(entry.by)),
            " ",
            verbatim(entry.what),
            text(" "),
            rx.el.small(When.create(at=entry.at)),
            data_logged=True,
        )

    return _card("Log", _listed(AdminState.admin_log, line, "Nothing yet."))


def _account_row(entry: Any) -> rx.Component:
    account = entry.to(AccountEntry)
    profile = account.profile.to(ProfileData)

    def asking(label: str, name: str) -> rx.Component:
        return asking_button(label, name, profile.id, profile.name)

    unmute = button("Unmute", on_click=AdminState.mute_account(profile.id, 0).temporal)
    unban = button("Unban", on_click=AdminState.set_banned(profile.id, False).temporal)
    return rx.el.div(
        avatar(profile),
        rx.el.div(
            name_link(profile),
            rx.el.small(verbatim(account.email)),
            rx.cond(account.marks, rx.el.small(text(account.marks), class_name="account-marks")),
        ),
        rx.el.div(
            rx.cond(account.has_picture, asking("Remove picture", "remove-picture")),
            asking("Rename", "rename-account"),
            rx.cond(account.is_muted, unmute, asking("Mute", "mute")),
            rx.cond(account.is_banned, unban, rx.cond(~account.is_admin, asking("Ban", "ban"))),
            class_name="admin-buttons",
        ),
        class_name="admin-row",
        data_account=profile.name,
        key=profile.id,
    )


def _account_dialogs() -> rx.Component:
    key, name = ASKED["id"], ASKED["name"]
    mutes = (
        button(
            LENGTHS[hours], data_closes=True, on_click=AdminState.mute_account(key, hours).temporal
        )
        for hours in MUTE_HOURS
    )
    return with_names(
        [name],
        question(
            "ban",
            f"Ban {name}?",
            "They are logged out, resign their games, and are hidden. You can unban them later.",
            confirm="Ban",
            on_confirm=AdminState.set_banned(key, True).temporal,
        ),
        dialog(
            "mute",
            f"Mute {name}?",
            rx.el.p("They can play, but not write, or change their name or picture, for:"),
            actions(cancel_button(), *mutes),
        ),
        question(
            "remove-picture",
            f"Remove the picture of {name}?",
            "It is deleted, and they get the default one.",
            confirm="Remove picture",
            on_confirm=AdminState.remove_picture(key).temporal,
        ),
        _rename_dialog("rename-account", AdminState.rename_account),
    )


def _reopen_dialog() -> rx.Component:
    """It asks first, so that a double click cannot act on a report that has moved meanwhile."""
    reopen = AdminState.reopen_report(ASKED["id"]).temporal
    confirm = button("Reopen", kind="primary", data_closes=True, on_click=reopen)
    title = f"Reopen the report about {ASKED['name']}?"
    return with_names([ASKED["name"]], dialog("reopen", title, actions(cancel_button(), confirm)))


def _rename_dialog(name: str, handler: Any) -> rx.Component:
    form = rx.el.form(
        text_field("New name", "name", required=True, max_length=200),
        actions(cancel_button(), button("Rename", kind="primary", type="submit", data_closes=True)),
        on_submit=lambda form: handler(ASKED["id"], form).temporal,
        reset_on_submit=True,
    )
    return dialog(name, f"Rename {ASKED['name']}", form)
