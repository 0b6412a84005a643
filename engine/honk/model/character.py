"""A character is its choices and its dice. Everything else is derived."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Self

from honk.model.honour import HonourRecord
from honk.model.inventory import Gear, Spell, Weapon
from honk.model.limits import Id, Label, Length, Line, Name, Number, Positive, Prose, Reference, Serial, Syntax
from honk.model.pack import Packs
from honk.model.pick import Pick, Picks
from honk.model.play import Play

VersionVector = Annotated[dict[str, Serial], Length(1_000)]  # an edit count by the id of a browser
Versions = Annotated[dict[str, VersionVector], Length(9_000)]  # by section name, or by the id of an entry


@dataclass(frozen=True, slots=True)
class Attempt:
    """An attempt to raise an attribute."""

    name: Name = ""
    roll: Number | None = None


@dataclass(frozen=True, slots=True)
class Level:
    """The choices made at one level."""

    picks: Picks = ()
    attribute: Attempt | None = None


@dataclass(frozen=True, slots=True)
class Npc:
    """Marks a non-player character. `points` replaces the level 1 budget, and `vitality` the rolled total."""

    points: Positive | None = None
    vitality: Positive | None = None


@dataclass(frozen=True, slots=True)
class Character:
    """A character, or with `honour` and no `levels` an honour record alone."""

    honk: Positive
    id: Id = ""
    name: Name = ""
    player: Name = ""
    class_name: Annotated[Name, Reference(("classes",)), Label("Class")] = field(default="", metadata={"key": "class"})
    level: Positive | None = None
    npc: Npc | None = None
    attributes: dict[str, Number] = field(default_factory=dict)
    vitality_roll: Annotated[Number | None, Label("Vitality die")] = None
    levels: Annotated[tuple[Level, ...], Length(9)] | None = None
    honour: HonourRecord | None = None
    alignment: Name = ""
    concept: Name = ""
    description: Prose = ""
    weapons: Annotated[tuple[Weapon, ...], Length(100)] = ()
    known_spells: Annotated[tuple[Spell, ...], Length(300), Label("Spells")] = ()
    gear: Annotated[tuple[Gear, ...], Length(500)] = ()
    money: Line = ""
    equipment: Prose = ""
    spells: Prose = ""
    notes: Prose = ""
    portrait: Annotated[str, Length(100_000), Syntax("portrait")] = ""
    play: Play | None = None
    packs: Packs = ()
    versions: Versions = field(default_factory=dict)

    @property
    def is_honour_only(self) -> bool:
        """Whether this is an honour record alone, to which no HoNK rule applies."""
        return self.honour is not None and self.levels is None

    @property
    def current_level(self) -> int:
        """The level being played. Later levels are a plan."""
        return self.level or max(1, len(self.levels or ()))

    @property
    def display_name(self) -> str:
        """The name, or a placeholder for an empty one."""
        return self.name.strip() or "Unnamed"

    def get_level(self, level: int) -> Level:
        """Return the choices made at `level`, which counts from 1."""
        levels = self.levels or ()
        return levels[level - 1] if level <= len(levels) else Level()

    def replace_level(self, level: int, choices: Level) -> Self:
        """Return a copy with new `choices` at `level`. The level being played stays the same."""
        levels = [self.get_level(index + 1) for index in range(max(level, len(self.levels or ())))]
        levels[level - 1] = choices
        return replace(self, level=self.current_level, levels=tuple(levels))

    def replace_picks(self, level: int, picks: tuple[Pick, ...]) -> Self:
        """Return a copy with new `picks` at `level`."""
        return self.replace_level(level, replace(self.get_level(level), picks=picks))

    def add_pick(self, level: int, pick: Pick) -> Self:
        """Return a copy with `pick` appended at `level`."""
        return self.replace_picks(level, (*self.get_level(level).picks, pick))

    def replace_honour(self, record: HonourRecord) -> Self:
        """Return a copy with `record`. A character stays a character, and a record alone stays alone."""
        return replace(self, honour=record, levels=self.levels if self.honour else self.levels or ())
