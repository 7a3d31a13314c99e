import re

from playwright.sync_api import expect

from battleship_app.services.accounts.avatar_processing import LARGEST_FILE
from tests.drivers.accounts import id_of, make_friends
from tests.drivers.online import matched, opening_shots, quit_game
from tests.drivers.page_checks import check_page
from tests.drivers.pictures import choose, expect_picture, picture_file


def test_choosing_an_avatar_uploads_it_and_others_see_it(new_visitor, server, tmp_path):
    ann, bo = (new_visitor().sign_in(name) for name in ("Zoë J. ", "Bo"))
    make_friends(server, ann.account, bo.account)
    name = ann.account.username
    friend, own = bo.tab().lobby().social(), ann.tab(f"{server.url}/profile")
    expect_picture(friend.page, name, "svg")

    choose(own.page, tmp_path / "IMG_0001.JPG", picture_file(kind="JPEG"))

    expect_picture(friend.page, name, "webp")
    for file, cause in (
        (b"\0\0\0\x18ftypheic", "Export it as JPEG"),
        (bytes(LARGEST_FILE + 1), "at most 15 MB"),
    ):
        choose(own.page, tmp_path / "IMG_0002.HEIC", file)
        expect(own.alert).to_contain_text(cause)
    check_page(own.page)
    own.button("Your ratings and games").click()
    expect(own.page).to_have_title(f"{name} · Battleship")
    guest = new_visitor().tab(own.page.url)
    expect_picture(guest.page, name, "webp")
    own.button("Edit your profile").click()
    own.button("Remove picture").click()
    expect_picture(friend.page, name, "svg")


def test_a_players_page_and_the_leaderboard_after_rated_games(new_visitor, server):
    ann, bo, cy = (new_visitor().sign_in(name) for name in ("Ann", "Bo", "Cy"))
    one, two = matched(ann, bo)
    opening_shots(one, two)
    quit_game(two)
    for copy in range(10):  # as if they had played that game ten times more
        for table, key in ("match", "id"), ("seat", "match_id"):
            names = [row[1] for row in server.sql(f"PRAGMA table_info({table})")]
            columns = ", ".join(f"{key} || {copy}" if name == key else name for name in names)
            server.sql(
                f"INSERT INTO {table} SELECT {columns} FROM {table} WHERE {key} = ?", one.match_id
            )
    server.sql("UPDATE rating SET doubt = 100 WHERE account_id = ?", id_of(server, ann.account))

    third = cy.tab().lobby()
    third.button("Leaderboard").click()
    third.button(ann.account.username).click()

    page = third.page
    expect(page.locator('[data-total="wins"]')).to_have_text("11")
    expect(page.locator('[data-total="accuracy"]')).to_have_text(re.compile("^(0|100)%"))
    expect(page.get_by_role("img", name="Tetris fleet rating over time, now 1560")).to_be_visible()
    expect(page.locator("[data-outcome]")).to_have_count(10)
    assert "example.org" not in page.content()
    check_page(page)
    third.button("Older").click()
    expect(page.locator("[data-outcome]")).to_have_text(["Won"])
    third.button("Add friend").click()
    one.unread("Notifications", 1)
    for tab, place in (one, r"You are #\d+, with 1560"), (two, r"not ranked yet: 1440\?"):
        tab.page.goto(f"{server.url}/leaderboard")
        expect(tab.page.locator("main")).to_contain_text(re.compile(place))
    check_page(one.page)
    page.goto(f"{server.url}/player/nobody?page=-1")
    third.expect("missing")
