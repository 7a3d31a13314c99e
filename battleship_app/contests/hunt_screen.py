"""What a hunt's screen has beside its grid: the daily's medal, or a contest's rivals and place."""

from functools import partial
from typing import Any

import reflex as rx

from battleship_app.contests.hunts import Hunts, OwnTable
from battleship_app.contests.table.events import EventLine
from battleship_app.contests.table.own_place_text import (
    FinalResult,
    RivalRow,
    Rivals,
    final_result,
    rivals,
)
from battleship_app.core.runtime import service
from battleship_app.games.hunts import is_daily
from battleship_app.games.match_view import MatchView
from battleship_app.games.medals import MOST_MISSES, Medal, medal_for
from battleship_app.play.game_screen import MEDAL
from battleship_app.play.game_state import IS_HUNT, IS_OVER, GameState
from battleship_app.web.components.effects import celebration
from battleship_app.web.components.text import text, verbatim, with_names
from battleship_app.web.page_state import PageState, server_only


class RivalsState(PageState):
    hunter: rx.Field[str] = rx.field("")
    """The nickname of the player whose hunt it is."""
    rivals: rx.Field[Rivals] = rx.field(default_factory=Rivals)
    final_result: rx.Field[FinalResult] = rx.field(default_factory=FinalResult)

    @rx.event(background=True)
    @server_only
    async def watch(self, match_id: str) -> None:
        await self._watch(partial(service(Hunts).watch_table, self._tab(), match_id), self._show)

    def _show(self, own: OwnTable) -> None:
        table, position = own
        if position is None:
            self._update(rivals={}, final_result={})
            return
        standing = table.standings[position]
        self._update(
            hunter=standing.entrant.nickname,
            rivals=rivals(table, position),
            final_result=final_result(table, standing),
        )


_RIVALS: Any = RivalsState.rivals.to(Rivals)
FINAL: Any = RivalsState.final_result.to(FinalResult)
_IN_CONTEST = IS_HUNT & ~MEDAL.bool()


def start_rivals(view: MatchView) -> Any:
    is_contest = view.contest_id and not is_daily(view.contest_id)
    return RivalsState.watch(view.match_id) if is_contest else None


def shells() -> rx.Component:
    """One for each miss that still allows a medal. The headline says the same in words."""
    misses = GameState.words["misses"].to(int)
    row = (
        rx.el.i(data_won=medal_for(miss).value, data_spent=misses >= miss)
        for miss in range(1, MOST_MISSES[Medal.BRONZE] + 1)
    )
    shown = rx.el.div(*row, class_name="shells", data_medal=MEDAL, aria_hidden="true")
    return rx.cond(MEDAL.bool() & ~IS_OVER, shown)


def above_headline() -> rx.Component:
    medal = rx.el.p(
        verbatim(GameState.moves, data_stat="shots", data_of=1),
        rx.el.small("shots"),
        class_name="medal",
        data_medal=MEDAL,
        data_won=MEDAL,
    )
    place = rx.el.div(
        rx.el.p(text(FINAL.title), class_name="verdict", data_place=FINAL.place),
        rx.el.p(text(FINAL.detail), class_name="margin"),
        aria_live="polite",
    )
    return rx.fragment(
        rx.cond(MEDAL.bool() & IS_OVER, medal),
        rx.cond(IS_OVER & FINAL.title.bool(), place),
        rx.cond(_IN_CONTEST, celebration(FINAL.place == 1)),
    )


def hunter() -> rx.Component:
    """The player's nickname, so that nobody fires in another's hunt on a shared device."""
    return rx.cond(RivalsState.hunter, rx.el.bdi(verbatim(RivalsState.hunter), class_name="hunter"))


def rivals_under_grid() -> rx.Component:
    return rx.cond(_IN_CONTEST & ~IS_OVER, nearest_rivals())


def nearest_rivals() -> rx.Component:
    """The list has its full height from the start, so that it never moves the grid."""

    def row(each: Any) -> rx.Component:
        each = each.to(RivalRow)
        return rx.el.li(
            rx.el.bdi(verbatim(each.name)),
            rx.el.progress(value=each.progress, max=100, aria_label="Cells hit"),
            rx.el.small(verbatim(each.shots), text(rx.cond(each.shots == 1, " shot", " shots"))),
            data_rival=rx.cond(each.is_own, None, each.name),
            key=each.name,
        )

    event = _RIVALS.event.to(EventLine)
    return rx.el.section(
        rx.el.p(rx.cond(event.text, with_names([event.name], text(event.text)))),
        rx.el.ol(rx.cond(_RIVALS.rows, rx.foreach(_RIVALS.rows, row))),
        class_name="rivals",
        aria_label="Nearest rivals",
    )
