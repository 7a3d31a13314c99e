"""Plays the arena's games in a process pool, and shows the progress."""

import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from multiprocessing import get_context
from time import monotonic
from typing import TypeVar

import click

from battleship_app.core.capacity import usable_cores
from battleship_app.core.lifetime import end_with_parent

LOG_EVERY_SECONDS = 10

Score = TypeVar("Score")


def play_all(
    rows: Sequence[tuple[str, Callable[[int], Score]]],
    games: int,
    workers: int | None,
    prepare_worker: Callable[[], None] = end_with_parent,
) -> list[list[Score]]:
    """Each row's scores, in the order of its games. A row is a label, and what plays one game."""
    # Ctrl-C reaches every process in the terminal. The workers inherit this handler and ignore
    # it, so they print nothing even while starting, and leaving the pool ends them.
    on_interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)
    with get_context("spawn").Pool(min(workers or usable_cores(), games), prepare_worker) as pool:
        signal.signal(signal.SIGINT, on_interrupt)
        return [_collect(pool.imap(play, range(games)), games, label) for label, play in rows]


def _collect(playing: Iterator[Score], games: int, label: str) -> list[Score]:
    """A terminal gets a progress bar. A file or a pipe gets the label, and a count now and then."""
    scores, logged_at = [], monotonic()
    with click.progressbar(playing, games, label=label, file=sys.stderr, width=20) as bar:
        for score in bar:
            scores.append(score)
            if not sys.stderr.isatty() and monotonic() - logged_at >= LOG_EVERY_SECONDS:
                click.echo(f"{label} {len(scores)} of {games} games", err=True)
                logged_at = monotonic()
    return scores
