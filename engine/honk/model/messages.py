"""What a link can hold besides one character or one pack."""

from dataclasses import dataclass
from typing import Annotated

from honk.model.campaign import Campaign
from honk.model.character import Character
from honk.model.limits import Length, Name, Positive
from honk.model.pack import Packs


@dataclass(frozen=True, slots=True)
class Invitation:
    """A `campaign` with its packs. One of format 2 has only the packs, from the lowest priority to the highest."""

    honk: Positive
    packs: Packs = ()
    campaign: Campaign | None = None


@dataclass(frozen=True, slots=True)
class Award:
    """The GM's changes to the character called `name`, as a partial copy with the same id.

    With `complete`, `character` is a whole honour record, from which a player who holds none can start.
    """

    character: Character
    name: Name = ""
    complete: bool = False


@dataclass(frozen=True, slots=True)
class Awards:
    """The GM's awards to a whole group."""

    honk: Positive
    adventure: Name = ""
    awards: Annotated[tuple[Award, ...], Length(200)] = ()
