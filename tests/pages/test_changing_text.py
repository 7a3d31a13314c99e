"""Changing text must go through components/text.py, or a translated page freezes or crashes."""

import importlib
import pkgutil

import pytest
import reflex as rx

from battleship_app import pages
from battleship_app.components.text import text, with_names
from battleship_app.states.page import PageState
from tests.drivers.text_nodes import unsafe_text

PAGES = {
    name: page
    for module in pkgutil.walk_packages(pages.__path__, f"{pages.__name__}.")
    for name, page in vars(importlib.import_module(module.name)).items()
    if name.endswith("_page") and name[0] != "_" and getattr(page, "__module__", "") == module.name
}
NAME = PageState.username


def test_pages_are_found():
    assert {"game_page", "lobby_page", "login_page", "not_found_page"} <= PAGES.keys()


@pytest.mark.parametrize("name", PAGES)
def test_a_page_has_no_text_that_a_translator_would_break(name):
    assert sorted(set(unsafe_text(rx.fragment(PAGES[name]())))) == []


@pytest.mark.parametrize(
    ("children", "faults"),
    [
        ((NAME,), ["changes"]),
        ((f"Hello {NAME}",), ["changes"]),
        ((rx.cond(NAME, "In", "Out"),), ["changes"]),
        ((rx.match(NAME, ("Ann", "In"), "Out"),), ["changes"]),
        ((rx.match(NAME, ("Ann", rx.el.b(NAME)), rx.el.i()),), ["changes"]),
        ((rx.foreach(NAME.split(), lambda letter: rx.el.b(letter)),), ["changes"]),
        ((rx.cond(NAME, rx.fragment("In")),), ["comes and goes"]),
        ((rx.cond(NAME, rx.el.b()), "after"), ["follows what comes and goes"]),
        ((text(NAME), " "), ["follows what comes and goes"]),
        ((with_names([NAME], text(NAME)), "after"), ["follows what comes and goes"]),
        ((rx.el.b(key=NAME), "after"), ["follows what comes and goes"]),
        (("before", text(NAME)), []),
        ((rx.el.b(text(NAME)), "after"), []),
        ((rx.el.b(NAME, custom_attrs={"translate": "no"}),), []),
        ((rx.el.b("Ann", translate="no"),), ["translate is CSS here"]),
    ],
)
def test_what_counts_as_unsafe(children, faults):
    found = unsafe_text(rx.el.p(*children))

    assert [line.partition(":")[0] for line in found] == faults
