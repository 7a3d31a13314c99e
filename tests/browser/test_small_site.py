"""A site with few players, and its host."""

import subprocess

from playwright.sync_api import expect

from battleship_app.accounts.public_names import NICKNAMES
from tests.drivers.accounts import PASSWORD, make_admin, new_name
from tests.drivers.online import matched, opening_shots
from tests.drivers.screens import SCREENS
from tests.drivers.server import BIN, UNLIMITED, Server
from tests.drivers.tab import HIDE


def sign_up(tab, name):
    tab.fill(Username=name, Email=f"{name}@example.org", Password=PASSWORD)
    tab.button("Create account").click()


def test_a_guest_joins_someone_who_is_playing_the_computer_and_both_are_seated(new_visitor):
    ann = new_visitor().sign_in()
    newcomer, one = new_visitor().tab().lobby(), ann.tab().queue("?rules=classic")
    one.button("Play the computer").click()
    one.fire("A1")
    row = newcomer.page.locator(f'[data-waiting="{ann.account.username}"]')
    expect(row).to_contain_text("Classic")

    row.get_by_role("link", name="Join").click()
    expect(newcomer.page.get_by_text("needs an account")).to_be_visible()
    newcomer.button("Create account").click()
    sign_up(newcomer, name := new_name("Bo"))
    newcomer.expect("queue")
    expect(row).to_contain_text("will be called")
    expect(one.page.locator(".banner")).to_contain_text(f"{name} is here")
    one.button("Join").click()

    expect(one.screen).to_have_attribute("data-online", "true")
    opening_shots(one, newcomer)


def test_an_invite_by_its_code_waits_for_its_sender_who_is_told_who_came(new_visitor, server):
    sender = new_visitor()
    (tab := sender.tab()).invite("?clock=on")
    code = tab.page.locator("[data-code]").get_attribute("data-code")
    tab.fill(Nickname="Granny")
    friend = new_visitor().tab(f"{server.url}/join")
    friend.fill(Code=code.lower(), Nickname="Tom Thumb").button("Join").click()
    expect(friend.page.get_by_role("heading", level=1)).to_have_text("Granny invites you to play")
    tab.page.close()
    expect(friend.page.get_by_text("Granny is away")).to_be_visible()
    friend.button("Accept").click()
    expect(friend.status).to_contain_text("Granny is away")
    game = friend.page.url
    friend.button("Return to menu").click()
    friend.expect("lobby")

    back = sender.tab().lobby()
    back.page.locator(".banner", has_text="Tom Thumb came to play").get_by_role("link").click()
    expect(friend.page.locator(".banner")).to_contain_text("Granny is here")
    friend.page.goto(game)

    opening_shots(back, friend)


def test_a_sender_whose_tab_is_hidden_is_called_and_the_game_waits_for_them(new_visitor):
    sender = new_visitor().tab()
    sender.page.clock.install()
    link = sender.invite("?clock=on")
    sender.page.evaluate(HIDE, True)
    sender.page.clock.fast_forward(21_000)

    (friend := new_visitor().tab(link)).fill(Nickname="Tom").button("Accept").click()

    expect(sender.page).to_have_title("Tom is here! · Battleship")
    expect(friend.status).to_contain_text("has been called")
    sender.page.evaluate(HIDE, False)
    opening_shots(sender, friend)


def test_claiming_a_win(new_visitor):
    (tab := SCREENS["claiming"](new_visitor)).button("Claim win").click()

    expect(tab.page.locator("[data-winner]")).to_have_attribute("data-winner", "1")


def test_a_message_is_reported_and_the_host_mutes_and_bans_its_writer(new_visitor, server):
    ann, bo, host = (new_visitor().sign_in(name) for name in ("Ann", "Bo", "Host"))
    one, two = matched(ann, bo)
    admin = host.tab(f"{server.url}/admin")
    expect(admin.page.get_by_role("heading", level=1)).to_have_text("No such page")
    expect(admin.page).to_have_title("No such page · Battleship")
    make_admin(server, host.account)
    admin.lobby().button("Admin").click()

    two.fill(Message="<b>Rude</b>").page.keyboard.press("Enter")
    one.page.get_by_role("log").get_by_role("button", name="Report").click()
    one.confirm("Send report")
    expect(one.page.get_by_text("Your report has gone")).to_be_visible()
    report = admin.page.locator(f'[data-report="{bo.account.username}"]')
    expect(report.locator('[data-reported="true"]')).to_contain_text("<b>Rude</b>")

    report.get_by_role("button", name="Mute").click()
    admin.confirm("An hour")
    expect(report).to_contain_text("muted for")
    two.fill(Message="Again").page.keyboard.press("Enter")
    expect(two.alert).to_contain_text("muted you")
    one.page.get_by_role("list", name="Players").get_by_role("button", name="Block").click()
    one.confirm("Block")
    expect(one.page.get_by_text("is blocked")).to_be_visible()

    report.get_by_role("button", name="Rename").click()
    admin.page.get_by_role("dialog").get_by_label("New name").fill(name := new_name("Polite"))
    admin.confirm("Rename")
    report.locator(f'[data-account="{name}"]').get_by_role("button", name="Ban").click()
    admin.confirm("Ban")
    one.expect("over")
    report.get_by_role("button", name="Close report").click()
    expect(report).to_have_attribute("data-closed", "true")
    expect(admin.page.get_by_text(f"{host.account.username} banned {name}")).to_be_visible()


def test_a_school_closes_registration_chat_and_pictures(new_visitor, tmp_path):
    closed = {
        "BATTLESHIP_REGISTRATION": "closed",
        "BATTLESHIP_CHAT": "off",
        "BATTLESHIP_PICTURES": "off",
    }
    with Server(tmp_path, **closed, **UNLIMITED, DATABASE_URL="postgres://unused") as school:

        def user(*arguments):
            command = [BIN / "battleship", "user", *arguments]
            return subprocess.check_output(command, env=school.environment, text=True).strip()

        teacher, pupil = new_visitor(at=school), new_visitor(at=school)
        tab = teacher.tab(f"{school.url}/register")
        expect(tab.alert).to_contain_text("Registration is closed")
        tab.page.goto(f"{school.url}/{user('sign-up-link').rpartition('/')[2]}")
        sign_up(tab, "Teacher")
        tab.expect("lobby")
        user("admin", "teacher")
        tab.page.goto(f"{school.url}/admin")
        tab.button("Make a sign-up link").click()
        other = pupil.tab(tab.page.get_by_label("Sign-up link", exact=True).input_value())
        sign_up(other, "Pupil")
        other.button("Pupil").click()
        expect(other.page.get_by_text("Your name", exact=True)).to_be_visible()
        expect(other.page.get_by_text("Choose a picture")).to_have_count(0)

        expect(other.button("Change username")).to_have_count(0)

        guest = new_visitor(at=school).tab()
        for address in ("/leaderboard", "/player/Pupil"):
            guest.page.goto(school.url + address)
            expect(guest.page).to_have_title("Log in · Battleship")
        other.page.goto(guest.invite())
        nickname = other.page.get_by_role("heading", level=1).locator("em").inner_text()
        assert nickname in NICKNAMES
        expect(guest.page.get_by_text(f"Your nickname is {nickname}.")).to_be_visible()
        expect(guest.page.get_by_label("Nickname")).to_have_count(0)

        one, two = matched(teacher, pupil)
        opening_shots(one, two)
        expect(one.page.get_by_label("Message")).to_have_count(0)
        for each in (tab, other, guest, one, two):
            each.page.close()

    assert f"Games are kept in {school.database}" in school.log.read_text()
    assert "Traceback" not in school.log.read_text()
