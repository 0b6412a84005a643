"""Numbers that carry their explanation."""

from collections.abc import Iterable
from typing import NamedTuple

type Term = tuple[int, str]


class ExplainedValue(NamedTuple):
    """A sum, with the label of each term."""

    value: int
    terms: tuple[Term, ...]

    @property
    def formula(self) -> str:
        """The terms, as in "4 base + 2 levels + 1 Boost"."""
        parts = " ".join(f"{'−' if amount < 0 else '+'} {abs(amount)} {label}" for amount, label in self.terms)
        return parts.removeprefix("+ ")

    @property
    def explanation(self) -> str:
        """The value and its formula."""
        return f"{self.value} = {self.formula}"


def sum_terms(terms: Iterable[Term], cap: int | None = None) -> ExplainedValue:
    """Add up `terms`, to at most `cap`. A term of 0 is left out of the explanation, unless it comes first."""
    kept = tuple(term for index, term in enumerate(terms) if term[0] or not index)
    value = sum(amount for amount, _ in kept)
    if cap is not None and value > cap:
        return ExplainedValue(cap, (*kept, (cap - value, f"over the cap of {cap}")))
    return ExplainedValue(value, kept)
