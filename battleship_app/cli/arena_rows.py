"""The rows of `battleship arena` at Battleship: who plays each, and how it is printed."""

import json
from dataclasses import asdict, dataclass
from itertools import groupby

from battleship_app.cli.bots.command import Bot
from battleship_app.cli.bots.worker import play_bot
from battleship_app.computer.battleship.arena import (
    Comparison,
    Score,
    Summary,
    Trial,
    compare,
    play,
)

LONGEST_NAME_IN_A_LABEL = 28
"""A progress bar that is wider than the terminal cannot redraw itself."""


@dataclass(frozen=True)
class Entry:
    """One player under one rule set: the bot if there is one, or else the trial's level."""

    trial: Trial
    bot: Bot | None = None

    @property
    def name(self) -> str:
        return self.bot.command if self.bot else self.trial.level

    @property
    def label(self) -> str:
        name = self.name
        if len(name) > LONGEST_NAME_IN_A_LABEL:
            name = f"...{name[3 - LONGEST_NAME_IN_A_LABEL :]}"
        return f"{self.trial.rules:<11}{name:<9}"

    def play(self, game: int) -> Score:
        return play_bot(self.bot, self.trial, game) if self.bot else play(self.trial, game)


@dataclass(frozen=True)
class Row:
    entry: Entry
    summary: Summary
    comparison: Comparison


def rows_of(entries: list[Entry], scores: list[list[Score]]) -> list[Row]:
    """Each entry is compared with the others of its rule set, which must be next to it."""
    rows = []
    by_wins = entries[0].trial.against is not None
    played = zip(entries, scores, strict=True)
    for _, group in groupby(played, key=lambda pair: pair[0].trial.rules):
        rivals = list(group)
        comparisons = compare([own for _, own in rivals], by_wins=by_wins)
        for (entry, own), comparison in zip(rivals, comparisons, strict=True):
            rows.append(Row(entry, Summary.of(own), comparison))
    return rows


def json_of(rows: list[Row]) -> str:
    results = [
        asdict(row.entry.trial)
        | {"level": row.entry.name, "bot": row.entry.bot is not None}
        | asdict(row.summary)
        | asdict(row.comparison)
        for row in rows
    ]
    return json.dumps({"results": results})


def table_of(rows: list[Row]) -> str:
    has_bots = any(row.entry.bot for row in rows)
    has_opponent = rows[0].entry.trial.against is not None
    name_width = max(9, *(len(row.entry.name) + 1 for row in rows))
    columns = [
        ("rules", "<11", [row.entry.trial.rules for row in rows]),
        ("player" if has_bots else "level", f"<{name_width}", [row.entry.name for row in rows]),
        ("games", ">7", [str(row.summary.games) for row in rows]),
        ("shots fired" if has_opponent else "shots to win", ">15", [_shots(row) for row in rows]),
        ("median", ">8", [f"{row.summary.median:g}" for row in rows]),
        ("turns", ">8", [f"{row.summary.mean_turns:.2f}" for row in rows]),
        ("ms a move", ">11", [f"{row.summary.move_ms:.1f}" for row in rows]),
        ("p99 ms", ">8", [f"{row.summary.move_p99_ms:.1f}" for row in rows]),
    ]
    if has_opponent:
        columns.append(("won", ">8", [f"{row.summary.share_won:.1%}" for row in rows]))
    if has_bots:
        columns.append(("from the best", ">17", [_difference(row) for row in rows]))
    padded = [[format(text, spec) for text in (title, *texts)] for title, spec, texts in columns]
    return "\n".join("".join(line) for line in zip(*padded, strict=True))


def _shots(row: Row) -> str:
    return f"{row.summary.mean:.2f} ± {row.summary.standard_error:.2f}"


def _difference(row: Row) -> str:
    if row.comparison.best:
        return "best"
    difference, error = row.comparison.difference, row.comparison.difference_standard_error
    if row.entry.trial.against:
        return f"{difference:+.1%} ± {error:.1%}"
    return f"{difference:+.2f} ± {error:.2f}"
