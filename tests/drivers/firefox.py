"""Firefox, through Marionette, its own remote protocol. Playwright needs a patched build."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from marionette_driver import By
from marionette_driver.marionette import Marionette

from tests.drivers.programs import find
from tests.drivers.server import free_port, wait_until

# Marionette turns the first off. Its delay after a failed WebSocket is what a reconnect must avoid.
_PREFERENCES = {"network.websocket.delay-failed-reconnects": True, "ui.prefersReducedMotion": 1}


class FirefoxTab:
    def __init__(self, driver: Marionette) -> None:
        self.driver = driver

    def run(self, script: str, *arguments: Any) -> Any:
        return self.driver.execute_script(script, arguments, sandbox=None)

    def has(self, selector: str) -> bool:
        return self.run("return document.querySelector(arguments[0])?.checkVisibility()", selector)

    def expect(self, selector: str) -> None:
        wait_until(lambda: self.has(selector), selector)

    def click(self, selector: str) -> None:
        self.expect(selector)
        self.driver.find_element(By.CSS_SELECTOR, selector).click()

    def fire(self, cell: str) -> None:
        self.click(f'[data-phase="turn"] [data-board="enemy"] [data-cell="{cell}"]')

    def show_boards(self) -> None:
        self.click(".hand-over button")
        self.expect('[data-phase="turn"]')


@contextmanager
def launch_firefox(folder: Path) -> Iterator[FirefoxTab]:
    driver = Marionette(
        port=free_port(),
        bin=find("firefox"),
        app="fxdesktop",
        headless=True,
        prefs=_PREFERENCES,
        workspace=str(folder),
        gecko_log=str(folder / "firefox.log"),
    )
    try:
        driver.start_session()
        driver.set_window_rect(width=1280, height=860)
        yield FirefoxTab(driver)
    finally:
        driver.cleanup()
