"""Battleship's implementation of the Presenter protocol."""

from collections.abc import Mapping, Sequence

from battleship_app.games.battleship.battle import BattleView
from battleship_app.games.battleship.options import rules_of
from battleship_app.games.battleship.rule_sets import RULE_SETS
from battleship_app.games.match_view import MatchView
from battleship_app.games.protocol import Json, Options, Seat
from battleship_app.presenters.battleship import end_screen
from battleship_app.presenters.battleship.choices import CHOICES, options_from, terms_of
from battleship_app.presenters.battleship.game_screen import report
from battleship_app.presenters.battleship.how_to_play import how_to_play
from battleship_app.presenters.battleship.nudge import NudgeData, nudge_data
from battleship_app.presenters.battleship.reasons import MISTAKE_KINDS
from battleship_app.presenters.battleship.replay import Frames, frames, race_frames
from battleship_app.presenters.battleship.retry import Position, positions
from battleship_app.presenters.battleship.review_page import Analysis, commentary
from battleship_app.presenters.protocol import MoveLine, Presenter, Stat, Words
from battleship_app.presenters.rich_text import Line


class BattleshipPresenter:
    def __init__(self) -> None:
        self.title = "Battleship"
        self.words = Words(
            "fire", "fired", "taking aim", "lost every ship", "place your fleet", "placing ships"
        )
        self.choices = CHOICES
        self.mistake_kinds = MISTAKE_KINDS
        self.ladders = {name: f"{self.title} · {rules.title}" for name, rules in RULE_SETS.items()}

    def own_rules_title(self, ladder: str) -> str:
        _, size, fleet = ladder.split()
        ships = fleet.count(",") + 1
        return f"Own fleet of {ships}, {size}×{size}"

    def options(self, chosen: Mapping[str, str]) -> Options:
        return options_from(chosen)

    def terms(self, options: Options) -> list[str]:
        return terms_of(options)

    def how_to_play(self, view: MatchView[BattleView]) -> list[str]:
        return how_to_play(view)

    def task(self, view: MatchView[BattleView]) -> str:
        if left := view.game.free_shots:
            return "last free shot" if left == 1 else f"{left} free shots"
        if view.game.is_salvo:
            return "aim your salvo"
        again = view.log and view.log[-1].seat is view.viewer
        return "fire again" if again else "take your shot"

    def report(self, view: MatchView[BattleView]) -> list[Line]:
        return report(view)

    def round(self, view: MatchView[BattleView]) -> int:
        return view.game.round

    def progress(self, view: MatchView[BattleView]) -> list[str]:
        battle = view.game
        return [" – ".join(str(chart.ships_left) for chart in battle.charts) + " afloat"]

    def stats(self, view: MatchView[BattleView]) -> tuple[Stat, list[Stat]]:
        return end_screen.stats(view)

    def margin(self, view: MatchView[BattleView], winner: Seat) -> str:
        return end_screen.margin(view, winner)

    def grades(self, view: MatchView[BattleView], results: Mapping[str, list[Json]]) -> list[Stat]:
        return end_screen.grades(view, results)

    def frames(self, view: MatchView[BattleView]) -> Frames:
        return frames(view)

    def results(self, view: MatchView[BattleView]) -> list[str]:
        return [shot.result.value for volley in view.game.volleys for shot in volley.shots]

    def cells_to_hit(self, options: Options) -> int:
        return rules_of(options).fleet_cells

    def race_frames(self, views: Sequence[MatchView[BattleView]], titles: Sequence[str]) -> Frames:
        return race_frames(views, titles)

    def commentary(
        self, view: MatchView[BattleView], results: Mapping[str, list[Json]]
    ) -> tuple[list[MoveLine], Analysis]:
        return commentary(view, results)

    def nudge(self, nudge: Json) -> NudgeData:
        return nudge_data(nudge)

    def exercises(
        self, view: MatchView[BattleView], results: Mapping[str, list[Json]]
    ) -> list[Position]:
        return positions(view, results)


PRESENTER: Presenter[BattleView, Frames, Analysis] = BattleshipPresenter()
