"""Safari's engine, and Firefox. The storage tests in test_storage.py also run in WebKit."""

from tests.support.firefox import start_firefox
from tests.support.journeys import run_main_journey
from tests.support.webkit import start_webkit

OLD_IPHONE_USER_AGENT = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) "
    "Version/18.3 Mobile/15E148 Safari/604.1"
)


def test_the_main_journey_in_webkit(webkit_driver):
    run_main_journey(webkit_driver)


def test_the_main_journey_in_firefox(site_url, tmp_path):
    with start_firefox(site_url, tmp_path) as driver:
        run_main_journey(driver)
        assert driver.collect_errors() == []


def test_an_iphone_whose_wasm_gc_is_unsafe_runs_the_engine_without_it(site_url):
    with start_webkit(site_url, OLD_IPHONE_USER_AGENT) as driver:
        driver.open_page("build/").click_button("Roll a character").expect_verdict("legal")
        assert driver.run_script("() => window.workerName") == "no-wasm-gc"
        driver.reload_page().click_button("Basics").fill_fields({"Name": "Maud"}).expect_text("Maud")
        assert driver.collect_errors() == []


def test_a_page_from_the_back_forward_cache_shows_later_edits(webkit_driver):
    driver = webkit_driver.open_page("build/").fill_fields({"Name": "Maud"})
    driver.run_script("() => { window.isFirstPage = true }")
    driver.open_page("build/?again").fill_fields({"Name": "Maud Vane"}).run_script("() => history.back()")
    driver.wait_for_script("() => window.isFirstPage").expect_text("Maud Vane")
    driver.fill_fields({"Strength": 15}).follow_link("Characters").expect_text("Maud Vane")
    assert driver.run_script("() => document.querySelectorAll('[data-character]').length") == 1
