"""Checks of the current page: axe-core, and nothing clipped at any width."""

from axe_playwright_python.sync_playwright import Axe

WINDOWS = [(390, 844), (600, 900), (741, 900), (900, 700), (1061, 720), (1280, 720), (1920, 1080)]

CLIPPED = """() => [...document.querySelectorAll(".page *")].filter(element => {
    if (element.closest(".visually-hidden, svg, .sea *, .choice input, thead th")) return false;
    if (!element.checkVisibility()) return false;
    const box = element.getBoundingClientRect();
    const cut = !element.matches(".sea") && element.scrollWidth > element.clientWidth + 1;
    return box.left < 0 || box.right > innerWidth + 0.5 || (cut && element.clientWidth > 0);
}).map(element => element.outerHTML.slice(0, 80))"""


def serious_violations(page):
    found = Axe().run(page).response["violations"]
    return [
        (each["id"], [node["html"] for node in each["nodes"]])
        for each in found
        if each["impact"] in ("serious", "critical")
    ]


def check_page(page):
    """Also checks that a game screen fits a desktop window without scrolling."""
    assert serious_violations(page) == []
    before = page.viewport_size
    for width, height in WINDOWS:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(CLIPPED) == [], width
        if width >= 1280 and page.locator(".game-screen").count():
            assert page.evaluate("document.documentElement.scrollHeight") <= height
    page.set_viewport_size(before)
