"""Awards: the honour entries and grants that a GM sends back to a whole group in one link."""

from collections.abc import Iterable
from dataclasses import replace

from honk.model.character import Character
from honk.model.entry_ids import SECTIONS, assign_entry_ids
from honk.model.honour import HonourEntry, HonourRecord
from honk.model.limits import FORMAT_VERSION
from honk.model.messages import Award, Awards, Grant
from honk.rulebook.settings import filter_pack_settings
from honk.sync.merge import Comparison, compare_characters
from honk.sync.units import GrantUnit, assemble_units, extract_grants, extract_honour_entries, extract_units
from honk.text import normalize_name

MAX_COMPLETE_LOG_ENTRIES = 12
MAX_SENT_DELETIONS = 10


def _select_entries(log: tuple[HonourEntry, ...], adventure: str) -> list[HonourEntry]:
    """Return the entries of `adventure`, and the later ones that name none, such as a tally roll."""
    adventure_key = normalize_name(adventure)
    entries: list[HonourEntry] = []
    for entry in log:
        entry_key = normalize_name(entry.adventure)
        if entry_key == adventure_key or (entries and not entry_key):
            entries.append(entry)
    return entries if adventure_key else entries[-MAX_COMPLETE_LOG_ENTRIES:]


def _build_award(character: Character, adventure: str) -> Award | None:
    record = character.honour or HonourRecord()
    entries = _select_entries(record.log, adventure)
    grants = extract_grants(character)
    present = {*SECTIONS, *grants, *extract_honour_entries(character)}
    deleted = [unit for unit in character.versions if unit not in present][-MAX_SENT_DELETIONS:]
    if not (entries or grants or deleted):
        return None

    is_complete = character.is_honour_only and len(record.log) <= MAX_COMPLETE_LOG_ENTRIES
    honour = record if is_complete else replace(record, log=tuple(entries))
    units = ["honour", *(entry.id for entry in honour.log), *grants, *deleted]
    talents = {("talents", normalize_name(pick.name)) for _, pick in grants.values() if pick.type == "talent"}
    return Award(
        id=character.id,
        name=character.name,
        honour=honour if character.honour else None,
        complete=is_complete,
        grants=tuple(Grant(level, pick) for level, pick in grants.values()),
        versions={unit: character.versions[unit] for unit in units if unit in character.versions},
        packs=character.packs if is_complete else filter_pack_settings(character.packs, lambda _, key: key in talents),
    )


def build_awards(characters: Iterable[Character], adventure: str) -> Awards:
    """Return the honour entries of `adventure` and all grants, for each of `characters` that has any."""
    awards = (_build_award(assign_entry_ids(character), adventure) for character in characters)
    return Awards(FORMAT_VERSION, adventure, tuple(award for award in awards if award))


def create_award_character(award: Award) -> Character:
    """Return a character that has only what `award` holds. For a complete award it is the whole honour record."""
    character = Character(
        FORMAT_VERSION,
        id=award.id,
        name=award.name,
        levels=None if award.complete else (),
        honour=award.honour,
        packs=award.packs,
        versions=award.versions,
    )
    grants = {str(index): GrantUnit(grant.level, grant.pick) for index, grant in enumerate(award.grants)}
    if grants:
        character = assign_entry_ids(character)
        character = assemble_units(character, extract_units(character) | grants)
    return assign_entry_ids(character)


def compare_award(character: Character, award: Award) -> Comparison:
    """Compare `character` with its award, for `merge_characters`. Entries merge by id, so each is gained once."""
    sections = ("honour",) if award.honour else ()
    incoming = replace(create_award_character(award), id=character.id)
    comparison = compare_characters(character, incoming, sections)
    # An award leaves out most of the log, which does not make it older than the character.
    differences = [
        difference
        for difference in comparison.differences
        if difference.incoming is not None or difference.unit in award.versions
    ]
    return comparison._replace(differences=differences)
