"""Changing text must go through components/text.py, or a translated page freezes or crashes."""

import pytest
import reflex as rx

from battleship_app.web.components.text import text, with_names
from battleship_app.web.page_state import PageState
from tests.drivers.text_nodes import unsafe_text
from tests.drivers.whole_app import whole_app

PAGES = {
    page.component.__name__: page.component for page in whole_app()._unevaluated_pages.values()
}
NAME = PageState.username


def test_pages_are_found():
    assert {"game_page", "lobby_page", "login_page", "not_found_page"} <= PAGES.keys()


@pytest.mark.slow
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
