"""Finds a Chromium. Run as a module, it exits with 1 if there is none."""

import os
import shutil
import sys
from pathlib import Path

from playwright.sync_api import Browser, Playwright, sync_playwright

# The headless shell is the same engine without the browser round it, and much lighter.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

NEIGHBOUR = "ship.test"
"""A name for loopback that the browser takes for another machine."""
_NEARBY = f"--host-resolver-rules=MAP {NEIGHBOUR} 127.0.0.1"


def find_chromium(playwright: Playwright, *, whole: bool = False) -> str | None:
    """Only a `whole` browser shows notifications."""
    names = (os.environ.get("CHROMIUM", ""), *(_NAMES[1:] if whole else _NAMES))
    own = playwright.chromium.executable_path
    return next(filter(None, map(shutil.which, names)), own if Path(own).exists() else None)


def launch_chromium(
    playwright: Playwright, *flags: str, page_cache: bool = False, whole: bool = False
) -> Browser:
    """Playwright turns the back/forward cache off, unless `page_cache` is set."""
    if page_cache:
        flags += ("--enable-bfcache",)
    return playwright.chromium.launch(
        executable_path=find_chromium(playwright, whole=whole),
        args=[*_OFFLINE, _NEARBY, *flags],
        ignore_default_args=["--disable-back-forward-cache"] if page_cache else None,
    )


if __name__ == "__main__":
    with sync_playwright() as playwright:
        found = find_chromium(playwright, whole=True)
    sys.exit(not found)
