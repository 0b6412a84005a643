"""What every roll dialog has: reading its form, typed dice, and the plan that the form describes."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import NamedTuple

from honk.app.form_parsing import create_form_error, parse_dice, parse_number
from honk.errors import InputError
from honk.model.dice import DiceExpression
from honk.model.play import LogEntry, Play
from honk.rules.dice import roll_expression
from honk.text import format_count
from honk.views.formatting import format_signed

MAX_MODIFIER = 20
MODIFIER_OPTIONS = [
    (value, format_signed(value) if value else "None") for value in range(MAX_MODIFIER, -MAX_MODIFIER - 1, -1)
]
TYPED_DICE_LABEL = "Real dice"


class PointChoice(NamedTuple):
    """A number of points, with its odds or effect."""

    points: int
    detail: str = ""


class PointsField(NamedTuple):
    """A row of point choices in the form field `name`."""

    name: str
    label: str
    selected: int
    choices: Sequence[PointChoice]


class RolledDice(NamedTuple):
    """A roll. `faces` is empty if only the sum of the dice was typed."""

    faces: tuple[int, ...]
    total: int


class RollOutcome(NamedTuple):
    """The state after a roll, and its log entry. `alert` is a consequence that must not be missed.

    `initiative` is the total of an initiative roll, which an encounter stores in the actor's row.
    """

    play: Play
    entry: LogEntry
    alert: str = ""
    initiative: int | None = None


class RollPlan(NamedTuple):
    """A roll as its form stands. `view` is the view model of `template`, and `roll` makes the roll."""

    title: str
    template: str
    view: object
    button_label: str
    roll: Callable[[Random], RollOutcome]


class RollForm:
    """Reads a dialog's fields. A refused value gives the default, and its message goes in `problems`."""

    def __init__(self, fields: Mapping[str, str]) -> None:
        self.fields = fields
        self.problems: list[str] = []

    def get_text(self, name: str) -> str:
        """Return the field `name`, or "" if it was not sent."""
        return self.fields.get(name, "")

    def read_number(self, name: str, label: str, minimum: int, maximum: int, default: int = 0) -> int:
        """Return the number in the field `name`, or `default` if it is empty or refused."""
        try:
            value = parse_number(self.get_text(name), label, minimum, maximum)
        except InputError as error:
            self.problems.append(str(error))
            return default
        return default if value is None else value

    def read_modifier(self) -> int:
        """Return the situational modifier."""
        return self.read_number("modifier", "Modifier", -MAX_MODIFIER, MAX_MODIFIER)

    def roll_dice(
        self,
        rng: Random,
        expression: DiceExpression,
        *,
        name: str = "dice",
        label: str = TYPED_DICE_LABEL,
        accepts_sum: bool = True,
    ) -> RolledDice:
        """Return the dice typed in the field `name`, or a random roll if it is empty. Raises `InputError`."""
        faces = parse_dice(self.get_text(name), label) or roll_expression(rng, expression)
        dice_count = len(expression.dice)
        accepts_sum = accepts_sum and dice_count > 1 and min(expression.dice) > 0
        if accepts_sum and len(faces) == 1:
            if not dice_count <= faces[0] <= sum(expression.dice):
                limits = f"{dice_count} to {sum(expression.dice):,}"
                raise create_form_error(label, f"is {faces[0]:,}; the sum of {dice_count} dice is from {limits}.")
            return RolledDice((), faces[0] + expression.modifier)
        if len(faces) != dice_count:
            expected = format_count(dice_count, "die", "dice") + (", or their sum" if accepts_sum else "")
            raise create_form_error(label, f"has {format_count(len(faces), 'number')}; enter {expected}.")
        for face, sides in zip(faces, map(abs, expression.dice), strict=True):
            if face > sides:
                raise create_form_error(label, f"has a {face:,}; the maximum on a d{sides} is {sides:,}.")
        return RolledDice(faces, expression.compute_total(faces))


def format_mean(expression: DiceExpression) -> str:
    """Return the exact mean of `expression`, which is a multiple of a half."""
    mean = sum(compute_bounds(expression)) / 2
    return f"{mean:,.1f}".removesuffix(".0").replace("-", "−")


def compute_bounds(expression: DiceExpression) -> tuple[int, int]:
    """Return the lowest and the highest result of `expression`."""
    minimum = sum(1 if sides > 0 else sides for sides in expression.dice)
    maximum = sum(sides if sides > 0 else -1 for sides in expression.dice)
    return minimum + expression.modifier, maximum + expression.modifier


def describe_spread(expression: DiceExpression) -> str:
    """Return the bounds and the mean of `expression`, as in "4 to 24, average 14"."""
    minimum, maximum = compute_bounds(expression)
    return f"{minimum:,} to {maximum:,}, average {format_mean(expression)}".replace("-", "−")
