"""Homebrew in the page, with no text editor."""

import re

from playwright.sync_api import expect


def search_shop(driver, query):
    return driver.fill_fields({"Find anything to buy": query})


def fill_part(driver, title, values):
    """Type `values` into the fields of the form's part called `title`, whose labels other parts have too."""
    part = driver.tool.get_by_role("group", name=title, exact=True)
    for label, value in values.items():
        part.get_by_role("textbox", name=label, exact=True).first.fill(str(value))
    return driver.wait_until_idle()


def test_a_stormcaller_is_designed_sent_by_link_and_built(create_driver):
    gm = create_driver().open_page("designer/")
    gm.click_button("Magic", "New style of magic").fill_fields({"Style": "Storms", "Price": 8}).click_button("Save")
    for name in ("Gust", "Squall", "Thunderclap"):
        gm.click_button("Spells", "New spell").fill_fields({"Name": name, "Vitality cost": 2, "Dice": "2d6"})
        gm.click_button("Save")

    gm.click_button("Classes", "New class").fill_fields({"Name": "Stormcaller", "Blue": True})
    search_shop(gm.click_button("Add picks"), "Seafaring").click_button("Create “Seafaring”…", "Save", "Buy Seafaring")
    search_shop(gm, "Nature").click_button("Buy Nature")
    search_shop(gm, "Whale Harpoon").click_button("as a weapon or armour")
    gm.fill_fields({"Kind": "weapon", "Dice": "1d8+1"}).click_button("Save", "Buy Whale Harpoon")

    search_shop(gm, "Tempest Pool").click_button("as a talent", "Add pool", "Add action")
    gm.press_keys("Lightning").fill_fields({"Cost": "chosen", "Price": "ten", "Starting size": 4})
    for skill_name in ("Seafaring", "Nature"):
        gm.get_field("Its points apply to").focus()
        gm.press_keys(skill_name, "Enter")
    fill_part(gm.click_button("Add number of dice"), "Number of dice", {"Start with": 0, "Then add": 1, "At most": 5})
    gm.reload_page().expect_text("Price is “ten”", "Odds of Lightning", "4 to 24")
    expect(gm.get_field("Price")).to_have_attribute("aria-invalid", "true")
    gm.fill_fields({"Price": 10}).click_button("Save")
    search_shop(gm, "Tempest").click_button("Buy Tempest Pool")
    search_shop(gm, "Storms").click_button("Buy Storms 1", "Done", "Save", "Share")
    link = gm.tool.locator("#link").input_value()

    player = create_driver(width=360, height=740).open_page(link.removeprefix(gm.root_url))
    player.click_element(player.tool.locator("[data-confirm]"))
    player.open_page("build/").fill_fields({"By hand": True})
    player.click_element(player.tool.locator('[data-class="stormcaller"]').first)
    player.click_button("Finish for me").expect_verdict("legal")
    sheet = player.tool.locator("[data-sheet]").first
    for text in ("Seafaring", "Whale Harpoon", "Storms 1", "apply to Seafaring or Nature", "Lightning", "4d6 damage"):
        expect(sheet).to_contain_text(text)
    expect(sheet).to_contain_text(re.compile("Gust|Squall|Thunderclap"))


def test_a_price_is_stored_when_complete_and_the_builder_gets_a_skill_made_for_it(driver):
    driver.open_page("house-rules/").get_field("Points at level 1").select_text()
    driver.press_keys("1,000")
    expect(driver.tool.locator(".editor-pack")).to_have_count(0)
    driver.press_keys("", "Enter").expect_text("Changed from 170")

    driver.open_page("build/").click_element(driver.tool.locator('[data-class="thief"]').first)
    search_shop(driver.click_button("Spend"), "Falconing").click_button("Create “Falconing”…")
    driver.page.wait_for_url("**/designer/")
    driver.wait_until_ready().click_button("Save")
    driver.page.wait_for_url("**/build/")
    driver.wait_until_ready().click_button("Buy Falconing").expect_text("Added Falconing")
