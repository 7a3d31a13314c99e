import pytest
from playwright.sync_api import expect

from battleship_app.web.components.frame import BROWSER_TOO_OLD, COOKIES_BLOCKED

# What Chromium, Firefox and Safari do to a site whose cookies are blocked.
BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, name, {
    get() { throw new DOMException("Access is denied for this document.", "SecurityError"); },
  });"""
BLOCK_COOKIES = 'Object.defineProperty(navigator, "cookieEnabled", { value: false });'


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("path", "block"),
    [("/", BLOCK_STORAGE), ("/invite/any", BLOCK_STORAGE), ("/", BLOCK_COOKIES)],
    ids=["lobby", "invite", "cookies alone"],
)
def test_the_page_is_one_sentence(visitor, server, path, block):
    visitor.context.add_init_script(block)

    tab = visitor.tab(server.url + path)

    expect(tab.alert).to_be_visible()
    expect(tab.page.locator("body")).to_have_text(COOKIES_BLOCKED)
    assert tab.page.locator("body script").count() == 0


def test_a_browser_that_is_too_old_gets_one_sentence(visitor, server):
    visitor.context.add_init_script("CSS.supports = rule => !rule.includes(':has')")

    expect(visitor.tab(server.url).page.locator("body")).to_have_text(BROWSER_TOO_OLD)
