"""A push service on loopback, over HTTPS, and the browsers that have subscribed to it.

Run as a module, this is the `battleship` command, which sends to that service and to no other.
"""

import json
import os
import re
import ssl
import sys
import threading
from base64 import urlsafe_b64encode
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import http_ece
import httpx
import trustme
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from battleship_app.online.notices.push_sender import PushSender, PushServices
from tests.drivers.server import ROOT, Server


def only(origin: str, authority_pem: str) -> PushServices:
    trusted = ssl.create_default_context(cadata=authority_pem)
    client = partial(httpx.AsyncClient, verify=trusted, trust_env=False)
    return PushServices(re.compile(re.escape(origin) + r"/\w+"), client)


class Subscriber:
    """One browser. It decrypts with another library than the one that the game encrypts with."""

    def __init__(self, endpoint):
        self.endpoint = endpoint
        self.requests = []
        self.answers = []
        """The next statuses, each with its headers. After those, 201."""
        self._key, self._secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.p256dh, self.auth = (
            urlsafe_b64encode(each).rstrip(b"=").decode() for each in (point, self._secret)
        )

    @property
    def notices(self):
        return [
            json.loads(http_ece.decrypt(body, private_key=self._key, auth_secret=self._secret))
            for _, body in self.requests
        ]


class PushService:
    def __init__(self):
        self._subscribers = subscribers = {}
        self.hangs = threading.Event()
        """A status of None is answered only once this is set."""
        hangs = self.hangs

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                subscriber = subscribers[self.path]
                body = self.rfile.read(int(self.headers["content-length"]))
                subscriber.requests.append((self.headers, body))
                status, headers = subscriber.answers.pop(0) if subscriber.answers else (201, {})
                if status is None:
                    hangs.wait()
                    return
                self.send_response(status)
                for name, value in headers.items():
                    self.send_header(name, value)
                self.end_headers()

            def log_message(self, *_):
                pass

        authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        authority.issue_cert("127.0.0.1").configure_cert(context)
        self.authority_pem = authority.cert_pem.bytes().decode()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.socket = context.wrap_socket(self._server.socket, server_side=True)
        self.origin = f"https://127.0.0.1:{self._server.server_port}"

    def subscriber(self):
        path = f"/{len(self._subscribers)}"
        self._subscribers[path] = Subscriber(self.origin + path)
        return self._subscribers[path]

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.hangs.set()
        self._server.shutdown()
        self._server.server_close()


class PushingServer(Server):
    """It waits no time before a notice."""

    def __init__(self, folder: Path, push: PushService, **settings: str) -> None:
        own = {"PUSH_ORIGIN": push.origin, "PUSH_AUTHORITY": push.authority_pem}
        super().__init__(folder, PYTHONPATH=str(ROOT), **own, **settings)
        self.command = [sys.executable, "-m", __name__, *self.command[1:]]


if __name__ == "__main__":
    from battleship_app.cli.main import battleship
    from battleship_app.online.notices import notices

    PushSender.push_services = only(os.environ["PUSH_ORIGIN"], os.environ["PUSH_AUTHORITY"])
    notices.DELAY_SECONDS = 0
    battleship()
