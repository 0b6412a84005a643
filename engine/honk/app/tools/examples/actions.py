"""The examples' actions. Each rolls what its form holds."""

from collections.abc import Mapping
from dataclasses import replace

from honk.app.context import ActionContext
from honk.app.registry import ToolSpec
from honk.app.results import ActionResult
from honk.app.tools.examples import view
from honk.app.tools.examples.view import ExampleForm
from honk.rules.dice import roll_dice, roll_torg_dice
from honk.rules.honour.checks import get_reroll_faces
from honk.rules.honour.chronicle import resolve_entry
from honk.rules.play.checks import is_check_success
from honk.views.honour import describe_arithmetic, describe_outcome


def set_form(context: ActionContext, fields: Mapping[str, str]) -> ActionResult:
    """Remember the form."""
    return ActionResult(ExampleForm(fields))


def roll_check(context: ActionContext, fields: Mapping[str, str]) -> ActionResult:
    """Roll the check in the form."""
    difficulty, target = view.parse_check(fields, context.site.book)
    dice = roll_dice(context.rng, context.site.book.numbers["check_die"], difficulty)
    verdict = "a success" if is_check_success(sum(dice), target.value) else "a failure"
    outcome = f"Rolled {' + '.join(map(str, dice))} = {sum(dice)} against {target.value}: {verdict}."
    return ActionResult(ExampleForm(fields, outcome))


def roll_honour(context: ActionContext, fields: Mapping[str, str]) -> ActionResult:
    """Roll the deed in the form."""
    book = context.site.book
    step = view.parse_deed(fields, book)
    if step.check:
        dice = roll_torg_dice(context.rng, get_reroll_faces(step.check, book), book)
        step = resolve_entry(step.before, replace(step.entry, roll=dice), book)
    return ActionResult(ExampleForm(fields, f"{describe_arithmetic(step, book)} {describe_outcome(step)}".strip()))


SPEC = ToolSpec(
    actions={"set_form": set_form, "roll_check": roll_check, "roll_honour": roll_honour},
    pages={"try-check": view.render_check_example, "try-honour": view.render_honour_example},
)
