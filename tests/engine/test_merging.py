"""Two devices, or a player and a GM, that change one document and exchange it through the tools."""

import json

import pytest

from honk.formats import backups
from honk.model.limits import MAX_VERSIONS
from honk.model.money import Money
from honk.sync.links import find_links
from tests.support.characters import make_deed, make_hero, make_pack, make_pick, read_data
from tests.support.sharing import (
    confirm_dialog,
    create_link,
    create_old_link,
    edit_metadata,
    list_keys,
    open_link,
    read_stored,
    write_backup,
)
from tests.support.tab import Tab

HOUR = 3_600_000


def create_player(premade="thief"):
    return Tab("build").send("build.open_premade", premade=premade).visit("play")


def get_key(tab, kind="character"):
    [key] = list_keys(tab, kind)
    return key


def get_document(tab, kind="character"):
    return read_stored(tab, get_key(tab, kind)).document


def get_link(tab, kind="character"):
    return create_link(tab, key=get_key(tab, kind))


def list_questions(tab):
    return list(
        dict.fromkeys(item.arguments["key"] for item in tab.html.controls if item.action == "imports.choose_side")
    )


def receive_link(tab, link, questions=()):
    """Open `link`, check that it asks exactly `questions`, and take the default."""
    assert list_questions(open_link(tab, link)) == list(questions)
    return confirm_dialog(tab)


def choose_side(tab, side):
    [control] = (item for item in tab.html.controls if item.arguments.get("side") == side)
    return tab.send(control.action, **control.arguments)


def add_gear(tab, name, **fields):
    return tab.send("inventory.open", kind="gear").submit("inventory.save", name=name, **fields)


def get_gear(tab):
    return {item.name: item.quantity for item in get_document(tab).gear}


def take_damage(tab, amount, after=None):
    """Record damage, if `after` is given an hour later than that tab's last action."""
    tab.now = max(tab.now, after.now + HOUR) if after else tab.now
    return tab.send("play.change_vitality", subject=get_key(tab), amount=str(amount))


def award_honour(gm, adventure, **bonuses):
    """Resolve an adventure with `bonuses` such as `honour_0=5` for the first character, and return the award link."""
    keys, fields = list_keys(gm), {"adventure": adventure}
    for name, bonus in bonuses.items():
        side, _, index = name.partition("_")
        fields |= {f"{side}@{keys[int(index)]}": bonus, f"spirit@{keys[int(index)]}": 10}
    gm.send("group_honour.resolve", keys=keys, fields=fields)
    return create_link(gm, "share.open_awards", keys=keys, adventure=adventure)


def list_adventures(tab):
    return [entry.adventure for entry in get_document(tab).honour.log]


def create_old_browser(file, key="character:1", replica=None, **label):
    """Return a browser in which an earlier release stored the character `file`."""
    text = json.dumps({"honk": file["honk"], "label": label, key.partition(":")[0]: file})
    return Tab("party", storage={key: (text, "")}, replica=replica)


@pytest.fixture
def devices():
    """A laptop and a phone with one character, which has 20 arrows."""
    laptop = add_gear(create_player(), "Arrows", quantity="20")
    return laptop, receive_link(Tab("play"), get_link(laptop))


@pytest.fixture
def table():
    player = create_player()
    return player, receive_link(Tab("party"), get_link(player))


def test_loot_on_one_device_and_damage_on_another_are_both_kept(devices):
    laptop, phone = devices
    add_gear(laptop, "Crown")
    receive_link(laptop, get_link(take_damage(phone, 1)))
    assert (get_gear(laptop)["Crown"], get_document(laptop).play.damage) == (1, 1)


def test_a_players_rope_keeps_the_gms_damage_and_no_later_link_asks(table):
    player, gm = table
    take_damage(gm, 9)
    for name in ("Rope", "Lamp", "Map"):
        receive_link(gm, get_link(add_gear(player, name)))
        assert (get_gear(gm)[name], get_document(gm).play.damage) == (1, 9)


def test_the_gms_rules_and_the_players_level_are_both_kept(table):
    player, gm = table
    player.send("build.level_up")
    gm.visit("house-rules").fill("prices-boost", "4").visit("party").send("party.apply_rules")
    receive_link(player, get_link(gm))
    assert (player.character.level, player.career.book.prices["boost"]) == (2, 4)


def test_crossed_links_agree_on_the_later_edit_and_ask_once(devices):
    laptop, phone = devices
    laptop_link, phone_link = get_link(take_damage(laptop, 3)), get_link(take_damage(phone, 5, after=laptop))
    receive_link(receive_link(laptop, phone_link, ["play/damage"]), phone_link)
    receive_link(receive_link(phone, laptop_link, ["play/damage"]), get_link(laptop))
    assert [get_document(tab).play.damage for tab in devices] == [5, 5]


def test_an_answer_against_the_default_reaches_the_other_device_without_a_question(devices):
    laptop, phone = devices
    take_damage(laptop, 3)
    confirm_dialog(choose_side(open_link(laptop, get_link(take_damage(phone, 5, after=laptop))), "local"))
    assert get_document(receive_link(phone, get_link(laptop))).play.damage == 3


def test_one_hit_recorded_by_two_people_is_no_conflict_then_or_later(table):
    player, gm = table
    receive_link(take_damage(gm, 4), get_link(take_damage(player, 4)))
    assert get_document(receive_link(gm, get_link(take_damage(player, 1, after=gm)))).play.damage == 5


def test_what_a_merge_discards_outlasts_later_edits_and_can_be_restored(devices):
    laptop, phone = devices
    receive_link(take_damage(laptop, 3), get_link(take_damage(phone, 5, after=laptop)), ["play/damage"])
    for number in range(MAX_VERSIONS + 5):
        laptop.now += HOUR
        laptop.send("build.set_portrait", value=f"data:image/jpeg;base64,A{number}")
    controls = laptop.send("roster.open_versions").html.controls
    [control] = (item for item in controls if ":merge-" in item.arguments.get("version_key", ""))
    assert "Has what an update discarded Restore Damage: 5 → 3" in laptop.text
    assert laptop.send(control.action, **control.arguments).character.play.damage == 3


def test_quantities_and_money_add_up_and_stop_at_0(devices):
    laptop, phone = devices
    for tab, amount in ((laptop, "10"), (phone, "12")):
        tab.click(*["One less: Arrows"] * 4).submit("inventory.change_money", amount=amount, spend="yes")
    links = get_link(laptop), get_link(phone)
    for tab, link in zip((phone, laptop), links, strict=True):
        assert (get_gear(receive_link(tab, link))["Arrows"], tab.character.money) == (12, (Money("silver", 0),))
        tab.submit("inventory.change_money", amount="5")
    assert receive_link(laptop, get_link(phone)).character.money == (Money("silver", 10),)


def test_an_edit_beats_a_deletion_and_an_undone_deletion_is_not_counted_twice(devices):
    laptop, phone = devices
    laptop.click("One less: Arrows")
    phone.click("Arrows", "Remove")
    assert get_gear(receive_link(Tab("play"), get_link(phone)).visit("play")).get("Arrows") is None
    assert get_gear(receive_link(laptop, get_link(phone)))["Arrows"] == 19
    assert get_gear(receive_link(laptop, get_link(phone.send("shell.undo"))))["Arrows"] == 19


def test_notes_changed_on_both_devices_are_both_kept_and_asked_about_once(devices):
    laptop, phone = devices
    receive_link(phone, get_link(laptop.fill("notes", "Owes the miller.")))
    laptop.fill("notes", "Owes the miller.\nThe key is red.")
    phone.now += HOUR
    receive_link(laptop, get_link(phone.fill("notes", "Owes the miller.\nBo lies.")), ["notes"])
    receive_link(laptop, get_link(phone.fill("notes", "Owes the miller.\nBo never lies.")))
    assert laptop.character.notes == "Owes the miller.\nThe key is red.\nBo never lies."


def test_two_players_with_one_ready_made_character_get_only_their_own_awards():
    players, gm = [create_player(), create_player()], Tab("party")
    for player in players:
        receive_link(gm, get_link(player))
    link = award_honour(gm, "Mire", honour_0=5, corruption_1=8)
    logs = [get_document(receive_link(player, link)).honour.log for player in players]
    assert [[(entry.side, entry.bonus) for entry in log] for log in logs] == [[("honour", 5)], [("corruption", 8)]]


def test_a_format_2_award_is_not_matched_by_name_with_another_id():
    player = create_player()
    award = {"id": "someoneelse", "name": player.character.name, "honour": {"log": [make_deed(5, 19, id="deed1")]}}
    own_award = award | {"id": player.character.id, "honour": {"log": [make_deed(2, 19, id="deed2")]}}
    receive_link(player, create_old_link("awards", {"honk": 2, "awards": [award]}))
    assert get_document(player).honour is None
    receive_link(player, create_old_link("awards", {"honk": 2, "awards": [award, own_award]}))
    assert [entry.bonus for entry in get_document(player).honour.log] == [2]


def test_a_player_added_by_name_is_joined_with_that_players_link():
    player, gm = create_player(), Tab("party")
    gm.send("group_honour.add_player", fields={"name": player.character.name, "spirit": "11"})
    award_honour(gm, "Mire", honour_0=5)
    assert len(list_keys(open_link(gm, get_link(player)).click("Keep both"))) == 2
    open_link(gm.send("shell.undo"), get_link(player)).click("Join them")
    assert (get_document(gm).class_name, get_document(gm).id) == ("Thief", player.character.id)
    receive_link(player, award_honour(gm, "Weir", honour_0=1))
    assert (list_adventures(player), get_document(player).honour.spirit) == (["Mire", "Weir"], 11)


def test_the_next_award_link_makes_good_a_missed_one_with_loot_and_corrections(table):
    player, gm = table
    award_honour(gm, "Mire", honour_0=5)
    take_damage(add_gear(gm.visit("play"), "Crown").visit("party"), 2)
    receive_link(player, award_honour(gm, "Weir", honour_0=2))
    assert (list_adventures(player), get_gear(player)["Crown"], player.character.play.damage) == (
        ["Mire", "Weir"],
        1,
        2,
    )
    receive_link(gm, get_link(player))
    assert "Nobody has an award" in gm.send("share.open_awards", keys=list_keys(gm)).notice
    gm.send("honour.open_entry", key=get_key(gm), entry_id=get_document(gm).honour.log[0].id).click("Remove entry")
    link = award_honour(gm, "Ford", honour_0=1)
    assert "Weir" not in repr(find_links(link))
    assert list_adventures(receive_link(player, link)) == ["Weir", "Ford"]
    assert get_document(player).honour == get_document(gm).honour


def test_the_gms_second_device_does_not_count_as_the_player(table):
    _, gm = table
    award_honour(gm, "Mire", honour_0=5)
    second_device = receive_link(Tab("party"), get_link(gm))
    receive_link(gm, get_link(second_device))
    for tab in (gm, second_device):
        assert "Mire" in repr(find_links(create_link(tab, "share.open_awards", keys=list_keys(tab))))


def test_an_award_link_has_nothing_that_a_player_wrote(table):
    player, gm = table
    player.visit("honour").fill("honour-spirit", "9").submit("honour.log_deed", bonus="1", note="My secret")
    receive_link(gm, get_link(add_gear(player.visit("play"), "Ring", note="Stolen").fill("notes", "Diary")))
    gm.visit("play").click("One more: Ring").fill("notes", "Diary, read")
    gm.send("honour.open_entry", key=get_key(gm), entry_id=get_document(gm).honour.log[0].id)
    gm.submit("honour.save_entry", bonus="3").send(
        "build.buy", level=1, pick=json.dumps(make_pick("skill", "Lore", "gm", why="A tutor"))
    )
    link = create_link(gm, "share.open_awards", keys=list_keys(gm))
    assert [word for word in ("secret", "Stolen", "Diary", "A tutor") if word in repr(find_links(link))] == ["A tutor"]
    for tab in (receive_link(player, link), receive_link(gm, get_link(player))):
        character = get_document(tab)
        assert (character.honour.log[0].bonus, character.honour.log[0].note) == (3, "My secret")
        assert (character.gear[-1].quantity, character.gear[-1].note) == (2, "Stolen")


def test_a_granted_talent_brings_its_definition(table):
    player, gm = table
    gm.open_files(make_pack(id="fen", talents=[{"name": "Fen Sense", "pool": {"size": 3}}]))
    gm.send("build.buy", level=1, pick=json.dumps(make_pick("talent", "Fen Sense", "gm", why="A gift")))
    receive_link(player.send("build.level_up"), create_link(gm, "share.open_awards", keys=list_keys(gm)))
    assert (player.character.level, player.career.book.talents["fen-sense"].pool.size) == (2, 3)


def test_restoring_a_version_takes_back_a_purchase_and_leaves_the_gms_awards(table):
    player, gm = table
    player.now += HOUR
    player.send("build.level_up").send("build.buy", level=2, pick=json.dumps(make_pick("proficiency", "Maul")))
    player.visit("play").submit("inventory.change_money", amount="4", spend="yes")
    gm.send("build.buy", level=1, pick=json.dumps(make_pick("adjust", "points", amount=10)))
    add_gear(gm.visit("play"), "Crown").submit("inventory.change_money", amount="100")
    receive_link(player, award_honour(gm.visit("party"), "Mire", honour_0=5))
    player.send("roster.open_versions").click("Restore")
    for tab in (player, receive_link(gm, get_link(player))):
        character = get_document(tab)
        assert (character.level, character.get_level(2).picks, character.money) == (1, (), (Money("silver", 114),))
        assert (list_adventures(tab), character.get_level(1).picks[-1].amount, get_gear(tab)["Crown"]) == (
            ["Mire"],
            10,
            1,
        )


def test_entries_that_were_corrected_in_format_1_are_asked_about_and_not_doubled():
    def make_file(bonus, reason):
        grant = make_pick("adjust", "points", amount=10, why=reason)
        return make_hero(grant, name="Maud", honour={"spirit": 9, "log": [make_deed(1, 12), make_deed(bonus, 15)]})

    gm, player = (
        create_old_browser(make_file(2, "A boon")),
        create_old_browser(make_file(3, "The queen's boon"), "character:2"),
    )
    link = get_link(player)
    assert [key.rpartition("/")[2] for key in list_questions(open_link(gm, link))] == ["pick", "bonus"]
    receive_link(confirm_dialog(gm), link)
    for tab in (gm, confirm_dialog(open_link(player, get_link(gm)))):
        character = get_document(tab)
        assert [entry.bonus for entry in character.honour.log] == [1, 3]
        assert [pick.why for pick in character.get_level(1).picks if pick.id] == ["The queen's boon"]


def test_the_vectors_of_format_2_still_say_which_copy_is_newer():
    file = make_hero(honk=2, id="maud", gear=[{"name": "Rope"}, {"name": "Arrows", "quantity": 20}], play={"damage": 3})
    later = file | {"level": 2, "gear": [{"name": "Arrows", "quantity": 16}], "play": {}}
    player = create_old_browser(later | {"versions": {"build": {"p": 2}, "play": {"p": 2}}})
    gm = create_old_browser(file | {"notes": "Seen", "versions": {"build": {"p": 1}, "story": {"g": 1}}})
    gm_link = get_link(gm)
    for tab in (receive_link(gm, get_link(player)), receive_link(player, gm_link), receive_link(gm, gm_link)):
        character = get_document(tab)
        assert (character.level, get_gear(tab), character.play.damage, character.notes) == (
            2,
            {"Arrows": 16},
            0,
            "Seen",
        )


def test_copies_that_diverged_in_format_2_keep_both_changes():
    file = make_hero(honk=2, id="maud")
    gm = create_old_browser(file | {"play": {"damage": 9}, "versions": {"play": {"g": 1}}})
    receive_link(gm, create_old_link("character", file | {"gear": [{"name": "Rope"}], "versions": {"play": {"p": 1}}}))
    assert (get_gear(gm), get_document(gm).play.damage) == ({"Rope": 1}, 9)


def test_an_award_resolved_in_format_2_can_still_be_sent():
    log = [make_deed(1, 12, id="own", sequence=1, note="Secret"), make_deed(5, 19, id="given", sequence=2)]
    file = make_hero(honk=2, id="maud", honour={"spirit": 9, "log": log[:1]}, versions={"own": {"p": 1}})
    gm_file = file | {"honour": {"spirit": 9, "log": log}, "versions": {"own": {"p": 1}, "given": {"g": 1}}}
    link = create_link(create_old_browser(gm_file, replica="g", received=1), "share.open_awards", keys=["character:1"])
    assert "Secret" not in repr(find_links(link))
    assert [entry.id for entry in get_document(receive_link(create_old_browser(file), link)).honour.log] == [
        "own",
        "given",
    ]


@pytest.mark.parametrize("goes_back_by", ["backup", "undo"])
def test_loot_added_after_going_back_in_time_reaches_the_gm_and_outlasts_an_old_link(table, goes_back_by):
    player, gm = table
    backup = write_backup(player.storage)
    receive_link(player, get_link(take_damage(gm, 1)))
    old_link = get_link(add_gear(add_gear(player, "Rope"), "Lamp"))
    receive_link(gm, old_link)
    if goes_back_by == "backup":
        player.send("roster.delete").send("roster.empty_bin")
        confirm_dialog(player.open_files(backup)).send("shell.open_character", key=get_key(player))
    else:
        player.send("shell.undo").send("shell.undo").send("shell.undo")
    assert "Adds Crown" in open_link(gm, get_link(add_gear(player, "Crown"))).text
    for tab in (confirm_dialog(gm), receive_link(player, old_link)):
        assert get_gear(tab)["Crown"] == 1


def test_a_pack_edited_on_two_devices_keeps_both_skills_and_numbers_a_shared_name():
    def add_skill(tab, name, text=""):
        tab.visit("house-rules").send("editor.open_pack", value=get_key(tab, "pack")).send(
            "editor.create", section="skills"
        )
        [form] = (control for control in tab.html.controls if control.attributes.get("id") == "entry-form")
        return tab.send("editor.update", fields=form.fields | {"name": name, "text": text}, **form.arguments).click(
            "Save"
        )

    laptop = Tab("house-rules").fill("prices-boost", "5")
    phone = receive_link(Tab("house-rules"), get_link(laptop, "pack"))
    add_skill(add_skill(add_skill(laptop, "Sailing"), "Diving", "Deep"), "Rowing")
    add_skill(add_skill(add_skill(phone, "Flying"), "Diving", "High"), "Rowing")
    links = get_link(laptop, "pack"), get_link(phone, "pack")
    packs = [get_document(receive_link(tab, link), "pack") for tab, link in zip((phone, laptop), links, strict=True)]
    assert sorted(skill.name for skill in packs[0].skills) == ["Diving", "Diving 2", "Flying", "Rowing", "Sailing"]
    assert (set(packs[0].skills), packs[0].revision) == (set(packs[1].skills), packs[1].revision)
    receive_link(laptop, get_link(phone, "pack")).send("roster.open_versions", key=get_key(laptop, "pack"))
    assert "Removes the Skill Flying" in laptop.text


def test_a_pack_of_format_2_is_replaced_by_a_later_revision_unless_its_holder_edited_it():
    pack = make_pack(honk=2, id="fen", revision=3, skills=[{"name": "Sailing"}])
    link = create_old_link("pack", pack | {"revision": 4, "skills": [{"name": "Flying"}]})
    player = receive_link(create_old_browser(pack, "pack:1", saved=5, received=5), link)
    author = confirm_dialog(open_link(create_old_browser(pack, "pack:1", saved=5), link))
    names = [
        sorted(skill.name for skill in get_document(tab, "pack").skills) for tab in (player, receive_link(author, link))
    ]
    assert names == [["Flying"], ["Flying", "Sailing"]]


def test_an_encounter_edited_on_two_devices_keeps_both_npcs_and_has_versions():
    laptop = Tab("encounters").submit("encounters.create_npcs", concept="guard")
    phone = confirm_dialog(Tab("encounters").open_files(write_backup(laptop.storage)))
    phone.send("encounters.open", key=get_key(phone, "encounter")).submit("encounters.create_npcs", concept="archer")
    subject = f"{get_key(laptop, 'encounter')}|{get_document(laptop, 'encounter').combatants[0].id}"
    laptop.submit("encounters.create_npcs", concept="scout").send("play.change_vitality", subject=subject, amount="2")
    phone.send("encounters.set_initiative", row=subject.partition("|")[2], value="7")
    assert list_questions(laptop.open_files(write_backup(phone.storage))) == []
    rows = get_document(confirm_dialog(laptop), "encounter").combatants
    assert sorted((row.name, row.initiative, row.play.damage) for row in rows) == [
        ("Archer", None, 0),
        ("Guard", 7, 2),
        ("Scout", None, 0),
    ]
    assert "Removes the combatant Archer" in laptop.click("Versions").text


def test_a_changed_portrait_arrives_and_no_other_link_undoes_it(devices):
    def get_whole_link(tab):
        return tab.send("share.open").fill("share-whole", "yes").html.find_element("link")["value"]

    laptop, phone = devices
    old_link = get_whole_link(laptop.send("build.set_portrait", value="data:image/jpeg;base64,OLD"))
    receive_link(phone, old_link)
    laptop.send("build.set_portrait", value="data:image/jpeg;base64,NEW")
    assert receive_link(phone, get_link(add_gear(laptop, "Rope"))).character.portrait.endswith("OLD")
    assert "Replaces the portrait" in open_link(phone, get_whole_link(laptop)).text
    assert receive_link(confirm_dialog(phone), old_link).character.portrait.endswith("NEW")


def test_the_preview_lists_exactly_what_changes(devices):
    laptop, phone = devices
    long_notes = "\n".join(f"Line {number} of a long story." for number in range(200))
    receive_link(phone, get_link(add_gear(laptop, "Rope").fill("notes", f"{long_notes}\nThe last line.")))
    phone.click(*["One less: Arrows"] * 4).fill("notes", long_notes).click("Rope").submit("inventory.save", name="Cord")
    text = open_link(add_gear(laptop, "Crown"), get_link(phone)).text
    changes = text[text.index("Thief, level 1 Update Legal") + 28 :].partition(laptop.character.name)[0]
    assert changes == "Changes Arrows Quantity: 20 → 16 Renames Rope to Cord Notes: removes “The last line.” "


def test_a_rule_update_gives_old_and_new_values():
    talent = {"name": "Sea Legs", "styles": ["Tides"], "actions": [{"name": "Surge", "dice": {"base": 1}}]}
    pack = make_pack(
        id="fen", revision=1, talents=[talent], classes=[{"name": "Pilot", "picks": [make_pick("talent", "Sea Legs")]}]
    )
    tab = Tab("build").open_files(pack).send("build.choose_class", name="Pilot")
    changed = talent | {"styles": ["Storms"], "actions": [{"name": "Surge", "dice": {"base": 2}}]}
    text = confirm_dialog(tab.open_files(pack | {"revision": 2, "talents": [changed]})).click("See the difference").text
    assert "spells of: removes “Tides” Its points pay for spells of: adds “Storms”" in text
    assert "Surge › Number of dice › Start with: 1 → 2" in text


def test_a_saved_file_that_was_edited_by_hand_is_an_edit_like_any_other(devices):
    laptop, phone = devices
    file = json.loads(add_gear(laptop, "Rope").send("share.save_file").reply["download"]["text"])
    file["gear"] = [*file["gear"][:-2], {"name": "Arrows", "quantity": 25}, {"name": "Crown"}]
    file["attributes"]["ST"] = 17
    laptop.click("One less: Arrows")
    assert list_questions(laptop.open_files(file)) == []
    assert confirm_dialog(laptop).character.attributes["ST"] == 17
    confirm_dialog(laptop.open_files(file))
    gear = get_gear(receive_link(phone, get_link(laptop)))
    assert (gear["Arrows"], gear["Crown"], "Rope" in gear) == (24, 1, False)


def test_a_file_without_its_metadata_doubles_nothing(devices):
    laptop, _ = devices
    file, gear = json.loads(laptop.send("share.save_file").reply["download"]["text"]), get_gear(laptop)
    del file["sync"]
    assert laptop.open_files(file).notice.endswith("is here already.")
    assert (get_gear(laptop), laptop.character.money) == (gear, (Money("silver", 14),))


def test_two_tabs_that_accept_one_link_at_once_store_one_character():
    link, first = get_link(create_player()), Tab("characters")
    second = open_link(Tab("characters", storage=first.storage, replica=first.replica), link)
    confirm_dialog(open_link(first, link))
    [control] = (control for control in second.html.controls if "data-confirm" in control.attributes)
    assert "Here already" in second.send(control.action, catch_up=False, **control.arguments).text
    assert len(list_keys(first)) == 1


def test_a_backup_that_is_cut_off_among_its_versions_says_so():
    backup = write_backup(create_player().send("build.level_up").storage)
    assert "stops too soon" not in Tab("characters").open_files(backup).text
    assert "stops too soon, among the earlier versions" in Tab("characters").open_files(backup[:-300]).text


def test_a_restore_brings_newer_private_notes_and_never_appends_older_ones(table):
    _, gm = table
    old_backup = write_backup(edit_metadata(gm, get_key(gm), private_notes="A traitor").storage)
    other = confirm_dialog(Tab("party").open_files(old_backup))
    edit_metadata(gm, get_key(gm), private_notes="Loyal").open_files(old_backup)
    confirm_dialog(other.open_files(write_backup(gm.storage)))
    assert [read_stored(tab, get_key(tab)).metadata.private_notes for tab in (gm, other)] == ["Loyal", "Loyal"]


def test_the_private_notes_in_a_backup_of_format_2_are_asked_about():
    file = make_hero(honk=2, id="maud")
    backup = write_backup(create_old_browser(file, private_notes="A traitor").storage)
    gm = create_old_browser(file, private_notes="Loyal").open_files(backup)
    assert list_questions(gm) == ["private_notes"]
    assert read_stored(confirm_dialog(gm), get_key(gm)).metadata.private_notes == "Loyal"


def test_a_backup_past_the_limit_of_characters_still_restores_its_packs(monkeypatch):
    monkeypatch.setattr(backups, "MAX_BACKUP_RECORDS", 2)
    source = Tab("characters").open_files(*(make_hero(name=name) for name in "ABC"), make_pack(skills=[]))
    tab = Tab("characters").open_files(write_backup(source.storage))
    assert "Left out: the last 1 character." in tab.text
    assert (len(list_keys(confirm_dialog(tab))), len(list_keys(tab, "pack"))) == (2, 1)


@pytest.mark.parametrize(
    ("text", "amounts"),
    [
        ("12 silver", {"silver": 12}),
        (" Silver 12 ", {"Silver": 12}),
        ("3 gold, 1,200 silver and 5 copper pieces.", {"gold": 3, "silver": 1200, "copper pieces": 5}),
        ("12gp 3sp", {"gp": 12, "sp": 3}),
        ("gold: 3; écus: 4", {"gold": 3, "écus": 4}),
        *(
            (text, {})
            for text in ("12", "2.5 gold", "-3 gold", "3 gold, 2 of them fake", "owes 5", "1 gp, 2 GP", "lots")
        ),
    ],
)
def test_money_that_was_stored_as_text_becomes_amounts_or_stays_as_a_note(text, amounts):
    character = read_data(make_hero(money=text))
    assert {money.name: money.amount for money in character.money} == amounts
    assert character.money_note == ("" if amounts else text)


def test_money_is_added_and_spent_by_currency():
    tab = create_player().submit("inventory.change_money", amount="1,000", currency=" Gold ")
    tab.submit("inventory.change_money", amount="4", currency="SILVER", spend="yes")
    assert "Money 10 silver, 1,000 Gold" in tab.text
    assert "cannot spend 11" in tab.submit("inventory.change_money", amount="11", spend="yes").notice
    assert tab.send("shell.undo").character.money == (Money("silver", 14), Money("Gold", 1000))


def get_awards(gm):
    return create_link(gm, "share.open_awards", keys=list_keys(gm))


def save_file(tab, kind="character"):
    return tab.send("share.save_file", key=get_key(tab, kind)).reply["download"]["text"]


def open_revision(tab, file, **options):
    tab.now += 60_000
    return confirm_dialog(tab.open_files(file, **options))


@pytest.mark.parametrize(("used_count", "added_again", "expected"), [(3, 0, 1), (0, 0, 1), (1, 2, 3)])
def test_loot_that_was_removed_stays_removed_when_the_gm_gives_more(table, used_count, added_again, expected):
    player, gm = table
    receive_link(player, get_awards(add_gear(gm.visit("play"), "Potion", quantity="3")))
    player.click(*["One less: Potion"] * used_count, "Potion", "Remove")
    if added_again:
        add_gear(player, "Potion", quantity=str(added_again))
    link = get_awards(add_gear(gm, "Potion"))
    assert get_gear(receive_link(receive_link(player, link), link))["Potion"] == expected
    assert get_gear(receive_link(gm, get_link(player)))["Potion"] == expected


def test_gear_that_takes_the_former_name_of_other_gear_keeps_its_identity(table):
    player, gm = table
    add_gear(player, "Vial").click("Vial").submit("inventory.save", name="Vial of flying")
    receive_link(gm, get_link(add_gear(player, "Vial", quantity="5")))
    player.click("Vial of flying", "Remove")
    receive_link(player, get_awards(gm.visit("play").click("One more: Vial")))
    assert [item.quantity for item in get_document(player).gear if "Vial" in item.name] == [6]


def test_a_note_survives_an_edit_on_a_device_that_got_the_gear_from_an_award(table):
    player, gm = table
    phone = receive_link(Tab("play"), get_link(player))
    receive_link(gm, get_link(add_gear(player, "Ring", note="From mum")))
    receive_link(phone, get_awards(gm.visit("play").click("One more: Ring"))).click("One less: Ring")
    phone_link = get_link(phone)
    for tab in (receive_link(phone, get_link(player)), receive_link(player, phone_link)):
        assert [(item.quantity, item.note) for item in get_document(tab).gear if item.name == "Ring"] == [
            (1, "From mum")
        ]


@pytest.mark.parametrize(
    ("edited", "expected"), [("Debt: 10", {"Debt: 10", "Debt: 100", "Cursed"}), ("", {"Debt: 100", "Cursed"})]
)
def test_notes_that_one_side_shortened_and_the_other_extended_are_asked_about(devices, edited, expected):
    laptop, phone = devices
    receive_link(phone, get_link(laptop.fill("notes", "Debt: 100"))).fill("notes", "Debt: 100\nCursed")
    receive_link(phone, get_link(laptop.fill("notes", edited)), ["notes"])
    assert set(get_document(phone).notes.split("\n")) == expected


def test_going_back_to_an_older_link_keeps_the_awards(table):
    player, gm = table
    old_link = get_link(player)
    receive_link(player, award_honour(gm, "Mire", honour_0=5))
    assert "Go back to this copy" not in open_link(player, old_link).text
    open_link(add_gear(player.send("shell.close_dialog"), "Mistake"), old_link).click("Go back to this copy")
    assert (list_adventures(player), "Mistake" in get_gear(player)) == (["Mire"], False)


def test_a_version_takes_back_the_holders_own_gear_in_a_browser_restored_from_a_backup():
    player = create_player()
    player.now += HOUR
    restored = confirm_dialog(Tab("characters").open_files(write_backup(add_gear(player, "Mistake").storage)))
    assert "Mistake" not in get_gear(restored.send("roster.open_versions", key=get_key(restored)).click("Restore"))


def test_each_revision_of_a_saved_file_replaces_the_one_before():
    player = add_gear(create_player(), "Arrows", quantity="20")
    file = json.loads(save_file(player))
    file["gear"].append({"name": "Crown"})
    for name, quantity in [("Maud", 25), ("Maude", 25), ("Maud", 30), ("Maud", 25), ("Maud", 20)]:
        file["name"], file["gear"][-2]["quantity"] = name, quantity
        gear = get_gear(open_revision(player, file))
        assert (get_document(player).name, gear["Arrows"], gear["Crown"]) == (name, quantity, 1)
    player.click("One less: Arrows")
    file["gear"][-1]["name"], file["gear"][-2]["quantity"] = "Tiara", 22
    gear = get_gear(open_revision(player, file))
    assert (gear["Arrows"], gear["Tiara"], "Crown" in gear) == (21, 1, False)


def test_each_revision_of_a_hand_written_character_is_the_default():
    file = make_hero(name="Maud", gear=[{"name": "Arrows", "quantity": 20}], notes="Age 1")
    tab = Tab("build").open_files(file)
    for value in (15, 16, 15, 14):
        file |= {"attributes": file["attributes"] | {"ST": value}, "notes": f"Age {value}"}
        file["gear"][0]["quantity"] = value
        character = get_document(open_revision(tab, file))
        assert (character.attributes["ST"], get_gear(tab), character.notes) == (
            value,
            {"Arrows": value},
            f"Age {value}",
        )


@pytest.mark.parametrize(("gm_vector", "questions"), [({"p": 1}, []), ({"p": 1, "g": 1}, ["amount"])])
def test_the_gms_money_adds_to_what_the_player_reached_in_format_2(gm_vector, questions):
    file = make_hero(honk=2, id="0123456789abcdef", name="Maud")
    player = create_old_browser(file | {"money": "200 silver", "versions": {"play": {"p": 2}}})
    gm = create_old_browser(file | {"money": "14 silver", "versions": {"play": gm_vector}})
    player_link = get_link(player)
    link = get_awards(
        gm.visit("play").send("shell.open_character", key=get_key(gm)).submit("inventory.change_money", amount="10")
    )
    for tab, incoming in ((player, link), (gm.visit("party"), player_link)):
        assert [key.rpartition("/")[2] for key in list_questions(open_link(tab, incoming))] == questions
        assert get_document(confirm_dialog(tab)).money == (Money("silver", 210),)
    assert get_document(receive_link(player, get_link(gm))).money == (Money("silver", 210),)


@pytest.mark.parametrize("is_removal_sent", [True, False])
def test_new_loot_with_the_name_of_removed_loot_counts_afresh(table, is_removal_sent):
    player, gm = table
    receive_link(player, get_awards(add_gear(gm.visit("play"), "Torch", quantity="3"))).click(*["One less: Torch"] * 3)
    if is_removal_sent:
        receive_link(gm, get_link(player.click("Torch", "Remove")))
    else:
        gm.click("Torch", "Remove")
    assert get_gear(receive_link(player, get_awards(add_gear(gm, "Torch", quantity="2"))))["Torch"] == 2
    assert get_gear(receive_link(gm, get_link(player)))["Torch"] == 2


def test_going_back_reverts_the_players_other_device_and_not_the_gm(table):
    laptop, gm = table
    old_link = get_link(laptop)
    phone = receive_link(receive_link(Tab("play"), old_link), get_awards(add_gear(gm.visit("play"), "Crown")))
    receive_link(laptop, get_link(add_gear(phone, "Mistake")))
    gear = get_gear(open_link(laptop, old_link).click("Go back to this copy"))
    assert ("Crown" in gear, "Mistake" in gear) == (True, False)


def test_a_version_brings_back_the_holders_own_deed():
    player = create_player()
    award_honour(player, "Mire", honour_0=1)
    player.now += HOUR
    player.send("honour.open_entry", key=get_key(player), entry_id=get_document(player).honour.log[0].id)
    player.click("Remove entry").send("roster.open_versions", key=get_key(player))
    restore = next(control for control in player.html.controls if control.action == "roster.restore_version")
    assert list_adventures(player.send(restore.action, **restore.arguments)) == ["Mire"]


def test_a_later_revision_of_a_saved_file_brings_back_what_an_earlier_one_lacked():
    player = create_player()
    file = json.loads(save_file(player))
    full_gear = [*file["gear"], {"name": "Crown"}]
    for number, gear in enumerate([full_gear, full_gear[1:-1], full_gear]):
        open_revision(player, file | {"name": f"Maud {number}", "gear": gear})
        assert get_gear(player) == {item["name"]: item.get("quantity", 1) for item in gear}
    assert get_document(open_revision(player, file)).name == "Maud 2"


def test_redoing_an_award_keeps_a_redone_edit_whose_undo_was_shared(table):
    player, gm = table
    receive_link(add_gear(player, "Rope"), award_honour(gm, "Mire", honour_0=5))
    receive_link(gm, get_link(player.send("shell.undo").send("shell.undo")))
    receive_link(gm, get_link(player.send("shell.redo").send("shell.redo")))
    assert "Rope" in get_gear(receive_link(player, get_link(gm)))


def test_redoing_an_award_gives_its_value_to_a_field_that_a_redone_edit_changed(table):
    player, gm = table
    receive_link(gm, get_link(take_damage(player, 3)))
    receive_link(player, get_awards(take_damage(gm, 4)))
    for action in ("shell.undo", "shell.undo", "shell.redo", "shell.redo"):
        player.send(action)
    assert [get_document(tab).play.damage for tab in (player, receive_link(gm, get_link(player)))] == [7, 7]


def test_gear_that_was_removed_is_not_added_to_its_replacement(devices):
    laptop, phone = devices
    add_gear(laptop.click("Arrows", "Remove"), "Arrows", quantity="30")
    assert get_gear(receive_link(laptop, get_link(phone.click("One less: Arrows"))))["Arrows"] == 30
    assert get_gear(receive_link(phone, get_link(laptop)))["Arrows"] == 30


@pytest.mark.parametrize("laptop_takes_award", [True, False])
def test_loot_that_both_devices_removed_is_subtracted_once(table, laptop_takes_award):
    laptop, gm = table
    receive_link(laptop, get_awards(add_gear(gm.visit("play"), "Potion", quantity="3")))
    phone = receive_link(Tab("play"), get_link(laptop)).click("Potion", "Remove")
    laptop.click("Potion", "Remove")
    link = get_awards(add_gear(gm, "Potion", quantity="5"))
    if laptop_takes_award:
        receive_link(laptop, link)
    assert get_gear(receive_link(laptop, get_link(receive_link(phone, link))))["Potion"] == 5


def test_loot_stays_removed_after_another_item_of_its_name_is_removed_too(table):
    player, gm = table
    receive_link(player, get_awards(add_gear(gm.visit("play"), "Potion", quantity="3"))).click("Potion", "Remove")
    add_gear(player, "Potion").click("Potion", "Remove")
    assert get_gear(receive_link(player, get_awards(add_gear(gm, "Potion"))))["Potion"] == 1
