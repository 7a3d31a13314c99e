"""Addresses and codes as people type and paste them."""

from playwright.sync_api import expect

from tests.drivers.accounts import register


def test_a_page_is_found_in_any_letter_case_and_with_a_sentences_punctuation(visitor, server):
    tab, name = visitor.tab(f"{server.url}/Login"), register(server).username
    expect(tab.page.get_by_label("Password", exact=True)).to_be_visible()

    tab.page.goto(f"{server.url}/Player/{name}).")
    expect(tab.page.get_by_role("heading", level=1)).to_contain_text(name)

    tab.lobby("?rules=custom&amp;size=6&amp;fleet=xxx,x.")
    expect(tab.page.locator("[data-playable]")).to_have_text(
        "Ready to play: Destroyer, Torpedo Boat."
    )


def test_an_invite_is_found_by_its_link_with_a_full_stop_or_pasted_and_by_its_code_in_a_path(
    visitor, new_visitor, server
):
    link = (host := visitor.tab()).invite()
    code = host.page.locator("[data-code]").get_attribute("data-code")

    (guest := new_visitor().tab(f"{link}.")).expect("invite")

    guest.page.goto(f"{server.url}/Join")
    guest.fill(Code=f"{link}?utm_source=chat").button("Join").click()
    guest.expect("invite")

    guest.page.goto(f"{server.url}/join/{code.lower()}")
    guest.button("Join").click()
    guest.expect("invite")
