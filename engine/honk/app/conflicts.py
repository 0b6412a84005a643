"""Notes about conflicts between tabs. A note is stored, so it stays on every page until it is dismissed."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from honk.app.context import ActionContext
from honk.app.protocol import StoredText
from honk.formats.serialization import dump_json
from honk.model.ids import compute_digest
from honk.views.controls import Action

CONFLICT_PREFIX = "note:conflict:"


class ConflictNote(NamedTuple):
    """`text` is what could not be applied, and `action` the one that would store it."""

    key: str
    message: str
    text: str
    action: Action | None


def write_conflict_note(
    subject: str, message: str, text: str = "", action: Action | None = None
) -> dict[str, StoredText]:
    """Return the write that stores a note. A later note on the same `subject` replaces it."""
    data = {"message": message, "text": text, "action": action and (action.name, dict(action.arguments))}
    return {CONFLICT_PREFIX + compute_digest(subject): StoredText(dump_json(data))}


def create_conflict_note(context: ActionContext, label: str, text: str, action: Action) -> dict[str, StoredText]:
    """Return the write that keeps `text`, which `action` typed into the field `label` over a newer value."""
    if action.arguments.get("key") == "":
        action = Action.from_data(action.name, {**action.arguments, "key": context.character_key})
    subject = f"{context.request.tab}|{action.name}|{dump_json(dict(action.arguments))}|{context.request.base}"
    message = f"{label} was changed in another tab, so this text was not stored over it."
    return write_conflict_note(subject, message, text, action)


def list_conflict_notes(context: ActionContext) -> Iterator[ConflictNote]:
    """Yield the notes that have not been dismissed."""
    for key in context.store.list_note_keys():
        if key.startswith(CONFLICT_PREFIX):
            stored_text = context.store.get_text(key) or ""
            try:
                data = json.loads(stored_text)
                yield ConflictNote(
                    key, data["message"], data["text"], data["action"] and Action.from_data(*data["action"])
                )
            except ValueError, TypeError, KeyError:
                yield ConflictNote(key, "A note about a conflict is damaged.", stored_text, None)
