"""`battleship arena`: the computer's levels against random fleets."""

import json
import os
import signal
import sys
from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from typing import TYPE_CHECKING

import click

from battleship_app.computer.levels import Level
from battleship_app.games.battleship.firing import Firing
from battleship_app.games.battleship.rule_sets import RULE_SETS

if TYPE_CHECKING:
    from battleship_app.computer.battleship.arena import Summary, Trial

LEVELS = click.Choice([level.value for level in Level], case_sensitive=False)
RULES = click.Choice(list(RULE_SETS), case_sensitive=False)
FIRING = click.Choice([firing.value for firing in Firing], case_sensitive=False)
ROW = "{:<9}{:<9}{:>7}{:>15}{:>8}{:>8}{:>11}{:>8}"


@click.command(context_settings={"show_default": True})
@click.option("--games", type=click.IntRange(2), default=200, help="For each row.")
@click.option("--seed", type=int, default=0, help="The same seed plays the same games.")
@click.option("--rules", type=RULES, multiple=True, help="May be repeated.  [default: all]")
@click.option("--level", type=LEVELS, multiple=True, help="May be repeated.  [default: all]")
@click.option("--touching", type=click.BOOL, default="yes", metavar="[yes|no]")
@click.option("--firing", type=FIRING, default="single")
@click.option("--hider", type=LEVELS, default="recruit", help="The level that places the fleets.")
@click.option("--workers", type=click.IntRange(1, 256), help="[default: one for each core]")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object, not a table.")
def arena(
    games: int,
    seed: int,
    rules: tuple[str, ...],
    level: tuple[str, ...],
    touching: bool,
    firing: str,
    hider: str,
    workers: int | None,
    as_json: bool,
) -> None:
    """Play the computer's levels against random fleets, and report shots to win."""
    # Imported here, so that the other commands start without NumPy.
    from battleship_app.computer.battleship.arena import Trial

    trials = [
        Trial(rule_set, Level(each), touching, Firing(firing), Level(hider), seed)
        for rule_set in dict.fromkeys(rules or RULE_SETS)
        for each in dict.fromkeys(level or Level)
    ]
    results = list(zip(trials, _play(trials, games, workers or _cores()), strict=True))
    if as_json:
        rows = [asdict(trial) | asdict(summary) for trial, summary in results]
        click.echo(json.dumps({"results": rows}))
        return
    titles = "rules", "level", "games", "shots to win", "median", "turns", "ms a move", "p99 ms"
    click.echo(ROW.format(*titles))
    for trial, summary in results:
        click.echo(_row(trial, summary))


def _play(trials: "list[Trial]", games: int, workers: int) -> "Iterator[Summary]":
    from multiprocessing import get_context

    from battleship_app.computer.battleship.arena import Summary, play
    from battleship_app.lifetime import end_with_parent

    # Ctrl-C reaches every process in the terminal. The workers inherit this deafness to
    # it, so they print nothing even while starting, and leaving the pool ends them.
    on_interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)
    with get_context("spawn").Pool(min(workers, games), end_with_parent) as pool:
        signal.signal(signal.SIGINT, on_interrupt)
        for trial in trials:
            playing = pool.imap(partial(play, trial), range(games))
            label = f"{trial.rules:<9}{trial.level:<9}"
            with click.progressbar(playing, games, label=label, file=sys.stderr) as scores:
                summary = Summary.of(list(scores))
            yield summary


def _cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))  # a container may have only some of the machine's
    return os.cpu_count() or 1


def _row(trial: "Trial", summary: "Summary") -> str:
    return ROW.format(
        trial.rules,
        trial.level,
        summary.games,
        f"{summary.mean:.2f} ± {summary.standard_error:.2f}",
        f"{summary.median:g}",
        f"{summary.mean_turns:.2f}",
        f"{summary.move_ms:.1f}",
        f"{summary.move_p99_ms:.1f}",
    )
