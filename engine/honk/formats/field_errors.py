"""Wording for mistakes in fields. A file's message names a field by its path, and the page's by its label."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from honk.errors import FieldError, FieldPath, FieldProblem, InputError
from honk.text import normalize_term

MAX_PROBLEMS_SHOWN = 10


def describe_value(value: object) -> str:
    """Return a short description of a value of the wrong type."""
    if isinstance(value, list | tuple | dict):
        return "a table of fields" if isinstance(value, dict) else "a list"
    if isinstance(value, str):
        return f"the text “{value[:40].encode(errors='replace').decode()}”"
    if isinstance(value, int) and value.bit_length() > 64:
        return "a huge number"
    return json.dumps(value, default=str)


def create_field_error(predicate: str, *path: str | int) -> FieldError:
    """Return an error with one problem, at `path` below the value that is being read."""
    return FieldError([FieldProblem(path, predicate)])


def _get_child(data: Any, step: str | int) -> Any:
    if isinstance(data, dict):
        return next(
            (value for key, value in data.items() if normalize_term(key[:60]) == normalize_term(str(step))), None
        )
    return data[step] if isinstance(data, list | tuple) and isinstance(step, int) and step < len(data) else None


def format_path(path: FieldPath, data: Any) -> str:
    """Return `path` within the plain `data`, as in `levels #1 › picks #2 “Law” › amount`."""
    text = ""
    for step in path:
        data = _get_child(data, step)
        if isinstance(step, str):
            text += f" › {step[:60]}" if text else step[:60]
        else:
            name = _get_child(data, "name")
            text += f" #{step + 1}" + (f" “{name[:40]}”" if isinstance(name, str) else "")
    return text


def format_file_problems(problems: Sequence[FieldProblem], data: Any) -> str:
    """Return a line for each of the first problems in the file that holds `data`."""
    lines = [
        f"{format_path(problem.path, data) or 'It'} {problem.predicate}" for problem in problems[:MAX_PROBLEMS_SHOWN]
    ]
    if len(problems) > MAX_PROBLEMS_SHOWN:
        lines.append("There are more mistakes after these.")
    return "\n".join(lines).encode(errors="replace").decode()


@contextmanager
def report_paths(data: Any) -> Iterator[None]:
    """Turn a `FieldError` about the plain `data` into an `InputError` that names each field by its path."""
    try:
        yield
    except FieldError as error:
        raise InputError(format_file_problems(error.problems, data)) from None
