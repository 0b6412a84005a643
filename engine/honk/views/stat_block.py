"""The stat block: a character in about six lines, for the page, paper, the clipboard and the terminal."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from markupsafe import Markup

from honk.model.play import Play
from honk.rules.career import Career
from honk.rules.play.checks import CheckSubject
from honk.rules.play.inventory import resolve_spell
from honk.rules.play.pools import get_remaining_points
from honk.rules.sheet import Bonus, Sheet
from honk.text import get_sort_key, normalize_name
from honk.views.emblems import Emblem, get_character_emblem, get_class_label
from honk.views.formatting import format_signed
from honk.views.render import render_template
from honk.views.sheet import describe_gear, get_sheet, get_specialty_skill, list_weapon_views
from honk.views.talents import build_action_view, describe_spell

MAX_SPECIALTY_COUNT = 6
# In characters. They make eight printed stat blocks fit on a page.
MAX_BLOCK_LENGTH = 480
MAX_NAME_LENGTH = 40
MAX_FIGURES_LENGTH = 70


class WeaponRoll(NamedTuple):
    """The combat roll `roll_id`, made with the weapon or maneuver called `item_name`."""

    roll_id: str
    item_name: str


class TalentRoll(NamedTuple):
    """The use of one action of a talent."""

    talent_key: str
    action_key: str


class SpellRoll(NamedTuple):
    """The casting of a known spell."""

    spell_key: str


type StatRoll = CheckSubject | WeaponRoll | TalentRoll | SpellRoll


class StatItem(NamedTuple):
    """One entry of a line, as in "Stealth" and "4". `roll` describes what can be rolled for it."""

    name: str
    figures: str = ""
    roll: StatRoll | None = None
    damage_dice: str = ""

    @property
    def text(self) -> str:
        """The entry in words: Rapier +1 (1d8)."""
        return " ".join(filter(None, [self.name, self.figures, f"({self.damage_dice})" if self.damage_dice else ""]))


class StatLine(NamedTuple):
    """A labelled line. `omitted_count` entries did not fit.

    `is_for_combat` marks a line that a combat turn needs. A summary shows at most `max_summary_count` entries.
    """

    label: str
    items: list[StatItem]
    omitted_count: int = 0
    is_for_combat: bool = False
    max_summary_count: int | None = None


class StatBlock(NamedTuple):
    """The view model of `stat-block.html`."""

    name: str
    subtitle: str
    emblem: Emblem
    vitality: str
    attributes: list[StatItem]
    lines: list[StatLine]


def describe_role(career: Career, level: int) -> str:
    """Return the class and level, and an NPC's strength, as in "Fighter 2 · Veteran"."""
    character = career.character
    if character.is_honour_only:
        return "Honour record"
    role = f"{get_class_label(career)} {level}" if character.class_name.strip() else f"Level {level}"
    if not character.npc or not (points := character.npc.points):
        return role
    presets = career.book.numbers["npc_budgets"]
    strength = next((name for name, budget in presets.items() if budget == points), f"{points:,} points")
    return f"{role} · {strength}"


def _list_pools(sheet: Sheet, play: Play | None) -> Iterator[StatItem]:
    for pool in sheet.pools.values():
        size = pool.size.value
        remaining = get_remaining_points(play, pool) if play else size
        roll = CheckSubject("", skill=pool.key) if pool.is_check_pool else None
        yield StatItem(pool.name, str(size) if remaining == size else f"{remaining}/{size}", roll)


def _list_bonuses(career: Career, sheet: Sheet) -> list[StatItem]:
    """Return the Specialties and Skill bonuses, highest first."""

    def create_item(bonus: Bonus, skill: str, specialty: str = "") -> tuple[Bonus, StatItem]:
        figures = format_signed(bonus.amount.value) + (f" ({bonus.limit})" if bonus.limit else "")
        return bonus, StatItem(bonus.name, figures, CheckSubject("", skill, specialty))

    pairs = [create_item(bonus, skill=bonus.key) for bonus in sheet.skill_bonuses]
    pairs += (
        create_item(bonus, skill=get_specialty_skill(bonus, career.book), specialty=bonus.key)
        for bonus in sheet.specialties
    )
    pairs.sort(key=lambda pair: (-pair[0].amount.value, get_sort_key(pair[0].name)))
    return [item for _, item in pairs]


def _list_attacks(career: Career, sheet: Sheet) -> Iterator[StatItem]:
    for weapon in list_weapon_views(career.character, sheet, career.book):
        item = career.book.catalog.find_item(weapon.item_name)
        roll_id = "offensive-maneuver" if item and item.kind == "maneuver" else "attack"
        roll = WeaponRoll(roll_id, weapon.item_name or weapon.name)
        yield StatItem(weapon.name, format_signed(weapon.attack.value) if weapon.attack else "", roll, weapon.dice)


def _list_actions(career: Career, sheet: Sheet) -> Iterator[StatItem]:
    for key, talent in sheet.talents.items():
        pool = sheet.pools.get(key)
        if not talent.actions and not pool:
            yield StatItem(talent.name)
        for action in talent.actions:
            view = build_action_view(action, pool.size.value if pool else 0, career.book)
            roll = TalentRoll(key, normalize_name(action.name))
            yield StatItem(action.name, f"({view.figures or view.cost})", roll)


def _list_spells(career: Career) -> Iterator[StatItem]:
    for known_spell in career.character.known_spells:
        spell = resolve_spell(known_spell, career.book)
        figures = describe_spell(spell)
        roll = SpellRoll(normalize_name(spell.name))
        yield StatItem(spell.name, f"({figures})" if figures else "", roll)


def _list_armour(career: Career) -> Iterator[StatItem]:
    for gear in career.character.gear:
        item = career.book.catalog.find_item(gear.name)
        if item and item.kind in ("armour", "shield"):
            yield StatItem(describe_gear(gear, career.book, shows_armour_note=False))  # the line's label says so


def build_stat_block(career: Career, level: int, play: Play | None = None) -> StatBlock:
    """Return all of the stat block of `career` at `level`. With `play`, pools show their remaining points."""
    character = career.character
    block = StatBlock(character.display_name, describe_role(career, level), get_character_emblem(career), "", [], [])
    if character.is_honour_only:
        return block
    sheet = get_sheet(career, level)
    lines = [
        StatLine("Pools", list(_list_pools(sheet, play))),
        StatLine("Specialties", _list_bonuses(career, sheet), max_summary_count=MAX_SPECIALTY_COUNT),
        StatLine("Attacks", list(_list_attacks(career, sheet)), is_for_combat=True),
        StatLine("Armour", list(_list_armour(career))),
        StatLine("Actions", list(_list_actions(career, sheet)), is_for_combat=True),
        StatLine("Spells", list(_list_spells(career)), is_for_combat=True),
    ]
    return block._replace(
        vitality=str(sheet.vitality.value) if sheet.vitality else "–",
        attributes=[
            StatItem(code, str(score.value) if score else "–", CheckSubject(code))
            for code, score in sheet.attributes.items()
        ],
        lines=[line for line in lines if line.items],
    )


def _truncate_text(text: str, max_length: int) -> str:
    return text if len(text) <= max_length else text[: max_length - 1] + "…"


def _keep_items(line: StatLine, item_count: int) -> StatLine:
    omitted_count = line.omitted_count + len(line.items[item_count:])
    return line._replace(items=line.items[:item_count], omitted_count=omitted_count)


def _list_summary_lines(block: StatBlock) -> list[StatLine]:
    return [_keep_items(line, line.max_summary_count) if line.max_summary_count else line for line in block.lines]


def _measure_line(line: StatLine) -> int:
    return sum(len(item.text) + len(", ") for item in line.items)


def _truncate_item(item: StatItem) -> StatItem:
    return item._replace(
        name=_truncate_text(item.name, MAX_NAME_LENGTH), figures=_truncate_text(item.figures, MAX_FIGURES_LENGTH)
    )


def truncate_stat_block(block: StatBlock) -> StatBlock:
    """Return `block` cut to `MAX_BLOCK_LENGTH`. The longest line loses its last entry first, and keeps at least one."""
    lines = [line._replace(items=list(map(_truncate_item, line.items))) for line in _list_summary_lines(block)]
    lengths = list(map(_measure_line, lines))
    while sum(lengths) > MAX_BLOCK_LENGTH:
        if not (indexes := [index for index, line in enumerate(lines) if len(line.items) > 1]):
            break
        longest = max(indexes, key=lengths.__getitem__)
        lengths[longest] -= len(lines[longest].items[-1].text) + len(", ")
        lines[longest] = _keep_items(lines[longest], -1)
    name, subtitle = (_truncate_text(text, MAX_NAME_LENGTH) for text in (block.name, block.subtitle))
    return block._replace(name=name, subtitle=subtitle, lines=lines)


def render_stat_blocks(blocks: Iterable[StatBlock]) -> Markup:
    """Return `blocks` as cards, of which eight print on a page."""
    return render_template("stat-blocks.html", blocks=map(truncate_stat_block, blocks))


def _collapse_whitespace(text: str) -> str:
    return " ".join(text.split())


def format_stat_block(block: StatBlock, format_text: Callable[[str], str] = _collapse_whitespace) -> str:
    """Return `block` as lines of text. `format_text` gets all that a user wrote, and must return one line."""
    lines = [f"{format_text(block.name)} ({format_text(block.subtitle)})"]
    if block.attributes:
        lines += [", ".join(item.text for item in block.attributes), f"Vitality: {block.vitality}"]
    for line in _list_summary_lines(block):
        omitted = f" and {line.omitted_count} more" if line.omitted_count else ""
        lines.append(f"{line.label}: {', '.join(format_text(item.text) for item in line.items)}{omitted}")
    return "\n".join(lines)
