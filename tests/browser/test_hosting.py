"""Behind a proxy, on a home network, and on two servers."""

import copy
import ssl

import httpx
import pytest
from playwright.sync_api import expect

from tests.drivers.accounts import PASSWORD, new_name
from tests.drivers.chromium import NEIGHBOUR
from tests.drivers.programs import Nginx, Postgres
from tests.drivers.server import Server, wait_until


def reached_at(server, url):
    server = copy.copy(server)
    server.url = url
    return server


def test_behind_nginx_with_https_on_any_port(new_visitor, tmp_path):
    server = Server(tmp_path, BATTLESHIP_REGISTRATIONS_PER_HOUR="1")
    with server, Nginx(server.port) as nginx:
        site = f"https://127.0.0.1:{nginx.port}"
        visitor = new_visitor(at=reached_at(server, site), ignore_https_errors=True)
        tab = visitor.tab(f"{site}/register?next=/")
        tab.fill(Username="Ann", Email="ann@example.org", Password=PASSWORD)
        tab.button("Create account").click()
        expect(tab.button("Log out")).to_be_visible()

        tab.start().play("A1").expect("handover", seat=2, moves=1)
        assert tab.invite().startswith(f"{site}/invite/")
        assert [(c["secure"], c["httpOnly"]) for c in visitor.context.cookies()] == [
            (True, True)
        ] * 2
        assert "max-age" in tab.page.reload().headers["strict-transport-security"]
        tab.page.close()

        def register(at, sent_from, claiming):
            trusting = ssl.create_default_context(cafile=nginx.certificate)
            transport = httpx.HTTPTransport(trusting, local_address=sent_from)
            name = new_name("Bo")
            form = {"username": name, "email": f"{name}@example.org", "password": PASSWORD}
            with httpx.Client(transport=transport, headers={"x-forwarded-for": claiming}) as client:
                return client.post(f"{at}/account/register", data=form).status_code

        # One account an hour for each address: the real one, whatever the sender claims.
        for at, sender in (site, "127.0.0.2"), (server.url, "127.0.0.3"):
            assert [register(at, sender, f"192.0.2.{n}") for n in (1, 2)] == [200, 429]


def test_a_friend_joins_by_the_machines_address_without_a_secure_context(new_visitor, tmp_path):
    server = Server(tmp_path)
    address = server.environment["BATTLESHIP_NETWORK_URL"] = f"http://{NEIGHBOUR}:{server.port}"
    with server:
        host = new_visitor(at=server).tab()
        host.invite("?clock=on")
        link = host.page.get_by_label("From another device on your network").input_value()
        friend = new_visitor(at=reached_at(server, address)).tab(link)
        friend.button("Accept").click()

        host.expect("turn")
        host.fire("A1")
        friend.expect("turn", moves=1)
        friend.fire("B2")

        host.expect("turn", moves=2)
        assert link.startswith(address)
        assert friend.page.evaluate("isSecureContext") is False
        host.page.close()
        friend.page.close()


def test_the_page_may_run_no_script_but_its_own(visitor):
    page = visitor.tab().lobby().page
    visitor.expected_error = "Content Security Policy"

    page.evaluate("""() => new Promise((done) => {
        document.body.append(Object.assign(document.createElement("script"), {text: "ran = 1"}));
        setTimeout("ran = 2");
        setTimeout(done);
    })""")

    assert page.evaluate("window.ran") is None


@pytest.fixture
def own_postgres():
    with Postgres(durable=False) as running:
        yield running


def test_two_players_on_two_servers_play_through_outages(
    new_visitor, tmp_path_factory, own_postgres
):
    shared = {
        "BATTLESHIP_DATABASE_URL": own_postgres.new_database(),
        "BATTLESHIP_WORKERS": "2",
    }
    east, west = (Server(tmp_path_factory.mktemp("server"), **shared) for _ in range(2))

    def health():
        answer = httpx.get(f"{east.url}/health", trust_env=False)
        return answer.status_code, answer.json()["database"]

    with east, west:
        ann = new_visitor(at=east).sign_in("Ann").tab().queue()
        bo = new_visitor(at=west).sign_in("Bo").tab().queue()
        ann.expect("turn", moves=0)
        ann.fire("A1")
        bo.expect("turn", moves=1)
        bo.fill(Message="Ahoy").page.keyboard.press("Enter")
        expect(ann.page.get_by_text("Ahoy")).to_be_visible()
        assert (len(east.workers()), health()) == (2, (200, "ok"))

        bo.fire("A1")
        ann.expect("turn", moves=2)

        own_postgres.stop()
        ann.cell("B2").click()
        expect(ann.alert).to_contain_text("did not happen: the database is not answering")
        wait_until(lambda: health() == (503, "down"), "/health to say so")

        own_postgres.start()
        ann.fire("B2")
        bo.expect("turn", moves=3)
        bo.button("Quit game").click()
        bo.confirm("Quit game")
        expect(ann.screen).to_contain_text("You win")
        expect(ann.screen).to_contain_text("+60")
        ann.page.close()
        bo.page.close()

    log = east.log.read_text() + west.log.read_text()
    assert "Database fault" in log
    assert not any(word in log for word in ("Traceback", "cret"))
