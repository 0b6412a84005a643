"""How the fields of a document merge between its copies, and the metadata that merging needs."""

from dataclasses import dataclass, field
from enum import Flag, StrEnum, auto
from typing import Annotated

from honk.model.limits import MAX_UNITS, Length, Syntax


class Merge(StrEnum):
    """A field's merge strategy, given in its annotation. `honk.sync.units` implements each."""

    REGISTER = auto()  # one value; the user is asked if two copies changed it differently
    LATEST = auto()  # a register that is never asked about: the later edit counts
    COMPLETION = auto()  # a register of an entry that may be filled in after the entry is created
    TEXT = auto()  # concurrent texts are both kept
    COUNTER = auto()  # concurrent changes add up; an entry has at most one
    MAP = auto()  # a list of entries, which merge by id
    TABLE = auto()  # a register for each key of a dict
    SET = auto()  # a list of names, each of which is added or removed alone
    FIELDS = auto()  # a nested object, field by field; None is the same as an empty one
    OPTIONAL_FIELDS = auto()  # the same, where None differs from an empty one
    LEVELS = auto()  # a register for each level's choices, and a map of the grants
    RULES = auto()  # the packs that a character embeds
    LOG = auto()  # the union of two roll logs
    MAXIMUM = auto()  # the higher number
    NONE = auto()  # an identity or a holder's own state, which a merge leaves as it is


class Scope(Flag):
    """Which links carry a field. A nested field also has the scope of its parent."""

    SHARED = 0  # only a link to the whole document has it
    AWARDED = auto()  # a GM's change to it is sent in the award link
    LOCAL = auto()  # a link leaves it out unless the user asks for it


MetadataTable = Annotated[dict[str, str], Length(MAX_UNITS), Syntax("metadata")]


@dataclass(frozen=True, slots=True)
class Outbox:
    """The dots of the holder's awardable edits that no received copy has seen, as encoded `DotSet`s.

    `written` has the holder's writes, and `removed` the other writes that those replaced or deleted.
    """

    written: MetadataTable = field(default_factory=dict)
    removed: MetadataTable = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class SyncState:
    """The causal `context` of a copy by replica, and the `writes` that gave each unit its value, by path.

    Only exported copies have the others: a file has `checksums`, by which an edit by hand is found, and a GM's
    copy of a player's character has the GM's `outbox`.
    """

    context: MetadataTable = field(default_factory=dict)
    writes: MetadataTable = field(default_factory=dict)
    checksums: MetadataTable = field(default_factory=dict)
    outbox: Outbox | None = None


EMPTY_OUTBOX = Outbox()
NO_SYNC_STATE = SyncState()
Sync = Annotated[SyncState, Merge.NONE]
