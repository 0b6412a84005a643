"""The Characters page: cards, the state of backups, the bin, versions and damaged records."""

import json
from dataclasses import replace

import pytest

from honk.model.play import LogEntry, Play
from honk.model.record import Record
from tests.support.characters import make_diabolist, make_hero, make_honour_record, make_pack, read_data
from tests.support.sharing import (
    confirm_dialog,
    create_link,
    edit_document,
    list_keys,
    open_link,
    read_stored,
    store_record,
    write_backup,
)
from tests.support.tab import Tab

ALL_SAVED = "Everything here is in a backup or a saved file."


def create_roster(*names):
    return Tab("characters").open_files(*(make_hero(name=name) for name in names))


def list_card_names(tab):
    labels = (control.label for control in tab.html.controls if control.action == "shell.open_character")
    return [label.removeprefix("Open ") for label in labels if label.startswith("Open ")]


def back_up(tab):
    return tab.send("roster.mark_backed_up", summaries={key: tab.storage[key][1] for key in tab.documents})


def create_version(tab):
    """Update the open character to the next level, which leaves an earlier version."""
    return tab.send("build.level_up").visit("characters")


def test_search_and_sort_fold_accents_and_read_numbers():
    tab = create_roster("Zither", "Éowa", "Guard 10", "Łucja", "Guard 9")
    assert list_card_names(tab) == ["Guard 9", "Łucja", "Guard 10", "Éowa", "Zither"]
    assert list_card_names(tab.fill("roster-order", "name")) == ["Éowa", "Guard 9", "Guard 10", "Łucja", "Zither"]
    assert list_card_names(tab.fill("roster-search", "eowa")) == ["Éowa"]
    assert list_card_names(tab.fill("roster-search", "LUCJA")) == ["Łucja"]
    assert "No name, player, class or campaign matches" in tab.fill("roster-search", "nobody").text


def test_a_card_marks_only_what_is_wrong_and_npcs_have_none():
    files = [make_diabolist(name="Odo"), {"honk": 1, "name": "Blank"}, make_hero(name="Wolf", npc={})]
    tab = Tab("characters").open_files(*files, make_honour_record(adds=2) | {"name": "Quin"})
    assert list_card_names(tab) == ["Quin", "Blank", "Odo"]
    assert ("Legal" in tab.text, tab.text.count("Incomplete"), "Honour 12 (2 adds)" in tab.text) == (False, 1, True)
    assert [tab.click(f"Open {name}").reply["go"] for name in ("Quin", "Odo")] == ["honour/", "build/"]


def test_a_duplicate_has_a_new_identity_and_a_numbered_name():
    tab = create_roster("Guard").click("Duplicate", "Duplicate")
    assert list_card_names(tab) == ["Guard 3", "Guard 2", "Guard"]
    assert len({read_stored(tab, key).document.id for key in list_keys(tab)}) == 3


def test_only_a_file_that_was_handed_over_counts_as_a_backup():
    tab = create_roster("Maud")
    download = tab.click("Save file").reply["download"]
    assert (download["name"], "1 character has changes" in tab.text) == ("maud.json", True)
    assert ALL_SAVED in tab.send(download["on_saved"]["name"], **download["on_saved"]["arguments"]).text


def test_every_kind_of_change_needs_a_new_backup():
    tab, other = back_up(create_roster("Maud")), create_roster("Odo")
    assert ALL_SAVED not in tab.send("party.set_private_notes", key=list_keys(tab)[0], value="Owes a boat").text
    on_saved = tab.click("Save file").reply["download"]["on_saved"]
    assert ALL_SAVED not in tab.send(on_saved["name"], **on_saved["arguments"]).text  # a file has no private notes
    assert "1 pack has changes" in back_up(tab).open_files(make_pack(prices={"boost": 5})).text
    assert "1 character has changes" in confirm_dialog(open_link(back_up(tab), create_link(other))).text


def test_an_edit_made_while_the_backup_was_being_saved_is_not_in_it():
    tab = create_roster("Maud")
    [key] = list_keys(tab)
    summaries = {key: tab.storage[key][1]}
    assert ALL_SAVED not in edit_document(tab, key, level=2).send("roster.mark_backed_up", summaries=summaries).text


def test_a_record_of_release_1_counts_as_backed_up_without_being_rewritten():
    storage = {"character:1": (json.dumps({"honk": 1, "character": make_hero(name="Maud")}), "")}
    tab = Tab("characters", storage=dict(storage))
    assert ALL_SAVED in back_up(tab).text
    assert tab.documents == {"character:1": storage["character:1"][0]}


def test_emptying_the_bin_frees_the_versions_and_undo_brings_them_back():
    tab = create_version(create_roster("Maud")).click("Delete")
    assert list_card_names(tab.click("Restore Maud")) == ["Maud"]
    before = {key: text for key, (text, _) in tab.click("Delete").storage.items()}
    assert len(list_keys(tab, "version")) == 1
    assert list(tab.click("Empty the bin").storage) == ["note:import"]
    assert "until you reload" in tab.notice
    assert {key: text for key, (text, _) in tab.send("shell.undo").storage.items() if key != "note:epoch"} == before
    assert (tab.send("shell.redo").documents, list_keys(tab, "version")) == ({}, [])


def test_restoring_a_version_keeps_the_roll_log_and_counts_as_a_new_edit():
    tab = create_version(create_roster("Maud"))
    newer_link = create_link(edit_document(tab, list_keys(tab)[0], play=Play(log=(LogEntry("Rolled"),))))
    tab.click("Versions", "Restore")
    assert (tab.character.current_level, len(tab.character.play.log), len(list_keys(tab, "version"))) == (1, 1, 2)
    assert "older than yours" in open_link(tab, newer_link).text


@pytest.mark.parametrize("keeps_summary", [False, True])
def test_a_damaged_record_can_be_downloaded_restored_or_deleted(keeps_summary):
    tab = create_version(create_roster("Maud"))
    [key] = list_keys(tab)
    text, summary = tab.storage[key]
    backup = write_backup(tab.storage)
    tab.storage[key] = (text[:100], summary if keeps_summary else "")
    tab = tab.reload()
    assert "the file stops too soon" in tab.text
    assert tab.click("Download").reply["download"]["text"] == text[:100]
    assert list_card_names(tab.click("Versions", "Restore")) == ["Maud"]
    assert (tab.send("shell.undo").click("Delete for good").documents, list_keys(tab, "version")) == ({}, [])
    assert confirm_dialog(tab.send("shell.undo").open_files(backup)).text.count("Classless, level 2") == 1


def test_an_empty_installed_app_says_how_to_move_characters_into_it():
    tab = Tab("characters")
    assert not tab.html.find_element("move-characters")
    tab.browser = {"is_installed": True, "is_ios": True}
    assert "Back up everything" in tab.send("shell.refresh").text


def test_two_thousand_played_characters_are_restored_with_their_versions():
    log = tuple(LogEntry(f"Check {index}", (1, 2, 3), "Success", id=f"r{index}") for index in range(50))
    character, source = replace(read_data(make_diabolist()), play=Play(log=log)), Tab("characters")
    for index in range(2000):
        key = f"character:{index:013}"
        store_record(source, key, Record(replace(character, id=f"id{index}", name=f"Hero {index}")))
        source.storage[f"version:{key}:1"] = source.storage[key]
    backup, tab = write_backup(source.storage), Tab("characters")
    confirm_dialog(tab.open_files(backup))
    assert (len(list_keys(tab)), len(list_keys(tab, "version")), len(list_card_names(tab))) == (2000, 2000, 24)
    assert len(list_card_names(tab.click("Show more (1976 left)"))) == 72
