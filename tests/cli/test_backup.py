import asyncio
import shutil
import subprocess

import pytest
from click.testing import CliRunner

from battleship_app.cli.main import battleship
from battleship_app.core.caller import Caller
from battleship_app.core.settings import settings
from battleship_app.core.tokens import token_hash
from tests.drivers.fleets import NORTH, SOUTH, all_but_the_last_shot, rig
from tests.drivers.players import play
from tests.drivers.server import BIN
from tests.drivers.wire import Wire
from tests.migrations.sample_database import services_in


async def test_a_copy_made_in_mid_game_can_be_restored_and_played_on(server, tmp_path):
    wire, moves = Wire(server.port), all_but_the_last_shot()
    await wire.open(rig(server, wire.guest_key, NORTH, SOUTH))
    await play(wire, *moves[:4])

    command = [BIN / "battleship", "backup", tmp_path]
    copying = asyncio.to_thread(subprocess.check_output, command, env=server.environment, text=True)
    printed, _ = await asyncio.gather(copying, play(wire, *moves[4:]))
    await wire.close()

    (copy,) = tmp_path.iterdir()
    assert printed == f"{copy}\n"
    assert copy.stat().st_mode & 0o077 == 0
    shutil.move(copy, tmp_path / "battleship.sqlite3")
    restored, tab = services_in(tmp_path).matches, Caller(token_hash(wire.guest_key), "tab")
    view = await restored.view(tab, wire.vars["match_id"])
    assert 4 <= view.step <= len(moves)
    assert [move.notation for move in view.log] == moves[: view.step]
    if view.phase == "handover":
        await restored.show_boards(tab, view.match_id, view.step)
    assert await restored.play(tab, view.match_id, view.step, [*moves, "F8"][view.step])


@pytest.mark.parametrize(
    ("url", "target", "cause"),
    [
        ("sqlite:///missing", "copy", "no database at"),
        ("sqlite:///diary", "diary", "exists already"),
        ("sqlite:///diary", "copy", "not a database"),
        ("sqlite:///diary", "diary/copy", "cannot be written"),
        ("postgres://127.0.0.1/games", "copy", "pg_dump"),
    ],
)
def test_what_cannot_be_copied_gets_one_line_and_leaves_no_file(
    tmp_path, monkeypatch, request, url, target, cause
):
    monkeypatch.chdir(tmp_path)
    (diary := tmp_path / "diary").write_text("Dear diary, " * 100)
    settings.cache_clear()
    request.addfinalizer(settings.cache_clear)

    done = CliRunner().invoke(battleship, ["backup", target], env={"BATTLESHIP_DATABASE_URL": url})

    assert (done.exit_code, done.output.count("\n")) == (1, 1)
    assert cause in done.output
    assert (list(tmp_path.iterdir()), diary.read_text()) == ([diary], "Dear diary, " * 100)
