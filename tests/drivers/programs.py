"""Real PostgreSQL, PgBouncer and nginx, each on a loopback port of its own.

Run as a module, it prints the Debian packages of those that are missing.
"""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import psycopg

from tests.drivers.server import ROOT, free_port, wait_until

PACKAGES = {
    "initdb": "postgresql",
    "pgbouncer": "pgbouncer",
    "nginx": "nginx-light",
    "npm": "npm",  # for Biome
    "firefox": "firefox-esr",
    "WebKitWebDriver": "webkit2gtk-driver",
    "xvfb-run": "xvfb",
    "xauth": "xauth",
}


def find(name: str) -> str | None:
    """Debian keeps PostgreSQL's programs, and nginx, off a user's PATH."""
    folders = [
        os.environ["PATH"],
        "/usr/sbin",
        *map(str, Path("/usr/lib/postgresql").glob("*/bin")),
    ]
    return shutil.which(name, path=os.pathsep.join(folders))


def certificate(folder: Path) -> tuple[Path, Path]:
    """A self-signed one for 127.0.0.1, and its key."""
    files = folder / "certificate.pem", folder / "key.pem"
    options = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    command = ["openssl", *options.split(), "-out", files[0], "-keyout", files[1]]
    subprocess.run(command, check=True, capture_output=True)
    return files


class Program:
    command: list[Any]
    user: str | None = None

    def __init__(self) -> None:
        # Not under pytest's folder, which another user could not enter.
        self.folder = Path(tempfile.mkdtemp(prefix="battleship-"))
        self.port = free_port()

    def start(self) -> Self:
        log = self.folder / "log"
        with log.open("a") as output:
            self.process = subprocess.Popen(
                self.command, cwd=self.folder, user=self.user, stdout=output, stderr=output
            )
        wait_until(lambda: self.process.poll() is not None or self.answers(), self.command[0], 60)
        if self.process.poll() is not None:
            raise RuntimeError(f"{self.command[0]} did not start:\n{log.read_text()}")
        return self

    def answers(self) -> bool:
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True
        return False

    def stop(self, how: int = signal.SIGQUIT) -> None:
        self.process.send_signal(how)
        self.process.wait()

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.stop()
        shutil.rmtree(self.folder)


class Postgres(Program):
    """Its `stop` is a crash: SIGQUIT ends it at once, and the next start recovers from the log."""

    PASSWORD = "sécret p@ss"

    def __init__(self, *, durable: bool = True) -> None:
        super().__init__()
        (self.folder / "password").write_text(self.PASSWORD, encoding="utf-8")
        if os.geteuid() == 0:  # it will not run as root
            self.user = "nobody"
            shutil.chown(self.folder, self.user)
        programs = Path(find("initdb") or "initdb").resolve().parent
        options = "-D data -U game --pwfile=password -A md5 -E UTF8 --no-locale --no-sync"
        initdb = [programs / "initdb", *options.split()]
        subprocess.run(initdb, cwd=self.folder, user=self.user, check=True, capture_output=True)
        options = f"-D data -h 127.0.0.1 -p {self.port} -k . -c fsync={durable}"
        self.command = [programs / "postgres", *options.split()]
        self._databases = 0

    def url(self, name: str) -> str:
        return f"postgres://game:s%C3%A9cret%20p%40ss@127.0.0.1:{self.port}/{name}"

    def new_database(self) -> str:
        """Its URL."""
        self._databases += 1
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE games{self._databases}".encode())
        return self.url(f"games{self._databases}")

    def answers(self) -> bool:
        with suppress(psycopg.OperationalError), psycopg.connect(self.url("postgres")):
            return True
        return False


class PgBouncer(Program):
    """A pooler in front of a PostgreSQL. `mode` is session or transaction."""

    def __init__(self, postgres: Postgres, mode: str) -> None:
        super().__init__()
        self.user = postgres.user  # it will not run as root either
        self.folder.chmod(0o755)
        (self.folder / "users").write_text(f'"game" "{postgres.PASSWORD}"', encoding="utf-8")
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\n"
            f"unix_socket_dir =\nauth_file = users\npool_mode = {mode}\n"
        )
        self.command = [find("pgbouncer"), "pgbouncer.ini"]

    def stop(self, how: int = signal.SIGKILL) -> None:
        super().stop(how)


class Nginx(Program):
    """With the very file that the manual offers, in front of a server's port."""

    def __init__(self, server_port: int) -> None:
        super().__init__()
        self.certificate, _ = certificate(self.folder)
        site = (ROOT / "deploy" / "nginx.conf").read_text()
        site = site.replace("listen 443", f"listen 127.0.0.1:{self.port}")
        site = site.replace(":3000", f":{server_port}").replace("/etc/ssl/battleship/", "")
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        alone = "daemon off; master_process off; pid pid; error_log stderr; events {}"
        (self.folder / "nginx.conf").write_text(f"{alone} http {{ {scratch}\n{site} }}")
        self.command = [find("nginx"), "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]

    def stop(self, how: int = signal.SIGTERM) -> None:
        super().stop(how)


if __name__ == "__main__":
    print(*(package for name, package in PACKAGES.items() if not find(name)))
