"""Files that can be edited by hand. A saved file has a checksum of each unit, by which such an edit is found."""

from dataclasses import replace
from typing import Any

from honk.formats.serialization import serialize_entity
from honk.model.character import Character
from honk.model.entry_ids import assign_entry_ids
from honk.model.ids import compute_digest
from honk.model.merging import Merge
from honk.sync.dots import Dot, DotSet, parse_counter
from honk.sync.encoding import create_origin_write, decode_writes
from honk.sync.stamping import Author, Edit
from honk.sync.units import UnitSpec, find_unit_spec, get_unit_spec, get_unit_specs, split_units
from honk.sync.writes import Writes, find_counter_spec, replace_counter

REPLICA_ID_LENGTH = 6


def _get_counter(spec: UnitSpec) -> UnitSpec | None:
    return find_counter_spec(spec.value_type) if spec.merge is Merge.MAP else None


def _compute_checksum(spec: UnitSpec, path: str, value: Any) -> str:
    """Return the number of the origin dot of `value`, and for an entry with a counter also its amount."""
    checksum = str(create_origin_write(spec, path, value).dot.number)
    return f"{checksum} {getattr(value, counter.field.name)}" if (counter := _get_counter(spec)) else checksum


def add_checksums[T](document: T) -> T:
    """Return `document` as it is saved in a file."""
    entity: Any = document
    checksums = {
        path: _compute_checksum(get_unit_spec(type(entity), path), path, value)
        for path, value in split_units(entity).items()
    }
    saved: T = replace(entity, sync=replace(entity.sync, checksums=checksums))
    return saved


def _recover_writes(spec: UnitSpec, path: str, text: str | None, checksum: str, value: Any) -> tuple[Writes, list[str]]:
    """Return the writes that a unit had when it was saved, and the fields of its entry that may have changed since.

    Of the saved value, only a counter is known.
    """
    number, _, amount = checksum.partition(" ")
    counter = _get_counter(spec)
    saved_value = replace_counter(value, counter, parse_counter(amount or "0")) if counter else value
    writes = decode_writes(spec, path, text, saved_value) if text else ()
    if checksum and not text:
        origin = create_origin_write(spec, path, saved_value)
        writes = (origin._replace(dot=Dot(origin.dot.replica, parse_counter(number))),)
    if spec.merge is not Merge.MAP or _compute_checksum(spec, path, saved_value) == checksum:
        return writes, []
    return writes, [
        field.path
        for field in get_unit_specs(spec.value_type).values()
        if field.path[-1] != "/" and field.merge is not Merge.COUNTER
    ]


def stamp_hand_edits[T](document: T, time: int) -> T:
    """Return the `document` of a file, with what differs from its checksums as an edit at `time` in seconds.

    The edit's replica id is derived from the file, so opening the file twice makes the edit once.
    """
    entity: Any = assign_entry_ids(document) if isinstance(document, Character) else document
    sync, units = entity.sync, split_units(entity)
    edit = Edit(type(entity), sync, Author(compute_digest(serialize_entity(entity))[:REPLICA_ID_LENGTH], time))
    removed_origins, is_edited = [], False
    for path in units | sync.checksums if sync.checksums else ():
        if not (spec := find_unit_spec(type(entity), path)):
            continue
        value, checksum, text = units.get(path), sync.checksums.get(path, ""), sync.writes.get(path)
        if value is not None and _compute_checksum(spec, path, value) == checksum:
            continue
        try:
            if value is None and spec.is_removable:
                removed_origins += [] if text else [Dot("", parse_counter(checksum.partition(" ")[0]))]
                edit.write_unit(path, (), None)
            else:
                previous, changed_paths = _recover_writes(
                    spec, path, text, checksum, spec.default if value is None else value
                )
                edit.write_unit(path, previous, value, changed_paths)
        except ValueError:
            continue  # a malformed checksum says nothing
        is_edited = True
    edited = edit.create_sync_state()
    context = (DotSet.decode(edited.context) | DotSet.from_dots(removed_origins)).encode()
    sync = replace(edited, context=context, outbox=sync.outbox) if is_edited else replace(sync, checksums={})
    stamped: T = replace(entity, sync=sync)
    return stamped
