"""The form fields of a pick."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from honk.formats.suggestions import load_suggestions
from honk.model.fields import get_field_specs
from honk.model.pick import Pick
from honk.rulebook.book import Rulebook
from honk.rules.picks import PICK_KINDS


class PickField(NamedTuple):
    """One control. A text field's `suggestions` are offered as one types."""

    name: str
    label: str
    control: Literal["text", "number", "prose", "select", "checkbox"]
    value: str
    hint: str = ""
    options: Sequence[tuple[str, str]] = ()
    suggestions: Sequence[str] = ()


def format_pick_values(pick: Pick) -> dict[str, str]:
    """Return the fields of `pick` as a form's texts."""
    values = {name: getattr(pick, name) for name in get_field_specs(Pick)}
    return {name: "" if value is None or value is False else str(value) for name, value in values.items()}


def _list_name_suggestions(pick_type: str, book: Rulebook) -> Sequence[str]:
    suggestions = load_suggestions(book)
    names_by_type: dict[str, Sequence[str]] = {
        "specialty": [specialty.name for specialty in suggestions.specialties.values()],
        "craft": suggestions.crafts,
        "vocation": suggestions.vocations,
        "magic": suggestions.styles,
    }
    return names_by_type.get(pick_type, ())


def _create_select(field: PickField, label: str, empty_label: str, options: Mapping[str, str]) -> PickField:
    current = {field.value: field.value} if field.value and field.value not in options else {}
    return field._replace(label=label, control="select", options=list({"": empty_label, **current, **options}.items()))


def create_pick_field(pick_type: str, name: str, value: str, book: Rulebook) -> PickField:
    """Return the control for the field `name` of a pick of `pick_type`."""
    spec, kind = get_field_specs(Pick)[name], PICK_KINDS[pick_type]
    field = PickField(name, spec.label, "text", value, spec.hint)
    if name == "skill" or (name == "name" and kind.name_section == "skills" and kind.is_stackable):
        skills = {skill.name: skill.name for skill in book.skills.values()}
        return _create_select(field._replace(value=book.get_skill_name(value)), "Skill", "Choose", skills)
    if name == "name":
        label = kind.name_label or kind.label
        if choices := kind.list_name_choices(book):
            key = kind.get_key(Pick(pick_type, value), book)
            return _create_select(field._replace(value=key), label, "Choose", choices)
        return field._replace(label=label, suggestions=_list_name_suggestions(pick_type, book))
    if name == "amount" and kind.has_signed_amount:
        return field._replace(label="By", hint="as in: -2")  # a phone's number pad has no minus sign
    if name == "cost" and (price_range := kind.get_price_range(book)):
        return field._replace(control="number", hint=f"{price_range.minimum}–{price_range.maximum}")
    if name == "text":
        return field._replace(control="prose")
    if spec.value.kind == "number":
        return field._replace(control="number", hint="1" if name in ("amount", "level") else "")
    return field._replace(control="checkbox") if spec.value.kind == "flag" else field
