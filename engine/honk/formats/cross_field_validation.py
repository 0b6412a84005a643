"""What the types of the model cannot say: which fields go together."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from honk.errors import FieldProblem
from honk.formats.rulebook import load_published_book
from honk.model.character import Character
from honk.model.encounter import Encounter
from honk.model.honour import HonourEntry, HonourRecord
from honk.model.inventory import Gear, Spell, Weapon
from honk.model.limits import MAX_OVERLAPPING_SLOTS
from honk.model.money import Money
from honk.model.pack import CharacterClass, Pack, Slot
from honk.model.pick import Pick
from honk.model.talent import Talent, TalentAction
from honk.rulebook.overlay import overlay_packs
from honk.rulebook.settings import LIST_SECTIONS, get_entry_key, get_pack_section
from honk.rules.picks import PICK_KINDS
from honk.text import normalize_name


def _find_duplicates(keys: Iterable[str]) -> Iterator[int]:
    """Yield the index of each non-empty key that was seen before."""
    seen_keys = set()
    for index, key in enumerate(keys):
        if key and key in seen_keys:
            yield index
        seen_keys.add(key)


def _check_name(entry: Any) -> Iterator[FieldProblem]:
    if not normalize_name(entry.name):
        yield FieldProblem(("name",), "is empty.")


def _check_pick(pick: Pick) -> Iterator[FieldProblem]:
    if pick.amount is None or pick.amount >= 1:
        return
    kind = PICK_KINDS.get(pick.type)
    if not kind or not kind.has_signed_amount:
        yield FieldProblem(("amount",), f"is {pick.amount}; the minimum is 1.")


def _check_honour_entry(entry: HonourEntry) -> Iterator[FieldProblem]:
    for field in ("side", "bonus"):
        if entry.type == "deed" and getattr(entry, field) is None:
            yield FieldProblem((field,), "is missing, and a deed needs one.")


def _check_honour_record(record: HonourRecord) -> Iterator[FieldProblem]:
    if record.adds and not record.side:
        yield FieldProblem(("side",), "is missing. Starting adds must be in honour or in corruption.")
    for index in _find_duplicates(entry.id for entry in record.log):
        yield FieldProblem(("log", index, "id"), "is given twice. Remove it from the copied entry.")


def _check_slot(slot: Slot) -> Iterator[FieldProblem]:
    if len(slot.spread) == 1 or slot.name_range.minimum > min(slot.name_range.maximum, slot.points):
        predicate = f"must be the fewest and the most Specialties, as in 1, 2, the fewest at most {slot.points}."
        yield FieldProblem(("spread",), predicate)


def _check_class(character_class: CharacterClass) -> Iterator[FieldProblem]:
    if any(pick.payer != "points" for pick in character_class.picks):
        yield FieldProblem(("picks",), "take no “from”, because a class pays for its own picks.")
    slot_counts = Counter(normalize_name(slot.skill) for slot in character_class.slots if slot.type == "specialty")
    open_count = slot_counts.pop("", 0)
    competing = open_count + (slot_counts.total() if open_count else max(slot_counts.values(), default=0))
    if competing > MAX_OVERLAPPING_SLOTS:
        predicate = (
            f"has {competing} Specialty slots that compete for the same picks; the maximum is {MAX_OVERLAPPING_SLOTS}."
        )
        yield FieldProblem(("slots",), predicate)


def _check_talent(talent: Talent) -> Iterator[FieldProblem]:
    for index in _find_duplicates(normalize_name(action.name) for action in talent.actions):
        yield FieldProblem(("actions", index, "name"), "is given twice. Keep one.", "Name")


def _check_pack(pack: Pack) -> Iterator[FieldProblem]:
    yield from _check_name(pack)
    for section in LIST_SECTIONS:
        entries = getattr(pack, section)
        by_key = get_pack_section(pack, section)  # cached, so a section that an edit left alone is not walked
        if len(by_key) == len(entries) and "" not in by_key and section != "magic":
            continue
        for index, entry in enumerate(entries):
            if not normalize_name(entry.name):
                yield FieldProblem((section, index, "name"), "is empty.", "Name")
        for index in _find_duplicates(get_entry_key(section, entry) for entry in entries):
            yield FieldProblem((section, index, "name"), "is given twice. Keep one.", "Name")


def _check_character(character: Character) -> Iterator[FieldProblem]:
    book = load_published_book()
    if (character.level or 1) > len(book.levels):
        yield FieldProblem(("level",), f"is {character.level}; the maximum is {len(book.levels)}.")
    if len(character.attributes) > 2 * len(book.attributes):
        predicate = f"has {len(character.attributes):,} entries for {len(book.attributes)} attributes."
        yield FieldProblem(("attributes",), predicate)
    for _ in _find_duplicates(pick.id for level in character.levels or () for pick in level.picks):
        yield FieldProblem(("levels",), "has two picks with one id. Remove it from the copied pick.")
    for index in _find_duplicates(normalize_name(money.name) for money in character.money):
        yield FieldProblem(("money", index, "name"), "is given twice. Keep one.", "Currency")
    overlay_packs(book, character.packs)  # raises if the packs cannot be in force together


def _check_encounter(encounter: Encounter) -> Iterator[FieldProblem]:
    for index in _find_duplicates(combatant.id for combatant in encounter.combatants):
        yield FieldProblem(("combatants", index, "id"), "is given twice.")


CROSS_FIELD_CHECKS: dict[type, Callable[[Any], Iterator[FieldProblem]]] = {
    Pick: _check_pick,
    HonourEntry: _check_honour_entry,
    HonourRecord: _check_honour_record,
    Slot: _check_slot,
    CharacterClass: _check_class,
    Talent: _check_talent,
    TalentAction: _check_name,
    Weapon: _check_name,
    Gear: _check_name,
    Spell: _check_name,
    Money: _check_name,
    Pack: _check_pack,
    Character: _check_character,
    Encounter: _check_encounter,
}
