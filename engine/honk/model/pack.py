"""A pack: classes, lists and house rules that are laid over the rulebook."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from honk.model.inventory import Spell
from honk.model.limits import (
    Count,
    DiceText,
    Id,
    Label,
    Length,
    Line,
    Name,
    Names,
    Positive,
    Prose,
    Range,
    Reference,
    Serial,
    Syntax,
)
from honk.model.pick import Picks
from honk.model.talent import Talent

ItemKind = Literal["weapon", "armour", "shield", "style", "maneuver"]
Tier = Literal["single", "standard", "full", "all"]
Colour = Literal["crimson", "rust", "gold", "olive", "green", "teal", "blue", "indigo", "violet", "rose", "slate"]
SlotSize = Annotated[int, Range(1, 40)]
SettingValue = int | bool | str

SLOT_FIELDS = {
    "skill": ("count", "among"),
    "specialty": ("skill", "points", "spread"),
    "proficiency": ("count", "among"),
    "vitality": ("count",),
}


@dataclass(frozen=True, slots=True)
class Slot:
    """A choice that a class pays for and leaves to the player."""

    type: Annotated[Literal["skill", "specialty", "proficiency", "vitality"], Label("Kind")]
    count: Annotated[SlotSize, Label("How many")] = 1
    among: Annotated[Names, Reference(("skills", "equipment")), Label("Chosen from", "any")] = ()
    skill: Annotated[Name, Reference(("skills",)), Label("Under the Skill", "any")] = ""
    points: SlotSize = 1
    spread: Annotated[tuple[SlotSize, ...], Length(2), Label("Fewest and most Specialties", "as in: 1, 2")] = ()

    @property
    def size(self) -> int:
        """The points or picks that fill this slot."""
        return self.points if self.type == "specialty" else self.count

    @property
    def name_range(self) -> Range:
        """The number of different Specialties that the points may go to."""
        return Range(*self.spread) if self.spread else Range(1, self.points)


@dataclass(frozen=True, slots=True)
class CharacterClass:
    """A class. `words` are the concept words that should find it."""

    name: Name
    pitch: Annotated[Name, Label("", "one line for its card")] = ""
    emblem: Annotated[Name, Reference(("emblems",))] = ""
    colour: Colour | None = None
    counts_as: Annotated[Name, Reference(("classes",)), Label("", "a fighting class")] = ""
    text: Annotated[Prose, Label("Description")] = ""
    words: Annotated[Names, Label("Concept words", "as in: sailor, storm")] = ()
    picks: Annotated[Picks, Label("Fixed picks")] = ()
    slots: Annotated[tuple[Slot, ...], Length(30), Label("Open slots")] = ()
    id: Id = ""


@dataclass(frozen=True, slots=True)
class Skill:
    """A Skill, with its gloss and its usual attribute."""

    name: Name
    text: Annotated[Line, Label("What it covers")] = ""
    attribute: Annotated[Name, Reference(("attributes",)), Label("Usual attribute")] = ""
    icon: Annotated[Name, Reference(("emblems",))] = ""
    id: Id = ""


@dataclass(frozen=True, slots=True)
class Equipment:
    """An item or a group. What it leaves out comes from the entry that it replaces, or from its group."""

    name: Name
    group: Annotated[Name, Reference(("equipment",)), Label("In the group")] = ""
    kind: ItemKind | None = None
    dice: Annotated[DiceText, Label("", "as in: 1d8+1")] = ""
    note: Line = ""
    tier: Tier | None = None
    items: Annotated[Names, Reference(("equipment",)), Label("A group of these items")] = ()
    needs: Annotated[Names | None, Reference(("equipment",)), Label("Needs one of")] = None
    id: Id = ""


@dataclass(frozen=True, slots=True)
class Magic:
    """The price of one level of a style of magic."""

    name: Annotated[Name, Label("Style")]
    cost: Annotated[Count, Label("Price")]
    level: Positive = 1
    title: Annotated[Name, Label("", "as in: Adept")] = ""
    id: Id = ""


@dataclass(frozen=True, slots=True)
class Specialty:
    """A suggested Specialty. Players may name their own too."""

    name: Name
    skill: Annotated[Name, Reference(("skills",))] = ""
    attribute: Annotated[Name, Reference(("attributes",)), Label("Usual attribute")] = ""
    text: Annotated[Line, Label("What it covers")] = ""
    id: Id = ""


@dataclass(frozen=True, slots=True)
class Ruling:
    """The GM's own rule text. `rule` is the id of the rule that it amends."""

    name: Annotated[Name, Label("Title")]
    rule: Annotated[Name, Reference(("rules",)), Label("Amends")] = ""
    text: Prose = ""
    id: Id = ""


@dataclass(frozen=True, slots=True)
class Concept:
    """Words that a player may describe a character with, and what they point to, best first."""

    name: Name
    words: Annotated[tuple[Name, ...], Length(500), Label("", "as in: sailor, pirate")] = ()
    skills: Annotated[Names, Reference(("skills",))] = ()
    specialties: Annotated[Names, Reference(("specialties",))] = ()
    equipment: Annotated[Names, Reference(("equipment",))] = ()
    styles: Annotated[Names, Reference(("magic",)), Label("Styles of magic")] = ()
    trades: Annotated[Names, Label("Crafts and Vocations")] = ()
    attributes: Annotated[Names, Reference(("attributes",))] = ()
    fights: Annotated[bool, Label("Needs a Combat Pool")] = False
    chip: Annotated[bool, Label("Offer it as a chip")] = False
    id: Id = ""


type PackEntry = CharacterClass | Talent | Skill | Specialty | Equipment | Magic | Spell | Ruling | Concept


@dataclass(frozen=True, slots=True)
class Pack:
    """A pack. The keys of `options` and `prices` are the rulebook's settings."""

    honk: Positive
    name: Name
    id: Id = ""
    revision: Serial = 0
    example: bool = False
    options: Annotated[dict[str, SettingValue], Syntax("options")] = field(default_factory=dict)
    prices: Annotated[dict[str, SettingValue], Syntax("prices")] = field(default_factory=dict)
    skills: Annotated[tuple[Skill, ...], Length(200)] = ()
    equipment: Annotated[tuple[Equipment, ...], Length(500)] = ()
    magic: Annotated[tuple[Magic, ...], Length(500)] = ()
    spells: Annotated[tuple[Spell, ...], Length(1_000)] = ()
    specialties: Annotated[tuple[Specialty, ...], Length(1_000)] = ()
    talents: Annotated[tuple[Talent, ...], Length(300)] = ()
    classes: Annotated[tuple[CharacterClass, ...], Length(300)] = ()
    rulings: Annotated[tuple[Ruling, ...], Length(200)] = ()
    concepts: Annotated[tuple[Concept, ...], Length(300)] = ()

    def __hash__(self) -> int:
        return hash((self.name, self.id, self.revision))


Packs = Annotated[tuple[Pack, ...], Length(200)]
