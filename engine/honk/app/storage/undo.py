"""A tab's steps of undo and redo."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import NamedTuple

from honk.app.state import Selection, ToolState
from honk.app.storage.store import Store, StoredValue
from honk.app.storage.writes import Values, create_stored_value, stamp_document
from honk.errors import InputError
from honk.formats.records import read_record
from honk.model.limits import MAX_UNDO_STEPS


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


def _restore_value(key: str, value: StoredValue, store: Store, replica: str) -> StoredValue:
    current = store.get_record(key)
    try:
        record = value.record or read_record(value.stored.text, key)
    except InputError:
        return value
    if not current:
        return value
    document = (
        stamp_document(current.document, record.document, replica)
        if record.document != current.document
        else record.document
    )
    return create_stored_value(replace(record, document=document))


def restore_values(step: UndoStep, snapshot: Snapshot, store: Store, replica: str) -> Values:
    """Return the values that bring back `snapshot`.

    Undoing an edit is a newer edit, because the edit may have been shared. An import is undone exactly.
    """
    return {
        key: _restore_value(key, value, store, replica) if value and not step.is_exact else value
        for key, value in snapshot.values.items()
    }
