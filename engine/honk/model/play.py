"""What has happened to a character at the table."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from honk.model.limits import MAX_LOG_ENTRIES, Count, Dice, Id, Length, Line, Name, Names, Prose, Serial, Total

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


RollLog = Annotated[tuple[LogEntry, ...], Length(MAX_LOG_ENTRIES)]


@dataclass(frozen=True, slots=True)
class Play:
    """Holds what was lost and spent, not what is left, so that it stays true when the sheet changes.

    Pools in `blocked` cannot recover until a rest; those in `drained` are also empty until then.
    `last_attributes` has the attribute that was last used, by the key of a Skill or Specialty.
    """

    damage: Count = 0
    spent: Annotated[dict[str, Count], Length(3_000)] = field(default_factory=dict)
    drained: Names = ()
    blocked: Names = ()
    round: Count = 0
    stance: Stance | None = None
    stance_locked: bool = False
    conditions: Line = ""
    last_attributes: Annotated[dict[str, Name], Length(3_000)] = field(default_factory=dict)
    log: RollLog = ()
