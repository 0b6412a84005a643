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
    Write,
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


def _subtract_deleted_counts(write: Write, deleted: Write, counter: UnitSpec) -> Any:
    """Return the entry with what was added since its deletion, or if nothing was, with what is left of it."""
    total = sum_counter(write, counter)
    added = total - sum_counter(deleted, counter)
    return replace_counter(write.value, counter, added if added > 0 else max(0, total))


def revive_entries(local: Copy, merged: Copy, tombstones: Mapping[str, str]) -> tuple[Copy, dict[str, Any]]:
    """Return `merged` with the counts of each entry that has come back to `local`, and those entries by path."""
    writes, entries = dict(merged.writes), {}
    for path in (tombstones.keys() & merged.writes.keys()) - local.writes.keys():
        spec = get_unit_spec(type(merged.entity), path)
        if (deleted := decode_tombstone(spec, path, tombstones[path])) and (
            counter := find_counter_spec(spec.value_type)
        ):
            writes[path] = [*merged.writes[path], *deleted]
            entries[path] = _subtract_deleted_counts(
                combine_entry_writes(writes[path]), combine_entry_writes(deleted), counter
            )
    return merged._replace(writes=writes), entries
