"""The server that most tests share: the production build, with two changes that save time.

It hashes passwords at Argon2id's lowest cost. And its process pool keeps its priority, or a test
would wait for it behind the tests of every other worker.

Run as a module, this is the `battleship` command.
"""

import os
import sys
from pathlib import Path

from tests.drivers.server import ROOT, Server


class SharedServer(Server):
    def __init__(self, folder: Path, **settings: str) -> None:
        super().__init__(folder, PYTHONPATH=str(ROOT), **settings)
        self.command = [sys.executable, "-m", __name__, *self.command[1:]]


if __name__ in ("__main__", "__mp_main__"):  # the second is a process of the pool
    os.nice = lambda _: 0

if __name__ == "__main__":
    from argon2 import PasswordHasher, profiles

    from battleship_app.accounts import passwords
    from battleship_app.cli.main import battleship

    passwords._ARGON2ID = PasswordHasher.from_parameters(profiles.CHEAPEST)
    battleship()
