"""The play sheet, the roll dialog and the inventory, driven through their controls."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest

from honk.app.components.roll.actors import load_actor
from honk.app.storage.writes import create_stored_value
from honk.model.encounter import Combatant, Encounter
from honk.model.inventory import Gear, Spell, Weapon
from honk.model.limits import MAX_LOG_ENTRIES
from honk.model.play import Play
from honk.model.record import Record
from tests.support.characters import (
    make_deed,
    make_diabolist,
    make_hero,
    make_honour_record,
    make_pack,
    make_pick,
    read_data,
)
from tests.support.tab import Tab

KEY = "character:1"
FIENDISH = "fiendish-pool"
HEX = {"name": "Hex", "style": "Diabolism", "vitality": 3, "dice": "2d6+1"}


def store_document(storage, key, document):
    storage[key] = tuple(create_stored_value(Record(document)).stored)


def open_sheet(file, **options):
    storage = {}
    store_document(storage, KEY, read_data(file | {"id": "hero"}))
    return Tab("play", storage=storage, **options).send("shell.open_character", key=KEY)


def set_pool(tab, pool, remaining):
    return tab.send("play.open_pool", pool=pool).send("play.set_pool", remaining=remaining)


def open_second_tab(tab):
    return Tab("play", storage=tab.storage).send("shell.open_character", key=KEY)


def make_fighter(pool="Simple Flexible", **fields):
    attacks = [*[make_pick("attack", "Longsword")] * 3, make_pick("attack", "Disarm")]
    return make_hero(make_pick("combat", pool), by_level={3: attacks}, **fields)


def find_roll_button(tab, key):
    return next(control for control in tab.html.controls if control.attributes.get("data-roll") == key)


def open_roll(tab, key):
    control = find_roll_button(tab, key)
    return tab.send(control.action, **control.arguments)


def get_roll_fields(tab):
    return next(control.fields for control in tab.html.controls if control.action == "roll.submit")


def edit_roll(tab, **fields):
    return tab.send("roll.update", fields=get_roll_fields(tab) | fields)


def submit_roll(tab, **fields):
    return tab.submit("roll.submit", **fields)


def choose_points(pool, points):
    return {f"points-{pool}": points}


def get_last_entry(tab):
    return tab.character.play.log[-1]


def has_dialog(tab):
    return tab.html.find_element("dialog") is not None


def test_a_check_takes_two_taps_and_logs_its_dice():
    tab = open_sheet(make_diabolist())
    assert find_roll_button(tab, "demonology").label == "Demonology 13"
    open_roll(tab, "demonology")
    assert "Roll 13 or less on 3d6: 83.8%" in tab.text
    assert "Points from Arcana 0 83.8% 1 90.7% 2 95.4% 3 98.1% 4 99.5% 5 100% Points" in tab.text
    assert "Points from Arcana 0 98.1% 1 99.5% 2 100% Points" in edit_roll(tab, modifier=3).text
    assert edit_roll(tab, modifier=0).character.play is None

    entry = get_last_entry(submit_roll(tab))
    assert (entry.text, entry.kind, len(entry.dice), len(entry.id)) == ("Demonology check", "check", 3, 6)
    assert (entry.total, entry.success, entry.time) == (sum(entry.dice), sum(entry.dice) <= 13, tab.now)
    assert not has_dialog(tab)
    assert entry.outcome in tab.text


def test_a_target_adds_attribute_specialty_the_largest_limited_bonus_modifier_and_points():
    limited = [make_pick("skill-bonus", "Lore", amount=n, limit=limit) for n, limit in ((1, "at sea"), (2, "at night"))]
    tab = open_sheet(make_hero(make_pick("skill", "Lore"), make_pick("specialty", "Law", skill="Lore"), *limited))
    edit_roll(open_roll(tab, "law"), difficulty=4)
    assert "Roll 11 or less on 4d6: 23.9%" in tab.text
    assert "0 23.9% 1 33.6% 2 44.4% 3 55.6% 4 66.4%" in tab.text

    limits = {item["name"]: "yes" for _, item in tab.html.tags if item.get("type") == "checkbox"}
    edit_roll(tab, **limits, **choose_points("lore", 3), modifier=-1)
    assert len(limits) == 2
    assert "Roll 15 or less on 4d6: 66.4%" in tab.text

    submit_roll(tab, dice="6 6 2 1")
    assert (tab.character.play.spent, get_last_entry(tab).dice) == ({"lore": 3}, (6, 6, 2, 1))
    assert get_last_entry(tab).outcome == (
        "Success: 15 against a target of 15 (10 Knowledge + 1 Law + 2 Lore (at night) − 1 modifier + 3 from Lore)."
    )
    submit_roll(open_roll(tab, "law"), dice="12")
    assert get_last_entry(tab).outcome == "Failure: 12 against a target of 11 (10 Knowledge + 1 Law)."


@pytest.mark.parametrize(
    ("dice", "message"),
    [
        ("7 1 1", "Real dice has a 7; the maximum on a d6 is 6."),
        ("1 1", "Real dice has 2 numbers; enter 3 dice, or their sum."),
        ("19", "Real dice is 19; the sum of 3 dice is from 3 to 18."),
        ("six", "Real dice is “six”; it must be a whole number."),
    ],
)
def test_impossible_dice_are_refused_and_stay_in_the_form(dice, message):
    tab = submit_roll(edit_roll(open_roll(open_sheet(make_hero()), "ST"), dice=dice))
    assert (tab.notice, tab.character.play, get_roll_fields(tab)["dice"]) == (message, None, dice)


def test_the_attribute_is_remembered_and_never_guessed():
    tab = open_sheet(make_hero(make_pick("craft", "Cooper"), make_pick("skill", "Lore")))
    [key] = (key for key, pool in load_actor(tab.context).sheet.pools.items() if pool.type == "craft")
    assert find_roll_button(tab, key).label.endswith("?")
    assert submit_roll(open_roll(tab, key)).notice == "Choose the attribute for this check."
    submit_roll(tab, attribute="HT")
    submit_roll(open_roll(tab, "lore"), attribute="HT")

    tab = tab.reload()
    assert tab.character.play.last_attributes == {key: "HT", "lore": "HT"}
    assert find_roll_button(tab, "lore").label == "Lore 12"
    assert get_roll_fields(open_roll(tab, key))["attribute"] == "HT"


def test_an_attribute_with_no_score_cannot_be_rolled():
    tab = submit_roll(open_roll(open_sheet({"honk": 1, "levels": []}), "ST"))
    assert tab.notice == "Strength has no score. Enter one in the builder."


def test_the_fiendish_pool_goes_only_into_its_own_checks():
    tab = open_roll(open_sheet(make_diabolist()), "spell-casting")
    assert "Points from Fiendish Pool" in edit_roll(tab, **choose_points(FIENDISH, 2)).text
    stale_fields = get_roll_fields(tab) | {"specialty": "gossip"}

    tab.send("roll.update", fields=stale_fields)
    assert "Points from Fiendish Pool" not in tab.text
    assert get_roll_fields(tab)["skill"] == "interaction"
    tab.send("roll.submit", fields=stale_fields | {"skill": "interaction"})
    assert (tab.character.play.spent, get_last_entry(tab).text) == ({}, "Gossip check")


def test_nothing_outlives_the_roll_dialog():
    tab = open_roll(open_sheet(make_diabolist()), "arcana")
    initial_fields = get_roll_fields(tab)
    edit_roll(tab, difficulty=5, modifier=3, dice="20", **choose_points("arcana", 2)).click("Close")
    assert get_roll_fields(open_roll(tab, "arcana")) == initial_fields


def test_a_second_submit_rolls_nothing():
    tab = open_roll(open_sheet(make_hero()), "ST")
    fields = get_roll_fields(tab) | {"dice": "1 2 3"}
    tab.send("roll.submit", fields=fields).send("roll.submit", fields=fields)
    assert [entry.dice for entry in tab.character.play.log] == [(1, 2, 3)]


def test_points_that_another_tab_spent_are_refused():
    tab = open_roll(open_sheet(make_hero(make_pick("skill", "Lore"))), "lore")
    fields = get_roll_fields(tab) | choose_points("lore", 3)
    set_pool(open_second_tab(tab), "lore", 1)
    tab.send("roll.submit", fields=fields, catch_up=False)
    assert tab.notice == "Points from Lore is 3; the maximum is 1."
    assert tab.character.play.spent == {"lore": 3}


def test_an_attack_bonus_goes_only_on_its_own_roll():
    tab = open_sheet(make_fighter())
    submit_roll(open_roll(tab, "weapon:Longsword"), dice="3 4")
    assert get_last_entry(tab).outcome == "Total 10 = 7 rolled + 3 Longsword."

    tab.click("Defense")
    submit_roll(open_roll(tab, "defensive-maneuver"), dice="7", item="Longsword", **choose_points("combat", 1))
    assert get_last_entry(tab).outcome == "Total 8 = 7 rolled + 1 from the pool."
    submit_roll(open_roll(tab, "weapon:Disarm"), dice="7")
    assert (get_last_entry(tab).text, get_last_entry(tab).total) == ("Defensive maneuver: Disarm", 8)
    submit_roll(open_roll(tab, "attack"), dice="7")
    assert get_last_entry(tab).total == 7


def test_a_named_weapon_has_the_bonus_of_what_it_counts_as():
    tab = open_sheet(make_fighter(weapons=[{"name": "Oathkeeper", "counts_as": "Longsword", "dice": "1d8+1"}]))
    submit_roll(tab.send("roll.open_combat", roll="attack", item="Longsword"), dice="7")
    assert (get_last_entry(tab).text, get_last_entry(tab).total) == ("Attack roll: Oathkeeper", 10)
    submit_roll(tab.click("1d8+1 damage with Oathkeeper"), dice="8")
    assert (get_last_entry(tab).kind, get_last_entry(tab).outcome) == ("damage", "9 damage on 1d8+1.")


def test_anyone_may_attack_but_a_defensive_pool_adds_no_points():
    tab = open_roll(open_sheet(make_fighter("Simple Defensive")), "attack")
    assert "Simple Defensive Combat points cannot go on this roll." in tab.text
    assert "2d6 is this project's reading." in tab.text
    assert submit_roll(tab, **choose_points("combat", 1)).notice == "Combat points cannot be spent on Attack roll now."
    assert get_last_entry(submit_roll(tab, dice="5")).total == 5


def test_spending_holds_a_flexible_pool_to_its_stance_for_the_round():
    tab = open_sheet(make_fighter("Advanced Flexible"))
    submit_roll(open_roll(tab, "weapon:Longsword"), dice="11", **choose_points("combat", 3))
    entry = get_last_entry(tab)
    assert (entry.outcome, entry.round, entry.stance) == (
        "Total 17 = 11 rolled + 3 from the pool + 3 Longsword.",
        1,
        "offense",
    )
    assert tab.click("Defense").notice == "Points were spent on Offense, so it holds until the next round."
    assert "points-combat" not in get_roll_fields(open_roll(tab, "active-defense"))

    tab.click("Close", "Next round", "Defense")
    submit_roll(open_roll(tab, "initiative"), **choose_points("combat", 1))
    assert tab.click("Offense").reply["is_refused"]
    assert (get_last_entry(tab).round, get_last_entry(tab).stance) == (2, "defense")
    play = tab.click("End fight").character.play
    assert (play.round, play.stance, play.stance_locked) == (0, None, False)


def test_the_combat_dice_are_a_house_rule():
    tab = open_roll(open_sheet(make_hero(packs=[make_pack(options={"combat_dice": "1d20+1"})])), "initiative")
    assert "1d20+1 is a house rule." in tab.text
    assert get_last_entry(submit_roll(tab, dice="20")).total == 21


@pytest.mark.parametrize(
    ("level", "points_per_die", "figures"),
    [
        (1, 1, "4d6 damage · range 40 feet · +4 to attack"),
        (9, 1, "6d6 damage · range 80 feet · +12 to attack"),
        (2, 2, "2d6 damage · range 45 feet · +5 to attack"),
    ],
)
def test_the_bolt_grows_with_the_pool(level, points_per_die, figures):
    packs = [make_pack(options={"demonfire_points_per_die": points_per_die})]
    assert figures in open_sheet(make_diabolist(level=level, packs=packs)).text


def test_the_bolt_needs_a_full_pool_and_leaves_it_empty_until_a_rest():
    tab = open_sheet(make_diabolist())
    assert "1.6% that 3 or more dice show 6" in tab.text
    set_pool(tab, FIENDISH, 3)
    assert "needs a full pool" in tab.click("Use Demonfire Bolt").notice
    set_pool(tab, FIENDISH, 4)

    submit_roll(tab.click("To hit +4 with Demonfire Bolt"), dice="7")
    assert get_last_entry(tab).outcome == "Total 11 = 7 rolled + 4 Demonfire Bolt."
    assert submit_roll(tab.click("Use Demonfire Bolt"), dice="18").notice == "Real dice has 1 number; enter 4 dice."
    submit_roll(tab, dice="6 6 5 1")
    assert get_last_entry(tab).outcome == "18 damage, +4 to attack, range 40 feet, 4 points from Fiendish Pool."
    tab.click("Undo", "Use Demonfire Bolt")
    assert "Magic Resistance" in submit_roll(tab, dice="6 6 6 1").notice
    assert "cannot be recovered" in set_pool(tab, FIENDISH, 1).notice

    store_document(tab.storage, KEY, replace(tab.character, level=2))
    assert tab.click("Rest again today").find_control("Fiendish Pool: 0 of 5")
    assert tab.click("Full rest").find_control("Fiendish Pool: 5 of 5")


def test_an_action_scales_with_the_chosen_points_and_its_pool_applies_to_listed_skills():
    action = {"name": "Surge", "cost": "chosen", "points": 3, "dice": {"per_step": 1}, "attack": {"per_step": 2}}
    talent = {"name": "Storm", "pool": {"size": 4}, "checks": ["Lore"], "actions": [action]}
    tab = open_sheet(make_hero(make_pick("talent", "Storm", "gm", why="A gift"), packs=[make_pack(talents=[talent])]))
    assert "points-storm" in get_roll_fields(open_roll(tab, "lore"))
    assert "points-storm" not in get_roll_fields(open_roll(tab, "ST"))

    submit_roll(tab.click("To hit +6 with Surge"), dice="7", **{"action-bonus": 4})
    assert get_last_entry(tab).total == 11
    assert "1 avg 3.5 2 avg 7 3 avg 10.5" in tab.click("Use Surge").text
    assert submit_roll(tab, points=4).notice == "Points from Storm is 4; the maximum is 3."
    submit_roll(tab, points=2)
    assert (tab.character.play.spent, len(get_last_entry(tab).dice)) == ({"storm": 2}, 2)


def test_a_spell_is_paid_in_vitality_or_from_a_pool_of_its_style():
    tab = open_sheet(make_diabolist(known_spells=[HEX, HEX | {"name": "Mend", "style": "Tides"}]))
    assert "Pay the cost from" not in tab.click("Cast Mend").text
    submit_roll(tab, **{"effect-dice": "2 3"})
    assert (tab.character.play.damage, get_last_entry(tab).outcome) == (3, "Effect: 6 on 2d6+1. Paid 3 Vitality.")

    submit_roll(tab.click("Cast Hex"), **{f"payment-{FIENDISH}": 2})
    assert (tab.character.play.damage, tab.character.play.spent) == (4, {FIENDISH: 2})
    assert get_last_entry(tab).outcome.endswith("Paid 2 from Fiendish Pool and 1 Vitality.")


def test_a_spell_with_a_check_has_its_effect_only_on_a_success():
    tab = open_sheet(make_diabolist(known_spells=[HEX | {"check": "Diabolism"}]))
    assert "Target 12: 74.1% · 3 to 13, average 8" in tab.text
    submit_roll(tab.click("Cast Hex"), dice="13")
    assert (get_last_entry(tab).success, tab.character.play.damage) == (False, 3)
    assert "Effect" not in get_last_entry(tab).outcome

    payment = {f"payment-{FIENDISH}": 3}
    submit_roll(tab.click("Cast Hex"), **payment, **choose_points(FIENDISH, 2))
    assert tab.notice == "Points from Fiendish Pool is 2; the maximum is 1."
    submit_roll(tab, dice="13", **payment, **choose_points(FIENDISH, 1), **{"effect-dice": "6 6"})
    assert (tab.notice, tab.character.play.spent) == ("Effect: 13 on 2d6+1 (6, 6).", {FIENDISH: 4})


def test_any_dice_are_rolled_within_the_stated_limit():
    tab = open_sheet(make_hero()).click("Any dice")
    assert submit_roll(tab).notice == "Dice is empty. Enter dice, such as 2d6+3."
    assert submit_roll(tab, expression="101d6").notice == "Dice has 101 dice; the maximum is 100."
    assert "must be dice and numbers" in submit_roll(tab, expression="2d6*3").notice
    assert "1 to 14, average 7.5" in edit_roll(tab, expression="2d6 + 3 - d4").text
    assert get_last_entry(submit_roll(tab, dice="6 5 4")).total == 10
    assert get_last_entry(submit_roll(tab.click("Any dice", "1d20"))).text == "1d20"


def test_damage_and_healing_take_a_number():
    tab = open_sheet(make_hero())
    assert tab.submit("play.change_vitality", amount="1", heal="yes").notice == "Vitality is full."
    assert tab.submit("play.change_vitality").notice == "Amount is empty. Enter a number."
    tab.submit("play.change_vitality", amount="14")
    assert not tab.html.find_element("vitality-warning")
    assert tab.click("Take 1 damage").html.find_element("vitality-warning")
    assert "the maximum is 10,000" in tab.submit("play.change_vitality", amount="10,000").notice
    tab.submit("play.change_vitality", amount="99", heal="yes")
    assert (get_last_entry(tab).text, tab.character.play.damage) == ("Healed 15", 0)


def test_play_state_stays_true_when_the_sheet_changes():
    tab = open_sheet(make_hero(make_pick("skill", "Lore"), level=3)).click("Lore: 6 of 6", "1")
    assert set_pool(tab, "lore", -1).notice == "Lore has 1 left, which is not enough for 2."
    for level, label in ((4, "Lore: 2 of 7"), (1, "Lore: 0 of 4")):
        store_document(tab.storage, KEY, replace(tab.character, level=level))
        assert tab.send("shell.refresh").find_control(label)
    tab.click("Lore: 0 of 4", "3")
    assert get_last_entry(tab).text == "Recovered 3 in Lore"
    assert tab.click("Full rest").character.play == Play(log=tab.character.play.log)


def test_the_log_keeps_the_newest_entries_and_can_be_copied():
    log = [{"text": f"Note {index}"} for index in range(MAX_LOG_ENTRIES)]
    tab = open_sheet(make_fighter(play={"log": log})).click("Offense")
    submit_roll(open_roll(tab, "initiative"), dice="3 4").click(f"Full log ({MAX_LOG_ENTRIES})")
    [*_, text] = (item["data-text"] for _, item in tab.html.tags if item.get("data-command") == "copy")
    lines = text.splitlines()
    assert (len(lines), lines[0]) == (MAX_LOG_ENTRIES, "Note 1.")
    assert lines[-1] == "Round 1, Offense · Initiative [3, 4]. Total 7."


def test_typed_text_is_stored_whole_and_does_not_overwrite_another_tab():
    tab = open_sheet(make_hero(equipment="Rope\nLamp", money="lots"))
    tab.fill("notes", "- one\n- two").fill("money-note", "12 gp").fill("equipment-text", "Rope").fill(
        "conditions", "Prone"
    )
    character = tab.reload().character
    assert (character.notes, character.money_note, character.equipment) == ("- one\n- two", "12 gp", "Rope")

    other = open_second_tab(tab).send("play.set_conditions", subject=KEY, value="Blind", extra={"base": ""})
    assert other.character.play.conditions == "Prone"
    assert "Blind" in other.text


def test_weapons_and_gear_are_added_edited_and_removed():
    tab = open_sheet(make_hero()).click("Add a weapon")
    assert tab.submit("inventory.save").notice == "Name is empty. Enter one."
    assert tab.submit("inventory.save", name="Sling", dice="big").notice.startswith("Damage dice is “big”")
    tab.submit("inventory.save", name="Sling").click("Set dice for Sling").submit("inventory.save", dice="1d4")
    assert tab.character.weapons == (Weapon("Sling", "1d4"),)
    assert "already on the sheet" in tab.click("Add a weapon").submit("inventory.save", name="sling").notice

    tab.click("Add gear").submit("inventory.save", name="Torch", quantity="2")
    stepper = tab.find_control("One less: Torch")
    for _ in range(3):
        tab.send(stepper.action, **stepper.arguments)
    assert (tab.character.gear, tab.notice) == ((Gear("Torch", 0),), "Quantity is -1; the minimum is 0.")
    assert tab.click("Torch", "Remove").character.gear == ()
    assert tab.click("Undo").character.gear == (Gear("Torch", 0),)


def test_an_edit_finds_its_item_after_another_tab_changed_the_list():
    tab = open_sheet(make_hero(gear=[{"name": name} for name in ("Rope", "Lamp", "Map")])).click("Lamp")
    other = open_second_tab(tab).click("Rope", "Remove", "One more: Lamp")
    tab.submit("inventory.save", note="dented")
    assert [replace(item, id="") for item in tab.character.gear] == [Gear("Lamp", 2, "dented"), Gear("Map")]

    tab.click("Map")
    other.click("Map", "Remove")
    assert "changed or removed" in tab.submit("inventory.save", note="torn").notice


def test_a_spell_from_a_pack_is_embedded_until_it_is_removed():
    pack = read_data(make_pack(spells=[HEX], equipment=[{"name": "Harpoon", "kind": "weapon", "dice": "1d10"}]))
    tab = open_sheet(make_diabolist(), packs=[pack]).click("Add a spell", "Add Hex")
    assert tab.character.known_spells == (Spell("Hex"),)
    assert "Diabolism 1 · 3 Vitality · 2d6+1" in open_second_tab(tab).text

    card = "Hex Diabolism 1 · 3 Vitality · 2d6+1 3 to 13, average 8"
    assert tab.click(card).submit("inventory.save").character.known_spells == (Spell("Hex"),)
    assert not any(embedded.spells for embedded in tab.click(card, "Remove").character.packs)
    assert tab.click("Add a weapon").submit("inventory.save", name="Harpoon").find_control("1d10 damage with Harpoon")


def test_a_due_honour_check_names_its_deed_and_adventure():
    honour = {"spirit": 9, "log": [make_deed(2, note="Spared the ogre", adventure="The Fens")]}
    text = open_sheet(make_hero(honour=honour)).text
    assert "A check is due: Honourable deed +2, “Spared the ogre”, in The Fens." in text


def test_there_is_no_sheet_without_a_character():
    assert "No character is open" in Tab("play").text
    assert "No character is open" in open_sheet(make_honour_record()).text


def test_the_printout_has_the_house_rules_and_the_notes():
    packs = [make_pack(options={"honour_category_size": 4})]
    tab = open_sheet(make_hero(packs=packs, notes="- one\n- two")).click("Print")
    assert tab.reply["print"]
    assert "Adds in one honour category" in tab.text
    assert "<li>two</li>" in tab.reply["html"]


def test_rows_of_an_encounter_roll_through_the_same_actions():
    tab = open_sheet(make_fighter(name="Maud"))
    store_document(tab.storage, "character:2", read_data(make_fighter(id="guard", npc={"vitality": 9})))
    rows = (Combatant("a", "hero"), Combatant("b", "guard", "Guard 1"), Combatant("c", "guard", "Guard 2"))
    store_document(tab.storage, "encounter:1", Encounter(2, id="ambush", combatants=rows, round=3))
    stat_block = tab.storage["character:2"]

    tab.send("play.change_vitality", subject="encounter:1|b", amount="4")
    submit_roll(tab.send("roll.open_combat", subject="encounter:1|a", roll="attack"), **choose_points("combat", 1))
    encounter = tab.context.get_record("encounter:1").document
    assert [(entry.actor, entry.round) for entry in encounter.log] == [("Guard 1", 3), ("Maud", 3)]
    assert [row.play for row in encounter.combatants] == [None, Play(damage=4, round=3), None]
    assert (tab.character.play.spent, get_last_entry(tab).actor) == ({"combat": 1}, "")
    assert tab.storage["character:2"] == stat_block

    assert tab.send("play.set_stance", subject="encounter:1|a", stance="defense").reply["is_refused"]
    store_document(tab.storage, "encounter:1", replace(encounter, round=4))
    assert tab.send("play.set_stance", subject="encounter:1|a", stance="defense").character.play.stance == "defense"


def test_the_sheet_opens_without_icepool():
    script = (
        "import json, sys\n"
        "from tests.engine.test_play import open_sheet\n"
        "print('Round' in open_sheet(json.loads(sys.argv[1])).text, 'icepool' in sys.modules)"
    )
    command = [sys.executable, "-c", script, json.dumps(make_fighter(play={"round": 1}))]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout.split() == ["True", "False"]


def test_a_spell_names_a_misspelt_style_and_says_what_its_cost_leaves():
    tab = Tab().send("build.open_premade", premade="diabolist").visit("play").click("Add a spell")
    tab.submit("inventory.save", name="Hex", style="Diabolical", check="spellcasting", vitality="30")
    assert ("Did you mean “Diabolism”?" in tab.notice, "Did you mean “Spell" in tab.notice) == (True, True)
    assert "That leaves -11 Vitality." in tab.click("Cast Hex").text


def test_gear_that_is_already_carried_is_added_to_its_entry():
    tab = Tab().send("build.open_premade", premade="diabolist").visit("play").click("Add gear")
    gear = tab.submit("inventory.save", name="black candles", quantity="2").character.gear
    assert [item.quantity for item in gear if item.name.lower() == "black candles"] == [3 + 2]
