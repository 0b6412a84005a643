"""What an honour check needs, for display."""

from typing import NamedTuple

from honk.odds.dice import compute_honour_probability, find_needed_total
from honk.rulebook.book import Rulebook
from honk.rules.honour.checks import HonourCheck, get_reroll_faces
from honk.text import join_words
from honk.views.formatting import format_percent
from honk.views.honour import CHECK_LABELS


class CheckOdds(NamedTuple):
    """A check's name, the total that it needs and the chance of that, with the `explanation` behind them."""

    rule: str
    label: str
    needed_total: int
    outcome: str
    chance: str
    explanation: str


def compute_check_odds(check: HonourCheck, book: Rulebook) -> CheckOdds:
    """Return the odds of `check`."""
    probability = compute_honour_probability(check, book)
    exact = f"exactly {probability}" if probability.denominator < 10**12 else f"about {float(probability):.2g}"
    explanation = (
        f"{check.explain_base().formula} + Rolled Bonus, against {book.numbers['honour_target']}. "
        f"The d{book.numbers['honour_die']} is rolled again on {join_words(get_reroll_faces(check, book), 'or')}. "
        f"The chance is {exact}."
    )
    outcome = "loses" if check.rule == "losing-adds" else "gains"
    needed_total = find_needed_total(check.base, book)
    return CheckOdds(
        check.rule, CHECK_LABELS[check.rule], needed_total, outcome, format_percent(probability), explanation
    )
