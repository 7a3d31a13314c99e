"""The leaderboard: the best ranked players on each ladder, and the viewer's own place."""

from contextlib import suppress
from typing import Any

import reflex as rx

from battleship_app.accounts.player_actions import avatar, name_with_actions
from battleship_app.accounts.public_names import MembersOnly
from battleship_app.core.runtime import service
from battleship_app.errors import Refusal
from battleship_app.online.ratings.ratings import GAMES_TO_BE_RANKED
from battleship_app.online.ratings.standing_text import Ranking, RankingRow, ranking
from battleship_app.online.ratings.standings import Standings
from battleship_app.play.wording.catalogue import LADDERS
from battleship_app.web.components.controls import link_button
from battleship_app.web.components.frame import frame, heading
from battleship_app.web.components.text import text, verbatim
from battleship_app.web.page_state import PageState, server_only

_HOW_TO_BE_RANKED = (
    f"A player is ranked after {GAMES_TO_BE_RANKED} rated games. "
    "A rating with “?” is new, and can still move fast."
)
_NOBODY = "Nobody is ranked yet. You could be the first."


class LeaderboardState(PageState):
    rankings: rx.Field[list[Ranking]] = rx.field(default_factory=list)
    is_empty: rx.Field[bool] = rx.field(False)
    has_leaders: rx.Field[bool] = rx.field(False)

    @rx.event(background=True)
    @server_only
    async def look_for_leaders(self) -> None:
        """For the lobby's link, which is not shown while it would lead to nobody."""
        with suppress(Refusal):
            if await service(Standings).has_leaders(self._tab()):
                async with self:
                    self.has_leaders = True

    @rx.event
    @server_only
    async def load(self) -> Any:
        await self.clear()
        try:
            ladders = await service(Standings).leaderboard(self._tab(), LADDERS)
        except MembersOnly:
            return rx.redirect(self.login_url, replace=True)
        except Refusal as refusal:
            return self._refuse(refusal)
        self.rankings = [
            ranking(LADDERS[name], ladder, self._server(), signed_in=bool(self.username))
            for name, ladder in ladders.items()
            if ladder.leaders or ladder.own
        ]
        self.is_empty = not self.rankings
        return None


def leaderboard_link() -> rx.Component:
    link = link_button("Leaderboard", "/leaderboard", kind="quiet")
    return rx.cond(LeaderboardState.has_leaders, link)


def leaderboard_page() -> rx.Component:
    page = rx.el.div(
        rx.el.div(
            heading("Leaderboard"),
            rx.el.p(_HOW_TO_BE_RANKED, class_name="lead"),
        ),
        rx.el.div(rx.foreach(LeaderboardState.rankings, _ranking), class_name="rating-cards"),
        rx.cond(LeaderboardState.is_empty, rx.el.p(_NOBODY, class_name="lead")),
        class_name="player-page",  # the two pages share a layout
        data_screen="leaderboard",
    )
    return frame(rx.cond(rx.State.is_hydrated, page))


def _ranking(ranking: rx.vars.ObjectVar[Ranking]) -> rx.Component:
    titles = (rx.el.th(title, scope="col") for title in ("#", "Player", "Rating", "Games"))
    return rx.el.section(
        rx.el.h2(text(ranking.title)),
        rx.cond(ranking.own_place, rx.el.p(text(ranking.own_place), class_name="own-place")),
        rx.cond(
            ranking.rows,
            rx.el.table(
                rx.el.thead(rx.el.tr(*titles)),
                rx.el.tbody(rx.foreach(ranking.rows, _row)),
                class_name="ranking",
            ),
            rx.el.p(_NOBODY, class_name="empty"),
        ),
        class_name="card",
        aria_label=ranking.title,
    )


def _row(row: rx.vars.ObjectVar[RankingRow]) -> rx.Component:
    return rx.el.tr(
        rx.el.td(verbatim(row.place)),
        rx.el.td(rx.el.div(avatar(row.profile), name_with_actions(row.profile))),
        rx.el.td(verbatim(row.rating)),
        rx.el.td(verbatim(row.games)),
        data_own=row.own,
    )
