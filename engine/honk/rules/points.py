"""Points earned, spent and saved."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from honk.rulebook.book import Rulebook
from honk.rules.explained_values import ExplainedValue, sum_terms
from honk.rules.ledger import CLASS_STAGE, Ledger
from honk.rules.locations import FieldLocation, LevelLocation, Location
from honk.rules.picks.adjust import list_adjustments
from honk.rules.problems import Problem
from honk.rules.slots import compute_slot_price
from honk.text import format_count


class PointBalance(NamedTuple):
    """Totals from the start of the career up to one level."""

    earned: ExplainedValue
    spent: ExplainedValue

    @property
    def remaining(self) -> int:
        """The points saved, or below 0 the points overspent."""
        return self.earned.value - self.spent.value


def compute_class_cap(book: Rulebook) -> int:
    """Return the most that a class may cost."""
    return book.options["starting_points"] - book.numbers["class_free_points"]


def compute_class_cost(ledger: Ledger) -> int:
    """Return the cost of the ledger's class: its picks and its slots."""
    slots = ledger.character_class.slots if ledger.character_class else ()
    pick_cost = sum(entry.price for entry in ledger.entries if entry.stage == CLASS_STAGE)
    return pick_cost + sum(compute_slot_price(slot, ledger.book) for slot in slots)


def compute_balances(ledger: Ledger, starting_points: int) -> dict[int, PointBalance]:
    """Return the balance at each level, for a level 1 budget of `starting_points`."""
    book = ledger.book
    spent = [(compute_class_cost(ledger), "on the class")] if ledger.character_class else []
    spent_by_stage = [0] * (len(book.levels) + 1)
    for entry in ledger.entries:
        spent_by_stage[entry.stage] += entry.price
    balances = {}
    for level in book.levels:
        gained = ((level - 1) * book.numbers["points_per_level"], "from later levels")
        earned = [(starting_points, "at level 1"), gained, *list_adjustments(ledger, "points", level)]
        spent.append((spent_by_stage[level], f"at level {level}"))
        balances[level] = PointBalance(sum_terms(earned), sum_terms(spent))
    return balances


def describe_shortfall(title: str, price: int, remaining: int) -> str:
    """Return the sentence for something that cannot be afforded."""
    return f"{title} costs {price} and you have {max(remaining, 0)} left."


def check_budget(ledger: Ledger, balances: Mapping[int, PointBalance]) -> Iterator[Problem]:
    """Yield a problem for a class that costs too much, and for each level that overspends."""
    character_class = ledger.character_class
    if character_class and (cost := compute_class_cost(ledger)) > (cap := compute_class_cap(ledger.book)):
        cause = f"{character_class.name} costs {cost}, and a class may cost at most {cap}."
        fix = f"Take {format_count(cost - cap, 'point')} out of the class."
        yield Problem("class-too-costly", "classes", cause, fix, 1, FieldLocation("class"))

    previous_remaining = 0
    for level, balance in balances.items():
        if balance.remaining < 0:
            bought = [entry for entry in ledger.entries if entry.stage == level and entry.price]
            # A debt that is only carried forward has been reported where it arose.
            if bought or balance.remaining < previous_remaining:
                cause = f"By level {level} you have spent {balance.spent.value} of {balance.earned.value} points."
                location: Location = LevelLocation(level, "budget")
                remaining = balance.remaining + sum(entry.price for entry in bought)
                for entry in sorted(bought, key=lambda entry: entry.position):
                    if entry.price > remaining:
                        cause = f"{describe_shortfall(entry.title, entry.price, remaining)} {cause}"
                        location = entry.location
                        break
                    remaining -= entry.price
                fix = f"Free {format_count(-balance.remaining, 'point')}, or buy something later."
                yield Problem("over-budget", "saving", cause, fix, level, location)
        previous_remaining = balance.remaining
