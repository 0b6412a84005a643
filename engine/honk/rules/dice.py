"""Rolling dice. Rules take rolls as arguments; only their callers come here, with a random number generator."""

from collections.abc import Container
from random import Random

from honk.model.dice import DiceExpression
from honk.rulebook.book import Attribute, Rulebook


def roll_dice(rng: Random, sides: int, count: int = 1) -> tuple[int, ...]:
    """Return the faces of `count` dice with `sides`."""
    return tuple(rng.randint(1, sides) for _ in range(count))


def roll_expression(rng: Random, expression: DiceExpression) -> tuple[int, ...]:
    """Return a face for each die of `expression`."""
    return tuple(rng.randint(1, abs(sides)) for sides in expression.dice)


def roll_attribute(rng: Random, attribute: Attribute) -> int:
    """Return a starting score for `attribute`."""
    return sum(roll_dice(rng, attribute.sides, attribute.dice)) + attribute.plus


def roll_vitality_die(rng: Random, book: Rulebook) -> int:
    """Return one die of Vitality."""
    return rng.randint(1, book.numbers["vitality_die"])


def roll_torg_dice(rng: Random, reroll_faces: Container[int], book: Rulebook) -> tuple[int, ...]:
    """Return Torg's d20, rolled again for as long as it shows one of `reroll_faces`."""
    dice = roll_dice(rng, book.numbers["honour_die"])
    while dice[-1] in reroll_faces:
        dice += roll_dice(rng, book.numbers["honour_die"])
    return dice
