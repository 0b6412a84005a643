"""What is measured on. Characters come from the generator, with new seeds on each run."""

from dataclasses import replace
from functools import cache
from random import Random
from typing import Any

from honk.formats.backups import write_backup
from honk.formats.convert import unstructure_entity
from honk.formats.rulebook import load_example_pack, load_standard_book
from honk.generator.characters import generate_character
from honk.generator.npcs import generate_npc
from honk.model.character import Character
from honk.model.encounter import Combatant, Encounter
from honk.model.limits import FORMAT_VERSION, MAX_LOG_ENTRIES
from honk.model.play import LogEntry, Play
from honk.model.record import Record, RecordMetadata

DISTINCT_CHARACTER_COUNT = 40
PLAYER_COUNT = 4

type Data = dict[str, Any]

rng = Random()


def _create_id() -> str:
    return f"{rng.getrandbits(48):012x}"


def _generate_character(class_name: str | None, level: int | None, log_length: int) -> Character:
    seed, level = rng.getrandbits(30), level or rng.randint(1, 9)
    character = generate_character(load_standard_book(), seed, class_name=class_name, level=level)
    log = tuple(
        LogEntry(
            "Stealth check, 3 dice", (2, 3, 4), "9 against 14: success", "check", 9, True, time=index, id=_create_id()
        )
        for index in range(log_length)
    )
    return replace(character, id=_create_id(), play=Play(log=log))


@cache
def _generate_roster() -> list[Character]:
    return [_generate_character(None, None, log_length=30) for _ in range(DISTINCT_CHARACTER_COUNT)]


def create_character(class_name: str | None = None, level: int | None = None, *, has_full_log: bool = False) -> Data:
    """Return a character file. By default its class and level are random."""
    return unstructure_entity(_generate_character(class_name, level, MAX_LOG_ENTRIES * has_full_log))


def _write_backup(records: list[Record]) -> str:
    return write_backup({f"{record.kind.name}:{10**12 + index}-bench": record for index, record in enumerate(records)})


def create_backup(character_count: int) -> str:
    """Return a backup, as the page writes it, of played characters. The first few are in a party."""
    records = []
    for index in range(character_count):
        character = _generate_roster()[index % DISTINCT_CHARACTER_COUNT]
        character = replace(character, id=_create_id(), name=f"{character.name} {index}")
        records.append(Record(character, RecordMetadata(party="Company" if index < 2 * PLAYER_COUNT else "")))
    return _write_backup(records)


def create_encounter_backup(combatant_count: int) -> str:
    """Return a backup with a fight in progress: half of the combatants, or at most four, are players."""
    player_count = min(PLAYER_COUNT, combatant_count // 2)
    players = _generate_roster()[:player_count]
    book = load_standard_book()
    npcs = [
        replace(generate_npc(book, rng.getrandbits(30), points=100), id=_create_id())
        for _ in range(max(1, combatant_count // 5))
    ]
    combatants = [Combatant(_create_id(), player.id, initiative=rng.randint(1, 20)) for player in players]
    combatants += [
        Combatant(_create_id(), npcs[index % len(npcs)].id, f"Guard {index}", rng.randint(1, 20), Play())
        for index in range(combatant_count - player_count)
    ]
    encounter = Encounter(FORMAT_VERSION, "Ambush", _create_id(), tuple(combatants), round=1, turn=combatants[0].id)
    documents: list[Character | Encounter] = [*players, *npcs, encounter]
    return _write_backup([Record(document, RecordMetadata()) for document in documents])


def create_pack(class_count: int) -> Data:
    """Return a pack with as many talents as classes, and five times as many spells."""
    examples = unstructure_entity(load_example_pack())

    def copy_entries(section: str, noun: str) -> list[Data]:
        entries = (examples[section][index % len(examples[section])] for index in range(class_count))
        return [entry | {"name": f"{noun} {index}", "id": _create_id()} for index, entry in enumerate(entries)]

    spell = {"style": "Tides", "vitality": 2, "dice": "2d6", "text": "The water rises."}
    return {
        "honk": FORMAT_VERSION,
        "name": "Many classes",
        "classes": copy_entries("classes", "Class"),
        "talents": copy_entries("talents", "Talent"),
        "magic": [{"name": "Tides", "cost": 12}],
        "spells": [spell | {"name": f"Spell {index}"} for index in range(5 * class_count)],
    }


def create_chronicle(deed_count: int) -> Data:
    """Return a character file that has only an honour record."""
    sides = rng.choices(["honour", "corruption"], [5, 1], k=deed_count)
    log = [
        {
            "type": "deed",
            "side": side,
            "bonus": rng.randint(1, 8),
            "roll": rng.randint(1, 25),
            "adventure": f"No. {index}",
        }
        for index, side in enumerate(sides)
    ]
    return {"honk": FORMAT_VERSION, "honour": {"spirit": 10, "log": log}}
