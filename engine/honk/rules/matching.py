"""Finding an arrangement of picks in slots that overlap. `fits[n]` lists the slots that suit pick n."""

from collections.abc import Sequence
from typing import NamedTuple

from honk.model.pack import Slot
from honk.model.pick import Pick
from honk.text import normalize_name


def match_counts(slots: Sequence[Slot], fits: Sequence[Sequence[int]]) -> list[int | None]:
    """Return the slot of each pick, for slots that take whole picks. An earlier pick may move, but stays placed."""
    members: list[list[int]] = [[] for _ in slots]

    def place_pick(pick: int, tried: set[int]) -> bool:
        for slot in fits[pick]:
            if slot not in tried and len(members[slot]) < slots[slot].count:
                members[slot].append(pick)
                return True
        for slot in fits[pick]:
            if slot not in tried:
                tried.add(slot)
                for position, other in enumerate(members[slot]):
                    if place_pick(other, tried):
                        members[slot][position] = pick
                        return True
        return False

    for pick in range(len(fits)):
        place_pick(pick, set())
    assignment = {pick: slot for slot, picks in enumerate(members) for pick in picks}
    return [assignment.get(pick) for pick in range(len(fits))]


class _Load(NamedTuple):
    points: int = 0
    names: frozenset[str] = frozenset()


def _add_pick(slot: Slot, load: _Load, pick: Pick) -> _Load | None:
    """The slot's load with the pick in it, unless that leaves the slot impossible to complete."""
    points, names = load.points + pick.bonus, load.names | {normalize_name(pick.name)}
    minimum, maximum = slot.name_range
    fits = points <= slot.points and len(names) <= maximum and len(names) + slot.points - points >= minimum
    return _Load(points, names) if fits else None


def match_points(slots: Sequence[Slot], picks: Sequence[Pick], fits: Sequence[Sequence[int]]) -> list[int | None]:
    """Return the slot of each Specialty pick. Takes the first with room, and searches if a pick is left over."""
    loads = [_Load() for _ in slots]
    assignment: list[int | None] = [None] * len(picks)
    for index, pick in enumerate(picks):
        for slot in fits[index]:
            if load := _add_pick(slots[slot], loads[slot], pick):
                loads[slot], assignment[index] = load, slot
                break
    has_unplaced = any(slot_index is None and fit for slot_index, fit in zip(assignment, fits, strict=True))
    if has_unplaced and any(len(fit) > 1 for fit in fits):
        return _search_assignment(slots, picks, fits) or assignment
    return assignment


def _search_assignment(slots: Sequence[Slot], picks: Sequence[Pick], fits: Sequence[Sequence[int]]) -> list[int | None]:
    order = sorted(
        (index for index, fit in enumerate(fits) if fit), key=lambda index: normalize_name(picks[index].name)
    )
    assignment: list[int | None] = [None] * len(picks)
    visited_states: set[object] = set()

    def place_pick(step: int, loads: tuple[_Load, ...]) -> bool:
        if step == len(order):
            return True
        index = order[step]
        # Picks come sorted by name, so of a slot's names only their number and this one still matter.
        state = (
            step,
            *((load.points, len(load.names), normalize_name(picks[index].name) in load.names) for load in loads),
        )
        if state not in visited_states:
            visited_states.add(state)
            for slot in fits[index]:
                load = _add_pick(slots[slot], loads[slot], picks[index])
                if load and place_pick(step + 1, (*loads[:slot], load, *loads[slot + 1 :])):
                    assignment[index] = slot
                    return True
        return False

    capacity = sum(slots[slot].points for slot in {slot for fit in fits for slot in fit})
    possible = sum(picks[index].bonus for index in order) <= capacity and place_pick(0, (_Load(),) * len(slots))
    return assignment if possible else []
