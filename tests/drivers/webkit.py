"""WebKitGTK on a virtual display, through WebDriver. Playwright needs a patched build."""

import os
import signal
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import httpx

from tests.drivers.programs import find
from tests.drivers.server import answers, free_port, wait_until

_IS_SHOWN = "return document.querySelector(arguments[0])?.checkVisibility()"


class WebKitTab:
    def __init__(self, client: httpx.Client) -> None:
        self._client = client
        self._session = ""
        self._session = "/" + self._post("", capabilities={})["sessionId"]

    def go(self, url: str) -> None:
        self._post("/url", url=url)

    def resize(self, width: int, height: int) -> None:
        self._post("/window/rect", width=width, height=height)

    def cookie(self, name: str) -> str:
        return self._client.get(f"/session{self._session}/cookie/{name}").json()["value"]["value"]

    def run(self, script: str, *arguments: Any) -> Any:
        return self._post("/execute/sync", script=script, args=arguments)

    def expect(self, selector: str) -> None:
        wait_until(lambda: self.run(_IS_SHOWN, selector), selector)

    def click(self, selector: str) -> None:
        self.expect(selector)
        (element,) = self._post("/element", using="css selector", value=selector).values()
        self._post(f"/element/{element}/click")

    def _post(self, path: str, **body: Any) -> Any:
        answer = self._client.post(f"/session{self._session}{path}", json=body)
        assert answer.is_success, answer.text
        return answer.json()["value"]


@contextmanager
def launch_webkit(folder: Path) -> Iterator[WebKitTab]:
    port = free_port()
    display = [find("xvfb-run"), "--auto-servernum", "--server-args=-screen 0 1400x1000x24"]
    with (folder / "webkit.log").open("w") as log:
        driver = subprocess.Popen(
            [*display, find("WebKitWebDriver"), f"--port={port}"],
            env=os.environ | {"HOME": str(folder)},
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
    try:
        wait_until(lambda: answers(port, "/status"), "WebKit's driver")
        address = f"http://127.0.0.1:{port}"
        with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
            yield WebKitTab(client)
    finally:
        os.killpg(driver.pid, signal.SIGTERM)
        driver.wait()
