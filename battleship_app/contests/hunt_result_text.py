"""A hunt's end screen, and the text that shares a daily result."""

from datetime import date
from math import ceil
from typing import TypedDict

from battleship_app.coach.battleship.replay import shot_results
from battleship_app.coach.record.calendar_text import result_in_words
from battleship_app.coach.record.record import DayResult
from battleship_app.contests.daily import DailyResult
from battleship_app.contests.hunt_queries import Hunt
from battleship_app.contests.hunts import HuntResult
from battleship_app.games.medals import MOST_MISSES, Medal, medal_for, next_better
from battleship_app.web.rich_text import counted, ordinal
from battleship_app.web.urls import contest_url, daily_url

_EMOJI = {"miss": "🟦", "hit": "🟥", "sunk": "💥"}
_EMOJI_A_LINE = 8
_MEDAL_EMOJI = {Medal.GOLD: "🥇", Medal.SILVER: "🥈", Medal.BRONZE: "🥉"}
_SHOTS_A_BAR, _FEWEST_BARS = 3, 10
FEWEST_FOR_A_SPREAD = 3
_TOO_LUCKY = "This result is too lucky to believe, so it has no place. You keep the medal."


class Bar(TypedDict):
    label: str
    height: int
    is_own: bool


class ResultCard(TypedDict, total=False):
    is_finished: bool
    is_secret: bool
    """Whether others may still hunt the fleet."""
    note: str
    # In a contest
    skill: str
    table_url: str
    code: str
    entrant_id: str
    has_next_fleet: bool
    rerun_url: str
    # For the daily fleet
    how_near: str
    streak: int
    place: str
    next_fleet_in: int
    """In seconds. It is 0 if today's has yet to be finished."""
    par: int
    bars: list[Bar]
    friends: list[list[str]]
    """Each one's name, result and account id."""
    share_text: str


def contest_card(result: HuntResult) -> ResultCard:
    hunt, rerun_id = result.hunt, result.contest.rerun_id
    is_in = result.entrant is not None and not result.entrant.removed
    note = "" if hunt.finished else "The contest closed before you had finished this fleet."
    return ResultCard(
        is_finished=hunt.finished,
        is_secret=not result.is_closed,
        note=note if is_in else "The contest’s maker has removed you from it.",
        skill="" if hunt.skill is None else f"{hunt.skill:.0%}",
        table_url=contest_url(result.contest.id),
        code=result.contest.id,
        entrant_id=result.entrant.id if result.entrant else "",
        has_next_fleet=result.has_next_fleet,
        rerun_url=contest_url(rerun_id) if rerun_id and is_in else "",
    )


def daily_card(result: HuntResult, daily: DailyResult, site: str) -> ResultCard:
    hunt, calendar = result.hunt, daily.calendar
    todays = calendar.hunts.get(calendar.today.isoformat())
    wait = calendar.next_fleet_at - result.now
    has_spread = sum(daily.spread.values()) >= FEWEST_FOR_A_SPREAD
    return ResultCard(
        is_finished=True,
        is_secret=not result.is_closed,
        note=_TOO_LUCKY if _is_too_lucky(hunt) else "",
        how_near=_how_near(hunt.misses),
        streak=calendar.streak,
        place=_place(hunt, daily.spread),
        next_fleet_in=ceil(wait.total_seconds()) if todays and todays.finished else 0,
        par=round(daily.par or 0),
        bars=_bars(daily.spread, hunt.shots if hunt.in_spread else None) if has_spread else [],
        friends=[[name, _friends_result(each), each.person_id] for name, each in daily.friends],
        share_text=_share_text(result, calendar.streak, site),
    )


def _how_near(misses: int) -> str:
    if better := next_better(misses):
        return f"{better.capitalize()} was {counted(misses - MOST_MISSES[better], 'shot')} away."
    spare = MOST_MISSES[Medal.GOLD] - misses
    return f"With {counted(spare, 'shot')} to spare." if spare else "With no shot to spare!"


def _share_text(result: HuntResult, streak: int, site: str) -> str:
    hunt = result.hunt
    medal = medal_for(hunt.misses)
    score = f"{_MEDAL_EMOJI.get(medal, '')} {result_in_words(DayResult(hunt.shots, medal))}"
    marks = "".join(_EMOJI[each] for each in shot_results(result.view))
    rows = (marks[start : start + _EMOJI_A_LINE] for start in range(0, hunt.shots, _EMOJI_A_LINE))
    lines = [f"Battleship · {result.contest.name}", score.strip(), *rows]
    if streak > 1 and hunt.counts_for_streak:
        lines.append(f"{streak} days in a row")
    return "\n".join([*lines, site + daily_url(date.fromisoformat(result.contest.id))])


def _is_too_lucky(hunt: Hunt) -> bool:
    return hunt.skill is not None and not hunt.in_spread


def _friends_result(hunt: Hunt) -> str:
    words = result_in_words(DayResult(hunt.shots, medal_for(hunt.misses)))
    return f"{words}, too lucky to count" if _is_too_lucky(hunt) else words


def _bars(spread: dict[int, int], own_shots: int | None) -> list[Bar]:
    first, last = min(spread) // _SHOTS_A_BAR, max(spread) // _SHOTS_A_BAR
    margin = max(0, _FEWEST_BARS - (last - first + 1)) // 2
    spans = [
        range(bar * _SHOTS_A_BAR, (bar + 1) * _SHOTS_A_BAR)
        for bar in range(max(0, first - margin), last + margin + 1)
    ]
    counts = [sum(spread.get(shots, 0) for shots in span) for span in spans]
    return [
        Bar(label=str(span[0]), height=ceil(100 * count / max(counts)), is_own=own_shots in span)
        for span, count in zip(spans, counts, strict=True)
    ]


def _place(hunt: Hunt, spread: dict[int, int]) -> str:
    """Empty for a result that has none."""
    if hunt.skill is None:
        return "…"
    if not hunt.in_spread:
        return ""
    better = sum(count for shots, count in spread.items() if shots < hunt.shots)
    players = sum(spread.values())
    return f"{ordinal(better + 1)} of {players:,}" if players > 1 else "First to finish"
