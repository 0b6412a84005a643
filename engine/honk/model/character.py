"""A character is its choices and its dice. Everything else is derived."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Self

from honk.model.honour import HonourRecord
from honk.model.inventory import Gear, Spell, Weapon
from honk.model.limits import Id, Label, Length, Line, Name, Number, Positive, Prose, Range, Reference, Serial, Syntax
from honk.model.merging import NO_SYNC_STATE, Merge, Scope, Sync
from honk.model.money import MAX_CURRENCIES, Money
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
class Grant:
    """A grant or an adjustment, with the level that it was made at. It has the id of its pick."""

    level: Annotated[int, Range(1, 9), Merge.REGISTER]
    pick: Annotated[Pick, Label("Grant"), Merge.REGISTER]

    @property
    def id(self) -> str:
        """The id by which the grant merges."""
        return self.pick.id


@dataclass(frozen=True, slots=True)
class Npc:
    """Marks a non-player character. `points` replaces the level 1 budget, and `vitality` the rolled total."""

    points: Annotated[Positive | None, Merge.REGISTER] = None
    vitality: Annotated[Positive | None, Merge.REGISTER] = None


@dataclass(frozen=True, slots=True)
class Character:
    """A character, or with `honour` and no `levels` an honour record alone.

    `versions` has the version vectors of format 2, which order the values that were stored in that format.
    """

    honk: Annotated[Positive, Merge.NONE]
    id: Annotated[Id, Merge.NONE] = ""
    name: Annotated[Name, Merge.REGISTER] = ""
    campaign: Annotated[Id, Merge.LATEST] = ""
    player: Annotated[Name, Merge.REGISTER] = ""
    class_name: Annotated[Name, Reference(("classes",)), Label("Class"), Merge.REGISTER] = field(
        default="", metadata={"key": "class"}
    )
    level: Annotated[Positive | None, Merge.REGISTER] = None
    npc: Annotated[Npc | None, Label("NPC"), Merge.OPTIONAL_FIELDS] = None
    attributes: Annotated[dict[str, Number], Merge.TABLE] = field(default_factory=dict)
    vitality_roll: Annotated[Number | None, Label("Vitality die"), Merge.REGISTER] = None
    levels: Annotated[Annotated[tuple[Level, ...], Length(9)] | None, Merge.LEVELS] = None
    honour: Annotated[HonourRecord | None, Merge.OPTIONAL_FIELDS, Scope.AWARDED] = None
    alignment: Annotated[Name, Merge.REGISTER] = ""
    concept: Annotated[Name, Merge.REGISTER] = ""
    description: Annotated[Prose, Merge.TEXT] = ""
    weapons: Annotated[tuple[Weapon, ...], Length(100), Merge.MAP, Scope.AWARDED] = ()
    known_spells: Annotated[tuple[Spell, ...], Length(300), Label("Spells"), Merge.MAP, Scope.AWARDED] = ()
    gear: Annotated[tuple[Gear, ...], Length(500), Merge.MAP, Scope.AWARDED] = ()
    money: Annotated[tuple[Money, ...], Length(MAX_CURRENCIES), Syntax("money"), Merge.MAP, Scope.AWARDED] = ()
    money_note: Annotated[Line, Label("Note on money"), Merge.TEXT] = ""
    equipment: Annotated[Prose, Label("Other equipment"), Merge.TEXT] = ""
    spells: Annotated[Prose, Label("Spell notes"), Merge.TEXT] = ""
    notes: Annotated[Prose, Merge.TEXT] = ""
    portrait: Annotated[str, Length(100_000), Syntax("portrait"), Merge.REGISTER, Scope.LOCAL] = ""
    play: Annotated[Play | None, Merge.FIELDS] = None
    packs: Annotated[Packs, Label("House rules"), Merge.RULES] = ()
    versions: Annotated[Versions, Merge.NONE] = field(default_factory=dict)
    sync: Sync = NO_SYNC_STATE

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
