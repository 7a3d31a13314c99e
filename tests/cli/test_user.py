"""Against a running server."""

import subprocess

import pytest

from battleship_app.core.settings import read_settings
from battleship_app.core.tokens import new_token
from battleship_app.migrations.migrate import prepare_storage
from tests.drivers.accounts import PASSWORD, id_of, new_name, post, register, upload
from tests.drivers.fleets import NORTH, SOUTH, rig
from tests.drivers.pictures import picture_file
from tests.drivers.server import BIN, Server
from tests.drivers.wire import Wire

pytestmark = pytest.mark.slow  # the command takes seconds to start


def user(server, *arguments):
    command = [BIN / "battleship", "user", *arguments]
    return subprocess.run(command, env=server.environment, capture_output=True, text=True)


def log_in(server, name, password=PASSWORD):
    return post(server, "login", email=name, password=password).json()


async def test_a_ban_logs_out_resigns_and_holds_until_it_is_lifted(server):
    ann, guest_key = register(server), new_token()
    path = rig(server, guest_key, NORTH, SOUTH, "A1", "A1", opponent_id=id_of(server, ann))
    opponent = await Wire(server.port, guest_key).open(path)
    banned = await Wire(server.port, session_key=ann.session_key).open(path)

    assert user(server, "ban", ann.username.upper()).returncode == 0

    await opponent.until(lambda: opponent.vars["phase"] == "over")
    await banned.until(lambda: banned.frames[-1].startswith("41"))
    assert opponent.vars["winner"] == "1"
    assert "banned" in log_in(server, ann.username)["errors"]["form"]
    assert "is banned" in user(server, "reset-link", ann.email).stderr
    user(server, "unban", ann.email)
    assert log_in(server, ann.username)["next"] == "/"
    for wire in (opponent, banned):
        await wire.socket.close()


def test_renaming_removing_a_picture_and_a_reset_link(server):
    ann, name = register(server), new_name("Zoë ")
    upload(server, ann.session_key, picture_file())
    account_id = id_of(server, ann)

    user(server, "rename", ann.username, name)
    user(server, "remove-picture", name)
    link = user(server, "reset-link", name).stdout.strip()

    post(server, "reset-password", token=link.rpartition("/")[2], new_password="a new password")
    assert log_in(server, name, "a new password")["next"] == "/"
    assert server.sql("SELECT * FROM picture WHERE account_id = ?", account_id) == []


def test_links_lead_to_the_port_that_the_server_was_given(server):
    ann = register(server)

    assert user(server, "sign-up-link").stdout.startswith(f"http://localhost:{server.port}/regis")
    assert user(server, "reset-link", ann.email).stdout.startswith(
        f"http://localhost:{server.port}/reset-password/"
    )


def test_with_no_known_address_a_link_is_refused_by_the_settings_name(tmp_path):
    never_started = Server(tmp_path)
    prepare_storage(read_settings(never_started.environment))

    refused = user(never_started, "sign-up-link")
    never_started.environment["BATTLESHIP_PUBLIC_URL"] = "https://example.org"

    assert (refused.returncode, "set BATTLESHIP_PUBLIC_URL" in refused.stderr) == (1, True)
    assert user(never_started, "sign-up-link").stdout.startswith("https://example.org/register")


def test_a_mistake_gets_one_line(server):
    ann, bo = register(server), register(server)

    unknown, taken = user(server, "ban", "Nobody"), user(server, "rename", ann.email, bo.username)

    assert unknown.stderr == "Error: No account has the username or email 'Nobody'.\n"
    assert (taken.returncode, taken.stderr) == (1, "Error: That username is taken.\n")


def test_a_mistyped_data_folder_is_named_and_not_made(tmp_path):
    nowhere = Server(tmp_path)

    assert f"no database at {nowhere.database}" in user(nowhere, "ban", "Ann").stderr
    assert not nowhere.database.parent.exists()


def test_the_list_shows_who_is_an_admin_and_who_is_muted(server):
    ann = register(server)

    def standing():
        rows = (line.split("\t") for line in user(server, "list").stdout.splitlines())
        return next(
            marks for name, email, _, marks in rows if (name, email) == (ann.username, ann.email)
        )

    user(server, "admin", ann.username)
    user(server, "mute", ann.email, "--hours=3")
    assert standing() == "admin, muted for 3 hours"
    user(server, "admin", "--remove", ann.username)
    user(server, "unmute", ann.username)
    assert standing() == ""
