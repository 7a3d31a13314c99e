"""Two people at one computer."""

from playwright.sync_api import expect

from tests.drivers.accounts import PASSWORD, register


def test_a_log_in_moves_nothing_and_its_offer_can_be_left_or_taken_in_part(new_visitor, server):
    account, shared = register(server), new_visitor()
    tab = shared.tab(f"{server.url}/contest/new")
    tab.page.get_by_label("Contest name").fill("Maths")
    tab.button("Create contest").click()
    tab.button("Menu").click()
    expect(tab.button("Close contest")).to_be_visible()
    contest = tab.page.url
    tab.page.goto(f"{server.url}/daily")
    guests_hunt = tab.fire("A1").page.url

    tab.page.goto(f"{server.url}/login")
    tab.fill(Email=account.username, Password=PASSWORD).button("Log in").click()
    offered = tab.page.locator("[data-offered]")
    expect(offered).to_contain_text(["The daily fleet of", "Running the contest “Maths”"])
    other_tab = shared.tab(f"{server.url}/daily")
    other_tab.expect("turn", moves=0)
    expect(other_tab.button("Bring them over")).to_be_visible()
    tab.button("Not mine").click()
    expect(offered).to_have_count(0)
    tab.button(account.username).click()
    expect(offered).to_have_count(2)

    other_tab.page.get_by_role("checkbox", name="Running the contest").uncheck()
    other_tab.button("Bring them over").click()
    expect(other_tab.page).to_have_url(guests_hunt)
    other_tab.expect("turn", moves=1)
    expect(other_tab.button("Bring them over")).to_have_count(0)

    home = new_visitor().sign_in(account).tab(f"{server.url}/daily")
    home.expect("turn", moves=1)
    home.page.goto(contest)
    expect(home.button("Join")).to_be_visible()
    home.button("Menu").click()
    expect(home.page.get_by_text("Press a flag")).to_be_visible()
    expect(home.button("Close contest")).to_have_count(0)
