"""Checks of the current page: axe-core, and nothing clipped in any window."""

from axe_playwright_python.sync_playwright import Axe

WINDOWS = [
    *((360, 553), (390, 664), (600, 900), (768, 1024)),
    *((553, 360), (667, 331), (640, 360), (900, 700), (1061, 720), (1280, 720), (1920, 1080)),
]

CLIPPED = """() => [...document.querySelectorAll(".page *")].filter(element => {
    if (element.closest(".visually-hidden, svg, .sea *, .choice input, .finale")) return false;
    if (!element.checkVisibility({ visibilityProperty: true })) return false;
    const mayBeForReaders = element.closest('.roster-name, .dock-name, h1, h2, [role="status"]');
    if (mayBeForReaders?.clientWidth === 1) return false;
    if (element.closest(".subtitle, .chat-preview, .axis")) return false;
    const box = element.getBoundingClientRect();
    const mayOverflow = element.matches(".sea, .chat-button, input");
    const cut = !mayOverflow && element.scrollWidth > element.clientWidth + 1;
    // With large text the page has a least width, and scrolls sideways.
    const { minWidth } = getComputedStyle(document.querySelector(".page"));
    const edge = Math.max(innerWidth, parseFloat(minWidth)) + 0.5;
    return box.left + scrollX < 0 || box.right + scrollX > edge
        || (cut && element.clientWidth > 0);
}).map(element => element.outerHTML.slice(0, 80))"""

# What a player must be able to press, but is out of the window or under something else.
OUT_OF_REACH = """() => [...document.querySelectorAll(".page :is(button, a)")].filter(control => {
    if (!control.checkVisibility({ visibilityProperty: true })) return false;
    const { left, right, top, bottom } = control.getBoundingClientRect();
    const onTop = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    return top < 0 || bottom > innerHeight + 0.5 || !control.contains(onTop);
}).map(control => control.outerHTML.slice(0, 80))"""

SPILLING = """() => [...document.querySelectorAll(".hand-over, .dock, .rules-card, .roster")]
    .filter(card => card.scrollHeight > card.clientHeight + 1).map(card => card.className)"""

# Shapes that are drawn by a background alone, which forced colours take away.
_FIND_SHAPES = """() => [...document.querySelectorAll(".page *")].flatMap(element =>
    [null, "::before", "::after"].map(part => [element, part])).filter(([element, part]) => {
    if (element.closest("svg, .sonar, .finale, img, input")) return false;
    if (!element.checkVisibility()) return false;
    const style = getComputedStyle(element, part);
    const isEmpty = part ? style.content === '""' : !element.hasChildNodes();
    return isEmpty && !/^rgba\\(0, 0, 0, 0\\) none/.test(style.background);
})"""
_VANISHED = """shapes => shapes.filter(([element, part]) => {
    const style = getComputedStyle(element, part);
    return style.forcedColorAdjust !== "none" && !parseFloat(style.borderTopWidth);
}).map(([element, part]) => `${element.outerHTML.slice(0, 80)} ${part}`)"""


def lost_to_forced_colours(page):
    shapes = page.evaluate_handle(_FIND_SHAPES)
    page.emulate_media(forced_colors="active")
    return page.evaluate(_VANISHED, shapes)


def serious_violations(page):
    found = Axe().run(page).response["violations"]
    return [
        (each["id"], [node["html"] for node in each["nodes"]])
        for each in found
        if each["impact"] in ("serious", "critical")
    ]


def each_window(page):
    before = page.viewport_size
    for width, height in WINDOWS:
        page.set_viewport_size({"width": width, "height": height})
        yield width, height
    page.set_viewport_size(before)


def check_page(page):
    """Also checks that a game under way fits every window, and its end screen a desktop's."""
    assert serious_violations(page) == []
    for width, height in each_window(page):
        assert page.evaluate(CLIPPED) == [], (width, height)
        playing = page.locator('.game-screen:not([data-phase="over"])').count()
        if playing or (width >= 1280 and page.locator(".game-screen").count()):
            assert page.evaluate("document.documentElement.scrollHeight") <= height, (width, height)
            assert page.evaluate(SPILLING) == [], (width, height)


_SHOWN = """leftOut => {
    const isShown = element => element.checkVisibility({ visibilityProperty: true })
        && !element.closest(`.visually-hidden, ${leftOut}`);
    const all = [...document.querySelectorAll(".page *")].filter(isShown);
    const texts = all.flatMap(element => [...element.childNodes])
        .filter(node => node.nodeType === Node.TEXT_NODE).map(node => node.data);
    return [texts.join(" "), all.filter(each => each.matches("a, button, input, summary")).length];
}"""


def words_and_controls(page, left_out="svg"):
    """How many of each the page shows."""
    text, controls = page.evaluate(_SHOWN, left_out)
    return sum(any(map(str.isalnum, word)) for word in text.split()), controls
