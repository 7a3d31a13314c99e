import asyncio
import re
import threading
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest

from battleship_app.accounts import account_queries
from battleship_app.accounts.accounts import DeadLink
from battleship_app.accounts.credentials import BadForm
from battleship_app.core import mailer
from battleship_app.core.rate_limit import TooFast
from battleship_app.core.tokens import token_hash
from tests.drivers.accounts import PASSWORD
from tests.drivers.server import wait_until
from tests.drivers.services import Services
from tests.drivers.smtp import SmtpServer

SITE = "https://play.example.org"


class PostOffice(SmtpServer):
    def token(self):
        return re.search(f"{SITE}/reset-password/(\\S+)", self.mails[-1].get_content())[1]


@pytest.fixture
def post():
    return PostOffice()


@pytest.fixture
def game_settings(game_settings, post):
    return replace(game_settings, smtp_url=f"smtp://games:p%40ss@127.0.0.1:{post.port}")


@pytest.fixture
async def token(services, sign_up, post):
    await sign_up("Zoë")
    with post.open():
        await services.reset_mail.ask(" ZOË@example.org", SITE)
        await services.reset_mail.send_due()
    return post.token()


async def test_the_link_works_once(services, post, token):
    assert post.mails[0]["To"] == "Zoë@example.org"
    with pytest.raises(BadForm):
        await services.accounts.reset_password(token, "short", "address")

    answers = await asyncio.gather(
        *(services.accounts.reset_password(token, "a new one", "address") for _ in range(2)),
        return_exceptions=True,
    )

    assert sum(isinstance(answer, DeadLink) for answer in answers) == 1
    assert await services.accounts.log_in("Zoë", "a new one", "address")


async def test_the_link_works_for_an_hour(services, clock, token):
    clock.advance(minutes=59)
    assert await services.accounts.link_works(token)

    clock.advance(minutes=1)

    with pytest.raises(DeadLink):
        await services.accounts.reset_password(token, "a new one", "address")


async def test_the_link_dies_when_the_email_changes(services, token):
    session_id = token_hash(await services.accounts.log_in("Zoë", PASSWORD, "address"))

    await services.profiles.change_email(session_id, "new@example.org", PASSWORD, "address")

    assert not await services.accounts.link_works(token)


async def test_mail_is_retried_through_an_outage_and_a_restart(
    services, new_worker, sign_up, post, clock
):
    await sign_up("Ann")
    await services.reset_mail.ask("ann@example.org", SITE)
    assert await services.reset_mail.send_due() == timedelta(seconds=5)
    clock.advance(hours=2)

    with post.open():
        restarted = new_worker()
        assert await restarted.reset_mail.send_due() is None
        await services.reset_mail.send_due()

    assert len(post.mails) == 1
    assert await restarted.accounts.link_works(post.token())


@pytest.mark.parametrize(("email", "mails"), [("ann@example.org", 1), ("nobody@example.org", 0)])
async def test_known_and_unknown_addresses_are_answered_alike(
    services, sign_up, post, email, mails
):
    await sign_up("Ann")
    for _ in range(5):
        await services.reset_mail.ask(email, SITE)

    with pytest.raises(TooFast, match="Try again in 60 minutes"):
        await services.reset_mail.ask(email, SITE)

    with post.open():
        await services.reset_mail.send_due()
    assert len(post.mails) == mails


def warnings_in(caplog):
    return [each.getMessage() for each in caplog.records if each.name.startswith("battleship_app")]


async def store_email(database, tab, email):
    """As an earlier release may have, with no check."""
    await database.write(
        lambda db: account_queries.change(db, tab.account_id, email=email, email_key=email)
    )


@asynccontextmanager
async def sending(services):
    task = asyncio.create_task(services.reset_mail.keep_sending())
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])


async def test_an_older_account_with_an_odd_address_gets_its_own_mail(
    services, database, sign_up, post
):
    odd = "=?utf-8?q?other?=@example.org"
    await store_email(database, await sign_up("Ann"), odd)

    with post.open():
        await services.reset_mail.ask(odd, SITE)
        await services.reset_mail.send_due()

    assert [each.replace('"', "") for each in post.recipients] == [odd]
    await services.accounts.reset_password(post.token(), "a new one", "address")
    assert await services.accounts.log_in(odd, "a new one", "address")


async def test_mails_that_fail_hold_up_no_other_and_are_given_up_after_a_day(
    services, database, sign_up, post, clock, caplog
):
    async def refuse_bo(_server, _session, envelope, address, _options):
        if address.startswith("Bo@"):
            return "550 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    post.handle_RCPT = refuse_bo
    tabs = [await sign_up(name) for name in ("Ann", "Bo", "Zoë", "Cy")]
    for tab in tabs:
        await services.reset_mail.ask(f"{tab.username}@example.org", SITE)
        clock.advance(seconds=1)
    await store_email(database, tabs[0], "no address at all")

    with post.open(enable_SMTPUTF8=False):
        await services.reset_mail.send_due()
        assert post.recipients == ["Cy@example.org"]
        clock.advance(days=1)
        assert await services.reset_mail.send_due() is None

    causes = ["@-sign", "550 No such user", "lacks SMTPUTF8"]
    lines = warnings_in(caplog)
    assert all(cause in line for cause, line in zip(causes, lines[:3], strict=True))
    assert ["given up" in line for line in lines] == [False] * 3 + [True] * 3


async def test_a_mail_that_the_server_stalls_on_delays_no_other(services, sign_up, post, clock):
    reached = {name: threading.Event() for name in ("Ann@example.org", "Bo@example.org")}
    released = threading.Event()

    async def stall_on_ann(_server, _session, envelope, address, _options):
        reached[address].set()
        if address.startswith("Ann@"):
            await asyncio.to_thread(released.wait, 30)
        envelope.rcpt_tos.append(address)
        return "250 OK"

    post.handle_RCPT = stall_on_ann
    for name in ("Ann", "Bo"):
        await sign_up(name)

    with post.open():
        async with sending(services):
            try:
                for email, event in reached.items():
                    await services.reset_mail.ask(email, SITE)
                    assert await asyncio.to_thread(event.wait, mailer.SMTP_TIMEOUT_SECONDS - 1)
                    clock.advance(seconds=9)
                # Ann's mail is not due again while it is being sent.
                assert await services.reset_mail.send_due() > timedelta(seconds=9)
                assert "Ann@example.org" not in post.recipients
            finally:
                released.set()


@pytest.mark.parametrize("password", ["5ecre7", "£5ecre7"])
async def test_a_refused_password_gets_one_line_that_does_not_repeat_it(
    game_settings, database, clock, process_pool, sign_up, post, caplog, password
):
    wrong = replace(game_settings, smtp_url=f"smtp://games:{password}@127.0.0.1:{post.port}")
    reset_mail = Services(wrong, database, clock, Random(1), process_pool).reset_mail
    await sign_up("Ann")
    await reset_mail.ask("ann@example.org", SITE)

    with post.open():
        for _ in range(3):
            clock.advance(seconds=(await reset_mail.send_due()).total_seconds())

    (line,) = warnings_in(caplog)
    assert "refused the user and password in BATTLESHIP_SMTP_URL (code 535)" in line
    assert "5ecre7" not in line
    assert len(post.logins) >= 3


async def test_a_mail_in_the_outbox_is_private_and_goes_when_its_link_expires(
    game_settings, database, clock, process_pool, sign_up, wait
):
    no_smtp = replace(game_settings, smtp_url=None)
    services = Services(no_smtp, database, clock, Random(1), process_pool)
    outbox = no_smtp.data_dir / "outbox"
    outbox.mkdir()
    (notes := outbox / "my-notes.txt").touch()
    mailer.send(no_smtp, "bo@example.org", "Old", "", clock.now() - timedelta(hours=1))
    await sign_up("Ann")

    async with sending(services):
        await wait(0)
        assert [*outbox.iterdir()] == [notes]

        await services.reset_mail.ask("Ann@example.org", SITE)
        await services.reset_mail.send_due()
        await asyncio.to_thread(wait_until, lambda: [*outbox.glob("*.eml")], "the mail")
        await wait(3599)
        assert [each.stat().st_mode & 0o777 for each in outbox.glob("*.eml")] == [0o600]

        await wait(1)
        assert [*outbox.iterdir()] == [notes]
