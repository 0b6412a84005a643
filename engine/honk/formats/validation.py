"""The one check of values, for everything that is read and everything that is written."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from honk.caching import memoize
from honk.errors import FieldError, FieldProblem
from honk.formats.cross_field_validation import CROSS_FIELD_CHECKS
from honk.formats.field_errors import MAX_PROBLEMS_SHOWN, describe_value
from honk.formats.rulebook import load_published_book
from honk.model.dice import parse_dice_expression
from honk.model.fields import ValueSpec, get_field_specs
from honk.model.pack import SettingValue
from honk.rulebook.book import SettingSpec
from honk.rulebook.settings import TABLE_SECTIONS
from honk.text import join_words, suggest_name

MAX_TABLE_KEY_LENGTH = 1_000
_SURROGATE = re.compile("[\ud800-\udfff]")
_PATTERNS = {
    "id": (r"[A-Za-z0-9_-]+", "it may have only letters, digits, hyphens and underscores"),
    "portrait": (r"data:image/jpeg;base64,[A-Za-z0-9+/]+=*", "it must be a JPEG image in a data: address"),
}


def _check_range(value: int, minimum: int, maximum: int) -> Iterator[str]:
    if not minimum <= value <= maximum:
        bound = f"minimum is {minimum:,}" if value < minimum else f"maximum is {maximum:,}"
        yield f"is {describe_value(value) if value.bit_length() > 64 else format(value, ',')}; the {bound}."


def _check_text(text: str, max_length: int | None, syntax: str = "") -> Iterator[str]:
    if max_length is not None and len(text) > max_length:
        yield f"has {len(text):,} characters; the maximum is {max_length:,}."
    elif not text.isascii() and _SURROGATE.search(text):
        yield "holds half of a character, so the text is damaged."
    elif syntax == "dice" and text:
        try:
            parse_dice_expression(text)
        except FieldError as error:
            yield error.problems[0].predicate
    elif syntax in _PATTERNS and text and not re.fullmatch(_PATTERNS[syntax][0], text):
        yield f"is {describe_value(text)}; {_PATTERNS[syntax][1]}."


def check_setting(spec: SettingSpec, value: SettingValue) -> Iterator[str]:
    """Yield the predicate of each thing that is wrong with `value` for a price or a switch."""
    if type(value) is not type(spec.default):
        expected = {bool: "true or false", int: "a whole number", str: "text in quotes"}[type(spec.default)]
        yield f"is {describe_value(value)}; it must be {expected}."
    elif isinstance(value, str):
        if not spec.choices:
            yield from _check_text(value or " ", None, "dice")
        elif value not in spec.choices:
            yield f"is {describe_value(value)}; it must be {join_words(spec.choices, 'or')}."
    elif not isinstance(value, bool):
        yield from _check_range(value, spec.minimum, spec.maximum)


def _check_settings(section: str, values: dict[str, SettingValue]) -> Iterator[FieldProblem]:
    book = load_published_book()
    for key, value in values.items():
        if spec := book.setting_specs.get((section, key)):
            yield from (FieldProblem((key,), predicate, spec.label) for predicate in check_setting(spec, value))
        else:
            known_keys = book.get_section(section)
            fix = suggest_name(key, known_keys) or f"The fields here are {join_words(known_keys)}."
            yield FieldProblem((key,), f"is not a known field. {fix}", key)


def _prefix_problems(step: str | int, problems: Iterable[FieldProblem], label: str = "") -> Iterator[FieldProblem]:
    return (FieldProblem((step, *problem.path), problem.predicate, problem.label or label) for problem in problems)


def _check_collection(value: Any, spec: ValueSpec) -> Iterator[FieldProblem]:
    [member] = spec.members
    if spec.max_length is not None and len(value) > spec.max_length:
        yield FieldProblem((), f"has {len(value):,} entries; the maximum is {spec.max_length:,}.")
    elif spec.syntax == "metadata":  # changes with every edit, so it is checked as one text
        yield from (FieldProblem((), predicate) for predicate in _check_text("".join([*value, *value.values()]), None))
    elif spec.syntax in TABLE_SECTIONS:
        yield from _check_settings(spec.syntax, value)
    elif member.kind == "entity" and spec.kind == "list":
        for index, problems in enumerate(map(find_problems, value)):
            if problems:
                yield from _prefix_problems(index, problems)
    elif spec.kind == "list":
        for index, item in enumerate(value):
            yield from _prefix_problems(index, _check_value(item, member))
    else:
        for key, item in value.items():
            yield from (FieldProblem((key,), predicate) for predicate in _check_text(key, MAX_TABLE_KEY_LENGTH))
            yield from _prefix_problems(key, _check_value(item, member))


def _check_value(value: Any, spec: ValueSpec) -> list[FieldProblem]:
    match spec.kind:
        case _ if value is None:
            return []
        case "text":
            return [FieldProblem((), predicate) for predicate in _check_text(value, spec.max_length, spec.syntax)]
        case "number" if spec.range:
            return [FieldProblem((), predicate) for predicate in _check_range(value, *spec.range)]
        case "choice" if value not in spec.choices:
            return [FieldProblem((), f"is {describe_value(value)}; it must be {join_words(spec.choices, 'or')}.")]
        case "entity":
            return find_problems(value)
        case "list" | "table":
            return list(islice(_check_collection(value, spec), MAX_PROBLEMS_SHOWN + 1))
        case "union":
            return _check_value(
                value, next(item for item in spec.members if (item.kind == "list") == isinstance(value, tuple))
            )
    return []


# An edit shares all of its unchanged parts with the previous value, so only the changed ones are checked again.
@memoize(8_192)
def find_problems(entity: object) -> list[FieldProblem]:
    """Return the first mistakes in a model object and in all that it holds."""
    problems: list[FieldProblem] = []
    specs = get_field_specs(type(entity))
    for spec in specs.values():
        value = getattr(entity, spec.name)
        if value is not spec.default and (value_problems := _check_value(value, spec.value)):
            problems += _prefix_problems(spec.key, value_problems, spec.label)
    if not problems and (check_fields := CROSS_FIELD_CHECKS.get(type(entity))):
        labels: dict[object, str] = {spec.key: spec.label for spec in specs.values()}
        for problem in islice(check_fields(entity), MAX_PROBLEMS_SHOWN + 1):
            problems.append(problem._replace(label=problem.label or labels.get(problem.path[0], "")))
    return problems


def validate_entity[T](entity: T) -> T:
    """Return `entity`. Raises `FieldError` if a value in it is past a limit, or its fields disagree."""
    if problems := find_problems(entity):
        raise FieldError(problems)
    return entity


def replace_validated[T](entity: T, **changes: Any) -> T:
    """Return `dataclasses.replace(entity, **changes)`, validated."""
    instance: Any = entity
    replaced: T = replace(instance, **changes)
    return validate_entity(replaced)
