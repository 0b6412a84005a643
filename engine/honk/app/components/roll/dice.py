"""The dialog of any dice, and of a weapon's damage."""

from random import Random
from typing import NamedTuple

from honk.app.components.roll.actors import Actor
from honk.app.components.roll.form import RollForm, RollOutcome, RollPlan, describe_spread
from honk.app.components.roll.state import DiceDialog
from honk.app.form_parsing import create_form_error
from honk.errors import InputError
from honk.model.dice import DiceExpression, parse_dice_expression
from honk.model.limits import MAX_DICE, MAX_DIE_SIDES
from honk.model.play import LogEntry

COMMON_DICE = ("1d4", "1d6", "2d6", "3d6", "1d8", "1d10", "1d12", "1d20", "1d100")
DICE_LIMITS = f"Dice and numbers joined by + or -: up to {MAX_DICE} dice, of up to {MAX_DIE_SIDES:,} sides."


class DiceView(NamedTuple):
    """An expression as typed, with its spread if it is valid."""

    expression: str
    spread: str
    common_dice: tuple[str, ...]
    limits: str = DICE_LIMITS


def _parse_expression(text: str) -> DiceExpression:
    if not text.strip():
        raise create_form_error("Dice", "is empty. Enter dice, such as 2d6+3.")
    return parse_dice_expression(text)


def plan_dice_roll(actor: Actor, dialog: DiceDialog, form: RollForm) -> RollPlan:
    """Return the roll of the expression in `form`. A mistake is reported only when it is submitted."""
    text = form.get_text("expression")
    try:
        spread = describe_spread(_parse_expression(text))
    except InputError:
        spread = ""  # the expression may be half typed

    def make_roll(rng: Random) -> RollOutcome:
        expression = _parse_expression(text)
        faces, total = form.roll_dice(rng, expression)
        if dialog.weapon:
            entry = LogEntry(f"{dialog.weapon} damage", faces, f"{total} damage on {expression.text}.", "damage", total)
        else:
            entry = LogEntry(expression.text, faces, f"Total {total}.", "dice", total)
        return RollOutcome(actor.play, entry)

    view = DiceView(text, spread, () if dialog.weapon and spread else COMMON_DICE)
    return RollPlan(
        f"{dialog.weapon} damage" if dialog.weapon else "Any dice", "roll/dice.html", view, "Roll", make_roll
    )
