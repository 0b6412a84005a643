"""An encounter: the GM's list of combatants, and the state of the fight."""

from dataclasses import dataclass
from typing import Annotated

from honk.model.limits import MAX_COMBATANTS, Count, Id, Label, Length, Name, Number, Positive
from honk.model.merging import NO_SYNC_STATE, Merge, Sync
from honk.model.play import Play, RollLog


@dataclass(frozen=True, slots=True)
class Combatant:
    """One row of an encounter. `character` is the id of a player's character or of an NPC's stat block.

    An NPC's row has a `name` and a `play` state of its own. A player's row uses the character's.
    """

    id: Annotated[Id, Merge.LATEST]
    character: Annotated[Id, Merge.LATEST]
    name: Annotated[Name, Merge.REGISTER] = ""
    initiative: Annotated[Number | None, Merge.REGISTER] = None
    play: Annotated[Play | None, Merge.OPTIONAL_FIELDS] = None


@dataclass(frozen=True, slots=True)
class Encounter:
    """`round` is 0 until the fight starts. `turn` is the id of the combatant who is acting."""

    honk: Annotated[Positive, Merge.NONE]
    name: Annotated[Name, Merge.REGISTER] = ""
    id: Annotated[Id, Merge.NONE] = ""
    combatants: Annotated[tuple[Combatant, ...], Length(MAX_COMBATANTS), Label("The encounter"), Merge.MAP] = ()
    round: Annotated[Count, Merge.REGISTER] = 0
    turn: Annotated[Id, Merge.REGISTER] = ""
    log: RollLog = ()
    campaign: Annotated[Id, Merge.LATEST] = ""
    sync: Sync = NO_SYNC_STATE
