"""The laws of merging, for every kind of document, on seeded histories of three replicas."""

import dataclasses
from dataclasses import replace
from itertools import permutations
from random import Random

import pytest

from honk.app.campaign_edits import put_packs_on_top
from honk.formats.records import read_record, write_record
from honk.formats.validation import validate_entity
from honk.model.campaign import Campaign
from honk.model.character import Grant, Npc
from honk.model.encounter import Combatant, Encounter
from honk.model.fields import get_field_specs
from honk.model.honour import HonourEntry
from honk.model.inventory import Gear, Spell, Weapon
from honk.model.kinds import DOCUMENT_KINDS
from honk.model.merging import NO_SYNC_STATE, Merge
from honk.model.money import Money
from honk.model.pack import Skill
from honk.model.pick import Pick
from honk.model.play import LogEntry, Play
from honk.model.record import Record, RecordMetadata
from honk.rulebook.settings import replace_entry_fields
from honk.sync.dots import Dot, DotSet
from honk.sync.links import encode_link, find_links
from honk.sync.merge import load_copy, merge_entities
from honk.sync.stamping import Author, stamp_entity
from honk.sync.units import split_units
from tests.support.characters import make_diabolist, make_pack, read_data

NAMES = ["Rope", "Lamp", "Map", "Key"]
FIRST_DOCUMENTS = {
    "campaign": Campaign(3, "campaign01", "Fenland"),
    "character": read_data(make_diabolist(id="varek", honour={"spirit": 9}, gear=[{"name": "Rope", "quantity": 3}])),
    "pack": read_data(make_pack(id="fen", skills=[{"name": "Rope"}], prices={"boost": 5})),
    "encounter": Encounter(3, "Ambush", "ambush", (Combatant("Rope", "wolf", "Wolf", play=Play()),)),
}


def edit_text(text, rng):
    lines = text.split("\n")
    return rng.choice([f"{text}\n{rng.random()}", "\n".join(lines[1:]), f"{text}!", ""])


def edit_entries(entries, rng, section, new_entry, *changes):
    """Add `new_entry`, delete an entry, or make one of `changes` to an entry."""
    index, choice = rng.randrange(len(entries) or 1), rng.random()
    if not entries or choice < 0.3:
        return entries if any(entry.name == new_entry.name for entry in entries) else (*entries, new_entry)
    edited = [] if choice < 0.5 else [replace_entry_fields(section, entries[index], **rng.choice(changes))]
    return (*entries[:index], *edited, *entries[index + 1 :])


def edit_play(play, rng):
    changes = [
        {"damage": rng.randint(0, 3)},
        {"spent": {rng.choice(NAMES): 1}},
        {"blocked": tuple(rng.sample(NAMES, 1))},
    ]
    return replace(play or Play(), **rng.choice(changes))


def edit_character(character, rng):
    name, number, token = rng.choice(NAMES), rng.randint(0, 5), f"t{rng.getrandbits(30)}"
    log, play = character.honour.log, character.play or Play()
    deed = HonourEntry("deed", "honour", 1, sequence=log[-1].sequence + 1 if log else 1)
    changed_log = tuple(
        replace(entry, **rng.choice([{"bonus": number + 1}, {"roll": number + 1}, {"note": token}]))
        for entry in log[:1]
    )
    money = {item.name: item for item in character.money} | {name: Money(name, number)}
    changes = [
        {"name": name},
        {"level": number + 1},
        {"npc": rng.choice([None, Npc(), Npc(number + 1)])},
        {"attributes": character.attributes | {"ST": number}},
        {"notes": edit_text(character.notes, rng)},
        {"portrait": rng.choice(["", f"data:image/jpeg;base64,{name}"])},
        {"levels": character.add_pick(number + 1, Pick("skill", name)).levels},
        {"levels": character.add_pick(1, Pick("adjust", "points", 1, id=token)).levels},
        {"honour": replace(character.honour, log=rng.choice([(*log, deed), log[1:], (*changed_log, *log[1:])]))},
        {
            "gear": edit_entries(
                character.gear, rng, "gear", Gear(name), {"quantity": number}, {"note": token}, {"name": token}
            )
        },
        {"gear": edit_entries(character.gear, rng, "gear", Gear(name, 4), {"quantity": number})},
        {"weapons": edit_entries(character.weapons, rng, "weapons", Weapon(name), {"dice": f"{number + 1}d6"})},
        {"known_spells": edit_entries(character.known_spells, rng, "spells", Spell(name), {"text": token})},
        {"money": tuple(money.values())},
        {"play": edit_play(play, rng)},
        {"play": replace(play, log=(*play.log, LogEntry("Rolled", time=10**6 + len(play.log), id=token)))},
        {
            "packs": (
                read_data(make_pack(id="fen", revision=number, prices={"boost": number}, spells=[{"name": name}])),
            )
        },
    ]
    return replace(character, **{"level": character.current_level, **rng.choice(changes)})


def edit_pack(pack, rng):
    name, number = rng.choice(NAMES), rng.randint(1, 5)
    changes = [
        {"name": name},
        {"prices": rng.choice([{}, {"boost": number}, pack.prices | {"skill": number}])},
        {"skills": edit_entries(pack.skills, rng, "skills", Skill(name), {"text": str(number)}, {"attribute": name})},
        {"spells": edit_entries(pack.spells, rng, "spells", Spell(name), {"level": number}, {"range": name})},
    ]
    return replace(pack, **rng.choice(changes))


def edit_encounter(encounter, rng):
    name, number, rows = rng.choice(NAMES), rng.randint(1, 5), encounter.combatants
    new_row = Combatant(f"r{rng.getrandbits(30)}", "wolf", name, play=Play())
    row_changes = {"initiative": number}, {"play": edit_play(rows[0].play if rows else None, rng)}
    changes = [{"round": number}, *[{"combatants": edit_entries(rows, rng, "combatants", new_row, *row_changes)}] * 4]
    return replace(encounter, **rng.choice(changes))


def edit_campaign(campaign, rng):
    name = rng.choice(NAMES)
    changes = [
        {"name": name},
        {"pitch": name},
        {"hidden_classes": tuple({*campaign.hidden_classes} ^ {name})},
        {"packs": put_packs_on_top(campaign, [f"pack{rng.randint(1, 3)}"]).packs},
    ]
    return replace(campaign, **rng.choice(changes))


EDITS = {"campaign": edit_campaign, "character": edit_character, "pack": edit_pack, "encounter": edit_encounter}


def create_histories(kind, seed):
    """Return the copies that three replicas held at any time. Odd seeds start from a file with no dots."""
    rng, first = Random(seed), FIRST_DOCUMENTS[kind]
    copies = dict.fromkeys("abc", first if seed % 2 else stamp_entity(None, first, Author("a", 0))[0])
    states = []
    for step in range(40):
        name = rng.choice("abc")
        if rng.random() < 0.25 and states:
            copies[name] = merge_entities(copies[name], rng.choice(states))
        else:
            author = Author(name, 1_000 + step + rng.randint(-5, 5))  # clocks disagree
            copies[name] = stamp_entity(copies[name], EDITS[kind](copies[name], rng), author)[0]
        states.append(copies[name])
    return states, list(copies.values())


def read_state(document):
    """Return all that a merge decides: values, writes, context and rolls. The order of a list is not among them."""
    copy = load_copy(document)
    writes = {path: sorted(items, key=lambda write: write.dot) for path, items in copy.writes.items()}
    log = getattr(getattr(document, "play", None), "log", ())
    return split_units(document), writes, copy.context, {entry.id for entry in log}


def test_every_kind_has_a_history_to_test():
    assert EDITS.keys() == DOCUMENT_KINDS.keys()


@pytest.mark.parametrize("kind", EDITS)
def test_merging_is_commutative_associative_and_idempotent(kind):
    for seed in range(120):
        states, _ = create_histories(kind, seed)
        for first, second, third in (Random(seed + index).sample(states, 3) for index in range(4)):
            merged = merge_entities(first, second)
            assert read_state(merged) == read_state(merge_entities(second, first)), seed
            assert read_state(merge_entities(first, first)) == read_state(first), seed
            assert read_state(merge_entities(merged, second)) == read_state(merged), seed
            right = merge_entities(first, merge_entities(second, third))
            assert read_state(merge_entities(merged, third)) == read_state(right), seed


@pytest.mark.parametrize("kind", EDITS)
def test_copies_are_equal_after_an_exchange_and_survive_storage_and_links(kind):
    for seed in range(40):
        _, copies = create_histories(kind, seed)
        for sender, receiver in [*permutations(range(3), 2)] * 2:
            copies[receiver] = merge_entities(copies[receiver], copies[sender])
        assert len({repr(list(split_units(copy))) for copy in copies}) == 1, seed
        assert read_state(copies[0]) == read_state(copies[1]) == read_state(copies[2]), seed
        assert read_record(write_record(Record(validate_entity(copies[0])))).document == copies[0], seed
        if DOCUMENT_KINDS[kind].get_link_page:
            assert find_links(encode_link(copies[0], keep_local_parts=True)) == [copies[0]], seed


def list_merged_classes(model_class):
    """Return `model_class`, and each class in it whose fields merge one by one."""
    nested = (Merge.MAP, Merge.FIELDS, Merge.OPTIONAL_FIELDS)
    values = (field.value for field in get_field_specs(model_class).values() if field.merge in nested)
    classes = ((value.members[0] if value.kind == "list" else value).python_type for value in values)
    return [model_class, *(found for nested_class in classes for found in list_merged_classes(nested_class))]


def test_every_field_declares_how_it_merges():
    roots = [*(kind.model for kind in DOCUMENT_KINDS.values()), RecordMetadata, Grant]
    classes = {model_class for root in roots for model_class in list_merged_classes(root)}
    fields = [(model_class, field) for model_class in classes for field in get_field_specs(model_class).values()]
    assert {Gear, Play, HonourEntry, Skill, Combatant} <= classes
    assert [f"{model_class.__name__}.{field.name}" for model_class, field in fields if not field.merge] == []
    undeclared = dataclasses.make_dataclass("World", [("moons", int, 2), ("sync", object, NO_SYNC_STATE)])
    with pytest.raises(TypeError, match=r"World\.moons has no Merge strategy"):
        split_units(undeclared())


def test_a_dot_set_agrees_with_a_plain_set():
    dots = [Dot(replica, number) for replica in ("", "a") for number in range(12)]
    for seed in range(300):
        rng = Random(seed)
        first, second = ({dot for dot in dots if rng.random() < 0.6} for _ in range(2))
        first_set, second_set = DotSet.from_dots(first), DotSet.decode(DotSet.from_dots(second).encode())
        results = {"union": first_set | second_set, "difference": first_set - second_set}
        for name, result in results.items():
            expected = getattr(first, name)(second)
            assert ({dot for dot in dots if dot in result}, result.count_dots()) == (expected, len(expected))
