"""What can be wrong with a character, and the verdict that follows."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from honk.rules.locations import Location
from honk.text import suggest_name

ProblemCode = Literal[
    "value-missing",
    "slot-unfilled",
    "slot-mismatch",
    "over-budget",
    "class-too-costly",
    "already-held",
    "doubles-class",
    "too-early",
    "missing-prerequisite",
    "over-cap",
    "not-allowed",
    "unknown-name",
]
Verdict = Literal["legal", "incomplete", "illegal"]


class Problem(NamedTuple):
    """A broken rule or a missing value. `cause` stands alone; `fix` applies to a choice that is already made."""

    code: ProblemCode
    rule: str
    cause: str
    fix: str
    level: int | None = None
    location: Location | None = None

    @property
    def message(self) -> str:
        """The cause and the fix."""
        return f"{self.cause} {self.fix}"

    @property
    def is_illegal(self) -> bool:
        """Whether a rule is broken, as opposed to something being left to fill in."""
        return self.code not in ("value-missing", "slot-unfilled")


def compute_verdict(problems: Iterable[Problem]) -> Verdict:
    """Return the verdict on something that has `problems`."""
    severities = {problem.is_illegal for problem in problems}
    return "illegal" if True in severities else "incomplete" if severities else "legal"


def report_unknown_name(noun: str, name: str, known_names: Iterable[str], rule: str) -> Problem:
    """Return the problem for a `name` that nothing defines, with the nearest of `known_names` as its fix."""
    fix = suggest_name(name, known_names) or "Choose another, or load the pack that has it."
    return Problem("unknown-name", rule, f"There is no {noun} called “{name}”.", fix)


def check_die_roll(label: str, roll: int | None, sides: int, rule: str) -> Problem | None:
    """Return the problem with `roll`, if it is missing or a die with `sides` cannot show it."""
    if roll is None:
        return Problem("value-missing", rule, f"{label} has not been rolled.", f"Roll a d{sides}.")
    if not 1 <= roll <= sides:
        return Problem("not-allowed", rule, f"{label} is {roll}, which a d{sides} cannot show.", f"Enter 1 to {sides}.")
    return None
