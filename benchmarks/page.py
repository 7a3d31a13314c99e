"""What a player feels in a real browser: the first load, and the wait after a click."""

import time
from random import Random

from playwright.sync_api import Browser, Page

from tests.drivers.server import Server
from tests.drivers.table import Table

AIM_SECONDS = 0.25

# From the click's own time stamp to the first task after the frame that shows its result.
_TIME_CLICKS = """
window.paints = [];
addEventListener("click", (click) => {
  if (!click.target.dataset.cell) return;
  new MutationObserver((_, observer) => {
    observer.disconnect();
    requestAnimationFrame(() => {
      const afterPaint = new MessageChannel();
      afterPaint.port1.onmessage = () => paints.push(performance.now() - click.timeStamp);
      afterPaint.port2.postMessage(0);
    });
  }).observe(document.querySelector("[data-move]"), { attributeFilter: ["data-move"] });
}, true);
"""


def first_load_bytes(browser: Browser, server: Server) -> int:
    """All that crosses the wire for the lobby with an empty cache: files, headers and socket."""
    sizes: list[int] = []
    with browser.new_context() as context:
        page = context.new_page()
        network = context.new_cdp_session(page)
        network.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
        network.on(
            "Network.webSocketFrameReceived",
            lambda frame: sizes.append(len(frame["response"]["payloadData"].encode())),
        )
        network.send("Network.enable")
        Table(page, server.url).lobby()
        page.wait_for_load_state("networkidle")
    return sum(sizes)


def click_to_paint(browser: Browser, server: Server, shots: int) -> list[float]:
    """Milliseconds for each of `shots` shots, in hot-seat games played at random."""
    rng = Random(0)
    waits: list[float] = []
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        context.add_init_script(_TIME_CLICKS)
        table = Table(context.new_page(), server.url)
        while len(waits) < shots:
            table.start()
            while len(waits) < shots and table.screen.get_attribute("data-phase") != "over":
                table.show_boards()
                table.cell(rng.choice(table.cells("enemy", "unknown"))).hover()
                waits.append(_click(table.page))
    return waits


def _click(page: Page) -> float:
    """As a person does: aim, click, look. Playwright's own waits would compete for the page."""
    time.sleep(AIM_SECONDS)
    page.mouse.down()
    page.mouse.up()
    time.sleep(AIM_SECONDS)
    return page.wait_for_function("paints.pop()").json_value()
