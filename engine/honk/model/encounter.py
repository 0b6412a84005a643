"""An encounter: the GM's list of combatants, and the state of the fight."""

from dataclasses import dataclass
from typing import Annotated

from honk.model.limits import MAX_COMBATANTS, Count, Id, Label, Length, Name, Number, Positive
from honk.model.play import Play, RollLog


@dataclass(frozen=True, slots=True)
class Combatant:
    """One row of an encounter. `character` is the id of a player's character or of an NPC's stat block.

    An NPC's row has a `name` and a `play` state of its own. A player's row uses the character's.
    """

    id: Id
    character: Id
    name: Name = ""
    initiative: Number | None = None
    play: Play | None = None


@dataclass(frozen=True, slots=True)
class Encounter:
    """`round` is 0 until the fight starts. `turn` is the id of the combatant who is acting."""

    honk: Positive
    name: Name = ""
    id: Id = ""
    combatants: Annotated[tuple[Combatant, ...], Length(MAX_COMBATANTS), Label("The encounter")] = ()
    round: Count = 0
    turn: Id = ""
    log: RollLog = ()
