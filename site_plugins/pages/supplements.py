"""The tables, lists and plots that follow certain rules, computed by the engine."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from markupsafe import Markup

from honk.formats.documents import create_file_stem
from honk.formats.suggestions import load_suggestions
from honk.model.pack import CharacterClass, Specialty
from honk.model.pick import Pick
from honk.rulebook.book import CombatPool, Rulebook
from honk.rules.classes import evaluate_class_only
from honk.rules.pools import list_pools
from honk.rules.timeline import list_openings
from honk.text import get_sort_key, normalize_name
from honk.views.emblems import resolve_icon
from honk.views.formatting import SOURCE_LABELS, format_signed, get_attribute_name
from honk.views.prose import render_markdown
from honk.views.rules import render_reference
from honk.views.talents import TalentView, build_talent_view, describe_spell
from site_plugins.pages.rendering import render_page_template
from site_plugins.pages.tables import Row, join_markup, render_entry_name, render_link, render_table

_NO_CLASS = CharacterClass("")


class GlossEntry(NamedTuple):
    """A Skill or a Specialty, with its gloss and its usual attribute."""

    name: Markup
    text: str
    attribute: str
    icon: str = ""
    specialties: str = ""


class TalentEntry(NamedTuple):
    """A talent that no rule describes."""

    id: str
    source_label: str
    cost: int
    view: TalentView


class SpellEntry(NamedTuple):
    """A spell of one of the site's packs."""

    id: str
    name: str
    figures: str
    html: Markup


def _render_attributes(book: Rulebook) -> Markup:
    rows = []
    for attribute in book.attributes.values():
        dice = f"{attribute.dice}d{attribute.sides}" + (f"+{attribute.plus}" if attribute.plus else "")
        rows.append(Row((f"{attribute.name} ({attribute.code})", dice, attribute.gloss)))
    table = render_table(("Attribute", "Roll", "What it measures"), rows)
    return render_page_template("supplements/attributes.html", table=table)


def _compute_pool_size(pick: Pick, level: int, book: Rulebook) -> int:
    return next(list_pools(evaluate_class_only(_NO_CLASS, book, pick).ledger, level)).size.value


def _describe_pool_uses(pool: CombatPool, book: Rulebook) -> Iterator[Markup]:
    for stance, roll_ids in pool.uses.items():
        names = ", ".join(book.combat_rolls[roll_id].name for roll_id in roll_ids)
        yield Markup("{}.").format(names) if stance == "any" else Markup("<b>{}:</b> {}.").format(stance.title(), names)


def _render_combat_pools(book: Rulebook) -> Markup:
    rows = []
    for key, pool in book.combat_pools.items():
        first_size, last_size = (_compute_pool_size(Pick("combat", key), book.levels[index], book) for index in (0, -1))
        price = render_reference(f"prices.{pool.price}", book)
        uses = Markup("<br>\n").join(_describe_pool_uses(pool, book))
        rows.append(Row((pool.name, price, f"{first_size} to {last_size}", uses)))
    table = render_table(("Pool", "Price", "Size", "Spend it on"), rows, label="The Combat Pools compared")
    return render_page_template("supplements/combat-pools.html", table=table, pools=book.combat_pools.values())


def _render_levels(book: Rulebook) -> Markup:
    career = evaluate_class_only(_NO_CLASS, book)
    picks = Pick("skill", next(iter(book.skills))), Pick("combat", list(book.combat_pools)[-1])
    rows = []
    for level in book.levels:
        points = render_reference("options.starting_points", book) if level == 1 else career.balances[level].remaining
        sizes = (_compute_pool_size(pick, level, book) for pick in picks)
        links = (render_link(book.rules[rule].address, label) for label, rule in list_openings(level, career.ledger))
        rows.append(Row((level, points, *sizes, join_markup(links))))
    table = render_table(("Level", "Points so far", "Skill pool", "Advanced pool", "Opens"), rows, label="The levels")
    return render_page_template("supplements/levels.html", table=table, rules=book.rules)


def _render_bonus_chart(book: Rulebook) -> Markup:
    cells, lowest = [], 1
    for highest, bonus in book.numbers["chart"]:
        cells.append(
            (f"{lowest}–{highest}" if highest > lowest else str(highest), format_signed(bonus) if bonus else 0)
        )
        lowest = highest + 1
    return render_page_template("supplements/rolled-bonus.html", cells=cells)


def _group_specialties(book: Rulebook) -> dict[str, list[Specialty]]:
    """Return the suggested Specialties by the key of their Skill, in the order of the Skills."""
    groups: dict[str, list[Specialty]] = {key: [] for key in book.skills}
    for specialty in load_suggestions(book).specialties.values():
        groups.setdefault(normalize_name(specialty.skill), []).append(specialty)
    return groups


def _render_skills(book: Rulebook) -> Markup:
    specialties = _group_specialties(book)
    entries = [
        GlossEntry(
            name=render_entry_name(book, "skills", key, skill.name),
            text=skill.text,
            attribute=get_attribute_name(skill.attribute, book),
            icon=resolve_icon(skill.icon, book),
            specialties=", ".join(specialty.name for specialty in specialties[key]),
        )
        for key, skill in sorted(book.skills.items(), key=lambda item: get_sort_key(item[1].name))
    ]
    return render_page_template("supplements/skills.html", entries=entries)


def _render_specialties(book: Rulebook) -> Markup:
    def build_entry(specialty: Specialty) -> GlossEntry:
        key = normalize_name(specialty.name)
        name = (
            render_entry_name(book, "specialties", key, specialty.name) if key in book.specialties else specialty.name
        )
        return GlossEntry(join_markup([name]), specialty.text, get_attribute_name(specialty.attribute, book))

    groups = [
        (book.get_skill_name(key) or "No Skill", list(map(build_entry, specialties)))
        for key, specialties in _group_specialties(book).items()
        if specialties
    ]
    return render_page_template("supplements/specialties.html", groups=groups)


def _render_talents(book: Rulebook) -> Markup:
    entries = [
        TalentEntry(
            f"talent-{create_file_stem(key)}", SOURCE_LABELS[source], talent.cost, build_talent_view(talent, book)
        )
        for key, talent in book.talents.items()
        if (source := book.get_source("talents", key)) != "author"
    ]
    return render_page_template("supplements/talents.html", entries=entries)


def _render_spells(book: Rulebook) -> Markup:
    spells = sorted(book.spells.items(), key=lambda item: (get_sort_key(item[1].style), item[1].level, item[0]))
    entries = [
        SpellEntry(f"spell-{create_file_stem(key)}", spell.name, describe_spell(spell), render_markdown(spell.text))
        for key, spell in spells
    ]
    return render_page_template("supplements/spells.html", entries=entries)


# By the id of the rule that each follows.
SUPPLEMENTS: dict[str, Callable[[Rulebook], Markup]] = {
    "attributes": _render_attributes,
    "combat-pools": _render_combat_pools,
    "levels": _render_levels,
    "rolled-bonus": _render_bonus_chart,
    "skills": _render_skills,
    "specialty-names": _render_specialties,
    "spells": _render_spells,
    "talents": _render_talents,
}
