"""The play sheet in Chromium: scenes on a phone, double taps, and typed text."""

from playwright.sync_api import expect

PHONE = {"width": 360, "height": 740}


def open_sheet(driver, premade):
    return driver.open_page(f"build/#premade={premade}").open_page("play/")


def open_roll(driver, key):
    return driver.click_element(driver.tool.locator(f'[data-roll="{key}"]').first)


def choose_points(driver, pool, points):
    return driver.click_element(driver.tool.locator(f'input[name="points-{pool}"][value="{points}"]'))


def expect_result(driver, text):
    result = driver.tool.locator("[data-roll-result]")
    expect(result).to_contain_text(text)
    expect(result).to_be_in_viewport(ratio=1)
    expect(driver.tool.locator("dialog")).to_have_count(0)


def expect_button(driver, name):
    expect(driver.tool.get_by_role("button", name=name, exact=True)).to_be_visible()


def get_centre(element):
    element.evaluate("element => element.scrollIntoView({ block: 'center' })")
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_thief_sneaks_backstabs_and_takes_loot(create_driver):
    driver = open_sheet(create_driver(**PHONE), "thief")
    choose_points(open_roll(driver, "sneak"), "stealth", 1).click_button("Roll")
    expect_result(driver, "1 from Stealth")
    open_roll(driver, "PE").click_button("Roll")
    expect_result(driver, "Perception check")
    driver.click_button("To hit +2 with Backstab", "Roll", "Use Backstab", "Roll")
    expect_result(driver, "extra damage")

    driver.click_button("Add gear").press_keys("Silver key", "Enter")
    driver.fill_fields({"Amount of money": 26}).click_button("Add money")
    driver.fill_fields({"Notes": "- the cellar\n- the key"}).reload_page()
    expect_button(driver, "Silver key")
    expect(driver.page.locator("#money")).to_have_text("Money 40 silver")
    expect(driver.get_field("Notes")).to_have_value("- the cellar\n- the key")
    expect_result(driver, "Backstab")


def test_a_knight_fights_two_rounds(create_driver):
    driver = open_sheet(create_driver(**PHONE), "knight")
    open_roll(driver, "initiative").click_button("Roll", "Attack +0 with Longsword")
    choose_points(driver, "combat", 2).fill_fields({"Real dice": "3 4"}).click_button("Use my dice")
    expect_result(driver, "Total 9 = 7 rolled + 2 from the pool.")
    driver.click_button("Set dice for Longsword").press_keys("1d8", "Enter")
    driver.click_button("1d8 damage with Longsword", "Roll")
    expect_result(driver, "damage on 1d8")

    driver.click_button("Defense").expect_text("it holds until the next round").click_button("Next round")
    choose_points(open_roll(driver, "active-defense"), "combat", 1).click_button("Roll")
    driver.fill_fields({"Amount of damage or healing": 30}).click_button("Damage")
    driver.expect_text("Round 2", "At 0 Vitality or under")
    expect(driver.get_field("Amount of damage or healing")).to_have_value("")
    driver.fill_fields({"Amount of damage or healing": 8}).click_button("Heal")
    expect_result(driver, "Healed 8")
    driver.click_button("Full log (6)")
    expect(driver.tool.locator("dialog")).to_contain_text("Round 2 · Defense · Combat")


def test_a_diabolist_casts_fires_the_bolt_and_rests(create_driver):
    driver = open_sheet(create_driver(**PHONE), "diabolist")
    other_tab = driver.open_tab().open_page("play/")
    driver.page.bring_to_front()
    driver.click_button("To hit +4 with Demonfire Bolt", "Roll", "Use Demonfire Bolt", "Roll")
    expect_result(other_tab, "4 points from Fiendish Pool")
    expect_button(driver.click_button("Undo"), "Fiendish Pool: 4 of 4")

    driver.click_button("Add a spell").fill_fields({"Name": "Hex", "Style": "Diabolism", "Vitality cost": 2})
    driver.click_button("Add", "Cast Hex").fill_fields({"2 0 Vitality": True}).click_button("Cast")
    expect_result(driver, "Paid 2 from Fiendish Pool.")
    choose_points(open_roll(driver, "spell-casting"), "fiendish-pool", 1).click_button("Roll")
    expect_button(driver, "Fiendish Pool: 1 of 4")
    expect_button(driver.click_button("Full rest"), "Fiendish Pool: 4 of 4")


def test_a_double_tap_rolls_once_and_a_stepper_counts_every_tap(driver):
    open_roll(open_sheet(driver, "thief"), "DX").fill_fields({"Real dice": "1 2 3"})
    driver.page.mouse.dblclick(*get_centre(driver.tool.locator("#roll-button")))
    expect_result(driver.wait_until_idle(), "Success: 6")
    expect_button(driver, "Full log (1)")

    driver.page.keyboard.press("Control")
    driver.page.mouse.click(*get_centre(driver.tool.get_by_role("button", name="Take 1 damage")), click_count=5)
    expect_button(driver.wait_until_idle(), "Full log (6)")
