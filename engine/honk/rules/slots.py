"""Class slots and the free Specialty points: what each takes, what it costs, and whether it is filled."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from honk.model.pack import Slot
from honk.model.pick import Payer, Pick
from honk.rulebook.book import Rulebook
from honk.rules.ledger import Ledger, LedgerEntry
from honk.rules.locations import SlotLocation
from honk.rules.matching import match_counts, match_points
from honk.rules.picks import SLOT_KINDS
from honk.rules.problems import Problem
from honk.text import format_count, join_words


class SlotAssignment(NamedTuple):
    """A slot and the picks that are in it."""

    slot: Slot
    location: SlotLocation
    entries: tuple[LedgerEntry, ...]

    @property
    def payer(self) -> Payer:
        """Whether this is one of the class's slots or the free points."""
        return self.location.payer

    @property
    def remaining(self) -> int:
        """The picks or points that the slot still needs."""
        return self.slot.size - sum(entry.pick.bonus for entry in self.entries)


def create_free_slot(book: Rulebook) -> Slot:
    """Return the slot for every character's free Specialty points."""
    return Slot("specialty", points=book.numbers["free_specialties"])


def compute_slot_price(slot: Slot, book: Rulebook) -> int:
    """Return what `slot` adds to the cost of its class."""
    return slot.size * book.prices[SLOT_KINDS[slot.type].slot_price_key]


def describe_slot(slot: Slot, book: Rulebook) -> str:
    """Return `slot` in words, as in "2 Skills from Lore or Nature"."""
    return SLOT_KINDS[slot.type].describe_slot(slot, book)


def accepts_pick(slot: Slot, pick: Pick, book: Rulebook) -> bool:
    """Return whether `pick` is of the sort that `slot` takes, whether or not the slot has room."""
    return slot.type == pick.type and SLOT_KINDS[slot.type].fits_slot(pick, slot, book)


def list_slot_candidates(slot: Slot, book: Rulebook) -> list[Pick]:
    """Return every Skill or item that could go in `slot`."""
    if not SLOT_KINDS[slot.type].has_slot_candidates:
        return []
    return [pick for pick in _list_slot_picks(slot.type, book) if accepts_pick(slot, pick, book)]


@lru_cache(maxsize=8)
def _list_slot_picks(pick_type: str, book: Rulebook) -> list[Pick]:
    names = SLOT_KINDS[pick_type].list_slot_names(book)
    return [Pick(pick_type, name, payer="class") for name in names]


def assign_picks(slots: Sequence[Slot], picks: Sequence[Pick], book: Rulebook) -> list[int | None]:
    """Return the index of the slot that each pick goes in, or None. Any arrangement that works is found."""
    assignment: list[int | None] = [None] * len(picks)
    for is_specialty in (False, True):
        indexes = [index for index, pick in enumerate(picks) if (pick.type == "specialty") == is_specialty]
        selected = [picks[index] for index in indexes]
        fits = [[index for index, slot in enumerate(slots) if accepts_pick(slot, pick, book)] for pick in selected]
        matched = match_points(slots, selected, fits) if is_specialty else match_counts(slots, fits)
        for index, slot_index in zip(indexes, matched, strict=True):
            assignment[index] = slot_index
    return assignment


def report_slot_mismatch(entry: LedgerEntry, assignments: Sequence[SlotAssignment], book: Rulebook) -> Problem:
    """Return why `entry` is in none of the slots of `assignments`."""
    is_free = entry.pick.payer == "free"
    suitable = [assignment for assignment in assignments if accepts_pick(assignment.slot, entry.pick, book)]
    source = "Free points give" if is_free else "The class gives"
    offered = f"{source} {join_words(describe_slot(assignment.slot, book) for assignment in suitable)}."
    if entry.level > 1:
        cause = f"{entry.title} is at level {entry.level}, but slots and free points belong to level 1."
    elif not suitable:
        cause = f"{entry.title} fits no slot." + (" Free points buy only Specialties." if is_free else "")
    elif not any(assignment.remaining for assignment in suitable):
        cause = f"The slots for {entry.title} are full. {offered}"
    elif all(assignment.remaining < entry.pick.bonus for assignment in suitable):
        cause = f"{entry.title} needs more points than its slot has left. {offered}"
    else:
        cause = f"{entry.title} would put the points on too few or too many names. {offered}"
    fix = "Change it, remove it, or pay for it with points."
    return Problem("slot-mismatch", "free-specialties" if is_free else "slots", cause, fix)


def fill_slots(
    slots: Sequence[Slot], payer: Payer, entries: Sequence[LedgerEntry], book: Rulebook
) -> list[SlotAssignment]:
    """Distribute `entries` among `slots`, and attach a problem to those that fit nowhere."""
    placements = list(zip(entries, assign_picks(slots, [entry.pick for entry in entries], book), strict=True))
    assignments = [
        SlotAssignment(
            slot, SlotLocation(payer, index), tuple(entry for entry, target in placements if target == index)
        )
        for index, slot in enumerate(slots)
    ]
    for entry, target in placements:
        if target is None:
            entry.add_problem(report_slot_mismatch(entry, assignments, book))
    return assignments


def check_slot(assignment: SlotAssignment, ledger: Ledger) -> Iterator[Problem]:
    """Yield the mistakes in a slot's definition, and a problem if it is not filled."""
    slot, remaining, book = assignment.slot, assignment.remaining, ledger.book
    kind = SLOT_KINDS[slot.type]
    yield from kind.check_slot_names(slot, ledger)

    cap = book.options["bonus_cap"]
    if slot.type == "specialty" and slot.name_range.maximum * cap < slot.points:
        cause = f"Nobody can place {describe_slot(slot, book)}, with each capped at +{cap}."
        yield Problem("slot-mismatch", "slots", cause, "The class needs a wider spread.")
    elif remaining and assignment.payer == "free":
        cause = f"You have {format_count(remaining, 'free Specialty point')} left."
        yield Problem("slot-unfilled", "free-specialties", cause, "Name a Specialty.")
    elif remaining:
        fix = f"{'Roll' if kind.is_rolled else 'Choose'} {remaining}{' more' if assignment.entries else ''}."
        yield Problem("slot-unfilled", "slots", f"The class gives {describe_slot(slot, book)}.", fix)
