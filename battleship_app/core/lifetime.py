"""How a server and its child processes stop together."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading


def end_with_parent() -> None:
    """End this process when its parent ends. A killed parent cannot stop its children."""
    if parent := multiprocessing.parent_process():

        def wait() -> None:
            parent.join()
            os._exit(1)

        threading.Thread(target=wait, name="end-with-parent", daemon=True).start()


def stop_only_once() -> None:
    """A Granian worker can deadlock on a second signal. Call this in its event loop.

    Ctrl-C, systemd and Heroku signal every process, and then the parent sends its own SIGTERM.
    So Ctrl-C is left to the parent, and only the first SIGTERM is passed on to Granian.
    On Windows the parent kills the worker instead, so there it has to stop by itself.
    """
    if not multiprocessing.parent_process() or sys.platform == "win32":
        return
    on_interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)

    def stop() -> None:
        if signal.signal(signal.SIGTERM, signal.SIG_IGN) != signal.SIG_IGN:
            # We replaced Granian's SIGTERM handler, but its SIGINT handler stops it just as well.
            signal.signal(signal.SIGINT, on_interrupt)
            signal.raise_signal(signal.SIGINT)
            signal.signal(signal.SIGINT, signal.SIG_IGN)

    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop)


def stop_server() -> None:
    """Stops the whole server cleanly. If only this worker ended, another would take its place."""
    parent = multiprocessing.parent_process()
    os.kill(parent.pid if parent and parent.pid else os.getpid(), signal.SIGTERM)
