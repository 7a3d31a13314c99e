import re

from playwright.sync_api import expect

from battleship_app.accounts.avatars.processing import LARGEST_FILE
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
    server.sql(
        "UPDATE rating SET doubt = 100, games = 10 WHERE account_id = ?", id_of(server, ann.account)
    )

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
    for tab, place in (
        (one, r"You are #\d+, with 1560"),
        (two, r"not ranked yet: 1440\? after 1 rated game. 9 to go"),
    ):
        tab.page.goto(f"{server.url}/leaderboard")
        expect(tab.page.locator("main")).to_contain_text(re.compile(place))
    check_page(one.page)
    page.goto(f"{server.url}/player/nobody?page=-1")
    third.expect("missing")


def test_past_games_show_a_loss_as_one_with_the_readers_dates_and_no_aborted_game(
    new_visitor, server
):
    ann, bo = (new_visitor().sign_in(name) for name in ("Ann", "Bo"))
    quit_game(matched(ann, bo)[0])
    one, two = matched(ann, bo)
    opening_shots(one, two)
    quit_game(two)
    server.sql("UPDATE match SET played_at = '2024-03-09 23:30:00' WHERE id = ?", one.match_id)
    tab = new_visitor(locale="de-DE", timezone_id="Asia/Tokyo").tab()

    for player, change, colour in (ann, "+60", "111, 224, 168"), (bo, "-60", "255, 145, 136"):
        tab.page.goto(f"{server.url}/player/{player.account.username}")
        expect(tab.page.locator("[data-change]")).to_have_text([change])
        expect(tab.page.locator("[data-change]")).to_have_css("color", f"rgb({colour})")

    assert tab.button("Review game").get_attribute("href") == f"/game/{one.match_id}/review"
    expect(tab.page.locator(".past-games time")).to_have_text("10.03.2024")
    expect(tab.page.locator(".plot-ends time")).to_have_text(["10.03.2024"] * 2)


def test_a_players_page_shows_the_relation_live_and_after_a_reload(new_visitor, server):
    ann, bo = (new_visitor().sign_in(name) for name in ("Ann", "Bo"))
    one = ann.tab(f"{server.url}/player/{bo.account.username}")
    two = bo.tab(f"{server.url}/player/{ann.account.username}")

    def shown(*relations):
        for tab, relation in zip((one, two), relations, strict=True):
            expect(tab.page.locator(f'[data-relation="{relation}"]')).to_be_visible()

    one.button("Add friend").click()
    shown("asked", "asking")
    one.page.reload()
    one.button("Withdraw").click()
    shown("stranger", "stranger")
    one.button("Add friend").click()
    shown("asked", "asking")
    check_page(two.page)
    two.button("Add friend").click()
    shown("friend", "friend")
    expect(two.page.locator("[data-relation]")).to_have_text("Your friend")

    one.button("Block").click()
    one.confirm("Block")
    shown("blocked", "stranger")
    one.page.reload()
    one.page.locator("[data-relation]").get_by_role("button", name="Unblock").click()
    shown("stranger", "stranger")


def test_the_quit_dialog_says_that_a_short_game_is_unrated_even_if_lost(new_visitor, server):
    ann, bo = (new_visitor().sign_in(name) for name in ("Ann", "Bo"))
    one, two = matched(ann, bo, "?game=connect-four")
    server.sql("UPDATE match SET short_games_spent = 1, version = 9 WHERE id = ?", one.match_id)
    dialog = two.page.locator('[data-dialog="quit"]')

    def play(*rounds):
        for columns in rounds:
            for tab, column in zip((one, two), columns, strict=True):
                tab.expect("turn")
                tab.drop(column)

    play("AG")
    expect(dialog).to_contain_text("this game is unrated")
    play("AG", "AF")  # Ann's next disc wins
    one.expect("turn", moves=6)
    expect(dialog).to_contain_text("this game is unrated")
    quit_game(two)

    expect(one.status).to_contain_text("this game is unrated")
    check_page(one.page)
