"""Errors for input that cannot be used. Their messages are written for the user who gave the input."""

from collections.abc import Sequence
from typing import NamedTuple

type FieldPath = tuple[str | int, ...]


class InputError(Exception):
    """A file, link or form value that is refused."""


class FieldProblem(NamedTuple):
    """A mistake in one field. `predicate` completes a sentence that starts with the field's label or path."""

    path: FieldPath
    predicate: str
    label: str = ""

    @property
    def message(self) -> str:
        """The sentence for the page, which names the field by its label."""
        return f"{self.label or 'This'} {self.predicate}"


class FieldError(InputError):
    """One or more mistakes, each with the path of its field."""

    def __init__(self, problems: Sequence[FieldProblem]) -> None:
        super().__init__("\n".join(problem.message for problem in problems))
        self.problems = problems
