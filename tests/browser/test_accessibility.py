"""WCAG 2.2 AA and reflow on every page, and in every dialog that a page's buttons open."""

import re
from pathlib import Path

import pytest

from honk.app.registry import PAGES
from tests.support.crawler import CHARACTER, PACK

AXE_PATH = Path(__file__).parent.parent.parent / "node_modules/axe-core/axe.min.js"
AXE_TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
TOOL_ADDRESSES = [f"{page}/" for page, spec in PAGES.items() if not spec.is_embedded]
LONG_NAME = "Wolfeschlegelsteinhausenbergerdorff-the-Unpronounceable"
VIEW_ACTION = re.compile(r"\.(open|show_step)")
NAVIGATING_ACTIONS = {"shell.open_character", "build.open_premade", "group_honour.open_record"}
LIST_BUTTONS = """() => [...document.querySelectorAll("#honk button[data-action]")]
  .filter((button) => button.checkVisibility() || button.closest(".menu"))
  .map((button) => [button.dataset.action, JSON.parse(button.dataset.arguments ?? "{}").step ?? ""])"""
CLICK_BUTTON = """([action, step]) => [...document.querySelectorAll(`#honk button[data-action="${action}"]`)]
  .find((button) => (JSON.parse(button.dataset.arguments ?? "{}").step ?? "") === step)?.click()"""
IS_OVERFLOWING = """() => [document.documentElement, ...document.querySelectorAll(".dialog-body")]
  .some((element) => element.scrollWidth > element.clientWidth)"""
# WCAG asks that a page reflow down to 320 pixels.
THEMES_AND_WIDTHS = pytest.mark.parametrize(("scheme", "width"), [("light", 320), ("dark", 1280)])


def find_violations(driver, location):
    if not driver.run_script("() => 'axe' in window"):
        driver.page.add_script_tag(path=AXE_PATH)
    results = driver.run_script(
        "(values) => axe.run({ runOnly: { type: 'tag', values }, resultTypes: ['violations'] })", AXE_TAGS
    )
    violations = [
        (location, rule["id"], node["html"][:150], node["failureSummary"][:250])
        for rule in results["violations"]
        for node in rule["nodes"][:2]
    ]
    return violations + [(location, "scrolls sideways")] * driver.run_script(IS_OVERFLOWING)


def store_examples(driver):
    driver.open_page("build/#premade=diabolist")
    for document in (PACK, CHARACTER | {"name": LONG_NAME}):
        if (confirm_button := driver.open_files(document).tool.locator("[data-confirm]")).count():
            driver.click_element(confirm_button)
    return driver.expect_text(LONG_NAME)


def iterate_views(driver):
    """Show each tool's page, then each step and dialog that it leads to, and yield a description of each."""
    seen = set()
    for address in [*TOOL_ADDRESSES, "honour/#group"]:
        driver.open_page(address)
        yield address
        while buttons := [
            (action, step)
            for action, step in driver.run_script(LIST_BUTTONS)
            if VIEW_ACTION.search(action) and action not in NAVIGATING_ACTIONS and (action, step) not in seen
        ]:
            seen.add(button := max(buttons, key=lambda button: not button[1]))
            driver.run_script(CLICK_BUTTON, button)
            driver.wait_until_idle()
            yield f"{address} {button}"
            if driver.page.locator("dialog:modal").count():
                driver.press_keys("", "Escape")
    assert len(seen) > 20


@THEMES_AND_WIDTHS
def test_every_reading_page(create_driver, site, scheme, width):
    driver, violations = create_driver(width=width, color_scheme=scheme, reduced_motion="reduce"), []
    addresses = [path.relative_to(site).as_posix().removesuffix("index.html") for path in site.rglob("index.html")]
    # The class pages share one template, and the gallery has every class's colour.
    other_classes = {address for address in addresses if re.fullmatch("classes/(?!diabolist|thief).+", address)}
    for address in sorted(set(addresses) - set(TOOL_ADDRESSES) - other_classes):
        driver.page.goto(driver.root_url + address)
        violations += find_violations(driver, address)
    assert violations == []


@THEMES_AND_WIDTHS
def test_every_tool_with_its_dialogs(create_driver, scheme, width):
    driver = create_driver(width=width, color_scheme=scheme, reduced_motion="reduce")
    violations = find_violations(driver.open_page("build/"), "the start screen")
    for location in iterate_views(store_examples(driver)):
        violations += find_violations(driver, location)
    assert violations == []


def test_nothing_scrolls_sideways_at_twice_the_text_size(create_driver):
    driver = create_driver(width=320, reduced_motion="reduce")
    session = driver.context.new_cdp_session(driver.page)
    session.send("Page.setFontSizes", {"fontSizes": {"standard": 32, "fixed": 26}})
    overflowing = [location for location in iterate_views(store_examples(driver)) if driver.run_script(IS_OVERFLOWING)]
    for address in ("", "classes/", "classes/diabolist/", "rules/skills/"):
        driver.page.goto(driver.root_url + address)
        overflowing += [address] * driver.run_script(IS_OVERFLOWING)
    assert driver.run_script("() => parseFloat(getComputedStyle(document.documentElement).fontSize)") >= 32
    assert overflowing == []
