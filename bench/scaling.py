"""Each tool at its usual size, and at ten times that."""

from collections.abc import Callable
from itertools import cycle, islice
from statistics import median

from playwright.sync_api import Page

from bench import inputs
from bench.browser import (
    SETTLING_MS,
    Harness,
    follow_link,
    open_file,
    restore_backup,
    select_action,
    use_control,
)
from bench.editing import edit_character
from bench.report import Metrics, collect_medians, print_ratio, print_target_heading

BUILDER_EDIT = "An edit in the builder"
EDITOR_EDIT = "An edit in the editor"
ENCOUNTER_ACTION = "An action in the encounter"
MAX_RATIOS = {BUILDER_EDIT: 1.1, EDITOR_EDIT: 2, ENCOUNTER_ACTION: 2}
DEFAULT_MAX_RATIO = 12
SAMPLE_COUNT = 30
COUNT_CHARACTERS = """() => new Promise((resolve) => {
    indexedDB.open("honk:/product/").onsuccess = ({ target }) => {
        const keys = IDBKeyRange.bound("character:", "character;");
        const request = target.result.transaction("records").objectStore("records").count(keys);
        request.onsuccess = () => resolve(request.result);
    };
})"""

type Measure = Callable[[Harness, Page, int], Metrics]


def _time_entries(page: Page, selector: str, *values: str) -> float:
    return median(use_control(page, selector, value)["drawn"] for value in values)


def _measure_roster(harness: Harness, page: Page, character_count: int) -> Metrics:
    follow_link(page, "characters/")
    metrics = {"Restore a backup": restore_backup(page, inputs.create_backup(character_count))}
    assert page.evaluate(COUNT_CHARACTERS) == character_count
    metrics["Start the roster"] = harness.time_start(page, "product/characters/")
    metrics["Search"] = _time_entries(page, "#roster-search", "e", "en", "e")
    metrics["Back up"] = use_control(page, '[data-command="back-up"]')["drawn"]
    metrics["Open the party"] = follow_link(page, "party/")
    follow_link(page, "build/")
    open_file(page, inputs.create_character("Diabolist", 9))
    return metrics | {BUILDER_EDIT: median(edit["drawn"] for edit in edit_character(page, 2 * SAMPLE_COUNT))}


def _measure_pack(harness: Harness, page: Page, class_count: int) -> Metrics:
    metrics = {"Load the pack": open_file(page, inputs.create_pack(class_count))}
    metrics["Start the builder"] = harness.time_start(page, "product/build/")
    metrics["Choose a class"] = use_control(page, "[data-class=class-3]")["drawn"]
    metrics["Finish for me"] = use_control(page, select_action("generate.finish"))["drawn"]
    metrics["Open the editor"] = follow_link(page, "designer/")
    use_control(page, select_action("editor.edit"))
    pitches = (f"Pitch {index}" for index in range(SAMPLE_COUNT))
    metrics[EDITOR_EDIT] = _time_entries(page, "#entry-pitch", *pitches)
    return metrics | {"Save the entry": use_control(page, "#entry-save")["drawn"]}


def _measure_chronicle(harness: Harness, page: Page, deed_count: int) -> Metrics:
    open_file(page, inputs.create_chronicle(deed_count))
    metrics = {"Start the chronicle": harness.time_start(page, "product/honour/")}
    return metrics | {"Recompute every entry": _time_entries(page, "#honour-spirit", "11", "12", "13")}


def _measure_encounter(harness: Harness, page: Page, combatant_count: int) -> Metrics:
    restore_backup(page, inputs.create_encounter_backup(combatant_count))
    harness.time_start(page, "product/encounters/")
    metrics = {"Open the encounter": use_control(page, select_action("encounters.open", "encounter:"))["drawn"]}
    times: list[float] = []
    for selector in islice(cycle(("#next-turn", select_action("encounters.set_initiative"))), 2 * SAMPLE_COUNT):
        value = None if selector == "#next-turn" else str(len(times))
        times.append(use_control(page, selector, value)["drawn"])
    return metrics | {ENCOUNTER_ACTION: median(times)}


def _compare_sizes(harness: Harness, noun: str, usual_size: int, measure: Measure) -> None:
    def measure_size(size: int) -> Metrics:
        with harness.open_browser() as page:
            harness.time_start(page, "product/build/")
            page.wait_for_timeout(SETTLING_MS)
            return measure(harness, page, size)

    print_target_heading("In the page", f"{10 * usual_size:,} {noun}", f"{usual_size} {noun}")
    large, small = collect_medians(measure_size, (10 * usual_size, usual_size), round_count=2)
    for label in large:
        print_ratio(label, large[label], small[label], maximum=MAX_RATIOS.get(label, DEFAULT_MAX_RATIO))


def run_scaling(harness: Harness) -> None:
    """Print a table for each kind of size."""
    _compare_sizes(harness, "played characters", 200, _measure_roster)
    _compare_sizes(harness, "classes (as many talents, five times the spells)", 10, _measure_pack)
    _compare_sizes(harness, "deeds", 100, _measure_chronicle)
    _compare_sizes(harness, "combatants", 4, _measure_encounter)
