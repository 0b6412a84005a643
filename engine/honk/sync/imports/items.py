"""What an import takes, and what it plans for each item."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, Protocol

from honk.formats.backups import BackupRecord
from honk.formats.records import RecordSummary, read_record
from honk.model.kinds import Document, DocumentKind
from honk.model.messages import Award
from honk.model.pack import Pack
from honk.model.record import Record
from honk.sync.conflicts import Side
from honk.sync.resolution import Answer
from honk.sync.stamping import Author

# "merge" adds or updates; "overwrite" takes an older copy whole; "copy" keeps both.
type Mode = Literal["merge", "overwrite", "copy", "skip"]
type Status = Literal["new", "unmatched", "same", "older", "newer", "conflict"]


@dataclass(frozen=True, slots=True)
class DocumentItem:
    """A document from a file or a link. `source` is the file's name, or "" for a link."""

    document: Document
    source: str = ""
    is_in_campaign: bool = False


@dataclass(frozen=True, slots=True)
class AwardItem:
    """One character's part of an award link."""

    award: Award
    adventure: str


@dataclass(frozen=True)
class BackupItem:
    """One record of the backup at `path`."""

    entry: BackupRecord
    path: str

    @cached_property
    def record(self) -> Record:
        """The entry, parsed. Only one that differs from a stored record needs this."""
        return read_record(self.entry.text, self.entry.key)


type ImportItem = DocumentItem | AwardItem | BackupItem


class RecordSource(Protocol):
    """The stored records, as planning reads them."""

    def has_key(self, key: str) -> bool: ...
    def get_text(self, key: str) -> str | None: ...
    def get_record(self, key: str) -> Record | None: ...
    def list_summaries(self, kind: DocumentKind) -> dict[str, RecordSummary]: ...


class Holder(NamedTuple):
    """The browser that imports.

    Attributes:
        now: The time, in milliseconds since 1970.
        database_id: The id under which the browser wrote in format 2.
        create_key: Returns a new storage key for a kind.
        create_id: Returns a new document id.
        get_author: Returns who edits the record with a storage key and a document id.
        site_packs: The packs that the site itself has.
        is_gm: Whether the import is made on one of the GM's pages.
    """

    records: RecordSource
    now: int
    database_id: str
    create_key: Callable[[DocumentKind], str]
    create_id: Callable[[], str]
    get_author: Callable[[str, str], Author]
    site_packs: tuple[Pack, ...] = ()
    is_gm: bool = False


class Decisions(NamedTuple):
    """What the user has chosen: `modes` by an item's index, and `sides` by that index and a conflict's key."""

    modes: Mapping[int, Mode] = {}
    sides: Mapping[tuple[int, str], Side] = {}


class ImportStep(NamedTuple):
    """The plan for one item. `status` says what the incoming copy is, and `result` what `mode` stores at `key`.

    Attributes:
        local: The record that the item was matched with.
        result: None if nothing is stored, and also for a backup's record that is stored as it is.
        answers: The conflicts, each with the side that counts.
        discarded: A version with the values that `result` discards.
    """

    item_index: int
    item: ImportItem
    name: str
    status: Status
    mode: Mode = "merge"
    key: str = ""
    local: Record | None = None
    result: Record | None = None
    answers: tuple[Answer, ...] = ()
    discarded: Record | None = None
    is_matched_by_name: bool = False

    @property
    def is_added(self) -> bool:
        """Whether this step stores a new record."""
        return self.mode == "copy" or (self.status == "new" and self.mode == "merge")

    @property
    def is_unbinned(self) -> bool:
        """Whether this step brings a record back from the bin."""
        was_binned = self.local is not None and self.local.metadata.binned
        return was_binned and not self.is_added and self.result is not None and not self.result.metadata.binned

    @property
    def is_update(self) -> bool:
        """Whether this step changes a stored record in a way that the user can see."""
        if self.is_added or not self.local or not self.result:
            return False
        is_joined = self.result.document.id != self.local.document.id and self.status != "same"
        has_changes = self.status in ("newer", "conflict") or self.mode == "overwrite"
        return has_changes or is_joined or self.is_unbinned
