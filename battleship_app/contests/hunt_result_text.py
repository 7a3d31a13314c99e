"""A hunt's end screen, and the text that shares a daily result."""

from datetime import date
from math import ceil
from typing import TypedDict

from battleship_app.coach.battleship.replay import shot_results
from battleship_app.contests.daily import DailyResult
from battleship_app.contests.hunt_queries import Hunt
from battleship_app.contests.hunts import HuntResult
from battleship_app.web.rich_text import counted
from battleship_app.web.urls import contest_url, daily_url

_EMOJI = {"miss": "🟦", "hit": "🟥", "sunk": "💥"}
_EMOJI_A_LINE = 8
_SHOTS_A_BAR, _FEWEST_BARS = 3, 10


class Figure(TypedDict):
    name: str
    """Empty while its value is being worked out."""
    label: str
    value: str
    is_own: bool
    """True for a figure of this hunt, such as its shots. False for par and the streak."""


class Bar(TypedDict):
    label: str
    height: int
    is_own: bool


class ResultCard(TypedDict, total=False):
    results: list[str]
    figures: list[Figure]
    table_url: str
    code: str
    has_next_fleet: bool
    rerun_url: str
    note: str
    against_par: str
    bars: list[Bar]
    place: str
    friends: list[list[str]]
    """Each one's name, result and account id."""
    share_text: str


def contest_card(result: HuntResult) -> ResultCard:
    rerun_id = result.contest.rerun_id
    return ResultCard(
        results=shot_results(result.view),
        figures=_own_figures(result),
        table_url=contest_url(result.contest.id),
        code=result.contest.id,
        has_next_fleet=result.has_next_fleet,
        rerun_url=contest_url(rerun_id) if rerun_id and not result.was_removed else "",
        note=_note(result),
    )


def daily_card(result: HuntResult, daily: DailyResult, site: str) -> ResultCard:
    shots = result.hunt.shots
    streak = daily.calendar.streak
    results = shot_results(result.view)
    par = round(daily.par or 0)
    against_par = _against_par(shots, par) if par else ""
    score = " · ".join(filter(None, (counted(shots, "shot"), against_par)))
    marks = "".join(_EMOJI[each] for each in results)
    lines = (marks[start : start + _EMOJI_A_LINE] for start in range(0, shots, _EMOJI_A_LINE))
    link = daily_url(date.fromisoformat(result.contest.id))
    shared = [f"Battleship · {result.contest.name}", score, *lines]
    if streak > 1 and result.hunt.counts_for_streak:
        shared.append(f"{streak} days in a row")
    return ResultCard(
        results=results,
        figures=[
            *_own_figures(result),
            _figure("par", "par", str(par) if par else None, is_own=False),
            _figure("streak", "day streak", str(streak), is_own=False),
        ],
        against_par=against_par,
        bars=_bars(daily.spread, shots if result.hunt.in_spread else None),
        place=_place(result, daily.spread),
        friends=[[name, _friends_result(hunt), hunt.person_id] for name, hunt in daily.friends],
        share_text="\n".join([*shared, site + link]),
    )


def _note(result: HuntResult) -> str:
    if result.was_removed:
        return "The contest’s maker has removed you from it."
    return "" if result.hunt.finished else "The contest closed before you had finished."


def _friends_result(hunt: Hunt) -> str:
    if hunt.skill is not None and not hunt.in_spread:
        return f"{counted(hunt.shots, 'shot')}, too lucky to count"
    return counted(hunt.shots, "shot")


def _own_figures(result: HuntResult) -> list[Figure]:
    hunt = result.hunt
    if not hunt.finished:
        return []
    return [
        _figure("shots", "shots", str(hunt.shots)),
        _figure("skill", "skill", None if hunt.skill is None else f"{hunt.skill:.0%}"),
        _figure("luck", "lucky hits", None if hunt.luck is None else f"{hunt.luck:+z.1f}"),
    ]


def _figure(name: str, label: str, value: str | None, *, is_own: bool = True) -> Figure:
    return Figure(name=name if value else "", label=label, value=value or "…", is_own=is_own)


def _against_par(shots: int, par: int) -> str:
    if shots == par:
        return "Level with Admiral’s par"
    return f"{abs(shots - par)} {'under' if shots < par else 'over'} Admiral’s par"


def _bars(spread: dict[int, int], own_shots: int | None) -> list[Bar]:
    if not spread:
        return []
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


def _place(result: HuntResult, spread: dict[int, int]) -> str:
    hunt = result.hunt
    players = sum(spread.values())
    if hunt.skill is None:
        return "Working out your place…"
    if not hunt.in_spread:
        return "This result is too lucky to believe, so it is left out of the day’s scores."
    if players == 1:
        return "You are the first to finish this fleet."
    better = sum(count for shots, count in spread.items() if shots < hunt.shots)
    return f"Place {better + 1:,} of {players:,} who have finished this fleet."
