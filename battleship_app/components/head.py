"""What every page has in its head: icons, the web manifest, and the check for blocked cookies."""

import json

import reflex as rx

COOKIES_BLOCKED = (
    "Battleship needs cookies to keep your games: allow them for this site, and reload."
)

# The open <template> takes in the rest of the document, so that none of its scripts run.
_BLOCKED_PAGE = (
    '<title>Battleship</title><link rel="stylesheet" href="/styles/base.css">'
    '<div class="page"><p role="alert" style="margin: auto; padding: 24px; font-size: 18px">'
    f"{COOKIES_BLOCKED}</p></div><template>"
)
# With cookies blocked, reading either storage throws, and Reflex does so before it draws anything.
_CHECK_COOKIES = f"""try {{
  localStorage.length, sessionStorage.length;
  if (!navigator.cookieEnabled) throw new Error();
}} catch {{
  document.write({json.dumps(_BLOCKED_PAGE)});
}}"""


def head() -> list[rx.Component]:
    return [
        rx.el.link(rel="icon", href="/favicon.svg", type="image/svg+xml"),
        rx.el.link(rel="apple-touch-icon", href="/apple-touch-icon.png"),
        rx.el.link(rel="manifest", href="/manifest.webmanifest"),
        rx.el.meta(name="theme-color", content="#08131f"),
        rx.el.script(_CHECK_COOKIES),
    ]
