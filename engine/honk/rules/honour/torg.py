"""Torg's d20 and its bonus chart."""

from collections.abc import Sequence
from itertools import count

from honk.model.honour import Roll
from honk.rulebook.book import Rulebook
from honk.rules.problems import Problem
from honk.text import join_words


def get_rolled_bonus(total: int, book: Rulebook) -> int:
    """Return the Rolled Bonus for a d20 `total`."""
    chart = book.numbers["chart"]
    for column_maximum, bonus in chart:
        if total <= column_maximum:
            return bonus
    last_maximum, last_bonus = chart[-1]
    return last_bonus - (last_maximum - total) // book.numbers["chart_step"]


def find_minimum_total(bonus: int, book: Rulebook) -> int:
    """Return the lowest d20 total that gives at least `bonus`."""
    return next(total for total in count(1) if get_rolled_bonus(total, book) >= bonus)


def sum_roll(roll: Roll) -> int:
    """Return the total of a roll, which is a total or the dice as they fell."""
    return roll if isinstance(roll, int) else sum(roll)


def check_torg_roll(roll: Roll, reroll_faces: Sequence[int], book: Rulebook) -> Problem | None:
    """Return the problem with `roll`. A total is taken on trust; a list of dice must be one that can fall."""
    sides = book.numbers["honour_die"]
    if isinstance(roll, int):
        cause = f"The dice cannot come to {roll}." if roll < 1 else ""
    elif invalid := [die for die in roll if not 1 <= die <= sides]:
        cause = f"A d{sides} cannot show {invalid[0]}."
    elif invalid := [die for die in roll[:-1] if die not in reroll_faces]:
        cause = f"The {invalid[0]} was rolled again, but only a {join_words(reroll_faces, 'or')} is."
    else:
        cause = f"The last die is a {roll[-1]}, which must be rolled again." if roll[-1] in reroll_faces else ""
    return Problem("not-allowed", "rolled-bonus", cause, "Enter every die, as it fell.") if cause else None
