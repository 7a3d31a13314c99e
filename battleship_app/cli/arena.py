"""`battleship arena`: how strong the computer's levels are, and anyone's bots."""

import json
from dataclasses import asdict, replace
from functools import partial
from itertools import pairwise
from math import isnan

import click

from battleship_app.cli.arena_pool import play_all
from battleship_app.computer.connect_four.arena import Duel, Tally
from battleship_app.computer.connect_four.arena import play as play_duel
from battleship_app.computer.levels import Level
from battleship_app.core.lifetime import end_with_parent
from battleship_app.errors import Refusal
from battleship_app.games.battleship.firing import Firing
from battleship_app.games.battleship.options import CUSTOM, HEAD_STARTS
from battleship_app.games.battleship.own_fleets import require_room
from battleship_app.games.battleship.rule_sets import RULE_SETS
from battleship_app.games.catalogue import KINDS

LEVELS = click.Choice([level.value for level in Level], case_sensitive=False)
RULES = click.Choice([*RULE_SETS, CUSTOM], case_sensitive=False)
FIRING = click.Choice([firing.value for firing in Firing], case_sensitive=False)
SIZE = 8

DUEL_ROW = "{:<9}{:<9}{:>6}{:>7}{:>8}{:>8}"


@click.command(context_settings={"show_default": True})
@click.option("--game", type=click.Choice(KINDS, case_sensitive=False), default=KINDS[0])
@click.option("--games", type=click.IntRange(2), default=200, help="For each row.")
@click.option("--seed", type=int, default=0, help="The same seed plays the same games.")
@click.option("--rules", type=RULES, multiple=True, help="May be repeated.  [default: the presets]")
@click.option("--size", type=int, help=f"Of the grid, for --rules custom.  [default: {SIZE}]")
@click.option("--fleet", help="For --rules custom, as in xxx,xx.xx")
@click.option(
    "--level", type=LEVELS, multiple=True, help="May be repeated.  [default: all; none with --bot]"
)
@click.option(
    "--bot",
    "bots",
    metavar="COMMAND",
    multiple=True,
    help="A program that answers as `battleship advise` does. May be repeated.",
)
@click.option(
    "--bot-timeout",
    type=click.FloatRange(0, min_open=True),
    default=5,
    metavar="SECONDS",
    help="How long a bot may take over a move.",
)
@click.option("--touching", type=click.BOOL, default="yes", metavar="[yes|no]")
@click.option("--firing", type=FIRING, default="single")
@click.option(
    "--hits", type=click.Choice(["unnamed", "named"], case_sensitive=False), default="unnamed"
)
@click.option("--against", type=LEVELS, help="A level that fires back. Reports the share won.")
@click.option("--headstart", type=click.Choice(HEAD_STARTS), default=0, help="Needs --against.")
@click.option(
    "--hider", type=LEVELS, help="Who places the fleets.  [default: --against, or recruit]"
)
@click.option(
    "--nodes", type=click.IntRange(1), default=10_000, help="Connect Four: Admiral's budget."
)
@click.option("--workers", type=click.IntRange(1, 256), help="[default: one for each core]")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object, not a table.")
def arena(
    game: str,
    games: int,
    seed: int,
    rules: tuple[str, ...],
    level: tuple[str, ...],
    bots: tuple[str, ...],
    bot_timeout: float,
    touching: bool,
    firing: str,
    hider: str | None,
    size: int | None,
    fleet: str | None,
    hits: str,
    against: str | None,
    headstart: int,
    nodes: int,
    workers: int | None,
    as_json: bool,
) -> None:
    """Play the computer's levels, or bots, against random fleets, and report shots to win.

    At Connect Four each level plays the one below it, and its share of the points is reported.
    """
    if game == "connect-four":
        if bots:
            raise click.UsageError("Bots play Battleship only: leave out --game connect-four.")
        return _report_duels(level, games, seed, nodes, workers, as_json=as_json)
    # Imported here, so that the other commands start without NumPy.
    from battleship_app.cli.arena_rows import Entry, json_of, rows_of, table_of
    from battleship_app.cli.bots.command import Bot
    from battleship_app.cli.bots.worker import prepare_worker
    from battleship_app.computer.battleship.arena import Trial

    if isnan(bot_timeout):
        raise click.UsageError("--bot-timeout must be a number of seconds.")
    try:
        # Bots go first, so that a broken one is found early.
        players: list[Bot | Level] = [Bot.parse(each, bot_timeout) for each in dict.fromkeys(bots)]
    except Refusal as refusal:
        raise click.UsageError(str(refusal)) from refusal
    players += map(Level, dict.fromkeys(level if level or bots else Level))
    if headstart and not against:
        raise click.UsageError("A head start needs an opponent: add --against LEVEL.")
    if not rules:
        rules = tuple(RULE_SETS) if fleet is None else (CUSTOM,)
    if (fleet is not None) != (CUSTOM in rules):
        raise click.UsageError("--rules custom and --fleet go together.")
    presets = (RULE_SETS[name] for name in rules)
    if size is not None and fleet is None and any(each.size != size for each in presets):
        raise click.UsageError("A preset has its own size. --size goes with --fleet.")
    options = {"hits": hits, "against": Level(against) if against else None, "headstart": headstart}
    shared = touching, Firing(firing), Level(hider or against or Level.RECRUIT), seed
    trials = [
        Trial(
            name,
            Level.RECRUIT,  # so a bot's own fleet is placed at random
            *shared,
            **options,
            **({"size": SIZE if size is None else size, "fleet": fleet} if name == CUSTOM else {}),
        )
        for name in dict.fromkeys(rules)
    ]
    try:
        trials = [replace(trial, touching=trial.rule_set.touching) for trial in trials]
        for trial in trials:
            if trial.rules == CUSTOM:
                require_room(trial.rule_set)
    except Refusal as refusal:
        raise click.UsageError(str(refusal)) from refusal
    entries = [
        Entry(replace(trial, level=player)) if isinstance(player, Level) else Entry(trial, player)
        for trial in trials
        for player in players
    ]
    plays = [(entry.label, entry.play) for entry in entries]
    scores = play_all(plays, games, workers, prepare_worker if bots else end_with_parent)
    rows = rows_of(entries, scores)
    click.echo(json_of(rows) if as_json else table_of(rows))
    return None


def _report_duels(
    levels: tuple[str, ...],
    games: int,
    seed: int,
    nodes: int,
    workers: int | None,
    *,
    as_json: bool,
) -> None:
    """Connect Four: each level against the one below it."""
    duels = [
        Duel(level, below, nodes, seed)
        for below, level in pairwise(Level)
        if level in (levels or tuple(Level))
    ]
    if not duels:
        raise click.UsageError("No level is below Recruit: choose officer or admiral.")
    plays = [(f"{duel.level:<9}", partial(play_duel, duel)) for duel in duels]
    results = list(zip(duels, map(Tally.of, play_all(plays, games, workers)), strict=True))
    if as_json:
        click.echo(
            json.dumps({"results": [asdict(duel) | asdict(tally) for duel, tally in results]})
        )
        return
    click.echo(DUEL_ROW.format("level", "against", "wins", "draws", "losses", "points"))
    for duel, tally in results:
        counts = tally.wins, tally.draws, tally.losses
        click.echo(DUEL_ROW.format(duel.level, duel.against, *counts, f"{tally.share:.1%}"))
