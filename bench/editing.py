"""The time from a tap to its painted result in each tool, at full speed and with the processor slowed."""

import subprocess
from collections.abc import Iterator
from itertools import cycle, islice
from statistics import median

from playwright.sync_api import Page

from bench import inputs
from bench.browser import (
    SETTLING_MS,
    Harness,
    follow_link,
    list_renderer_ids,
    open_file,
    restore_backup,
    select_action,
    slow_down_processor,
    use_control,
)
from bench.report import (
    Metrics,
    compute_95th_percentile,
    print_heading,
    print_limit,
    print_ratio,
    print_row,
    print_target_heading,
)

SLOWDOWN_FACTOR = 4
GARBAGE_COLLECTION_MS = 2000
FORECAST_FIELDS = {"weight-0": "4", "weight-1": "2", "weight-2": "1", "weight-3": "1", "quiet": "2", "adventures": "50"}
# A scene at the table, which ends as it began.
PLAY_TAPS = (
    select_action("roll.open_check"),
    "#roll-form button.primary, #dialog button.primary",
    f"button{select_action('play.change_vitality')}",
    "#next-round",
    select_action("play.rest"),
)


def edit_character(page: Page, edit_count: int) -> list[Metrics]:
    """Half of the edits enter an attribute. Half remove a pick and undo that, with the shop open."""
    use_control(page, select_action("build.show_step", "basics"))
    edits = [use_control(page, "#attribute-ST", str(10 + index % 2)) for index in range(edit_count // 2)]
    use_control(page, select_action("build.show_step", "spend"))
    use_control(page, "#view-level", "1")
    selectors = cycle((select_action("build.remove_pick"), "#undo"))
    return edits + [use_control(page, selector) for selector in islice(selectors, edit_count // 2)]


def _measure_memory(page: Page) -> float:
    """Return the megabytes resident in the process that holds the page and its worker, after collecting garbage."""
    page.context.new_cdp_session(page).send("HeapProfiler.collectGarbage")
    page.wait_for_timeout(GARBAGE_COLLECTION_MS)
    process_ids = ",".join(map(str, list_renderer_ids(page)))
    return max(map(int, subprocess.check_output(["ps", "-o", "rss=", "-p", process_ids]).split())) / 1024


def _fill_forecast(page: Page) -> None:
    for field, value in FORECAST_FIELDS.items():
        use_control(page, f"#odds-{field}", value)


def run_editing(harness: Harness) -> None:
    """Print the latency of edits and of taps at the table, memory over many edits, and a forecast's time."""
    print_target_heading("In use", "Measured", "Against")
    with harness.open_browser() as page:
        harness.time_start(page, "product/build/")
        open_file(page, inputs.create_character("none", 9))
        page.wait_for_timeout(SETTLING_MS)
        edits = edit_character(page, 100)
        early_memory = _measure_memory(page)
        edits += edit_character(page, 900)
        print_limit("One edit, until it is stored and in the page (median)", median(e["drawn"] for e in edits), 16)
        print_limit("One edit, to paint (95th percentile)", compute_95th_percentile(e["painted"] for e in edits), 50)
        print_ratio(
            "Memory after 1,000 edits, against 100", _measure_memory(page), early_memory, maximum=1.1, unit="MB"
        )

        open_file(page, inputs.create_character("Diabolist", 9, has_full_log=True))
        follow_link(page, "play/")
        taps = [use_control(page, selector)["painted"] for selector in islice(cycle(PLAY_TAPS), 200)]
        print_limit("A tap in Play with a full log, to paint (95th percentile)", compute_95th_percentile(taps), 50)

        follow_link(page, "odds/")
        _fill_forecast(page)
        forecasts = [use_control(page, "#odds-spirit", str(spirit))["drawn"] for spirit in range(10, 15)]
        print_limit("A mixed forecast of 50 adventures", median(forecasts), 500)


def _exercise_features(page: Page) -> Iterator[tuple[str, float]]:
    """Use each feature once, as on a first visit, and yield its label and the milliseconds until it is painted."""

    def time_control(selector: str, value: str | None = None) -> float:
        return use_control(page, selector, value)["painted"]

    def close_dialog() -> None:
        use_control(page, f"#dialog {select_action('shell.close_dialog')}")

    yield "Rank the classes by a concept", time_control("#concept-words", "a sneaky burglar who talks")
    yield "Roll a character", time_control("#concept-form button.primary")
    yield "Open a file", open_file(page, inputs.create_character("Diabolist", 9, has_full_log=True))
    yield "Open the shop", time_control(select_action("build.show_step", "spend"))
    yield "Search the shop", time_control("#shop-search", "sword")
    yield "Open a rule", time_control(select_action("rules.open"))
    close_dialog()
    yield "Make a share link", time_control(select_action("share.open"))
    close_dialog()
    yield "Go to Play", follow_link(page, "play/")
    yield "Open a check, with its odds", time_control(PLAY_TAPS[0])
    yield "Roll the check", time_control(PLAY_TAPS[1])
    yield "Take damage", time_control(PLAY_TAPS[2])
    yield "Go to the forecast", follow_link(page, "odds/")
    yield "Go to Characters", follow_link(page, "characters/")
    yield "Restore 20 characters", restore_backup(page, inputs.create_backup(20))
    yield "Go to the party", follow_link(page, "party/")
    yield "Go to the GM screen", follow_link(page, "gm-screen/")
    yield "Go to Encounters", follow_link(page, "encounters/")
    yield "Make NPCs", time_control("#npc-form button.primary")
    yield "Go to the editor", follow_link(page, "designer/")
    yield "Start a class", time_control("#new-entry")
    yield "Type in the editor", time_control("#entry-name", "Stormcaller")
    follow_link(page, "play/")
    page.reload(wait_until="commit")  # which keeps the process that is slowed
    yield "Reload Play", page.evaluate("probe.timeUntil(probe.isIdle)")


def run_slowed(harness: Harness) -> None:
    """Print each feature's first use, which includes its download and import, at two processor speeds."""
    columns = []
    for factor in (1, SLOWDOWN_FACTOR):
        with harness.open_browser() as page:
            harness.time_start(page, "product/build/")
            page.wait_for_timeout(SETTLING_MS)
            with slow_down_processor(page, factor):
                columns.append(dict(_exercise_features(page)))
    print_heading("First use, to paint", "Full speed", f"Processor slowed {SLOWDOWN_FACTOR} times")
    for label in columns[0]:
        print_row(label, *(f"{column[label]:,.0f} ms" for column in columns))
