"""Repairs after a merge, where two edits that are each valid make an invalid document together."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from honk.model.character import Character
from honk.model.pack import Pack, PackEntry
from honk.rulebook.embedded_packs import add_packs, list_named_entries
from honk.rulebook.settings import (
    LIST_SECTIONS,
    filter_pack_settings,
    get_entry_id,
    get_entry_key,
    merge_settings,
    replace_entry_fields,
)
from honk.text import normalize_name, number_name


def _embed_missing_entries(character: Character, source: Character) -> Character:
    """Embed the class, talents and spells that `character` names and only `source` defines."""
    embedded = merge_settings(character.packs)
    class_setting = ("classes", normalize_name(character.class_name))
    character_class = embedded.get(class_setting) or merge_settings(source.packs).get(class_setting)
    missing = list_named_entries(character, character_class) - embedded.keys()
    additions = filter_pack_settings(source.packs, lambda _, setting: setting in missing)
    return replace(character, packs=add_packs(character.packs, additions)) if additions else character


def _separate_duplicate_names(section: str, entries: tuple[PackEntry, ...]) -> tuple[PackEntry, ...]:
    """Of entries with one name, keep the one with the lowest id. Drop an equal one, and number any other."""
    first_entries: dict[str, PackEntry] = {}
    replacements: dict[int, PackEntry | None] = {}
    names = [entry.name for entry in entries]
    for entry in sorted(entries, key=lambda entry: get_entry_id(section, entry)):
        first = first_entries.setdefault(get_entry_key(section, entry), entry)
        if first is not entry and replace(entry, id=first.id, name=first.name) == first:
            replacements[id(entry)] = None
        elif first is not entry:
            names.append(number_name(entry.name, names))
            replacements[id(entry)] = replace_entry_fields(section, entry, name=names[-1])
    if not replacements:
        return entries
    return tuple(filter(None, (replacements.get(id(entry), entry) for entry in entries)))


def repair_document[T](document: T, sources: Iterable[Any]) -> T:
    """Return the merged `document` made valid, in the same way on every device. `sources` are the merged copies."""
    repaired: Any = document
    if isinstance(repaired, Character):
        for source in sources:
            repaired = _embed_missing_entries(repaired, source)
    elif isinstance(repaired, Pack):
        sections: dict[str, Any] = {
            section: _separate_duplicate_names(section, getattr(repaired, section)) for section in LIST_SECTIONS
        }
        repaired = replace(repaired, **sections)
    result: T = repaired
    return result
