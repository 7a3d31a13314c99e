"""Battleship's implementation of the Presenter protocol."""

from collections.abc import Mapping, Sequence

from battleship_app.games.battleship.firing import SALVO_SHOTS, Firing
from battleship_app.games.battleship.rule_sets import RULE_SETS
from battleship_app.games.battleship.rulebook import rules_of
from battleship_app.games.battleship.view import BattleView
from battleship_app.games.match_view import MatchView
from battleship_app.games.protocol import Json, Options, Seat
from battleship_app.presenters.battleship import end_screen
from battleship_app.presenters.battleship.game_screen import report
from battleship_app.presenters.battleship.how_to_play import how_to_play
from battleship_app.presenters.battleship.nudge import NudgeData, nudge_data
from battleship_app.presenters.battleship.reasons import MISTAKE_KINDS
from battleship_app.presenters.battleship.replay import Frames, frames, race_frames
from battleship_app.presenters.battleship.retry import Position, positions
from battleship_app.presenters.battleship.review_page import Analysis, commentary
from battleship_app.presenters.choices import (
    Choice,
    Option,
    Reach,
    clock_choice,
    level_choice,
    opponent_choice,
)
from battleship_app.presenters.protocol import MoveLine, Presenter, Stat, Words
from battleship_app.presenters.rich_text import Line

_CHOICES = {
    "opponent": opponent_choice("Three levels."),
    "level": level_choice(
        recruit="Fires at random, but follows up a hit.",
        officer="Hunts on a pattern, and finishes the job.",
        admiral="Plays the odds, and hides its fleet well.",
    ),
    "screen": Choice(
        "Screen",
        {
            "handover": Option(
                "Hand over", "Each sees their own fleet, while the other looks away."
            ),
            "together": Option("Side by side", "Both watch every shot. No fleet is shown."),
        },
        "handover",
    ),
    "rules": Choice(
        "Rules",
        {
            name: Option(
                rules.title,
                f"{rules.size}×{rules.size} grid, {len(rules.ships)} ships.",
                f"{rules.title} · {rules.size}×{rules.size}",
            )
            for name, rules in RULE_SETS.items()
        },
        "tetris",
        Reach.QUEUE,
    ),
    "firing": Choice(
        "Firing",
        {
            "single": Option("Single", "One shot a turn.", "one shot a turn"),
            "salvo": Option("Salvo", f"{SALVO_SHOTS} shots a turn, which land together.", "salvo"),
            "streak": Option("Streak", "A hit earns another shot.", "streak"),
        },
        "single",
        Reach.FRIEND,
    ),
    "placement": Choice(
        "Placement",
        {
            "random": Option("Random", "Your fleet is placed for you.", ""),
            "manual": Option("Place your own", "Drag and turn your ships.", "place your own"),
        },
        "random",
        Reach.QUEUE,
    ),
    "touching": Choice(
        "Touching",
        {
            "yes": Option("Allowed", "Ships may lie against each other.", ""),
            "no": Option("No touching", "Ships keep a cell apart, corners too.", "no touching"),
        },
        "yes",
        Reach.FRIEND,
    ),
    "clock": clock_choice("off", "a random shot is fired"),
}


class BattleshipPresenter:
    def __init__(self) -> None:
        self.title = "Battleship"
        self.words = Words(
            "fire", "fired", "taking aim", "lost every ship", "place your fleet", "placing ships"
        )
        self.choices = _CHOICES
        self.mistake_kinds = MISTAKE_KINDS
        self.ladders = {name: f"{self.title} · {rules.title}" for name, rules in RULE_SETS.items()}

    def options(self, chosen: Mapping[str, str]) -> Options:
        touching = chosen["touching"] == "yes"
        return {"rules": chosen["rules"], "firing": chosen["firing"], "touching": touching}

    def terms(self, options: Options) -> list[str]:
        rules, firing = rules_of(options), options.get("firing", Firing.SINGLE)
        special = [firing] * (firing != Firing.SINGLE) + ["no touching"] * (not rules.touching)
        return [rules.title, *special]

    def how_to_play(self, view: MatchView[BattleView]) -> list[str]:
        return how_to_play(view)

    def task(self, view: MatchView[BattleView]) -> str:
        if view.game.firing is Firing.SALVO:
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
