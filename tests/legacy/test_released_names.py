"""Every public name of the last release still works."""

import inspect
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from random import Random

import pytest
import reflex as rx

from battleship_app.legacy import table
from battleship_app.services.caller import Caller
from battleship_app.services.container import Services
from battleship_app.services.play.new_match import Plan
from battleship_app.states.chat import ChatState
from battleship_app.states.social import SocialState
from battleship_app.storage.database import Database


def released():
    """Each name as (module, class or None, name, parameters or None)."""
    module = owner = None
    for line in Path(__file__).with_name("released_names.txt").read_text().splitlines():
        if named := re.fullmatch(r"( *)([\w.]+)(?:\((.*)\))?", line):
            indent, name, parameters = named.groups()
            if not indent:
                module = name
            else:
                yield module, owner if len(indent) == 4 else None, name, parameters
                owner = owner if len(indent) == 4 else name


def fault_in(module, owner, name, parameters):
    home = import_module(f"battleship_app.{module}")
    home = getattr(home, owner) if owner else home
    if name.startswith("self."):
        set_by_init = re.search(rf"{name}\b", inspect.getsource(home.__init__))
        return not (set_by_init or name.removeprefix("self.") in vars(home)) and "is gone"
    if not hasattr(home, name):
        return name not in getattr(home, "__annotations__", {}) and "is gone"
    return parameters is not None and fault_in_parameters(getattr(home, name), parameters)


def fault_in_parameters(function, parameters):
    if isinstance(function, rx.EventHandler):
        function = function.fn
    function = function.__init__ if inspect.isclass(function) else function
    takes_old_keywords = getattr(function, "__code__", None) and (
        function.__code__.co_filename.endswith("aliases.py")
    )
    renamed = table.KEYWORDS if takes_old_keywords else {}
    by_position, _, by_keyword = (
        [renamed.get(name, name) for name in re.findall(r"\w+", part)]
        for part in parameters.partition("*")
    )
    now = inspect.signature(function).parameters
    names = [name for name in now if name != "self"]
    if names[: len(by_position)] != by_position or not set(by_keyword) <= set(names):
        return f"takes {names}"
    added = (now[name] for name in names if name not in by_position + by_keyword)
    required = [each.name for each in added if each.default is each.empty and "*" not in str(each)]
    return required and f"needs {required}"


def test_every_released_name_is_there_and_takes_its_old_arguments():
    names = list(released())

    faults = [f"{name[:3]} {fault}" for name in names if (fault := fault_in(*name))]

    assert len(names) > 2000
    assert faults == []


def test_the_walk_notices_a_lost_name_and_a_changed_signature():
    assert fault_in("services.ledger", None, "Notebook", None)
    assert fault_in("services.ledger", "Ledger", "load", "match_id, tab")
    assert fault_in("services.ledger", "Ledger", "load", "tab")
    assert fault_in("services.running", "Services", "self.parrot", None)


def test_an_old_module_is_the_new_one_and_no_file_is_left_under_its_name():
    package = Path(table.__file__).parents[1]
    for old, new in table.MODULES.items():
        module = import_module(f"battleship_app.{old}")

        assert module is import_module(f"battleship_app.{new}")
        assert module.__spec__.name == f"battleship_app.{new}"
        assert not (package / f"{old.replace('.', '/')}.py").exists()


def test_no_old_name_has_been_given_to_something_else():
    for module, names in table.NAMES.items():
        for old, target in names.items():
            home, _, new = target.rpartition(":")
            now = getattr(import_module(f"battleship_app.{home or module}"), new)

            assert getattr(import_module(f"battleship_app.{module}"), old) is now, (module, old)


def test_old_names_work_when_they_are_imported_first():
    program = """
import pickle, sys
from battleship_app.services.ledger import Ledger
from battleship_app.services.accounts import Accounts
from battleship_app.services import tabs
from battleship_app.games.protocol import Refusal
import battleship_app.states.battleship.presenter
from battleship_app import errors, services
assert Ledger is services.play.match_store.MatchStore
assert Accounts is services.accounts.accounts.Accounts
assert Refusal is errors.Refusal
assert services.dealing is services.play.new_match
assert pickle.loads(b"cbattleship_app.services.tabs\\nTab\\n.") is tabs.Caller
assert "reflex" not in sys.modules
assert tabs.TAKE_EVENT
"""
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize("dialect", ["sqlite"])
async def test_old_keywords_attributes_and_overrides_take_effect(game_settings, clock):
    from battleship_app.services.thinker import Thinker

    class Counting(Thinker):
        moves = 0

        async def think(self, kind, work, *arguments):
            self.moves += 1
            return await super().think(kind, work, *arguments)

        async def _run(self, kind, work, *arguments):
            return work(*arguments)

    database = Database(game_settings.database_url, patience=1)
    services = Services(game_settings, database, clock, Random(1), thinker=(pool := Counting()))
    tab = Caller("ann", "tab")
    view = await services.matches.start(tab, Plan("connect-four", {}))

    assert (await anext(services.screens.watch_match(tab, view.match_id))).step == 0
    assert (await pool.run("any", abs, -3, client=None), pool.moves) == (3, 1)
    services.company = "replaced"
    assert services.game_chat == "replaced"


def test_the_retired_message_handler_builds_the_event_of_the_one_that_is_left():
    event = SocialState.send_letter("ann", {"message": "Hello"})

    assert event.handler.fn is ChatState.send_message.fn
    assert [str(value) for name, value in event.args if str(name) == "friend_id"] == ['"ann"']
    assert str(SocialState.unsent_letter) == str(ChatState.unsent)


def test_a_star_import_gives_the_old_names():
    names = {}
    for module in ("ledger", "accounts"):
        exec(f"from battleship_app.services.{module} import *", names)

    assert names["Ledger"] is names["MatchStore"]
    assert names["Accounts"].__name__ == "Accounts"
