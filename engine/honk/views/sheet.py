"""The character sheet's view model, and the sheet as HTML: in the page and on paper."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from honk.caching import memoize
from honk.formats.suggestions import load_suggestions
from honk.model.character import Character
from honk.model.inventory import ARMOUR_NOTE, Gear
from honk.model.money import format_money
from honk.rulebook.book import Rulebook
from honk.rulebook.pack_changes import compare_books
from honk.rules.career import Career
from honk.rules.explained_values import ExplainedValue, sum_terms
from honk.rules.play.inventory import resolve_spell, resolve_weapon
from honk.rules.pools import Pool
from honk.rules.sheet import Bonus, Sheet, compute_sheet
from honk.text import get_sort_key, normalize_name
from honk.views.emblems import Emblem, get_character_emblem, get_class_label, resolve_icon
from honk.views.prose import render_markdown
from honk.views.render import render_template
from honk.views.talents import TalentView, build_talent_view, describe_spell

MAX_PRINTED_TICKS = 120
_POOL_ICONS = {"combat": "sword-cross", "talent": "auto-fix"}
_DEFAULT_POOL_ICON = "hammer-wrench"


class AttributeView(NamedTuple):
    """An attribute's score and gloss."""

    code: str
    name: str
    gloss: str
    score: ExplainedValue | None


class SkillView(NamedTuple):
    """A Skill, Craft or Vocation with its pool, if it is held, and the bonuses that fall under it."""

    key: str
    name: str
    icon: str
    gloss: str
    pool: Pool | None
    specialties: list[Bonus]
    skill_bonuses: list[Bonus]


class WeaponView(NamedTuple):
    """A weapon in hand, or anything else that has an attack bonus. `item_name` is its name in the catalog."""

    name: str
    item_name: str
    attack: ExplainedValue | None
    dice: str
    note: str
    is_carried: bool


class SpellView(NamedTuple):
    """A spell with its figures."""

    name: str
    figures: str
    html: Markup


class SheetView(NamedTuple):
    """The view model of `sheet.html` and `sheet.md`. `sheet` is None for an honour record alone."""

    character: Character
    emblem: Emblem
    subtitle: str
    sheet: Sheet | None = None
    points: ExplainedValue | None = None
    attributes: Sequence[AttributeView] = ()
    vitality_ticks: int = 0
    skills: Sequence[SkillView] = ()
    combat_uses: Sequence[tuple[str, str]] = ()
    weapons: Sequence[WeaponView] = ()
    talents: Sequence[tuple[TalentView, Pool | None]] = ()
    spells: Sequence[SpellView] = ()
    lists: Sequence[tuple[str, str]] = ()
    gear: str = ""
    money: str = ""
    reasons: Sequence[str] = ()
    violations: Sequence[str] = ()
    honour: str = ""
    house_rules: Sequence[str] = ()
    notes: Markup = Markup()
    footnote: str = ""
    check_reminder: str = ""


@memoize(128)
def get_sheet(career: Career, level: int) -> Sheet:
    """Return the figures of `career` at `level`, computed once."""
    return compute_sheet(career, level)


def get_specialty_skill(bonus: Bonus, book: Rulebook) -> str:
    """Return the key of the Skill that a Specialty falls under: the one that its pick names, or the usual one."""
    suggestion = load_suggestions(book).specialties.get(bonus.key)
    key = normalize_name(bonus.skill or (suggestion.skill if suggestion else ""))
    return key if key in book.skills else ""


def list_skill_views(sheet: Sheet, book: Rulebook) -> list[SkillView]:
    """Return the Skills with a pool, then those with only bonuses, then Specialties that fall under none."""
    specialties: dict[str, list[Bonus]] = {}
    for bonus in sheet.specialties:
        specialties.setdefault(get_specialty_skill(bonus, book), []).append(bonus)
    pools = {key: pool for key, pool in sheet.pools.items() if pool.is_check_pool}
    other_keys = {*specialties, *(bonus.key for bonus in sheet.skill_bonuses)} - pools.keys()
    views = []
    for key in [*pools, *sorted(other_keys, key=lambda key: (not key, get_sort_key(key)))]:
        skill, pool = book.skills.get(key), pools.get(key)
        views.append(
            SkillView(
                key=key,
                name=pool.name if pool else skill.name if skill else "Other Specialties",
                icon=resolve_icon(skill.icon if skill else "", book, _DEFAULT_POOL_ICON),
                gloss=skill.text if skill else "",
                pool=pool,
                specialties=specialties.get(key, []),
                skill_bonuses=[bonus for bonus in sheet.skill_bonuses if bonus.key == key],
            )
        )
    return views


def list_weapon_views(character: Character, sheet: Sheet, book: Rulebook) -> list[WeaponView]:
    """Return the weapons in hand, and then whatever else has an attack bonus."""
    views, shown_keys = [], set()
    for weapon in (resolve_weapon(weapon, book) for weapon in character.weapons):
        item = book.catalog.find_item(weapon.counts_as)
        attack = sheet.attacks.get(item.key) if item else None
        shown_keys.add(item.key if item else "")
        views.append(
            WeaponView(weapon.name, weapon.counts_as, attack and attack.amount, weapon.dice, weapon.note, True)
        )
    for key, attack in sheet.attacks.items():
        if key not in shown_keys:
            views.append(WeaponView(attack.name, attack.name, attack.amount, book.catalog.items[key].dice, "", False))
    return views


def describe_gear(item: Gear, book: Rulebook, *, shows_armour_note: bool = True) -> str:
    """Return `item` with its quantity, and the dice and note that it or the catalog of `book` has.

    Without `shows_armour_note`, `ARMOUR_NOTE` is omitted if it is the only detail.
    """
    known = book.catalog.find_item(item.name)
    dice = known.dice if known else ""
    note = item.note or (known.note if known else "")
    if note == ARMOUR_NOTE and not dice and not shows_armour_note:
        note = ""
    details = ", ".join(filter(None, [dice, note]))
    return item.name + (f" ×{item.quantity}" if item.quantity != 1 else "") + (f" ({details})" if details else "")


def describe_honour(career: Career) -> str:
    """Return a character's honour standing, or "" if it has no Spirit score."""
    if not career.honour or not (standing := career.honour.standing).spirit:
        return ""
    from honk.views.honour import describe_standing  # most sheets have no honour record

    tally = f", tally {standing.tally}" if standing.adds else ""
    return f"{describe_standing(standing)}, Spirit {standing.spirit}{tally}"


def list_house_rules(book: Rulebook) -> list[str]:
    """Return the names of the house packs in force, and what they change in the published rules."""
    if not (packs := [pack for pack in book.packs if not pack.example]):
        return []
    from honk.views.pack_changes import describe_pack_changes  # most sheets have no house rules

    changes = [change for change in compare_books(packs, book.published, book) if change.kind != "added"]
    return [", ".join(pack.name for pack in packs), *describe_pack_changes(changes, book)]


def _describe_class_source(career: Career) -> str:
    character_class = career.ledger.character_class
    if not character_class or career.book.get_source("classes", normalize_name(character_class.name)) != "example":
        return ""
    return f"The {character_class.name} is this project's example class, not the author's."


def build_sheet_view(career: Career, level: int) -> SheetView:
    """Return the sheet of `career` at `level`."""
    character, book = career.character, career.book
    view = SheetView(
        character=character,
        emblem=get_character_emblem(career),
        subtitle="Honour record",
        honour=describe_honour(career),
        house_rules=list_house_rules(book),
        notes=render_markdown(character.notes),
        gear=", ".join(describe_gear(item, book) for item in character.gear),
        money="; ".join(filter(None, [format_money(character.money), character.money_note.strip()])),
    )
    if character.is_honour_only:
        return view
    sheet, numbers = get_sheet(career, level), book.numbers
    player = f"Played by {character.player}" if character.player.strip() else ""
    uses = sheet.combat_pool.uses.items() if sheet.combat_pool else ()
    spells = (resolve_spell(spell, book) for spell in character.known_spells)
    return view._replace(
        subtitle=" · ".join(filter(None, [get_class_label(career), f"Level {level}", character.alignment, player])),
        sheet=sheet,
        points=sum_terms([(sheet.balance.earned.value, "earned"), (-sheet.balance.spent.value, "spent")]),
        attributes=[
            AttributeView(code, item.name, item.gloss, sheet.attributes[code]) for code, item in book.attributes.items()
        ],
        vitality_ticks=max(0, min(sheet.vitality.value, MAX_PRINTED_TICKS)) if sheet.vitality else 0,
        skills=list_skill_views(sheet, book),
        combat_uses=[
            (
                "Points go on" if stance == "any" else stance.capitalize(),
                ", ".join(book.combat_rolls[use].name for use in rolls),
            )
            for stance, rolls in uses
        ],
        weapons=list_weapon_views(character, sheet, book),
        talents=[
            (build_talent_view(talent, book, pool.size.value if (pool := sheet.pools.get(key)) else 0), pool)
            for key, talent in sheet.talents.items()
        ],
        spells=[SpellView(spell.name, describe_spell(spell), render_markdown(spell.text)) for spell in spells],
        lists=[(heading, ", ".join(entry.title for entry in entries)) for heading, entries in sheet.sections.items()],
        reasons=[
            f"{entry.title}, {entry.source_description}: {entry.pick.why or 'no reason yet'}"
            for entry in sheet.explained_entries
        ],
        violations=[
            f"{entry.title}, level {entry.level}: {entry.problems[0].cause}" for entry in sheet.illegal_entries
        ],
        footnote=_describe_class_source(career),
        check_reminder=(
            f"A check: roll one d{numbers['check_die']} for each Degree of Difficulty "
            f"(usually {numbers['usual_difficulty']}), and get no more than "
            "attribute + Specialty + Skill bonus + pool points spent."
        ),
    )


@memoize(4)
def render_sheet(career: Career, level: int) -> Markup:
    """Return the sheet of `career` at `level`, as HTML."""
    return render_template("sheet.html", view=build_sheet_view(career, level))


def render_blank_sheet(book: Rulebook) -> Markup:
    """Return a sheet to fill in with a pencil."""
    pools = [("Combat", book.numbers["advanced_pool_cap"])]
    pools += [
        (name, book.numbers["pool_cap"]) for name in (*(skill.name for skill in book.skills.values()), "", "", "")
    ]
    return render_template("sheet-blank.html", attributes=book.attributes.values(), pools=pools)
