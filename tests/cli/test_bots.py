"""What a bot is told, and how its faults are reported. test_arena_bots.py runs the command."""

import json
import shlex
import sys
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from random import Random

import grimp
import pytest

from battleship_app.cli import arena_pool
from battleship_app.cli.advice_request import Request
from battleship_app.cli.bots.command import Bot
from battleship_app.cli.bots.messages import BotFault, write_request
from battleship_app.cli.bots.process import STDERR_BYTES_KEPT, BotProcess
from battleship_app.cli.bots.referee import BotFailed, referee_game
from battleship_app.computer.battleship.arena import (
    Comparison,
    Move,
    Score,
    Summary,
    Trial,
    compare,
    play,
)
from battleship_app.computer.battleship.targeting import choose_targets
from battleship_app.computer.levels import Level
from battleship_app.games.battleship.firing import Firing
from battleship_app.games.battleship.ships import Ship
from battleship_app.games.battleship.waters import Waters
from battleship_app.games.cells import Cell

EXAMPLE = Path(__file__).parents[2] / "examples" / "bot.py"
TETRIS = Trial("tetris", Level.RECRUIT)
RULES = [
    {"rules": "tetris"},
    {"rules": "classic", "touching": False},
    {"rules": "sea-battle"},
    {"rules": "custom", "size": 6, "fleet": "xxx.oxo,x.x.x.x,xx,xx,x"},
]


@contextmanager
def running(code, timeout=60):
    command = shlex.join([sys.executable, "-S", "-c", f"import json, os, sys\n{code}"])
    process = BotProcess(Bot.parse(command, timeout))
    try:
        yield process
    finally:
        process.kill()


def failure_of(code, trial=TETRIS, timeout=60):
    """The report, without the command, which has the bot's code in it."""
    with running(code, timeout) as process, pytest.raises(BotFailed) as failure:
        referee_game(process, trial, 2)
    return str(failure.value).replace(process.bot.command, "")


def always(answer):
    return f"for _ in sys.stdin: os.write(1, {answer!r} + b'\\n')"


def ship(name, cells):
    return Ship(name, frozenset(map(Cell.parse, cells.split())))


@pytest.mark.parametrize("hits", ["unnamed", "named"])
def test_two_fleets_that_answer_alike_give_the_same_requests(hits):
    rules = Trial("custom", Level.RECRUIT, size=6, fleet="xxx,xx", hits=hits).rule_set
    across = Waters(rules, (ship("Destroyer", "C3 D3 E3"), ship("Patrol Boat", "A1 B1")))
    down = Waters(rules, (ship("Patrol Boat", "B1 A1"), ship("Destroyer", "C3 C4 C5")))

    for cell in map(Cell.parse, ["F6", "C3", "B1", "A1"]):
        across, down = across.fire(cell), down.fire(cell)
        # Even a chart that shows the fleet gives nothing away.
        request = write_request("custom", across.full_chart(), 1)
        assert request == write_request("custom", down.full_chart(), 1)

    assert json.loads(request)["shots"] == [
        {"cell": "F6", "result": "miss"},
        {"cell": "C3", "result": "hit"} | ({"ship": "Destroyer"} if hits == "named" else {}),
        {"cell": "B1", "result": "hit"} | ({"ship": "Patrol Boat"} if hits == "named" else {}),
        {"cell": "A1", "result": "sunk", "ship": "Patrol Boat", "cells": ["A1", "B1"]},
    ]


def test_a_request_tells_neither_the_game_nor_the_seed_that_placed_the_fleet():
    requests = []
    for seed, game in product((0, 1), (0, 1)):
        with running("input()") as process, pytest.raises(BotFailed):
            referee_game(process, Trial("tetris", Level.RECRUIT, seed=seed), game)
        requests.append(json.loads(process.request))

    assert requests == 4 * [
        {
            "rules": "tetris",
            "size": 8,
            "fleet": "xo.xo.xx,xx.xx,xxxx,xxxx",
            "touching": True,
            "hits": "unnamed",
            "count": 1,
            "seed": 0,
            "shots": [],
        }
    ]


@pytest.mark.parametrize("hits", ["unnamed", "named"])
@pytest.mark.parametrize("options", RULES, ids=lambda options: options["rules"])
def test_advise_reads_from_a_request_the_chart_that_it_was_written_from(options, hits):
    trial, rng = Trial(level=Level.RECRUIT, firing=Firing.SALVO, hits=hits, **options), Random(0)

    def shoot(chart, count):
        request = Request.read(json.loads(write_request(trial.rules, chart, count)))
        assert (request.chart, request.count) == (chart, count)
        assert request.chart.named_hits == chart.named_hits
        return Move(choose_targets(chart, Level.RECRUIT, count, rng), None)

    assert play(trial, 0, shoot).shots >= trial.rule_set.fleet_cells


@pytest.mark.parametrize("options", RULES, ids=lambda options: options["rules"])
def test_the_example_plays_every_way_of_firing_alone_and_against_a_level(options):
    opponents = [{}, {"against": Level.RECRUIT, "headstart": 3}]
    with running(EXAMPLE.read_text()) as process:
        for firing, opponent in product(Firing, opponents):
            trial = Trial(level=Level.RECRUIT, firing=firing, **options, **opponent)

            score = referee_game(process, trial, 1)

            assert score.shots >= trial.rule_set.fleet_cells or not score.won


def test_the_last_salvo_asks_for_no_more_cells_than_are_open():
    trial = Trial("tetris", Level.RECRUIT, firing=Firing.SALVO)
    counts = []

    def shoot(chart, count):
        counts.append(count)
        return Move(chart.open_cells[:count], None)

    assert any(play(trial, game, shoot).shots == 64 for game in range(100))
    assert counts[-2:] == [3, 1]


def test_a_bot_meets_the_fleets_that_a_level_meets():
    def shoot(chart, count):
        return Move(choose_targets(chart, Level.RECRUIT, count, rng), None)

    for game in range(5):
        rng = Random(f"shots 0 {game}")
        assert play(TETRIS, game, shoot).shots == play(TETRIS, game).shots


def test_only_the_move_that_waits_for_the_program_to_start_is_not_timed():
    with running(EXAMPLE.read_text()) as process:
        first, second = (referee_game(process, TETRIS, game) for game in range(2))

    assert (len(first.move_seconds), len(second.move_seconds)) == (first.shots - 1, second.shots)
    assert Summary.of(2 * [Score(1, 1, [])]).move_ms == 0


def test_a_report_has_the_game_the_request_the_answer_and_the_last_words():
    code = "os.write(2, b'thinking')\n" + always(b'{"cells": ["a1"]}')

    lines = failure_of(code).splitlines()

    assert "game 3 (tetris, seed 0)" in lines[0]
    assert "already fired at A1" in lines[0]
    assert json.loads(lines[2].removeprefix("Request: "))["shots"][0]["cell"] == "A1"
    assert lines[3:] == ['Answer: {"cells": ["a1"]}', "End of its standard error: thinking"]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("sys.exit(3)", "exited with status 3"),
        ("input(); 1 / 0", "ZeroDivisionError"),
        ("os.kill(os.getpid(), 9)", "ended by signal 9"),
        pytest.param(
            "os.close(1); sys.stdin.read()", "closed its standard output", marks=pytest.mark.slow
        ),
        ("print('{', end='')", "Answer: {\n"),
        ("while True: os.write(1, b'x' * 4096)", "longer than 64 KB"),
        ("os.write(2, b'y\\n' * 999 + b'z'); os.write(1, b'y\\n' * 999)", "    y\n    z"),
        (always(b"Thinking..."), "not JSON"),
        (always(b""), "(a blank line)"),
        (always(b"\xff\x1b[2J"), r"Answer: \xff\x1b[2J"),
        (always(b"[" * 5000), "not JSON"),
        (always(b'{"cells": ["A1"]}\ndone'), "more than one line"),
        (always(b'["A1"]'), "no list of cells"),
        (always(b'{"cells": "A1"}'), "no list of cells"),
        (always(b'{"cells": [11]}'), "no list of cells"),
        (always(b'{"error": "Too hard."}'), "Too hard."),
        (always(b'{"cells": []}'), 'lists 0, but the request\'s "count" is 1'),
        (always(b'{"cells": ["A1", "A2"]}'), "lists 2"),
        (always(b'{"cells": ["1A"]}'), '"1A" is not a cell'),
        (always(b'{"cells": ["I9"]}'), "I9 is off the grid"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_fault_is_named_in_a_short_report(code, words):
    report = failure_of(code)

    assert words in report
    assert len(report) < 1500
    assert len(report.splitlines()) < 35


@pytest.mark.parametrize("against", [None, Level.RECRUIT])
def test_a_salvo_may_not_name_a_cell_twice(against):
    trial = Trial("tetris", Level.RECRUIT, firing=Firing.SALVO, against=against)

    assert "a cell of its own" in failure_of(always(b'{"cells": ["A1", "B1", "A1"]}'), trial)


def test_where_ships_may_not_touch_a_bot_may_not_fire_next_to_a_wreck():
    code = EXAMPLE.read_text().replace('not request["touching"]', "False")

    assert "next to a sunk ship" in failure_of(code, Trial("sea-battle", Level.RECRUIT))


def test_a_bot_that_never_answers_runs_out_of_time():
    assert "more than 0.05 s" in failure_of("sys.stdin.read()", timeout=0.05)


def test_a_bot_that_never_reads_cannot_block_the_arena():
    with (
        running("import signal; signal.pause()", timeout=0.05) as process,
        pytest.raises(BotFault, match="took more than"),
    ):
        process.ask(b" " * 1_000_000)


def test_a_crash_is_seen_while_a_child_keeps_the_pipes_open():
    code = "import signal\nif os.fork(): sys.exit(4)\nsignal.pause()"

    assert "exited with status 4" in failure_of(code, timeout=3600)


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_an_answer_may_be_64_kb_and_no_more(line_end):
    code = f"for size in sys.stdin: os.write(1, b' ' * int(size) + {line_end!r})"
    with running(code) as process:
        assert process.ask(b"65536").startswith(b" " * 65536)
        with pytest.raises(BotFault, match="longer than 64 KB"):
            process.ask(b"65537")


def test_a_flood_of_standard_error_blocks_nothing_and_only_its_end_is_kept():
    flood = "for _ in range(20): os.write(2, b'x' * 1_000_000)\nos.write(2, b'the end')\n"
    with running(flood + EXAMPLE.read_text()) as process:
        assert referee_game(process, TETRIS, 0).won

    assert len(process.last_words()) == STDERR_BYTES_KEPT
    assert process.last_words().endswith(b"the end")


def test_the_difference_from_the_best_is_taken_game_by_game():
    players = [[Score(n, n, []) for n in shots] for shots in ((22, 42), (20, 40), (40, 26))]

    assert compare(players, by_wins=False) == [
        Comparison(False, 2, 0),
        Comparison(True, 0, 0),
        Comparison(False, 3, 17),
    ]


def test_against_a_level_the_best_wins_most_however_few_shots_a_loser_fired():
    loser, winner = [Score(9, 9, [], False), Score(20, 20, [])], 2 * [Score(30, 30, [])]

    assert compare([loser, winner], by_wins=True) == [
        Comparison(False, -0.5, 0.5),
        Comparison(True, 0, 0),
    ]


def test_a_long_run_shows_progress_in_a_log_too(monkeypatch, capsys):
    monkeypatch.setattr(arena_pool, "LOG_EVERY_SECONDS", 0)

    assert arena_pool.play_all([("row", abs)], games=2, workers=1) == [[0, 1]]

    assert capsys.readouterr().err.splitlines() == ["row", "row 1 of 2 games", "row 2 of 2 games"]


@pytest.mark.slow
def test_only_the_arena_command_can_reach_the_code_that_runs_a_bot():
    graph = grimp.build_graph("battleship_app", cache_dir=None)

    assert graph.find_downstream_modules("battleship_app.cli.bots", as_package=True) == {
        "battleship_app.cli.arena_rows",
        "battleship_app.cli.arena",
        "battleship_app.cli.main",
    }
