"""The homebrew editor, driven through its controls."""

import json
from dataclasses import dataclass, replace
from random import Random
from typing import Annotated

import pytest

from honk.app.tools.editor.checking import parse_draft
from honk.app.tools.editor.form_values import FormParser, format_values
from honk.app.tools.editor.form_view import FormBuilder
from honk.app.tools.editor.sections import SECTIONS
from honk.app.tools.editor.state import Draft, EditorDrafts
from honk.formats.documents import read_file_bytes
from honk.formats.records import write_record
from honk.formats.validation import find_problems
from honk.model.inventory import Spell
from honk.model.limits import Label, Range
from honk.model.pack import Equipment, Skill
from honk.model.record import Record
from honk.model.talent import Scale, Trigger
from honk.rulebook.settings import LIST_SECTIONS
from honk.rules.pack_checks import check_pack
from honk.sync.files import add_checksums
from tests.support.characters import BOOK, make_pack, make_pick, read_data
from tests.support.sharing import confirm_dialog
from tests.support.tab import Tab

HARBOUR = make_pack(
    "Harbour",
    skills=[{"name": "Sailing"}, {"name": "Swimming"}, {"name": "Rowing"}],
    magic=[{"name": "Tides", "cost": 8}, {"name": "Tides", "level": 2, "cost": 9}],
    spells=[{"name": "Undertow", "style": "Tides", "check": "Sailing"}],
    talents=[{"name": "Sea Legs", "cost": 5, "pool": {}, "checks": ["Sailing"], "styles": ["Tides"]}],
    classes=[
        {
            "name": "Pilot",
            "picks": [make_pick("skill", "Sailing"), make_pick("talent", "Sea Legs"), make_pick("magic", "Tides")],
        }
    ],
)


def store_packs(*packs):
    """Return the storage of a browser that holds `packs`, which are plain data."""
    records = (Record(replace(read_data(pack), id=f"pack{number}")) for number, pack in enumerate(packs))
    return {f"pack:{number}": (write_record(record), "") for number, record in enumerate(records)}


def get_form(tab):
    [form] = (control for control in tab.html.controls if control.attributes.get("id") == "entry-form")
    return form


def type_values(tab, values):
    """Type `values`, by path, into the entry's form, which must have a control for each."""
    form = get_form(tab)
    assert values.keys() <= form.fields.keys()
    return tab.send(form.attributes["data-live"], fields=form.fields | values, **form.arguments)


def list_marked_paths(tab):
    return [attributes["name"] for _, attributes in tab.html.tags if attributes.get("aria-invalid") == "true"]


def get_only_pack(tab):
    [pack] = tab.context.library.packs.values()
    return pack


def buy_pick(tab, name):
    return tab.fill("shop-search", name).click(f"Buy {name}")


def build_character(tab, class_name, name):
    tab.send("build.start_with_class", name=class_name).visit("build").send("generate.finish")
    key, record = tab.context.character_key, tab.context.get_record(tab.context.character_key)
    tab.storage[key] = (write_record(replace(record, document=replace(record.document, name=name))), "")
    return tab.visit("designer")


def design_stormcaller(tab):
    tab.click("Magic", "New style of magic")
    type_values(tab, {"name": "Storms", "cost": "8"}).click("Save", "Spells")
    for name in ("Gust", "Squall", "Thunderclap"):
        type_values(tab.click("New spell"), {"name": name, "vitality": "2", "dice": "2d6"}).click("Save")
    tab.click("Classes", "New class")
    type_values(tab, {"name": "Stormcaller", "emblem": "lightning-storm", "colour": "blue"}).click("Add picks")
    tab.fill("shop-search", "Seafaring").click("Create “Seafaring”…", "Save", "Buy Seafaring")
    tab.fill("shop-search", "Whale Harpoon").click("as a weapon or armour")
    type_values(tab, {"kind": "weapon", "dice": "1d8+1"}).click("Save", "Buy Whale Harpoon")
    tab.fill("shop-search", "Tempest Pool").click("as a talent", "Add pool", "Add action", "Add number of dice")
    action = {"name": "Lightning", "cost": "chosen", "dice.base": "0", "dice.per_step": "1", "dice.maximum": "5"}
    values = {"cost": "10", "pool.size": "4", "checks.pending": "Seafaring, Nature"}
    type_values(tab, values | {f"actions.1.{path}": text for path, text in action.items()})
    tab.click("Save", "Buy Tempest Pool").fill("shop-search", "Storms").click("Buy Storms 1", "Done")
    return tab.click("Add Vitality slot", "Save")


def test_each_page_opens_at_its_own_section_and_stores_nothing():
    designer, house_rules = Tab("designer"), Tab("house-rules")
    assert designer.find_control("Start from Diabolist")
    assert house_rules.html.find_element("prices-boost")["value"] == "6"
    assert designer.click("New class", "Cancel").storage == house_rules.storage == {}


def test_the_editor_has_every_list_of_a_pack():
    assert sorted(SECTIONS) == sorted(LIST_SECTIONS)


def test_a_stormcaller_is_made_with_forms_alone_and_works_in_the_command(run_honk, tmp_path):
    tab = design_stormcaller(Tab("designer"))
    pack = get_only_pack(tab)
    [talent] = pack.talents
    assert (talent.checks, talent.actions[0].dice) == (("Seafaring", "Nature"), Scale(per_step=1, maximum=5))
    assert [spell.style for spell in pack.spells] == ["Storms"] * 3
    assert [pick.name for pick in pack.classes[0].picks] == ["Seafaring", "Whale Harpoon", "Tempest Pool", "Storms"]
    assert check_pack(pack, tab.context.book) == []

    download = tab.click("House rules", "Save file").reply["download"]
    assert download["name"].endswith("-homebrew.toml")
    assert read_file_bytes(download["text"].encode(), download["name"]) == add_checksums(pack)
    (tmp_path / "pack.toml").write_text(download["text"], "utf-8")
    generated = run_honk("random", "--pack", tmp_path / "pack.toml", "--class", "Stormcaller", "--seed", 1)
    (tmp_path / "hero.json").write_text(generated.stdout, "utf-8")
    checked = run_honk("check", tmp_path / "hero.json", tmp_path / "pack.toml", "--json")
    assert checked.returncode == 0, checked.stdout + checked.stderr
    assert json.loads(checked.stdout.splitlines()[0])["pools"]["tempest-pool"] == 4


def test_the_link_to_a_class_carries_its_homebrew_and_the_spells_of_its_style():
    gm = design_stormcaller(Tab("designer")).click("Share")
    link = gm.html.find_element("link")["value"]
    player = Tab().visit("build", link[link.index("#") :]).send("imports.confirm")
    for section in LIST_SECTIONS:
        assert getattr(get_only_pack(player), section) == getattr(get_only_pack(gm), section)


@pytest.mark.parametrize("section", SECTIONS)
def test_a_form_gives_back_the_entry_that_it_was_filled_from(section):
    unusual = {
        "equipment": [Equipment("Net, weighted", needs=()), Equipment("Nets", items=("Net, weighted", "Snare"))],
        "spells": [Spell("Gust", "Storms", 2, text="\n  *Two*\nlines ")],
        "skills": [Skill("Sailing", attribute="dexterity", icon="Big Wave")],
    }
    tab = Tab("designer")
    for entry in [*BOOK.get_section(section).values(), *unusual.get(section, ())]:
        assert parse_draft(section, format_values(entry)) == (replace(entry, id=""), [])
    for entry in [*list(BOOK.get_section(section).values())[:3], *unusual.get(section, ())]:
        drafts = EditorDrafts((Draft("d", section, format_values(entry)),), "d", "designer")
        tab.engine.dispatcher.tab = tab.engine.dispatcher.tab._replace(states={EditorDrafts: drafts})
        [draft] = type_values(tab.send("shell.refresh"), {}).context.get_state(EditorDrafts).drafts
        assert parse_draft(section, draft.values) == (replace(entry, id=""), [])


def test_a_new_field_of_the_model_gets_a_control_and_its_limit():
    @dataclass(frozen=True)
    class Ship:
        name: str
        masts: Annotated[int, Range(1, 4), Label("Number of masts")] = 1
        broadside: Trigger | None = None

    parser = FormParser({"name": "Wren", "masts": "5"})
    form = FormBuilder(
        Draft("d", "ships", parser.values), parser.parse_entity(Ship), parser.problems, BOOK
    ).build_form()
    assert [(field.label, field.errors) for field in form.fields] == [
        ("Name", []),
        ("Number of masts", ["Number of masts is 5; the maximum is 4."]),
        ("Broadside", []),
    ]


def test_mistakes_are_marked_at_their_fields_and_the_text_survives_a_reload():
    tab = Tab("designer").click("Talents", "New talent", "Add action", "Add action", "Add action", "Remove Action 1")
    assert list_marked_paths(tab) == []
    typed = {"cost": "ten", "actions.2.name": "Gust", "actions.3.name": "gust", "actions.3.cost": "pool"}
    type_values(tab, typed)
    assert list_marked_paths(tab) == ["cost", "actions.3.name", "actions.3.cost"]
    assert "Price is “ten”; it must be a whole number." in tab.text
    tab = tab.reload().click("Save")
    assert (tab.notice, tab.reply["focus"], tab.storage) == ("Not saved. Name is empty.", "entry-name", {})
    assert list_marked_paths(tab)[0] == "name"
    assert typed.items() <= get_form(tab).fields.items()


def test_removing_a_part_twice_removes_one_and_it_can_be_put_back():
    tab = Tab("designer").click("Start from Diabolist")
    remove = tab.find_control("Remove Proficiency slot")
    for _ in range(2):
        tab.send(remove.action, **remove.arguments)
    assert [path for path in get_form(tab).fields if path.endswith(".points")] == [f"slots.{n}.points" for n in "234"]
    tab.click("Put back", "Save")
    assert get_only_pack(tab).classes[0].slots == BOOK.classes["diabolist"].slots


def test_an_action_shows_its_exact_odds():
    tab = Tab("designer").click("Talents", "Start from Fiendish Pool")
    # Three or more sixes on 4d6: (4 * 5 + 1) / 6 ** 4.
    assert "4 4d6 4 to 24 14 1.6%" in tab.text
    type_values(tab, {"actions.1.cost": "chosen", "actions.1.sides": "8", "actions.1.triggers.1.count": "1"})
    assert "1 1d8 1 to 8 4.5 37.5% 2 2d8 2 to 16 9 60.9%" in tab.text


def test_a_class_against_the_rules_is_saved_only_on_request():
    tab = type_values(Tab("designer").click("New class", "Add Vitality slot"), {"name": "Ox", "slots.1.count": "4"})
    assert "can be given only 3" in tab.click("Roll a sample character").notice
    assert tab.click("Save").storage == {}
    tab.click("Save anyway", "House rules", "Check for mistakes")
    assert "classes #1 “Ox” › slots #1" in tab.text


def test_a_sample_character_comes_from_the_unsaved_draft():
    tab = Tab("designer").click("Start from Diabolist", "Roll a sample character", "Roll another")
    assert (tab.context.tab.dialog.character.class_name, tab.storage) == ("My Diabolist", {})
    assert tab.context.evaluate_career(tab.context.tab.dialog.character).problems == []


def test_a_bonus_is_raised_and_lowered_within_its_cap():
    tab = Tab("designer").click("Start from Diabolist", "Raise Diabolism +2", "Lower Demonology +3")
    assert tab.click("Raise Diabolism +3").reply["is_refused"]
    bonuses = {pick.name: pick.bonus for pick in get_only_pack(tab.click("Save")).classes[0].picks if pick.amount}
    assert bonuses == {"Demonology": 2, "Diabolism": 3}


def test_saving_twice_stores_once_and_undo_leaves_other_drafts_alone():
    tab = type_values(Tab("designer").click("Skills", "New Skill"), {"name": "Sailing"})
    save = tab.find_control("Save")
    for _ in range(2):
        tab.send(save.action, **save.arguments)
    assert [skill.name for skill in get_only_pack(tab).skills] == ["Sailing"]
    type_values(tab.click("New Skill"), {"name": "Rowing"}).send("shell.undo")
    assert (tab.storage, get_form(tab).fields["name"]) == ({}, "Rowing")


def test_a_draft_that_is_left_or_discarded_can_be_taken_up_again():
    tab = type_values(Tab("designer").click("New class"), {"name": "Reeve"}).click("Back to Classes")
    tab = tab.visit("house-rules").reload().click("Continue Reeve", "Cancel")
    assert "Reeve" not in tab.text
    assert get_form(tab.click("Reopen")).fields["name"] == "Reeve"


def test_an_entry_is_saved_by_its_id_after_another_tab_deletes_an_earlier_one():
    first = Tab("designer", storage=store_packs(HARBOUR)).click("Skills", "Edit Swimming")
    type_values(first, {"text": "Staying afloat."})
    Tab("designer", storage=first.storage).click("Skills", "Edit Sailing", "Delete", "Delete")
    first.send("editor.save", catch_up=False, **first.find_control("Save").arguments)
    skills = [(skill.name, skill.text) for skill in get_only_pack(first).skills]
    assert skills == [("Swimming", "Staying afloat."), ("Rowing", "")]


@pytest.mark.parametrize(("choice", "expected"), [("Keep my version", "First."), ("Use the stored version", "Second.")])
def test_an_entry_that_another_tab_changed_is_not_overwritten_unseen(choice, expected):
    first = type_values(
        Tab("designer", storage=store_packs(HARBOUR)).click("Skills", "Edit Rowing"), {"text": "First."}
    )
    second = Tab("designer", storage=first.storage).click("Skills", "Edit Rowing")
    type_values(second, {"text": "Second."}).click("Save")
    first.send("editor.save", catch_up=False, **first.find_control("Save").arguments)
    assert get_only_pack(first).skills[2].text == "Second."
    assert "Second." in first.text
    assert get_only_pack(first.click(choice, "Save")).skills[2].text == expected


def test_a_rename_carries_through_packs_and_characters_in_one_step_of_undo():
    other_pack = make_pack("Fleet", specialties=[{"name": "Rigging", "skill": "sailing"}])
    tab = build_character(Tab("designer", storage=store_packs(HARBOUR, other_pack)), "Pilot", "Maren")
    before = tab.character
    for section, old_name, new_name in [
        ("Skills", "Sailing", "Seamanship"),
        ("Talents", "Sea Legs", "Salt Blood"),
        ("Magic", "Tides 1", "Currents"),
        ("Classes", "Pilot", "Navigator"),
    ]:
        type_values(tab.click(section, f"Edit {old_name}"), {"name": new_name}).click("Save")
        assert tab.notice.endswith("Renamed it on 1 character.")
    for pack in tab.context.library.packs.values():
        assert check_pack(pack, tab.context.book) == []
    harbour, fleet = tab.context.library.packs.values()
    assert (harbour.spells[0].style, harbour.spells[0].check) == ("Currents", "Seamanship")
    assert ([entry.name for entry in harbour.magic], fleet.specialties[0].skill) == (["Currents"] * 2, "Seamanship")
    assert (tab.character.class_name, tab.career.problems) == ("Navigator", [])
    assert tab.visit("build").html.find_element("rule-update") is None
    for _ in range(4):
        tab.send("shell.undo")
    assert replace(tab.character, sync=before.sync) == before
    assert tab.context.book.classes["pilot"].picks[0].name == "Sailing"


def test_finish_for_me_chooses_among_the_spells_of_a_pack_and_embeds_only_those():
    spells = [*HARBOUR["spells"], {"name": "Ember", "style": "Fire"}]
    tab = build_character(Tab("designer", storage=store_packs(HARBOUR | {"spells": spells})), "Pilot", "Maren")
    assert (tab.character.known_spells, list(tab.career.book.spells)) == ((Spell("Undertow"),), ["undertow"])
    assert tab.visit("build").html.find_element("rule-update") is None


def test_renaming_an_override_leaves_references_to_the_published_entry():
    tab = Tab("designer").click("Skills").fill("editor-search", "guile").click("Override Guile", "Save")
    before = build_character(tab, "Diabolist", "Varek").character
    type_values(tab.click("Skills", "Edit Guile"), {"name": "Cunning"})
    assert "Whatever uses Guile goes back to the built-in one." in tab.text
    assert tab.click("Save").character == before
    tab.visit("build").click("See the difference", "Take these rules")
    assert (tab.character.levels, tab.career.problems) == (before.levels, [])


def test_entries_that_share_an_id_in_a_file_are_edited_separately():
    skills = [{"name": "Sailing", "id": "s1"}, {"name": "Rowing", "id": "s1"}]
    tab = Tab("designer", storage=store_packs(make_pack(skills=skills))).click("Skills", "Edit Rowing")
    first, second = get_only_pack(type_values(tab, {"text": "Oars."}).click("Save")).skills
    assert (first, second.name, second.text) == (Skill("Sailing", id="s1"), "Rowing", "Oars.")
    assert second.id != first.id


def test_a_copy_elsewhere_follows_the_rename_of_a_class_that_had_no_id():
    tab = build_character(Tab("designer", storage=store_packs(HARBOUR)), "Pilot", "Maren")
    key = tab.context.character_key
    old_copy = tab.storage[key]
    type_values(tab.click("Edit Pilot"), {"name": "Navigator"}).click("Save")
    tab.storage[key] = old_copy
    tab.visit("build").click("See the difference", "Take these rules")
    assert (tab.character.class_name, tab.career.problems) == ("Navigator", [])


def test_a_deletion_first_lists_what_uses_the_entry():
    tab = build_character(Tab("designer", storage=store_packs(HARBOUR)), "Pilot", "Maren")
    tab.click("Skills", "Edit Sailing", "Delete")
    assert "Undertow (spell), Sea Legs (talent) and Pilot (class)" in tab.text
    assert "These characters use it: Maren." in tab.text
    assert "sailing" in tab.context.book.skills
    assert "sailing" not in tab.click("Delete").context.book.skills
    assert tab.career.problems == []


def test_a_group_is_renamed_with_its_items_and_cannot_be_deleted_from_under_them():
    equipment = [{"name": "Nets", "kind": "weapon", "tier": "standard"}, {"name": "Seine", "group": "Nets"}]
    tab = Tab("designer", storage=store_packs(make_pack(equipment=equipment))).click("Equipment", "Edit Seine")
    assert list_marked_paths(type_values(tab, {"group": "Nest"})) == ["group"]
    type_values(tab.click("Cancel", "Edit Nets"), {"name": "Snares"}).click("Save")
    assert get_only_pack(tab).equipment[1].group == "Snares"
    assert "“Seine” › group is “Snares”" in tab.click("Edit Snares", "Delete", "Delete").notice
    assert len(get_only_pack(tab).equipment) == 2


def test_a_name_that_is_taken_says_whether_it_overrides_or_is_refused():
    tab = Tab("designer", storage=store_packs(HARBOUR)).click("New class")
    assert "This overrides the author's Diabolist." in type_values(tab, {"name": "diabolist"}).text.replace(
        "diab", "Diab"
    )
    assert list_marked_paths(type_values(tab, {"name": "PILOT"})) == ["name"]
    assert "“Harbour” already has “Pilot”." in tab.click("Save").notice


def test_creating_from_the_shop_returns_to_the_builder_with_the_entry_on_offer():
    tab = Tab().send("build.choose_class", name="Thief").send("editor.create", section="skills", name="Sailing")
    assert tab.reply["go"] == "designer/"
    tab = tab.visit("designer").reload().click("Save")
    assert tab.reply["go"].startswith("build/#find:")
    assert "sailing" in tab.career.book.skills
    assert tab.send("shell.undo").context.library.packs == {}
    assert "sailing" not in tab.career.book.skills


def test_a_ruling_made_from_a_rule_is_shown_beside_it():
    tab = Tab().send("editor.create", section="rulings", name="Recovery", rule="recovery").visit("designer")
    type_values(tab, {"text": "Once per scene."}).click("Save")
    assert "The GM's ruling Recovery Once per scene." in tab.visit("build").send("rules.open", topic="recovery").text


def test_a_setting_is_stored_only_when_it_is_valid_and_applies_to_new_characters():
    tab = Tab().send("build.choose_class", name="Thief").visit("house-rules")
    assert "data-complete" in tab.html.find_element("options-starting_points")
    assert get_only_pack(tab.fill("options-starting_points", "1,000")).options == {"starting_points": 1000}
    assert tab.fill("options-bonus_cap", "150").notice.endswith("is 150; the maximum is 100.")
    assert "must be dice" in tab.fill("options-combat_dice", "lots").notice
    assert get_only_pack(tab).options == {"starting_points": 1000}
    assert tab.career.book.options["starting_points"] == 170
    assert tab.visit("build").send("shell.open_character").career.balances[1].remaining == 1000


def test_an_emptied_pack_stays_so_that_its_rules_are_withdrawn_from_characters():
    tab = Tab("house-rules").fill("prices-boost", "5").visit("build").send("build.choose_class", name="Thief")
    assert get_only_pack(tab.visit("house-rules").fill("prices-boost", "6")).prices == {}
    assert tab.visit("build").click("See the difference", "Take these rules").career.book.prices["boost"] == 6


def test_a_pack_has_a_name_of_its_own_which_can_be_changed_and_it_can_be_binned():
    tabs = [Tab("house-rules", seed=seed).fill("prices-boost", "5") for seed in range(5)]
    assert len({get_only_pack(tab).name for tab in tabs}) > 1
    tab = tabs[0].click("Rename")
    assert tab.submit("editor.name_pack", name=" ").notice == "Name is empty."
    assert get_only_pack(tab.submit("editor.name_pack", name="Northmarch")).name == "Northmarch"
    assert tab.click("Delete").context.book.prices["boost"] == 6
    assert tab.click("Bring back").context.book.prices["boost"] == 5


def test_an_edit_does_not_go_into_a_received_pack_unless_that_is_opened():
    tab = Tab("house-rules").open_files(make_pack("The GM's", prices={"boost": 5}))
    tab.send("imports.confirm").fill("prices-boost", "6")
    assert [pack.prices for pack in tab.context.library.packs.values()] == [{"boost": 5}, {"boost": 6}]
    assert tab.context.book.prices["boost"] == 6
    assert "has priority, with 6" in tab.click("Edit this pack").text


@pytest.mark.parametrize("seed", range(4))
def test_random_use_never_fails_and_stores_only_valid_packs(seed):
    rng, tab = Random(seed), Tab("designer", storage=store_packs(HARBOUR), seed=seed)
    texts = ["", "0", "2", "100", "-1", "1, 2", "2, 1", "2d6", "Sailing", "Tides", "Blades", "-", "<b>", "x" * 201]
    for _ in range(120):
        controls = [control for control in tab.html.controls if control.action.startswith(("editor.", "shell.undo"))]
        forms = [control for control in controls if control.attributes.get("id") == "entry-form"]
        if forms and rng.random() < 0.5:
            names = [attributes.get("name") for tag, attributes in tab.html.tags if tag == "input"]
            type_values(tab, {rng.choice([name for name in names if name in forms[0].fields]): rng.choice(texts)})
        elif (control := rng.choice(controls)).tag in ("button", "form"):
            tab.send(control.action, fields=control.fields, **control.arguments)
        else:
            tab.send(control.action, fields={"value": rng.choice(control.options or texts)}, **control.arguments)
    library = tab.reload().context.library
    assert library.errors == {}
    assert all(find_problems(pack) == [] for pack in library.packs.values())


def test_a_long_list_of_entries_is_shown_in_pages():
    tab = Tab("house-rules").open_files(make_pack(skills=[{"name": f"Craft {number:02}"} for number in range(60)]))
    tab = confirm_dialog(tab) if "data-confirm" in tab.reply["html"] else tab
    tab.send("editor.show_section", section="skills")
    first_count = sum(control.action == "editor.edit" for control in tab.html.controls)
    tab.send("editor.show_more", is_own=True)
    assert first_count < sum(control.action == "editor.edit" for control in tab.html.controls) == 60
