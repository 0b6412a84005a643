"""The examples' forms."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from markupsafe import Markup

from honk.app.components.honour_log.check_odds import compute_check_odds
from honk.app.context import ActionContext
from honk.app.form_parsing import parse_number, parse_required_number
from honk.app.results import PageView
from honk.app.state import ToolState
from honk.errors import InputError
from honk.model.honour import HonourEntry
from honk.model.limits import MAX_DIFFICULTY
from honk.odds.dice import compute_check_probability
from honk.rulebook.book import Rulebook
from honk.rules.explained_values import ExplainedValue, sum_terms
from honk.rules.honour.checks import Standing
from honk.rules.honour.chronicle import HonourStep, resolve_entry
from honk.text import format_count
from honk.views.controls import Action
from honk.views.formatting import format_percent
from honk.views.honour import describe_outcome
from honk.views.render import render_template

MAX_TERM = 100
# The label and first value of each field.
TARGET_FIELDS = {"attribute": ("Attribute", "11"), "specialty": ("Specialty", "1"), "pool": ("Pool points", "0")}
DEED_FIELDS = {"spirit": ("Spirit", "9"), "adds": ("Honour adds", "0"), "bonus": ("Deed bonus", "2")}

type LabelledFields = Mapping[str, tuple[str, str]]


@dataclass(frozen=True, slots=True)
class ExampleForm(ToolState):
    """The form as typed, and what came of its last roll."""

    fields: Mapping[str, str] = field(default_factory=dict)
    outcome: str = ""


def _fill_fields(defaults: LabelledFields, typed: Mapping[str, str]) -> LabelledFields:
    return {name: (label, typed.get(name, default)) for name, (label, default) in defaults.items()}


def _fill_check_fields(typed: Mapping[str, str], book: Rulebook) -> LabelledFields:
    return _fill_fields(TARGET_FIELDS | {"difficulty": ("Difficulty", str(book.numbers["usual_difficulty"]))}, typed)


def parse_check(typed: Mapping[str, str], book: Rulebook) -> tuple[int, ExplainedValue]:
    """Return the Degree of Difficulty and the target in the form."""
    *terms, (difficulty_label, difficulty) = _fill_check_fields(typed, book).values()
    target = sum_terms([(parse_number(text, label, 0, MAX_TERM) or 0, label.lower()) for label, text in terms])
    return parse_required_number(difficulty, difficulty_label, 1, MAX_DIFFICULTY), target


def parse_deed(typed: Mapping[str, str], book: Rulebook) -> HonourStep:
    """Return what the deed in the form calls for."""
    fields = zip(_fill_fields(DEED_FIELDS, typed).values(), (1, 0, 1), strict=True)
    spirit, adds, bonus = (parse_required_number(text, label, minimum, MAX_TERM) for (label, text), minimum in fields)
    deed = HonourEntry("deed", "corruption" if typed.get("corrupt") else "honour", bonus)
    return resolve_entry(Standing(spirit, "honour" if adds else None, adds), deed, book)


def _render_form(
    title: str, action: Action, form: ExampleForm, fields: LabelledFields, preview: Markup | str
) -> PageView:
    content = render_template(
        "examples/form.html", title=title, action=action, form=form, fields=fields, preview=preview
    )
    return PageView(title, content, is_embedded=True)


def render_check_example(context: ActionContext) -> PageView:
    """Return the form for a check, with its odds."""
    form, book = context.get_state(ExampleForm), context.site.book
    preview: Markup | str
    try:
        difficulty, target = parse_check(form.fields, book)
        chance = format_percent(compute_check_probability(difficulty, target.value, book))
        dice = format_count(difficulty, "die", "dice")
        preview = render_template("examples/check-odds.html", target=target, dice=dice, chance=chance)
    except InputError as error:
        preview = str(error)
    return _render_form(
        "Try a check", Action("examples.roll_check"), form, _fill_check_fields(form.fields, book), preview
    )


def render_honour_example(context: ActionContext) -> PageView:
    """Return the form for a deed, with the odds of its check."""
    form, book = context.get_state(ExampleForm), context.site.book
    preview: Markup | str
    try:
        step = parse_deed(form.fields, book)
        preview = describe_outcome(step)
        if step.check:
            preview = render_template("examples/honour-odds.html", odds=compute_check_odds(step.check, book))
    except InputError as error:
        preview = str(error)
    return _render_form(
        "Try an honour check", Action("examples.roll_honour"), form, _fill_fields(DEED_FIELDS, form.fields), preview
    )
