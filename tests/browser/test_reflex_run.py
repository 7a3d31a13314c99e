import pytest
from playwright.sync_api import expect

from tests.drivers.accounts import PASSWORD
from tests.drivers.checkouts import add_manual_page, copy_checkout
from tests.drivers.pictures import choose, expect_picture, picture_file
from tests.drivers.server import BIN, ROOT, Server, answers, free_port, wait_until

pytestmark = pytest.mark.release


def test_a_round_logging_in_and_a_picture_under_plain_reflex_run(new_visitor, tmp_path):
    checkout = copy_checkout(tmp_path / "checkout")
    server, pages = Server(checkout), free_port()
    server.log = tmp_path / "server.log"
    del server.environment["BATTLESHIP_DATA_DIR"]
    server.command = [BIN / "reflex", "run", "--backend-host=127.0.0.1"]
    server.command += [f"--backend-port={server.port}", f"--frontend-port={pages}"]
    server.url = f"http://localhost:{pages}"

    with server:
        wait_until(lambda: answers(pages, "/"), "the pages", 240)
        tab = new_visitor(at=server).tab()
        tab.page.goto(server.url)
        tab.screen.wait_for(timeout=120_000)  # the first visit has Vite compile everything
        tab.start().play("A1", "B2").show_boards()
        before = tab.snapshot()
        tab.page.reload()
        tab.expect("turn", seat=1, moves=2)

        assert tab.snapshot() == before

        tab.page.goto(f"{server.url}/register?next=/profile")
        tab.fill(Username="Ann", Email="ann@example.org", Password=PASSWORD)
        tab.button("Create account").click()
        expect(tab.button("Change email")).to_be_visible()
        choose(tab.page, tmp_path / "ann.png", picture_file())
        expect_picture(tab.page, "Ann", "webp")
        tab.button("Log out").click()
        tab.button("Log in").click()
        tab.fill(Email="ann", Password=PASSWORD).button("Log in").click()
        expect(tab.button("Log out")).to_be_visible()
        expect(tab.button("Resume")).to_be_visible()
        tab.page.goto(f"{server.url}/Join/bcd234.")
        expect(tab.page.get_by_label("Code")).to_have_value("BCD234")
        tab.page.close()

    assert (checkout / ".data" / "battleship.sqlite3").exists()
    for file in ("requirements.txt", ".gitignore", "reflex.lock/package.json"):
        assert (checkout / file).read_text() == (ROOT / file).read_text()


def test_a_round_and_local_storage_under_reflex_run_in_production(new_visitor, tmp_path):
    """In one test, because the build takes most of its time."""
    add_manual_page(checkout := copy_checkout(tmp_path / "checkout"))
    server = Server(checkout)
    server.log = tmp_path / "server.log"
    server.command = [BIN / "reflex", "run", "--env=prod", "--backend-host=127.0.0.1"]
    server.command += [f"--backend-port={server.port}", f"--frontend-port={server.port}"]

    with server:
        visitor = new_visitor(at=server)
        tab = visitor.tab().start().play("A1", "B2").show_boards()
        before = tab.snapshot()
        tab.page.reload()
        tab.expect("turn", seat=1, moves=2)
        assert tab.snapshot() == before

        one, other = (visitor.tab(f"{server.url}/manual") for _ in range(2))
        expect(other.button("Rename")).to_be_visible()
        one.fill(Nickname="Ann").button("Rename").click()
        expect(other.page.get_by_role("heading")).to_have_text("Hello, Ann")
        one.page.reload()
        expect(one.button("Rename")).to_be_visible()
        expect(one.page.get_by_role("heading")).to_have_text("Hello, Ann")
        assert one.page.evaluate("localStorage.nickname") == "Ann"

        for each in (tab, one, other):
            each.page.close()

    assert "Traceback" not in server.log.read_text()
