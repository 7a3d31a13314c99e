"""Pages under a translator. A crash in React is a console error, which fails any browser test."""

import re

import pytest
from playwright.sync_api import expect

from tests.drivers.accounts import make_friends
from tests.drivers.fleets import all_but_the_last_shot
from tests.drivers.online import matched
from tests.drivers.screens import CLASSIC_SALVO, NAMES
from tests.drivers.translator import always_translate, check_names, translate, translated_texts


def words(locator):
    return re.sub("[⟦⟧]", "", locator.inner_text())


def press(scope, label):
    scope.get_by_role("button", name=re.compile(f"^⟦?{label}⟧?$")).click()


def write(tab, text):
    tab.fill(Message=text).page.keyboard.press("Enter")


@pytest.mark.sampled
@pytest.mark.parametrize("side_by_side", [False, True])
def test_a_salvo_game_says_what_it_does_untranslated(new_visitor, side_by_side):
    tabs = plain, translated = [
        visitor.game(names=NAMES, side_by_side=side_by_side, **CLASSIC_SALVO | {"turn_limit": None})
        for visitor in (new_visitor(), always_translate(new_visitor()))
    ]

    def check_same():
        said = [re.sub(r"\d+:\d\d", "", words(tab.screen)) for tab in tabs]
        assert said[0] == said[1]
        check_names(translated)

    for move, salvo in enumerate(("E6 F6 A1", "B9 C9 D9", "D2 E2 J10"), start=1):
        for tab in tabs:
            if not side_by_side:
                press(tab.page, "Show my boards")
            tab.expect("turn")
            tab.aim(*salvo.split())
        check_same()
        for tab in tabs:
            press(tab.page, "Fire.*")
            expect(tab.screen).to_have_attribute("data-move", str(move))
        check_same()
    assert translated_texts(plain.page) == []


def test_the_lobbys_choices_change_its_words(visitor):
    page = always_translate(visitor).tab().lobby().page
    press(page, "Change rules")

    for choice in "computer", "classic", "salvo":
        page.locator(f'label:has([value="{choice}"])').click()
    expect(page.locator(".rules-line p")).to_have_text(re.compile("^⟦Classic.*Salvo.*⟧$", re.I))
    page.locator('label:has([value="connect-four"])').click()

    expect(page.locator(".rules-line")).not_to_contain_text("Classic")
    press(page, "Start game")
    expect(page.locator('[data-board="shared"]')).to_be_visible()


def test_chat_is_translated_but_not_its_names(new_visitor):
    ann, bo = (new_visitor().sign_in(name) for name in ("Ann", "Bo"))
    one, two = matched(ann, bo)
    translate(one.page)
    lines = one.page.get_by_role("log").locator("p")

    write(two, "Try B4")
    expect(lines).to_have_count(1)
    write(one, "Never")

    expect(lines).to_contain_text(
        [f"{bo.account.username} ⟦Try⟧ B4", f"{ann.account.username} ⟦Never⟧"]
    )
    expect(one.page.locator("[role=log] [data-pending]")).to_have_count(0)
    check_names(one)


@pytest.mark.release
def test_the_panels_follow_every_change(new_visitor, server):
    ann, bo, cy = (new_visitor().sign_in(name) for name in ("Ann", "Bo", "Cy"))
    make_friends(server, ann.account, bo.account)
    tab = ann.tab().lobby().social()
    translate(tab.page)
    panel, row = tab.page.locator("[data-panel]"), tab.friend(bo.account.username)
    expect(row.locator("small")).to_have_text("⟦offline⟧")

    other = bo.tab().lobby().social()
    press(row, "Challenge")
    expect(row.locator("small")).to_have_text("⟦online⟧ ⟦· challenged⟧")
    other.button("Decline").click()
    expect(row.locator("small")).to_have_text("⟦online⟧")
    panel.get_by_role("searchbox").fill(cy.account.username)
    press(panel, "Add friend")
    expect(panel).to_contain_text("⟦Request sent⟧")
    check_names(tab)

    tab.button("Notifications").click()
    expect(panel).to_contain_text(f"{bo.account.username} ⟦declined your challenge⟧")
    tab.button("Social").click()
    press(row, "Chat")
    write(tab, "Ahoy")
    expect(tab.page.get_by_role("log")).to_contain_text("⟦Ahoy⟧")
    tab.page.get_by_label(f"More for {bo.account.username}").click()
    press(row, "Block")
    press(tab.page.get_by_role("dialog"), "Block")
    expect(panel).to_contain_text(f"{bo.account.username} ⟦is blocked.⟧")
    check_names(tab)


def test_a_forms_errors_come_and_go(visitor, server):
    tab = always_translate(visitor).tab(f"{server.url}/login")
    press(tab.page, "Log in")
    expect(tab.alert).to_have_text(["⟦Enter your email or username.⟧", "⟦Enter your password.⟧"])

    for name in "email", "password":
        tab.page.locator(f'[name="{name}"]').fill("nobody at all")
    press(tab.page, "Log in")

    expect(tab.alert).to_have_text(["⟦That password does not go with this email or username.⟧"])


@pytest.mark.release
def test_the_reviews_stepper_tells_each_move(visitor):
    moves = [*all_but_the_last_shot(), "F8"]
    tab = always_translate(visitor).game(*moves, names=NAMES)
    tab.page.goto(f"{tab.page.url}/review?move=0")

    for button, step in ("Next move", 1), ("Next move", 2), ("Last move", len(moves)):
        tab.button(button).click()
        expect(tab.page.locator(".stepper > span")).to_have_text(f"⟦{step} of {len(moves)}⟧")
        expect(tab.status).to_contain_text(f"{NAMES[1 - step % 2]} ⟦fired at⟧ {moves[step - 1]}")
    tab.button("First move").click()

    expect(tab.status).to_have_text("⟦Step with the buttons, the slider or the arrow keys.⟧")
