"""What can be had, at what price, and if not now then when. The shop and the generator both ask here."""

from typing import NamedTuple

from honk.model.pick import Pick
from honk.rules import slots
from honk.rules.career import Career, get_stage
from honk.rules.ledger import CLASS_STAGE, LedgerEntry
from honk.rules.picks import PICK_KINDS, check_prerequisites, evaluate_pick
from honk.rules.points import describe_shortfall
from honk.rules.problems import Problem

_TEMPORARY_CODES = ("too-early", "over-budget", "missing-prerequisite", "doubles-class")


class Offer(NamedTuple):
    """A pick as it would be if it were added, and what stands in its way."""

    entry: LedgerEntry
    obstacle: Problem | None

    @property
    def is_available(self) -> bool:
        """Whether the pick can be added."""
        return self.obstacle is None


def compute_spendable_points(career: Career, level: int) -> int:
    """Return what can be spent at `level` without leaving that or any later level short."""
    return min(balance.remaining for other_level, balance in career.balances.items() if other_level >= level)


def evaluate_offer(career: Career, pick: Pick, level: int) -> Offer:
    """Adding an available pick to `level` raises no illegal problem, and costs `entry.price`."""
    position = len(career.character.get_level(level).picks)
    entry, obstacle = _evaluate_addition(career, pick, get_stage(pick, level), position)
    return Offer(entry, obstacle or _check_slot_capacity(career, entry) or _check_points(career, entry))


def evaluate_class_offer(career: Career, pick: Pick) -> Offer:
    """Evaluate `pick` as one of a class's own. A class may run over its cap while it is being designed."""
    return _evaluate_addition(career, pick, CLASS_STAGE, 0)


def find_available_level(career: Career, offer: Offer) -> int | None:
    """Return the first later level at which a pick that is not available would be."""
    entry = offer.entry
    if not offer.obstacle or entry.pick.payer != "points":
        return None
    kind = PICK_KINDS[entry.pick.type]
    if offer.obstacle.code in _TEMPORARY_CODES or kind.has_cap_per_level:
        for level in career.book.levels[entry.level :]:
            # A price that is the same at every level rules a level out without evaluating the offer.
            is_affordable = kind.has_level_dependent_price or entry.price <= compute_spendable_points(career, level)
            if is_affordable and evaluate_offer(career, entry.pick, level).is_available:
                return level
    return None


def _evaluate_addition(career: Career, pick: Pick, stage: int, position: int) -> Offer:
    entry = evaluate_pick(pick, stage, position, career.ledger)
    check_prerequisites(entry, career.ledger)
    return Offer(entry, next((problem for problem in entry.problems if problem.is_illegal), None))


def _check_slot_capacity(career: Career, entry: LedgerEntry) -> Problem | None:
    pick = entry.pick
    if pick.payer not in ("class", "free"):
        return None
    assignments = [item for item in career.assignments if (item.payer, item.slot.type) == (pick.payer, pick.type)]
    open_slots = [assignment.slot for assignment in assignments]
    assigned_picks = [assigned.pick for assignment in assignments for assigned in assignment.entries]
    if entry.level > 1 or None in slots.assign_picks(open_slots, [*assigned_picks, pick], career.book):
        return slots.report_slot_mismatch(entry, assignments, career.book)
    return None


def _check_points(career: Career, entry: LedgerEntry) -> Problem | None:
    cost = PICK_KINDS[entry.pick.type].compute_required_points(entry)
    if cost <= 0 or cost <= (spendable := compute_spendable_points(career, entry.level)):
        return None
    cause = describe_shortfall(entry.title, cost, spendable)
    if spendable < career.balances[entry.level].remaining:
        cause += " Later levels need the rest."
    return Problem("over-budget", "saving", cause, "Save up, or remove something.")
