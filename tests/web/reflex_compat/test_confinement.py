"""Only reflex_compat touches Reflex's internals. Ruff's banned-api rule covers the imports."""

import ast

import reflex as rx
from reflex.app import EventNamespace

from tests.drivers.server import ROOT

PACKAGE = ROOT / "battleship_app"
COMPAT = PACKAGE / "web/reflex_compat"
PRIVATE = {
    name
    for owner in (rx.State, rx.App, EventNamespace)
    for name in dir(owner)
    if name.startswith("_") and not name.startswith("__")
}
INTERNAL = PRIVATE | {"dirty_vars", "dirty_substates", "substates", "app_wraps", "event_processor"}


def internals_used(files):
    return {
        (file.name, node.attr)
        for file in files
        for node in ast.walk(ast.parse(file.read_text()))
        if isinstance(node, ast.Attribute) and node.attr in INTERNAL
    }


def test_no_other_module_touches_an_internal_attribute():
    others = [file for file in PACKAGE.rglob("*.py") if file.parent != COMPAT]

    assert internals_used(others) == set()
    assert ("app_internals.py", "app_wraps") in internals_used(COMPAT.glob("*.py"))


def test_the_readme_lists_every_module_with_tests_that_exist():
    readme = (COMPAT / "README.md").read_text()
    modules = {file.name for file in COMPAT.glob("[a-z]*.py")}
    tests = [word for word in readme.split("`") if word.startswith("tests/")]

    assert [name for name in modules if f"`{name}`" not in readme] == []
    assert tests
    assert [path for path in tests if not (ROOT / path).exists()] == []
