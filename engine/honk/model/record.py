"""A stored record: a document, and what its holder notes about it."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Self

from honk.model.kinds import Document, DocumentKind, get_kind
from honk.model.limits import Label, Length, Name, Prose, Serial
from honk.model.merging import EMPTY_OUTBOX, NO_SYNC_STATE, Merge, MetadataTable, Outbox, Sync

MAX_OWN_REPLICAS = 50


@dataclass(frozen=True, slots=True)
class RecordMetadata:
    """What belongs to the holder. It is in backups and never in links.

    `saved` and `received` are times. `declined` is the digest of a rules update that was turned down.
    `approved` has the keys of the review items that the GM has ticked. `priority` orders the packs that no
    campaign lists. `party` is the group that an earlier release put a character in, or the one that a campaign stands
    for. A campaign `is_joined` if the holder only plays in it, and `is_default` if it has the records that name none.
    `is_gm_copy` marks a player's character that was
    changed with the GM's tools. `replicas` are the ids under which the holder has edited the document, and
    `tombstones` the last writes of the counted entries that the holder deleted, by path.
    """

    party: Annotated[Name, Merge.REGISTER] = ""
    binned: Annotated[bool, Merge.NONE] = False
    saved: Annotated[Serial, Merge.NONE] = 0
    received: Annotated[Serial, Merge.NONE] = 0
    priority: Annotated[Serial, Merge.NONE] = 0
    declined: Annotated[Name, Merge.NONE] = ""
    approved: Annotated[tuple[Prose, ...], Length(9_000), Label("Approval"), Merge.SET] = ()
    private_notes: Annotated[Prose, Label("Private notes"), Merge.TEXT] = ""
    is_gm_copy: Annotated[bool, Merge.MAXIMUM] = False
    is_joined: Annotated[bool, Merge.NONE] = False
    is_default: Annotated[bool, Merge.NONE] = False
    outbox: Annotated[Outbox, Merge.NONE] = EMPTY_OUTBOX
    replicas: Annotated[tuple[Name, ...], Length(MAX_OWN_REPLICAS), Merge.NONE] = ()
    tombstones: Annotated[MetadataTable, Merge.NONE] = field(default_factory=dict)
    sync: Sync = NO_SYNC_STATE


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
        """The kind of the document."""
        return get_kind(type(self.document))
