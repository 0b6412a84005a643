"""What uses an entry, and carrying its new name into all of that."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from honk.app.context import ActionContext
from honk.caching import memoize
from honk.formats.serialization import serialize_entity
from honk.formats.suggestions import load_suggestions
from honk.formats.validation import find_problems
from honk.model.character import Character
from honk.model.kinds import CHARACTER
from honk.model.pack import Pack, PackEntry
from honk.rulebook.book import Setting
from honk.rulebook.excerpts import find_source_pack
from honk.rulebook.overlay import OverlayError
from honk.rulebook.pack_changes import Renames
from honk.rulebook.settings import (
    LIST_SECTIONS,
    get_entry_id,
    get_entry_key,
    get_name_key,
    get_pack_section,
    may_be_same_pack,
)
from honk.rules.references import list_references
from honk.rules.renames import rename_references


@memoize(4_096)
def _fold_entry(entry: PackEntry) -> str:
    return serialize_entity(entry).casefold()


def get_name_setting(section: str, entry: PackEntry) -> Setting:
    """Return the section and key by which other entries and characters refer to `entry`."""
    return section, get_name_key(section, entry.name)


def _get_search_word(setting: Setting) -> str:
    """Return text that is in the JSON of whatever refers to `setting`, which rules out most things unparsed."""
    words = (word for word in setting[1].split("-") if word.isascii() and word.isalnum())
    # An item's name may be spelt in two ways, and differ in a vowel: "armor" and "armour".
    return max(words, key=len, default="")[: 3 if setting[0] == "equipment" else None]


def list_referring_entries(pack: Pack, setting: Setting) -> list[tuple[str, PackEntry]]:
    """Return the section and entry of all in `pack` that refers to `setting`."""
    word = _get_search_word(setting)
    return [
        (section, entry)
        for section in LIST_SECTIONS
        for entry in getattr(pack, section)
        if word in _fold_entry(entry) and setting in list_references(entry)
    ]


def _uses_setting(character: Character, setting: Setting) -> bool:
    if setting in list_references(character):
        return True
    sections = [(name, get_pack_section(pack, name)) for pack in character.packs for name in ("classes", "talents")]
    return any(setting in list_references(entry) for _, entries in sections for entry in entries.values())


def iterate_users(
    context: ActionContext, pack: Pack, section: str, entry: PackEntry
) -> Iterator[tuple[str, Character]]:
    """Yield the key and character of each stored character that uses the `entry` of `pack`, binned ones included."""
    setting, entry_key = get_name_setting(section, entry), get_entry_key(section, entry)
    word = _get_search_word(setting)
    for key in context.store.list_keys(CHARACTER):
        if word not in (context.store.get_text(key) or "").casefold():
            continue
        if not (character := context.store.find_document(key, Character, is_binned=None)):
            continue
        # An entry of the same name that came from someone else's pack is another entry.
        sources = [other for other in character.packs if entry_key in get_pack_section(other, section)]
        # A suggested Specialty is the one thing that a character uses without embedding it.
        is_suggested = (
            section == "specialties" and pack in context.get_library(context.get_campaign(key)).packs.values()
        )
        is_from_pack = is_suggested or any(
            may_be_same_pack(source, pack) or find_source_pack(source, [pack]) for source in sources
        )
        if is_from_pack and _uses_setting(character, setting):
            yield key, character


def _rename_in_pack(pack: Pack, setting: Setting, new_name: str, *, has_definition: bool) -> Pack:
    """Return `pack` with its references renamed, and with `has_definition` its entries of that name too."""
    section, name_key = setting
    renames: Renames = {setting: new_name}
    renamed = {id(entry): rename_references(entry, renames) for _, entry in list_referring_entries(pack, setting)}
    for entry in getattr(pack, section) if has_definition else ():
        if get_name_key(section, entry.name) == name_key and entry.name != new_name:
            renamed[id(entry)] = replace(renamed.get(id(entry), entry), name=new_name, id=get_entry_id(section, entry))
    changes: dict[str, Any] = {
        name: tuple(renamed.get(id(entry), entry) for entry in entries)
        for name in LIST_SECTIONS
        if renamed and not renamed.keys().isdisjoint(map(id, entries := getattr(pack, name)))
    }
    return replace(pack, **changes) if changes else pack


def has_builtin_name(context: ActionContext, section: str, entry: PackEntry) -> bool:
    """Return whether the rulebook has the name of `entry` too, so that references to it outlive a rename."""
    name_key = get_name_key(section, entry.name)
    if section == "specialties":
        return name_key in load_suggestions(context.site.base).specialties
    builtin_entries = context.site.base.get_section(section).values()
    return any(get_name_key(section, other.name) == name_key for other in builtin_entries)


def rename_in_packs(
    context: ActionContext, pack_key: str, pack: Pack, section: str, previous: PackEntry, new_name: str
) -> Mapping[str, Pack]:
    """Return `pack`, and the user's other packs that change, with `new_name` wherever they name `previous`."""
    setting = get_name_setting(section, previous)
    packs = {pack_key: _rename_in_pack(pack, setting, new_name, has_definition=True)}
    for key, other in context.library.packs.items():
        has_namesake = get_entry_key(section, previous) in get_pack_section(other, section)
        if key != pack_key and not has_namesake:
            # Another pack may price further levels of the same style.
            renamed = _rename_in_pack(other, setting, new_name, has_definition=section == "magic")
            packs |= {} if renamed is other else {key: renamed}
    return packs


def rename_in_characters(
    context: ActionContext, pack: Pack, section: str, previous: PackEntry, new_name: str
) -> Mapping[str, Character]:
    """Return the characters that use `previous`, with `new_name`. Its other changes are only offered to them."""
    setting = get_name_setting(section, previous)
    characters = {}
    for key, character in iterate_users(context, pack, section, previous):
        packs = tuple(_rename_in_pack(other, setting, new_name, has_definition=True) for other in character.packs)
        renamed = replace(rename_references(character, {setting: new_name}), packs=packs)
        try:
            if not find_problems(renamed):
                characters[key] = renamed
        except OverlayError:
            continue  # it embeds another entry with the new name, so it keeps the old one
    return characters
