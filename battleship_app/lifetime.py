"""Makes a child process end when the server does."""

import multiprocessing
import os
import signal
import sys
import threading


def end_with_parent() -> None:
    """End this process when its parent ends. A parent that is killed cannot see to that."""
    if parent := multiprocessing.parent_process():

        def wait() -> None:
            parent.join()
            os._exit(1)

        threading.Thread(target=wait, name="end-with-parent", daemon=True).start()


def leave_ctrl_c_to_parent() -> None:
    """A Granian worker can deadlock on a second signal, and at Ctrl-C its parent sends SIGTERM.

    On Windows the parent kills it instead, so there it has to stop by itself.
    """
    if multiprocessing.parent_process() and sys.platform != "win32":
        signal.signal(signal.SIGINT, signal.SIG_IGN)


def stop_server() -> None:
    """Stops the whole server cleanly. If only this worker ended, another would take its place."""
    parent = multiprocessing.parent_process()
    os.kill(parent.pid if parent and parent.pid else os.getpid(), signal.SIGTERM)
