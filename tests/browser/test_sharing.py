"""Links and backups between separate browsers."""

from io import BytesIO
from random import Random

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.support.characters import make_diabolist, make_hero, make_pack, make_pick

VAREK = make_diabolist(name="Varek", honour={"spirit": 11})


def read_link(driver, button_name):
    link = driver.click_button(button_name).page.locator("#link").input_value()
    expect(driver.page.locator(".qr-code svg")).to_be_visible()
    driver.click_button("Close")
    return link


def open_link(driver, link):
    driver.page.goto(link)
    expect(driver.wait_until_ready().page.locator("[data-confirm]")).to_be_visible()
    return driver


def confirm_dialog(driver):
    return driver.click_element(driver.page.locator("[data-confirm]"))


def test_a_level_goes_to_the_gm_and_the_award_comes_back(create_driver):
    player, gm = create_driver(width=360, height=740), create_driver()
    first_link = read_link(player.open_page("build/").open_files(VAREK), "Share")
    expect(open_link(gm, first_link).page.locator("dialog [data-verdict]")).to_have_attribute("data-verdict", "legal")
    assert "#" not in confirm_dialog(gm).page.url

    gm.open_page("honour/#group").fill_fields({"Honour award for Varek": 5, "Adventure": "The Mire"})
    gm.fill_fields({"Honour dice for Varek": 19}).click_button("Resolve the adventure")
    awards_link = read_link(gm, "Award link")

    second_link = read_link(player.click_button("Level up"), "Share")
    gm.open_page("characters/").click_button("Paste links")
    gm.fill_fields({"Links": f"Ann: {first_link}\nAnn: and now {second_link}!"}).click_button("Preview")
    confirm_dialog(gm.expect_text("Level: 1 → 2")).reload_page().expect_text("Diabolist, level 2", "Received")
    expect(gm.page.locator("[data-character]")).to_have_count(1)

    confirm_dialog(open_link(player, awards_link).expect_text("Rolled 19"))
    confirm_dialog(open_link(player, awards_link).expect_text("Here already"))
    player.open_page("honour/").expect_text("The Mire", "1 add")
    open_link(gm, read_link(player.open_page("build/"), "Share")).expect_text("Here already")


def test_a_changed_pack_replaces_the_old_one_and_reaches_a_character_in_another_tab(create_driver):
    def make_fenland(revision, class_name):
        character_class = {"name": class_name, "id": "warden", "picks": [make_pick("skill", "Nature")]}
        return make_pack(id="fenland", revision=revision, classes=[character_class])

    player, gm = create_driver(), create_driver()
    gm.open_page("house-rules/").open_files(make_fenland(1, "Warden"))
    confirm_dialog(open_link(player, read_link(gm, "Share")))
    player.open_page("build/").open_files(
        make_hero(name="Maud", packs=[make_fenland(1, "Warden")], **{"class": "Warden"})
    )

    confirm_dialog(gm.open_files(make_fenland(2, "Keeper")))
    second_tab = open_link(player.open_tab(), read_link(gm, "Share"))
    confirm_dialog(second_tab.expect_text("Renames the class Warden to Keeper"))
    confirm_dialog(player.click_button("See the difference")).expect_text("Keeper").expect_verdict("legal")
    expect(player.page.locator("#rule-update")).to_have_count(0)


def test_a_restore_over_changed_data_doubles_nothing_and_brings_back_the_deleted(driver):
    driver.open_page("characters/").open_files(VAREK, make_hero(name="Maud"))
    backup = driver.download_file("Back up everything")
    driver.expect_text("Everything here is in a backup")

    driver.click_button("Delete", "Empty the bin", "Open Varek").wait_until_ready().click_button("Level up")
    driver.open_page("characters/").expect_text("1 character has changes").open_files(backup)
    confirm_dialog(driver.expect_text("1 added and 1 unchanged", "Older than yours")).reload_page()
    confirm_dialog(driver.open_files(backup).expect_text("2 unchanged"))
    expect(driver.page.locator("[data-character]")).to_contain_text(["Maud", "Diabolist, level 2"])
    expect(driver.page.locator("[data-character]")).to_have_count(2)


@pytest.mark.parametrize(
    "size", [{"width": 1366, "height": 650}, {"width": 390, "height": 664, "device_scale_factor": 3}]
)
def test_the_qr_code_decodes_from_a_screenshot_however_long_the_link(create_driver, size):
    driver = create_driver(**size).open_page("build/")
    for byte_count in (0, 1_000, 1_500):
        driver.open_files(make_hero(name=f"Hero {byte_count}", notes=Random(0).randbytes(byte_count).hex()))
        link = driver.click_button("Share").page.locator("#link").input_value()
        expect(driver.page.locator(".qr-code svg")).to_be_visible()
        codes = zxingcpp.read_barcodes(Image.open(BytesIO(driver.page.screenshot())))
        assert [code.text for code in codes] == [link]
        driver.click_button("Close")
    assert len(link) > 2_000


def test_two_devices_keep_each_others_loot_and_money_and_are_asked_about_one_field(create_driver):
    laptop, phone = create_driver(), create_driver(width=360, height=740)
    laptop.open_page("play/").open_files(VAREK | {"money": "10 silver"})
    confirm_dialog(open_link(phone, read_link(laptop, "Share"))).open_page("play/")
    laptop.click_button("Add gear").fill_fields({"Name": "Crown"}).click_button("Add", "Take 1 damage")
    laptop.fill_fields({"Amount of money": 5}).click_button("Add money")
    phone.fill_fields({"Amount of money": 2}).click_button("Spend money", "Take 1 damage", "Take 1 damage")
    open_link(laptop, read_link(phone, "Share")).expect_text("Money, silver: 15 → 13")
    expect(laptop.page.locator("fieldset.conflict-choice")).to_have_count(1)
    confirm_dialog(laptop.fill_fields({"Yours 1": True})).open_page("play/").expect_text("Crown", "13 silver")
    open_link(phone, read_link(laptop, "Share")).expect_text("Adds Crown", "Damage: 2 → 1")
    expect(phone.page.locator("fieldset.conflict-choice")).to_have_count(0)
