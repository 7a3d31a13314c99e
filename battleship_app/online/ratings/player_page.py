"""A player's public page: totals, ratings and past games."""

from typing import Any

import reflex as rx

from battleship_app.accounts.account_state import AccountState
from battleship_app.accounts.player_actions import actions_at, avatar, player_actions
from battleship_app.accounts.profile_queries import ProfileData, no_profile, profile_data
from battleship_app.accounts.public_names import MembersOnly
from battleship_app.accounts.reports.reports import Place
from battleship_app.core.runtime import service
from battleship_app.errors import Refusal
from battleship_app.games.records import FORMER_PLAYER
from battleship_app.online.ratings.standing_text import (
    GameLine,
    LadderCard,
    Pager,
    game_line,
    ladder_cards,
    pager,
    totals,
)
from battleship_app.online.ratings.standings import PlayerPage, Standings
from battleship_app.social.feed import SocialFeed
from battleship_app.social.friends import Relation, Tie
from battleship_app.social.social_state import SocialState
from battleship_app.web.components.controls import button, link_button
from battleship_app.web.components.frame import frame, heading
from battleship_app.web.components.plot import plot
from battleship_app.web.components.text import text, verbatim, with_names
from battleship_app.web.components.timers import When
from battleship_app.web.missing_page import missing
from battleship_app.web.page_state import PageState, server_only
from battleship_app.web.plots import Plot


class PlayerPageState(PageState):
    subject: rx.Field[ProfileData] = rx.field(default_factory=no_profile)
    relation: rx.Field[str] = rx.field("")
    """The value of a Tie. Empty for a guest, on one's own page, and until it is known."""
    request_id: rx.Field[str] = rx.field("")
    no_record: rx.Field[str] = rx.field("")
    totals: rx.Field[list[list[str]]] = rx.field(default_factory=list)
    ladders: rx.Field[list[LadderCard]] = rx.field(default_factory=list)
    past_games: rx.Field[list[GameLine]] = rx.field(default_factory=list)
    pager: rx.Field[Pager] = rx.field(default_factory=lambda: Pager(text="", newer="", older=""))

    @rx.event
    @server_only
    async def load(self) -> Any:
        await self.clear()
        name = self._address().subject.replace("\0", "")
        page = self._address().query.get("page", "")[:9]
        try:
            self._show(
                await service(Standings).player_page(
                    self._tab(), name, int(page) if page.isdecimal() else 1
                )
            )
        except MembersOnly:
            return rx.redirect(self.login_url, replace=True)
        except Refusal as refusal:
            self.no_record = str(refusal)
            return None
        viewer = self._tab().account_id
        return PlayerPageState.watch if viewer and viewer != self.subject["id"] else None

    @rx.event(background=True)
    @server_only
    async def watch(self) -> None:
        tab, subject = self._tab(), self.subject["id"]
        await self._watch(
            lambda: service(SocialFeed).watch_relation(tab, subject),
            self._show_relation,
            self._refuse,
        )

    def _show_relation(self, relation: Relation) -> None:
        tie, request = relation
        self._update(relation=tie.value, request_id=request.id if request else "")

    def _show(self, player: PlayerPage) -> None:
        self._update(
            subject=profile_data(player.profile, self._server()),
            totals=totals(player),
            ladders=ladder_cards(player),
            past_games=list(map(game_line, player.games)),
            pager=pager(player),
        )


_SUBJECT = PlayerPageState.subject
_TIE_NOTES = {
    Tie.ASKED.value: "Friend request sent",
    Tie.ASKING.value: "Wants to be friends",
    Tie.FRIEND.value: "Your friend",
    Tie.BLOCKED.value: "You have blocked this player",
}


def player_title() -> rx.Var[str]:
    return rx.cond(_SUBJECT["name"], f"{_SUBJECT['name']} · Battleship", "Battleship")


def player_page() -> rx.Component:
    page = rx.el.div(
        rx.el.header(
            avatar(_SUBJECT),
            rx.el.div(
                rx.el.div(
                    heading(verbatim(_SUBJECT["name"])),
                    player_actions(
                        _SUBJECT, may_block=PlayerPageState.relation != Tie.BLOCKED.value
                    ),
                    class_name="with-actions",
                ),
                _relation(),
            ),
            rx.el.section(
                rx.el.small("Online games"),
                rx.el.dl(rx.foreach(PlayerPageState.totals, _total)),
                hidden=~PlayerPageState.past_games.bool(),
            ),
        ),
        rx.el.div(rx.foreach(PlayerPageState.ladders, _rating_card), class_name="rating-cards"),
        _past_games(),
        class_name="player-page",
        data_screen=f"player {PlayerPageState.pager['text']}",
    )
    nobody = missing("No such player", PlayerPageState.no_record)
    loaded = rx.cond(_SUBJECT["id"], page, rx.cond(PlayerPageState.no_record, nobody))
    return with_names([_SUBJECT["name"]], frame(rx.cond(rx.State.is_hydrated, loaded)))


def _relation() -> rx.Component:
    relation, request_id = PlayerPageState.relation, PlayerPageState.request_id
    subject_id = _SUBJECT["id"].to(str)
    note = rx.match(relation, *_TIE_NOTES.items(), "")
    add = button("Add friend", on_click=SocialState.add_friend(subject_id).temporal)
    decline = button("Decline", on_click=SocialState.decline_request(request_id).temporal)
    withdraw = button("Withdraw", on_click=SocialState.withdraw_request(request_id).temporal)
    unblock = button("Unblock", on_click=SocialState.unblock(subject_id).temporal)
    other = rx.el.div(
        rx.el.p(rx.cond(note, text(note)), aria_live="polite"),
        rx.match(
            relation,
            (Tie.STRANGER.value, add),
            (Tie.ASKING.value, rx.fragment(add, decline)),
            (Tie.ASKED.value, withdraw),
            (Tie.BLOCKED.value, unblock),
            rx.fragment(),
        ),
        class_name="relation",
        data_relation=relation,
    )
    own = rx.el.div(
        link_button("Edit your profile", "/profile"),
        link_button("See your record", "/record"),
        class_name="relation",
    )
    return rx.cond(
        AccountState.me["id"], rx.cond(AccountState.me["id"] == _SUBJECT["id"], own, other)
    )


def _total(total: rx.vars.ArrayVar[list[str]]) -> rx.Component:
    return rx.el.div(
        rx.el.dt(text(total[0])), rx.el.dd(verbatim(total[1]), data_total=total[0].lower())
    )


def _rating_card(card: rx.vars.ObjectVar[LadderCard]) -> rx.Component:
    return rx.el.section(
        rx.el.h2(text(card.title)),
        rx.el.p(rx.el.strong(verbatim(card.rating)), " ", rx.el.small(text(card.note))),
        rx.cond(
            card.plot.to(Plot).lines,
            plot(
                card.plot,
                f"{card.title} rating over time, now {card.rating}",
                end=lambda at: When.create(at=at.to(float), date_only=True),
            ),
            rx.el.p("The chart begins with the first rated game.", class_name="empty"),
        ),
        class_name="card",
    )


def _past_games() -> rx.Component:
    pages = PlayerPageState.pager
    return rx.el.section(
        rx.el.h2("Past games"),
        rx.cond(
            PlayerPageState.past_games,
            rx.el.ul(rx.foreach(PlayerPageState.past_games, _past_game), class_name="past-games"),
            rx.el.p("No online games yet. Local games stay private.", class_name="empty"),
        ),
        rx.cond(
            pages["text"],
            rx.el.nav(
                rx.cond(pages["newer"], link_button("Newer", pages["newer"])),
                text(pages["text"]),
                rx.cond(pages["older"], link_button("Older", pages["older"])),
                aria_label="Pages of past games",
                class_name="pager",
            ),
        ),
        class_name="card",
    )


def _past_game(game: rx.vars.ObjectVar[GameLine]) -> rx.Component:
    opponent = rx.cond(
        game.opponent_url,
        rx.el.a(verbatim(game.opponent), href=game.opponent_url, class_name="player-name"),
        rx.cond(game.opponent == FORMER_PLAYER, text(FORMER_PLAYER), verbatim(game.opponent)),
    )
    is_another = game.opponent_id.bool() & (game.opponent != PlayerPageState.username)
    opponent_actions = actions_at(Place.PLAYER, game.opponent_id, game.opponent, game.opponent_id)
    return rx.el.li(
        rx.el.strong(text(game.outcome), data_outcome=game.outcome),
        rx.el.div(
            rx.el.p("against ", opponent, rx.cond(is_another, opponent_actions)),
            rx.el.small(
                text(f"{game.terms} · "),
                text(game.change, data_change=game.change.to(str)[0]),
                text(" · "),
                When.create(at=game.at),
            ),
        ),
        link_button("Review game", game.review_url),
        key=game.review_url,
    )
