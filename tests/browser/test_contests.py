import re

from openpyxl import load_workbook
from playwright.sync_api import expect


def code_on(tab):
    return tab.page.locator("[data-code]").get_attribute("data-code")


def standing(tab, nickname):
    return tab.page.locator(f'[data-standing="{nickname}"]')


def test_a_class_joins_races_and_is_run_again(new_visitor, server):
    teacher, ann, bo = (new_visitor().tab(f"{server.url}/{path}") for path in ("", "join", "join"))
    teacher.button("New contest").click()
    teacher.fill(Contest_name="Class 4b").page.get_by_role("radio", name="When I say").check()
    teacher.button("Create contest").click()
    code = code_on(teacher)

    ann.fill(Code="nope", Nickname="=Ann").button("Join").click()
    expect(ann.alert).to_contain_text("No contest or invite has that code")
    ann.fill(Code=code.lower()).button("Join").click()
    expect(ann.page.get_by_text("You are in")).to_be_visible()
    bo.page.goto(teacher.page.get_by_label("Contest link").input_value())
    bo.fill(Nickname="Rude name").button("Join").click()
    expect(standing(teacher, "Rude name")).to_have_attribute("data-shots", "0")
    teacher.button("Rename a player").click()
    teacher.page.get_by_role("dialog").get_by_label("Player").select_option(label="Rude name")
    teacher.fill(New_name="Bo").confirm("Rename")
    teacher.button("Start contest").click()

    bo.expect("turn")
    ann.sink(server, misses=2)
    expect(standing(teacher, "=Ann")).to_have_attribute("data-shots", "18")
    expect(bo.lobby().page.get_by_text("=Ann has finished")).to_be_visible()
    bo.button("Resume").click()
    bo.sink(server).button("See the table").click()
    expect(teacher.page.locator("[data-standing]").first).to_have_attribute("data-standing", "Bo")
    expect(teacher.button("Replay two hunts")).to_have_count(0)

    bo.button("Replay two hunts").click()
    bo.button("Last move").click()
    expect(bo.page.locator('[data-state="sunk"]')).to_have_count(32)
    bo.page.get_by_label("First player").select_option(label="=Ann · 18")
    expect(bo.page.locator('[data-state="miss"]')).to_have_count(4)

    teacher.button("Close contest").click()
    teacher.confirm("Close contest")
    expect(teacher.page.get_by_role("list", name="Podium").locator("bdi")).to_have_text(
        ["Bo", "=Ann"]
    )
    with teacher.page.expect_download() as download:
        teacher.button("Download table").click()
    with download.value.path().open("rb") as file:
        rows = list(load_workbook(file).active.values)
    assert [row[:4] for row in rows[1:]] == [(1, "Bo", 1, 16), (2, "=Ann", 1, 18)]

    teacher.button("Run it again").click()
    expect(standing(teacher, "Bo")).to_have_attribute("data-shots", "0")
    teacher.button("Remove a player").click()
    teacher.page.get_by_role("dialog").get_by_label("Player").select_option(label="Bo")
    teacher.confirm("Remove")
    expect(teacher.page.locator("[data-standing]")).to_have_count(1)
    expect(ann.page.get_by_text("You are in")).to_be_visible()
    teacher.button("Start contest").click()
    ann.expect("turn", moves=0)


def test_an_invite_offers_a_contest_whose_maker_plays_fleet_after_fleet(visitor, server):
    tab = visitor.sign_in("Ann").tab()
    tab.invite()
    tab.button("Make a contest").click()
    tab.page.get_by_role("radio", name="3", exact=True).check()
    tab.button("Create contest").dblclick()

    tab.button("Join").click()
    tab.sink(server).button("Next fleet").click()

    expect(tab.page).to_have_title("Contest · fleet 2 of 3 · Battleship")
    tab.expect("turn", moves=0)
    expect(tab.lobby().button("Table")).to_have_count(1)
    tab.button("Table").click()
    expect(standing(tab, visitor.account.username)).to_contain_text("1 of 3")


def test_a_table_that_misses_an_edit_asks_for_the_whole(new_visitor, server):
    teacher, dropped = new_visitor().tab(f"{server.url}/contest/new?start=later"), []

    def drop_the_edit_that_adds_ann(socket):
        def pass_on(frame):
            if '"Ann"' in frame and not dropped:
                dropped.append(frame)
            else:
                socket.send(frame)

        socket.connect_to_server().on_message(pass_on)

    def join(nickname):
        pupil = new_visitor().tab(f"{server.url}/contest/{code}")
        pupil.fill(Nickname=nickname).button("Join").click()
        expect(standing(pupil, nickname)).to_be_visible()

    teacher.button("Create contest").click()
    code = code_on(teacher)
    join("Cy")
    teacher.page.route_web_socket(re.compile("_event"), drop_the_edit_that_adds_ann)
    teacher.page.reload()
    expect(standing(teacher, "Cy")).to_be_visible()

    join("Ann")
    join("Bo")

    expect(teacher.page.locator("[data-standing] bdi")).to_have_text(["Cy", "Ann", "Bo"])
    assert "table_edits" in dropped[0]
