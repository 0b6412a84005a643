"""What a character carries and can cast."""

from dataclasses import dataclass
from typing import Annotated

from honk.model.limits import Count, DiceText, Id, Label, Line, Name, Positive, Prose, Reference


@dataclass(frozen=True, slots=True)
class Weapon:
    """A weapon in hand. Empty `dice` and `note` come from the catalog entry called `counts_as`, or else `name`."""

    name: Annotated[Name, Reference(("equipment",))]
    dice: Annotated[DiceText, Label("Damage dice", "as in: 1d8+1")] = ""
    counts_as: Annotated[Name, Reference(("equipment",)), Label("", "if it has a name of its own")] = ""
    note: Line = ""


@dataclass(frozen=True, slots=True)
class Gear:
    """Anything else that is carried, armour included."""

    name: Annotated[Name, Reference(("equipment",))]
    quantity: Count = 1
    note: Line = ""


@dataclass(frozen=True, slots=True)
class Spell:
    """A spell of a pack, or of one character. A character's entry with only a name refers to a pack's spell."""

    name: Name
    style: Annotated[Name, Reference(("magic",))] = ""
    level: Positive = 1
    vitality: Annotated[Count, Label("Vitality cost")] = 0
    check: Annotated[Name, Reference(("skills", "specialties")), Label("", "a Skill or Specialty")] = ""
    dice: Annotated[DiceText, Label("", "as in: 2d6+1")] = ""
    range: Annotated[Name, Label("", "as in: 30 feet")] = ""
    text: Annotated[Prose, Label("What it does")] = ""
    id: Id = ""

    @property
    def is_reference(self) -> bool:
        """Whether this entry holds nothing but a name."""
        return self == Spell(self.name)
