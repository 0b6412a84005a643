"""A tab's steps of undo and redo."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import NamedTuple

from honk.app.protocol import Request
from honk.app.state import Selection, ToolState
from honk.app.storage.replicas import get_author, start_epoch
from honk.app.storage.store import Store, StoredValue, get_key_prefix
from honk.app.storage.writes import Values, create_stored_value, stamp_edit
from honk.errors import InputError
from honk.formats.records import read_record
from honk.model.kinds import DOCUMENT_KINDS
from honk.model.limits import MAX_UNDO_STEPS
from honk.model.record import Record
from honk.sync.dots import DotSet
from honk.sync.stamping import stamp_record
from honk.sync.units import assemble_units, split_units


class Snapshot(NamedTuple):
    """One side of a step: the values at the keys that it wrote, and the state that it replaced."""

    values: Values
    selection: Selection
    states: Mapping[type, ToolState]


class UndoStep(NamedTuple):
    """All that one request changed, or all of the keystrokes in one field."""

    label: str
    request_id: str
    field: str
    is_exact: bool
    before: Snapshot
    after: Snapshot


class UndoHistory(NamedTuple):
    """The steps that can be undone and redone, latest last."""

    done: tuple[UndoStep, ...] = ()
    undone: tuple[UndoStep, ...] = ()

    def add_step(self, step: UndoStep) -> UndoHistory:
        """Return the history with `step`, merged into the last one if it continues that."""
        done = self.done
        if done and not self.undone:
            last = done[-1]
            is_same_field = step.field and (last.field, last.after.values.keys()) == (
                step.field,
                step.after.values.keys(),
            )
            if is_same_field or last.request_id == step.request_id:
                before = last.before._replace(
                    values=step.before.values | last.before.values, states={**step.before.states, **last.before.states}
                )
                after = step.after._replace(
                    values=last.after.values | step.after.values, states={**last.after.states, **step.after.states}
                )
                done, step = done[:-1], step._replace(before=before, after=after)
        return UndoHistory((*done, step)[-MAX_UNDO_STEPS:])

    def drop_steps(self, keys: Collection[str]) -> UndoHistory:
        """Return the history without the steps that would overwrite another tab's change to one of `keys`."""
        return UndoHistory(
            *(tuple(step for step in steps if not any(key in keys for key in step.after.values)) for steps in self)
        )


def _restore_value(key: str, value: StoredValue, store: Store, request: Request) -> StoredValue:
    if not store.get_record(key):
        return value
    try:
        record = value.record or read_record(value.stored.text, key)
    except InputError:
        return value
    return create_stored_value(stamp_edit(key, record, store, request))


def _redo_import(key: str, value: StoredValue, store: Store, request: Request) -> StoredValue:
    """Return the imported `value`, with the dots of the edits that were undone and redone since it was imported."""
    current, record = store.get_record(key), value.record
    if not (current and record and current.document.id == record.document.id):
        return value
    if not DotSet.decode(current.document.sync.context) - DotSet.decode(record.document.sync.context):
        return value
    from honk.sync.merge import merge_entities  # most steps are edits

    metadata = replace(record.metadata, outbox=current.metadata.outbox, replicas=current.metadata.replicas)
    merged = Record(merge_entities(record.document, current.document), metadata)
    imported = Record(assemble_units(merged.document, split_units(record.document)), metadata)
    return create_stored_value(stamp_record(merged, imported, get_author(store, request, key, record.document.id)))


def _loses_own_writes(key: str, value: StoredValue | None, store: Store, request: Request) -> bool:
    """Return whether storing `value` at `key` may take a record back to before an edit by this browser."""
    if not value or get_key_prefix(key) not in DOCUMENT_KINDS:
        return False
    if not (current := store.get_record(key)) or not value.record:
        return True
    replica = get_author(store, request, key, value.record.document.id).replica
    pairs = ((current.document, value.record.document), (current.metadata, value.record.metadata))
    lost_dots = (DotSet.decode(old.sync.context) - DotSet.decode(new.sync.context) for old, new in pairs)
    return any(name.startswith(replica) for dots in lost_dots for name in dots.intervals)


def restore_values(step: UndoStep, snapshot: Snapshot, store: Store, request: Request) -> Values:
    """Return the values that bring back `snapshot`.

    Undoing an edit is a newer edit, because the edit may have been shared. An import is undone exactly.
    """
    values = {
        key: _restore_value(key, value, store, request) if value and not step.is_exact else value
        for key, value in snapshot.values.items()
    }
    if step.is_exact and snapshot is step.after:
        values = {key: value and _redo_import(key, value, store, request) for key, value in values.items()}
    if any(_loses_own_writes(key, value, store, request) for key, value in values.items()):
        values |= {key: StoredValue(text) for key, text in start_epoch(request).items()}
    return values
