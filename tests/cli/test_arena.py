import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

import psutil
import pytest
from click.testing import CliRunner

from battleship_app.cli.main import battleship
from battleship_app.computer.battleship.arena import Score, Summary, Trial, play
from battleship_app.computer.levels import Level
from battleship_app.games.battleship.firing import Firing

pytestmark = pytest.mark.slow  # the command takes seconds to start

COMMAND = [Path(sys.executable).with_name("battleship"), "arena"]


def arena(*options):
    return subprocess.run([*COMMAND, *options], capture_output=True, text=True, check=True).stdout


def test_the_table_has_a_row_for_each_rule_set():
    titles, *rows = arena("--games=3", "--level=recruit", "--workers=1").splitlines()

    assert "shots to win" in titles
    assert [row.split()[:3] for row in rows] == [
        ["tetris", "recruit", "3"],
        ["classic", "recruit", "3"],
        ["sea-battle", "recruit", "3"],
    ]
    assert all("±" in row for row in rows)


def test_two_workers_play_the_games_that_one_process_would():
    options = "--rules=classic --level=admiral --touching=no --firing=salvo --seed=5"
    trial = Trial("classic", Level.ADMIRAL, touching=False, firing=Firing.SALVO, seed=5)
    here = Summary.of([play(trial, game) for game in range(4)])

    (row,) = json.loads(arena(*options.split(), "--games=4", "--workers=2", "--json"))["results"]

    assert (row["mean"], row["standard_error"]) == (here.mean, here.standard_error)
    assert row["games_by_shots"] == {str(shots): n for shots, n in here.games_by_shots.items()}


def test_an_own_fleet_is_played_against_a_level_with_a_head_start():
    options = "--size=6 --fleet=xxx,xx --hits=named --firing=afloat --level=admiral --games=20"

    (row,) = json.loads(
        arena(*options.split(), "--against=recruit", "--headstart=10", "--workers=1", "--json")
    )["results"]

    assert (row["rules"], row["headstart"]) == ("custom", 10)
    assert row["share_won"] > 0.8


def test_a_summary_has_the_mean_its_standard_error_and_the_median():
    summary = Summary.of([Score(shots, shots, [0.002]) for shots in (20, 20, 20, 40)])

    assert (summary.mean, summary.standard_error, summary.median) == (25, 5, 20)
    assert summary.move_ms == 2


def test_a_streak_ends_at_a_miss_or_with_the_game():
    score = play(Trial("tetris", Level.RECRUIT, firing=Firing.STREAK), game=0)

    assert score.turns == score.shots - 16 + 1


@pytest.mark.parametrize(
    "stop",
    [lambda pid: os.killpg(pid, signal.SIGINT), lambda pid: os.kill(pid, signal.SIGKILL)],
    ids=["ctrl-c", "killed"],
)
def test_stopping_it_leaves_no_process(stop):
    command = [*COMMAND, "--games=100000", "--workers=2"]
    with subprocess.Popen(command, stderr=PIPE, text=True, start_new_session=True) as process:
        process.stderr.readline()  # the first row's label, once the workers are started
        children = psutil.Process(process.pid).children()

        stop(process.pid)

        # Every child holds this pipe, so it ends only when all of them have.
        _, complaints = process.communicate(timeout=60)

    assert len(children) >= 2
    assert process.returncode == -signal.SIGKILL or complaints.split() == ["Aborted!"]


def test_at_connect_four_each_level_plays_the_one_below():
    arguments = ["arena", "--game=connect-four", "--games=4", "--nodes=50", "--workers=1"]

    table, as_json = (CliRunner().invoke(battleship, arguments + more) for more in ([], ["--json"]))

    rows = json.loads(as_json.stdout)["results"]
    assert [(row["level"], row["against"]) for row in rows] == [
        ("officer", "recruit"),
        ("admiral", "officer"),
    ]
    assert {row["wins"] + row["draws"] + row["losses"] for row in rows} == {4}
    assert f"{rows[1]['share']:.1%}" in table.stdout.splitlines()[-1]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--rules=tetris", "--size=10"], "A preset has its own size"),
        (["--size=6", f"--fleet={','.join(['xxxxx'] * 7)}"], "too little room"),
    ],
)
def test_a_size_that_cannot_be_played_on_is_refused(arguments, words):
    done = CliRunner().invoke(battleship, ["arena", *arguments])

    assert (done.exit_code, words in done.stderr) == (2, True)
