"""From an action's change to the values that are stored."""

from dataclasses import replace
from random import Random

from honk.app.protocol import Request, StoredText
from honk.app.results import Change
from honk.app.storage.store import Store, StoredValue, get_version_prefix
from honk.formats.records import summarize_record, write_record, write_summary
from honk.model.character import Character
from honk.model.entry_ids import assign_entry_ids
from honk.model.ids import create_id
from honk.model.pack import Pack
from honk.model.record import Document, Record
from honk.sync.versions import stamp_versions

VERSION_INTERVAL = 5 * 60_000  # milliseconds of editing that share one earlier version

type Values = dict[str, StoredValue | None]


def create_stored_value(record: Record) -> StoredValue:
    """Validate and serialize `record`."""
    text = write_record(record)
    return StoredValue(StoredText(text, write_summary(summarize_record(record, text))), record)


def stamp_document(previous: Document | None, document: Document, replica: str) -> Document:
    """Return `document` marked as an edit of `previous`, so that other copies can tell that it is newer."""
    if isinstance(document, Character):
        return stamp_versions(previous if isinstance(previous, Character) else None, document, replica)
    if isinstance(document, Pack):
        return replace(document, revision=(previous.revision if isinstance(previous, Pack) else document.revision) + 1)
    return document


def _prepare_record(record: Record, previous: Record | None, change: Change, request: Request, rng: Random) -> Record:
    document = record.document
    if previous and document == previous.document:
        return replace(record, document=previous.document)
    if not document.id:
        document = replace(document, id=(previous and previous.document.id) or create_id(rng))
    if isinstance(document, Character):
        document = assign_entry_ids(document)
    if not change.is_exact:
        document = stamp_document(previous.document if previous else None, document, request.replica)
    return Record(document, replace(record.metadata, saved=request.now))


def prepare_values(change: Change, store: Store, request: Request, rng: Random) -> Values:
    """Return the values that `change` stores. Writes that would change nothing are left out."""
    values: Values = {}
    for key, value in change.writes.items():
        if isinstance(value, Record):
            previous = store.get_record(key)
            if (record := _prepare_record(value, previous, change, request, rng)) != previous:
                values[key] = create_stored_value(record)
        elif value or store.has_key(key):
            values[key] = value and StoredValue(value)
    return values


def create_version(previous: Record, current: Character) -> StoredText:
    """Return the earlier version to keep of `previous`: no roll log, metadata, or portrait that `current` still has."""
    document = previous.document
    assert isinstance(document, Character)
    play = document.play and replace(document.play, log=())
    portrait = "" if document.portrait == current.portrait else document.portrait
    metadata = type(previous.metadata)(saved=previous.metadata.saved)
    return create_stored_value(Record(replace(document, play=play, portrait=portrait), metadata)).stored


def create_versions(values: Values, store: Store, request: Request, *, is_milestone: bool) -> dict[str, StoredText]:
    """Return an earlier version of each character that `values` changes, if one is due."""
    versions = {}
    for key, value in values.items():
        if not value or not value.record or not isinstance(character := value.record.document, Character):
            continue
        if (previous := store.get_record(key)) and previous.document is not character:
            is_due = request.now // VERSION_INTERVAL != previous.metadata.saved // VERSION_INTERVAL
            if is_milestone or is_due:
                versions[f"{get_version_prefix(key)}{request.now:013}"] = create_version(previous, character)
    return versions
