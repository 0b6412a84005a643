"""Where honour goes over many adventures, exactly.

icepool gives each check's odds. Weights are then carried from one adventure to the next as whole numbers
over one denominator, which is many times faster than building a die of standings at each step.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import cache
from itertools import islice
from math import lcm
from typing import NamedTuple

from honk.errors import InputError
from honk.model.honour import Side
from honk.model.limits import MAX_FORECAST_ADDS, MAX_FORECAST_ADVENTURES, MAX_FORECAST_BONUS
from honk.odds.dice import compute_honour_probability
from honk.rulebook.book import Rulebook
from honk.rules.honour import checks
from honk.rules.honour.checks import HonourCheck, Standing

type DeedWeights = Mapping[int, int]  # by deed bonus: 0 is a quiet adventure, and below 0 a contrary deed
type Transitions = list[tuple[Standing, int, int]]  # each next standing, with a numerator and a denominator
type Distributions = Iterator[tuple[dict[Standing, int], int]]  # each standing's weight, and the sum of weights

ABSORBED = Standing(0)  # stands for every career in which the next add has come
MAX_DEED_KINDS = 8


class Forecast(NamedTuple):
    """`adds` is below 0 for the other side. `median_wait` counts adventures until the next add."""

    adds: dict[int, Fraction]
    mean: Fraction
    median_wait: int | None


def compute_forecast(start: Standing, side: Side, deeds: DeedWeights, adventures: int, book: Rulebook) -> Forecast:
    """Forecast the adds after `adventures`. Deeds with a positive bonus are on `side`."""
    _check_limits(start, deeds, adventures)
    get_odds = cache(lambda check: compute_honour_probability(check, book).as_integer_ratio())
    switches, total_weight = checks.get_switches(book), sum(deeds.values())

    def iterate_distributions(is_absorbed: Callable[[Standing], bool]) -> Distributions:
        def branch_on_check(
            standing: Standing, check: HonourCheck | None, numerator: int, denominator: int
        ) -> Transitions:
            if not check:
                return [(standing, numerator, denominator)]
            successes, outcomes = get_odds(check)
            branches = (
                (checks.apply_check(standing, check, True), successes),
                (checks.apply_check(standing, check, False), outcomes - successes),
            )
            return [
                (ABSORBED if is_absorbed(after) else after, numerator * count, denominator * outcomes)
                for after, count in branches
                if count
            ]

        def branch_on_tally(transitions: Transitions) -> Transitions:
            return [
                branch
                for standing, numerator, denominator in transitions
                for branch in branch_on_check(standing, checks.find_tally_check(standing, book), numerator, denominator)
            ]

        @cache
        def branch_on_adventure(standing: Standing) -> Transitions:
            if standing is ABSORBED:
                return [(ABSORBED, 1, 1)]
            transitions: Transitions = []
            for bonus, weight in deeds.items():
                deed_side = side if bonus > 0 else get_other_side(side)
                check = checks.find_deed_check(standing, deed_side, abs(bonus), switches) if bonus else None
                before_check = standing if check else checks.add_to_tally(standing, abs(bonus))
                transitions += branch_on_check(before_check, check, weight, total_weight)
            return branch_on_tally(transitions)

        return _propagate_weights(start, lambda standing: branch_on_tally([(standing, 1, 1)]), branch_on_adventure)

    final, denominator = next(islice(iterate_distributions(lambda _: False), adventures, None))
    weights: dict[int, int] = defaultdict(int)
    for standing, weight in final.items():
        weights[_get_signed_adds(standing, side)] += weight
    adds = {count: Fraction(weights[count], denominator) for count in sorted(weights)}
    mean = Fraction(sum(count * weight for count, weight in weights.items()), denominator)

    starting_adds = max(_get_signed_adds(start, side), 0)
    waiting = iterate_distributions(lambda standing: _get_signed_adds(standing, side) > starting_adds)
    steps = enumerate(islice(waiting, MAX_FORECAST_ADVENTURES + 1))
    return Forecast(
        adds, mean, next((count for count, (state, total) in steps if 2 * state.get(ABSORBED, 0) >= total), None)
    )


def get_other_side(side: Side) -> Side:
    """Return the side that is not `side`."""
    return "corruption" if side == "honour" else "honour"


def _get_signed_adds(standing: Standing, side: Side) -> int:
    return standing.adds if standing.side == side else -standing.adds


def _propagate_weights(
    start: Standing, first_step: Callable[[Standing], Transitions], step: Callable[[Standing], Transitions]
) -> Distributions:
    """Yield the distribution after no adventures, one, two and so on."""
    state, total, get_transitions = {start: 1}, 1, first_step
    while True:
        moves = [(weight, get_transitions(standing)) for standing, weight in state.items()]
        common = lcm(*{denominator for _, transitions in moves for _, _, denominator in transitions})
        state = defaultdict(int)
        for weight, transitions in moves:
            for standing, numerator, denominator in transitions:
                state[standing] += weight * (numerator * common // denominator)
        total, get_transitions = total * common, step
        yield state, total


def _check_limits(start: Standing, deeds: DeedWeights, adventures: int) -> None:
    limits = [
        ("Adventures", adventures, 0, MAX_FORECAST_ADVENTURES),
        ("Spirit", start.spirit, 1, 100),
        ("Adds", start.adds, 0, MAX_FORECAST_ADDS),
        ("Tally", start.tally, 0, 1_000),
        ("The number of kinds of adventure", len(deeds), 1, MAX_DEED_KINDS),
        *(("How often", weight, 1, 1_000) for weight in deeds.values()),
        *(("A deed's bonus", abs(bonus), 0, MAX_FORECAST_BONUS) for bonus in deeds),
    ]
    for label, value, minimum, maximum in limits:
        if not minimum <= value <= maximum:
            raise InputError(f"{label} is {value:,}; a forecast takes {minimum:,} to {maximum:,}.")
