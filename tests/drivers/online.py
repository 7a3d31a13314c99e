"""Steps of an online game between two browsers."""

from playwright.sync_api import expect


def matched(ann, bo, query=""):
    one = ann.tab().queue(query)
    one.expect("queue")
    two = bo.tab().queue(query)
    for tab in (one, two):
        expect(tab.screen).to_have_attribute("data-online", "true")
    return one, two


def opening_shots(one, two):
    one.fire("A1")
    two.expect("turn")
    two.fire("A1")
    one.expect("turn")


def quit_game(tab):
    tab.button("Quit game").click()
    tab.confirm("Quit game")
    tab.expect("over")
