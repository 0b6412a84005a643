"""A pack as a flat table of settings."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, cast

from honk.caching import memoize
from honk.model.ids import derive_id, is_assigned_id
from honk.model.inventory import Gear
from honk.model.merging import NO_SYNC_STATE
from honk.model.pack import Magic, Pack, PackEntry
from honk.rulebook.book import Setting, get_magic_key
from honk.text import normalize_name, normalize_term

TABLE_SECTIONS = ("options", "prices")
LIST_SECTIONS = ("skills", "equipment", "magic", "spells", "specialties", "talents", "classes", "rulings", "concepts")


def get_name_key(section: str, name: str) -> str:
    """Return the key by which `name` is matched in `section`."""
    return normalize_term(name) if section == "equipment" else normalize_name(name)


def get_entry_key(section: str, entry: PackEntry) -> str:
    """Return an entry's key within its section."""
    return get_magic_key(entry.name, entry.level) if isinstance(entry, Magic) else get_name_key(section, entry.name)


def get_entry_id(section: str, entry: PackEntry) -> str:
    """Return an entry's id. One that was written without an id is identified by its key."""
    return entry.id or derive_entry_id(section, entry)


@memoize(256)
def index_entries(section: str, entries: tuple[PackEntry, ...]) -> dict[str, PackEntry]:
    """Return the entries of one section by key."""
    return {get_entry_key(section, entry): entry for entry in entries}


def get_pack_section(pack: Pack, section: str) -> dict[str, Any]:
    """Return what `pack` sets in one section, by key."""
    values = getattr(pack, section)
    return values if isinstance(values, dict) else index_entries(section, values) if values else {}


@memoize(64)
def get_settings(pack: Pack) -> dict[Setting, Any]:
    """Return everything that `pack` sets."""
    sections = TABLE_SECTIONS + LIST_SECTIONS
    return {(section, key): value for section in sections for key, value in get_pack_section(pack, section).items()}


def merge_settings(packs: Iterable[Pack]) -> dict[Setting, Any]:
    """Return what `packs` set between them. House rules override examples, and later packs earlier ones."""
    ordered = sorted(packs, key=lambda pack: not pack.example)
    return {setting: value for pack in ordered for setting, value in get_settings(pack).items()}


def replace_settings(pack: Pack, settings: dict[Setting, Any]) -> Pack:
    """Return a pack with the identity of `pack` and exactly these `settings`, without merge metadata."""
    sections: dict[str, Any] = {section: {} for section in TABLE_SECTIONS + LIST_SECTIONS}
    for (section, key), value in settings.items():
        sections[section][key] = value
    for section in LIST_SECTIONS:
        sections[section] = tuple(sections[section].values())
    return replace(pack, **sections, sync=NO_SYNC_STATE)


def filter_pack_settings(packs: Iterable[Pack], predicate: Callable[[Pack, Setting], bool]) -> tuple[Pack, ...]:
    """Return the packs with only the settings that satisfy `predicate`. Packs left with none are dropped."""
    filtered = []
    for pack in packs:
        settings = get_settings(pack)
        if kept := {setting: value for setting, value in settings.items() if predicate(pack, setting)}:
            is_unchanged = len(kept) == len(settings) and pack.sync == NO_SYNC_STATE
            filtered.append(pack if is_unchanged else replace_settings(pack, kept))
    return tuple(filtered)


def is_same_pack(first: Pack, second: Pack) -> bool:
    """Return whether two packs are revisions of one. A pack with no id is known by its name."""
    if first.id and second.id:
        return first.id == second.id
    return first.example == second.example and normalize_name(first.name) == normalize_name(second.name)


def may_be_same_pack(first: Pack, second: Pack) -> bool:
    """Return whether two packs share an id, or share a name while one of them has no random id."""
    both_assigned = is_assigned_id(first.id) and is_assigned_id(second.id)
    same_name = normalize_name(first.name) == normalize_name(second.name)
    return is_same_pack(first, second) or (same_name and not both_assigned)


def derive_entry_id(section: str, entry: Any) -> str:
    """Return the id that an entry of a pack or of an inventory has while its `id` is empty."""
    key = get_entry_key(section, entry)
    return derive_id(f"{key}|{entry.note}" if isinstance(entry, Gear) and entry.note else key)


def replace_entry_fields[T](section: str, entry: T, **changes: Any) -> T:
    """Return `entry` of the list `section` with `changes`, and with its id if they would derive another."""
    original: Any = entry
    changed = replace(original, **changes)
    if not original.id and (entry_id := derive_entry_id(section, original)) != derive_entry_id(section, changed):
        changed = replace(changed, id=entry_id)
    return cast("T", changed)
