"""Draws the pictures in assets/: the icons from favicon.svg, and the link preview from the lobby.

Run it as `python -m scripts.pictures`, with the test dependencies installed.
"""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from battleship_app.web.http.link_previews import PICTURE, PICTURE_SIZE
from tests.drivers.chromium import launch_chromium
from tests.drivers.server import ROOT, Server

ASSETS = ROOT / "assets"
TILE = "#0b1c2e"

# The side, the share of it that the favicon takes, and the background. A phone cuts the last two
# to its own shape, and keeps only the middle 80% of a maskable one.
ICONS = {
    "icon-192.png": (192, 1, "none"),
    "icon-512.png": (512, 1, "none"),
    "icon-maskable.png": (512, 0.8, TILE),
    "apple-touch-icon.png": (180, 0.9, TILE),
}

_SHOW_PREVIEW = """poster => {
  document.body.innerHTML = `
    <div style="display: flex; align-items: center; gap: 60px; height: 100vh; padding: 0 60px">
      <div style="flex: 1">
        <img src="/favicon.svg" width="120">
        <h1 style="margin: 20px 0; font-size: 92px">Battleship</h1>
        <p style="color: var(--brass); font-size: 38px">
          At one screen, against the computer, or online.
        </p>
      </div>
      ${poster.outerHTML}
    </div>`;
  const shown = { display: "grid", flex: "none", width: "510px", height: "510px", margin: 0 };
  Object.assign(document.querySelector(".poster").style, shown, { maxWidth: "none" });
  return document.querySelector("img").decode();
}"""


def draw_icon(page: Page, name: str, side: int, share: float, background: str) -> None:
    page.set_viewport_size({"width": side, "height": side})
    page.set_content(
        f'<body style="display: grid; place-content: center; height: 100vh; margin: 0;'
        f' background: {background}"><div style="display: grid; width: {side * share}px">'
        f"{(ASSETS / 'favicon.svg').read_text()}</div>"
    )
    save(page, name)


def draw_preview(page: Page, lobby: str) -> None:
    page.set_viewport_size({"width": PICTURE_SIZE[0], "height": PICTURE_SIZE[1]})
    page.goto(lobby)
    page.locator('.poster[data-fleet="classic"]:has(path)').evaluate(_SHOW_PREVIEW)
    save(page, PICTURE.lstrip("/"), "RGB")


def save(page: Page, name: str, mode: str = "RGBA") -> None:
    """With a palette, to keep the file small."""
    picture = Image.open(BytesIO(page.screenshot(omit_background=True))).convert(mode)
    picture.quantize().save(ASSETS / name, optimize=True)


def save_favicon() -> None:
    """Browsers ask for this one by themselves, on any page that names no icon."""
    with Image.open(ASSETS / "icon-192.png") as icon:
        icon.convert("RGBA").save(ASSETS / "favicon.ico", sizes=[(32, 32)])


def main() -> None:
    with sync_playwright() as playwright, launch_chromium(playwright) as browser:
        with TemporaryDirectory() as folder, Server(Path(folder)) as server:
            draw_preview(browser.new_page(reduced_motion="reduce"), server.url)
        for name, icon in ICONS.items():
            draw_icon(browser.new_page(), name, *icon)
    save_favicon()


if __name__ == "__main__":
    main()
