"""The values of model fields in words, and what differs between two of them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import is_dataclass
from typing import Any, NamedTuple

from honk.model.character import Attempt
from honk.model.fields import get_field_specs
from honk.model.pack import Slot
from honk.model.pick import Pick
from honk.model.talent import TalentAction
from honk.rulebook.book import Rulebook
from honk.rules.picks import PICK_KINDS
from honk.rules.slots import describe_slot
from honk.views.formatting import format_setting

MAX_INLINE_TEXT_LENGTH = 120
_HIDDEN_FIELDS = ("id", "sequence", "category_size", "unskilled", "character", "log")
_PAYER_LABELS = {"points": "", "free": "free point", "class": "class choice", "gm": "from the GM"}


class Difference(NamedTuple):
    """One thing that changes, with a line of `details` for each of its parts that does."""

    title: str
    details: tuple[str, ...] = ()


def _format_pick(pick: Pick, book: Rulebook) -> str:
    kind = PICK_KINDS.get(pick.type)
    details = [
        _PAYER_LABELS[pick.payer],
        pick.skill and f"under {pick.skill}",
        "minor limitation" if pick.minor else "",
        "" if pick.roll is None else f"rolled {pick.roll}",
        "" if pick.cost is None else f"price {pick.cost}",
        "" if pick.pool is None else f"pool {pick.pool}",
        *(f"“{text}”" for text in (pick.why, pick.text) if text),
    ]
    title = kind.format_title(pick, book) if kind else pick.name
    return f"{title} ({', '.join(filter(None, details))})" if any(details) else title


def list_field_values(entity: Any, book: Rulebook, *omitted_names: str) -> list[str]:
    """Return a line for each field of `entity` that does not have its default."""
    return [
        f"{field.label}: {format_value(value, book)}"
        for name, field in get_field_specs(type(entity)).items()
        if (value := getattr(entity, name)) != field.default and name not in (*_HIDDEN_FIELDS, *omitted_names)
    ]


def format_value(value: Any, book: Rulebook) -> str:
    """Return the value of any model field, in full."""
    match value:
        case None | "" | ():
            return "none"
        case str():
            return f"“{value}”"
        case Pick():
            return _format_pick(value, book)
        case Slot():
            return describe_slot(value, book)
        case Attempt():
            return f"{value.name or 'an attribute'}, {'not rolled' if value.roll is None else f'rolled {value.roll}'}"
        case tuple():
            return ", ".join(format_value(item, book) for item in value)
        case dict():
            return ", ".join(f"{key} {item}" for key, item in value.items()) or "none"
        case _ if is_dataclass(value):
            return f"({'; '.join(list_field_values(value, book)) or 'nothing set'})"
    return format_setting(value)


def _compare_items(label: str, before: list[str], after: list[str]) -> list[str]:
    added, removed = Counter(after) - Counter(before), Counter(before) - Counter(after)
    lines = [f"{label}: removes {item}" for item in removed.elements()]
    lines += (f"{label}: adds {item}" for item in added.elements())
    return lines or ([f"{label}: the same, arranged differently"] if before != after else [])


def _compare_texts(label: str, before: str, after: str) -> list[str]:
    """A long text is compared line by line, so that a change is shown wherever in it it is."""
    is_short = max(len(before), len(after)) <= MAX_INLINE_TEXT_LENGTH
    if is_short and "\n" not in before + after:
        return [f"{label}: {f'“{before}”' if before else 'none'} → {f'“{after}”' if after else 'none'}"]
    old_lines, new_lines = ([f"“{line}”" for line in text.split("\n") if line.strip()] for text in (before, after))
    return _compare_items(label, old_lines, new_lines) or [f"{label}: only blank lines change"]


def _compare_actions(
    before: tuple[TalentAction, ...], after: tuple[TalentAction, ...], book: Rulebook
) -> Iterator[str]:
    old_actions, new_actions = ({action.name: action for action in actions} for actions in (before, after))
    for name in old_actions | new_actions:
        if name in old_actions and name in new_actions:
            yield from compare_values(name, old_actions[name], new_actions[name], book)
        else:
            verb, action = ("adds", new_actions[name]) if name in new_actions else ("removes", old_actions[name])
            details = "; ".join(list_field_values(action, book, "name"))
            yield f"Actions: {verb} {name}" + (f" ({details})" if details else "")


def compare_fields(before: Any, after: Any, book: Rulebook, *omitted_names: str) -> list[str]:
    """Return a line for each thing that differs between two model objects of one class."""
    return [
        line
        for name, field in get_field_specs(type(after)).items()
        if name not in (*_HIDDEN_FIELDS, *omitted_names)
        for line in compare_values(field.label, getattr(before, name), getattr(after, name), book)
    ]


def compare_values(label: str, before: Any, after: Any, book: Rulebook) -> list[str]:
    """Return lines that give the old and the new value of each part of the field `label` that differs."""
    if before == after:
        return []
    if isinstance(before, str) and isinstance(after, str):
        return _compare_texts(label, before, after)
    if isinstance(before, tuple) and isinstance(after, tuple):
        first_item = (*before, *after)[0]
        if isinstance(first_item, TalentAction):
            return list(_compare_actions(before, after, book))
        if not isinstance(first_item, int):
            return _compare_items(label, *([format_value(item, book) for item in items] for items in (before, after)))
    if type(before) is type(after) and is_dataclass(after) and not isinstance(after, Pick | Slot | Attempt):
        return [f"{label} › {line}" for line in compare_fields(before, after, book)]
    return [f"{label}: {format_value(before, book)} → {format_value(after, book)}"]
