"""Signing up and in over plain HTTP, and the mail that a server has written."""

import re
import secrets
import socket
from dataclasses import dataclass
from email import message_from_bytes, policy
from typing import Any

import httpx

from battleship_app.web.http.guests import SESSION_COOKIE
from tests.drivers.server import Server, wait_until

PASSWORD = "correct horse battery"


@dataclass(frozen=True)
class Account:
    username: str
    email: str
    session_key: str


def post(server: Server, form: str, session_key: str = "", **fields: str) -> httpx.Response:
    return _send(server, form, session_key, data=fields)


def upload(server: Server, session_key: str, file: Any) -> httpx.Response:
    return _send(server, "picture", session_key, content=file)


def start_upload(
    server: Server, session_key: str, size: int, source: str = "127.0.0.1"
) -> socket.socket:
    """A connection that has sent an upload's headers, and none of its body."""
    connection = socket.create_connection(("127.0.0.1", server.port), source_address=(source, 0))
    connection.sendall(
        f"POST /account/picture HTTP/1.1\r\nhost: 127.0.0.1:{server.port}\r\n"
        f"cookie: {SESSION_COOKIE}={session_key}\r\ncontent-length: {size}\r\n\r\n".encode()
    )
    return connection


def id_of(server: Server, account: Account) -> str:
    return server.sql("SELECT person_id FROM account WHERE username = ?", account.username)[0][0]


def make_friends(server: Server, one: Account, other: Account) -> None:
    pair = id_of(server, one), id_of(server, other)
    server.sql("INSERT INTO friend VALUES (?, ?, 0), (?, ?, 0)", *pair, *pair[::-1])


def make_admin(server: Server, account: Account) -> None:
    server.sql("UPDATE account SET admin = TRUE WHERE username = ?", account.username)


def new_name(stem: str) -> str:
    return f"{stem}{secrets.token_hex(3)}"


def register(server: Server, stem: str = "Ann") -> Account:
    name = new_name(stem)
    email = f"{name.replace(' ', '_')}@example.org"
    answer = post(server, "register", username=name, email=email, password=PASSWORD)
    return Account(name, email, answer.cookies[SESSION_COOKIE])


def mailed_link(server: Server, email: str) -> str:
    def links() -> list[str]:
        files = sorted((server.database.parent / "outbox").glob("*.eml"))
        mails = (message_from_bytes(file.read_bytes(), policy=policy.default) for file in files)
        bodies = "".join(mail.get_content() for mail in mails if mail["To"] == email)
        return re.findall(r"http\S+", bodies)

    wait_until(links, "the mail")
    return links()[-1]


def _send(server: Server, route: str, session_key: str, **body: Any) -> httpx.Response:
    return httpx.post(
        f"http://127.0.0.1:{server.port}/account/{route}",
        headers={"cookie": f"{SESSION_COOKIE}={session_key}"},
        trust_env=False,
        verify=False,  # this is plain HTTP, and loading the root certificates is slow
        timeout=30,
        **body,
    )
