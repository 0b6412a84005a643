"""An honour record: a starting state and a log of what happened since."""

from dataclasses import dataclass
from typing import Annotated, Literal

from honk.model.limits import Count, Dice, Id, Label, Length, Line, Name, Positive, Serial, Total

Side = Literal["honour", "corruption"]
Roll = Total | Dice

SIDES: tuple[Side, ...] = ("honour", "corruption")

_COMMON_FIELDS = ("adventure", "note", "id", "sequence")
_ROLL_FIELDS = ("roll", "category_size", "unskilled")
HONOUR_ENTRY_FIELDS = {
    "deed": ("side", "bonus", *_ROLL_FIELDS, *_COMMON_FIELDS),
    "tally": (*_ROLL_FIELDS, *_COMMON_FIELDS),
    "set": ("spirit", "side", "adds", "tally", *_COMMON_FIELDS),
}


@dataclass(frozen=True, slots=True)
class HonourEntry:
    """A deed, a tally roll or a correction.

    `category_size` and `unskilled` are the switches that were in force when `roll` was made.
    `sequence` orders entries when two copies of a log are merged.
    """

    type: Literal["deed", "tally", "set"]
    side: Side | None = None
    bonus: Positive | None = None
    roll: Annotated[Roll | None, Label("Dice")] = None
    adventure: Name = ""
    note: Line = ""
    spirit: Positive | None = None
    adds: Count | None = None
    tally: Count | None = None
    category_size: Positive | None = None
    unskilled: bool | None = None
    id: Id = ""
    sequence: Serial = 0


@dataclass(frozen=True, slots=True)
class HonourRecord:
    """Spirit, side, adds and tally as they stood before the log, and the log."""

    spirit: Positive | None = None
    side: Side | None = None
    adds: Count = 0
    tally: Count = 0
    log: Annotated[tuple[HonourEntry, ...], Length(5_000), Label("The honour log")] = ()
