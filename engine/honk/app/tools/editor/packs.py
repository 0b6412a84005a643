"""The user's packs: which one is open, new ones, and finding and replacing their entries."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import Any

from honk.app.context import ActionContext
from honk.app.library import build_library
from honk.app.results import Writes
from honk.caching import memoize
from honk.errors import InputError
from honk.formats.serialization import serialize_entity
from honk.model.ids import compute_digest, create_id, derive_id
from honk.model.kinds import PACK
from honk.model.limits import FORMAT_VERSION
from honk.model.pack import Pack, PackEntry
from honk.model.record import Record, RecordMetadata
from honk.rulebook.settings import get_entry_id, get_entry_key
from honk.text import number_name

# A made-up place name tells one table's pack from another's until its owner renames it.
_NAME_PREFIXES = "Ash Black Briar Cold Elder Fox Frost Gold Grey Hawk Iron Mist Oak Raven Salt Stone Thorn Wolf"
_NAME_SUFFIXES = "bridge brook cliff dale fell ford gate haven hollow march mere moor reach vale watch wick wood"


def suggest_pack_name(context: ActionContext, rng: Random) -> str:
    """Return a name such as "Ravenmoor homebrew" that no pack in use has."""
    name = f"{rng.choice(_NAME_PREFIXES.split())}{rng.choice(_NAME_SUFFIXES.split())} homebrew"
    return number_name(name, (pack.name for pack in (*context.site.packs, *context.library.packs.values())))


def find_open_pack_key(context: ActionContext) -> str:
    """Return the key of the pack that edits go in, or "". A received pack is open only by the user's choice."""
    packs = context.library.packs
    if context.selection.pack in packs:
        return context.selection.pack
    return next((key for key in reversed(packs) if not context.get_record(key).metadata.received), "")


def get_pack(context: ActionContext, key: str) -> Pack:
    """Return the user's pack at `key`. Raises `InputError` if it has gone."""
    if pack := context.library.packs.get(key):
        return pack
    raise InputError("That pack is no longer among your packs.")


def create_pack(context: ActionContext, name: str = "") -> tuple[str, Pack]:
    """Return the storage key of a new pack, and the empty pack."""
    pack = Pack(FORMAT_VERSION, name or suggest_pack_name(context, context.rng), id=create_id(context.rng))
    return context.create_key(PACK), pack


def resolve_target_pack(context: ActionContext, key: str = "") -> tuple[str, Pack]:
    """Return the key and the pack that an edit goes in: the one at `key`, else the open one, else a new one."""
    key = key if key in context.library.packs else find_open_pack_key(context)
    return (key, context.library.packs[key]) if key else create_pack(context)


def _get_top_priority(context: ActionContext) -> int:
    return max((context.get_record(key).metadata.priority for key in context.library.packs), default=0) + 1


def create_pack_writes(context: ActionContext, packs: Mapping[str, Pack]) -> Writes:
    """Return the records that store `packs`. Raises `InputError` if that would put a pack out of force."""
    library = context.library
    own_packs = {**library.packs, **packs}
    if any(pack.equipment != getattr(library.packs.get(key), "equipment", ()) for key, pack in packs.items()):
        for key, message in build_library(context.site, tuple(own_packs.items())).errors.items():
            if key not in library.errors:
                raise InputError(f"That would leave a mistake in {message}")
    return {
        key: context.update_record(key, pack)
        if key in library.packs
        else Record(pack, RecordMetadata(priority=_get_top_priority(context)))
        for key, pack in packs.items()
    }


@memoize(64)
def _index_written_ids(entries: tuple[PackEntry, ...]) -> dict[str, PackEntry]:
    return {entry.id: entry for entry in reversed(entries)}


def get_unique_entry_id(pack: Pack, section: str, entry: PackEntry) -> str:
    """Return the id of an entry of `pack`. One that was copied in a file together with its id gets another."""
    entry_id = get_entry_id(section, entry)
    is_unique = _index_written_ids(getattr(pack, section)).get(entry_id, entry) is entry
    return entry_id if is_unique else derive_id(f"{get_entry_key(section, entry)}#copy")


@memoize(16)
def _index_entry_ids(pack: Pack, section: str) -> dict[str, PackEntry]:
    return {get_unique_entry_id(pack, section, entry): entry for entry in getattr(pack, section)}


def find_entry(pack: Pack | None, section: str, entry_id: str) -> Any:
    """Return the entry of `pack` with `entry_id`, or None."""
    if not pack or not entry_id:
        return None
    written_ids = _index_written_ids(getattr(pack, section))
    return written_ids.get(entry_id) or _index_entry_ids(pack, section).get(entry_id)


def get_entry(context: ActionContext, pack_key: str, section: str, entry_id: str) -> Any:
    """Return an entry of the user's pack at `pack_key`. Raises `InputError` if it has gone."""
    if entry := find_entry(get_pack(context, pack_key), section, entry_id):
        return entry
    raise InputError("That entry is no longer in the pack.")


def replace_entry(pack: Pack, section: str, previous: PackEntry | None, entry: PackEntry | None) -> Pack:
    """Return `pack` with `entry` in place of `previous`. With no `previous` it is appended; None deletes."""
    entries = getattr(pack, section)
    index = next(index for index, other in enumerate(entries) if other is previous) if previous else len(entries)
    changes: dict[str, Any] = {section: (*entries[:index], *([entry] if entry else []), *entries[index + 1 :])}
    return replace(pack, **changes)


def compute_entry_digest(entry: PackEntry) -> str:
    """Return the digest by which a draft notices that its stored entry has changed."""
    return compute_digest(serialize_entity(replace(entry, id="")))
