"""What a link can hold besides one character or one pack."""

from dataclasses import dataclass, field
from typing import Annotated

from honk.model.character import Versions
from honk.model.honour import HonourRecord
from honk.model.limits import Id, Length, Name, Positive, Range
from honk.model.pack import Packs
from honk.model.pick import Pick


@dataclass(frozen=True, slots=True)
class Campaign:
    """All of a table's packs, from the lowest priority to the highest."""

    honk: Positive
    packs: Packs = ()


@dataclass(frozen=True, slots=True)
class Grant:
    """A grant or an adjustment, with the level that it was made at."""

    level: Annotated[int, Range(1, 9)]
    pick: Pick


@dataclass(frozen=True, slots=True)
class Award:
    """The honour entries and grants for one character. With `complete`, `honour` is the whole record."""

    id: Id
    name: Name = ""
    honour: HonourRecord | None = None
    complete: bool = False
    grants: Annotated[tuple[Grant, ...], Length(300)] = ()
    versions: Versions = field(default_factory=dict)
    packs: Packs = ()  # the definitions of granted talents, or the rules of a complete record


@dataclass(frozen=True, slots=True)
class Awards:
    """The GM's awards to a whole group."""

    honk: Positive
    adventure: Name = ""
    awards: Annotated[tuple[Award, ...], Length(200)] = ()
