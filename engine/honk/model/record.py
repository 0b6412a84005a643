"""A stored record: a document, and what its holder notes about it."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, Self

from honk.model.character import Character
from honk.model.encounter import Encounter
from honk.model.limits import Label, Length, Name, Prose, Serial
from honk.model.pack import Pack

type Document = Character | Pack | Encounter
type DocumentKind = Literal["character", "pack", "encounter"]

DOCUMENT_TYPES: dict[DocumentKind, type[Document]] = {"character": Character, "pack": Pack, "encounter": Encounter}


@dataclass(frozen=True, slots=True)
class RecordMetadata:
    """What belongs to the holder. It is in backups and never in links.

    `saved` and `received` are times. `declined` is the digest of a rules update that was turned down.
    `approved` has the keys of the review items that the GM has ticked. Of two packs that set one thing,
    the one with the higher `priority` counts.
    """

    party: Name = ""
    binned: bool = False
    saved: Serial = 0
    received: Serial = 0
    priority: Serial = 0
    declined: Name = ""
    approved: Annotated[tuple[Prose, ...], Length(9_000)] = ()
    private_notes: Annotated[Prose, Label("Private notes")] = ""


@dataclass(frozen=True, slots=True)
class Record:
    """A document with its metadata."""

    document: Document
    metadata: RecordMetadata = RecordMetadata()

    def replace_metadata(self, **changes: Any) -> Self:
        """Return a copy with `changes` made to its metadata."""
        return replace(self, metadata=replace(self.metadata, **changes))

    @property
    def kind(self) -> DocumentKind:
        """The document's key in a stored record, and the prefix of its storage key."""
        return next(kind for kind, model_class in DOCUMENT_TYPES.items() if isinstance(self.document, model_class))
