"""Measures in a real browser the size of the first load, and the time from click to paint."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from random import Random

from playwright.sync_api import Browser

from benchmarks.slow_link import BYTES_A_SECOND, ROUND_TRIP_SECONDS, slow_link
from tests.drivers.server import Server
from tests.drivers.tab import Tab

AIM_SECONDS = 0.35
CPU_SLOWDOWN = 4
_THROTTLING = {
    "offline": False,
    "latency": 1000 * ROUND_TRIP_SECONDS,
    "downloadThroughput": BYTES_A_SECOND,
    "uploadThroughput": BYTES_A_SECOND,
}

_RECORD_LOBBY = """
new MutationObserver(() => {
  if (!document.querySelector('[data-phase="lobby"]')) return;
  requestAnimationFrame(() => setTimeout(() => (window.usable ??= performance.now())));
}).observe(document, { subtree: true, childList: true });
"""

# Records the times of the last click, and of the first task after the frame that shows a new move.
_RECORD_TIMES = """
addEventListener("click", (c) => (window.clicked = performance.timeOrigin + c.timeStamp), true);
new MutationObserver(() => requestAnimationFrame(() => {
  const afterPaint = new MessageChannel();
  afterPaint.port1.onmessage = () => (window.painted = performance.timeOrigin + performance.now());
  afterPaint.port2.postMessage(0);
})).observe(document, { subtree: true, attributeFilter: ["data-move"] });
"""


def first_load_bytes(browser: Browser, server: Server) -> int:
    """Bytes received for the lobby with an empty cache: files, headers and socket."""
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
        Tab(page, server.url).lobby()
        page.wait_for_load_state("networkidle")
    return sum(sizes)


def usable_lobby_seconds(browser: Browser, server: Server, *, by_proxy: bool = False) -> float:
    """From asking for the lobby on a slow phone, with an empty cache, to *Start game* on show.

    The network is slowed by the browser's own throttling, or else by a proxy.
    """
    with browser.new_context(viewport={"width": 375, "height": 553}) as context:
        context.add_init_script(_RECORD_LOBBY)
        tools = context.new_cdp_session(page := context.new_page())
        tools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
        if not by_proxy:
            tools.send("Network.enable")
            tools.send("Network.emulateNetworkConditions", _THROTTLING)
        with slow_link(server.port) if by_proxy else nullcontext(server.port) as port:
            page.goto(f"http://127.0.0.1:{port}/", wait_until="commit")
            return page.wait_for_function("() => window.usable", polling=500).json_value() / 1000


def click_to_paint(
    browser: Browser, server: Server, shots: int, *, side_by_side: bool = False
) -> list[float]:
    """Milliseconds for each of `shots` shots, in hot-seat games played at random."""
    rng, waits = Random(0), []
    with _tab(browser, server) as tab:
        while len(waits) < shots:
            tab.start("?screen=together" * side_by_side)
            while len(waits) < shots and not _is_over(tab):
                waits.append(_time_shot(tab if side_by_side else tab.show_boards(), tab, rng))
    return waits


def move_to_opponents_paint(browser: Browser, server: Server, shots: int) -> list[float]:
    """The same from a click in one browser to the paint in the other, in online games."""
    rng, waits = Random(0), []
    with _tab(browser, server) as shooter, _tab(browser, server) as target:
        while len(waits) < shots:
            target.page.goto(shooter.invite("?clock=on"))
            target.button("Accept").click()
            shooter.expect("turn")
            target.expect("waiting")
            while len(waits) < shots and not _is_over(shooter):
                waits.append(_time_shot(shooter, target, rng))
                shooter, target = target, shooter
    return waits


@contextmanager
def _tab(browser: Browser, server: Server) -> Iterator[Tab]:
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        context.add_init_script(_RECORD_TIMES)
        yield Tab(context.new_page(), server.url)


def _is_over(tab: Tab) -> bool:
    return tab.screen.get_attribute("data-phase") == "over"


def _time_shot(shooter: Tab, watcher: Tab, rng: Random) -> float:
    """Hovers, clicks and sleeps. Playwright's own waits would keep the page busy."""
    shooter.cell(rng.choice(shooter.cells("enemy", "unknown"))).hover()
    time.sleep(AIM_SECONDS)
    shooter.page.mouse.down()
    shooter.page.mouse.up()
    time.sleep(AIM_SECONDS)
    clicked = shooter.page.evaluate("clicked")
    wait = watcher.page.wait_for_function("at => window.painted > at && painted - at", arg=clicked)
    return wait.json_value()
