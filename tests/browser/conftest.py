import asyncio
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.drivers.chromium import launch_chromium
from tests.drivers.visitor import Visitor

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def _launched():
    """One Chromium for the whole run.

    Playwright leaves its event loop marked as running, and no async test could then start its own.
    So the mark is there only during a browser test.
    """
    # Once a page has made a sound, it fills audio buffers for good. Long ones take less CPU time.
    flag = "--audio-buffer-size=8192"
    with sync_playwright() as playwright, launch_chromium(playwright, flag) as chromium:
        loop = asyncio.get_running_loop()
        asyncio._set_running_loop(None)
        yield SimpleNamespace(playwright=playwright, chromium=chromium, loop=loop)
        asyncio._set_running_loop(loop)


@pytest.fixture
def running_playwright(_launched):
    asyncio._set_running_loop(_launched.loop)
    yield _launched.playwright
    asyncio._set_running_loop(None)


@pytest.fixture
def browser(_launched, running_playwright):
    return _launched.chromium


@pytest.fixture
def new_visitor(browser, server):
    """Opens a separate browser. Its console must stay free of errors."""
    visitors = []

    def open_browser(at=server, **options):
        visitors.append(Visitor(browser, at, **options))
        return visitors[-1]

    yield open_browser
    errors = [error for visitor in visitors for error in visitor.errors]
    for visitor in visitors:
        visitor.context.close()
    assert errors == []


@pytest.fixture
def visitor(new_visitor):
    return new_visitor()
