"""The records that the tab holds. A record's text is fetched and parsed when it is first needed."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from honk.app.protocol import StoredText
from honk.errors import InputError
from honk.formats.records import RecordSummary, read_record, read_summary, summarize_record
from honk.model.kinds import Document, DocumentKind, get_kind
from honk.model.record import Record

VERSION_PREFIX = "version:"


class DamagedRecord(NamedTuple):
    """A stored text that cannot be read, and why."""

    text: str
    cause: str


class StoredValue(NamedTuple):
    """A stored text, with its record if that is known without parsing."""

    stored: StoredText
    record: Record | None = None


class VersionsRequiredError(Exception):
    """Ends an action that needs earlier versions. The page loads `prefixes` and sends the action again."""

    def __init__(self, prefixes: Sequence[str]) -> None:
        self.prefixes = prefixes


def get_key_prefix(key: str) -> str:
    """Return the prefix of a storage key: the name of a `DocumentKind`, "note" or "version"."""
    return key.partition(":")[0]


def get_version_prefix(key: str) -> str:
    """Return the prefix of the keys of the earlier versions of the record at `key`."""
    return f"{VERSION_PREFIX}{key}:"


class Store:
    """`read_text` fetches the text that the page holds under a key."""

    def __init__(self, read_text: Callable[[str], str | None]) -> None:
        self.read_text = read_text
        self.read_keys: set[str] = set()  # since the action began
        self.removed: dict[str, Record] = {}  # records that another tab deleted while this one had them loaded
        self._summary_texts: dict[str, dict[str, str]] = {}  # by kind, and then by key
        self._summaries: dict[str, RecordSummary | None] = {}
        self._records: dict[str, Record | DamagedRecord] = {}
        self._written_texts: dict[str, str] = {}
        self._version_keys: Sequence[str] | None = None

    def _set_summary(self, key: str, summary: str | None) -> None:
        for cache in (self._summaries, self._records, self._written_texts):
            cache.pop(key, None)
        summaries = self._summary_texts.setdefault(get_key_prefix(key), {})
        if summary is None:
            summaries.pop(key, None)
        else:
            summaries[key] = summary

    def receive_changes(self, summaries: Mapping[str, str | None]) -> None:
        """Drop what is cached for each key of `summaries`, whose value is None if the record was deleted."""
        for key, summary in summaries.items():
            if summary is None and isinstance(record := self._records.get(key), Record):
                self.removed[key] = record
            self._set_summary(key, summary)

    def receive_versions(self, version_keys: Sequence[str] | None) -> None:
        """Make the earlier versions at `version_keys` readable, in place of those that were."""
        for key in self._version_keys or ():
            self._set_summary(key, None)
        self._version_keys = version_keys
        self.receive_changes(dict.fromkeys(version_keys or (), ""))

    def apply_writes(self, values: Mapping[str, StoredValue | None]) -> None:
        """Hold `values`, which the page is about to commit. Earlier versions are not held."""
        for key, value in values.items():
            if not key.startswith(VERSION_PREFIX):
                self._set_summary(key, value.stored.summary if value else None)
                if value:
                    self._written_texts[key] = value.stored.text
                if value and value.record:
                    self._records[key] = value.record

    def has_key(self, key: str) -> bool:
        """Return whether anything is stored at `key`."""
        return key in self._summary_texts.get(get_key_prefix(key), ())

    def list_keys(self, kind: DocumentKind) -> list[str]:
        """Return the keys of one `kind` of document, oldest first."""
        return sorted(self._summary_texts.get(kind.name, ()))

    def list_note_keys(self) -> list[str]:
        """Return the keys of the app's own notes."""
        return sorted(self._summary_texts.get("note", ()))

    def get_text(self, key: str) -> str | None:
        """Return the text at `key`."""
        self.read_keys.add(key)
        return (self._written_texts.get(key) or self.read_text(key)) if self.has_key(key) else None

    def get_value(self, key: str) -> StoredValue | None:
        """Return what is at `key`, in the form that `apply_writes` takes."""
        if (text := self.get_text(key)) is None:
            return None
        record = self._records.get(key)
        summary = self._summary_texts[get_key_prefix(key)][key]
        return StoredValue(StoredText(text, summary), record if isinstance(record, Record) else None)

    def load_record(self, key: str) -> Record | DamagedRecord | None:
        """Return the record at `key`, or why it cannot be read."""
        self.read_keys.add(key)
        if key not in self._records and (text := self.get_text(key)) is not None:
            # An earlier version has the identity of its record.
            record_key = key.removeprefix(VERSION_PREFIX).rpartition(":")[0] if key.startswith(VERSION_PREFIX) else key
            try:
                self._records[key] = read_record(text, record_key)
            except InputError as error:
                self._records[key] = DamagedRecord(text, str(error))
        return self._records.get(key)

    def get_record(self, key: str) -> Record | None:
        """Return the record at `key`, or None if it is missing or damaged."""
        record = self.load_record(key)
        return record if isinstance(record, Record) else None

    def peek_record(self, key: str) -> Record | None:
        """Return the same as `get_record`, without making this action's writes depend on it."""
        was_read, record = key in self.read_keys, self.get_record(key)
        if not was_read:
            self.read_keys.discard(key)
        return record

    def find_document[T: Document](self, key: str, model_class: type[T], *, is_binned: bool | None = False) -> T | None:
        """Return the `model_class` at `key`, or None if it is missing, damaged, or on the wrong side of the bin.

        `is_binned` says whether it must be in the bin or outside it. With None it may be either.
        """
        record = self.get_record(key)
        if record and isinstance(record.document, model_class) and is_binned in (None, record.metadata.binned):
            return record.document
        return None

    def get_document[T: Document](self, key: str, model_class: type[T]) -> T:
        """Return the `model_class` at `key`. Raises `InputError` if it is missing, damaged or in the bin."""
        if document := self.find_document(key, model_class):
            return document
        noun = get_kind(model_class).noun
        raise InputError(f"That {noun} is no longer among your {noun}s.")

    def list_documents[T: Document](self, model_class: type[T], *, is_binned: bool | None = False) -> dict[str, T]:
        """Return each document that `find_document` finds of `model_class`, by key and oldest first."""
        keys = self.list_keys(get_kind(model_class))
        return {
            key: document for key in keys if (document := self.find_document(key, model_class, is_binned=is_binned))
        }

    def get_summary(self, key: str) -> RecordSummary | None:
        """Return the summary of the record at `key`. A record that has none is parsed; a damaged one gives None."""
        if key not in self._summaries and self.has_key(key):
            summary = read_summary(self._summary_texts[get_key_prefix(key)][key])
            if not summary and (record := self.get_record(key)):
                summary = summarize_record(record, self.get_text(key) or "")
            self._summaries[key] = summary
        return None if isinstance(self._records.get(key), DamagedRecord) else self._summaries.get(key)

    def list_summaries(self, kind: DocumentKind) -> dict[str, RecordSummary]:
        """Return the summaries of the readable records of one kind, oldest first, binned ones included."""
        return {key: summary for key in self.list_keys(kind) if (summary := self.get_summary(key))}

    def list_version_keys(self, keys: Iterable[str]) -> dict[str, list[str]]:
        """Return the keys of the earlier versions of each of `keys`, oldest first, for use within this request.

        Raises `VersionsRequiredError` if the page has not sent them. An action calls this at most once.
        """
        versions: dict[str, list[str]] = {key: [] for key in keys}
        if versions and self._version_keys is None:
            raise VersionsRequiredError([get_version_prefix(key) for key in versions])
        for version_key in sorted(self._version_keys or ()):
            versions.get(version_key.removeprefix(VERSION_PREFIX).rpartition(":")[0], []).append(version_key)
        return versions
