"""A worker of the arena's pool runs one bot at a time, and never ends without ending it."""

import atexit
import multiprocessing
import os
import signal
import socket
import sys
from multiprocessing.connection import wait
from threading import Lock, Thread

from battleship_app.cli.bots.command import Bot
from battleship_app.cli.bots.process import BotProcess
from battleship_app.cli.bots.process_tree import adopt_orphans, kill_own_descendants
from battleship_app.cli.bots.referee import BotFailed, referee_game
from battleship_app.computer.battleship.arena import Score, Trial


class _Runner:
    def __init__(self) -> None:
        self._process: BotProcess | None = None
        self._failure = ""
        self._lock = Lock()
        self._is_closed = False

    def play(self, bot: Bot, trial: Trial, game: int) -> Score:
        # The pool hands out games until the run ends. Starting the bot again for them could
        # overwrite a log that explains its failure.
        if self._failure:
            raise BotFailed(self._failure)
        try:
            return referee_game(self._running(bot), trial, game)
        except BotFailed as failure:
            self._failure = str(failure)
            raise

    def close(self) -> None:
        """Any thread may call it. No bot is started afterwards."""
        with self._lock:
            self._is_closed = True
            self._stop_bot()

    def _running(self, bot: Bot) -> BotProcess:
        with self._lock:
            if self._is_closed:
                raise BotFailed("The arena was stopped.")
            if self._process and self._process.bot == bot:
                return self._process
            self._stop_bot()
            try:
                self._process = BotProcess(bot)
            except OSError as error:
                message = f"The bot could not be started: {error.strerror}.\nBot: {bot.command}"
                raise BotFailed(message) from error
            return self._process

    def _stop_bot(self) -> None:
        if self._process:
            self._process.stop()
            self._process = None
            kill_own_descendants()


_runner = _Runner()


def play_bot(bot: Bot, trial: Trial, game: int) -> Score:
    """Plays a game, in a worker that `prepare_worker` has set up. Raises BotFailed."""
    return _runner.play(bot, trial, game)


def prepare_worker() -> None:
    """Stops the bot when this process exits, is told to stop, or loses its parent."""
    parent = multiprocessing.parent_process()
    assert parent, "Only a worker may treat all of its descendants as a bot's."
    adopt_orphans()
    atexit.register(_runner.close)
    # A handler would run in the main thread, which may be halfway through starting a bot. So the
    # handlers do nothing, and Python tells another thread of the signal through this socket.
    signalled, wakeup = socket.socketpair()
    wakeup.setblocking(False)
    signal.set_wakeup_fd(wakeup.detach())
    signal.signal(signal.SIGTERM, lambda *_: None)
    if sys.platform != "win32":
        for number in (signal.SIGHUP, signal.SIGQUIT):
            if signal.getsignal(number) != signal.SIG_IGN:  # as it is under nohup
                signal.signal(number, lambda *_: None)

    def watch() -> None:
        wait([parent.sentinel, signalled])
        try:
            _runner.close()
        finally:
            os._exit(1)

    Thread(target=watch, name="end-with-bot", daemon=True).start()
