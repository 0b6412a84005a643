"""An entry as a player sees it, and the exact odds of its dice."""

from collections.abc import Mapping
from typing import NamedTuple

from markupsafe import Markup

from honk.caching import memoize
from honk.model.dice import DiceExpression, parse_dice_expression
from honk.model.inventory import Spell
from honk.model.pack import CharacterClass, Concept, Equipment, Magic, PackEntry, Ruling, Skill, Specialty
from honk.model.talent import Talent, TalentAction
from honk.rulebook.book import Rulebook
from honk.rules.talents.actions import compute_action_effect, list_point_choices
from honk.text import format_count, join_words, normalize_name
from honk.views.classes import render_class_page
from honk.views.emblems import resolve_icon
from honk.views.formatting import format_percent
from honk.views.plots import create_integer_axis, create_probability_axis, render_bar_plot
from honk.views.prose import render_markdown
from honk.views.render import render_template
from honk.views.rules import RulingView, build_rule_view
from honk.views.talents import build_talent_view, describe_spell, describe_trigger_condition

MAX_ODDS_ROWS = 6
MAX_PLOTTED_TOTAL = 200  # the time to convolve grows with its square
MAX_LISTED_NAMES = 12


class OddsTable(NamedTuple):
    """An action's results by the points spent, with a `plot` of its last row."""

    title: str
    headings: list[str]
    rows: list[list[str]]
    plot: Markup


class EntryCard(NamedTuple):
    """An entry that a player meets as a line in a list."""

    title: str
    icon: str
    summary: str
    lines: list[str]
    html: Markup


def _compute_dice_figures(dice: DiceExpression) -> tuple[str, str]:
    """Return the range and the mean of a total, in words."""
    minimum = dice.modifier + sum(1 if sides > 0 else sides for sides in dice.dice)
    maximum = dice.modifier + sum(sides if sides > 0 else -1 for sides in dice.dice)
    return f"{minimum:,} to {maximum:,}", f"{(minimum + maximum) / 2:,.1f}".removesuffix(".0")


def _describe_dice(text: str) -> str:
    if not text:
        return ""
    limits, mean = _compute_dice_figures(parse_dice_expression(text))
    return f"{text} gives {limits}, and {mean} on average."


def _render_dice_plot(dice: DiceExpression, effect: str) -> Markup:
    from honk.odds.dice import get_sum_distribution  # icepool is loaded on first use

    if not dice.dice or sum(dice.dice) > MAX_PLOTTED_TOTAL:
        return Markup()
    distribution = get_sum_distribution(len(dice.dice), dice.dice[0])
    points = [(total, quantity / distribution.denominator()) for total, quantity in distribution.items()]
    total, probability = max(points, key=lambda point: point[1])
    description = f"The chance of each total of {dice.text}. The likeliest, {total}, has {format_percent(probability)}."
    x = create_integer_axis(f"{effect.capitalize()} on {dice.text}", points[0][0], points[-1][0], margin=0.5)
    return render_bar_plot(description, x, create_probability_axis(probability), points)


def build_odds_table(action: TalentAction, pool_size: int, book: Rulebook) -> OddsTable:
    """Return the odds of an action that has dice, for up to `MAX_ODDS_ROWS` of the costs that a full pool allows."""
    from honk.odds.dice import compute_trigger_probability  # icepool is loaded on first use

    choices = list_point_choices(action, pool_size, pool_size)
    indexes = {round(row * (len(choices) - 1) / (MAX_ODDS_ROWS - 1)) for row in range(MAX_ODDS_ROWS)}
    effect = action.effect or "damage"
    rows = []
    for points in (choices[index] for index in sorted(indexes)):
        dice = compute_action_effect(action, points, book).dice
        probabilities = (
            compute_trigger_probability(trigger, len(dice.dice), action.sides) if dice.dice else 0
            for trigger in action.triggers
        )
        rows.append([str(points), dice.text, *_compute_dice_figures(dice), *map(format_percent, probabilities)])
    conditions = [describe_trigger_condition(trigger, action.sides) for trigger in action.triggers]
    headings = ["Points", "Dice", effect.capitalize(), "Average", *conditions]
    return OddsTable(f"Odds of {action.name}", headings, rows, _render_dice_plot(dice, effect))


def _describe_talent(talent: Talent) -> str:
    pool = f"a pool of {talent.pool.size}, +{talent.pool.growth} per level" if talent.pool else ""
    return " · ".join(filter(None, [format_count(talent.cost, "point"), pool]))


def _describe_attribute(name: str, book: Rulebook) -> str:
    attribute = book.find_attribute(name)
    return f"usually {attribute.name}" if attribute else ""


def summarize_entry(entry: PackEntry, book: Rulebook) -> str:
    """Return the one line that stands under an entry's name. It evaluates nothing, so a list of them is cheap."""
    parts: list[str | None]
    match entry:
        case CharacterClass():
            parts = [entry.pitch]
        case Talent():
            parts = [_describe_talent(entry), join_words(action.name for action in entry.actions)]
        case Skill():
            parts = [entry.text, _describe_attribute(entry.attribute, book)]
        case Specialty():
            parts = [entry.skill, entry.text, _describe_attribute(entry.attribute, book)]
        case Equipment():
            item = book.catalog.find_item(entry.name)
            group = book.catalog.items[item.groups[0]].name if item and item.groups else ""
            kind = item and (item.kind if item.tier == "single" else f"{item.kind} group")
            parts = [kind and kind.capitalize(), group, entry.dice, entry.note]
        case Magic():
            parts = [entry.title, format_count(entry.cost, "point")]
        case Spell():
            parts = [describe_spell(entry)]
        case Ruling():
            rule = book.rules.get(normalize_name(entry.rule))
            parts = [rule and f"Amends “{rule.title}”"]
        case Concept():
            parts = [", ".join(entry.words[:MAX_LISTED_NAMES])]
    return " · ".join(filter(None, parts))


@memoize(4)
def _group_spell_names(spells: Mapping[str, Spell]) -> dict[tuple[str, int], list[str]]:
    groups: dict[tuple[str, int], list[str]] = {}
    for spell in spells.values():
        groups.setdefault((normalize_name(spell.style), spell.level), []).append(spell.name)
    return groups


def join_limited_names(names: list[str]) -> str:
    """Return the first `MAX_LISTED_NAMES` of `names` as a list in words, and the count of the rest."""
    rest = [f"{len(names) - MAX_LISTED_NAMES:,} more"] if len(names) > MAX_LISTED_NAMES else []
    return join_words(names[:MAX_LISTED_NAMES] + rest)


def _list_detail_lines(entry: PackEntry, book: Rulebook) -> list[str]:
    match entry:
        case Skill():
            return [f"It costs {format_count(book.prices['skill'], 'point')}."]
        case Spell():
            return [_describe_dice(entry.dice)]
        case Magic():
            names = _group_spell_names(book.spells).get((normalize_name(entry.name), entry.level))
            return [f"Its spells: {join_limited_names(names)}." if names else "It has no spells yet."]
        case Equipment() if item := book.catalog.find_item(entry.name):
            members = [member.name for member in book.catalog.get_descendants(item)]
            needs = [book.catalog.items[key].name for key in item.needs]
            return [
                _describe_dice(item.dice),
                f"It holds {join_limited_names(members)}." if members else "",
                f"It needs {join_words(needs, 'or')}." if needs else "",
            ]
        case Concept():
            targets = [*entry.skills, *entry.specialties, *entry.equipment, *entry.styles, *entry.trades]
            return [f"These words lead to {join_limited_names(targets)}." if targets else ""]
    return []


def render_preview(entry: PackEntry, title: str, book: Rulebook) -> Markup:
    """Return `entry`, which is valid and is in `book`, as a player sees it."""
    if isinstance(entry, CharacterClass):
        return render_template(
            "editor/preview-class.html", title=title, page=render_class_page(entry, book, heading="h4")
        )
    if isinstance(entry, Talent):
        pool_size = entry.pool.size if entry.pool else 0
        tables = [build_odds_table(action, pool_size, book) for action in entry.actions if action.dice]
        view = build_talent_view(entry, book)
        return render_template("editor/preview-talent.html", view=view, summary=_describe_talent(entry), tables=tables)
    if isinstance(entry, Ruling):
        rule = book.rules.get(normalize_name(entry.rule)) or book.rules["house-rules"]
        ruling = RulingView(entry.name, render_markdown(entry.text), "")
        return render_template("editor/preview-ruling.html", view=build_rule_view(rule, book), ruling=ruling)
    card = EntryCard(
        title=title,
        icon=resolve_icon(entry.icon, book, "") if isinstance(entry, Skill) else "",
        summary=summarize_entry(entry, book),
        lines=[line for line in _list_detail_lines(entry, book) if line],
        html=render_markdown(entry.text) if isinstance(entry, Spell) else Markup(),
    )
    return render_template("editor/preview-card.html", card=card)
