"""Sends one mail: by SMTP if that is set up, else into the outbox folder."""

import logging
import secrets
import smtplib
import ssl
from datetime import datetime
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import format_datetime, make_msgid
from urllib.parse import unquote, urlsplit

from battleship_app.settings import Settings

SMTP_TIMEOUT_SECONDS = 10
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")

log = logging.getLogger(__name__)


def send(settings: Settings, to: str, subject: str, text: str, now: datetime) -> None:
    """Blocks until the mail is sent or written. Raises OSError, which covers smtplib's errors."""
    # Long lines are allowed, so that no link is folded.
    mail = EmailMessage(SMTP.clone(max_line_length=900, utf8=not to.isascii()))
    mail["From"], mail["To"], mail["Subject"] = settings.mail_from, to, subject
    mail["Date"] = format_datetime(now)
    mail["Message-ID"] = make_msgid(domain=mail["From"].addresses[0].domain)
    mail.set_content(text)
    if settings.smtp_url:
        _by_smtp(settings.smtp_url, mail)
        return
    outbox = settings.data_dir / "outbox"
    outbox.mkdir(mode=0o700, exist_ok=True)
    draft = outbox / f"{now:%Y%m%d-%H%M%S-%f}-{secrets.token_hex(2)}.part"
    draft.write_bytes(mail.as_bytes())
    file = draft.rename(draft.with_suffix(".eml"))
    log.warning("BATTLESHIP_SMTP_URL is not set, so a mail was written to %s", file)


def _by_smtp(url: str, mail: EmailMessage) -> None:
    server, tls = urlsplit(url), ssl.create_default_context()
    host, port = server.hostname or "", server.port
    encrypted = server.scheme == "smtps"
    with (
        smtplib.SMTP_SSL(host, port or 465, timeout=SMTP_TIMEOUT_SECONDS, context=tls)
        if encrypted
        else smtplib.SMTP(host, port or 587, timeout=SMTP_TIMEOUT_SECONDS)
    ) as smtp:
        smtp.ehlo()
        # A password never crosses a network in the clear: without STARTTLS this fails.
        wants_tls = server.username or smtp.has_extn("starttls")
        if wants_tls and not encrypted and host not in _THIS_MACHINE:
            smtp.starttls(context=tls)
        if server.username:
            smtp.login(unquote(server.username), unquote(server.password or ""))
        smtp.send_message(mail)
