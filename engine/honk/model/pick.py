"""A pick: one thing bought, chosen or granted."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from honk.model.limits import Count, Id, Label, Length, Line, Name, Number, Positive, Prose, Reference

Payer = Literal["points", "free", "class", "gm"]


@dataclass(frozen=True, slots=True)
class Pick:
    """Each kind of pick uses only the fields that its `PickKind.fields` lists.

    Only the GM's grants and adjustments have an `id`, by which they merge between copies of a character.
    """

    type: Name
    name: Name = ""
    amount: Annotated[Number | None, Label("Bonus")] = None
    skill: Annotated[Name, Reference(("skills",))] = ""
    limit: Annotated[Line, Label("Limitation", "as in: in forests")] = ""
    minor: Annotated[bool, Label("The limitation is minor")] = False
    level: Positive = 1
    cost: Annotated[Count | None, Label("Price")] = None
    roll: Number | None = None
    pool: Count | None = None
    text: Annotated[Prose, Label("What it does")] = ""
    why: Annotated[Line, Label("Reason")] = ""
    payer: Annotated[Payer, Label("Paid by")] = field(default="points", metadata={"key": "from"})
    id: Id = ""

    @property
    def bonus(self) -> int:
        """The size of a Specialty or Skill bonus."""
        return self.amount or 1

    @property
    def is_from_gm(self) -> bool:
        """Whether this is a grant or an adjustment."""
        return self.payer == "gm" or self.type == "adjust"


Picks = Annotated[tuple[Pick, ...], Length(300)]
