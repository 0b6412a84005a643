"""Ids for honour entries, grants and roll log entries that were written without one."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from typing import Any

from honk.model.character import Character, Level
from honk.model.honour import HonourEntry
from honk.model.ids import derive_id
from honk.model.pick import Pick
from honk.model.play import LogEntry

# `Character.versions` is keyed by these names and by the ids of entries, so no entry may have one as its id.
SECTIONS = ("build", "story", "play", "honour")


class _IdAllocator:
    """Derives ids from content, so that two browsers that read one id-less file agree on them."""

    def __init__(self, existing_ids: Iterable[str]) -> None:
        self._existing_ids = set(existing_ids)
        self._used_ids = {"", *SECTIONS}
        self._occurrences: Counter[str] = Counter()

    def allocate_id(self, current_id: str, *content: object) -> str:
        """Return `current_id`, or one derived from `content` if it is empty or already used."""
        if current_id in self._used_ids:
            description = "\n".join(map(str, content))
            while current_id in self._used_ids or current_id in self._existing_ids:
                self._occurrences[description] += 1
                current_id = derive_id(f"{description}#{self._occurrences[description]}")
        self._used_ids.add(current_id)
        return current_id


def _are_ids_distinct(ids: list[str]) -> bool:
    distinct_ids = set(ids)
    return len(distinct_ids) == len(ids) and distinct_ids.isdisjoint(("", *SECTIONS))


def _is_log_ordered(log: tuple[HonourEntry, ...]) -> bool:
    return all(first < second for first, second in pairwise([(1, ""), *((entry.sequence, entry.id) for entry in log)]))


def _identify_honour_log(log: tuple[HonourEntry, ...], allocator: _IdAllocator) -> tuple[HonourEntry, ...]:
    entries = []
    previous = (0, "")
    for entry in log:
        content = (entry.type, entry.side, entry.bonus, entry.roll, entry.adventure, entry.spirit, entry.adds)
        entry_id = allocator.allocate_id(entry.id, *content, entry.tally)
        is_in_order = entry.sequence > 0 and (entry.sequence, entry_id) > previous
        previous = (entry.sequence if is_in_order else min(previous[0] + 1, 2**53), entry_id)
        is_unchanged = previous == (entry.sequence, entry.id)
        entries.append(entry if is_unchanged else replace(entry, sequence=previous[0], id=entry_id))
    return tuple(entries)


def _identify_grants(levels: tuple[Level, ...], allocator: _IdAllocator) -> tuple[Level, ...]:
    def identify_pick(number: int, pick: Pick) -> Pick:
        content = (number, pick.type, pick.name, pick.amount, pick.level, pick.why)
        pick_id = allocator.allocate_id(pick.id, *content) if pick.is_from_gm else ""
        return pick if pick_id == pick.id else replace(pick, id=pick_id)

    return tuple(
        replace(level, picks=tuple(identify_pick(number, pick) for pick in level.picks))
        for number, level in enumerate(levels, 1)
    )


def _identify_roll_log(log: tuple[LogEntry, ...]) -> tuple[LogEntry, ...]:
    allocator = _IdAllocator(entry.id for entry in log)
    return tuple(
        replace(entry, id=allocator.allocate_id(entry.id, entry.text, entry.dice, entry.outcome, entry.time))
        for entry in log
    )


def assign_entry_ids(character: Character) -> Character:
    """Return `character` with a distinct id on each honour entry, grant and roll log entry, and on no other pick.

    Honour entries also get sequences that sort them in the order listed. If nothing is missing, the result is
    `character` itself.
    """
    changes: dict[str, Any] = {}
    honour_log = character.honour.log if character.honour else ()
    picks = [pick for level in character.levels or () for pick in level.picks if pick.id or pick.is_from_gm]
    unit_ids = [*(entry.id for entry in honour_log), *(pick.id for pick in picks)]
    if not (_are_ids_distinct(unit_ids) and all(pick.is_from_gm for pick in picks) and _is_log_ordered(honour_log)):
        allocator = _IdAllocator(unit_ids)
        if character.honour:
            changes["honour"] = replace(character.honour, log=_identify_honour_log(honour_log, allocator))
        if character.levels and picks:
            changes["levels"] = _identify_grants(character.levels, allocator)
    if character.play and not _are_ids_distinct([entry.id for entry in character.play.log]):
        changes["play"] = replace(character.play, log=_identify_roll_log(character.play.log))
    return replace(character, **changes) if changes else character
