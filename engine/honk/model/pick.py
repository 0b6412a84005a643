"""A pick: one thing bought, chosen or granted."""

from dataclasses import dataclass, field
from typing import Annotated, Literal, NamedTuple

from honk.model.limits import Count, Id, Label, Length, Line, Name, Number, Positive, Prose, Reference

Payer = Literal["points", "free", "class", "gm"]


class TypeTraits(NamedTuple):
    """What the layers below `honk.rules` need to know about a type of pick. All else is on its `PickKind`."""

    is_always_from_gm: bool = False
    embedded_section: str = ""  # the section of a pack whose entry a character embeds when a pick names it


_DEFAULT_TRAITS = TypeTraits()
_TYPE_TRAITS = {"adjust": TypeTraits(is_always_from_gm=True), "talent": TypeTraits(embedded_section="talents")}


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
    def traits(self) -> TypeTraits:
        """The traits of this pick's `type`."""
        return _TYPE_TRAITS.get(self.type, _DEFAULT_TRAITS)

    @property
    def is_from_gm(self) -> bool:
        """Whether this is a grant or an adjustment."""
        return self.payer == "gm" or self.traits.is_always_from_gm


Picks = Annotated[tuple[Pick, ...], Length(300)]
