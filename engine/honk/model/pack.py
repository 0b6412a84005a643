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
from honk.model.merging import NO_SYNC_STATE, Merge, Sync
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

    name: Annotated[Name, Merge.REGISTER]
    pitch: Annotated[Name, Label("", "one line for its card"), Merge.REGISTER] = ""
    emblem: Annotated[Name, Reference(("emblems",)), Merge.REGISTER] = ""
    colour: Annotated[Colour | None, Merge.REGISTER] = None
    counts_as: Annotated[Name, Reference(("classes",)), Label("", "a fighting class"), Merge.REGISTER] = ""
    text: Annotated[Prose, Label("Description"), Merge.TEXT] = ""
    words: Annotated[Names, Label("Concept words", "as in: sailor, storm"), Merge.REGISTER] = ()
    picks: Annotated[Picks, Label("Fixed picks"), Merge.REGISTER] = ()
    slots: Annotated[tuple[Slot, ...], Length(30), Label("Open slots"), Merge.REGISTER] = ()
    id: Annotated[Id, Merge.LATEST] = ""


@dataclass(frozen=True, slots=True)
class Skill:
    """A Skill, with its gloss and its usual attribute."""

    name: Annotated[Name, Merge.REGISTER]
    text: Annotated[Line, Label("What it covers"), Merge.TEXT] = ""
    attribute: Annotated[Name, Reference(("attributes",)), Label("Usual attribute"), Merge.REGISTER] = ""
    icon: Annotated[Name, Reference(("emblems",)), Merge.REGISTER] = ""
    id: Annotated[Id, Merge.LATEST] = ""


@dataclass(frozen=True, slots=True)
class Equipment:
    """An item or a group. What it leaves out comes from the entry that it replaces, or from its group."""

    name: Annotated[Name, Merge.REGISTER]
    group: Annotated[Name, Reference(("equipment",)), Label("In the group"), Merge.REGISTER] = ""
    kind: Annotated[ItemKind | None, Merge.REGISTER] = None
    dice: Annotated[DiceText, Label("", "as in: 1d8+1"), Merge.REGISTER] = ""
    note: Annotated[Line, Merge.TEXT] = ""
    tier: Annotated[Tier | None, Merge.REGISTER] = None
    items: Annotated[Names, Reference(("equipment",)), Label("A group of these items"), Merge.REGISTER] = ()
    needs: Annotated[Names | None, Reference(("equipment",)), Label("Needs one of"), Merge.REGISTER] = None
    id: Annotated[Id, Merge.LATEST] = ""


@dataclass(frozen=True, slots=True)
class Magic:
    """The price of one level of a style of magic."""

    name: Annotated[Name, Label("Style"), Merge.REGISTER]
    cost: Annotated[Count, Label("Price"), Merge.REGISTER]
    level: Annotated[Positive, Merge.REGISTER] = 1
    title: Annotated[Name, Label("", "as in: Adept"), Merge.REGISTER] = ""
    id: Annotated[Id, Merge.LATEST] = ""


@dataclass(frozen=True, slots=True)
class Specialty:
    """A suggested Specialty. Players may name their own too."""

    name: Annotated[Name, Merge.REGISTER]
    skill: Annotated[Name, Reference(("skills",)), Merge.REGISTER] = ""
    attribute: Annotated[Name, Reference(("attributes",)), Label("Usual attribute"), Merge.REGISTER] = ""
    text: Annotated[Line, Label("What it covers"), Merge.TEXT] = ""
    id: Annotated[Id, Merge.LATEST] = ""


@dataclass(frozen=True, slots=True)
class Ruling:
    """The GM's own rule text. `rule` is the id of the rule that it amends."""

    name: Annotated[Name, Label("Title"), Merge.REGISTER]
    rule: Annotated[Name, Reference(("rules",)), Label("Amends"), Merge.REGISTER] = ""
    text: Annotated[Prose, Merge.TEXT] = ""
    id: Annotated[Id, Merge.LATEST] = ""


@dataclass(frozen=True, slots=True)
class Concept:
    """Words that a player may describe a character with, and what they point to, best first."""

    name: Annotated[Name, Merge.REGISTER]
    words: Annotated[tuple[Name, ...], Length(500), Label("", "as in: sailor, pirate"), Merge.REGISTER] = ()
    skills: Annotated[Names, Reference(("skills",)), Merge.REGISTER] = ()
    specialties: Annotated[Names, Reference(("specialties",)), Merge.REGISTER] = ()
    equipment: Annotated[Names, Reference(("equipment",)), Merge.REGISTER] = ()
    styles: Annotated[Names, Reference(("magic",)), Label("Styles of magic"), Merge.REGISTER] = ()
    trades: Annotated[Names, Label("Crafts and Vocations"), Merge.REGISTER] = ()
    attributes: Annotated[Names, Reference(("attributes",)), Merge.REGISTER] = ()
    fights: Annotated[bool, Label("Needs a Combat Pool"), Merge.REGISTER] = False
    chip: Annotated[bool, Label("Offer it as a chip"), Merge.REGISTER] = False
    id: Annotated[Id, Merge.LATEST] = ""


type PackEntry = CharacterClass | Talent | Skill | Specialty | Equipment | Magic | Spell | Ruling | Concept


@dataclass(frozen=True, slots=True)
class Pack:
    """A pack. The keys of `options` and `prices` are the rulebook's settings."""

    honk: Annotated[Positive, Merge.NONE]
    name: Annotated[Name, Merge.REGISTER]
    id: Annotated[Id, Merge.NONE] = ""
    revision: Annotated[Serial, Merge.MAXIMUM] = 0
    example: Annotated[bool, Merge.NONE] = False
    options: Annotated[dict[str, SettingValue], Syntax("options"), Merge.TABLE] = field(default_factory=dict)
    prices: Annotated[dict[str, SettingValue], Syntax("prices"), Merge.TABLE] = field(default_factory=dict)
    skills: Annotated[tuple[Skill, ...], Length(200), Merge.MAP] = ()
    equipment: Annotated[tuple[Equipment, ...], Length(500), Merge.MAP] = ()
    magic: Annotated[tuple[Magic, ...], Length(500), Merge.MAP] = ()
    spells: Annotated[tuple[Spell, ...], Length(1_000), Merge.MAP] = ()
    specialties: Annotated[tuple[Specialty, ...], Length(1_000), Merge.MAP] = ()
    talents: Annotated[tuple[Talent, ...], Length(300), Merge.MAP] = ()
    classes: Annotated[tuple[CharacterClass, ...], Length(300), Merge.MAP] = ()
    rulings: Annotated[tuple[Ruling, ...], Length(200), Merge.MAP] = ()
    concepts: Annotated[tuple[Concept, ...], Length(300), Merge.MAP] = ()
    sync: Sync = NO_SYNC_STATE

    def __hash__(self) -> int:
        return hash((self.name, self.id, self.revision))


Packs = Annotated[tuple[Pack, ...], Length(200)]
