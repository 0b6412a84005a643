"""Which records are in a backup. A record counts only while its text has the digest that was handed over."""

import json
from collections.abc import Mapping

from honk.app.context import ActionContext
from honk.app.protocol import StoredText
from honk.formats.serialization import dump_json
from honk.model.kinds import DOCUMENT_KINDS

BACKUP_NOTE_KEY = "note:backup"


def read_backup_note(context: ActionContext) -> dict[str, str]:
    """Return the digest of each record's text as it was last backed up, by key."""
    try:
        digests = json.loads(context.store.get_text(BACKUP_NOTE_KEY) or "{}")
    except ValueError:
        return {}
    return digests if isinstance(digests, dict) else {}


def write_backup_note(context: ActionContext, digests: Mapping[str, str]) -> dict[str, StoredText]:
    """Return the write that adds `digests` to the note, or no write if it has them."""
    previous = read_backup_note(context)
    current = {key: digest for key, digest in previous.items() if context.store.has_key(key)} | dict(digests)
    return {} if current == previous else {BACKUP_NOTE_KEY: StoredText(dump_json(current))}


def list_unsaved_keys(context: ActionContext) -> set[str]:
    """Return the keys of the records of every kind, outside the bin, that have changes in no backup."""
    digests = read_backup_note(context)
    return {
        key
        for kind in DOCUMENT_KINDS.values()
        for key, summary in context.store.list_summaries(kind).items()
        if not summary.is_binned and digests.get(key) != summary.digest
    }
