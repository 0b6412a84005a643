"""Writes, and the value that a unit's concurrent writes give it.

A unit keeps every write that no later one has replaced. Its value is a function of those alone, which is what makes
merging associative.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import takewhile
from typing import Any, NamedTuple

from honk.model.merging import Merge
from honk.sync.dots import NO_DOT, Dot
from honk.sync.units import UnitSpec, assemble_units, get_unit_spec, get_unit_specs, split_units

FLOOR_KEY = ""  # in `Write.counts`: what was added to bring a negative sum back to 0
MAX_LINE_LENGTH = 1_000  # a text with no higher limit is typed on one line


class Stamp(NamedTuple):
    """When a field of an entry was last changed: seconds since 1970, and the dot of that write."""

    time: int = 0
    dot: Dot = NO_DOT


class Contribution(NamedTuple):
    """All that one replica has added to a counter, as of its write with this `number`.

    Its key is the replica's first dot in the entry, so an entry that is deleted and created again counts afresh.
    """

    number: int
    amount: int


class Write(NamedTuple):
    """One write to a unit. `time` is in seconds since 1970, or 0 for a creation.

    For an entry, `value` is the whole entry, so that an edit can bring it back after a concurrent deletion.

    Attributes:
        stamps: For each field of an entry that was changed after its creation, by path.
        counts: What each replica has added to the entry's counter, whose field in `value` has the rest.
        creator: The replica that created the entry, or "" if it was first stored without metadata.
    """

    dot: Dot
    value: Any
    time: int = 0
    stamps: Mapping[str, Stamp] = {}
    counts: Mapping[str, Contribution] = {}
    creator: str = ""


type Writes = Sequence[Write]


@cache
def find_counter_spec(entry_class: type) -> UnitSpec | None:
    """Return the spec of the counter of `entry_class`, if it has one."""
    return next((spec for spec in get_unit_specs(entry_class).values() if spec.merge is Merge.COUNTER), None)


def _list_shared_lines(first: list[str], second: list[str]) -> list[str]:
    """Return the lines that both lists start with."""
    return [line for line, _ in takewhile(lambda pair: pair[0] == pair[1], zip(first, second, strict=False))]


def _unite_lines(first: list[str], second: list[str]) -> list[str]:
    """Return the lines of both, with those that they share once."""
    shared_end = _list_shared_lines(first[::-1], second[::-1])[::-1]
    first, second = first[: len(first) - len(shared_end)], second[: len(second) - len(shared_end)]
    known_lines = set(first)
    return [*first, *(line for line in second if line not in known_lines), *shared_end]


def unite_texts(spec: UnitSpec, texts: Sequence[str]) -> str:
    """Return one text that has all of `texts`, or the last of them if that would be too long for the field."""
    max_length = spec.field.value.max_length or 0
    separator = "\n" if max_length > MAX_LINE_LENGTH else "; "
    lines: list[str] = []
    for text in filter(None, texts):
        lines = _unite_lines(lines, text.split(separator))
    united = separator.join(lines)
    return united if len(united) <= max_length else texts[-1]


def get_write_order(write: Write) -> tuple[int, Dot]:
    """Return the key that sorts concurrent writes from the earliest to the latest, on every device."""
    return write.time, write.dot


def combine_entry_writes(writes: Writes) -> Write:
    """Return one write that has the latest value of each field of the entry, and each replica's latest count."""
    if len(writes) == 1:
        return writes[0]
    latest = max(writes, key=get_write_order)
    fields_by_write = [(write, split_units(write.value)) for write in writes]
    stamps: dict[str, Stamp] = {}
    fields = {}
    for path in dict.fromkeys(path for write, units in fields_by_write for path in (*units, *write.stamps)):
        # Of two fields with no stamp, one that is filled in beats one that has its default.
        write, units = max(
            fields_by_write,
            key=lambda item: (item[0].stamps.get(path, Stamp()), path in item[1], item[0].dot, repr(item[1].get(path))),
        )
        if path in write.stamps:
            stamps[path] = write.stamps[path]
        if path in units:
            fields[path] = units[path]
    counts: dict[str, Contribution] = {}
    for write in writes:
        for replica, contribution in write.counts.items():
            counts[replica] = max(counts.get(replica, contribution), contribution)
    creator = min(write.creator for write in writes)
    return Write(latest.dot, assemble_units(latest.value, fields), latest.time, stamps, counts, creator)


def sum_counter(write: Write, counter: UnitSpec) -> int:
    """Return the sum of the `counter` of an entry's `write`, which concurrent spending can make negative."""
    base: int = getattr(write.value, counter.field.name)
    return base + sum(contribution.amount for contribution in write.counts.values())


def replace_counter(entry: Any, counter: UnitSpec, amount: int) -> Any:
    """Return `entry` with `amount` in its `counter`."""
    return entry if getattr(entry, counter.field.name) == amount else replace(entry, **{counter.field.name: amount})


def resolve_writes(spec: UnitSpec, writes: Writes) -> Any:
    """Return the value that `writes` give the unit with `spec`."""
    if not writes:
        return spec.default
    if spec.merge is Merge.TEXT and len(writes) > 1:
        return unite_texts(spec, [write.value for write in sorted(writes, key=get_write_order)])
    if spec.merge is not Merge.MAP:
        return max(writes, key=get_write_order).value
    write = combine_entry_writes(writes)
    if not write.counts or not (counter := find_counter_spec(spec.value_type)):
        return write.value
    assert counter.field.value.range
    return replace_counter(
        write.value, counter, max(0, min(sum_counter(write, counter), counter.field.value.range.maximum))
    )


def _choose_time(now: int, dot: Dot, previous: Sequence[Stamp]) -> int:
    """Return `now`, or if a clock is wrong, a time that still sorts after the `previous` writes."""
    return max([now, *(stamp.time + (stamp.dot.replica != dot.replica) for stamp in previous if stamp.time)])


def _stamp_changed_fields(previous: Write, before: Any, after: Any, dot: Dot, now: int) -> dict[str, Stamp]:
    old_fields, new_fields = split_units(before), split_units(after)
    stamps = dict(previous.stamps)
    for path in old_fields | new_fields:
        if old_fields.get(path) == new_fields.get(path):
            continue
        merge = get_unit_spec(type(after), path).merge
        is_first_value = path not in old_fields and path not in stamps
        # A stamp would cost a link more than the entry does, and such a field had no value to lose.
        is_completion = is_first_value and (
            path == "id" or (merge is Merge.COMPLETION and previous.creator == dot.writer)
        )
        if merge is not Merge.COUNTER and not is_completion:
            stamps[path] = Stamp(_choose_time(now, dot, [stamps.get(path, Stamp())]), dot)
    return stamps


def format_count_key(dot: Dot) -> str:
    """Return the key of the contribution that starts with the write at `dot`."""
    return f"{dot.writer}.{dot.number}"


def get_count_writer(key: str) -> str:
    """Return the replica id in the `key` of a contribution."""
    return key.partition(".")[0]


def _count_change(previous: Write, counter: UnitSpec, amount: int, dot: Dot) -> dict[str, Contribution]:
    """Return the counts of `previous` with the contribution that makes its counter `amount`."""
    counts, total = dict(previous.counts), sum_counter(previous, counter)
    if total < 0:  # kept under one key, so that two replicas that both notice it do not add it twice
        floor = counts.get(FLOOR_KEY, Contribution(0, 0)).amount - total
        counts[FLOOR_KEY], total = Contribution(floor, floor), 0
    key = max((key for key in counts if get_count_writer(key) == dot.writer), default=format_count_key(dot))
    own_amount = counts.get(key, Contribution(0, 0)).amount
    return counts | {key: Contribution(dot.number, own_amount + amount - total)}


def create_write(spec: UnitSpec, previous: Writes, value: Any, dot: Dot, now: int) -> Write:
    """Return the write with `dot` that replaces the `previous` writes, and gives the unit `value`."""
    if spec.merge is not Merge.MAP:
        is_timed = now and not spec.is_removable
        time = _choose_time(now, dot, [Stamp(write.time, write.dot) for write in previous])
        return Write(dot, value, time if is_timed or previous else 0)
    counter = find_counter_spec(spec.value_type)
    if previous:
        combined = combine_entry_writes(previous)
        stamps = _stamp_changed_fields(combined, combined.value, value, dot, now)
    else:
        combined = Write(dot, replace_counter(value, counter, 0) if counter else value, creator=dot.writer)
        stamps = {}
    if not counter:
        return Write(dot, value, stamps=stamps, creator=combined.creator)
    counts = _count_change(combined, counter, getattr(value, counter.field.name), dot)
    base_value = replace_counter(value, counter, getattr(combined.value, counter.field.name))
    return Write(dot, base_value, stamps=stamps, counts=counts, creator=combined.creator)


def rebase_counter(write: Write, counter: UnitSpec, previous: Writes, stamp: Stamp) -> Write:
    """Return `write` with its change to the `counter` as a new base, which two replicas cannot add twice."""
    counts = combine_entry_writes(previous).counts
    base = sum_counter(write, counter) - sum(contribution.amount for contribution in counts.values())
    if base < 0:
        return write
    stamps = {**write.stamps, counter.path: stamp}
    return write._replace(value=replace_counter(write.value, counter, base), stamps=stamps, counts=counts)
