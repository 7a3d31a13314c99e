import re

from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.drivers.sounds import RECORD_SOUNDS, heard


def code_on(tab):
    return tab.page.locator("[data-code]").get_attribute("data-code")


def standing(tab, nickname):
    return tab.page.locator(f'[data-standing="{nickname}"]')


def choose_from_menu(teacher, tool):
    if not teacher.button(tool).is_visible():
        teacher.button("Menu").click()
    teacher.button(tool).click()


def test_a_room_joins_races_sees_its_podium_and_plays_again(new_visitor, server):
    projector = new_visitor()
    projector.context.add_init_script(RECORD_SOUNDS)
    teacher = projector.tab().lobby()
    phones = [new_visitor(viewport={"width": 375, "height": 553}) for _ in range(3)]
    phones[1].context.add_init_script(RECORD_SOUNDS)
    ann, bo, cy = (phone.tab(f"{server.url}/join") for phone in phones)
    teacher.button("New contest").click()
    expect(teacher.radio("3")).to_be_checked()
    teacher.pick("Together now", "1").fill(Contest_name="Class 4b").button("Create contest").click()
    code = code_on(teacher)

    ann.fill(Code="nope", Nickname="=Ann").button("Join").click()
    expect(ann.alert).to_contain_text("No contest or invite has that code")
    ann.fill(Code=code.lower()).button("Join").click()
    expect(ann.page.get_by_text("You are in")).to_be_visible()
    for tab, name in (bo, "Rude name"), (cy, "Cy"):
        tab.page.goto(teacher.page.get_by_label("Contest link").input_value())
        tab.fill(Nickname=name).button("Join").click()
        expect(standing(teacher, name)).to_be_visible()
    cy.page.close()  # and so misses the start
    expect(teacher.button("Report").or_(teacher.button("Close contest"))).to_have_count(0)
    choose_from_menu(teacher, "Rename a player")
    teacher.page.get_by_role("dialog").get_by_label("Player").select_option(label="Rude name")
    teacher.fill(New_name="Bo").confirm("Rename")
    teacher.button("Menu").click()
    teacher.button("Start contest").click()
    expect(teacher.page.get_by_role("timer")).to_be_visible()

    bo.expect("turn")
    grid = bo.page.locator('[data-board="enemy"]').bounding_box()
    ann.sink(server, misses=2)
    expect(ann.page.locator("[data-board]")).to_have_count(0)
    assert not re.search(r"\b[A-H][1-8]\b", ann.screen.inner_text())
    ann.button("Show the fleet").click()
    expect(ann.page.locator('[data-state="sunk"]')).to_have_count(16)
    expect(ann.page.locator("[data-board]")).to_be_in_viewport(ratio=0.9)
    for tab in (teacher, bo):
        expect(tab.page.get_by_text("=Ann has finished, in 18 shots")).to_be_visible()
    assert "finish" in heard(teacher.page, at_least=2)
    expect(bo.page.locator("[data-rival]")).to_have_text([re.compile("=Ann.*18"), re.compile("Cy")])
    expect(bo.page.locator(".hunter")).to_have_text("Bo")
    assert bo.page.locator('[data-board="enemy"]').bounding_box() == grid
    bo.sink(server)
    expect(teacher.page.locator("[data-standing]").first).to_have_attribute("data-standing", "Bo")
    expect(teacher.button("Replay two hunts")).to_have_count(0)
    (cy := phones[2].tab(teacher.page.url)).sink(server, misses=5)

    expect(teacher.button("Keep it open")).to_be_visible()
    podium = teacher.page.locator("[data-podium] bdi")
    expect(podium).to_have_text(["Bo", "=Ann", "Cy"], timeout=30_000)
    expect(standing(teacher, "Bo")).to_be_hidden()
    for place, tab in enumerate([bo, ann, cy], 1):
        expect(tab.page.locator("[data-place]")).to_have_attribute("data-place", str(place))
    assert heard(bo.page)[-1] == "victory"
    expect(bo.page.locator("[data-board]")).to_be_visible()
    assert [tab.page.locator(".celebration").count() for tab in (bo, ann)] == [1, 0]
    teacher.button("Full table").click()
    expect(standing(teacher, "=Ann")).to_contain_text("18")
    with teacher.page.expect_download() as download:
        choose_from_menu(teacher, "Download table")
    with download.value.path().open("rb") as file:
        rows = list(load_workbook(file).active.values)
    assert [row[:4] for row in rows[1:3]] == [(1, "Bo", 1, 16), (2, "=Ann", 1, 18)]

    bo.button("See the table").click()
    expect(bo.page.locator('[data-place="1"]')).to_have_text("You win!")
    bo.button("Replay two hunts").click()
    bo.button("Last move").click()
    expect(bo.page.locator('[data-state="sunk"]')).to_have_count(32)
    bo.page.get_by_label("First player").select_option(label="=Ann · 18")
    expect(bo.page.locator('[data-state="miss"]')).to_have_count(4)
    bo.lobby().page.get_by_text("Past contests").click()
    expect(bo.button("See the table")).to_have_attribute("href", f"/contest/{code}")

    teacher.button("Run it again").click()
    expect(standing(teacher, "Bo")).to_have_attribute("data-shots", "0")
    expect(ann.page.get_by_text("You are in")).to_be_visible()
    teacher.button("Start contest").click()
    ann.expect("turn", moves=0)


def test_two_share_a_tablet_and_after_a_removal_the_maker_is_asked(new_visitor, server):
    teacher = new_visitor().tab(f"{server.url}/contest/new")
    teacher.button("Create contest").click()
    code, tablet = code_on(teacher), new_visitor().tab(f"{server.url}/join")
    tablet.fill(Code=code, Nickname="Ann").button("Join").click()
    tablet.expect("turn")
    tablet.fire("A1").page.goto(f"{server.url}/join")

    tablet.fill(Code=code, Nickname="Bo").button("Join").click()
    expect(tablet.page.get_by_role("list", name="On this device")).to_contain_text("Ann is in")
    tablet.button("New player").click()
    tablet.button("Join").click()
    tablet.expect("turn", moves=0)
    expect(tablet.page.locator(".hunter")).to_have_text("Bo")

    choose_from_menu(teacher, "Remove a player")
    expect(teacher.page.get_by_text("On the same device: Ann, Bo")).to_be_visible()
    teacher.page.get_by_role("dialog").get_by_label("Player").select_option(label="Bo")
    teacher.confirm("Remove")
    tablet.button("See the table").click()
    tablet.button("New player").click()
    tablet.fill(Nickname="Cy").button("Join").click()
    expect(tablet.page.get_by_text("Cy is waiting for the maker’s yes")).to_be_visible()
    expect(teacher.page.get_by_text("Someone asks to join")).to_be_visible()
    expect(teacher.page.get_by_text("Cy", exact=True)).to_be_hidden()
    choose_from_menu(teacher, "Accept")
    expect(tablet.page.locator(".hunter")).to_have_text("Cy")

    tablet.page.goto(teacher.page.url)
    tablet.page.get_by_role("listitem").filter(has_text="Ann is in").get_by_text("Resume").click()
    tablet.expect("turn", moves=1)


def test_an_invite_offers_a_contest_whose_maker_plays_fleet_after_fleet(visitor, server):
    tab = visitor.sign_in("Ann").tab()
    tab.invite()
    tab.button("Make a contest").click()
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
