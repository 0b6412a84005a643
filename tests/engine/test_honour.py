"""The honour page, the group's table, the forecast and the live examples."""

import re

import pytest

from tests.support.characters import make_deed, make_hero, make_honour_record, make_pack
from tests.support.sharing import confirm_dialog, edit_metadata, list_keys, open_link, read_stored
from tests.support.tab import Tab


def log_deed(tab, bonus, dice="", side="honour"):
    tab.submit("honour.log_deed", side=side, bonus=bonus)
    return tab.submit("honour.roll_due", dice=dice) if dice else tab


def open_record(*log, **start):
    return Tab("honour").open_files(make_honour_record(*log, **start))


def open_group(**records):
    tab = Tab("honour").open_files(*(record | {"name": name} for name, record in records.items()))
    return tab.visit("honour", "#group")


def find_key(tab, name):
    return next(key for key in list_keys(tab) if read_stored(tab, key).document.name == name)


def get_log(tab, name):
    return read_stored(tab, find_key(tab, name)).document.honour.log


def type_awards(tab, name, **texts):
    key = find_key(tab, name)
    fields = {f"{part.replace('_', '-')}@{key}": text for part, text in texts.items()}
    return tab.submit("group_honour.set_draft", **fields)


def test_the_four_published_examples():
    tab = Tab("honour").fill("honour-spirit", "9")
    assert "9 Spirit + 2 deed + 9 Rolled Bonus = 20" in log_deed(tab, 2, "26").notice
    tab = open_record(spirit=9, adds=2)
    assert "11 skill + 6 Rolled Bonus = 17, against 20. No add is gained." in log_deed(tab, 3, "19").notice
    assert "= 21, against 20. An add is gained. Now: Honour 12 (3 adds)." in log_deed(tab, 6, "17").notice
    for bonus in (2, 1, 2, 2):
        log_deed(tab, bonus)
    assert "A roll is due for the tally" in tab.text
    assert "12 skill + 10 Rolled Bonus = 22" in tab.submit("honour.roll_due", dice="20 11").notice
    tab.click("Change Spirit or adds").submit("honour.save_entry", adds="5")
    assert "An add is lost. Now: Honour 13 (4 adds)." in log_deed(tab, 2, "19", "corruption").notice


def test_an_entry_is_addressed_by_id_when_another_tab_removes_an_earlier_one():
    first = open_record(*(make_deed(1, note=note) for note in ("one", "two", "three")), adds=5)
    second = first.reload()
    first.click("Correct entry 2")
    second.click("Correct entry 1", "Remove entry")
    first.submit("honour.save_entry", note="corrected")
    assert [entry.note for entry in first.character.honour.log] == ["corrected", "three"]


def test_a_repeated_roll_is_refused():
    tab = log_deed(open_record(), 2)
    [form] = (control for control in tab.html.controls if control.action == "honour.roll_due")
    for _ in range(2):
        tab.send(form.action, fields={"dice": "3"}, **form.arguments)
    assert (tab.notice, [entry.roll for entry in tab.character.honour.log]) == ("That check is no longer due.", [(3,)])


def test_impossible_dice_and_an_empty_correction_store_nothing():
    tab = log_deed(open_record(), 2)
    stored = tab.documents
    assert "must be rolled again" in tab.submit("honour.roll_due", dice="20").notice
    assert "all empty" in tab.click("Change Spirit or adds").submit("honour.save_entry").notice
    assert tab.documents == stored


def test_typed_fields_stay_with_their_character():
    tab = log_deed(open_record(), 2).send("honour.set_deed", bonus="7")
    [dice_id] = (attributes["id"] for _, attributes in tab.html.tags if attributes.get("name") == "dice")
    tab.open_files(make_honour_record(make_deed(3)) | {"name": "Other"})
    assert "A roll is due for the honourable deed +3" in tab.text
    assert (tab.html.find_element(dice_id), tab.html.find_element("deed-bonus")["value"]) == (None, "")


def test_the_deed_form_starts_on_the_characters_own_side():
    tab = open_record(adds=2, side="corruption").submit("honour.log_deed", bonus="1")
    assert tab.character.honour.log[0].side == "corruption"


def test_a_character_stays_a_character_when_it_gains_and_loses_a_record():
    tab = Tab().send("build.choose_class", name="Thief").visit("honour").fill("honour-spirit", "9")
    assert not tab.character.is_honour_only
    assert tab.click("Remove this record").character.honour is None


def test_a_group_is_added_and_resolved_with_no_term_of_honk():
    tab = Tab("honour").visit("honour", "#group")
    for name, spirit in (("Quin", "9"), ("Tolwyn", "11")):
        tab.submit("group_honour.add_player", name=name, spirit=spirit)
    assert "a roll of 26 or more gains an add (5.2%)" in type_awards(tab, "Quin", honour="2").text.replace("( ", "(")
    type_awards(tab, "Quin", honour_dice="20 6")
    type_awards(tab, "Tolwyn", honour="0").click("Resolve the adventure")
    assert tab.notice == "Adventure 1 is resolved."
    assert ([entry.roll for entry in get_log(tab, "Quin")], get_log(tab, "Tolwyn")) == ([(20, 6)], ())
    [copy_button] = (attributes for _, attributes in tab.html.tags if attributes.get("data-command") == "copy")
    assert "Quin: Honourable deed +2. Rolled 20 + 6 = 26" in copy_button["data-text"]
    assert not re.search(r"HoNK|Vitality|pool|class|Level|Legal", tab.text)


def test_the_table_asks_for_dice_only_where_a_check_is_due_and_cannot_be_submitted():
    tab = open_group(Quin=make_honour_record(adds=3), Tolwyn=make_honour_record(adds=3))
    type_awards(type_awards(tab, "Quin", honour="1"), "Tolwyn", honour="4")
    labels = [attributes.get("aria-label", "") for _, attributes in tab.html.tags]
    assert [label for label in labels if "dice" in label] == ["Honour dice for Tolwyn"]
    assert "data-action" not in tab.html.find_element("awards")


def test_undo_removes_the_results_and_brings_back_the_typed_awards():
    tab = open_group(Quin=make_honour_record())
    type_awards(tab, "Quin", honour="2", honour_dice="20 20 6").click("Resolve the adventure")
    assert "An add is gained" in tab.text
    tab.send("shell.undo")
    assert "An add is gained" not in tab.text
    assert tab.html.find_element(f"honour@{find_key(tab, 'Quin')}")["value"] == "2"


def test_one_bad_award_resolves_nothing():
    tab = open_group(Quin=make_honour_record(), Tolwyn=make_honour_record())
    stored = tab.documents
    type_awards(type_awards(tab, "Quin", honour="2"), "Tolwyn", honour="two").click("Resolve the adventure")
    assert tab.notice == "Tolwyn: Honour is “two”; it must be a whole number. Nothing was resolved."
    assert tab.documents == stored


def test_awards_typed_for_another_campaign_are_kept_through_a_resolve_and_a_reload():
    tab = open_group(Quin=make_honour_record(), Tolwyn=make_honour_record())
    type_awards(type_awards(tab, "Tolwyn", honour="3"), "Quin", honour="2")
    edit_metadata(tab, find_key(tab, "Quin"), party="Tuesday")
    tab.send("campaign.choose", value="party:tuesday").click("Resolve the adventure")
    tab = tab.reload().visit("honour", "#group").fill("active-campaign", "")
    assert (len(get_log(tab, "Quin")), get_log(tab, "Tolwyn")) == (1, ())
    assert tab.html.find_element(f"honour@{find_key(tab, 'Tolwyn')}")["value"] == "3"


def test_an_award_behind_an_earlier_check_is_not_called_resolved():
    tab = open_group(Quin=make_honour_record(make_deed(2)))
    type_awards(tab, "Quin", honour="3").click("Resolve the adventure")
    assert tab.notice == "The awards are logged. Still waiting for an earlier check: Quin."
    type_awards(tab, "Quin", due_dice="3").click("Roll for Quin")
    type_awards(tab, "Quin", due_dice="4").click("Roll for Quin")
    assert [entry.roll for entry in get_log(tab, "Quin")] == [(3,), (4,)]


def test_a_tally_roll_takes_real_dice():
    tab = open_group(Quin=make_honour_record(adds=1, tally=2))
    assert "A tally roll is due for Quin." in type_awards(tab, "Quin", honour="1").click("Resolve the adventure").notice
    type_awards(tab, "Quin", due_dice="20 11").click("Roll for Quin")
    assert [(entry.type, entry.roll) for entry in get_log(tab, "Quin")] == [("deed", None), ("tally", (20, 11))]


def test_a_character_with_no_spirit_gets_one_in_the_table():
    tab = open_group(Maud=make_hero())
    assert "Spirit is empty" in type_awards(tab, "Maud", honour="2").click("Resolve the adventure").notice
    type_awards(tab, "Maud", spirit="9").click("Resolve the adventure")
    character = read_stored(tab, find_key(tab, "Maud")).document
    assert (character.honour.spirit, len(character.honour.log), character.is_honour_only) == (9, 1, False)


def test_a_past_adventure_can_be_corrected_and_sent_to_its_player():
    record = make_honour_record(adds=4) | {"name": "Quin", "id": "quin000001"}
    tab, player = open_group(Quin=record), Tab("honour").open_files(record)
    for bonus in ("1", "2"):
        type_awards(tab, "Quin", honour=bonus).click("Resolve the adventure")
    tab.fill("past-adventure", "adventure-1").click("Correct Quin: entry 1").submit("honour.save_entry", bonus="3")
    confirm_dialog(open_link(player, tab.click("Award link").html.find_element("link")["value"]))
    assert [(entry.adventure, entry.bonus) for entry in player.character.honour.log] == [
        ("Adventure 1", 3),
        ("Adventure 2", 2),
    ]


def test_a_forecast_from_a_record_uses_its_standing_and_its_house_rules():
    summaries = []
    for packs in ((), [make_pack(options={"honour_category_size": 1})]):
        tab = open_record(spirit=12, adds=1, packs=packs).click("Forecast from here").visit("odds")
        assert tab.html.find_element("odds-spirit")["value"] == "12"
        summaries.append(re.search(r"After 20 adventures: [\d.]+", tab.text)[0])
    assert summaries[0] != summaries[1]


@pytest.mark.parametrize(
    ("fields", "message"),
    [({"adventures": "1,000"}, "Adventures is 1,000; a forecast takes"), ({"weight-0": "0"}, "0 in every row")],
)
def test_a_forecast_names_the_field_that_it_cannot_use(fields, message):
    assert message in Tab("odds").submit("odds.set_form", **fields).text


def test_an_example_rolls_the_numbers_on_screen_after_a_reload():
    tab = Tab("try-honour").send("examples.set_form", fields={"spirit": "15", "bonus": "10"}).reload()
    assert "9 Spirit + 2 deed" in tab.submit("examples.roll_honour").text
    assert "against 15" in Tab("try-check").submit("examples.roll_check", attribute="14").text


def test_correcting_an_early_entry_recomputes_the_rest_and_loses_no_roll():
    log = (make_deed(2, [20, 6]), make_deed(1), make_deed(1), make_deed(1), {"type": "tally", "roll": 31})
    tab = open_record(*log, spirit=9)
    assert "Honour 11 (2 adds)" in tab.text
    tab.click("Correct entry 4").submit("honour.save_entry", side="corruption", roll="2")
    assert "Not counted: no tally roll was due." in tab.text
    assert (tab.career.get_verdict(), tab.character.honour.log[-1].roll) == ("legal", 31)


def test_a_long_log_is_listed_whole_on_request():
    deeds = [make_deed(1, [1], adventure=f"Mire {number:02}") for number in range(25)]
    tab = Tab("honour").open_files(make_honour_record(*deeds))
    assert "Mire 00" not in tab.text
    assert "Mire 00" in tab.send("honour.show_all_entries").text


def test_a_row_of_the_group_opens_its_record():
    tab = Tab("honour").open_files(make_honour_record() | {"name": "Maud"})
    key = tab.context.character_key
    tab.open_files(make_honour_record() | {"name": "Bo"}).visit("honour", "#group")
    assert tab.send("group_honour.open_record", key=key).character.name == "Maud"
    assert "Honour awards" not in tab.text
