import httpx
import pytest

from battleship_app.web.http.guests import SESSION_COOKIE
from battleship_app.web.urls import safe_redirect
from tests.drivers.accounts import PASSWORD, mailed_link, new_name, post, register
from tests.drivers.server import Server
from tests.drivers.wire import Wire


def send(server, form, **request):
    return httpx.post(f"{server.url}/account/{form}", trust_env=False, **request)


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_the_session_cookie_is_out_of_reach_and_secure_under_https(server, scheme):
    fields = {"email": register(server).email, "password": PASSWORD}

    answer = send(
        server, "login", data=fields, headers={"origin": f"{scheme}://127.0.0.1:{server.port}"}
    )

    flags = answer.headers["set-cookie"].lower().split("; ")
    assert {"httponly", "samesite=lax"} < set(flags)
    assert ("secure" in flags) == (scheme == "https")


@pytest.fixture
def own_server(tmp_path):
    """Unlike the shared one, it hashes passwords at their full cost."""
    with Server(tmp_path) as running:
        yield running
    assert "Traceback" not in running.log.read_text()


@pytest.mark.slow
def test_no_secret_is_kept_or_logged(own_server):
    server = own_server
    account = register(server)
    post(server, "forgot-password", email=account.email)
    token = mailed_link(server, account.email).rpartition("/")[2]

    kept = b"".join(file.read_bytes() for file in server.database.parent.glob("*.sqlite3*"))

    for secret in (PASSWORD, account.session_key, token):
        assert secret.encode() not in kept + server.log.read_bytes()
    query = "SELECT password_hash FROM account WHERE username = ?"
    assert server.sql(query, account.username)[0][0].startswith("$argon2id$v=19$m=65536")


def test_a_reset_link_ignores_the_host_and_the_log_says_where_it_is(server):
    account = register(server)

    known, unknown = (
        send(server, "forgot-password", data={"email": email}, headers={"host": "evil.test"})
        for email in (account.email, "nobody@example.org")
    )

    assert known.json() == unknown.json()
    assert mailed_link(server, account.email).startswith(f"http://localhost:{server.port}/reset-")
    assert "outbox" in server.log.read_text()


@pytest.mark.parametrize(
    "asked",
    [
        "https://evil.test",
        "//evil.test",
        "/\\evil.test",
        "/\t/evil.test",
        "/.//evil.test",
        "javascript:1",
        "",
    ],
)
def test_next_is_never_another_site(asked):
    assert safe_redirect(asked) == "/"


def test_logging_in_leads_on_only_within_the_site(server):
    fields = {"email": register(server).email, "password": PASSWORD}

    nexts = [
        post(server, "login", next=to, **fields).json()["next"]
        for to in ("/queue?a=b", "//evil.test")
    ]

    assert nexts == ["/queue?a=b", "/"]


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [(b"a" * 20_000, 413, "at most 16 KB"), (b"email=%ff", 200, "UTF-8"), (b"\xff", 200, "UTF-8")],
)
def test_a_form_that_is_too_large_or_no_text_is_refused(server, body, status, cause):
    answer = send(server, "login", content=body)

    assert answer.status_code == status
    assert cause in answer.json()["errors"]["form"]


@pytest.mark.parametrize("form", ["username", "email", "password", "delete"])
def test_profile_forms_need_a_session(server, form):
    assert "not logged in" in post(server, form, password=PASSWORD).json()["errors"]["form"]


async def test_logging_out_ends_the_session_for_a_socket_that_stays_open(server):
    account = register(server)
    wire = await Wire(server.port, session_key=account.session_key).open()
    assert wire.vars["username"] == account.username

    answer = post(server, "logout", account.session_key)

    assert f'{SESSION_COOKIE}=""' in answer.headers["set-cookie"]
    await wire.until(lambda: wire.frames[-1].startswith("41"))
    await wire.close()
    assert (await wire.open()).vars["username"] == ""
    await wire.close()


def test_an_empty_field_is_asked_for(server):
    key = register(server).session_key
    email, password = "Enter an email address.", "Enter your current password."

    for form, fields, errors in (
        (
            "register",
            {},
            {"username": "Enter a username.", "email": email, "password": "Enter a password."},
        ),
        (
            "login",
            {"email": " "},
            {"email": "Enter your email or username.", "password": "Enter your password."},
        ),
        ("forgot-password", {}, {"email": email}),
        ("username", {}, {"username": "Enter a username."}),
        ("email", {"password": PASSWORD}, {"email": email}),
        ("password", {"password": PASSWORD}, {"new_password": "Enter a password."}),
        ("delete", {}, {"password": password}),
    ):
        assert post(server, form, key, **fields).json() == {"errors": errors}


@pytest.mark.parametrize("logs_out", [True, False], ids=["logged out", "session expired"])
def test_wrong_passwords_from_its_address_do_not_shut_out_the_browser_that_registered(
    server, logs_out
):
    name = new_name("Ann")
    fields = {"username": name, "email": f"{name}@example.org", "password": PASSWORD}
    with httpx.Client(base_url=server.url, trust_env=False, timeout=30) as browser:
        browser.get("/")
        browser.post("/account/register", data=fields)
        if logs_out:
            server.sql("DELETE FROM known_browser")  # as for a session from an older release
            browser.post("/account/logout")
        else:
            browser.cookies.delete(SESSION_COOKIE)
        guesses = [post(server, "login", email=name, password="a guess") for _ in range(11)]

        answer = browser.post("/account/login", data=fields)

    assert [guess.status_code for guess in guesses] == [200] * 10 + [429]
    assert SESSION_COOKIE in answer.cookies
