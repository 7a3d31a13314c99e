"""The record's wording: results, best games, skill, mistakes, and what to try next."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from statistics import fmean
from typing import TypedDict

from battleship_app.coach.protocol import MistakeKind
from battleship_app.coach.record.calendar_text import Month, months
from battleship_app.coach.record.record import (
    DailyRecord,
    GradedGame,
    Milestones,
    PlayerRecord,
    Tally,
)
from battleship_app.coach.record.result_queries import ONLINE
from battleship_app.coach.review_text import COACH_PRESENTERS
from battleship_app.computer.levels import Level
from battleship_app.games.catalogue import KINDS
from battleship_app.play.wording.catalogue import LADDERS, PRESENTERS
from battleship_app.web.plots import Plot, no_plot, plot
from battleship_app.web.rich_text import counted
from battleship_app.web.urls import lobby_url, retry_url

MOST_POINTS = 60
GAMES_COMPARED = 10
OWN_FLEETS_LISTED = 3
MOST_SUGGESTIONS = 3


class ResultsRow(TypedDict):
    opponent: str
    label: str
    plain: list[str]
    """Won, lost and drawn."""
    practice: str
    is_empty: bool


class ResultsTable(TypedDict):
    kind: str
    title: str
    rows: list[ResultsRow]
    has_draws: bool
    has_practice: bool
    is_empty: bool


class Suggestion(TypedDict):
    text: str
    action: str
    url: str


class CommonMistake(TypedDict):
    game: str
    title: str
    how_often: str
    advice: str


class RecordPage(TypedDict, total=False):
    is_empty: bool
    tables: list[ResultsTable]
    bests: list[list[str]]
    """A rule set's ladder, its title, and the fewest shots."""
    daily: list[list[str]]
    months: list[Month]
    skill: Plot
    skill_now: str
    trend: str
    grading: str
    mistakes: list[CommonMistake]
    """One for each kind of game."""
    suggestions: list[Suggestion]


def record_text(record: PlayerRecord) -> RecordPage:
    ungraded = sum(tally.ungraded for tally in record.tallies)
    latest = record.skills[-GAMES_COMPARED:]
    return RecordPage(
        is_empty=not (record.tallies or record.calendar.results),
        tables=[_table(kind, record.tallies) for kind in PRESENTERS],
        bests=_bests(record.tallies),
        daily=_daily(record.calendar),
        months=months(record.calendar),
        skill=_skill(record),
        skill_now=f"{fmean(latest):.0%}" if latest else "",
        trend=_trend(record.skills),
        grading=f"Grading {counted(ungraded, 'game')}…" if ungraded else "",
        mistakes=[mistake for games in _by_kind(record.recent) if (mistake := _mistake(games))],
        suggestions=list(islice(_suggestions(record), MOST_SUGGESTIONS)),
    )


def _table(kind: str, tallies: list[Tally]) -> ResultsTable:
    own = [tally for tally in tallies if tally.kind == kind]
    opponents = [str(opponent) for opponent in (*Level, ONLINE)]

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
            is_empty=all(each.opponent != opponent for each in own),
        )

    return ResultsTable(
        kind=kind,
        title=PRESENTERS[kind].title,
        rows=list(map(row, opponents)),
        has_draws=any(tally.draws for tally in own),
        has_practice=any(tally.practice for tally in own),
        is_empty=not any(tally.opponent in opponents for tally in own),
    )


def _bests(tallies: list[Tally]) -> list[list[str]]:
    def fewest(rules: str) -> int | None:
        counted = (each for each in tallies if each.rules == rules and not each.practice)
        return min(filter(None, (each.fewest_shots for each in counted)), default=None)

    bests = [
        [rules, _rules_title(rules), str(shots)] for rules in LADDERS if (shots := fewest(rules))
    ]
    played = Counter[tuple[str, str]]()
    for tally in tallies:
        if tally.rules not in LADDERS and tally.fewest_shots and not tally.practice:
            played[tally.kind, tally.rules] += tally.games
    for (kind, rules), _ in played.most_common(OWN_FLEETS_LISTED):
        if (presenter := COACH_PRESENTERS.get(kind)) and presenter.own_rules_title:
            bests.append([rules, presenter.own_rules_title(rules), str(fewest(rules))])
    return bests


def _rules_title(ladder: str) -> str:
    return LADDERS.get(ladder, "this fleet").rpartition(" · ")[2]


def _daily(calendar: DailyRecord) -> list[list[str]]:
    if not (shots := [each.shots for each in calendar.results.values()]):
        return []
    figures = len(shots), calendar.streak, min(shots), f"{fmean(shots):.1f}"
    labels = "played", "day streak", "fewest shots", "on average"
    return [[label, str(figure)] for label, figure in zip(labels, figures, strict=True)]


def _skill(record: PlayerRecord) -> Plot:
    """In a long record, each point is the mean of several games."""
    if (games := len(record.skills)) < 2:
        return no_plot()
    points = min(games, MOST_POINTS)
    means = [
        100 * fmean(record.skills[games * each // points : games * (each + 1) // points])
        for each in range(points)
    ]
    ends = [each.timestamp() for each in record.skill_dates]
    return plot([means], ends, 5, "{:.0f}%", top=100)


def _trend(skills: list[float]) -> str:
    latest, earlier = skills[-GAMES_COMPARED:], skills[-2 * GAMES_COMPARED : -GAMES_COMPARED]
    recent = "in your last game" if len(latest) == 1 else f"in your last {len(latest)} games"
    if not earlier:
        return recent
    now, then = (round(100 * fmean(each)) for each in (latest, earlier))
    change = "the same as" if now == then else f"{'up' if now > then else 'down'} from {then}%"
    return f"{recent}, {change} in the {counted(len(earlier), 'game')} before"


def _by_kind(games: list[GradedGame]) -> list[list[GradedGame]]:
    """The kind that was played last comes first."""
    groups = ([game for game in games if game.kind == kind] for kind in KINDS)
    return sorted(filter(None, groups), key=lambda group: group[0].ended_at, reverse=True)


def _mistake(games: list[GradedGame]) -> CommonMistake | None:
    if not (commonest := _commonest_mistake(games)):
        return None
    kind, times = commonest
    count = {1: "Once", 2: "Twice"}.get(times, f"{times} times")
    period = "game" if len(games) == 1 else counted(len(games), "game")
    return CommonMistake(
        game=PRESENTERS[games[0].kind].title,
        title=kind.title,
        how_often=f"{count} in your last {period}.",
        advice=kind.advice,
    )


def _commonest_mistake(games: list[GradedGame]) -> tuple[MistakeKind, int] | None:
    """Its kind, and how often it was made. A tie goes to the one that was made last."""
    counts = Counter(kind for game in games for kind in _mistakes_in(game))
    return counts.most_common(1)[0] if counts else None


def _suggestions(record: PlayerRecord) -> Iterator[Suggestion]:
    retries = [retry for games in _by_kind(record.recent) if (retry := _retry(games))]
    yield from retries[:1]
    played = Counter[str]()
    for tally in record.tallies:
        played[tally.kind] += tally.games
    favourite, *other_kinds = sorted(KINDS, key=lambda kind: -played[kind])
    yield from _next_level(favourite, record.tallies)
    if record.calendar.today not in record.calendar.results:
        yield Suggestion(text="Today’s fleet is still afloat.", action="Play today’s", url="/daily")
    for kind in other_kinds:
        yield from _next_level(kind, record.tallies)
    text = "See which of your friends needs the fewest shots."
    yield Suggestion(text=text, action="New contest", url="/contest/new")


def _retry(games: list[GradedGame]) -> Suggestion | None:
    if not (mistake := _commonest_mistake(games)):
        return None
    with_it = (game for game in games if mistake[0] in _mistakes_in(game) and game.can_be_opened)
    if not (game := next(with_it, None)):
        return None
    text = f"Try again where you last made that mistake at {PRESENTERS[game.kind].title}."
    return Suggestion(text=text, action="Retry mistakes", url=retry_url(game.match_id))


def _next_level(kind: str, tallies: list[Tally]) -> Iterator[Suggestion]:
    """Suggests the level above the best one that they have beaten outside practice."""
    won = {
        each.opponent for each in tallies if each.kind == kind and each.wins and not each.practice
    }
    levels = list(Level)
    title = PRESENTERS[kind].title
    beaten = max((rank for rank, level in enumerate(levels, start=1) if level in won), default=0)
    if beaten < len(levels):
        level = levels[beaten]
        name = level.capitalize()
        text = f"Go for your first win against {name} at {title}."
        if beaten:
            text = f"You have beaten {levels[beaten - 1].capitalize()} at {title}. {name} is next."
        url = lobby_url(kind, opponent="computer", level=level)
        yield Suggestion(text=text, action=f"Play {title}", url=url)


def _mistakes_in(game: GradedGame) -> list[MistakeKind]:
    presenter = COACH_PRESENTERS.get(game.kind)
    kinds = presenter.mistake_kinds if presenter else {}
    return [kinds[name] for name in game.mistakes if name in kinds]


def milestone_lines(found: Milestones | None) -> list[str]:
    """What an end screen says of a first win or a new best."""
    lines = []
    if found and found.is_first_win and found.opponent in list(Level):
        lines.append(f"Your first win against {found.opponent.capitalize()}!")
    if found and found.shots and found.shots < (found.earlier_best or 0):
        rules = _rules_title(found.rules)
        lines.append(
            f"New best: {counted(found.shots, 'shot')}, down from {found.earlier_best} ({rules})."
        )
    return lines
