"""Renames and rule updates, without the app."""

from dataclasses import replace

from honk.formats.rulebook import load_published_book
from honk.model.honour import HonourRecord
from honk.model.inventory import Spell
from honk.rulebook.embedded_packs import embed_packs
from honk.rulebook.overlay import overlay_ordered_packs
from honk.rules.career import evaluate_character
from honk.rules.renames import rename_references
from honk.sync.rule_updates import compute_rule_update, is_update_declined, use_standard_rules
from tests.support.characters import (
    BOOK,
    make_deed,
    make_diabolist,
    make_hero,
    make_honour_record,
    make_pack,
    make_pick,
    read_data,
)

VAREK = read_data(make_diabolist(name="Varek", id="varek", honour={"spirit": 11}))


def make_fenland(revision=1, class_name="Reeve", skill_name="Sailing", **sections):
    character_class = {"name": class_name, "id": "reeve", "picks": [make_pick("skill", skill_name)]}
    skills = [{"name": skill_name, "id": "sailing"}]
    return read_data(make_pack(id="fen", revision=revision, skills=skills, classes=[character_class], **sections))


def create_library(*packs):
    return overlay_ordered_packs(BOOK, packs)


def make_reeve(pack, **fields):
    file = make_hero(make_pick("boost", "Sailing"), play={"spent": {"sailing": 2}}, **{"class": "Reeve"}, **fields)
    return embed_packs(read_data(file), create_library(pack))


def evaluate_embedded(character):
    return evaluate_character(character, overlay_ordered_packs(load_published_book(), character.packs))


def test_a_rule_update_follows_renames_and_drops_withdrawn_rules():
    reeve = make_reeve(make_fenland(options={"bonus_cap": 4}))
    library = create_library(make_fenland(2, "Bailiff", "Boating"))
    update = compute_rule_update(reeve, BOOK, library, keep_foreign=True)
    assert (update.character.class_name, update.character.play.spent) == ("Bailiff", {"boating": 2})
    assert evaluate_embedded(update.character).get_verdict() == "legal"
    assert {change.key for change in update.changes} == {"bailiff", "boating", "bonus_cap"}
    assert compute_rule_update(update.character, BOOK, library, keep_foreign=True) is None


def test_a_lower_revision_is_never_offered():
    reeve = make_reeve(make_fenland(3, options={"bonus_cap": 4}))
    assert compute_rule_update(reeve, BOOK, create_library(make_fenland(2)), keep_foreign=False) is None


def test_a_foreign_pack_stays_unless_it_is_binned_and_its_class_always_stays():
    pack = make_fenland(options={"bonus_cap": 4})
    reeve = make_reeve(pack)
    assert compute_rule_update(reeve, BOOK, BOOK, keep_foreign=True) is None
    for update in (
        compute_rule_update(reeve, BOOK, BOOK, keep_foreign=True, binned_packs=[pack]),
        compute_rule_update(reeve, BOOK, BOOK, keep_foreign=False),
        use_standard_rules(reeve, BOOK),
    ):
        assert [change.key for change in update.changes] == ["bonus_cap"]
        assert evaluate_embedded(update.character).get_verdict() == "legal"
        assert use_standard_rules(update.character, BOOK) is None


def test_a_change_of_rules_leaves_rolled_honour_checks_as_they_were():
    record = read_data(make_honour_record(make_deed(5, 16), spirit=11, adds=1))
    library = create_library(read_data(make_pack(options={"honour_category_size": 6})))
    update = compute_rule_update(record, BOOK, library, keep_foreign=True)
    assert evaluate_embedded(update.character).honour.standing == evaluate_embedded(record).honour.standing
    assert evaluate_character(record, library).honour.standing != evaluate_embedded(record).honour.standing


def test_a_refusal_from_format_1_lasts_until_a_pack_is_revised():
    for revision, is_declined in ((0, True), (1, False)):
        library = create_library(make_fenland(revision))
        update = compute_rule_update(VAREK, BOOK, library, keep_foreign=True)
        assert is_update_declined(update, "format-1", library) == is_declined
        assert is_update_declined(update, update.digest, library)


def test_a_rename_reaches_every_reference_and_nothing_else():
    pack = read_data(
        make_pack(
            magic=[{"name": "Tides", "cost": 4}, {"name": "tides", "cost": 5, "level": 2}],
            spells=[{"name": "Wave", "style": "Tides"}],
            classes=[{"name": "Reeve", "picks": [make_pick("magic", "Tides"), make_pick("craft", "Tides")]}],
            skills=[{"name": "Tides"}],
        )
    )
    renamed = rename_references(pack, {("magic", "tides"): "Seas"})
    assert [entry.name for entry in renamed.magic] == ["Seas", "Seas"]
    assert (renamed.spells[0].style, [pick.name for pick in renamed.classes[0].picks]) == ("Seas", ["Seas", "Tides"])
    assert renamed.skills is pack.skills

    caster = replace(VAREK, known_spells=(Spell("Wave"), Spell("Wave", text="My own")), honour=HonourRecord(9))
    assert [spell.name for spell in rename_references(caster, {("spells", "wave"): "Surge"}).known_spells] == [
        "Surge",
        "Wave",
    ]
    assert rename_references(caster, {("skills", "absent"): "Other"}) is caster
