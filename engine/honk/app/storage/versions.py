"""Earlier versions of records. Each series is trimmed alone, so edits never push out what a merge discarded."""

from typing import Literal

from honk.app.protocol import StoredText
from honk.app.storage.store import get_version_prefix
from honk.formats.records import write_record
from honk.model.kinds import Document
from honk.model.record import Record, RecordMetadata
from honk.sync.units import strip_local_values

type Series = Literal["edit", "merge"]


def get_version_key(key: str, series: Series, time: int, number: int = 0) -> str:
    """Return the key of a version of the record at `key`. `number` tells apart those made at one `time`."""
    return f"{get_version_prefix(key)}{series}-{time:013}" + (f".{number:04}" if number else "")


def get_series_prefix(version_key: str) -> str:
    """Return the prefix that `version_key` shares with its series, or "" for a key from before format 3."""
    record_prefix, _, suffix = version_key.rpartition(":")
    series = suffix.partition("-")[0]
    return f"{record_prefix}:{series}-" if series in ("edit", "merge") else ""


def create_version(document: Document, saved: int, current: Document) -> StoredText:
    """Return the version to keep of `document`, without its roll log or a portrait that `current` still has."""
    return StoredText(write_record(Record(strip_local_values(document, current), RecordMetadata(saved=saved))))
