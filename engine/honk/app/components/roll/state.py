"""The state of each roll dialog: what it was opened for, and its form as last sent."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from honk.app.state import DialogState


@dataclass(frozen=True, slots=True)
class RollDialog(DialogState):
    """`fields` are used only to draw the form. A roll is made from the fields that are submitted with it."""

    subject: str
    fields: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class CheckDialog(RollDialog):
    """A check on an attribute, Skill or Specialty."""


@dataclass(frozen=True, slots=True)
class CombatDialog(RollDialog):
    """A combat roll. `talent` and `action` are set for the attack that a talent's action needs."""

    talent: str = ""
    action: str = ""


@dataclass(frozen=True, slots=True)
class DiceDialog(RollDialog):
    """Any dice, or with `weapon` the damage of the weapon with that name."""

    weapon: str = ""


@dataclass(frozen=True, slots=True)
class ActionDialog(RollDialog):
    """A talent's action, by the names of both."""

    talent: str = ""
    action: str = ""


@dataclass(frozen=True, slots=True)
class SpellDialog(RollDialog):
    """A known spell, by its name."""

    spell: str = ""


@dataclass(frozen=True, slots=True)
class LogDialog(DialogState):
    """A character's whole roll log."""

    subject: str
