"""Tombstones: what a counted entry had when the holder deleted it.

An edit beats a concurrent deletion, and brings all of the entry's counts back. The holder's tombstone tells which of
those had been deleted. Tombstones stay in the record's metadata, since links have no room for them.
"""

from collections.abc import Mapping
from typing import Any

from honk.errors import InputError
from honk.formats.convert import structure_data, unstructure_value
from honk.formats.serialization import dump_json
from honk.formats.syntax import parse_json
from honk.sync.encoding import decode_writes, encode_writes
from honk.sync.merge import Copy
from honk.sync.units import UnitSpec, get_unit_spec
from honk.sync.writes import (
    FLOOR_KEY,
    Writes,
    combine_entry_writes,
    find_counter_spec,
    replace_counter,
    resolve_writes,
    sum_counter,
)

MAX_TOMBSTONES = 50


def encode_tombstone(spec: UnitSpec, writes: Writes) -> str:
    """Return the tombstone of an entry with `writes`: its value on one line, and then its writes."""
    value = resolve_writes(spec, writes)
    return f"{dump_json(unstructure_value(value))}\n{encode_writes(spec, writes, value)}"


def decode_tombstone(spec: UnitSpec, path: str, text: str) -> Writes:
    """Return the writes in the tombstone `text`, or none if it is empty or malformed."""
    value_text, _, writes_text = text.partition("\n")
    try:
        return (
            decode_writes(spec, path, writes_text, structure_data(parse_json(value_text), spec.value_type))
            if text
            else ()
        )
    except InputError:
        return ()


def _list_sources(writes: Writes) -> set[str]:
    """Return the keys of the contributions in `writes`, and "origin" if one of them has a stored quantity."""
    keys = {key for write in writes for key in write.counts if key != FLOOR_KEY}
    return keys | {"origin" for write in writes if not write.creator}


def _sum_writes(writes: Writes, counter: UnitSpec) -> int:
    return sum_counter(combine_entry_writes(writes), counter) if writes else 0


def revive_entries(local: Copy, merged: Copy, tombstones: Mapping[str, str]) -> tuple[Copy, dict[str, Any]]:
    """Return `merged` with all counts of each deleted entry that has come back to `local`, and those entries by path.

    Such an entry has what was added since its deletion, or if nothing was, what is left of it.
    """
    writes, entries = dict(merged.writes), {}
    for path in tombstones.keys() & merged.writes.keys():
        if (local_writes := local.writes.get(path, ())) == merged.writes[path]:
            continue
        spec = get_unit_spec(type(merged.entity), path)
        deleted, counter = decode_tombstone(spec, path, tombstones[path]), find_counter_spec(spec.value_type)
        if not counter or _list_sources(deleted).isdisjoint(_list_sources(writes[path]) - _list_sources(local_writes)):
            continue
        counts = combine_entry_writes([*writes[path], *deleted]).counts
        writes[path] = [write._replace(counts=counts) for write in writes[path]]
        local_total = _sum_writes(local_writes, counter)
        revived_total = _sum_writes(writes[path], counter) - local_total
        added = revived_total - _sum_writes(deleted, counter)
        total = local_total + (added if added > 0 else max(0, revived_total))
        entries[path] = replace_counter(merged.get_value(path), counter, total)
    return merged._replace(writes=writes), entries
