import re
from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.drivers.accounts import PASSWORD, new_name
from tests.drivers.shifted_clock import ShiftedServer

RECORD_SHARING = "navigator.share = async ({ text }) => { window.shared = text; }"


def test_the_daily_fleet_across_midnight_time_zones_and_registering(new_visitor, tmp_path):
    with ShiftedServer(tmp_path, datetime(2030, 3, 1, 14, 50, tzinfo=UTC)) as server:
        tokyo, lima = (
            new_visitor(server, timezone_id=zone) for zone in ("Asia/Tokyo", "America/Lima")
        )
        tokyo.context.add_init_script(RECORD_SHARING)
        tab = tokyo.tab().lobby()
        tab.button("Play today’s").click()
        expect(tab.page).to_have_title("Daily fleet · 1 March 2030 · Battleship")
        expect(tab.page.locator("[data-medal]")).to_have_attribute("data-medal", "gold")
        for name in ("Quit game", "Reset", "Save game", "Hint"):
            expect(tab.button(name)).to_have_count(0)

        server.set_time(datetime(2030, 3, 1, 15, 10, tzinfo=UTC))
        server.kill()
        tokyo.expected_error = "WebSocket|net::ERR_"
        server.start()
        tab.page.reload()
        tab.sink(server, misses=20)

        assert (tab.stat("shots", 1), tab.stat("streak")) == ("36", "1")
        expect(tab.page.locator('[data-stat="par"]')).to_be_visible(timeout=60_000)
        tab.button("Share result").click()
        assert "🥉 Bronze, 36 shots" in tab.page.evaluate("shared")
        expect(tab.page.locator("[data-medal]")).to_have_attribute("data-medal", "bronze")
        expect(tab.page.locator("[data-board]")).to_have_count(0)

        other = lima.tab(f"{server.url}/daily")
        expect(other.page).to_have_title("Daily fleet · 1 March 2030 · Battleship")
        other.page.goto(f"{server.url}/daily?date=2030-03-02")
        expect(other.page.get_by_text("has not begun yet")).to_be_visible()

        tab.page.goto(f"{server.url}/register?next=/daily")
        tab.fill(Username=new_name("Aki"), Email="aki@example.org", Password=PASSWORD)
        tab.button("Create account").click()
        expect(tab.page).to_have_title("Daily fleet · 2 March 2030 · Battleship")
        expect(tab.page.locator("[data-offered]")).to_have_text(["The daily fleet of 1 March"])
        tab.button("Bring them over").click()
        expect(tab.page.locator("[data-offered]")).to_have_count(0)
        assert tab.sink(server).stat("streak") == "2"
        expect(tab.page.get_by_text("too lucky to believe")).to_be_visible()
        tab.button("Return to menu").click()
        expect(tab.page.get_by_text("2-day streak")).to_be_visible()
        tab.button("Earlier days").click()
        tab.page.get_by_role("link", name="36 shots").click()
        tab.expect("over", moves=36)
        for visitor in (tokyo, lima):
            visitor.context.close()
    assert "Traceback" not in server.log.read_text()


def test_a_result_is_copied_where_there_is_no_share_sheet_and_its_review_is_sealed(
    new_visitor, server
):
    visitor = new_visitor(permissions=["clipboard-read", "clipboard-write"])
    tab = visitor.tab(f"{server.url}/daily").sink(server)

    for name in ("Share result", "Copy"):
        tab.page.reload()
        tab.page.evaluate("navigator.clipboard.writeText('')")
        tab.button(name).click()

        expect(tab.page.get_by_text("Copied")).to_be_visible()
        copied = tab.page.evaluate("navigator.clipboard.readText()")
        assert re.search(rf"{server.url}/daily\?date=\d{{4}}-\d\d-\d\d$", copied)
    tab.button("Review game").click()
    expect(tab.page.locator("[data-summary]")).to_contain_text("of 16 shots")
    expect(tab.page.locator("[data-board]")).to_have_count(1)
    tab.button("Share").click()
    expect(tab.page.get_by_role("dialog")).to_contain_text("cannot be shared yet")
    expect(tab.button("Start sharing")).to_have_count(0)
