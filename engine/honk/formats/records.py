"""Stored records: their text, and the summary that lists use in place of parsing it."""

import json
import zlib
from typing import Any, NamedTuple

from honk.errors import InputError
from honk.formats.convert import structure_data
from honk.formats.documents import get_format_version, read_document
from honk.formats.field_errors import report_paths
from honk.formats.serialization import dump_json, serialize_entity
from honk.formats.syntax import parse_json
from honk.formats.validation import validate_entity
from honk.model.kinds import DOCUMENT_KINDS
from honk.model.limits import FORMAT_VERSION, MAX_FILE_BYTES
from honk.model.record import Record, RecordMetadata
from honk.text import join_words


class RecordSummary(NamedTuple):
    """What a list needs to know of a record. `digest` is that of the record's text."""

    digest: str
    id: str
    name: str
    player: str = ""
    class_name: str = ""
    party: str = ""
    is_binned: bool = False
    is_npc: bool = False
    is_honour_only: bool = False
    campaign: str = ""


def compute_text_digest(text: str) -> str:
    """Return the digest by which a change to a record's text is noticed."""
    content = text.encode(errors="replace")
    return f"{zlib.crc32(content):08x}{len(content):x}"


def summarize_record(record: Record, text: str) -> RecordSummary:
    """Return the summary of `record`, whose stored text is `text`."""
    document, metadata = record.document, record.metadata
    details = record.kind.summarize(document)._asdict()
    digest = compute_text_digest(text)
    return RecordSummary(digest, document.id, document.name, party=metadata.party, is_binned=metadata.binned, **details)


def write_summary(summary: RecordSummary) -> str:
    """Return `summary` as the JSON string that is stored beside a record."""
    return dump_json(summary)


def read_summary(text: str) -> RecordSummary | None:
    """Return the summary in `text`, or None if it is empty or damaged."""
    try:
        summary = RecordSummary(*json.loads(text))
    except ValueError, TypeError, RecursionError:
        return None
    return summary if tuple(map(type, summary)) == (str,) * 6 + (bool,) * 3 + (str,) else None


def write_record(record: Record) -> str:
    """Return the stored text of `record`. Raises `InputError` for anything that `read_record` would refuse."""
    metadata, document = map(serialize_entity, (validate_entity(record.metadata), validate_entity(record.document)))
    if (size := len(document.encode())) > MAX_FILE_BYTES:
        raise InputError(f"This {record.kind.noun} would take {size:,} bytes; the maximum is {MAX_FILE_BYTES:,}.")
    return f'{{"honk":{FORMAT_VERSION},"label":{metadata},"{record.kind.name}":{document}}}'


def read_record_data(data: Any, storage_key: str = "") -> Record:
    """Return the record in plain `data`, which is a stored record or a backup's entry. Format 1 is migrated."""
    kind = next((kind for kind in DOCUMENT_KINDS.values() if isinstance(data, dict) and kind.name in data), None)
    if not kind:
        raise InputError(f"It holds no {join_words((kind.noun for kind in DOCUMENT_KINDS.values()), 'or')}.")
    document = read_document(data[kind.name], kind.model)
    with report_paths(data.get("label")):
        record = Record(document, validate_entity(structure_data(data.get("label", {}), RecordMetadata)))
    if get_format_version(data[kind.name]) > 1:
        return record
    from honk.formats.record_migration import migrate_record  # imported for format 1 only

    return migrate_record(record, storage_key)


def read_record(text: str, storage_key: str = "") -> Record:
    """Return the record in a stored `text`. Raises `InputError` if it is damaged or too new."""
    data = parse_json(text)
    get_format_version(data)
    return read_record_data(data, storage_key)
