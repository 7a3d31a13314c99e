"""What every page has: its head, the header, and the notices at the bottom."""

import json
from collections.abc import Callable
from typing import Any

import reflex as rx

from battleship_app.web.components.effects import sound_button
from battleship_app.web.components.scripts import (
    connection_lost,
    late_refusals,
    overdue,
    page_busy,
    page_hidden,
    page_overdue,
)
from battleship_app.web.components.text import text, verbatim
from battleship_app.web.page_state import PageState

Part = Callable[[], rx.Component]

# The features' parts of the frame. battleship_app.py fills these before it adds the pages.
HEADER_SIGNS: list[Part] = []
"""First in the header. Like the banners, they are left out without `with_banners`."""
HEADER_BUTTONS: list[Part] = []
"""After the sound button, on every page."""
ACCOUNT_CONTROLS: list[Part] = []
"""Last in the header, on pages with `account`."""
PANELS: list[Part] = []
"""Between the header and the main content."""
BANNERS: list[Part] = []
"""First in the main content."""
OFFERS: list[Part] = []
"""After the banners, while `with_offer` is true."""
ALERT_WRAPPERS: list[Callable[[rx.Component], rx.Component]] = []
"""Each wraps the alert, to mark the names in it that must not be translated."""
OVERLAYS: list[Part] = []
"""After the main content: notices and dialogs."""

COOKIES_BLOCKED = (
    "Battleship needs cookies to keep your games: allow them for this site, and reload."
)
BROWSER_TOO_OLD = (
    "This browser is too old for Battleship: "
    "it needs Safari 16.4, Firefox 121, Chrome 111 or a newer one."
)


def _one_sentence_page(sentence: str) -> str:
    """A script that writes that page. Its unclosed <template> stops all later scripts."""
    page = (
        '<title>Battleship</title><link rel="stylesheet" href="/styles/web/base.css">'
        f'<div class="page"><p role="alert" class="only-sentence">{sentence}</p></div><template>'
    )
    return f"document.write({json.dumps(page)})"


# In syntax that any browser reads. Lookbehind came with Safari 16.4, :has() with Firefox 121 and
# color-mix() with Chrome 111. With cookies blocked, reading either storage throws, and Reflex does
# so before it draws anything.
_CHECK_BROWSER = f"""(function () {{
  try {{
    new RegExp("(?<=a)");
    if (!CSS.supports("selector(:has(*))")) throw new Error();
    if (!CSS.supports("color", "color-mix(in srgb, red, red)")) throw new Error();
  }} catch (_) {{
    return {_one_sentence_page(BROWSER_TOO_OLD)};
  }}
  try {{
    localStorage.length, sessionStorage.length;
    if (!navigator.cookieEnabled) throw new Error();
  }} catch (_) {{
    {_one_sentence_page(COOKIES_BLOCKED)};
  }}
}})()"""


def frame(
    *content: rx.Component,
    subtitle: Any = "",
    tools: tuple[Any, ...] = (),
    account: bool = True,
    with_banners: bool = True,
    with_notice: Any = True,
    with_offer: Any = True,
) -> rx.Component:
    """A screen that never scrolls passes a false `with_notice`, and renders `notice` itself."""
    return rx.el.div(
        rx.el.header(
            rx.el.a(
                rx.el.img(src="/favicon.svg", alt=""),
                verbatim("Battleship"),
                href="/",
                class_name="brand",
            ),
            text(subtitle, class_name="subtitle"),
            rx.el.div(
                *(sign() for sign in HEADER_SIGNS if with_banners),
                *tools,
                sound_button(),
                *(buttons() for buttons in HEADER_BUTTONS),
                *(control() for control in ACCOUNT_CONTROLS if account),
                class_name="tools",
            ),
            class_name="site-header",
        ),
        *(panel() for panel in PANELS),
        rx.el.main(
            *(banner() for banner in BANNERS if with_banners),
            *(rx.cond(with_offer, offer()) for offer in OFFERS),
            *content,
            rx.cond(with_notice, notice()),
        ),
        *(overlay() for overlay in OVERLAYS),
        rx.cond(page_busy, rx.el.div(class_name="busy-bar", data_pending=True)),
        class_name=rx.cond(connection_lost, "page is-offline", "page"),
        hidden=page_hidden,
    )


def head() -> list[rx.Component]:
    """Icons, the web manifest, and the check for an old browser or blocked cookies."""
    return [
        rx.el.link(rel="icon", href="/favicon.svg", type="image/svg+xml"),
        rx.el.link(rel="apple-touch-icon", href="/apple-touch-icon.png"),
        rx.el.link(rel="manifest", href="/manifest.webmanifest"),
        rx.el.meta(name="theme-color", content="#08131f"),
        rx.el.script(_CHECK_BROWSER),
    ]


def heading(*content: Any, **props: Any) -> rx.Component:
    """A screen's title. focus.js moves the focus here, where a held key triggers nothing."""
    return rx.el.h1(*content, tab_index=-1, **props)


def notice(clock_runs: Any = False) -> rx.Component:
    """A refusal, or trouble with the connection.

    `clock_runs` says that the server counts a clock on this page even while it is offline.
    """

    def line(words: Any, kind: str, key: Any) -> rx.Component:
        return rx.el.p(text(words), role="alert", class_name=f"notice {kind}", key=key)

    offline = rx.cond(
        clock_runs,
        "The connection is down, and the clock is still running. Reconnecting…",
        "The connection is down. Reconnecting…",
    )
    trouble = rx.cond(connection_lost, offline, "No answer from the server yet. Still trying…")
    shown = rx.cond(
        connection_lost | overdue | page_overdue,
        line(trouble, "notice-lasting", "trouble"),
        rx.cond(
            late_refusals,
            line(late_refusals, "notice-lasting", "late"),
            rx.cond(PageState.alert, line(PageState.alert, "", PageState.alert_number)),
        ),
    )
    for wrap in ALERT_WRAPPERS:
        shown = wrap(shown)
    return shown
