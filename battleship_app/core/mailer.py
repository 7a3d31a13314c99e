"""Sends one mail: by SMTP if that is set up, else into the outbox folder."""

import logging
import secrets
import smtplib
import ssl
from base64 import b64encode
from datetime import UTC, datetime
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import format_datetime, make_msgid
from urllib.parse import unquote_to_bytes, urlsplit

from email_validator import validate_email

from battleship_app.core.settings import Settings

SMTP_TIMEOUT_SECONDS = 10
_TIME_IN_NAME = "%Y%m%d-%H%M%S-%f"
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")

log = logging.getLogger(__name__)


def send(settings: Settings, to: str, subject: str, text: str, now: datetime) -> None:
    """Blocks until the mail is sent or written.

    Raises OSError, which covers smtplib's errors, or ValueError if `to` is no address.
    """
    to = _on_the_wire(to)
    # Long lines are allowed, so that no link is folded.
    mail = EmailMessage(SMTP.clone(max_line_length=900, utf8=not to.isascii()))
    mail["From"], mail["Subject"] = settings.mail_from, subject
    mail.set_raw("To", to)
    mail["Date"] = format_datetime(now)
    mail["Message-ID"] = make_msgid(domain=mail["From"].addresses[0].domain)
    mail.set_content(text)
    if settings.smtp_url:
        _by_smtp(settings, to, mail)
        return
    outbox = settings.data_dir / "outbox"
    outbox.mkdir(mode=0o700, exist_ok=True)
    draft = outbox / f"{now:{_TIME_IN_NAME}}-{secrets.token_hex(2)}.part"
    draft.touch(mode=0o600)
    draft.write_bytes(mail.as_bytes())
    file = draft.rename(draft.with_suffix(".eml"))
    log.warning("BATTLESHIP_SMTP_URL is not set, so a mail was written to %s", file)


def clear_outbox(settings: Settings, until: datetime) -> datetime | None:
    """Deletes the mails written by then. Returns when the oldest of the rest was written."""
    kept: list[datetime] = []
    for file in (settings.data_dir / "outbox").glob("*-*.*"):
        stamp = file.name.rpartition("-")[0]
        try:
            written = datetime.strptime(stamp, _TIME_IN_NAME).replace(tzinfo=UTC)
        except ValueError:  # not a file of ours
            continue
        if written <= until:
            file.unlink(missing_ok=True)
        else:
            kept.append(written)
    return min(kept, default=None)


def _on_the_wire(address: str) -> str:
    """The address in ASCII, as every server takes it, unless its part before the @ is not."""
    parts = validate_email(address, check_deliverability=False, test_environment=True)
    mailbox = parts.local_part
    if "=?" in mailbox:  # the same mailbox, spelt so that nothing decodes it as an encoded word
        mailbox = '"{}"'.format(mailbox.replace("?", r"\?"))
    return f"{mailbox}@{parts.ascii_domain}"


def _by_smtp(settings: Settings, to: str, mail: EmailMessage) -> None:
    server = urlsplit(settings.smtp_url or "")
    tls = ssl.create_default_context(cafile=settings.smtp_ca_file)
    host, port = server.hostname or "", server.port
    encrypted = server.scheme == "smtps"
    with (
        smtplib.SMTP_SSL(host, port or 465, timeout=SMTP_TIMEOUT_SECONDS, context=tls)
        if encrypted
        else smtplib.SMTP(host, port or 587, timeout=SMTP_TIMEOUT_SECONDS)
    ) as smtp:
        smtp.ehlo_or_helo_if_needed()
        if not encrypted and _needs_starttls(settings, smtp.has_extn("starttls")):
            smtp.starttls(context=tls)
            smtp.ehlo()
        if server.username:
            _log_in(smtp, server.username, server.password or "")
        _deliver(smtp, to, mail)


def _needs_starttls(settings: Settings, offered: bool) -> bool:
    server = urlsplit(settings.smtp_url or "")
    if server.hostname in _THIS_MACHINE:
        # A local relay often offers it with a certificate that nobody signed, and needs none.
        return offered and bool(server.username or settings.smtp_ca_file)
    # A password never crosses a network in the clear: if it is not offered, sending fails.
    return offered or bool(server.username)


def _log_in(smtp: smtplib.SMTP, escaped_user: str, escaped_password: str) -> None:
    user, password = (unquote_to_bytes(each) for each in (escaped_user, escaped_password))
    try:
        if (user + password).isascii():
            code, _ = smtp.login(user.decode(), password.decode())
        else:  # smtplib can send only ASCII, though PLAIN is defined for UTF-8 (RFC 4616)
            plain = b64encode(b"\0%b\0%b" % (user, password))
            code, _ = smtp.docmd("AUTH", f"PLAIN {plain.decode()}")
    except smtplib.SMTPAuthenticationError as error:
        code = error.smtp_code
    if code not in (235, 503):  # logged in, now or already
        # The server's own words are left out, since they may repeat what it was sent.
        raise smtplib.SMTPException(
            f"the server refused the user and password in BATTLESHIP_SMTP_URL (code {code})"
        )


def _deliver(smtp: smtplib.SMTP, to: str, mail: EmailMessage) -> None:
    """Step by step, because smtplib's own methods parse the recipient and may change it."""
    options = ["BODY=8BITMIME"] if smtp.has_extn("8bitmime") else []
    if not to.isascii():
        if not smtp.has_extn("smtputf8"):
            raise smtplib.SMTPException("the server lacks SMTPUTF8, which this address needs")
        options.append("SMTPUTF8")
    _check("sender", *smtp.mail(mail["From"].addresses[0].addr_spec, options))
    _check("recipient", *smtp.docmd("RCPT", f"TO:<{to}>"))
    _check("mail", *smtp.data(mail.as_bytes()))


def _check(what: str, code: int, reply: bytes) -> None:
    if code // 100 != 2:
        words = reply.decode(errors="replace")
        raise smtplib.SMTPException(f"the server refused the {what}: {code} {words}")
