"""The probability of one roll."""

from fractions import Fraction
from functools import lru_cache

import icepool

from honk.model.talent import Trigger
from honk.rulebook.book import Rulebook
from honk.rules.honour.checks import HonourCheck, get_reroll_faces, is_success
from honk.rules.honour.torg import find_minimum_total, get_rolled_bonus
from honk.rules.play.checks import is_check_success
from honk.rules.talents.actions import is_triggered


@lru_cache(maxsize=32)
def get_sum_distribution(count: int, sides: int) -> icepool.Die[int]:
    """Return the distribution of the total of `count` dice with `sides`."""
    return count @ icepool.d(sides)


@lru_cache(maxsize=1024)
def _compute_success_probability(count: int, sides: int, target: int) -> Fraction:
    return Fraction(
        get_sum_distribution(count, sides).map(lambda total: is_check_success(total, target)).probability(True)
    )


def compute_check_probability(difficulty: int, target: int, book: Rulebook) -> Fraction:
    """Return the probability of making `target` at a Degree of Difficulty."""
    return _compute_success_probability(difficulty, book.numbers["check_die"], target)


@lru_cache(maxsize=64)
def compute_trigger_probability(trigger: Trigger, count: int, sides: int) -> Fraction:
    """Return the probability that `count` dice with `sides` set off `trigger`."""
    hit_count = count @ icepool.d(sides).map(lambda face: int(face >= trigger.face))
    return Fraction(hit_count.map(lambda hits: is_triggered(trigger, [trigger.face] * hits)).probability(True))


@lru_cache(maxsize=32)
def _get_bonus_distribution(reroll_faces: tuple[int, ...], depth: int, book: Rulebook) -> icepool.Die[int]:
    totals = icepool.d(book.numbers["honour_die"]).explode(set(reroll_faces), depth=depth)
    return totals.map(lambda total: get_rolled_bonus(total, book))


def find_needed_total(base: int, book: Rulebook) -> int:
    """Return the d20 total that an honour check with `base` needs."""
    return find_minimum_total(book.numbers["honour_target"] - base, book)


@lru_cache(maxsize=512)
def compute_reach_probability(base: int, reroll_faces: tuple[int, ...], book: Rulebook) -> Fraction:
    """Return the probability that `base` plus a Rolled Bonus reaches the honour target."""
    # Dice that are still rolling again at this depth have already passed, so stopping there loses nothing.
    depth = find_needed_total(base, book) // min(reroll_faces)
    bonuses = _get_bonus_distribution(reroll_faces, depth, book)
    return Fraction(bonuses.map(lambda bonus: is_success(base, bonus, book)).probability(True))


def compute_honour_probability(check: HonourCheck, book: Rulebook) -> Fraction:
    """Return the probability that `check` reaches its target."""
    return compute_reach_probability(check.base, get_reroll_faces(check, book), book.published)
