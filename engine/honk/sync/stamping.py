"""Recording an edit: a new write for each unit that it changes."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from honk.model.character import Character
from honk.model.entry_ids import assign_entry_ids
from honk.model.fields import get_field_specs
from honk.model.merging import NO_SYNC_STATE, Merge, Outbox, Scope, SyncState
from honk.model.record import MAX_OWN_REPLICAS, Record, RecordMetadata
from honk.sync.dots import MAX_COUNTER, SCOPE_SUFFIXES, Dot, DotSet
from honk.sync.encoding import decode_writes, encode_writes
from honk.sync.tombstones import MAX_TOMBSTONES, decode_tombstone, encode_tombstone
from honk.sync.units import UnitSpec, get_unit_spec, split_changed_units, split_units, store_numbered_ids
from honk.sync.writes import Stamp, Write, Writes, create_write, find_counter_spec, rebase_counter

type Rewrites = Mapping[str, Collection[str]]  # by a unit's path, the fields of its entry that count as changed

_MERGE_STATE_FIELDS = ("outbox", "replicas", "tombstones", "sync")


class Author(NamedTuple):
    """Who makes an edit: a `replica` id, at `time` in seconds since 1970."""

    replica: str
    time: int


class Edit:
    """The writes of one edit by `author` to an object of `model_class` that has the metadata `sync`.

    `tombstones` are those of its record.
    """

    def __init__(self, model_class: type, sync: SyncState, author: Author, tombstones: Mapping[str, str] = {}) -> None:
        self._tombstones = dict(tombstones)
        self._model_class, self._author = model_class, author
        self._context, self._texts = DotSet.decode(sync.context), dict(sync.writes)
        self._last_numbers: dict[str, int] = {}
        self._seen_dots: list[Dot] = []
        self._awarded_dots: list[Dot] = []
        self._removed_dots: list[Dot] = []

    def _allocate_dot(self, spec: UnitSpec, path: str, value: Any) -> Dot:
        replica = self._author.replica + SCOPE_SUFFIXES[spec.scope]
        last_number = self._last_numbers.get(replica) or self._context.get_maximum(replica)
        self._last_numbers[replica] = min(last_number + 1, MAX_COUNTER)
        return Dot(replica, self._last_numbers[replica])

    def _create_write(
        self, spec: UnitSpec, path: str, previous: Writes, value: Any, changed_paths: Collection[str]
    ) -> Write:
        write = create_write(spec, previous, value, self._allocate_dot(spec, path, value), self._author.time)
        if not (previous and changed_paths):
            return write
        stamp, counter = Stamp(self._author.time, write.dot), find_counter_spec(spec.value_type)
        if counter and counter.path in changed_paths:
            write = rebase_counter(write, counter, previous, stamp)
        stamps = {name: stamp for name in changed_paths if not (counter and name == counter.path)}
        return write._replace(stamps={**write.stamps, **stamps})

    def has_seen(self, dot: Dot) -> bool:
        """Return whether `dot` was in the context before the edit."""
        return dot in self._context

    def read_writes(self, path: str, value: Any) -> Writes:
        """Return the writes of the unit at `path`, whose value is `value`, or None if it has its default."""
        spec = get_unit_spec(self._model_class, path)
        return decode_writes(spec, path, self._texts.get(path), spec.default if value is None else value)

    def write_unit(self, path: str, previous: Writes, value: Any, changed_paths: Collection[str] = ()) -> None:
        """Replace the `previous` writes at `path` with one of `value`. None deletes or resets the unit.

        The fields of an entry at `changed_paths` count as changed even if they equal those in `previous`.
        """
        spec = get_unit_spec(self._model_class, path)
        new_dots = []
        if value is None and spec.is_removable:
            self._texts.pop(path, None)
            if previous and spec.merge is Merge.MAP and find_counter_spec(spec.value_type):
                earlier = decode_tombstone(spec, path, self._tombstones.pop(path, ""))
                self._tombstones[path] = encode_tombstone(spec, previous, earlier)
        else:
            value = spec.default if value is None else value
            write = self._create_write(spec, path, previous, value, changed_paths)
            new_dots.append(write.dot)
            self._texts[path] = encode_writes(spec, [write], value)
        old_dots = [write.dot for write in previous]
        self._seen_dots += old_dots + new_dots
        if Scope.AWARDED in spec.scope:
            self._awarded_dots += new_dots
            self._removed_dots += old_dots

    def create_sync_state(self) -> SyncState:
        """Return the metadata after the edit."""
        return SyncState((self._context | DotSet.from_dots(self._seen_dots)).encode(), self._texts)

    def _extend_outbox(self, outbox: Outbox) -> Outbox:
        """Return `outbox` with the awardable part of the edit."""
        if not (self._awarded_dots or self._removed_dots):
            return outbox
        written = DotSet.decode(outbox.written) | DotSet.from_dots(self._awarded_dots)
        removed = DotSet.decode(outbox.removed) | DotSet.from_dots(self._removed_dots)
        return Outbox(written.encode(), (removed - written).encode())

    def update_metadata(self, metadata: RecordMetadata) -> RecordMetadata:
        """Return the `metadata` of the edited record with what its holder must remember of the edit."""
        return replace(
            metadata,
            outbox=self._extend_outbox(metadata.outbox),
            replicas=tuple(dict.fromkeys((*metadata.replicas, self._author.replica)))[-MAX_OWN_REPLICAS:],
            tombstones=dict(list(self._tombstones.items())[-MAX_TOMBSTONES:]),
        )


def _record_edit(before: Any, after: Any, author: Author, rewrites: Rewrites, tombstones: Mapping[str, str]) -> Edit:
    """Return the edit from `before`, or from nothing if that is None, to `after`."""
    if before is None:
        edit = Edit(type(after), NO_SYNC_STATE, author._replace(time=0))
        for path, value in split_units(after).items():
            edit.write_unit(path, (), value)
        return edit
    edit = Edit(type(after), before.sync, author, tombstones)
    old_units, new_units = split_changed_units(before, after)
    if rewritten_paths := rewrites.keys() - old_units.keys() - new_units.keys():
        unchanged = {path: value for path, value in split_units(after).items() if path in rewritten_paths}
        old_units, new_units = old_units | unchanged, new_units | unchanged
    for path in new_units | old_units:
        value = new_units.get(path)
        previous = edit.read_writes(path, old_units.get(path))
        spec = get_unit_spec(type(after), path)
        if not previous and spec.merge is Merge.MAP and after.sync is not before.sync:
            # Undo or a version brings the entry back as it was, so its quantity is not counted a second time.
            deleted_writes = decode_writes(spec, path, after.sync.writes.get(path), value)
            previous = [write for write in deleted_writes if edit.has_seen(write.dot)]
        edit.write_unit(path, previous, value, rewrites.get(path, ()))
    return edit


def _identify_honour_entries(character: Character, sync: SyncState, author: Author) -> Character:
    """Name each new honour entry after the dot that it is about to get, which is unique and short in a link."""
    if not character.honour or all(entry.id for entry in character.honour.log):
        return character
    number = DotSet.decode(sync.context).get_maximum(author.replica + SCOPE_SUFFIXES[Scope.AWARDED])
    log = tuple(
        entry if entry.id else replace(entry, id=f"{author.replica}-{(number := number + 1)}")
        for entry in character.honour.log
    )
    return replace(character, honour=replace(character.honour, log=log))


def stamp_entity[T](
    before: T | None, after: T, author: Author, rewrites: Rewrites | None = None, tombstones: Mapping[str, str] = {}
) -> tuple[T, Edit]:
    """Return `after` as an edit of `before` by `author`, and that edit. With no `before`, it is a new identity.

    The units in `rewrites` get a new write even if their values are unchanged. `tombstones` are those of the record.
    """
    previous: Any = before
    entity: Any = after
    if isinstance(entity, Character):
        entity = _identify_honour_entries(entity, previous.sync if previous else NO_SYNC_STATE, author)
        entity = assign_entry_ids(entity)
    if previous:
        entity = store_numbered_ids(previous, entity)
    edit = _record_edit(previous, entity, author, rewrites or {}, tombstones)
    changes: Mapping[str, Any] = {"sync": edit.create_sync_state()}
    fields = get_field_specs(type(entity))
    if "revision" in fields:
        changes = {**changes, "revision": min((previous or entity).revision + 1, MAX_COUNTER)}
    if "versions" in fields:
        changes = {**changes, "versions": previous.versions if previous else {}}
    return replace(entity, **changes), edit


def stamp_record(previous: Record | None, record: Record, author: Author) -> Record:
    """Return `record` as an edit of `previous` by `author`. With no `previous`, its document is new."""
    document, metadata = record.document, record.metadata
    previous_metadata = previous.metadata if previous else RecordMetadata()
    metadata = replace(metadata, **{name: getattr(previous_metadata, name) for name in _MERGE_STATE_FIELDS})
    if any(split_changed_units(previous_metadata, metadata)):
        metadata, _ = stamp_entity(previous_metadata, metadata, author)
    if previous and document == previous.document:
        return Record(previous.document, metadata)
    document, edit = stamp_entity(previous.document if previous else None, document, author, {}, metadata.tombstones)
    return Record(document, edit.update_metadata(metadata))
