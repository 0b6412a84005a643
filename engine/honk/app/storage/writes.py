"""From an action's change to the values that are stored."""

from dataclasses import replace
from random import Random

from honk.app.protocol import Request, StoredText
from honk.app.results import Change
from honk.app.storage.replicas import get_author
from honk.app.storage.store import Store, StoredValue
from honk.app.storage.versions import create_version, get_version_key
from honk.formats.records import summarize_record, write_record, write_summary
from honk.model.ids import create_id
from honk.model.record import Record
from honk.sync.stamping import stamp_record

VERSION_INTERVAL = 5 * 60_000  # milliseconds of editing that share one earlier version

type Values = dict[str, StoredValue | None]


def create_stored_value(record: Record) -> StoredValue:
    """Validate and serialize `record`."""
    text = write_record(record)
    return StoredValue(StoredText(text, write_summary(summarize_record(record, text))), record)


def stamp_edit(key: str, record: Record, store: Store, request: Request) -> Record:
    """Return `record` as this browser's edit of the record at `key`, or as a new one if there is none."""
    previous = store.get_record(key)
    if previous and not previous.document.sync.context:
        from honk.sync.awards import adopt_format_2_awards  # needed once for a record, and only for an old one

        previous = adopt_format_2_awards(previous, request.replica)
    return stamp_record(previous, record, get_author(store, request, key, record.document.id))


def _prepare_record(key: str, record: Record, change: Change, store: Store, request: Request, rng: Random) -> Record:
    previous = store.get_record(key)
    if previous == record:
        return record
    if not record.document.id:
        document_id = (previous and previous.document.id) or create_id(rng)
        record = replace(record, document=replace(record.document, id=document_id))
    if not change.is_exact:
        record = stamp_edit(key, record, store, request)
    if previous and record.document == previous.document:
        return replace(record, document=previous.document)
    return record.replace_metadata(saved=request.now)


def prepare_values(change: Change, store: Store, request: Request, rng: Random) -> Values:
    """Return the values that `change` stores. Writes that would change nothing are left out."""
    values: Values = {}
    for key, value in change.writes.items():
        if isinstance(value, Record):
            previous = store.get_record(key)
            if (record := _prepare_record(key, value, change, store, request, rng)) != previous:
                values[key] = create_stored_value(record)
        elif value or store.has_key(key):
            values[key] = value and StoredValue(value)
    return values


def create_versions(values: Values, store: Store, request: Request, *, is_milestone: bool) -> dict[str, StoredText]:
    """Return an earlier version of each document that `values` changes, if one is due."""
    versions = {}
    for key, value in values.items():
        record, previous = value and value.record, store.get_record(key) if value and value.record else None
        if not record or not previous or previous.document is record.document:
            continue
        if is_milestone or request.now // VERSION_INTERVAL != previous.metadata.saved // VERSION_INTERVAL:
            version = create_version(previous.document, previous.metadata.saved, record.document)
            versions[get_version_key(key, "edit", request.now)] = version
    return versions
