"""The record's page: results, best games, the daily fleet, skill and the commonest mistake."""

from collections import Counter
from datetime import date
from statistics import fmean
from typing import TypedDict

from battleship_app.computer.levels import Level
from battleship_app.presenters.catalogue import LADDERS, PRESENTERS
from battleship_app.presenters.contests.lobby import Day
from battleship_app.presenters.plots import Plot, no_plot, plot
from battleship_app.presenters.protocol import CoachPresenter
from battleship_app.presenters.record.suggestions import Suggestion, commonest_mistake, suggestions
from battleship_app.presenters.urls import daily_url
from battleship_app.services.contests.daily import Calendar
from battleship_app.services.record.record import PlayerRecord
from battleship_app.storage.record import Tally
from battleship_app.storage.results import ONLINE

MOST_POINTS = 60
GAMES_COMPARED = 10
DAYS_LISTED = 7
OWN_FLEETS_LISTED = 3


class ResultsRow(TypedDict):
    opponent: str
    label: str
    plain: list[str]
    """Won, lost and drawn."""
    practice: str


class ResultsTable(TypedDict):
    kind: str
    title: str
    rows: list[ResultsRow]
    has_draws: bool
    has_practice: bool


class RecordPage(TypedDict, total=False):
    tables: list[ResultsTable]
    bests: list[list[str]]
    """A rule set's ladder, its title, and the fewest shots."""
    daily: list[list[str]]
    days: list[Day]
    skill: Plot
    skill_now: str
    trend: str
    grading: str
    mistake: list[str]
    """Its title, how often it was made, and the advice."""
    suggestions: list[Suggestion]


def record_page(record: PlayerRecord) -> RecordPage:
    ungraded = sum(tally.ungraded for tally in record.tallies)
    latest, mistake = record.skills[-GAMES_COMPARED:], commonest_mistake(record.recent)
    return RecordPage(
        tables=[_table(kind, record.tallies) for kind in PRESENTERS],
        bests=_bests(record.tallies),
        daily=_daily(record.calendar),
        days=_days(record.calendar),
        skill=_skill(record),
        skill_now=f"{fmean(latest):.0%}" if latest else "",
        trend=_trend(record.skills),
        grading=f"Grading {_games(ungraded)}…" if ungraded else "",
        mistake=[mistake[0].title, _how_often(mistake[1], len(record.recent)), mistake[0].advice]
        if mistake
        else [],
        suggestions=suggestions(record),
    )


def _table(kind: str, tallies: list[Tally]) -> ResultsTable:
    own = [tally for tally in tallies if tally.kind == kind]

    def score(opponent: str, practice: bool) -> tuple[int, int, int]:
        some = [each for each in own if (each.opponent, each.practice) == (opponent, practice)]
        wins, draws = sum(each.wins for each in some), sum(each.draws for each in some)
        return wins, sum(each.games for each in some) - wins - draws, draws

    def row(opponent: str) -> ResultsRow:
        wins, losses, _ = score(opponent, practice=True)
        return ResultsRow(
            opponent=opponent,
            label=opponent.capitalize(),
            plain=[f"{count:,}" for count in score(opponent, practice=False)],
            practice=f"{wins:,} won, {losses:,} lost" if wins or losses else "–",
        )

    return ResultsTable(
        kind=kind,
        title=PRESENTERS[kind].title,
        rows=[row(str(opponent)) for opponent in (*Level, ONLINE)],
        has_draws=any(tally.draws for tally in own),
        has_practice=any(tally.practice for tally in own),
    )


def _bests(tallies: list[Tally]) -> list[list[str]]:
    def fewest(rules: str) -> int | None:
        counted = (each for each in tallies if each.rules == rules and not each.practice)
        return min(filter(None, (each.fewest_shots for each in counted)), default=None)

    bests = [
        [rules, rules_title(rules), str(shots)] for rules in LADDERS if (shots := fewest(rules))
    ]
    played = Counter[tuple[str, str]]()
    for tally in tallies:
        if tally.rules not in LADDERS and tally.fewest_shots and not tally.practice:
            played[tally.kind, tally.rules] += tally.games
    for (kind, rules), _ in played.most_common(OWN_FLEETS_LISTED):
        if isinstance(presenter := PRESENTERS.get(kind), CoachPresenter):
            bests.append([rules, presenter.own_rules_title(rules), str(fewest(rules))])
    return bests


def rules_title(ladder: str) -> str:
    return LADDERS.get(ladder, "this fleet").rpartition(" · ")[2]


def _daily(calendar: Calendar) -> list[list[str]]:
    if not (shots := [hunt.shots for hunt in calendar.hunts.values() if hunt.finished]):
        return []
    figures = len(shots), calendar.streak, min(shots), f"{fmean(shots):.1f}"
    labels = "played", "day streak", "fewest shots", "on average"
    return [[label, str(figure)] for label, figure in zip(labels, figures, strict=True)]


def _days(calendar: Calendar) -> list[Day]:
    finished = sorted(day for day, hunt in calendar.hunts.items() if hunt.finished)
    return [
        Day(
            date=day,
            url=daily_url(date.fromisoformat(day)),
            result=f"{calendar.hunts[day].shots} shots",
        )
        for day in reversed(finished[-DAYS_LISTED:])
    ]


def _skill(record: PlayerRecord) -> Plot:
    """In a long record, each point is the mean of several games."""
    if (games := len(record.skills)) < 2 or not record.first_graded_at:
        return no_plot()
    points = min(games, MOST_POINTS)
    means = [
        100 * fmean(record.skills[games * each // points : games * (each + 1) // points])
        for each in range(points)
    ]
    ends = [record.first_graded_at.timestamp(), record.recent[0].ended_at.timestamp()]
    return plot([means], ends, 5, "{:.0f}%", top=100)


def _trend(skills: list[float]) -> str:
    latest, earlier = skills[-GAMES_COMPARED:], skills[-2 * GAMES_COMPARED : -GAMES_COMPARED]
    recent = "in your last game" if len(latest) == 1 else f"in your last {len(latest)} games"
    if not earlier:
        return recent
    now, then = (round(100 * fmean(each)) for each in (latest, earlier))
    change = "the same as" if now == then else f"{'up' if now > then else 'down'} from {then}%"
    return f"{recent}, {change} in the {_games(len(earlier))} before"


def _how_often(times: int, games: int) -> str:
    count = {1: "Once", 2: "Twice"}.get(times, f"{times} times")
    return f"{count} in your last {'game' if games == 1 else _games(games)}."


def _games(count: int) -> str:
    return "1 game" if count == 1 else f"{count:,} games"
