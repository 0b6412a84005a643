"""Where in a character or a class a problem is."""

from typing import Literal, NamedTuple

from honk.model.pick import Payer


class FieldLocation(NamedTuple):
    """A single field. `name` is the attribute's, for an attribute."""

    field: Literal["class", "counts_as", "attribute", "vitality_roll", "spirit"]
    name: str = ""


class PickLocation(NamedTuple):
    """A pick at `position` in a level's list, or with `is_fixed` in the class's list."""

    level: int
    position: int
    is_fixed: bool


class SlotLocation(NamedTuple):
    """One of the class's slots, or the free Specialty points."""

    payer: Payer
    position: int


class LevelLocation(NamedTuple):
    """A level's budget, or its attribute attempt."""

    level: int
    part: Literal["budget", "attempt"]


class HonourEntryLocation(NamedTuple):
    """An entry of the honour log."""

    position: int


class InventoryLocation(NamedTuple):
    """A weapon or a known spell."""

    kind: Literal["weapon", "spell"]
    position: int


type Location = InventoryLocation | FieldLocation | PickLocation | SlotLocation | LevelLocation | HonourEntryLocation
