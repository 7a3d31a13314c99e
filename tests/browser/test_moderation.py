"""From an insult to a ban, as its reader, its writer and the host see it."""

from playwright.sync_api import expect

from tests.drivers.accounts import PASSWORD, make_admin, make_friends, new_name, register, upload
from tests.drivers.page_checks import check_page
from tests.drivers.pictures import picture_file


def test_a_former_friend_is_reported_and_a_double_click_closes_one_report(new_visitor, server):
    ann, bo, host = (new_visitor().sign_in(name) for name in ("Ann", "Bo", "Host"))
    make_friends(server, ann.account, bo.account)
    make_admin(server, host.account)
    upload(server, bo.account.session_key, picture_file())
    writer = bo.tab().lobby().social()
    writer.button("Chat").click()
    writer.fill(Message="An insult").page.keyboard.press("Enter")
    expect(writer.page.get_by_role("log").locator("time")).to_be_visible()
    writer.button("Block").click()
    writer.confirm("Block")

    reader = ann.tab().lobby().social()
    reader.button("Old messages").click()
    log = reader.page.get_by_role("log")
    log.get_by_role("button", name="Report").click()
    reader.page.get_by_role("dialog").get_by_label("What is wrong?").fill("Unkind")
    reader.confirm("Send report")
    expect(reader.page.get_by_text("Your report has gone")).to_be_visible()
    check_page(reader.page)
    log.get_by_role("button", name="Block").click()
    reader.confirm("Block and report")
    expect(reader.page.get_by_text("is blocked, and your report")).to_be_visible()

    admin = host.tab(f"{server.url}/admin")
    reports = admin.page.locator(f'[data-report="{bo.account.username}"]')
    closed = reports.and_(admin.page.locator('[data-closed="true"]'))
    expect(reports.locator('[data-reported="true"]')).to_contain_text(["An insult"] * 2)
    expect(reports.first.locator("figure img")).to_have_js_property("naturalWidth", 256)
    reports.first.get_by_role("button", name="Close report").dblclick(delay=200)
    expect(closed).to_have_count(1)
    check_page(admin.page)
    admin.page.reload()
    admin.button("Closed reports").click()
    closed.get_by_role("button", name="Reopen").click()
    admin.confirm("Reopen")
    expect(reports.get_by_role("button", name="Close report")).to_have_count(2)


def test_a_player_is_told_of_a_rename_and_of_a_ban_in_mid_game(new_visitor, server):
    host, account = new_visitor().sign_in("Host"), register(server, "Rude")
    make_admin(server, host.account)
    tab = new_visitor().tab(f"{server.url}/login")
    tab.fill(Email=account.email, Password=PASSWORD).page.keyboard.press("Enter")
    tab.expect("lobby")
    admin = host.tab(f"{server.url}/admin")

    admin.page.locator(f'[data-account="{account.username}"]').get_by_text("Rename").click()
    admin.page.get_by_role("dialog").get_by_label("New name").fill(name := new_name("Polite"))
    admin.confirm("Rename")
    expect(tab.page.locator(".banner")).to_contain_text(f"changed your username to {name}.")
    tab.button("OK").click()
    expect(tab.page.locator(".banner")).to_have_count(0)

    new_visitor().tab(tab.invite()).button("Accept").click()
    expect(tab.screen).to_have_attribute("data-online", "true")
    admin.page.locator(f'[data-account="{name}"]').get_by_text("Ban", exact=True).click()
    admin.confirm("Ban")
    expect(tab.page.get_by_role("heading", level=1)).to_have_text("Your account is banned")
    expect(tab.button("Log in")).to_have_count(0)
