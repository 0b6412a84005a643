"""Going back to an earlier version, as a new edit that leaves alone what others have given since."""

from collections.abc import Set
from dataclasses import replace
from typing import Any

from honk.model.kinds import Document
from honk.model.merging import Merge, Scope
from honk.model.record import Record
from honk.sync.dots import DotSet, list_unmarked_writers
from honk.sync.merge import Copy, load_copy
from honk.sync.origins import is_gift_path
from honk.sync.repair import repair_document
from honk.sync.units import assemble_units, get_unit_spec, split_units
from honk.sync.writes import FLOOR_KEY, Write, combine_entry_writes, find_counter_spec, get_count_writer


def _sum_foreign_counts(write: Write, own: Set[str]) -> int:
    return sum(
        count.amount for key, count in write.counts.items() if get_count_writer(key) not in own and key != FLOOR_KEY
    )


def _restore_own_fields(path: str, current: Copy, version: Copy, old_entry: Any, own: Set[str]) -> Any:
    """Return `old_entry` with the changes that replicas outside `own` have made to it since `version`."""
    entry, write = current.get_value(path), combine_entry_writes(current.writes[path])
    fields, current_fields = split_units(old_entry), split_units(entry)
    for field_path, stamp in write.stamps.items():
        if stamp.dot.writer not in own and not version.has_seen(path, stamp.dot):
            fields.pop(field_path, None)
            fields |= {field_path: current_fields[field_path]} if field_path in current_fields else {}
    if (counter := find_counter_spec(entry.__class__)) and path in version.writes:
        old_write = combine_entry_writes(version.writes[path])
        change = _sum_foreign_counts(write, own) - _sum_foreign_counts(old_write, own)
        fields[counter.path] = max(0, fields.get(counter.path, 0) + change)
    return assemble_units(old_entry, fields)


def _restore_awarded_unit(
    path: str, current: Copy, version: Copy, old_value: Any, own: Set[str], removed: DotSet
) -> Any:
    """Return the value of an awardable unit after a restore, or None if it is absent."""
    spec = get_unit_spec(type(current.entity), path)
    is_gift = is_gift_path(path)
    if path not in current.writes:
        old_writes = version.writes.get(path, ())
        is_withdrawn = is_gift and all(
            write.creator not in ("", *own) and write.dot not in removed for write in old_writes
        )
        return None if is_withdrawn else old_value
    new_writes = [write for write in current.writes[path] if not version.has_seen(path, write.dot)]
    writers = {write.dot.writer for write in new_writes}
    if spec.merge is not Merge.MAP:
        return old_value if writers <= own else current.get_value(path)
    if old_value is not None and not is_gift:
        return _restore_own_fields(path, current, version, old_value, own)
    for write in new_writes:
        writers |= {
            write.creator,
            *map(get_count_writer, write.counts),
            *(stamp.dot.writer for stamp in write.stamps.values()),
        }
    return old_value if writers <= own else current.get_value(path)


def replace_values[T](current: T, source: T) -> T:
    """Return `current` with the values of `source`. What links and versions leave out stays, if `source` lacks it."""
    local_units = {
        path: value
        for path, value in split_units(current).items()
        if Scope.LOCAL in get_unit_spec(type(current), path).scope
    }
    return assemble_units(current, local_units | split_units(source))


def restore_version(record: Record, version: Document) -> Document:
    """Return the document of `record` as it was in `version`, to be stamped as an edit.

    Awards, grants, loot and damage that others have written since `version` stay as they are.
    """
    current_copy, version_copy = load_copy(record.document), load_copy(version)
    units = split_units(replace_values(record.document, version))
    removed = DotSet.decode(record.metadata.outbox.removed)
    # A player's other devices count as the holder, except for honour and grants, which a GM may have sent in any way.
    other_devices = () if record.metadata.is_gm_copy else list_unmarked_writers(current_copy.context)
    gift_owners = set(record.metadata.replicas)
    gear_owners = {"", *gift_owners, *other_devices}
    for path in list(units | current_copy.writes):
        spec = get_unit_spec(type(version), path)
        if Scope.AWARDED in spec.scope:
            own = gift_owners if is_gift_path(path) else gear_owners
            units[path] = _restore_awarded_unit(path, current_copy, version_copy, units.get(path), own, removed)
            if units[path] in (None, spec.default):
                del units[path]
    restored = repair_document(assemble_units(record.document, units), [record.document])
    # Stamping finds in `sync` how an entry that comes back was counted.
    return record.document if restored == record.document else replace(restored, sync=version.sync)
