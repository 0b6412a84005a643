"""Taps, typing and input methods reach the engine once, whole, and without disturbing the user."""

import pytest
from playwright.sync_api import expect

from tests.support.characters import make_hero

RECORD_ACTIONS = """() => {
  window.sentActions = [];
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message) {
    if (message.request) sentActions.push(JSON.parse(message.request).action.name);
    postMessage.call(this, message);
  };
}"""


def take_actions(driver):
    return driver.wait_until_idle().run_script("() => sentActions.splice(0)")


def get_centre(element):
    element.scroll_into_view_if_needed()
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.fixture
def builder(driver):
    """A driver on the builder's first step, with a legal character open and its actions recorded."""
    driver.open_page("build/").open_files(make_hero(name="Maud")).click_button("Basics")
    driver.run_script(RECORD_ACTIONS)
    return driver


def test_a_double_tap_acts_once_and_a_stepper_counts_every_tap(builder):
    page = builder.page
    builder.click_button("Spend").fill_fields({"Find anything to buy": "Lore"})
    take_actions(builder)
    # The second tap lands on the button that has replaced the first.
    centre = get_centre(page.get_by_role("button", name="Buy Lore", exact=True))
    page.mouse.click(*centre)
    expect(page.locator("#offers").get_by_role("button", name="Remove Lore")).to_be_visible()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    assert len(take_actions(builder)) == 1

    builder.click_button("Basics")
    take_actions(builder)
    builder.run_script("() => [1, 2].forEach(() => document.getElementById('roll-scores').click())")
    assert take_actions(builder) == ["build.roll_scores"]

    builder.open_page("play/").run_script(RECORD_ACTIONS)
    page.mouse.click(*get_centre(page.locator("[data-repeat]:not([aria-disabled=true]):visible").first), click_count=3)
    assert len(take_actions(builder)) == 3


def test_a_number_is_stored_only_when_it_is_complete(builder):
    strength = builder.get_field("Strength")
    stored_score = strength.input_value()
    strength.select_text()
    builder.press_keys("1,000")
    assert take_actions(builder) == []
    builder.press_keys("x", "Enter")
    expect(strength).to_have_value(stored_score)

    strength.select_text()
    builder.press_keys("15")
    assert take_actions(builder) == ["build.set_score", "build.set_score"]
    strength.select_text()
    builder.press_keys("9")
    # On iOS a tap on a button does not blur the field.
    builder.run_script("() => document.querySelector('#sections button').click()")
    assert take_actions(builder) == ["build.set_score", "build.show_step"]
    expect(builder.reload_page().get_field("Strength")).to_have_value("9")


def test_nothing_redraws_and_no_shortcut_fires_during_composition(builder):
    session = builder.context.new_cdp_session(builder.page)
    builder.get_field("Name").select_text()
    for text in ("ㅂ", "바", "밤"):
        session.send("Input.imeSetComposition", {"text": text, "selectionStart": 1, "selectionEnd": 1})
        builder.wait_until_idle()
    builder.get_field("Name").dispatch_event("keydown", {"key": "z", "ctrlKey": True, "isComposing": True})
    assert "shell.undo" not in take_actions(builder)
    expect(builder.tool.locator(".tool-title")).to_have_text("Maud")

    session.send("Input.insertText", {"text": "밤"})
    expect(builder.tool.locator(".tool-title")).to_have_text("밤")
    expect(builder.reload_page().get_field("Name")).to_have_value("밤")


def test_fast_typing_keeps_every_keystroke_and_the_caret(builder):
    notes = builder.click_button("Story").page.locator("#notes")
    text = "The quick *brown* fox, 雪 and all. " * 6
    notes.fill("[]")
    notes.press("ArrowLeft")
    notes.press_sequentially(text)
    builder.wait_until_idle()
    expect(notes).to_have_value(f"[{text}]")
    builder.reload_page()
    expect(notes).to_have_value(f"[{text}]")
    expect(builder.page.locator(".conflict")).to_have_count(0)


def test_enter_right_after_a_search_buys_its_first_match(builder):
    builder.click_button("Spend").page.keyboard.press("/")
    builder.run_script(
        """() => {
          document.execCommand("insertText", false, "stealth");
          document.activeElement.form.requestSubmit();
        }"""
    )
    expect(builder.page.locator("#bought")).to_contain_text("Stealth")


def test_menus_dialogs_and_tooltips_close_on_escape(builder):
    page = builder.page
    menu = page.locator("#page-menu")
    menu.locator("summary").click()
    page.keyboard.press("Escape")
    expect(menu).not_to_have_attribute("open", "")

    builder.click_button("About attributes").press_keys("", "Escape")
    expect(page.locator("dialog")).to_have_count(0)
    expect(page.get_by_role("button", name="About attributes")).to_be_focused()

    explained = page.locator("[data-explanation]:visible").first
    explained.hover()
    expect(page.get_by_role("tooltip")).to_have_text(explained.get_attribute("data-explanation"))
    page.keyboard.press("Escape")
    expect(page.get_by_role("tooltip")).to_have_count(0)


def test_a_ready_made_character_shows_before_the_engine_and_keeps_what_is_typed(driver, server):
    with server.block_responses("/worker."):
        driver.page.goto(driver.root_url + "build/", wait_until="domcontentloaded")
        driver.page.locator("[data-premade=thief]").click()
        driver.expect_verdict("legal").get_field("Name").press("End")
        driver.page.keyboard.type(" the Quiet")
        expect(driver.page.locator("html")).to_have_attribute("data-engine", "loading")
    driver.wait_until_ready().reload_page().expect_verdict("legal")
    expect(driver.get_field("Name")).to_have_value("Linnet Sallow the Quiet")


def test_the_last_screen_shows_before_the_engine(builder, server):
    server.cache_control = "no-store"
    builder.context.new_cdp_session(builder.page).send("Network.clearBrowserCache")
    with server.block_responses("/worker."):
        builder.page.reload(wait_until="domcontentloaded")
        builder.expect_text("Maud")
        builder.get_field("Strength").fill("15")
        expect(builder.page.locator("html")).to_have_attribute("data-engine", "loading")
    expect(builder.wait_until_ready().reload_page().get_field("Strength")).to_have_value("15")
