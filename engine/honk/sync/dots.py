"""Dots, which name writes, and sets of them."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from honk.model.merging import Scope

type Intervals = tuple[tuple[int, int], ...]  # inclusive, sorted, and neither overlapping nor adjacent

MAX_COUNTER = 2**53
# Each scope counts its writes apart, so that a link that holds one scope has a context without gaps.
SCOPE_SUFFIXES = {Scope.SHARED: "", Scope.AWARDED: "+", Scope.LOCAL: "~"}


class Dot(NamedTuple):
    """The name of one write: the `replica` that made it, with its scope's suffix, and its `number` there.

    A value that was stored without metadata has an *origin* dot: no replica id, and a checksum for a number.
    """

    replica: str
    number: int

    @property
    def writer(self) -> str:
        """The replica id without its suffix, which is "" for an origin dot."""
        return self.replica.rstrip("+~")

    def __str__(self) -> str:
        return f"{self.replica}:{self.number}"


NO_DOT = Dot("", 0)


def parse_counter(text: str) -> int:
    """Return the counter or time in `text`. Raises `ValueError` if it is not one."""
    if not 0 <= (number := int(text[:20])) <= MAX_COUNTER:
        raise ValueError(f"The counter {number} is out of range.")
    return number


def parse_dot(text: str) -> Dot:
    """Return the dot that `str` wrote as `text`. Raises `ValueError` if it is malformed."""
    replica, _, number = text.rpartition(":")
    return Dot(replica, parse_counter(number))


def _coalesce_intervals(intervals: Iterable[tuple[int, int]]) -> Intervals:
    merged: list[tuple[int, int]] = []
    for low, high in sorted(intervals):
        if merged and low <= merged[-1][1] + 1:
            merged[-1] = (merged[-1][0], max(merged[-1][1], high))
        elif low <= high:
            merged.append((low, high))
    return tuple(merged)


def _subtract_intervals(intervals: Intervals, removed: Intervals) -> Intervals:
    remaining = []
    index = 0
    for low, high in intervals:
        while index < len(removed) and removed[index][1] < low:
            index += 1
        for position in range(index, len(removed)):
            removed_low, removed_high = removed[position]
            if removed_low > high:
                break
            remaining.append((low, removed_low - 1))
            low = removed_high + 1
        remaining.append((low, high))
    return tuple((low, high) for low, high in remaining if low <= high)


def _parse_intervals(text: str) -> Intervals:
    bounds = (part.partition("-") for part in text.split(","))
    try:
        return _coalesce_intervals((parse_counter(low), parse_counter(high or low)) for low, _, high in bounds)
    except ValueError:
        return ()  # dots that are forgotten can only bring a value back, never remove one


class DotSet:
    """An immutable set of dots, held as intervals by replica."""

    __slots__ = ("intervals",)

    def __init__(self, intervals: Mapping[str, Intervals] | None = None) -> None:
        self.intervals = {replica: ranges for replica, ranges in (intervals or {}).items() if ranges}

    @classmethod
    def from_dots(cls, dots: Iterable[Dot]) -> DotSet:
        """Return the set of `dots`."""
        intervals: dict[str, list[tuple[int, int]]] = {}
        for replica, number in dots:
            intervals.setdefault(replica, []).append((number, number))
        return cls({replica: _coalesce_intervals(ranges) for replica, ranges in intervals.items()})

    @classmethod
    def decode(cls, table: Mapping[str, str]) -> DotSet:
        """Return the set that `encode` wrote as `table`."""
        return cls({replica: _parse_intervals(text) for replica, text in table.items()})

    def encode(self) -> dict[str, str]:
        """Return the intervals of each replica as text, as in "1-17,20"."""
        return {
            replica: ",".join(str(low) if low == high else f"{low}-{high}" for low, high in ranges)
            for replica, ranges in sorted(self.intervals.items())
        }

    def get_maximum(self, replica: str) -> int:
        """Return the highest number of `replica` in the set, or 0."""
        return ranges[-1][1] if (ranges := self.intervals.get(replica)) else 0

    def count_dots(self) -> int:
        """Return the number of dots in the set."""
        return sum(high - low + 1 for ranges in self.intervals.values() for low, high in ranges)

    def __contains__(self, dot: Dot) -> bool:
        ranges = self.intervals.get(dot.replica, ())
        index = bisect_right(ranges, (dot.number, MAX_COUNTER))
        return index > 0 and ranges[index - 1][1] >= dot.number

    def __or__(self, other: DotSet) -> DotSet:
        added = {
            replica: _coalesce_intervals((*self.intervals.get(replica, ()), *ranges))
            for replica, ranges in other.intervals.items()
        }
        return DotSet(self.intervals | added)

    def __sub__(self, other: DotSet) -> DotSet:
        return DotSet(
            {
                replica: _subtract_intervals(ranges, other.intervals.get(replica, ()))
                for replica, ranges in self.intervals.items()
            }
        )

    def __and__(self, other: DotSet) -> DotSet:
        return self - (self - other)

    def __bool__(self) -> bool:
        return bool(self.intervals)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, DotSet) and self.intervals == other.intervals

    def __repr__(self) -> str:
        return f"DotSet({self.encode()})"


def mark_awarders(context: DotSet, written: DotSet) -> DotSet:
    """Return `context` with the dot 0 of each replica in `written`, which tells every copy that it is a GM's."""
    return context | DotSet.from_dots(Dot(replica, 0) for replica in written.intervals if replica)


def list_unmarked_writers(context: DotSet) -> list[str]:
    """Return the replica ids with awardable writes in `context` that `mark_awarders` has not marked."""
    suffix = SCOPE_SUFFIXES[Scope.AWARDED]
    first_dots = (Dot(replica, 0) for replica in context.intervals if replica.endswith(suffix))
    return [dot.writer for dot in first_dots if dot not in context]
