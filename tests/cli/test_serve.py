import asyncio
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing

import psutil
import pytest

from battleship_app.cli.network import reserve_port
from battleship_app.core.database.data_folder import serving
from battleship_app.core.settings import read_settings
from tests.drivers.players import fire, start_game
from tests.drivers.server import BIN, ROOT, Server, clean_environment, free_port, wait_until
from tests.drivers.wire import Wire

pytestmark = pytest.mark.slow  # the command takes seconds to start


def refusal(folder, port=None, **settings):
    done = subprocess.run(
        [BIN / "battleship", "serve", "--host=127.0.0.1", f"--port={port or free_port()}"],
        env=clean_environment(**{"BATTLESHIP_DATA_DIR": str(folder)} | settings),
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.returncode == 1
    (line,) = (done.stdout + done.stderr).splitlines()
    return line


def test_a_busy_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]

        assert f"Port {port} is in use" in refusal(tmp_path, port)


def test_so_does_a_port_on_which_another_server_is_about_to_listen(tmp_path):
    with reserve_port("127.0.0.1", port := free_port()):
        assert f"Port {port} is in use" in refusal(tmp_path, port)


def test_a_second_server_on_the_data_folder_gets_one_line(server):
    line = refusal(server.database.parent)

    assert f"Another server is using {server.database}" in line
    assert f"Games are kept in {server.database}\n" in server.log.read_text()


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("mode", "workers", "warnings"),
    [
        ("dev", "1", []),
        ("prod", "2", ["Warning: GRANIAN_WORKERS is 2, but SQLite has one worker."]),
    ],
)
def test_reflex_run_is_held_to_the_same_rules(tmp_path, mode, workers, warnings):
    environment = clean_environment(
        BATTLESHIP_DATA_DIR=str(tmp_path), GRANIAN_WORKERS=workers, __REFLEX_SKIP_COMPILE="1"
    )
    command = [BIN / "reflex", "run", f"--env={mode}", "--backend-only", "--backend-host=127.0.0.1"]

    with serving(read_settings(environment)):
        done = subprocess.run(
            command, cwd=ROOT, env=environment, capture_output=True, text=True, timeout=120
        )

    *before, line = (done.stdout + done.stderr).splitlines()
    assert (done.returncode, before, "Another server is using" in line) == (1, warnings, True)


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"DYNO": "web.1"}, "would lose every game"),
        ({"PORT": "8000", "DATABASE_URL": "postgres://127.0.0.1:1/shop"}, "PORT and DATABASE_URL"),
        ({"BATTLESHIP_SMTP_URL": "smtp://127.0.0.1:1"}, "needs BATTLESHIP_PUBLIC_URL"),
    ],
)
def test_a_start_that_would_go_wrong_gets_one_line_and_leaves_nothing(tmp_path, settings, cause):
    assert cause in refusal(tmp_path, **settings)
    assert not [*tmp_path.iterdir()]


@pytest.mark.release
async def test_a_site_set_up_for_redis_and_two_workers_starts_on_sqlite_with_one(tmp_path):
    closed = f"redis://127.0.0.1:{free_port()}"
    old = {"BATTLESHIP_REDIS_URL": closed, "REDIS_URL": closed, "BATTLESHIP_WORKERS": "2"}

    with Server(tmp_path, DATABASE_URL="mysql://127.0.0.1:1/shop", **old) as server:
        assert len(server.workers()) == 1
        await start_game(wire := await Wire(server.port).open())
        await wire.close()

    (warning,) = (line for line in server.log.read_text().splitlines() if "warning" in line.lower())
    assert "SQLite has one worker" in warning


def test_a_bad_setting_gets_one_line(tmp_path):
    assert "BATTLESHIP_PUBLIC_URL must be" in refusal(tmp_path, BATTLESHIP_PUBLIC_URL="here")


def test_an_unwritable_data_folder_gets_one_line(tmp_path):
    (tmp_path / "a-file").touch()  # permissions would not stop root

    assert "cannot be written to" in refusal(tmp_path / "a-file" / "data")


def test_an_old_python_gets_one_line(tmp_path):
    script = shutil.copy(ROOT / "scripts" / "install.py", tmp_path)
    as_old = f"import sys, runpy; sys.version_info = (3, 9); runpy.run_path({str(script)!r})"

    done = subprocess.run([sys.executable, "-c", as_old], capture_output=True, text=True)

    assert done.returncode == 1
    assert done.stderr.startswith("Battleship needs Python 3.11 or newer")
    assert done.stderr.count("\n") == 1


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize(
    "how", ["Ctrl-C", "SIGTERM", "SIGTERM to all", "kill -9 of the first process"]
)
async def test_stopping_leaves_no_process_behind(tmp_path, how):
    with Server(tmp_path) as server:
        wire = await Wire(server.port).open()
        await start_game(wire, opponent="computer")
        await fire(wire, "A1")
        await wire.until(lambda: wire.vars["moves"] == 2)
        workers = psutil.Process(server.process.pid).children(recursive=True)
        assert len(workers) > 1

        if how == "Ctrl-C":
            server.signal(signal.SIGINT)
        elif how == "SIGTERM to all":
            for _ in range(200):  # since a second one did harm only at some moments
                server.signal(signal.SIGTERM)
                await asyncio.sleep(0)
        else:
            server.process.send_signal(signal.SIGTERM if how == "SIGTERM" else signal.SIGKILL)

        if "kill" not in how:
            assert await asyncio.to_thread(server.process.wait, 20) == 0
            started, stopped = server.log.read_text().partition("stops it)\n")[2].splitlines()
            assert (started[-8:], stopped[-8:]) == ("started.", "stopped.")
            with closing(sqlite3.connect(shutil.copy(server.database, tmp_path))) as copy:
                assert copy.execute("SELECT count(*) FROM move").fetchone() == (2,)
        wait_until(lambda: not any(map(is_alive, workers)), "the workers to end")
        assert "Traceback" not in server.log.read_text()


@pytest.mark.release
async def test_a_worker_leaves_ctrl_c_to_the_first_process(tmp_path):
    with Server(tmp_path) as server:
        wire = await Wire(server.port).open()

        for worker in psutil.Process(server.process.pid).children():
            worker.send_signal(signal.SIGINT)

        await start_game(wire, opponent="computer")
        await fire(wire, "A1")
        await wire.until(lambda: wire.vars["moves"] == 2)
        assert "stopped" not in server.log.read_text()


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
