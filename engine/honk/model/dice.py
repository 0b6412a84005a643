"""Dice expressions, such as `2d6+3`."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from honk.errors import FieldError, FieldProblem
from honk.model.limits import MAX_DICE, MAX_DIE_SIDES, MAX_NUMBER

MAX_EXPRESSION_LENGTH = 60
_TERM = r"\s*(?:([0-9]*)\s*d\s*([0-9]+)|([0-9]+))\s*"


class DiceExpression(NamedTuple):
    """A sum of dice and a constant. `dice` has the sides of each die, negative for one that is subtracted."""

    dice: tuple[int, ...]
    modifier: int = 0

    @property
    def text(self) -> str:
        """The expression in its standard form."""
        terms = [
            f"{'-' if sides < 0 else '+'}{self.dice.count(sides)}d{abs(sides)}" for sides in dict.fromkeys(self.dice)
        ]
        return ("".join(terms) + (f"{self.modifier:+}" if self.modifier or not terms else "")).removeprefix("+")

    def compute_total(self, faces: Sequence[int]) -> int:
        """Return the result when the dice show `faces`, in order."""
        return self.modifier + sum(face if sides > 0 else -face for sides, face in zip(self.dice, faces, strict=True))


@lru_cache(maxsize=256)
def parse_dice_expression(text: str, label: str = "Dice") -> DiceExpression:
    """Parse dice and whole numbers joined by + and -. Raises `FieldError` for a field called `label`."""

    def create_error(predicate: str) -> FieldError:
        return FieldError([FieldProblem((), predicate, label)])

    if len(text) > MAX_EXPRESSION_LENGTH:
        raise create_error(f"has {len(text):,} characters; the maximum is {MAX_EXPRESSION_LENGTH}.")
    source = unicodedata.normalize("NFKC", text).lower().replace("−", "-").replace("–", "-").strip()
    if not re.fullmatch(rf"[+-]?{_TERM}(?:[+-]{_TERM})*", source):
        raise create_error(f"is “{text.strip()}”; it must be dice and numbers joined by + or -, such as 2d6+3.")
    dice: list[int] = []
    modifier = 0
    for operator, count, sides, constant in re.findall(rf"([+-]?){_TERM}", source):
        sign = -1 if operator == "-" else 1
        if constant:
            modifier += sign * int(constant)
        elif not 2 <= int(sides) <= MAX_DIE_SIDES:
            raise create_error(f"has a die with {int(sides):,} sides; a die has 2 to {MAX_DIE_SIDES:,}.")
        elif (dice_count := len(dice) + int(count or 1)) > MAX_DICE:
            raise create_error(f"has {dice_count:,} dice; the maximum is {MAX_DICE}.")
        else:
            dice += [sign * int(sides)] * int(count or 1)
    if abs(modifier) > MAX_NUMBER:
        raise create_error(f"adds {modifier:,}; the maximum is {MAX_NUMBER:,}.")
    return DiceExpression(tuple(sorted(dice, key=dice.index)), modifier)
