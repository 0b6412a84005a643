"""An honour record: a starting state and a log of what happened since."""

from dataclasses import dataclass
from typing import Annotated, Literal

from honk.model.limits import Count, Dice, Id, Label, Length, Line, Name, Positive, Serial, Total
from honk.model.merging import Merge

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

    type: Annotated[Literal["deed", "tally", "set"], Merge.REGISTER]
    side: Annotated[Side | None, Merge.REGISTER] = None
    bonus: Annotated[Positive | None, Merge.REGISTER] = None
    roll: Annotated[Roll | None, Label("Dice"), Merge.COMPLETION] = None
    adventure: Annotated[Name, Merge.REGISTER] = ""
    note: Annotated[Line, Merge.TEXT] = ""
    spirit: Annotated[Positive | None, Merge.REGISTER] = None
    adds: Annotated[Count | None, Merge.REGISTER] = None
    tally: Annotated[Count | None, Merge.REGISTER] = None
    category_size: Annotated[Positive | None, Merge.COMPLETION] = None
    unskilled: Annotated[bool | None, Merge.COMPLETION] = None
    id: Annotated[Id, Merge.LATEST] = ""
    sequence: Annotated[Serial, Merge.LATEST] = 0


@dataclass(frozen=True, slots=True)
class HonourRecord:
    """Spirit, side, adds and tally as they stood before the log, and the log."""

    spirit: Annotated[Positive | None, Merge.REGISTER] = None
    side: Annotated[Side | None, Label("Starting side"), Merge.REGISTER] = None
    adds: Annotated[Count, Label("Starting adds"), Merge.REGISTER] = 0
    tally: Annotated[Count, Label("Starting tally"), Merge.REGISTER] = 0
    log: Annotated[tuple[HonourEntry, ...], Length(5_000), Label("The honour log"), Merge.MAP] = ()
