"""Tombstones: what a counted entry had when the holder deleted it.

An edit beats a concurrent deletion, and brings all of the entry's counts back. The holder's tombstone tells which of
those had been deleted. Tombstones stay in the record's metadata, since links have no room for them.
"""

from collections.abc import Mapping

from honk.errors import InputError
from honk.formats.convert import structure_data, unstructure_value
from honk.formats.serialization import dump_json
from honk.formats.syntax import parse_json
from honk.sync.encoding import decode_writes, encode_writes
from honk.sync.merge import Copy
from honk.sync.units import UnitSpec, get_unit_spec
from honk.sync.writes import (
    Contribution,
    Writes,
    combine_entry_writes,
    find_counter_spec,
    get_count_writer,
    resolve_writes,
    sum_counter,
)

MAX_TOMBSTONES = 50
MAX_EARLIER_ENTRIES = 5
REMOVED_KEY = "."  # in `Write.counts`: one key, so that two devices that deleted an entry subtract it once


def encode_tombstone(spec: UnitSpec, writes: Writes, earlier: Writes) -> str:
    """Return the tombstone of an entry with `writes`: its value on one line, and then its writes.

    It keeps the last of the `earlier` tombstone's writes that are of other entries with the same id.
    """
    value, sources = resolve_writes(spec, writes), _list_sources(writes)
    others = [write for write in earlier if sources.isdisjoint(_list_sources([write]))][-MAX_EARLIER_ENTRIES:]
    return (
        f"{dump_json(unstructure_value(value))}\n{encode_writes(spec, [*others, combine_entry_writes(writes)], value)}"
    )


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
    keys = {key for write in writes for key in write.counts if get_count_writer(key)}
    return keys | {"origin" for write in writes if not write.creator}


def _sum_writes(writes: Writes, counter: UnitSpec) -> int:
    """Return the sum of the `counter` in `writes`, before anything was subtracted for a deletion."""
    if not writes:
        return 0
    write = combine_entry_writes(writes)
    return sum_counter(write, counter) - write.counts.get(REMOVED_KEY, Contribution(0, 0)).amount


def revive_entries(local: Copy, merged: Copy, tombstones: Mapping[str, str]) -> tuple[Copy, list[str]]:
    """Return `merged` with all counts of each deleted entry that has come back to `local`, and those entries' paths.

    Such an entry has what was added since its deletion, or if nothing was, what is left unless it was replaced.
    """
    writes, paths = dict(merged.writes), []
    for path in tombstones.keys() & merged.writes.keys():
        if (local_writes := local.writes.get(path, ())) == merged.writes[path]:
            continue
        spec = get_unit_spec(type(merged.entity), path)
        new_sources, counter = (
            _list_sources(writes[path]) - _list_sources(local_writes),
            find_counter_spec(spec.value_type),
        )
        deleted = [
            write for write in decode_tombstone(spec, path, tombstones[path]) if new_sources & _list_sources([write])
        ]
        if not (counter and deleted):
            continue
        combined = combine_entry_writes([*writes[path], *deleted])
        counts, deleted_total = dict(combined.counts), _sum_writes(deleted, counter)
        revived_total = _sum_writes([combined], counter) - _sum_writes(local_writes, counter)
        if local_writes or revived_total > deleted_total:
            removed_total = max(0, min(deleted_total, revived_total))
            removal = Contribution(removed_total, -removed_total)
            counts[REMOVED_KEY] = max(counts.get(REMOVED_KEY, removal), removal)
        writes[path] = [write._replace(counts=counts) for write in writes[path]]
        paths.append(path)
    return merged._replace(writes=writes), paths
