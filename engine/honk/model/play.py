"""What has happened to a character at the table."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from honk.model.limits import MAX_LOG_ENTRIES, Count, Dice, Id, Label, Length, Line, Name, Names, Prose, Serial, Total
from honk.model.merging import Merge, Scope

Stance = Literal["offense", "defense"]
LogKind = Literal["note", "check", "combat", "damage", "action", "spell", "dice"]


@dataclass(frozen=True, slots=True)
class LogEntry:
    """An entry of the roll log, with the dice as they fell."""

    text: Prose
    dice: Dice = ()
    outcome: Prose = ""
    kind: LogKind = "note"
    total: Total | None = None
    success: bool | None = None
    round: Count = 0
    stance: Stance | None = None
    actor: Name = ""
    time: Serial = 0
    id: Id = ""


RollLog = Annotated[tuple[LogEntry, ...], Length(MAX_LOG_ENTRIES), Label("Roll log"), Merge.LOG, Scope.LOCAL]


@dataclass(frozen=True, slots=True)
class Play:
    """Holds what was lost and spent, not what is left, so that it stays true when the sheet changes.

    Pools in `blocked` cannot recover until a rest; those in `drained` are also empty until then.
    `last_attributes` has the attribute that was last used, by the key of a Skill or Specialty.
    """

    damage: Annotated[Count, Merge.REGISTER, Scope.AWARDED] = 0
    spent: Annotated[dict[str, Count], Length(3_000), Label("Points spent"), Merge.TABLE, Scope.AWARDED] = field(
        default_factory=dict
    )
    drained: Annotated[Names, Label("Empty until a rest"), Merge.SET, Scope.AWARDED] = ()
    blocked: Annotated[Names, Label("No recovery until a rest"), Merge.SET, Scope.AWARDED] = ()
    round: Annotated[Count, Merge.LATEST] = 0
    stance: Annotated[Stance | None, Merge.LATEST] = None
    stance_locked: Annotated[bool, Merge.LATEST] = False
    conditions: Annotated[Line, Merge.REGISTER, Scope.AWARDED] = ""
    last_attributes: Annotated[
        dict[str, Name], Length(3_000), Label("Attributes last used"), Merge.LATEST, Scope.LOCAL
    ] = field(default_factory=dict)
    log: RollLog = ()
