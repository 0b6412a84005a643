"""Preparing and running encounters."""

import pytest

from honk.app.lookups import get_encounter
from honk.app.roster import list_player_summaries
from honk.app.tools.encounters import row_view
from honk.app.tools.encounters.npc_groups import number_row_names, parse_npc_group
from honk.app.tools.encounters.records import list_npc_summaries
from honk.app.tools.encounters.turn_order import order_combatants
from tests.support.characters import BOOK, make_hero, make_honour_record, make_pick
from tests.support.sharing import confirm_dialog, write_backup
from tests.support.stored_records import store_file
from tests.support.tab import Tab

FLEXIBLE = make_pick("combat", "Simple Flexible")


def add_npcs(tab, concept, strength="Minion", **fields):
    return tab.submit("encounters.create_npcs", concept=concept, strength=strength, **fields)


def get_open_encounter(tab):
    return get_encounter(tab.context)


def get_row(tab, name):
    return next(row for row in get_open_encounter(tab).combatants if row.name == name)


def get_subject(tab, name):
    return f"{tab.context.selection.encounter}|{get_row(tab, name).id}"


def list_row_names(tab):
    return [row.name for row in order_combatants(get_open_encounter(tab))]


def get_turn(tab):
    encounter = get_open_encounter(tab)
    return encounter.round, next(row.name for row in encounter.combatants if row.id == encounter.turn)


def hit_row(tab, name, amount, **fields):
    return tab.send("play.change_vitality", subject=get_subject(tab, name), fields={"amount": amount, **fields})


@pytest.fixture
def fight():
    """Three orcs of 15 Vitality and the player's Ash, with the initiatives 5, 9, 7 and 6."""
    tab = Tab("encounters")
    tab.player_key = store_file(tab, make_hero(FLEXIBLE, name="Ash"))
    tab.npc_key = store_file(tab, make_hero(FLEXIBLE, name="Orc", npc={"points": 25}))
    for _ in range(3):
        tab.send("encounters.add_character", key=tab.npc_key)
    tab.click("Add the party")
    for row, initiative in zip(get_open_encounter(tab).combatants, "5976", strict=True):
        tab.fill(f"initiative-{row.id}", initiative)
    return tab


def test_three_forms_make_a_boss_two_lieutenants_and_five_guards_from_three_stat_blocks():
    tab = Tab("encounters")
    add_npcs(tab, "a bandit chief", "Boss")
    add_npcs(tab, "lieutenant", "Veteran", count="2")
    add_npcs(tab, "5 guards")
    assert list_row_names(tab) == ["Bandit chief", "Lieutenant 1", "Lieutenant 2", *(f"Guard {n}" for n in range(1, 6))]
    careers = [tab.context.evaluate_career(tab.context.get_character(key)) for key in list_npc_summaries(tab.context)]
    assert [(career.character.npc.points, career.get_verdict()) for career in careers] == [
        (25, "legal"),
        (110, "legal"),
        (230, "legal"),
    ]
    assert list_player_summaries(tab.context) == {}
    assert (tab.reply["focus"], len(tab.documents)) == ("npc-concept", 4)


def test_one_undo_takes_back_the_npc_and_the_encounter_that_it_made():
    tab = add_npcs(Tab("encounters"), "5 guards").send("shell.undo")
    assert tab.documents == {}
    assert len(list_row_names(tab.send("shell.redo"))) == 5


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"concept": "5 × guard"}, ("guard", None, "Guard", 5, 60)),
        ({"concept": "3x thieves", "points": "200"}, ("", "Thief", "Thief", 3, 200)),
        ({"concept": "2 priests of Set"}, ("priest of Set", None, "Priest of Set", 2, 60)),
        ({"concept": "2 xorn"}, ("xorn", None, "Xorn", 2, 60)),
        ({"concept": "7 foot ogre", "count": "1", "name": " Grum "}, ("7 foot ogre", None, "Grum", 1, 60)),
        ({}, ("", None, "", 1, 60)),
    ],
)
def test_the_form_reads_counts_plurals_and_classes(fields, expected):
    group = parse_npc_group({"strength": "Regular"} | fields, BOOK)
    assert (group.concept, group.class_name, group.name, group.row_count, group.points) == expected


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"count": "101"}, "How many is 101; the maximum is 100."),
        ({"count": "0"}, "How many is 0; the minimum is 1."),
        ({"points": "lots"}, "Points is “lots”; it must be a whole number."),
        ({"level": "10"}, "Level is 10; the maximum is 9."),
        ({"name": "x" * 191}, "Name has 191 characters; the maximum is 190."),
        ({"count": "97"}, "The encounter would have 101 combatants; the maximum is 100."),
    ],
)
def test_a_refused_form_stores_nothing(fight, fields, message):
    before = fight.documents
    assert add_npcs(fight, "guard", **fields).notice == message
    assert fight.documents == before


def test_reinforcements_count_on_from_the_highest_number():
    assert number_row_names("Guard", 2, ["guard 1", "Guard 5", "Guardian 9"]) == ["Guard 6", "Guard 7"]
    assert number_row_names("Orc (big)", 1, ["Orc (big)"]) == ["Orc (big) 2"]


def test_rows_keep_still_until_the_start_and_then_take_turns_by_initiative(fight):
    assert list_row_names(fight) == ["Orc", "Orc 2", "Orc 3", "Ash"]
    turns = [get_turn(fight.click(label)) for label in ["Start", *["Next turn"] * 4]]
    assert turns == [(1, "Orc 2"), (1, "Orc 3"), (1, "Ash"), (1, "Orc"), (2, "Orc 2")]
    assert get_turn(fight.send("shell.undo").reload()) == (1, "Orc")


def test_rolling_initiative_keeps_what_was_typed(fight):
    fight.fill(f"initiative-{get_row(fight, 'Orc').id}", "").fill(f"initiative-{get_row(fight, 'Ash').id}", "40")
    assert fight.click("Roll initiative").notice == "Rolled initiative for 1 combatant."
    assert get_row(fight, "Orc").initiative in range(2, 13)
    assert get_row(fight, "Ash").initiative == 40
    assert get_row(fight.click("Roll initiative again"), "Ash").initiative in range(2, 13)


def test_an_initiative_roll_from_the_stat_block_fills_the_row(fight):
    fight.click("Orc 2", "Initiative").submit("roll.submit", **{"points-combat": "3"})
    assert get_row(fight, "Orc 2").initiative == get_open_encounter(fight).log[-1].total
    assert get_row(fight, "Orc 2").play.spent == {"combat": 3}


def test_each_npc_row_has_its_own_vitality_and_a_players_row_changes_the_character(fight):
    hit_row(hit_row(hit_row(fight, "Orc 2", 6), "Orc 2", 2, heal="yes"), "Ash", 3)
    assert [row.play and row.play.damage for row in get_open_encounter(fight).combatants] == [0, 4, 0, None]
    assert fight.context.get_character(fight.player_key).play.damage == 3
    assert fight.context.get_character(fight.npc_key).play is None
    assert all(text in fight.text for text in ("Orc 2 11/15", "Ash 12/15"))


def test_an_npc_that_is_down_gets_no_turn_and_a_player_still_does(fight):
    hit_row(hit_row(fight.click("Start"), "Orc 3", 15), "Ash", 20)
    assert get_turn(fight.click("Next turn")) == (1, "Ash")
    assert fight.text.count("Down") == 2


def test_a_new_round_clears_stances_and_leaves_a_player_without_one_unwritten(fight):
    fight.click("Start").send("play.set_stance", subject=get_subject(fight, "Orc"), stance="offense")
    player_text = fight.documents[fight.player_key]
    assert get_row(fight.click(*["Next turn"] * 3), "Orc").play.stance == "offense"
    assert get_row(fight.click("Next turn"), "Orc").play.stance is None
    assert fight.documents[fight.player_key] == player_text
    fight.send("play.set_stance", subject=get_subject(fight, "Ash"), stance="defense")
    assert 'aria-pressed="true"' in fight.reply["html"]
    assert fight.click(*["Next turn"] * 4).context.get_character(fight.player_key).play.stance is None


def test_reset_restores_the_npcs_and_says_that_it_leaves_players_alone(fight):
    hit_row(hit_row(fight.click("Start"), "Orc", 6), "Ash", 3)
    assert "Players' characters are left as they are" in fight.click("Reset").notice
    encounter = get_open_encounter(fight)
    assert (encounter.round, encounter.turn, encounter.log) == (0, "", ())
    assert (get_row(fight, "Orc").play.damage, get_row(fight, "Orc").initiative) == (0, None)
    assert fight.context.get_character(fight.player_key).play.damage == 3
    assert get_row(fight.send("shell.undo"), "Orc").play.damage == 6


def test_a_duplicate_is_a_fresh_copy_with_its_own_id_and_a_numbered_name(fight):
    original = get_open_encounter(hit_row(fight.click("Start"), "Orc", 6))
    duplicate = get_open_encounter(fight.click("Duplicate"))
    assert (duplicate.name, duplicate.round, get_row(fight, "Orc").play.damage) == ("Encounter 2", 0, 0)
    assert duplicate.id not in ("", original.id)
    assert "Encounter 1 3 × Orc, 1 player Round 1" in fight.click("All encounters").text


def test_removing_the_acting_row_passes_the_turn_and_removing_the_last_ends_the_fight(fight):
    fight.click("Start", "Remove")
    assert get_turn(fight) == (1, "Orc 3")
    fight.send("encounters.give_turn", row=get_row(fight, "Orc").id).click("Remove")
    assert get_turn(fight) == (2, "Orc 3")
    for name in ("Orc 3", "Ash"):
        fight.send("encounters.remove_row", row=get_row(fight, name).id)
    assert fight.click("Start").notice == "The encounter is empty. Add NPCs or the party first."


def test_a_row_whose_character_was_deleted_says_so_and_gets_no_turn(fight):
    del fight.storage[fight.player_key]
    assert get_turn(fight.click("Start", "Next turn", "Next turn")) == (1, "Orc")
    assert "Ash: this character was deleted." in fight.text
    assert "Ash" not in list_row_names(fight.click("Remove Ash"))


def test_a_player_joins_once_and_an_honour_record_never(fight):
    store_file(fight, make_honour_record() | {"name": "Torgel"})
    assert "Torgel" not in fight.click("Add a player or a saved NPC").text
    assert fight.click("Add Ash").notice == "Ash is already in the encounter."
    assert fight.send("encounters.add_party").reply["is_refused"]
    assert fight.click("Add Orc").notice == "Added Orc 4."


def test_a_deleted_encounter_waits_in_the_bin(fight):
    key = fight.context.selection.encounter
    reloaded = fight.click("Delete").reload()
    assert len(list_row_names(reloaded.click("Bring back Encounter 1"))) == 4
    assert key not in reloaded.click("Delete", "Delete for good: Encounter 1").documents


def test_two_tabs_that_hit_the_same_row_both_count(fight):
    other_tab, subject = fight.reload(), get_subject(fight, "Orc")
    hit_row(fight, "Orc", 2)
    other_tab.send("play.change_vitality", subject=subject, fields={"amount": 3}, catch_up=False)
    assert get_row(other_tab, "Orc").play.damage == 5
    fight.click("Delete")
    assert other_tab.click("Start").notice == "That encounter is no longer among your encounters."


@pytest.mark.parametrize("concept", ["Diabolist", "Witch", "Paladin", "Ranger", "wrestler"])
def test_everything_in_an_open_stat_block_rolls(concept):
    tab = add_npcs(Tab("encounters"), concept, "Boss", level="5").click("Start")
    controls = [control for control in tab.html.controls if control.action.startswith("roll.open_")]
    assert len(controls) > 25
    for control in controls:
        assert tab.send(control.action, **control.arguments).html.find_element("dialog"), control.label
        tab.send("shell.close_dialog")


def test_a_weapon_with_dice_rolls_its_damage_into_the_encounters_log():
    tab = Tab("encounters")
    store_file(tab, make_hero(name="Orc", npc={}, weapons=[{"name": "Cleaver", "dice": "1d8+1"}]))
    tab.click("New encounter with Orc", "Start", "1d8+1 damage with Cleaver").submit("roll.submit")
    [entry] = get_open_encounter(tab).log
    assert (entry.actor, entry.kind, entry.total) == ("Orc", "damage", entry.dice[0] + 1)
    assert tab.reply["html"].count('class="log-entry') == 2  # in the open row, and in the log
    assert tab.click("Next turn").reply["html"].count('class="log-entry') == 1


def test_a_backup_restores_a_fight_in_progress(fight):
    hit_row(fight.click("Start"), "Orc", 6)
    restored = confirm_dialog(Tab("encounters").open_files(write_backup(fight.storage)))
    restored.click("Encounter 1 3 × Orc, 1 player")
    assert get_open_encounter(restored) == get_open_encounter(fight)
    assert all(text in restored.text for text in ("Orc 9/15", "Ash 15/15"))


def test_printing_gives_one_stat_block_for_each_kind_of_npc(fight):
    add_npcs(fight, "5 guards").click("Print stat blocks")
    assert (fight.reply["print"], fight.reply["html"].count('<article class="stat-block')) == (True, 2)


def test_users_text_stays_text(fight):
    markup = '"><img src=x>'
    add_npcs(fight, "guard", name=markup).fill("encounter-name", markup).click(markup)
    fight.fill(f"conditions-{get_row(fight, markup).id}", markup)
    pages = [fight.reply["html"], fight.click("Add a player or a saved NPC").reply["html"]]
    pages.append(fight.click("Close", "All encounters").reply["html"])
    assert all("&lt;img" in page and "<img" not in page for page in pages)


def test_with_40_combatants_an_action_renders_only_the_rows_that_it_changes(fight, monkeypatch):
    add_npcs(fight, "36 guards").click("Roll initiative", "Start")
    rendered = []
    render_template = row_view.render_template
    monkeypatch.setattr(
        row_view, "render_template", lambda name, row: rendered.append(row) or render_template(name, row=row)
    )
    hit_row(fight, "Guard 20", 1)
    assert [row.name for row in rendered] == ["Guard 20"]
    for _ in range(41):
        rendered.clear()
        fight.send("encounters.advance_turn")
        assert len(rendered) <= 2


@pytest.mark.parametrize(
    ("concept", "last_name"),
    [("two lieutenants", "Lieutenant 2"), ("goblin archers x4", "Goblin archer 4"), ("2 men-at-arms", "Man-at-arms 2")],
)
def test_a_count_may_be_a_word_or_follow_the_concept(concept, last_name):
    assert list_row_names(add_npcs(Tab("encounters"), concept))[-1] == last_name


@pytest.mark.parametrize(
    ("concept", "count", "message"),
    [("3 zombies, 2 skeletons", "", "one group at a time"), ("2 cultists", "3", "the concept says 2")],
)
def test_an_ambiguous_count_is_refused(concept, count, message):
    tab = add_npcs(Tab("encounters"), concept, count=count)
    assert (message in tab.notice, tab.documents) == (True, {})


def test_an_unknown_word_in_a_concept_is_named():
    assert "does not know “asdfgh”" in add_npcs(Tab("encounters"), "asdfgh").notice


def test_a_plus_sign_heals(fight):
    assert get_row(hit_row(hit_row(fight, "Orc 2", "5"), "Orc 2", "+2"), "Orc 2").play.damage == 3


def test_a_new_encounter_is_empty_and_leaves_the_other(fight):
    assert get_open_encounter(fight.send("encounters.create")).combatants == ()
    assert sum(key.startswith("encounter:") for key in fight.documents) == 2


def test_a_renamed_row_rolls_under_its_new_name(fight):
    row = next(row for row in get_open_encounter(fight).combatants if row.name)
    fight.send("encounters.rename_row", key=fight.context.selection.encounter, row=row.id, value="Grub")
    hit_row(fight, "Grub", 3).send("encounters.open_log")
    assert "Grub" in fight.reply["html"].partition("<dialog")[2]


def test_stat_blocks_are_paged_searched_and_printed_as_listed():
    tab = Tab("encounters")
    for number in range(30):
        store_file(tab, make_hero(name=f"Guard {number:02}", npc={"points": 50}))
    assert "Guard 00" not in tab.send("shell.refresh").text
    assert "Guard 00" in tab.send("encounters.show_more").text
    tab.send("encounters.search", value="guard 17").send("encounters.print_listed")
    assert (tab.reply["print"], "Guard 17" in tab.text, "Guard 28" in tab.text) == (True, True, False)
