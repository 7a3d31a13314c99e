"""`battleship arena --bot`, run as an author would."""

import json
import os
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

import psutil
import pytest
from click.testing import CliRunner

from battleship_app.cli.main import battleship

BATTLESHIP = str(Path(sys.executable).with_name("battleship"))
EXAMPLE = Path(__file__).parents[2] / "examples" / "bot.py"
EXAMPLE_BOT = shlex.join([sys.executable, "-S", str(EXAMPLE)])

# It starts a child, and a daemon that has left its session and lost its parent. All three ignore
# polite signals. Their ids are written to a named pipe, which the test waits on.
STUBBORN = """
import os, signal, sys
for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
    signal.signal(number, signal.SIG_IGN)
ids = os.open(sys.argv[1], os.O_WRONLY)
if not (child := os.fork()):
    signal.pause()
if not (middle := os.fork()):
    os.setsid()
    if not (daemon := os.fork()):
        signal.pause()
    os.write(ids, f"{os.getppid()} {child} {daemon}\\n".encode())
    os._exit(0)
os.waitpid(middle, 0)
"""


def as_in_a_terminal():
    """Under nohup or in the background, the command would inherit these signals as ignored."""
    os.setsid()
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


def arena(*options):
    return CliRunner().invoke(battleship, ["arena", *options])


@pytest.mark.slow
def test_advise_plays_as_a_bot_beside_another_and_a_level():
    advise = shlex.join([BATTLESHIP, "advise"])
    options = "--size=6 --fleet=xxx,xx.xo --hits=named --firing=salvo --touching=no --level=recruit"

    done = arena(*options.split(), "--bot", advise, "--bot", EXAMPLE_BOT, "--games=8", "--json")

    rows = json.loads(done.stdout)["results"]
    assert [(row["level"], row["bot"]) for row in rows] == [
        (advise, True),
        (EXAMPLE_BOT, True),
        ("recruit", False),
    ]
    assert [row["best"] for row in rows] == [True, False, False]
    assert rows[1]["difference"] == pytest.approx(rows[1]["mean"] - rows[0]["mean"])
    assert rows[1]["difference_standard_error"] > 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "no_difference"), [([], "+0.00 ± 0.00"), (["--against=recruit"], "+0.0% ± 0.0%")]
)
def test_two_copies_of_a_bot_do_not_differ_under_any_preset(options, no_difference):
    copy = f"{EXAMPLE_BOT} 'a copy; $HOME'"

    done = arena("--bot", EXAMPLE_BOT, "--bot", copy, "--games=4", "--workers=2", *options)

    titles, *rows = done.stdout.splitlines()
    assert re.search("player .* ms a move .* from the best", titles)
    assert [re.split(r"\s{2,}", row)[-1] for row in rows] == 3 * ["best", no_difference]
    assert all(copy in row for row in rows[1::2])
    assert {len(row) for row in rows} == {len(titles)}


@pytest.mark.slow
def test_a_file_that_cannot_be_run_is_reported(tmp_path):
    (bot := tmp_path / "bot").write_text("print('no first line says what runs this')")
    bot.chmod(0o700)

    done = arena("--bot", shlex.quote(str(bot)), "--workers=1")

    assert (done.exit_code, "could not be started: Exec format error" in done.stderr) == (1, True)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--bot", " "], "needs a command"),
        (["--bot", "python 'bot.py"], "No closing quotation"),
        (["--bot", "./no-such-bot --fast"], "'./no-such-bot' was not found"),
        (["--bot", shlex.quote(str(EXAMPLE))], "Put its interpreter first"),
        (["--bot", EXAMPLE_BOT, "--game=connect-four"], "Battleship only"),
        (["--bot", EXAMPLE_BOT, "--bot-timeout=0"], "--bot-timeout"),
        (["--bot", EXAMPLE_BOT, "--bot-timeout=nan"], "--bot-timeout"),
    ],
)
def test_a_bad_option_is_refused_before_any_game(options, words):
    done = arena(*options)

    assert (done.exit_code, words in done.stderr) == (2, True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("then", "stop", "status", "words"),
    [
        (EXAMPLE.read_text() + "signal.pause()", None, 0, ""),
        ("sys.exit('out of ideas')", None, 1, "End of its standard error: out of ideas"),
        ("signal.pause()", lambda pid: os.killpg(pid, signal.SIGINT), 1, "Aborted!"),
        ("signal.pause()", lambda pid: os.killpg(pid, signal.SIGHUP), -signal.SIGHUP, ""),
        ("signal.pause()", lambda pid: os.kill(pid, signal.SIGKILL), -signal.SIGKILL, ""),
    ],
    ids=["finished", "crashed", "ctrl-c", "terminal closed", "killed"],
)
def test_however_a_run_ends_no_process_is_left(tmp_path, then, stop, status, words):
    os.mkfifo(pipe := tmp_path / "ids")
    (script := tmp_path / "bot.py").write_text(STUBBORN + then)
    bot = shlex.join([sys.executable, str(script), str(pipe)])
    options = ["--bot", bot, "--bot-timeout=200", "--rules=tetris", "--games=2", "--workers=1"]

    with (
        subprocess.Popen(
            [BATTLESHIP, "arena", *options], stderr=PIPE, text=True, preexec_fn=as_in_a_terminal
        ) as process,
        pipe.open() as ids,
    ):
        pids = [int(pid) for pid in ids.readline().split()]
        if stop:
            stop(process.pid)
        # Every worker holds this pipe, so it ends only when all of them have.
        _, complaints = process.communicate(timeout=60)

    assert len(pids) == 3
    assert not any(map(psutil.pid_exists, pids))
    assert process.returncode == status
    assert words in complaints
    assert status < 0 or "Traceback" not in complaints
