"""A real browser, with a new profile on disk for each measurement."""

import json
import os
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from playwright.sync_api import Page, Playwright

from bench.report import Metrics
from tests.support.chromium import get_launch_options

THROTTLED_BITS_PER_SECOND = 20_000_000
THROTTLED_LATENCY_SECONDS = 0.02
BROWSER_START_MS = 500
SETTLING_MS = 3000  # for the snapshot and the offline copy to be stored
RUN_SLICE_SECONDS = 0.001


class Harness(NamedTuple):
    """`server` has the sites of `sites.build_sites`, each in its directory."""

    playwright: Playwright
    server: Any
    peer_directory: Path | None = None

    @contextmanager
    def open_browser(self, *, is_throttled: bool = False) -> Iterator[Page]:
        """Yield a blank page. Throttling is 20 Mbit/s for all connections together, and 20 ms for each request."""
        self.server.bits_per_second = THROTTLED_BITS_PER_SECOND * is_throttled
        self.server.latency_seconds = THROTTLED_LATENCY_SECONDS * is_throttled
        with TemporaryDirectory() as profile_directory:
            options = get_launch_options() | {"viewport": {"width": 1280, "height": 800}}
            context = self.playwright.chromium.launch_persistent_context(profile_directory, **options)
            try:
                context.add_init_script(path=Path(__file__).with_name("probe.js"))
                page = context.pages[0]
                page.set_default_timeout(120_000)
                page.wait_for_timeout(BROWSER_START_MS)
                self.server.requests.clear()
                yield page
            finally:
                context.close()

    def load_page(self, page: Page, address: str) -> None:
        """Start to load `address`, which is under the server's root, as a new visit."""
        page.goto("about:blank")
        page.goto(self.server.url + address, wait_until="commit")

    def time_start(self, page: Page, address: str) -> float:
        """Return the milliseconds from navigation until the engine's first answer is painted."""
        self.load_page(page, address)
        return float(page.evaluate("probe.timeUntil(probe.isIdle)"))

    def count_megabytes(self) -> float:
        """Return what the server has sent since the browser was opened."""
        return float(sum(request.byte_count for request in self.server.requests) / 1e6)


def open_file(page: Page, content: object) -> float:
    """Open a file with `content`, which is text or plain data, and return the milliseconds until it is stored."""
    script = """async (text) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([text], "file.json"));
        const input = Object.assign(document.querySelector("#open-file"), { files: transfer.files });
        const choose = () => ["input", "change"].map((type) => input.dispatchEvent(new Event(type, { bubbles: true })));
        return (await probe.timeAction(choose)).painted;
    }"""
    return float(page.evaluate(script, content if isinstance(content, str) else json.dumps(content)))


def use_control(page: Page, selector: str, value: str | None = None) -> Metrics:
    """Click a control or enter `value` in it. Returns the milliseconds until the result is `drawn` and `painted`."""
    metrics: Metrics = page.evaluate("([selector, value]) => probe.useControl(selector, value)", [selector, value])
    return metrics


def restore_backup(page: Page, backup: str) -> float:
    """Open `backup` and confirm its preview. Returns the milliseconds that the two steps take."""
    return open_file(page, backup) + use_control(page, "#confirm-import")["painted"]


def select_action(name: str, argument: str = "") -> str:
    """Return a selector for the controls of the action `name` that have the text `argument` in their arguments."""
    return f'[data-action="{name}"]' + (f"[data-arguments*={json.dumps(argument)}]" if argument else "")


def follow_link(page: Page, address: str) -> float:
    """Go to the tool at `address` with the engine running, and return the milliseconds until it is painted."""
    return float(page.evaluate("(address) => probe.followLink(address)", f"../{address}")["painted"])


def list_renderer_ids(page: Page) -> list[int]:
    """Return the ids of this browser's renderer processes, which run the page and its worker."""
    assert page.context.browser
    processes = page.context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return [process["id"] for process in processes if process["type"] == "renderer"]


@contextmanager
def slow_down_processor(page: Page, factor: int) -> Iterator[None]:
    """Suspend this browser's renderers for all but 1/`factor` of the time. Chromium's own throttle skips workers."""
    process_ids, is_finished = list_renderer_ids(page), threading.Event()

    def send_signal(number: int) -> None:
        for process_id in process_ids:
            with suppress(ProcessLookupError):
                os.kill(process_id, number)

    def alternate_signals() -> None:
        while factor > 1 and not is_finished.is_set():
            start = time.perf_counter()
            time.sleep(RUN_SLICE_SECONDS)
            send_signal(signal.SIGSTOP)
            time.sleep((time.perf_counter() - start) * (factor - 1))
            send_signal(signal.SIGCONT)

    thread = threading.Thread(target=alternate_signals)
    thread.start()
    try:
        yield
    finally:
        is_finished.set()
        thread.join()
