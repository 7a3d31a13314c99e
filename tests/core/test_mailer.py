import ssl
from datetime import UTC, datetime
from urllib.parse import quote

import pytest

from battleship_app.core import mailer
from battleship_app.core.settings import read_settings
from tests.drivers.smtp import SmtpServer


@pytest.fixture
def smtp():
    return SmtpServer()


@pytest.fixture
def send(smtp, tmp_path):
    def send(to="ann@example.org", scheme="smtp", login="games:p%40ss@", trusting=False):
        smtp.authority.cert_pem.write_to_path(tmp_path / "ca.pem")
        given = {
            "BATTLESHIP_SMTP_URL": f"{scheme}://{login}127.0.0.1:{smtp.port}",
            "BATTLESHIP_SMTP_CA_FILE": str(tmp_path / "ca.pem") if trusting else "",
        }
        mailer.send(read_settings(given), to, "Hello", "Hello Zoë\n.\n", datetime.now(UTC))

    return send


@pytest.fixture(params=["this machine", "another machine"])
def where(request, monkeypatch):
    if request.param == "another machine":
        monkeypatch.setattr(mailer, "_THIS_MACHINE", ())
    return request.param


BOTH_KINDS = pytest.mark.parametrize(("scheme", "tls"), [("smtp", "starttls"), ("smtps", "smtps")])


@BOTH_KINDS
def test_mail_is_encrypted_for_a_relay_that_the_ca_file_vouches_for(smtp, send, where, scheme, tls):
    with smtp.open(tls):
        send(scheme=scheme, trusting=True)

    assert smtp.encrypted == [True]
    assert smtp.mails[0].get_content().splitlines() == ["Hello Zoë", "."]


@BOTH_KINDS
@pytest.mark.parametrize(("name", "trusting"), [("127.0.0.1", False), ("other.example", True)])
def test_a_certificate_that_fails_gets_no_password(smtp, send, scheme, tls, name, trusting):
    with smtp.open(tls, name), pytest.raises(ssl.SSLCertVerificationError):
        send(scheme=scheme, trusting=trusting)

    assert smtp.logins == smtp.mails == []


@pytest.mark.parametrize("where", ["another machine"], indirect=True)
def test_a_password_never_leaves_the_machine_in_the_clear(smtp, send, where):
    with smtp.open(), pytest.raises(OSError, match="STARTTLS"):
        send()

    assert smtp.logins == []


def test_with_no_user_starttls_is_used_if_offered(smtp, send, where):
    smtp.password = None

    for tls in ("starttls", None):
        with smtp.open(tls):
            send(login="", trusting=True)

    assert smtp.encrypted == [True, False]


def test_a_relay_on_this_machine_needs_no_signed_certificate(smtp, send):
    smtp.password = None

    with smtp.open("starttls"):
        send(login="")

    assert smtp.encrypted == [False]


@pytest.mark.parametrize("written", ["£5 note", quote("£5 note")])
def test_a_password_may_be_in_any_script(smtp, send, written):
    smtp.password = "£5 note"

    with smtp.open():
        send(login=f"games:{written}@")

    assert len(smtp.mails) == 1


@pytest.mark.parametrize(
    ("to", "smtputf8", "recipient"),
    [
        ("jo@bücher.example.org", False, "jo@xn--bcher-kva.example.org"),
        ("jo@straße.example.org", False, "jo@xn--strae-oqa.example.org"),
        ("zoë@bücher.example.org", True, "zoë@xn--bcher-kva.example.org"),
        ("o'brien+games@example.org", False, "o'brien+games@example.org"),
        ("=?utf-8?q?other?=@example.org", False, "=?utf-8?q?other?=@example.org"),
        ("=?utf-8?q??=@example.org", False, "=?utf-8?q??=@example.org"),
    ],
)
def test_mail_goes_to_the_address_given_and_no_other(smtp, send, to, smtputf8, recipient):
    with smtp.open(enable_SMTPUTF8=smtputf8):
        send(to)

    assert [each.replace('"', "") for each in smtp.recipients] == [recipient]
    assert str(smtp.mails[0]["To"]).replace('"', "") == recipient


def test_an_address_that_the_server_cannot_take_says_why(smtp, send):
    with smtp.open(enable_SMTPUTF8=False), pytest.raises(OSError, match="lacks SMTPUTF8"):
        send("zoë@example.org")
