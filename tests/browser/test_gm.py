"""The GM's pages in Chromium: a fight from start to end, the party, and what they print."""

import json
from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from honk.formats.documents import write_json_file
from honk.generator.characters import generate_character
from honk.generator.npcs import generate_npc
from honk.rules.career import evaluate_character
from honk.views.sheet_exports import render_standalone_page
from honk.views.stat_block import build_stat_block, render_stat_blocks
from tests.support.characters import BOOK, make_hero, make_pack, make_pick

CLASS_NAMES = [character_class.name for character_class in BOOK.classes.values()]


def convert_character(character):
    return json.loads(write_json_file(character))


def print_single_page(page):
    """Return the printed text, after asserting that it takes one page of A4 and one of Letter."""
    pages = [PdfReader(BytesIO(page.pdf(format=paper))).pages for paper in ("A4", "Letter")]
    assert list(map(len, pages)) == [1, 1]
    return pages[0][0].extract_text()


def expect_no_sideways_scrolling(driver):
    assert driver.run_script("() => document.documentElement.scrollWidth - document.documentElement.clientWidth") == 0


@pytest.mark.parametrize("width", [360, 1280])
def test_a_fight_is_prepared_and_run_for_three_rounds_from_one_screen(create_driver, width):
    driver = create_driver(width=width).open_page("encounters/")
    driver.open_files(make_hero(name="Ash"), make_hero(name="Bo"))
    driver.click_element(driver.get_field("Concept or class"))
    for concept, strength in (
        ("bandit chief", "Boss 230"),
        ("2 lieutenants", "Veteran 110"),
        ("5 guards", "Minion 25"),
    ):
        expect(driver.get_field("Concept or class")).to_be_focused()
        driver.press_keys(concept).fill_fields({strength: True}).click_button("Add NPCs")
    driver.click_button("Add the party").fill_fields({"Initiative of Ash": 20, "Initiative of Guard 1": 19})
    driver.click_button("Roll initiative", "Start")
    rows, acting_row = driver.tool.locator("#combatants > li"), driver.tool.locator("#combatants > [aria-current]")
    expect(rows).to_have_count(10)
    expect(acting_row).to_contain_text("Ash")

    hit_field = driver.get_field("Damage or healing for Guard 5")
    driver.click_element(hit_field).press_keys("99", "Enter")
    expect(hit_field).to_have_value("")
    expect(rows.filter(has_text="Guard 5")).to_contain_text("Down")
    driver.click_element(driver.get_field("Damage or healing for Bo")).press_keys("6", "Enter")
    driver.press_keys("2").click_button("Heal Bo").expect_text("11/15")
    driver.click_button("Next turn", "Attack roll", "Roll").expect_text("Guard 1: Attack roll").click_button("Undo")
    driver.fill_fields({"Conditions": "prone"})
    expect_no_sideways_scrolling(driver)

    # The focus follows the turn, so Enter alone plays out the rounds. Nine of the ten are standing.
    driver.click_button("Next turn").press_keys("", *["Enter"] * (3 * 9 - 2))
    expect(driver.tool.locator(".turn-bar p")).to_have_text("Round 4 Ash")
    expect(acting_row).to_be_in_viewport(ratio=1)
    driver.reload_page().expect_text("Round 4", "prone", "11/15")
    other_tab = driver.open_tab().open_page("party/").expect_text("11/15")
    driver.click_button("Hit Bo").expect_text("Amount is empty")
    driver.fill_fields({"Damage or healing for Bo": 1}).click_button("Hit Bo", "Reset").expect_text("Not started")
    other_tab.expect_text("10/15")


def test_the_party_is_reviewed_on_a_phone_and_twelve_members_print_on_one_page(create_driver):
    driver = create_driver(width=320).open_page("party/")
    files = [convert_character(generate_character(BOOK, 1, class_name=name, level=9)) for name in CLASS_NAMES[:11]]
    grant = make_pick("skill", "Stealth", "gm", why="Saved the guild")
    driver.open_files(*files, make_hero(grant, name="Ash"))
    expect_no_sideways_scrolling(driver)
    driver.click_button("Ash Level 1").fill_fields({"Private notes": "Is the traitor"})
    driver.click_element(driver.page.locator("dialog [type=checkbox]")).click_button("Close")
    expect(driver.tool.locator(".party-table tr", has_text="Ash Level 1")).not_to_contain_text("to approve")

    driver.run_script("() => { window.print = () => {} }")
    text = print_single_page(driver.click_button("Print the party").page)
    assert all(file["name"].split()[0] in text for file in files)
    assert "traitor" not in text

    driver.open_page("campaigns/").click_button("New campaign").open_page("party/").expect_text("Gather the party")
    driver.fill_fields({"Campaign": "My table"}).reload_page()
    expect(driver.click_button("Notes").get_field("Private notes")).to_have_value("Is the traitor")


def test_eight_stat_blocks_and_the_gm_screen_print_on_one_page_each(driver):
    npcs = [generate_npc(BOOK, 1, points=230, class_name=name, level=9) for name in CLASS_NAMES[:8]]
    rulings = [
        {"name": f"Ruling {index}", "text": "At 0 Vitality you are out of the fight. " * 3} for index in range(6)
    ]
    crowded_fields = {
        "name": "The Long-Named Scourge of the Northern Marches",
        "weapons": [{"name": f"Great Weapon {index}", "dice": "2d6+1"} for index in range(20)],
        "known_spells": [{"name": f"Mighty Spell {index}", "vitality": 2, "dice": "3d6"} for index in range(20)],
    }
    files = [convert_character(npc) | crowded_fields | {"id": f"npc{index}"} for index, npc in enumerate(npcs)]
    driver.open_page("encounters/").open_files(*files, make_pack(rulings=rulings))
    driver.run_script("() => { window.print = () => {} }")
    assert print_single_page(driver.click_button("Print these").page).count("LUCK") == 8
    text = print_single_page(driver.open_page("gm-screen/").page)
    assert all(heading in text for heading in ("Prices", "Honour checks", "Ruling 5"))

    body = render_stat_blocks(build_stat_block(evaluate_character(npc, BOOK), 9) for npc in npcs)
    standalone_page = driver.open_tab().page
    standalone_page.set_content(render_standalone_page("", body, "stat-block.css"))
    assert print_single_page(standalone_page).count("LUCK") == 8
