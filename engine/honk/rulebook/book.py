"""The rulebook that the rules read."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypedDict, cast

from honk.model.inventory import Spell
from honk.model.pack import CharacterClass, Concept, Magic, Pack, Ruling, SettingValue, Skill, Specialty
from honk.model.play import Stance
from honk.model.talent import Talent
from honk.rulebook.catalog import Catalog
from honk.text import normalize_name

Source = Literal["author", "ruling", "project", "unpublished", "example", "house"]
type Setting = tuple[str, str]  # a section of a pack, and a key within it


class Numbers(TypedDict):
    """Caps, gates and dice. Unlike prices and switches, a pack cannot change them."""

    levels: int
    points_per_level: int
    class_free_points: int
    min_score: int
    max_score: int
    rise_levels: list[int]
    rise_die: int
    rise_size: int
    rise_cap: int
    check_die: int
    usual_difficulty: int
    pool_start: int
    late_pool_start: int
    pool_growth: int
    pool_cap: int
    trade_pool: int
    late_skill_level: int
    boost_size: int
    advanced_pool_start: int
    advanced_pool_cap: int
    upgrade_level: int
    early_upgrade_level: int
    early_upgraders: list[str]
    attack_level: int
    early_attack_level: int
    early_attackers: list[str]
    attack_cap: int
    group_attack_cap: int
    free_specialties: int
    vitality_die: int
    first_vitality_dice: int
    later_vitality_dice: int
    min_magic_price: int
    max_magic_price: int
    honour_target: int
    honour_die: int
    roll_again: list[int]
    unskilled_roll_again: list[int]
    tally_factor: int
    chart: list[list[int]]
    chart_step: int
    npc_budgets: dict[str, int]


class Options(TypedDict):
    """The switches that the code reads by name. Data may refer to others."""

    starting_points: int
    bonus_cap: int
    vitality_follows_health: bool
    later_vitality_dice: Literal["per-level", "once"]
    combat_dice: str
    first_add_unskilled: bool
    honour_category_size: int


class SettingSpec(NamedTuple):
    """A price or a switch that packs can set, with the id of the rule that explains it."""

    label: str
    rule: str
    default: SettingValue
    minimum: int = 0
    maximum: int = 10_000
    choices: tuple[str, ...] = ()  # a text setting with none is a dice expression


class Rule(NamedTuple):
    """One titled passage. Its text names numbers by reference, as in `{prices.boost}`."""

    id: str
    topic: str
    title: str
    source: Source
    text: str
    reason: str = ""
    keywords: str = ""

    @property
    def address(self) -> str:
        """The rule's address under the site's root."""
        return f"rules/{self.topic}/#{self.id}"


class Topic(NamedTuple):
    """One page of rules."""

    id: str
    title: str
    summary: str


class Attribute(NamedTuple):
    """An attribute, its dice and this project's gloss."""

    code: str
    name: str
    dice: int
    sides: int
    gloss: str
    plus: int = 0
    alias: str = ""


class CombatRoll(NamedTuple):
    """A kind of roll in a fight. `bonus` says whose attack bonus applies to it."""

    id: str
    name: str
    bonus: Literal["weapon", "maneuver"] | None = None


class CombatPool(NamedTuple):
    """A Combat Pool. `uses` has the ids of its combat rolls by stance, or under "any" if it needs no stance."""

    name: str
    price: str
    rank: int
    is_advanced: bool
    gloss: str
    uses: dict[Stance | Literal["any"], list[str]]

    @property
    def title(self) -> str:
        """The pool's name on a sheet."""
        return f"{self.name} Combat"

    @property
    def is_flexible(self) -> bool:
        """Whether the pool is set to Offense or Defense for each round."""
        return "any" not in self.uses


class Origin(NamedTuple):
    """The pack that a setting comes from."""

    source: Source
    pack: Pack


@dataclass(frozen=True, slots=True, eq=False)
class Rulebook:
    """The rules in force. `base` is the book that `packs` were last laid over. Lists are by key."""

    topics: dict[str, Topic]
    rules: dict[str, Rule]
    setting_specs: dict[Setting, SettingSpec]
    numbers: Numbers
    prices: dict[str, int]
    options: Options
    attributes: dict[str, Attribute]
    combat_pools: dict[str, CombatPool]
    combat_rolls: dict[str, CombatRoll]
    emblems: tuple[str, ...]
    catalog: Catalog = field(default_factory=Catalog)
    skills: dict[str, Skill] = field(default_factory=dict)
    magic: dict[str, Magic] = field(default_factory=dict)
    spells: dict[str, Spell] = field(default_factory=dict)
    specialties: dict[str, Specialty] = field(default_factory=dict)
    talents: dict[str, Talent] = field(default_factory=dict)
    classes: dict[str, CharacterClass] = field(default_factory=dict)
    rulings: dict[str, Ruling] = field(default_factory=dict)
    concepts: dict[str, Concept] = field(default_factory=dict)
    origins: dict[Setting, Origin] = field(default_factory=dict)
    packs: tuple[Pack, ...] = ()
    base: Rulebook | None = None

    @property
    def published(self) -> Rulebook:
        """The rulebook with no packs over it."""
        return self.base.published if self.base else self

    @property
    def levels(self) -> range:
        """The levels of a career."""
        return range(1, self.numbers["levels"] + 1)

    def get_section(self, section: str) -> Mapping[str, Any]:
        """Return what is in force for one section of a pack, by key."""
        return self.catalog.entries if section == "equipment" else cast("Mapping[str, Any]", getattr(self, section))

    def get_source(self, section: str, key: str) -> Source:
        """Return where an entry comes from. An item that a pack lists only inside a group is a house rule."""
        if origin := self.origins.get((section, key)):
            return origin.source
        return "project" if key in self.published.get_section(section) else "house"

    def find_attribute(self, name: str) -> Attribute | None:
        """Return the attribute with this code, name or alias."""
        if attribute := self.attributes.get(name):
            return attribute
        if key := normalize_name(name):
            for attribute in self.attributes.values():
                if key in map(normalize_name, (attribute.code, attribute.name, attribute.alias)):
                    return attribute
        return None

    def find_combat_pool(self, name: str) -> CombatPool | None:
        """Return the Combat Pool called `name`, with or without the words "Combat" and "Pool"."""
        return self.combat_pools.get(normalize_name(name).removesuffix("-pool").removesuffix("-combat"))

    def find_class(self, name: str) -> CharacterClass | None:
        """Return the class called `name`."""
        return self.classes.get(normalize_name(name))

    def get_skill_name(self, name: str) -> str:
        """Return a Skill's name as the book spells it, or `name` if there is no such Skill."""
        return skill.name if (skill := self.skills.get(normalize_name(name))) else name.strip()


def get_magic_key(style: str, level: int) -> str:
    """Return the key of one level of a style of magic."""
    return f"{normalize_name(style)}:{level}"
