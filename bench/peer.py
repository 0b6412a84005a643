"""The same tasks in this site and in Forge Steel, a character builder in React for the game Draw Steel."""

from typing import NamedTuple

from bench.browser import SETTLING_MS, Harness
from bench.report import Metrics, collect_medians, print_ratio, print_target_heading
from tests.support.server import StaticServer

IDLE_MS = 1500
# Each row's label, and the least that the peer's time over ours should be.
ROWS = {
    "first visible": ("First sheet visible", 4),
    "throttled visible": ("First sheet visible, 20 Mbit/s", 4),
    "first responsive": ("First sheet responsive", 1.5),
    "throttled responsive": ("First sheet responsive, 20 Mbit/s", 0.8),
    "return visible": ("Own sheet visible on return", 3),
    "return responsive": ("Own sheet responsive on return", 1.5),
    "class": ("Choosing a class", 2),
}


class Product(NamedTuple):
    """How to drive one builder. `open_*` are JavaScript statements, and the others expressions."""

    address: str
    open_premade: str
    is_sheet_visible: str
    is_sheet_responsive: str
    open_class_choice: str
    class_card: str
    is_class_shown: str


HONK = Product(
    address="product/build/",
    open_premade="""await probe.waitUntil(() => document.readyState !== "loading");
        document.querySelector("[data-premade]").click()""",
    is_sheet_visible='probe.findVisible("[data-verdict=legal]")',
    is_sheet_responsive='document.querySelector("html[data-engine=ready] [data-verdict=legal]")',
    open_class_choice="await probe.waitUntil(probe.isIdle)",
    class_card='document.querySelector("[data-class=diabolist]")',
    is_class_shown='probe.findVisible(".sheet", "Fiendish Pool")',
)
FORGE_STEEL = Product(
    address="",
    open_premade="""(await probe.waitUntil(() => probe.findVisible("button", "Use a Premade Hero"))).click();
        (await probe.waitUntil(() => probe.findVisible(".ant-popover button", "Ashley"))).click()""",
    is_sheet_visible='probe.findVisible("#root", "Recovery Value")',
    is_sheet_responsive='probe.findVisible("#root", "Recovery Value")',
    open_class_choice="""(await probe.waitUntil(() => probe.findVisible("button", "Create a New Hero"))).click();
        await probe.waitUntil(() => location.hash.endsWith("/start"));
        location.hash = location.hash.replace("/start", "/class")""",
    class_card='probe.findVisible(".selectable-panel", "Censor")',
    is_class_shown='!probe.findVisible(".selectable-panel", "Elementalist")',
)


def _measure_product(subject: tuple[Harness, Product]) -> Metrics:
    harness, product = subject
    time_sheet = f"""Promise.all([
        probe.timeUntil(() => {product.is_sheet_visible}), probe.timeUntil(() => {product.is_sheet_responsive})
    ])"""
    time_premade = f"async () => {{ {product.open_premade}; return {time_sheet} }}"
    time_class_choice = f"""async () => {{
        {product.open_class_choice};
        const card = await probe.waitUntil(() => {product.class_card});
        await new Promise((resolve) => setTimeout(resolve, {IDLE_MS}));
        const start = performance.now();
        card.click();
        return await probe.timeUntil(() => {product.is_class_shown}) - start;
    }}"""
    metrics = {}
    with harness.open_browser() as page:
        harness.load_page(page, product.address)
        metrics["first visible"], metrics["first responsive"] = page.evaluate(time_premade)
        sheet_address = page.url.removeprefix(harness.server.url)
        for _ in range(2):  # the browser's code caches are filled on the second load
            page.wait_for_timeout(SETTLING_MS)
            harness.load_page(page, sheet_address)
            metrics["return visible"], metrics["return responsive"] = page.evaluate(time_sheet)
    with harness.open_browser() as page:
        harness.load_page(page, product.address)
        metrics["class"] = page.evaluate(time_class_choice)
    with harness.open_browser(is_throttled=True) as page:
        harness.load_page(page, product.address)
        metrics["throttled visible"], metrics["throttled responsive"] = page.evaluate(time_premade)
        metrics["kilobytes"] = harness.count_megabytes() * 1000
    return metrics


def run_comparison(harness: Harness) -> None:
    """Print the peer's time, this site's, and their ratio."""
    assert harness.peer_directory
    with StaticServer(harness.peer_directory) as server:
        subjects = [(harness._replace(server=server), FORGE_STEEL), (harness, HONK)]
        theirs, ours = collect_medians(_measure_product, subjects)
    print_target_heading("Beside Forge Steel", "Forge Steel", "This site")
    for key, (label, minimum) in ROWS.items():
        print_ratio(label, theirs[key], ours[key], minimum=minimum)
    print_ratio("Transferred until the first sheet responds", theirs["kilobytes"], ours["kilobytes"], unit="kB")
