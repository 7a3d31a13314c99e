import pytest
from playwright.sync_api import expect, sync_playwright

from tests.drivers.chromium import launch_chromium
from tests.drivers.visitor import Visitor

expect.set_options(timeout=15_000)


# Not for the session: while Playwright is open, no other event loop can run in this thread.
@pytest.fixture(scope="module")
def running_playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="module")
def browser(running_playwright):
    with launch_chromium(running_playwright) as chromium:
        yield chromium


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
