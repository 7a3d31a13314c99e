import asyncio
import re
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from battleship_app.services.accounts.accounts import DeadLink
from battleship_app.services.accounts.credentials import BadForm
from battleship_app.services.runtime.rate_limit import TooFast
from battleship_app.services.tokens import token_hash
from tests.drivers.accounts import PASSWORD
from tests.drivers.server import free_port

SITE = "https://play.example.org"


class PostOffice:
    """A real SMTP server on loopback, which wants a password."""

    def __init__(self):
        self.port, self.mails = free_port(), []

    async def handle_DATA(self, _server, session, envelope):  # noqa: N802
        assert session.authenticated
        self.mails.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    @contextmanager
    def open(self):
        def check(*details):
            return AuthResult(success=tuple(details[-1]) == (b"games", b"p@ss"))

        server = Controller(
            self,
            "127.0.0.1",
            self.port,
            server_hostname="localhost",
            authenticator=check,
            auth_require_tls=False,
        )
        server.start()
        try:
            yield
        finally:
            server.stop()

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
        await services.accounts.reset_password(token, "short")

    answers = await asyncio.gather(
        *(services.accounts.reset_password(token, "a new one") for _ in range(2)),
        return_exceptions=True,
    )

    assert sum(isinstance(answer, DeadLink) for answer in answers) == 1
    assert await services.accounts.log_in("Zoë", "a new one", "address")


async def test_the_link_works_for_an_hour(services, clock, token):
    clock.advance(minutes=59)
    assert await services.accounts.link_works(token)

    clock.advance(minutes=1)

    with pytest.raises(DeadLink):
        await services.accounts.reset_password(token, "a new one")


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
