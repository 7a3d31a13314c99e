"""Keeps a child process from outliving the server."""

import multiprocessing
import os
import threading


def end_with_parent() -> None:
    """End this process when its parent ends. A parent that is killed cannot see to that."""
    if parent := multiprocessing.parent_process():

        def wait() -> None:
            parent.join()
            os._exit(1)

        threading.Thread(target=wait, name="end-with-parent", daemon=True).start()
