"""Links, files and backups between browsers, through the app."""

import json
from dataclasses import replace

import pytest

from honk.model.encounter import Combatant, Encounter
from honk.model.honour import HonourEntry
from honk.model.play import LogEntry, Play
from honk.model.record import Record
from honk.sync.links import encode_link, find_links
from tests.support.characters import (
    make_deed,
    make_diabolist,
    make_hero,
    make_honour_record,
    make_pack,
    make_pick,
    read_data,
)
from tests.support.sharing import (
    confirm_dialog,
    create_link,
    edit_document,
    edit_metadata,
    list_keys,
    open_link,
    read_stored,
    store_record,
    write_backup,
)
from tests.support.tab import Tab

VAREK = make_diabolist(name="Varek", id="varek", honour={"spirit": 11})
WARDEN = {"name": "Warden", "id": "warden", "picks": [make_pick("skill", "Sailing")]}
FENLAND = make_pack(id="fen", revision=1, skills=[{"name": "Sailing"}], classes=[WARDEN])


def create_holder(*files, page="characters"):
    """Return a browser that holds `files`, and the key of its first character."""
    tab = Tab(page).open_files(*files)
    assert not tab.html.find_element("dialog")
    return tab, next(iter(list_keys(tab)), "")


def transfer_document(sender, key, receiver):
    return confirm_dialog(open_link(receiver, create_link(sender, key=key)))


def award_deed(tab, key, entry_id="deed1", adventure="Mire"):
    honour = read_stored(tab, key).document.honour
    deed = HonourEntry("deed", "honour", 5, 19, adventure, id=entry_id, sequence=tab.now // 1000)
    edit_document(tab, key, honour=replace(honour, log=(*honour.log, deed)))


@pytest.fixture
def table():
    """A player and a GM who both hold Varek, each with its storage key."""
    player, player_key = create_holder(VAREK)
    gm = transfer_document(player, player_key, Tab("characters"))
    return player, player_key, gm, list_keys(gm)[0]


def test_a_link_is_previewed_and_stores_nothing_until_it_is_confirmed():
    player, key = create_holder(VAREK)
    tab = open_link(Tab("characters"), create_link(player, key=key))
    assert ("data-verdict", "legal") in [item for _, attributes in tab.html.tags for item in attributes.items()]
    assert ("Fiendish Pool" in tab.text, tab.storage) == (True, {})
    assert tab.click("Print").reply["print"]
    assert confirm_dialog(tab).reply["clear_hash"]
    assert (tab.character, "Received" in tab.text) == (player.character, True)


def test_a_level_updates_the_gms_copy_and_the_award_goes_back(table):
    player, player_key, gm, gm_key = table
    edit_metadata(gm, gm_key, party="Tuesdays", approved=("grant:1",), private_notes="A traitor")
    award_deed(gm, gm_key)
    edit_document(player, player_key, level=2, levels=player.character.add_pick(2, read_pick("Stealth")).levels)

    open_link(gm, create_link(player, key=player_key))
    assert "Level: 1 → 2 Level 2: adds Stealth" in gm.text
    confirm_dialog(gm)
    record = read_stored(gm, gm_key)
    assert (list_keys(gm), record.document.level, len(record.document.honour.log)) == ([gm_key], 2, 1)
    assert (record.metadata.party, record.metadata.approved) == ("Tuesdays", ("grant:1",))
    assert "Level: 2 → 1" in gm.send("roster.open_versions", key=gm_key).text

    awards_link = create_link(gm, "share.open_awards", keys=[gm_key], adventure="Mire")
    edit_document(player, player_key, notes="Since then")
    assert "Rolled 19" in open_link(player, awards_link).text
    documents = confirm_dialog(player).documents
    assert (player.character.notes, player.career.honour.standing.adds) == ("Since then", 1)
    assert confirm_dialog(open_link(player, awards_link)).documents == documents
    assert "traitor" not in repr(find_links(f"{awards_link} {create_link(gm, key=gm_key)}"))


def read_pick(name):
    return read_data(make_hero(make_pick("skill", name), free=[])).levels[0].picks[0]


def test_an_undone_update_can_be_taken_again_and_deletes_nothing_for_the_sender(table):
    player, player_key, gm, gm_key = table
    award_deed(player, player_key)
    before = gm.documents
    assert transfer_document(player, player_key, gm).send("shell.undo").documents == before
    assert len(transfer_document(gm, gm_key, player).character.honour.log) == 1
    assert "Adds the honour deed +5 in Mire" in open_link(gm, create_link(player, key=player_key)).text


def test_an_older_copy_says_so_and_changes_nothing_by_default(table):
    player, player_key, gm, gm_key = table
    old_link = create_link(player, key=player_key)
    before = edit_document(gm, gm_key, level=3).documents
    assert "older than yours" in open_link(gm, old_link).text
    assert confirm_dialog(gm).documents == before
    assert open_link(gm, old_link).click("Go back to this copy").character.current_level == 1


def test_a_conflict_shows_both_sides_and_keeps_the_other_in_versions(table):
    player, player_key, gm, gm_key = table
    edit_document(player, player_key, notes="From the player", level=2)
    edit_document(gm, gm_key, notes="From the GM")
    link = create_link(player, key=player_key)
    assert "Yours “From the GM” The one received “From the player”" in open_link(gm, link).text
    confirm_dialog(gm.send("imports.choose_side", index=0, key="notes", side="local"))
    assert (gm.character.notes, gm.character.level) == ("From the GM", 2)
    assert "“From the player”" in gm.send("roster.open_versions", key=gm_key).text
    assert "older than yours" in open_link(gm, link).text


def test_keep_both_makes_a_new_identity_with_a_numbered_name(table):
    player, player_key, gm, _ = table
    open_link(gm, create_link(edit_document(player, player_key, level=2), key=player_key)).click("Keep both")
    first, second = (read_stored(gm, key).document for key in list_keys(gm))
    assert (first.name, first.current_level, second.name, second.level) == ("Varek", 1, "Varek 2", 2)
    assert first.id != second.id


def test_a_change_in_another_tab_is_not_overwritten_unseen(table):
    player, player_key, gm, gm_key = table
    open_link(gm, create_link(edit_document(player, player_key, notes="From the player"), key=player_key))
    edit_document(Tab("characters", storage=gm.storage, replica=gm.replica), gm_key, notes="From the other tab")
    assert "another tab" in confirm_dialog(gm).notice
    assert (gm.character.notes, "From the other tab" in gm.text) == ("From the other tab", True)


@pytest.mark.parametrize("identity", [{"id": "maud"}, {}])
def test_a_file_edited_by_hand_is_matched_by_id_or_name_and_asked_about(identity):
    file = make_hero(name="Maud", honour={"spirit": 9, "log": [make_deed(1, 15)]}, **identity)
    tab, key = create_holder(file)
    assert tab.open_files(file).notice == "“Maud” is here already."
    assert "Level Yours 1 The one received 2" in tab.open_files(file | {"level": 2}).text
    confirm_dialog(tab)
    assert (list_keys(tab), tab.character.level, len(tab.character.honour.log)) == ([key], 2, 1)


def test_a_character_matched_by_name_takes_the_senders_id_and_stays_in_its_encounter():
    tab, _ = create_holder(make_hero(name="Maud"))
    store_record(tab, "encounter:1", Record(Encounter(2, "Ambush", "ambush", (Combatant("row", tab.character.id),))))
    confirm_dialog(tab.open_files(make_hero(name="Maud", id="maud", level=2)))
    assert tab.character.id == read_stored(tab, "encounter:1").document.combatants[0].character == "maud"


def test_a_character_opened_on_the_party_page_joins_the_campaign_being_run():
    tab, key = create_holder(VAREK)
    edit_metadata(tab, key, party="Tuesdays").visit("party").open_files(make_hero(name="Maud"))
    assert [tab.context.get_campaign(key).name for key in list_keys(tab)] == ["Tuesdays", "Tuesdays"]


def test_many_copies_of_one_large_character_are_refused_and_not_merged_for_minutes():
    large = read_data(make_hero(id="maud", honour={"spirit": 9, "log": [make_deed(1, 15)] * 4000}))
    links = [encode_link(large), *(encode_link(read_data(make_hero(id="maud", notes=str(n)))) for n in range(90))]
    assert "too many copies" in Tab("characters").send("imports.paste", text=" #".join(links)).text


def test_two_different_files_with_one_name_are_both_added_and_a_bad_one_stops_neither():
    tab = Tab("characters").open_files(make_hero(name="Guard"), b"{", make_hero(name="Guard", level=2))
    assert (len(list_keys(tab)), tab.notice.count("Added"), "stops too soon" in tab.notice) == (2, 2, True)


def test_a_chat_log_gives_each_character_once_in_its_latest_state(table):
    player, key, _, _ = table
    old_link = create_link(player, key=key)
    new_link = create_link(edit_document(player, key, level=2), key=key)
    other = f"https://elsewhere.test/x/#{encode_link(read_data(make_hero(name='Maud', id='maud')))}"
    wrapped = "\n> ".join(other[index : index + 70] for index in range(0, len(other), 70))
    log = f"Ann: {new_link}\nBo: <{old_link}> oops\n{old_link[:200]} see you\n> {wrapped}\nAnn: {new_link}."
    tab = Tab("characters").click("Paste links").submit("imports.paste", text=log)
    assert "Link 3: This link was cut short" in tab.text
    confirm_dialog(tab)
    characters = [read_stored(tab, key).document for key in list_keys(tab)]
    assert [(character.name, character.current_level) for character in characters] == [("Varek", 2), ("Maud", 1)]
    assert "no HoNK link" in tab.click("Paste links").submit("imports.paste", text="Hello").notice


def test_a_damaged_link_names_the_cause_and_changes_nothing(table):
    player, key, gm, _ = table
    link, before = create_link(player, key=key), dict(gm.storage)
    assert "cut short" in open_link(gm, link[:-30]).notice
    assert "changed on its way" in open_link(gm, link[:-3] + "AAA").notice
    assert (gm.storage, gm.html.find_element("dialog")) == (before, None)


def test_a_player_who_holds_nothing_can_start_from_an_award():
    gm, key = create_holder(make_honour_record() | {"name": "Quin", "id": "quin"})
    award_deed(gm, key)
    player = open_link(Tab("characters"), create_link(gm, "share.open_awards", keys=[key], adventure="Mire"))
    assert "None of these characters is in this browser" in player.text
    confirm_dialog(player.fill("mode-0", "copy"))
    assert player.character == read_stored(gm, key).document


def test_a_link_has_the_roll_log_only_on_request():
    tab, key = create_holder(VAREK)
    edit_document(tab, key, play=Play(log=(LogEntry("Rolled"),))).send("share.open", key=key)
    logs = [
        find_links(tab.fill("share-whole", value).html.find_element("link")["value"])[0].play.log
        for value in ("", "yes")
    ]
    assert list(map(len, logs)) == [0, 1]


def test_a_newer_pack_replaces_the_older_and_a_character_is_offered_it():
    gm, _ = create_holder(FENLAND)
    [pack_key] = list_keys(gm, "pack")
    old_link = create_link(gm, key=pack_key)
    player = confirm_dialog(open_link(Tab("build"), old_link))
    player.send("build.choose_class", name="Warden")
    renamed = replace(read_stored(gm, pack_key).document.classes[0], name="Keeper")
    edit_document(gm, pack_key, classes=(renamed,), prices={"boost": 5})

    assert "Renames the class Warden to Keeper" in open_link(player, create_link(gm, key=pack_key)).text
    assert len(list_keys(confirm_dialog(player), "pack")) == 1
    assert "Rules differ" in player.visit("characters").text
    assert "Boost costs 5, not 6" in player.visit("build").click("See the difference").text
    assert not player.click("Keep mine").html.find_element("rule-update")
    assert player.send("shell.undo").html.find_element("rule-update")
    confirm_dialog(player.click("See the difference"))
    assert (player.character.class_name, player.html.find_element("rule-update")) == ("Keeper", None)

    player.send("rule_update.open").click("Use the standard rules")
    assert (player.career.book.prices["boost"], player.html.find_element("rule-update")) == (6, None)
    before = player.documents
    assert confirm_dialog(open_link(player, old_link)).documents == before


def test_packs_with_one_name_and_different_ids_are_both_kept_and_a_hand_edited_file_replaces():
    tab, _ = create_holder(make_pack("My house rules", id="mine", prices={"boost": 4}))
    tab.open_files(make_pack("My house rules", id="theirs", prices={"boost": 5}))
    assert (len(list_keys(tab, "pack")), tab.context.book.prices["boost"]) == (2, 5)

    tab, _ = create_holder(make_pack(prices={"boost": 4}))
    for price in (5, 7):
        confirm_dialog(tab.open_files(make_pack(prices={"boost": price})))
        assert (len(list_keys(tab, "pack")), tab.context.book.prices["boost"]) == (1, price)


def test_a_class_link_carries_what_the_class_depends_on_and_nothing_else():
    rules = make_pack("Rules", id="rules", options={"bonus_cap": 5, "first_add_unskilled": True}, prices={"boost": 1})
    warden = WARDEN | {"picks": [*WARDEN["picks"], make_pick("specialty", "Tack", amount=5)]}
    gm, _ = create_holder(rules, FENLAND | {"classes": [warden], "skills": [{"name": "Sailing"}, {"name": "Diving"}]})
    link = create_link(gm, "share.open_class", name="warden")
    [pack] = find_links(link)
    assert (pack.options, pack.prices, [skill.name for skill in pack.skills]) == ({"bonus_cap": 5}, {}, ["Sailing"])
    assert "warden" in confirm_dialog(open_link(Tab("characters"), link)).context.book.classes


def test_one_link_carries_a_campaign_in_its_order_of_priority():
    gm, _ = create_holder(make_pack("Base", id="base", prices={"boost": 4}), make_pack(id="top", prices={"boost": 5}))
    link = create_link(gm, "share.open_campaign")
    player, _ = create_holder(make_pack(id="top", prices={"boost": 5}))
    before = confirm_dialog(open_link(player, link)).documents
    assert (len(before), player.context.book.prices["boost"]) == (3, 5)
    assert confirm_dialog(open_link(player, link)).documents == before


def test_a_pack_that_the_site_has_is_not_stored_again():
    tab = Tab("characters", packs=[read_data(FENLAND)]).open_files(FENLAND)
    assert (tab.storage, tab.notice) == ({}, "“Fenland” is here already.")


def test_a_binned_pack_is_withdrawn_from_its_characters():
    tab, _ = create_holder(make_pack(id="fen", prices={"boost": 5}), page="build")
    tab.send("build.choose_class", name="Thief").send("roster.delete", key=list_keys(tab, "pack")[0])
    assert confirm_dialog(tab.click("See the difference")).career.book.prices["boost"] == 6


def create_played_browser():
    tab, key = create_holder(VAREK, make_hero(name="Maud", id="maud"), make_hero(name="Odo", id="odo"), FENLAND)
    store_record(tab, "encounter:1-a", Record(Encounter(2, "Ambush", "ambush")))
    edit_metadata(tab, key, party="Tuesdays", private_notes="A traitor")
    return confirm_dialog(tab.open_files(VAREK | {"level": 2}))


def test_a_backup_restores_an_empty_browser_exactly_with_its_versions():
    source = create_played_browser()
    tab = Tab("characters").open_files(write_backup(source.storage))
    assert ("5 added" in tab.text, tab.storage) == (True, {})
    confirm_dialog(tab)
    assert tab.documents == source.documents
    assert list_keys(tab, "version") == list_keys(source, "version") != []
    assert "Everything here is in a backup" in tab.text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("indent", [None, 2])
def test_a_backup_that_an_editor_has_saved_again_restores_the_same(encoding, indent):
    source = create_played_browser()
    text = write_backup(source.storage).decode()
    text = json.dumps(dict(reversed(json.loads(text).items())), indent=indent) if indent else text
    tab = confirm_dialog(Tab("characters").open_files(text.replace("\n", "\r\n").encode(encoding)))
    restored, expected = ({key: read_stored(item, key) for key in item.documents} for item in (tab, source))
    assert (restored, list_keys(tab, "version")) == (expected, list_keys(source, "version"))


def test_a_restore_over_changed_data_doubles_nothing_and_a_second_changes_nothing():
    tab = create_played_browser()
    varek, maud, odo = list_keys(tab)
    backup = write_backup(tab.storage)
    edit_metadata(edit_document(tab, varek, level=5), varek, private_notes="Loyal")
    tab.send("roster.delete", key=odo).send("roster.empty_bin").send("roster.delete", key=maud)

    assert "1 added, 1 brought back from the bin and 3 unchanged" in tab.open_files(backup).text
    restored = dict(confirm_dialog(tab).storage)
    record = read_stored(tab, varek)
    assert (list_keys(tab), read_stored(tab, maud).metadata.binned) == ([varek, maud, odo], False)
    assert (record.document.level, record.metadata.party, record.metadata.private_notes) == (5, "Tuesdays", "Loyal")
    assert confirm_dialog(tab.open_files(backup)).storage == restored


def test_a_format_1_backup_keeps_equal_characters_in_different_parties_once_each():
    entries = [{"label": {"party": party}, "character": make_hero(name="Guard")} for party in ("North", "South")]
    backup = {"honk": 1, "backup": entries}
    held = {f"character:{index}": (json.dumps({"honk": 1} | entry), "") for index, entry in enumerate(entries)}
    for tab in (confirm_dialog(Tab("characters").open_files(backup)), Tab("characters", storage=held)):
        tab.open_files(backup)
        assert [read_stored(tab, key).metadata.party for key in list_keys(tab)] == ["North", "South"]
        assert not tab.html.find_element("dialog")


def test_a_cut_backup_restores_what_it_has_and_says_so():
    lines = write_backup(create_played_browser().storage).splitlines(keepends=True)
    tab = Tab("characters").open_files(b"".join(lines[:3]) + lines[3][:300])
    assert "The backup stops too soon" in tab.text
    assert len(confirm_dialog(tab).documents) == 2


def test_a_class_link_yields_to_a_later_pack_and_overrides_an_earlier_one():
    (gm, _), player = create_holder(FENLAND | {"prices": {"skill": 7}}), Tab("characters")
    [pack_key] = list_keys(gm, "pack")
    first_link = create_link(gm, "share.open_class", name="warden")
    confirm_dialog(open_link(player, first_link)).visit("build").send("build.choose_class", name="Warden")
    assert player.career.book.prices["skill"] == 7

    transfer_document(edit_document(gm, pack_key, prices={}), pack_key, player)
    assert player.context.book.prices["skill"] == 9
    assert player.click("See the difference", "Take these rules").career.book.prices["skill"] == 9
    latecomer = open_link(transfer_document(gm, pack_key, Tab("characters")), first_link)
    assert "is not needed" in latecomer.text

    edit_document(gm, pack_key, prices={"skill": 5}, options={"starting_points": 200})
    book = confirm_dialog(open_link(player, create_link(gm, "share.open_class", name="warden"))).context.book
    assert (book.prices["skill"], book.options["starting_points"]) == (5, 200)


def test_a_level_gained_under_the_old_rules_arrives_under_the_gms():
    (gm, _), player = create_holder(FENLAND, page="party"), Tab()
    confirm_dialog(open_link(player, create_link(gm, "share.open_class", name="warden")))
    player_key = player.send("build.choose_class", name="Warden").context.character_key
    [key] = list_keys(transfer_document(player, player_key, gm))
    gm.visit("designer").click("Edit Warden")
    [form] = (control for control in gm.html.controls if control.attributes.get("id") == "entry-form")
    gm.send("editor.update", fields=form.fields | {"name": "Fen Keeper"}, **form.arguments).click("Save").visit("party")
    assert read_stored(gm, key).document.class_name == "Fen Keeper"
    character = read_stored(transfer_document(player.click("Level up"), player_key, gm), key).document
    assert (character.class_name, character.current_level) == ("Fen Keeper", 2)
