"""What a character carries and can cast. An entry has an `id` only after its name or note was changed."""

from dataclasses import dataclass
from typing import Annotated

from honk.model.limits import Count, DiceText, Id, Label, Line, Name, Positive, Prose, Reference
from honk.model.merging import Merge

ARMOUR_NOTE = "armour"  # the `Gear.note` that marks an ambiguous name, such as Leather, as armour


@dataclass(frozen=True, slots=True)
class Weapon:
    """A weapon in hand. Empty `dice` and `note` come from the catalog entry called `counts_as`, or else `name`."""

    name: Annotated[Name, Reference(("equipment",)), Merge.REGISTER]
    dice: Annotated[DiceText, Label("Damage dice", "as in: 1d8+1"), Merge.REGISTER] = ""
    counts_as: Annotated[Name, Reference(("equipment",)), Label("", "if it has a name of its own"), Merge.REGISTER] = ""
    note: Annotated[Line, Merge.TEXT] = ""
    id: Annotated[Id, Merge.LATEST] = ""


@dataclass(frozen=True, slots=True)
class Gear:
    """Anything else that is carried, armour included."""

    name: Annotated[Name, Reference(("equipment",)), Merge.REGISTER]
    quantity: Annotated[Count, Merge.COUNTER] = 1
    note: Annotated[Line, Merge.TEXT] = ""
    id: Annotated[Id, Merge.LATEST] = ""


@dataclass(frozen=True, slots=True)
class Spell:
    """A spell of a pack, or of one character. A character's entry with only a name refers to a pack's spell."""

    name: Annotated[Name, Merge.REGISTER]
    style: Annotated[Name, Reference(("magic",)), Merge.REGISTER] = ""
    level: Annotated[Positive, Merge.REGISTER] = 1
    vitality: Annotated[Count, Label("Vitality cost"), Merge.REGISTER] = 0
    check: Annotated[Name, Reference(("skills", "specialties")), Label("", "a Skill or Specialty"), Merge.REGISTER] = ""
    dice: Annotated[DiceText, Label("", "as in: 2d6+1"), Merge.REGISTER] = ""
    range: Annotated[Name, Label("", "as in: 30 feet"), Merge.REGISTER] = ""
    text: Annotated[Prose, Label("What it does"), Merge.TEXT] = ""
    id: Annotated[Id, Merge.LATEST] = ""

    @property
    def is_reference(self) -> bool:
        """Whether this entry holds nothing but a name and an id."""
        return self == Spell(self.name, id=self.id)
