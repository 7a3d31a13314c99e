"""A running bot: its pipes, its time limit and its end."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from queue import Empty, SimpleQueue
from subprocess import PIPE
from threading import Lock, Thread
from time import monotonic
from typing import IO

from battleship_app.cli.advise import LONGEST_LINE
from battleship_app.cli.bots.command import Bot
from battleship_app.cli.bots.messages import BotFault
from battleship_app.cli.bots.process_tree import descendants_of, kill_all

STDERR_BYTES_KEPT = 2000
READ_BYTES = 64 * 1024
SECONDS_TO_EXIT = 1
POLL_SECONDS = 0.1


class BotProcess:
    """Only its two threads wait on the pipes, so nothing that a bot does can block the caller."""

    def __init__(self, bot: Bot) -> None:
        """Raises OSError if the program cannot be started."""
        self.bot = bot
        self.requests_sent = 0
        self.request = b""
        self.output = b""
        """What it has printed since the last request."""
        self._stderr_tail = b""
        # In a session of its own, it and its children can be killed as a group.
        self._process = subprocess.Popen(
            bot.arguments, bufsize=0, stdin=PIPE, stdout=PIPE, stderr=PIPE, start_new_session=True
        )
        self._requests: SimpleQueue[bytes | None] = SimpleQueue()
        self._outputs: SimpleQueue[bytes] = SimpleQueue()
        self._killing, self._is_killed = Lock(), False
        pipes = self._process.stdin, self._process.stdout
        Thread(target=self._converse, args=pipes, daemon=True).start()
        self._draining = Thread(target=self._drain, args=[self._process.stderr], daemon=True)
        self._draining.start()

    def ask(self, request: bytes) -> bytes:
        """Sends a line, and returns the line that answers it. Raises BotFault."""
        self.request, self.output = request, b""
        self.requests_sent += 1
        self._requests.put(request)
        line, line_end, rest = self._wait_for_output().partition(b"\n")
        if len(line.removesuffix(b"\r")) > LONGEST_LINE:
            raise BotFault(f"Its answer is longer than {LONGEST_LINE // 1024} KB.")
        if not line_end:
            raise BotFault(self._how_it_ended())
        if rest:
            raise BotFault(
                "It printed more than one line. Print anything but the answer to standard error."
            )
        return line

    def stop(self) -> None:
        """Closes its input, gives it a moment to exit, and then kills whatever is left."""
        self._requests.put(None)
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(SECONDS_TO_EXIT)
        self.kill()

    def kill(self) -> None:
        """Kills it and its children."""
        with self._killing:
            if self._is_killed:
                return  # by now its id may belong to another process
            self._is_killed = True
            if self._process.poll() is None:
                kill_all(descendants_of(self._process.pid))
            if sys.platform != "win32":
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(self._process.pid, signal.SIGKILL)
            self._process.kill()
            self._process.wait()
            self._requests.put(None)

    def last_words(self) -> bytes:
        """The end of its standard error. Call this once it has been killed."""
        self._draining.join(SECONDS_TO_EXIT)
        return self._stderr_tail

    def _wait_for_output(self) -> bytes:
        deadline = monotonic() + self.bot.timeout
        while (seconds_left := deadline - monotonic()) > 0:
            # A child may hold the pipe open after the bot has ended, so look at the bot too.
            has_ended = self._process.poll() is not None
            with suppress(Empty):
                return self._outputs.get(timeout=min(seconds_left, POLL_SECONDS))
            if has_ended:
                raise BotFault(self._how_it_ended())
        raise BotFault(
            f"It took more than {self.bot.timeout:g} s. "
            "End each answer with a newline and flush it, or raise --bot-timeout."
        )

    def _how_it_ended(self) -> str:
        try:
            status = self._process.wait(SECONDS_TO_EXIT)
        except subprocess.TimeoutExpired:
            return "It closed its standard output before it answered."
        if status < 0:
            return f"It was ended by signal {-status} ({signal.strsignal(-status)})."
        return f"It exited with status {status} before it answered."

    def _converse(self, stdin: IO[bytes], stdout: IO[bytes]) -> None:
        with stdin, stdout:
            while request := self._requests.get():
                # If the bot has closed its input, what it does next tells more than this error.
                with suppress(OSError):
                    unsent = request + b"\n"
                    while unsent:
                        unsent = unsent[stdin.write(unsent) :]
                self._read_line(stdout)
                self._outputs.put(self.output)
            stdin.close()
            # It may print as it exits, and a closed or full pipe would stop it from finishing.
            while stdout.read(READ_BYTES):
                pass

    def _read_line(self, stdout: IO[bytes]) -> None:
        """Adds to `output` until a line ends, the line is too long, or the pipe closes."""
        while len(self.output) < LONGEST_LINE + len(b"\r\n"):
            chunk = stdout.read(READ_BYTES)
            self.output += chunk
            if not chunk or b"\n" in chunk:
                return

    def _drain(self, stderr: IO[bytes]) -> None:
        with stderr:
            while chunk := stderr.read(READ_BYTES):
                self._stderr_tail = (self._stderr_tail + chunk)[-STDERR_BYTES_KEPT:]
