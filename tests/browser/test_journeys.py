"""The builder and the honour tools, in Chromium."""

import json

from playwright.sync_api import expect

from tests.support.characters import make_diabolist, make_pick
from tests.support.journeys import build_diabolist, play_scene

PHONE = {"width": 360, "height": 740, "has_touch": True, "is_mobile": True}
# A JPEG of 900 by 600 pixels with a comment segment, which stands for a camera's metadata.
CREATE_PHOTO = """async () => {
  const canvas = new OffscreenCanvas(900, 600);
  canvas.getContext("2d").fillRect(0, 0, 450, 600);
  const bytes = await (await canvas.convertToBlob({ type: "image/jpeg" })).bytes();
  return [0xff, 0xd8, 0xff, 0xfe, 0, 8, ...new TextEncoder().encode("SECRET"), ...bytes.slice(2)];
}"""
READ_PORTRAIT = """async () => {
  const image = document.querySelector("#sheet-panel img");
  await image.decode();
  return [image.naturalWidth, image.naturalHeight, atob(image.src.split(",")[1]).includes("SECRET")];
}"""


def test_a_character_built_by_clicks_and_keys_is_legal_to_the_command_too(driver, run_honk):
    build_diabolist(driver)
    report = json.loads(run_honk("check", "--json", driver.reload_page().download_file("Save file")).stdout)
    assert (report["verdict"], report["points"]["spent"], report["specialties"]["ride-goats"]) == ("legal", 165, 3)
    play_scene(driver)


def test_a_concept_becomes_a_legal_character_in_four_taps_from_home(create_driver):
    driver = create_driver(**PHONE)
    driver.page.goto(driver.root_url)
    driver.follow_link("Build a character").wait_until_ready().page.get_by_text("Concept", exact=True).tap()
    driver.fill_fields({"Or in your own words": "a sneaky cat burglar who talks her way out of trouble"})
    driver.click_button("Roll a character").expect_verdict("legal").expect_text("Thief", "“sneaky”:")
    name = driver.tool.locator("#sheet-panel h2").first.inner_text()
    driver.page.goto(driver.root_url)
    expect(driver.page.locator("[data-continue]")).to_contain_text(name)


def test_each_new_screen_on_a_phone_starts_at_its_top(create_driver):
    driver = create_driver(**PHONE).open_page("build/")
    driver.click_element(driver.tool.locator("[data-premade]").last)
    assert driver.run_script("() => scrollY") == 0
    driver.click_button("Basics", "Next: choices")
    assert driver.run_script("() => scrollY") == 0


def test_a_portrait_is_downscaled_and_loses_its_metadata(driver):
    driver.open_page("build/#premade=thief").click_button("Story")
    photo = {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": bytes(driver.run_script(CREATE_PHOTO))}
    driver.tool.locator("[data-portrait]").set_input_files(photo)
    expect(driver.tool.locator("#sheet-panel img")).to_be_visible()
    assert driver.reload_page().run_script(READ_PORTRAIT) == [256, 256, False]


def test_numbers_explain_themselves_and_problems_lead_to_their_controls(driver):
    driver.open_page("build/").open_files(make_diabolist(by_level={4: [make_pick("skill", "Lore")]}))
    driver.tool.locator("#sheet-panel li", has_text="Arcana").first.get_by_role("button").first.focus()
    expect(driver.page.locator(".tooltip")).to_have_text("8 = 4 base + 3 from levels + 1 Boost")
    driver.click_button("About this problem")
    expect(driver.page.get_by_role("dialog", name="Learning a Skill later")).to_contain_text("until level 4")
    driver.press_keys("", "Escape").click_button("Fix")
    expect(driver.get_field("Reason")).to_be_focused()
    driver.press_keys("Books").expect_verdict("legal")
    driver.press_keys("", "Control+z").expect_verdict("incomplete")
    driver.press_keys("", "Control+Shift+z").expect_verdict("legal")


def test_a_torg_gm_reaches_the_group_from_home_and_enter_resolves_nothing(create_driver):
    driver = create_driver(**PHONE)
    driver.page.goto(driver.root_url)
    driver.click_element(driver.page.locator("article a[href$='honour/#group']")).wait_until_ready()
    for name, spirit in (("Quin", 9), ("Tolwyn", 11)):
        driver.fill_fields({"Name": name, "Spirit": spirit}).press_keys("", "Enter")
    driver.fill_fields({"Honour award for Quin": 2}).press_keys("", "Enter")
    expect(driver.tool.locator("#results")).to_have_count(0)
    driver.fill_fields({"Honour dice for Quin": "20 6"}).reload_page().click_button("Resolve the adventure")
    driver.expect_text("An add is gained. Now: Honour 10 (1 add).").click_button("Undo")
    expect(driver.tool.locator("#results")).to_have_count(0)
    expect(driver.get_field("Honour award for Quin")).to_have_value("2")
    driver.click_button("Resolve the adventure", "Quin", "Forecast from here").expect_text("Forecast for Quin")
    expect(driver.get_field("Adds")).to_have_value("1")


def test_a_rules_example_rolls_the_numbers_on_screen_after_a_reload(driver):
    driver.page.goto(driver.root_url + "rules/honour/")
    driver.fill_fields({"Deed bonus": 10}).expect_text("44.5%").page.reload()
    bonus = driver.get_field("Deed bonus").input_value()
    driver.click_button("Roll it").expect_text(f"9 Spirit + {bonus} deed")


def test_the_rules_can_be_read_without_javascript(create_driver):
    driver = create_driver(java_script_enabled=False)
    driver.page.goto(driver.root_url + "rules/skills/")
    expect(driver.page.locator("article")).to_contain_text("A Boost costs 6 points")
