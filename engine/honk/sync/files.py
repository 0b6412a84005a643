"""Files that can be edited by hand. A saved file has a checksum of each unit, by which such an edit is found."""

import json
import zlib
from collections.abc import Collection
from dataclasses import replace
from typing import Any, cast

from honk.model.character import Character
from honk.model.entry_ids import assign_entry_ids
from honk.model.ids import compute_digest
from honk.model.merging import Merge
from honk.sync.dots import SCOPE_SUFFIXES, Dot, parse_counter
from honk.sync.encoding import create_origin_write, decode_writes
from honk.sync.merge import Copy, load_copy
from honk.sync.stamping import Author, Edit
from honk.sync.units import UnitSpec, find_unit_spec, get_unit_spec, get_unit_specs, split_units
from honk.sync.writes import Write, Writes, find_counter_spec, format_count_key, replace_counter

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


class _HandEdit(Edit):
    """The changes to one saved file. Their dots are checksums, so opening a file twice makes each change once."""

    def __init__(self, entity: Any, time: int, local: Copy | None) -> None:
        saved_state = json.dumps([entity.sync.context, entity.sync.checksums], sort_keys=True)
        replica = compute_digest(saved_state)[:REPLICA_ID_LENGTH]
        super().__init__(type(entity), entity.sync, Author(replica, time))
        self._local = local
        self.earlier_writes = {
            path: [write for write in writes if write.dot.writer == replica]
            for path, writes in (local.writes.items() if local else ())
            if any(write.dot.writer == replica for write in writes)
        }
        for path in split_units(entity) if local else ():
            if local and path not in local.writes and self._get_deletion_dot(path) in local.context:
                self.earlier_writes[path] = []

    def _get_deletion_dot(self, path: str) -> Dot:
        """Return the dot, of no write, that records that a revision of the file lacked the entry at `path`."""
        return Dot(self._author.replica, zlib.crc32(path.encode()))

    def _allocate_dot(self, spec: UnitSpec, path: str, value: Any) -> Dot:
        dot = Dot(self._author.replica + SCOPE_SUFFIXES[spec.scope], create_origin_write(spec, path, value).dot.number)
        live_dots = [write.dot for write in self.earlier_writes.get(path, ())]
        while self._local and path in self.earlier_writes and dot not in live_dots and dot in self._local.context:
            dot = dot._replace(number=dot.number + 1)  # the file has gone back to a value that it had
        return dot

    def _create_write(
        self, spec: UnitSpec, path: str, previous: Writes, value: Any, changed_paths: Collection[str]
    ) -> Write:
        write = super()._create_write(spec, path, previous, value, changed_paths)
        if same_write := next((other for other in self.earlier_writes.get(path, ()) if other.dot == write.dot), None):
            return same_write
        replica, time = self._author
        counts = dict(write.counts)
        if count := counts.pop(format_count_key(write.dot), None):
            # All revisions share one count, and a checksum cannot say which of them is the later.
            counts[format_count_key(Dot(replica, 0))] = count._replace(number=time)
        return write._replace(counts=counts)

    def rewrite_unit(self, spec: UnitSpec, path: str, text: str | None, checksum: str, value: Any) -> None:
        """Give the unit at `path`, which was saved with the writes `text` and with `checksum`, its new `value`."""
        self._seen_dots += [write.dot for write in self.earlier_writes.get(path, ())]
        if value is None and spec.is_removable:
            self._seen_dots.append(self._get_deletion_dot(path))
            if checksum and not text:
                self._seen_dots.append(Dot("", parse_counter(checksum.partition(" ")[0])))
            self.write_unit(path, (), None)
        else:
            previous, changed_paths = _recover_writes(
                spec, path, text, checksum, spec.default if value is None else value
            )
            self.write_unit(path, previous, value, changed_paths)


def stamp_hand_edits[T](document: T, time: int, local: T | None = None) -> T:
    """Return the `document` of a file, with what differs from its checksums as an edit at `time` in seconds.

    If the `local` copy has taken an earlier revision of the same saved file, this edit replaces that one.
    """
    entity: Any = assign_entry_ids(document) if isinstance(document, Character) else document
    sync, units = entity.sync, split_units(entity)
    if not sync.checksums or sync.checksums == add_checksums(entity).sync.checksums:
        return cast("T", replace(entity, sync=replace(sync, checksums={})))
    edit = _HandEdit(entity, time, load_copy(local) if local else None)
    for path in units | sync.checksums | edit.earlier_writes:
        if not (spec := find_unit_spec(type(entity), path)):
            continue
        value, checksum, text = units.get(path), sync.checksums.get(path, ""), sync.writes.get(path)
        if value is not None and _compute_checksum(spec, path, value) == checksum and path not in edit.earlier_writes:
            continue
        try:
            edit.rewrite_unit(spec, path, text, checksum, value)
        except ValueError:
            continue  # a malformed checksum says nothing
    return cast("T", replace(entity, sync=replace(edit.create_sync_state(), outbox=sync.outbox)))
