"""Start-up, against the same engine on stock Pyodide, and where its time goes."""

from playwright.sync_api import Page

from bench.browser import SETTLING_MS, Harness
from bench.report import (
    ROUND_COUNT,
    Metrics,
    collect_medians,
    print_heading,
    print_limit,
    print_ratio,
    print_row,
    print_target_heading,
)

SITES = ("stock", "product")
READING_MS = 6000
# The worker's performance marks, each at the end of a phase.
PHASES = {
    "worker-started": "The worker's script runs",
    "wasm-compiled": "The wasm is fetched, decompressed and compiled",
    "python-started": "Python has started, or its snapshot is restored",
    "engine-started": "The engine is imported, and has read the rulebook",
    "engine-warmed-up": "The builder is imported and warmed up",
    "request-answered": "The first request is answered",
    "painted": "The answer is painted",
}
# A page is usable once it is painted and parsed: the tools' listeners are in place before either.
USABLE_TIME = """async () => {
    const getPaint = () => performance.getEntriesByName("first-contentful-paint")[0];
    await probe.waitUntil(() => getPaint() && document.readyState !== "loading");
    return Math.max(getPaint().startTime, performance.getEntriesByType("navigation")[0].domInteractive);
}"""


def run_startup(harness: Harness) -> None:
    """Print cold and warm starts, and what a slow connection sees."""

    def measure_loopback(site: str) -> Metrics:
        with harness.open_browser() as page:
            cold = harness.time_start(page, f"{site}/build/")
            page.wait_for_timeout(SETTLING_MS)
            return {"cold": cold, "warm": harness.time_start(page, f"{site}/build/")}

    def measure_throttled(site: str) -> Metrics:
        with harness.open_browser(is_throttled=True) as page:
            cold = harness.time_start(page, f"{site}/build/")
            return {"cold": cold, "megabytes": harness.count_megabytes(), "shift": page.evaluate("probe.layoutShift")}

    def measure_after_reading(site: str) -> Metrics:
        with harness.open_browser(is_throttled=True) as page:
            harness.load_page(page, f"{site}/rules/skills/")
            page.wait_for_timeout(READING_MS)
            return {"start": harness.time_start(page, f"{site}/build/")}

    def measure_first_view(address: str) -> Metrics:
        with harness.open_browser(is_throttled=True) as page:
            harness.load_page(page, address)
            return {"usable": page.evaluate(USABLE_TIME)}

    print_target_heading("Start-up", "Stock Pyodide", "This site")
    stock, product = collect_medians(measure_loopback, SITES)
    print_ratio("Cold start", stock["cold"], product["cold"], minimum=2)
    print_ratio("Warm start", stock["warm"], product["warm"], minimum=3)
    throttled_stock, throttled = collect_medians(measure_throttled, SITES)
    print_ratio("Cold start at 20 Mbit/s", throttled_stock["cold"], throttled["cold"], minimum=1.5)

    print_target_heading("At 20 Mbit/s", "Measured", "Against")
    label = f"Transferred for a cold start (stock: {throttled_stock['megabytes']:.2f} MB)"
    print_limit(label, throttled["megabytes"], 4.5, "MB")
    [after_reading] = collect_medians(measure_after_reading, ["product"], 1)
    label = f"Builder after {READING_MS // 1000} s on a rules page, against warm"
    print_ratio(label, after_reading["start"], product["warm"], maximum=1.3)
    addresses = ("product/build/", "product/rules/skills/", "plain/rules/skills/")
    builder, rules, plain = (row["usable"] for row in collect_medians(measure_first_view, addresses, ROUND_COUNT + 2))
    print_ratio("Builder's first view, against a plain rules page", builder, plain, maximum=1.5)
    print_ratio("Rules page, against the same without scripts", rules, plain, maximum=1.1)
    print_limit("Layout shift while the engine arrives", throttled["shift"], 0, "")


def _read_phase_times(harness: Harness, page: Page, address: str, column: str) -> Metrics:
    painted = harness.time_start(page, address)
    script = """(origin) => performance.getEntriesByType("mark").reverse()
        .map(({ name, startTime }) => [name, performance.timeOrigin + startTime - origin])"""
    marks = dict(page.workers[-1].evaluate(script, page.evaluate("performance.timeOrigin")))
    return {f"{column} {name}": time for name, time in (marks | {"painted": painted}).items()}


def run_profile(harness: Harness) -> None:
    """Print when each phase of a start ends, in milliseconds since navigation."""

    def measure_phases(site: str) -> Metrics:
        first_address = f"{site}/build/#premade=thief"
        with harness.open_browser(is_throttled=True) as page:
            metrics = _read_phase_times(harness, page, first_address, "throttled")
        with harness.open_browser() as page:
            metrics |= _read_phase_times(harness, page, first_address, "first")
            page.wait_for_timeout(SETTLING_MS)
            return metrics | _read_phase_times(harness, page, f"{site}/build/", "return")

    [times] = collect_medians(measure_phases, ["product"])
    print_heading("Milliseconds since navigation", "First visit", "At 20 Mbit/s", "Return")
    for name, label in PHASES.items():
        keys = (f"{column} {name}" for column in ("first", "throttled", "return"))
        print_row(label, *(f"{times[key]:,.0f}" if key in times else "" for key in keys))
