"""In-place navigation, search, the theme's late script, and when the runtime is downloaded."""

import json

import pytest
from playwright.sync_api import expect

PHONE_WIDTH = 390
IS_ANCHOR_BELOW_HEADER = """() => {
  const anchor = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  const offset = anchor?.getBoundingClientRect().top - document.querySelector(".md-header").clientHeight;
  return offset >= -1 && offset < 80;
}"""
# The theme's timers for closing its search have all fired when a longer timer, set later, does.
RUN_THEME_TIMERS = "() => new Promise((resolve) => setTimeout(resolve, 300))"
# The page's own timer for background work is set on `load`.
RUN_START_TIMER = "() => new Promise((resolve) => setTimeout(resolve, 1300))"


def navigate_in_place(driver, address):
    driver.run_script(
        """(href) => {
          const link = document.body.appendChild(Object.assign(document.createElement("a"), { href }));
          link.click();
          link.remove();
        }""",
        driver.root_url + address,
    )
    return driver.wait_until_idle()


def choose_search_result(driver, query, address):
    """Search as on a phone, and follow the first result that points to a section of the page at `address`."""
    page = driver.page
    page.locator(".md-header__button[for=__search]").click()
    expect(page.get_by_role("textbox", name="Search")).to_be_focused()
    page.keyboard.press("Control+a")
    page.keyboard.type(query)
    expect(page.locator("body")).to_have_attribute("data-md-scrolllock", "")
    driver.click_element(page.locator(f".md-search-result a[href*='{address}#']:visible").first)
    driver.run_script(RUN_THEME_TIMERS)
    return driver


def test_search_on_a_phone_lands_on_the_rule_and_back_restores_the_position(create_driver):
    driver = create_driver(width=PHONE_WIDTH, height=600).open_page("build/")
    driver.run_script("() => { window.isSameDocument = true }")
    driver.follow_link("Rules")
    choose_search_result(driver, "Demonfire Bolt", "classes/diabolist/").wait_for_script(IS_ANCHOR_BELOW_HEADER)
    assert driver.run_script("() => scrollY") > 0

    driver.run_script("() => scrollTo(0, 150)")
    choose_search_result(driver, "Demonfire Bolt", "classes/diabolist/").wait_for_script(IS_ANCHOR_BELOW_HEADER)

    driver.run_script("() => scrollTo(0, 250)")
    choose_search_result(driver, "tally", "rules/honour/").wait_for_script(IS_ANCHOR_BELOW_HEADER)
    driver.page.go_back()
    driver.wait_for_script("() => document.title.includes('Diabolist') && scrollY === 250")
    assert driver.run_script("() => window.isSameDocument")


def test_a_link_from_a_dialog_lands_below_the_header(create_driver):
    driver = create_driver(width=PHONE_WIDTH, height=500).open_page("build/#premade=thief")
    driver.click_button("Basics", "About attributes")
    driver.click_element(driver.page.locator("dialog a[href*='rules/'][href*='#']").last)
    driver.wait_for_script(IS_ANCHOR_BELOW_HEADER)
    driver.page.go_back()
    driver.expect_text("Attributes").wait_until_idle()
    expect(driver.page.locator("dialog")).to_have_count(0)


def test_back_then_forward_on_a_slow_network_shows_the_page_of_the_address(driver, server):
    server.cache_control = "no-store"
    navigate_in_place(driver.open_page("build/"), "rulings/")
    title = driver.page.title()
    with server.block_responses("/build/"), driver.page.expect_request("**/build/"):
        driver.page.go_back()
        driver.page.go_forward()
    driver.wait_until_idle()
    assert (driver.page.url, driver.page.title()) == (f"{driver.root_url}rulings/", title)


def test_back_after_reloading_a_reading_page_returns_to_the_tool(driver):
    navigate_in_place(driver.open_page("build/"), "rulings/").page.reload()
    driver.run_script("() => history.back()")
    driver.expect_text("Ready-made characters").wait_until_ready()


def test_the_first_tap_on_the_palette_loads_the_theme_and_switches_it(create_driver, server):
    driver = create_driver(has_touch=True).open_page("build/")
    assert not any("/bundle." in request.path for request in server.requests)
    with server.block_responses("/bundle."):
        driver.page.get_by_title("Switch to the dark theme").tap()
    expect(driver.page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")
    expect(driver.page.get_by_title("Switch to the light theme")).to_be_visible()


def test_home_offers_to_continue_with_the_open_character(driver):
    driver.page.goto(driver.root_url)
    expect(driver.page.locator("[data-continue]")).to_be_hidden()
    navigate_in_place(driver.open_page("build/").fill_fields({"Name": "<b>Maud"}), "")
    expect(driver.page.locator("[data-continue-name]")).to_have_text("<b>Maud")
    driver.page.reload()
    expect(driver.page.locator("[data-continue]")).to_be_visible()


@pytest.mark.parametrize(
    ("connection", "downloads_at_once", "downloads_on_intent"),
    [
        ({"type": "wifi"}, True, True),
        ({"type": "cellular", "effectiveType": "4g"}, False, True),
        (None, False, True),
        ({"type": "wifi", "saveData": True}, False, False),
    ],
    ids=["wifi", "cellular", "unknown", "saving data"],
)
def test_a_rules_page_fetches_the_runtime_only_if_data_is_cheap_or_on_intent(
    driver, connection, downloads_at_once, downloads_on_intent
):
    # Registering the service worker is what starts the download.
    driver.context.add_init_script(
        f"""Object.defineProperty(navigator, "connection", {{ value: {json.dumps(connection)} }});
        window.isRegistered = false;
        navigator.serviceWorker.register = () => new Promise(() => {{ window.isRegistered = true }})"""
    )
    driver.page.goto(driver.root_url + "rulings/")
    driver.run_script(RUN_START_TIMER)
    assert driver.run_script("() => window.isRegistered") is downloads_at_once
    driver.page.locator(".md-tabs").get_by_role("link", name="Build").hover()
    assert driver.run_script("() => window.isRegistered") is downloads_on_intent
