"""A talent: an optional pool, what its points apply to, and the actions that they fuel."""

from dataclasses import dataclass
from typing import Annotated, Literal

from honk.model.limits import Count, Id, Label, Length, Line, Name, Names, Positive, Prose, Range, Reference
from honk.model.merging import Merge


@dataclass(frozen=True, slots=True)
class Scale:
    """A number that grows with the points spent: `base`, plus `per_step` for each `step` points, up to `maximum`.

    `step_option` names a house-rule switch whose value replaces `step`.
    """

    base: Annotated[Count, Label("Start with")] = 0
    per_step: Annotated[Count, Label("Then add")] = 0
    step: Annotated[Positive, Label("For every … points")] = 1
    maximum: Annotated[Count | None, Label("At most")] = None
    step_option: Annotated[Name, Label("Take the points per step from a switch")] = ""


@dataclass(frozen=True, slots=True)
class Trigger:
    """An effect that follows when at least `count` of an action's dice show `face` or more."""

    count: Annotated[int, Range(1, 100), Label("This many dice")] = 1
    face: Annotated[int, Range(1, 100), Label("Showing at least")] = 6
    text: Annotated[Line, Label("Effect")] = ""


@dataclass(frozen=True, slots=True)
class TalentAction:
    """Something that a talent lets a character do. `points` is a fixed cost, or the most that can be chosen."""

    name: Name
    text: Annotated[Prose, Label("What it does")] = ""
    cost: Literal["none", "fixed", "chosen", "pool"] = "none"
    points: Annotated[Positive | None, Label("", "the fixed cost, or the most to choose")] = None
    needs_full_pool: Annotated[bool, Label("Needs a full pool")] = False
    blocks_recovery: Annotated[bool, Label("No recovery afterwards, until a rest")] = False
    dice: Annotated[Scale | None, Label("Number of dice")] = None
    sides: Annotated[int, Range(2, 100), Label("Sides of each die")] = 6
    effect: Annotated[Name, Label("The dice give", "damage")] = ""
    range: Annotated[Scale | None, Label("Range in feet")] = None
    attack: Annotated[Scale | None, Label("Attack bonus")] = None
    triggers: Annotated[tuple[Trigger, ...], Length(5)] = ()


@dataclass(frozen=True, slots=True)
class TalentPool:
    """A talent's pool. With `refresh` "day", a second rest on one day does not refill it."""

    size: Annotated[Positive, Label("Starting size")] = 3
    growth: Annotated[Count, Label("Gain per level")] = 1
    refresh: Annotated[Literal["rest", "day"], Label("Refills once per")] = "rest"
    recovery: Annotated[Name, Reference(("skills",)), Label("Recovery check", "a Skill")] = ""


@dataclass(frozen=True, slots=True)
class Talent:
    """A talent, which a class or the GM gives by name."""

    name: Annotated[Name, Merge.REGISTER]
    cost: Annotated[Count, Label("Price"), Merge.REGISTER] = 0
    text: Annotated[Prose, Label("Description"), Merge.TEXT] = ""
    pool: Annotated[TalentPool | None, Merge.REGISTER] = None
    checks: Annotated[Names, Reference(("skills", "specialties")), Label("Its points apply to"), Merge.REGISTER] = ()
    styles: Annotated[Names, Reference(("magic",)), Label("Its points pay for spells of"), Merge.REGISTER] = ()
    actions: Annotated[tuple[TalentAction, ...], Length(20), Merge.REGISTER] = ()
    id: Annotated[Id, Merge.LATEST] = ""
