"""The GM screen's view model."""

from typing import NamedTuple

from markupsafe import Markup

from honk.app.context import ActionContext
from honk.app.navigation import list_gm_sections
from honk.app.results import PageView
from honk.caching import memoize
from honk.odds.dice import compute_check_probability
from honk.rulebook.book import Rulebook
from honk.views.controls import MenuItem
from honk.views.formatting import format_setting, format_signed
from honk.views.render import render_template
from honk.views.rules import RulingView, build_ruling_view, render_rule_text

TARGETS = range(4, 25)
DIFFICULTIES = range(1, 8)
HONOUR_RULE_IDS = ("first-add", "add-check", "categories", "tally", "losing-adds")


class SettingRow(NamedTuple):
    """A price or a switch. `usual_value` is empty unless a house rule has changed it."""

    label: str
    value: str
    usual_value: str


class RuleText(NamedTuple):
    """A rule's text. `is_ruling` marks one that is this project's and not the author's."""

    title: str
    html: Markup
    is_ruling: bool


class ScreenView(NamedTuple):
    """The view model of `gm_screen/page.html`."""

    prices: list[SettingRow]
    check_die: int
    difficulties: range
    usual_difficulty: int
    odds: list[tuple[int, list[str]]]
    honour_target: int
    honour_rules: list[RuleText]
    rolled_bonus: RuleText
    chart: list[tuple[str, str]]
    switches: list[SettingRow]
    rulings: list[RulingView]


def _list_settings(section: str, book: Rulebook) -> list[SettingRow]:
    rows = []
    for key, value in book.get_section(section).items():
        spec = book.setting_specs[section, key]
        usual_value = "" if value == spec.default else format_setting(spec.default)
        rows.append(SettingRow(spec.label, format_setting(value), usual_value))
    return rows


def _format_odds(difficulty: int, target: int, book: Rulebook) -> str:
    """Return a whole percentage. Only a certainty is 100, and an impossibility is a dash."""
    probability = compute_check_probability(difficulty, target, book.published)
    percent = round(probability * 100)
    if probability in (0, 1) or 0 < percent < 100:
        return str(percent) if probability else "–"
    return ">99" if percent else "<1"


def _list_chart_columns(book: Rulebook) -> list[tuple[str, str]]:
    columns, minimum = [], 1
    for maximum, bonus in book.numbers["chart"]:
        columns.append((f"{minimum}–{maximum}" if minimum < maximum else str(maximum), format_signed(bonus)))
        minimum = maximum + 1
    return columns


def _build_rule_text(rule_id: str, book: Rulebook) -> RuleText:
    rule = book.rules[rule_id]
    return RuleText(rule.title, render_rule_text(rule, book), rule.source != "author")


@memoize(2)
def _render_screen(book: Rulebook) -> Markup:
    view = ScreenView(
        prices=_list_settings("prices", book),
        check_die=book.numbers["check_die"],
        difficulties=DIFFICULTIES,
        usual_difficulty=book.numbers["usual_difficulty"],
        odds=[(target, [_format_odds(difficulty, target, book) for difficulty in DIFFICULTIES]) for target in TARGETS],
        honour_target=book.numbers["honour_target"],
        honour_rules=[_build_rule_text(rule_id, book) for rule_id in HONOUR_RULE_IDS],
        rolled_bonus=_build_rule_text("rolled-bonus", book),
        chart=_list_chart_columns(book),
        switches=_list_settings("options", book),
        rulings=[build_ruling_view(ruling, book) for ruling in book.rulings.values()],
    )
    return render_template("gm_screen/page.html", view=view)


def render_page(context: ActionContext) -> PageView:
    """Return the GM screen for the rules in use in this browser."""
    return PageView(
        "GM screen",
        _render_screen(context.book),
        menu=[MenuItem("Print", command="print", icon="printer-outline")],
        sections=list_gm_sections(context),
    )
