"""Campaigns: two tables in one browser, invitations, and what earlier releases stored."""

import json

import pytest

from honk.app.components.roll.actors import load_actor
from honk.app.lookups import get_encounter
from honk.app.roster import list_player_summaries
from honk.generator.premades import list_premades
from tests.support.characters import make_hero, make_pack
from tests.support.sharing import (
    confirm_dialog,
    create_link,
    create_old_link,
    list_keys,
    open_link,
    read_stored,
    write_backup,
)
from tests.support.stored_records import store_file
from tests.support.tab import Tab


def create_gm(name, boost):
    gm = Tab("house-rules").fill("prices-boost", str(boost))
    return gm.visit("campaigns").fill("campaign-name", name)


def get_invitation(gm):
    link = create_link(gm, "share.open_campaign")
    gm.send("shell.close_dialog")
    return link


def join_campaign(tab, gm, button="Make a character"):
    return open_link(tab.visit("campaigns"), get_invitation(gm)).click(button)


def start_thief(tab):
    return tab.visit("build").send("build.open_premade", premade="thief")


def get_character_link(tab):
    return create_link(tab, key=tab.context.character_key)


def list_party_names(tab):
    return [summary.name for summary in list_player_summaries(tab.visit("party").context).values()]


def list_campaign_names(tab):
    return [entry.name for entry in tab.context.campaigns.list_entries()]


def test_someone_who_only_builds_a_character_meets_no_campaign():
    tab = Tab()
    assert not tab.html.find_element("active-campaign")
    assert not start_thief(tab).visit("party").html.find_element("active-campaign")
    assert ([key.partition(":")[0] for key in tab.documents], tab.character.campaign) == (["character"], "")


def test_a_gm_who_plays_at_another_table_keeps_the_two_apart():
    gm, friend = create_gm("Fenland", 5), create_gm("Saltmarsh", 9)
    friend.visit("house-rules").fill("prices-skill", "4")
    confirm_dialog(open_link(gm.visit("party"), get_character_link(start_thief(join_campaign(Tab(), gm)))))
    start_thief(join_campaign(gm, friend))
    assert (gm.career.book.prices["boost"], gm.career.book.prices["skill"]) == (9, 4)
    assert "The rules here differ" not in gm.text
    assert (len(list_party_names(gm)), "differ" in gm.text) == (1, False)
    assert gm.visit("house-rules").context.book.prices["boost"] == 5
    assert list_campaign_names(gm) == ["Fenland", "Saltmarsh"]


def test_an_invitation_shows_the_pitch_the_rules_and_the_classes_on_offer():
    gm = create_gm("Fenland", 5).fill("campaign-pitch", "Eels and *treason*.")
    gm.send("campaign.offer_class", reference="", key="diabolist", value=False)
    player = open_link(Tab("campaigns"), get_invitation(gm))
    dialog = player.reply["html"].partition("<dialog")[2]
    assert all(text in dialog for text in ("Join Fenland", "<em>treason</em>", "Boost", "Thief"))
    assert ("Diabolist" in dialog, player.documents) == (False, {})
    assert player.click("Make a character").reply["go"] == "build/"
    assert "Diabolist" not in player.visit("build").text
    assert not player.html.find_element("active-campaign")


def test_ready_made_characters_are_legal_under_the_campaigns_rules():
    gm = create_gm("Fenland", 9).visit("house-rules").fill("options-starting_points", "165")
    player = join_campaign(Tab(), gm).visit("build")
    keys = [control.arguments["premade"] for control in player.html.controls if control.action == "build.open_premade"]
    assert 3 <= len(keys) < len(list_premades(player.context.book))  # some classes now cost too much
    for key in keys:
        player.send("shell.open_character").send("build.open_premade", premade=key)
        assert (player.career.get_verdict(), player.career.book.options["starting_points"]) == ("legal", 165)


def test_a_players_link_lands_in_its_campaign_whichever_is_active():
    gm = create_gm("Fenland", 5)
    player = start_thief(join_campaign(Tab(), gm))
    link = player.click("Send to your GM").html.find_element("link")["value"]
    gm.visit("campaigns").click("New campaign").visit("party")
    confirm_dialog(open_link(gm, link))
    assert (list_party_names(gm), gm.context.campaign.name) == ([player.character.name], "Fenland")
    assert list_party_names(gm.fill("active-campaign", list_keys(gm, "campaign")[-1])) == []


def test_a_newer_invitation_updates_the_campaign_and_withdraws_a_deleted_pack():
    gm = create_gm("Fenland", 5)
    player = start_thief(join_campaign(Tab(), gm))
    gm.fill("campaign-name", "The Fens").visit("house-rules").fill("prices-boost", "7")
    confirm_dialog(open_link(player, get_invitation(gm))).visit("build").click("See the difference", "Take these rules")
    assert (list_campaign_names(player), player.career.book.prices["boost"]) == (["The Fens"], 7)
    gm.send("roster.delete", key=list_keys(gm, "pack")[0])
    confirm_dialog(open_link(player, get_invitation(gm))).click("See the difference", "Take these rules")
    assert player.career.book.prices["boost"] == player.context.site.base.prices["boost"]


def test_a_character_is_brought_with_the_difference_shown():
    player = start_thief(Tab())
    join_campaign(player, create_gm("Fenland", 5), "Bring a character")
    assert "The rules here differ" not in player.reload().visit("build").text
    assert "Boost" in player.click("Linnet Sallow Thief").text.partition("To the campaign")[2]
    assert (player.click("Move").career.book.prices["boost"], player.notice) == (5, "Linnet Sallow is now in Fenland.")
    assert player.send("shell.undo").character.campaign == ""


def test_a_gms_second_device_runs_the_campaign_too():
    gm = create_gm("Fenland", 5)
    phone = join_campaign(Tab(), gm, "I run it")
    assert phone.visit("house-rules").context.book.prices["boost"] == 5
    phone.visit("campaigns").fill("campaign-pitch", "Eels.")
    confirm_dialog(open_link(gm, get_invitation(phone)))
    assert (gm.context.campaign.document.pitch, gm.context.campaign.is_run, list_campaign_names(gm)) == (
        "Eels.",
        True,
        ["Fenland"],
    )


def test_a_duplicate_has_packs_of_its_own_and_no_characters():
    gm = start_thief(create_gm("Fenland", 5)).visit("campaigns").click("Duplicate")
    assert (gm.visit("house-rules").fill("prices-boost", "7").context.book.prices["boost"], list_party_names(gm)) == (
        7,
        [],
    )
    assert gm.fill("active-campaign", "").context.book.prices["boost"] == 5


def test_a_deleted_campaign_takes_its_packs_to_the_bin_and_back():
    player = start_thief(join_campaign(Tab(), create_gm("Fenland", 5))).visit("campaigns").click("Delete")
    assert (list_campaign_names(player), player.context.book.packs) == (["My table"], player.context.site.base.packs)
    assert player.visit("characters").click("Restore Fenland").visit("build").context.book.prices["boost"] == 5
    player.visit("campaigns").click("Delete").visit("characters").click("Empty the bin")
    assert (list_keys(player, "pack"), "differ" in player.visit("build").text) == ([], False)
    assert player.career.book.prices["boost"] == 5


def test_a_campaigns_backup_restores_beside_another_campaign():
    gm = start_thief(Tab("house-rules").fill("prices-boost", "5")).visit("campaigns").click("Back up this campaign")
    other = confirm_dialog(create_gm("Saltmarsh", 9).open_files(gm.reply["download"]["text"].encode()))
    assert (other.context.book.prices["boost"], list_party_names(other)) == (9, [])
    other.fill("active-campaign", other.context.campaigns.list_entries()[1].reference)
    assert (other.context.book.prices["boost"], list_party_names(other)) == (5, ["Linnet Sallow"])


@pytest.mark.parametrize(
    ("rule", "has_table", "has_honour"), [("on", True, True), ("off", True, False), ("only", False, True)]
)
def test_the_honour_switch_decides_what_party_shows(rule, has_table, has_honour):
    gm = start_thief(Tab()).visit("campaigns").fill("campaign-honour", rule).visit("party")
    assert ("party-table" in gm.reply["html"], "Resolve the adventure" in gm.text) == (has_table, has_honour)
    assert ("Encounters" in gm.text) == has_table


def test_npcs_and_encounters_stay_in_their_campaign_and_all_rows_roll_by_its_rules():
    gm = Tab("encounters").submit("encounters.create_npcs", concept="guard", strength="Minion")
    gm.visit("house-rules").fill("options-combat_dice", "1d20").visit("encounters")
    subject = f"{gm.context.selection.encounter}|{get_encounter(gm.context).combatants[0].id}"
    assert load_actor(gm.context, subject).book.options["combat_dice"] == "1d20"
    assert "Guard" not in gm.visit("campaigns").click("New campaign").visit("encounters").text
    assert "Guard" in gm.fill("active-campaign", "").text


def test_each_party_of_an_earlier_release_is_a_campaign_with_the_browsers_packs():
    gm = Tab("party")
    pack = json.dumps({"honk": 2, "label": {}, "pack": make_pack(honk=2, id="fenland0001", prices={"boost": 5})})
    gm.storage["pack:1"] = (pack, "")
    for name, party in (("Ash", "Thursday"), ("Bo", "thursday "), ("Cy", "Sunday"), ("Di", "")):
        store_file(gm, make_hero(name=name), party=party)
    stored = dict(gm.storage)
    assert (list_party_names(gm), list_campaign_names(gm)) == (["Di"], ["My table", "Sunday", "Thursday"])
    assert (list_party_names(gm.fill("active-campaign", "party:thursday")), gm.storage) == (["Ash", "Bo"], stored)
    gm.visit("campaigns").fill("campaign-name", "Fenland")
    assert (list_party_names(gm), gm.context.book.prices["boost"]) == (["Ash", "Bo"], 5)
    assert gm.fill("active-campaign", "").context.book.prices["boost"] == 5


def test_a_campaign_link_of_format_2_joins_a_campaign_of_its_own():
    gm, pack = create_gm("Fenland", 5), make_pack("Saltmarsh", honk=2, id="saltmarsh01", prices={"boost": 9})
    confirm_dialog(open_link(gm.visit("house-rules"), create_old_link("campaign", {"honk": 2, "packs": [pack]})))
    assert (gm.visit("build").context.campaign.name, gm.context.book.prices["boost"]) == ("Saltmarsh", 9)
    assert gm.visit("house-rules").context.book.prices["boost"] == 5


@pytest.mark.parametrize("has_own_rules", [False, True])
def test_an_invitation_takes_only_the_characters_that_follow_just_its_packs(has_own_rules):
    friend, tab = create_gm("Saltmarsh", 9), Tab("house-rules")
    if has_own_rules:
        tab.fill("prices-skill", "4")
    start_thief(confirm_dialog(open_link(tab, create_link(friend, key=list_keys(friend, "pack")[0]))))
    join_campaign(tab, friend)
    assert tab.context.get_campaign(list_keys(tab)[0]).name == ("My table" if has_own_rules else "Saltmarsh")


@pytest.mark.parametrize("runs_it_here", [False, True])
def test_a_full_backup_keeps_each_character_in_its_campaign(runs_it_here):
    laptop = start_thief(Tab()).visit("campaigns").fill("campaign-name", "Fenland")
    other = Tab().send("build.open_premade", premade="fighter").visit("campaigns").fill("campaign-name", "Saltmarsh")
    if runs_it_here:
        join_campaign(other, laptop, "I run it")
    confirm_dialog(other.visit("characters").open_files(write_backup(laptop.storage)))
    owners = {
        read_stored(other, key).document.class_name: other.context.get_campaign(key).name for key in list_keys(other)
    }
    assert owners == {"Thief": "Fenland", "Fighter": "Saltmarsh"}


def test_a_pack_file_goes_in_the_campaign_on_show_and_a_link_names_its_campaign():
    gm = join_campaign(create_gm("Fenland", 5), friend := create_gm("Saltmarsh", 9))
    gm.visit("house-rules").open_files(make_pack("Extra", prices={"skill": 7}))
    assert (gm.context.book.prices["skill"], gm.visit("campaigns").context.book.prices["skill"] == 7) == (7, False)
    friend.visit("house-rules").click("New pack").submit("editor.name_pack", name="Eels")
    assert (
        "goes in the campaign Saltmarsh" in open_link(gm, create_link(friend, key=list_keys(friend, "pack")[-1])).text
    )


def test_a_player_who_has_only_the_pack_is_offered_its_updates_after_the_gm_returns_the_character():
    gm = Tab("campaigns").click("New campaign").visit("house-rules").fill("prices-boost", "5")
    [pack_key] = list_keys(gm, "pack")
    player = start_thief(confirm_dialog(open_link(Tab(), create_link(gm, key=pack_key))))
    confirm_dialog(open_link(gm.visit("party"), get_character_link(player)))
    confirm_dialog(open_link(player, get_character_link(gm)))
    confirm_dialog(open_link(player, create_link(gm.visit("house-rules").fill("prices-boost", "7"), key=pack_key)))
    assert player.click("See the difference", "Take these rules").career.book.prices["boost"] == 7


def test_an_encounter_moves_with_its_npcs():
    gm = Tab("encounters").submit("encounters.create_npcs", concept="guard", strength="Minion")
    store_file(gm, make_hero(name="Ash"), party="Thursday")
    gm.send("shell.refresh").click("Move to Thursday", "Add the party")
    assert {gm.context.get_campaign(key).name for key in list_keys(gm)} == {"Thursday"}
    assert len(get_encounter(gm.context).combatants) == 2


def test_an_invitation_takes_over_from_a_link_of_format_2():
    pack = make_pack("Saltmarsh", honk=2, id="saltmarsh01", prices={"boost": 9})
    player = confirm_dialog(open_link(Tab(), create_old_link("campaign", {"honk": 2, "packs": [pack]})))
    join_campaign(start_thief(player), Tab("campaigns").open_files(pack).fill("campaign-name", "The Marsh"))
    assert (list_campaign_names(player), player.context.get_campaign(list_keys(player)[0]).name) == (
        ["The Marsh"],
        "The Marsh",
    )


def test_a_house_rule_that_is_undone_after_an_invitation_is_withdrawn_by_the_next():
    gm = Tab("house-rules").fill("prices-boost", "5")
    player = start_thief(join_campaign(Tab(), gm))
    assert list_campaign_names(player) != ["My table"]
    confirm_dialog(open_link(player, get_invitation(gm.send("shell.undo")))).click(
        "See the difference", "Take these rules"
    )
    assert (player.career.book.prices["boost"], len(list_campaign_names(player))) == (6, 1)
    assert gm.send("shell.redo").context.book.prices["boost"] == 5


def add_npcs(gm, concept):
    return gm.visit("encounters").submit("encounters.create_npcs", concept=concept, strength="Minion")


def test_npcs_do_not_join_the_open_encounter_of_another_campaign():
    gm = add_npcs(start_thief(Tab()).visit("campaigns").click("New campaign"), "guard")
    add_npcs(gm.send("shell.open_character", key=list_keys(gm)[0]), "archer")
    assert [len(read_stored(gm, key).document.combatants) for key in list_keys(gm, "encounter")] == [1, 1]


def test_initiative_is_rolled_by_the_campaigns_dice():
    gm = add_npcs(Tab(), "3 guards").visit("house-rules").fill("options-combat_dice", "1d4+100")
    gm.visit("encounters").send("encounters.roll_initiative")
    assert [row.initiative > 100 for row in get_encounter(gm.context).combatants] == [True] * 3


def test_a_player_cannot_create_an_entry_from_a_joined_campaign():
    player = start_thief(join_campaign(Tab(), create_gm("Fenland", 5)))
    assert player.send("editor.create", section="skills", name="Zorbing").notice.startswith("Only the GM can add")


def test_a_re_roll_gives_only_classes_on_offer():
    gm = Tab("campaigns")
    for key in gm.context.book.classes.keys() - {"thief"}:
        gm.send("campaign.offer_class", reference="", key=key, value=False)
    start_thief(gm).send("generate.open_reroll")
    assert {gm.send("generate.reroll").character.class_name for _ in range(4)} <= {"Thief", ""}


def test_a_renamed_class_stays_hidden_and_its_draft_is_saved_only_in_its_campaign():
    gm = Tab("designer").open_files(make_pack(classes=[{"name": "Pilot"}]))
    gm.send("campaign.offer_class", reference="", key="pilot", value=False).send("campaign.create")
    save = gm.fill("active-campaign", "").click("Edit Pilot").find_control("Save")
    gm.send("editor.update", fields={"name": "Navigator"}, draft_id=save.arguments["draft_id"])
    assert "in another campaign" in gm.fill("active-campaign", list_keys(gm, "campaign")[-1]).click("Save").notice
    gm.fill("active-campaign", "").click("Save")
    assert ("navigator" in gm.context.book.classes, "navigator" in gm.context.offered_book.classes) == (True, False)
