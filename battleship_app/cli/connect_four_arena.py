"""`battleship arena --game connect-four`: each level against the one below it."""

import json
from dataclasses import asdict
from functools import partial
from itertools import pairwise

import click

from battleship_app.cli.pool import play_all
from battleship_app.computer.connect_four.arena import Duel, Tally, play
from battleship_app.computer.levels import Level

ROW = "{:<9}{:<9}{:>6}{:>7}{:>8}{:>8}"


def report_duels(
    levels: tuple[str, ...],
    games: int,
    seed: int,
    nodes: int,
    workers: int | None,
    *,
    as_json: bool,
) -> None:
    duels = [
        Duel(level, below, nodes, seed)
        for below, level in pairwise(Level)
        if level in (levels or tuple(Level))
    ]
    if not duels:
        raise click.UsageError("No level is below Recruit: choose officer or admiral.")
    plays = {f"{duel.level:<9}": partial(play, duel) for duel in duels}
    results = list(zip(duels, map(Tally.of, play_all(plays, games, workers)), strict=True))
    if as_json:
        click.echo(
            json.dumps({"results": [asdict(duel) | asdict(tally) for duel, tally in results]})
        )
        return
    click.echo(ROW.format("level", "against", "wins", "draws", "losses", "points"))
    for duel, tally in results:
        counts = tally.wins, tally.draws, tally.losses
        click.echo(ROW.format(duel.level, duel.against, *counts, f"{tally.share:.1%}"))
