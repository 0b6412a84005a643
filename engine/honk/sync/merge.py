"""Merging two copies of one object. The merge is commutative, associative and idempotent."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from honk.model.fields import get_field_specs
from honk.model.limits import MAX_LOG_ENTRIES
from honk.model.merging import Merge, SyncState
from honk.model.play import LogEntry
from honk.sync.dots import Dot, DotSet
from honk.sync.encoding import decode_writes, encode_writes
from honk.sync.units import assemble_units, find_unit_spec, get_unit_spec, split_units
from honk.sync.writes import Write, Writes, combine_entry_writes, resolve_writes


class Copy(NamedTuple):
    """A copy of a document or of a record's metadata: the `entity`, the `writes` of its units, and its `context`."""

    entity: Any
    writes: dict[str, Writes]
    context: DotSet

    def has_seen(self, path: str, dot: Dot) -> bool:
        """Return whether this copy has, or has replaced, the write with `dot` to the unit at `path`."""
        return dot in self.context or any(write.dot == dot for write in self.writes.get(path, ()))

    def get_value(self, path: str) -> Any:
        """Return the value of the unit at `path`, which is its default if it has no writes."""
        return resolve_writes(get_unit_spec(type(self.entity), path), self.writes.get(path, ()))

    def collect_live_dots(self) -> DotSet:
        """Return the dots of all writes that this copy holds."""
        return DotSet.from_dots(write.dot for writes in self.writes.values() for write in writes)

    def filter_writes(self, is_kept: Callable[[str, Write], bool]) -> Copy:
        """Return this copy with only the writes that `is_kept`, given the path and the write. The context stays."""
        kept = {path: [write for write in writes if is_kept(path, write)] for path, writes in self.writes.items()}
        return self._replace(writes={path: writes for path, writes in kept.items() if writes})


def load_copy(entity: Any) -> Copy:
    """Return the copy that `entity` and its `sync` field describe."""
    model_class, units, texts = type(entity), split_units(entity), entity.sync.writes
    writes = {}
    for path in units | texts:
        if spec := find_unit_spec(model_class, path):
            writes[path] = decode_writes(spec, path, texts.get(path), units.get(path, spec.default))
    copy = Copy(entity, {path: items for path, items in writes.items() if items}, DotSet.decode(entity.sync.context))
    written_dots = (write.dot for items in copy.writes.values() for write in items if write.dot.writer)
    return copy._replace(context=copy.context | DotSet.from_dots(written_dots))


def store_copy(copy: Copy) -> Any:
    """Return the entity of `copy` with the values that its writes give, and with them in its `sync` field."""
    model_class = type(copy.entity)
    specs = {path: get_unit_spec(model_class, path) for path in copy.writes}
    values = {path: resolve_writes(specs[path], writes) for path, writes in copy.writes.items()}
    entity = assemble_units(
        copy.entity, {path: value for path, value in values.items() if value != specs[path].default}
    )
    stored_values, texts = split_units(entity), {}
    for path, writes in copy.writes.items():
        value = stored_values.get(path, specs[path].default)
        if len(writes) > 1 or writes[0].dot.writer or writes[0].value != value:
            texts[path] = encode_writes(specs[path], writes, value)
    return replace(entity, sync=SyncState(copy.context.encode(), texts))


def _join_writes(path: str, first: Copy, second: Copy) -> Writes:
    """Keep each write that both copies have, or that one has and the other has not seen."""
    first_writes = {write.dot: write for write in first.writes.get(path, ())}
    second_writes = {write.dot: write for write in second.writes.get(path, ())}
    joined = []
    for dot in sorted(first_writes.keys() | second_writes.keys()):
        first_write, second_write = first_writes.get(dot), second_writes.get(dot)
        if first_write and second_write:
            joined.append(_reconcile_writes(path, first, first_write, second_write))
        elif first_write and dot not in second.context:
            joined.append(first_write)
        elif second_write and dot not in first.context:
            joined.append(second_write)
    return joined


def _reconcile_writes(path: str, copy: Copy, first: Write, second: Write) -> Write:
    """Two writes with one dot differ only if an award link left out a player's text, or metadata was altered."""
    if first == second:
        return first
    if get_unit_spec(type(copy.entity), path).merge is Merge.MAP:
        return combine_entry_writes([first, second])
    return max(first, second, key=repr)


def _unite_logs(first: tuple[LogEntry, ...], second: tuple[LogEntry, ...]) -> tuple[LogEntry, ...]:
    entries = {entry.id: entry for entry in (*first, *second)}
    if len(entries) == len(first):
        return first
    # Entries of format 1 have no time, and keep their order.
    ordered = sorted(entries.values(), key=lambda entry: (entry.time, entry.id if entry.time else ""))
    return tuple(ordered[-MAX_LOG_ENTRIES:])


def _combine_unitless_fields(first: Any, second: Any) -> Any:
    """Return `first` with its logs and maximums, nested ones included, combined with those of `second`."""
    changes = {}
    for name, field in get_field_specs(type(first)).items():
        value, other = getattr(first, name), getattr(second, name)
        if field.merge is Merge.LOG:
            changes[name] = _unite_logs(value, other)
        elif field.merge is Merge.MAXIMUM:
            changes[name] = max(value, other)
        elif field.merge is Merge.FIELDS and other is not None:
            changes[name] = _combine_unitless_fields(value or type(other)(), other)
    changes = {name: value for name, value in changes.items() if value != getattr(first, name)}
    return replace(first, **changes) if changes else first


def _order_paths(first: Copy, second: Copy) -> Iterable[str]:
    """Lists follow the copy that has seen more, so that a copy which catches up also takes the other's order."""
    leader, follower = sorted(
        (first, second), key=lambda copy: (copy.context.count_dots(), len(copy.writes), list(copy.writes)), reverse=True
    )
    return leader.writes | follower.writes


def join_copies(local: Copy, incoming: Copy, *, is_delta: bool = False) -> Copy:
    """Return the copy that has the edits of both. Fields that do not merge are those of `local`.

    Pass `is_delta` if `incoming` has only some units, so that it does not decide the order of lists.
    """
    paths = local.writes | incoming.writes if is_delta else _order_paths(local, incoming)
    writes = {path: joined for path in paths if (joined := _join_writes(path, local, incoming))}
    return Copy(_combine_unitless_fields(local.entity, incoming.entity), writes, local.context | incoming.context)


def merge_entities[T](local: T, incoming: T) -> T:
    """Return the merge of two copies of one document, with the later edit wherever both changed one register."""
    merged: T = store_copy(join_copies(load_copy(local), load_copy(incoming)))
    return merged
