"""A real SMTP server on loopback."""

import ssl
from contextlib import contextmanager
from email import message_from_bytes, policy

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.drivers.server import free_port


class SmtpServer:
    """It takes mail from the user `games` alone, or with no `password`, from anybody."""

    def __init__(self):
        self.port, self.password, self.authority = free_port(), "p@ss", trustme.CA()
        self.mails, self.recipients, self.logins, self.encrypted = [], [], [], []

    @contextmanager
    def open(self, tls=None, name="127.0.0.1", **options):
        """`tls` is "starttls" or "smtps", with a certificate for `name` from `authority`."""
        if tls:
            context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
            self.authority.issue_cert(name).configure_cert(context)
            options["ssl_context" if tls == "smtps" else "tls_context"] = context
        server = Controller(
            self,
            "127.0.0.1",
            self.port,
            server_hostname="localhost",
            authenticator=self._check,
            auth_require_tls=False,
            **options,
        )
        server.start()
        try:
            yield
        finally:
            server.stop()

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        assert session.authenticated or not self.password
        self.mails.append(message_from_bytes(envelope.content, policy=policy.default))
        self.recipients += envelope.rcpt_tos
        self.encrypted.append(bool(server.transport.get_extra_info("ssl_object")))
        return "250 OK"

    def _check(self, _server, _session, _envelope, _mechanism, login):
        self.logins.append(login)
        if tuple(login) == (b"games", self.password.encode()):
            return AuthResult(success=True)
        echo = login.password.decode("ascii", "ignore")  # as a careless server may
        return AuthResult(success=False, handled=False, message=f"535 {echo} is wrong")
