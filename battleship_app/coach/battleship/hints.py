"""The *Hint* button in a game against the computer, and the heat map that reviews share."""

from functools import partial
from typing import Any, ClassVar

import reflex as rx

from battleship_app.coach.battleship.marks import Marks, nudge_data
from battleship_app.coach.hints import LiveHints
from battleship_app.computer.battleship.hints import Heat
from battleship_app.core.runtime import service
from battleship_app.games.match import Mode
from battleship_app.games.match_view import MatchView
from battleship_app.games.records import Hints
from battleship_app.play.battleship.board_data import BoardData
from battleship_app.play.battleship.turn_state import TurnState
from battleship_app.play.game_state import IN_BATTLE, MY_TURN, SEEN, GameState
from battleship_app.play.grid import GridCell, Look, Shade
from battleship_app.play.match.matches import Matches
from battleship_app.web.components.controls import button
from battleship_app.web.components.text import text, verbatim
from battleship_app.web.page_state import server_only


class HintsState(GameState):
    drawn_for: ClassVar[str] = "battleship"
    follows_moves: ClassVar[bool] = False

    hints_on: rx.Field[bool] = rx.field(False)
    hint: rx.Field[dict[str, Any]] = rx.field(default_factory=dict)
    """A Heat, or empty while hints are off."""
    nudge: rx.Field[dict[str, Any]] = rx.field(default_factory=dict)
    nudged_at: rx.Field[int] = rx.field(-1)
    """The step that the nudge is for. The page shows it at no other."""

    @rx.event(background=True)
    @server_only
    async def watch_hints(self, match_id: str) -> None:
        hints = partial(service(LiveHints).watch, self._tab(), match_id)
        await self._watch(hints, lambda hint: self._update(hint=hint or {}))

    @rx.event
    async def switch_hints(self, match_id: str, on: bool) -> None:
        await self._ask(service(Matches).switch_hints, match_id, on)

    @rx.event
    async def ask_for_nudge(self, match_id: str, step: int) -> None:
        async with self._asking():
            tab = self._tab_showing(match_id)
            view, nudge = await service(LiveHints).nudge(tab, match_id, step)
            await self._show(view)
            self._update(nudge=nudge_data(nudge), nudged_at=step)
            self._accept()

    def _draw(self, view: MatchView) -> None:
        self._update(hints_on=view.hints is Hints.ON)
        if self.hints_on:  # the odds take the nudge's place
            self._update(nudged_at=-1)


_IS_NUDGED = (HintsState.nudged_at == GameState.step) & MY_TURN


def start_hints(view: MatchView) -> Any:
    if view.hints is Hints.ON and not view.ending:
        return HintsState.watch_hints(view.match_id)
    return None


def hint_button() -> rx.Component:
    """The first press gives a nudge, the second shows the odds, and the third hides them."""
    odds_are_on = HintsState.hints_on
    switch_odds = HintsState.switch_hints(GameState.match_id, ~odds_are_on).temporal
    nudge = rx.cond(MY_TURN, HintsState.ask_for_nudge(*SEEN).temporal, rx.noop())
    hint = button(
        "Hint",
        kind="small",
        title=rx.cond(odds_are_on, "Hide the odds", "With a hint, the game counts as practice"),
        aria_pressed=odds_are_on,
        aria_disabled=~MY_TURN & ~odds_are_on,
        on_click=rx.cond(odds_are_on | _IS_NUDGED, switch_odds, nudge),
    )
    controls = rx.fragment(rx.cond(odds_are_on, heat_scale(HintsState.hint.to(Heat))), hint)
    return rx.cond(IN_BATTLE & (GameState.mode == Mode.COMPUTER.value), controls)


def hint_shade(cell: GridCell) -> Look:
    return heat_map(HintsState.hint, TurnState.enemy)(cell)


def nudge_words() -> rx.Component:
    words = rx.cond(_IS_NUDGED, text(HintsState.nudge["words"]))
    return rx.el.p(words, class_name="nudge", aria_live="polite")


def nudge_marks() -> rx.Component:
    return rx.cond(_IS_NUDGED, marks(HintsState.nudge["marks"], TurnState.enemy))


def heat_map(heat: Any, data: Any) -> Shade:
    """Shades each cell of the board with this data by its chance. An empty `heat` shades none."""
    heat = heat.to(Heat)
    size = data.to(BoardData).cells.length()

    def shade(cell: GridCell) -> Look:
        number = cell.row * size + cell.column
        odds = heat.odds.to(list[int])[number]
        has_odds = heat.odds.bool() & (odds >= 0)
        is_best = heat.best.to(list[str]).contains(cell.name)
        shading = rx.el.span(
            class_name="heat-cell",
            style={"--heat": (odds - heat.low) / (heat.top - heat.low)},
            data_odds=odds,
            data_best=is_best,
            data_labelled=heat.labelled.to(list[int]).contains(number),
        )
        words = rx.cond(has_odds, f", {odds}% chance{rx.cond(is_best, ', the best', '')}", "")
        return Look(f"{words}", rx.cond(has_odds, shading))

    return shade


def heat_scale(heat: Any) -> rx.Component:
    return rx.el.span(
        rx.el.span("Chance of a ship:", class_name="heat-key-label"),
        verbatim(rx.cond(heat.odds, f"{heat.low}%", "")),
        rx.el.span(class_name="heat-scale"),
        verbatim(rx.cond(heat.odds, f"{heat.top}%", "")),
        class_name="heat-key",
    )


def marks(drawn: Any, data: Any) -> rx.Component:
    """An overlay for the board with this data. The words that go with it say the same."""
    drawn = drawn.to(Marks)
    size = data.to(BoardData).cells.length()
    paths = (
        rx.el.svg.path(d=drawn[part], class_name=f"marks-{part} {layer}")
        for layer in ("marks-shadow", "")
        for part in ("outline", "rings")
    )
    return rx.cond(
        drawn.outline,
        rx.el.svg(*paths, view_box=f"0 0 {size} {size}", class_name="marks", aria_hidden="true"),
    )
