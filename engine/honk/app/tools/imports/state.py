"""What has been read but not yet stored, and the user's decisions about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, Literal

from honk.app.state import DialogState
from honk.formats.backups import BackupRecord
from honk.formats.records import read_record
from honk.model.character import Character
from honk.model.messages import Award
from honk.model.pack import Pack
from honk.model.record import Record
from honk.sync.merge import Choice

# "merge" adds or updates; "overwrite" takes an older copy whole; "copy" keeps both.
type Mode = Literal["merge", "overwrite", "copy", "skip"]


@dataclass(frozen=True, slots=True)
class DocumentItem:
    """A character or a pack from a file or a link. `source` is the file's name, or "" for a link."""

    document: Character | Pack
    source: str = ""
    is_in_campaign: bool = False


@dataclass(frozen=True, slots=True)
class AwardItem:
    """One character's part of an awards link."""

    award: Award
    adventure: str


@dataclass(frozen=True)
class BackupItem:
    """One record of the backup at `path`."""

    entry: BackupRecord
    path: str

    @cached_property
    def record(self) -> Record:
        """The entry, parsed. Only one that differs from a held record needs this."""
        return read_record(self.entry.text, self.entry.key)


type ImportItem = DocumentItem | AwardItem | BackupItem


@dataclass(frozen=True, slots=True)
class ImportDialog(DialogState):
    """The preview. `modes` is by index in `items`, and `choices` by that index and a unit."""

    clears_hash: ClassVar[bool] = True

    items: tuple[ImportItem, ...]
    errors: tuple[str, ...] = ()
    modes: Mapping[int, Mode] = field(default_factory=dict)
    choices: Mapping[tuple[int, str], Choice] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class PasteDialog(DialogState):
    """The box that takes any text with links in it."""
