"""Between an entry and the text in its form.

Form values are a flat table of text by path, as in "actions.2.dice.base". The value of an optional part is "yes"
while it is there. That of a list of parts is its item keys, which are never reused, so that a removal shifts no path.
A list of names or of picks is JSON, and a name that is still being typed is at the list's path plus `PENDING_SUFFIX`.
"""

import json
import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from honk.app.form_parsing import parse_number
from honk.errors import FieldError, FieldPath
from honk.formats.convert import structure_data
from honk.formats.serialization import dump_json, serialize_entity
from honk.formats.variants import VARIANT_FIELDS
from honk.model.fields import FieldSpec, get_field_specs
from honk.model.limits import MAX_NUMBER
from honk.model.pick import Pick
from honk.text import normalize_name

type Values = Mapping[str, str]
type FieldKind = Literal["text", "prose", "number", "flag", "choice", "names", "numbers", "picks", "part", "parts"]

PENDING_SUFFIX = ".pending"
PLACEHOLDER_NAME = "Unnamed"
MAX_LINE_LENGTH = 1_000


class FormProblem(NamedTuple):
    """A mistake at the form's `path`. One that `is_rule` breaks a rule of the game, and not the format."""

    path: str
    message: str
    is_missing: bool = False
    is_rule: bool = False


def get_field_kind(spec: FieldSpec) -> FieldKind:
    """Return how a form edits a field."""
    match spec.value.kind:
        case "text":
            return "prose" if (spec.value.max_length or 0) > MAX_LINE_LENGTH else "text"
        case "number" | "flag" | "choice" as kind:
            return kind
        case "entity":
            return "part"
        case "list":
            member = spec.value.members[0]
            if member.kind == "entity":
                return "picks" if member.python_type is Pick else "parts"
            return "numbers" if member.kind == "number" else "names"
    raise TypeError(f"The field {spec.name} is a {spec.value.kind}, which has no form control.")


def get_part_class(spec: FieldSpec) -> Any:
    """Return the dataclass of a part, or of the items of a list of parts."""
    return (spec.value.members[0] if spec.value.kind == "list" else spec.value).python_type


def list_form_fields(model_class: type, variant: str = "") -> list[FieldSpec]:
    """Return the fields of `model_class` that a form has, when its `type` is `variant`."""
    variant_keys = VARIANT_FIELDS.get(model_class, {}).get(variant)
    return [
        spec
        for spec in get_field_specs(model_class).values()
        if spec.name != "id" and (variant_keys is None or spec.key in ("type", *variant_keys))
    ]


def find_field_spec(model_class: type, path: str) -> FieldSpec:
    """Return the field at `path` in the form of `model_class`."""
    for name in path.split("."):
        if not name.isdigit():
            spec = get_field_specs(model_class)[name]
            model_class = get_part_class(spec)
    return spec


def format_picks(picks: Collection[Pick]) -> str:
    """Return the form value of a list of picks."""
    return f"[{','.join(map(serialize_entity, picks))}]"


@lru_cache(maxsize=8)
def parse_picks(text: str) -> tuple[Pick, ...]:
    """Return the picks in a form value."""
    return tuple(structure_data(data, Pick) for data in json.loads(text or "[]"))


def format_default(spec: FieldSpec) -> str:
    """Return the form value of a field that was never typed in."""
    is_shown = get_field_kind(spec) in ("number", "choice", "text") and not spec.is_required
    return str(spec.default) if is_shown and spec.default is not None else "yes" if spec.default is True else ""


def format_values(entity: object, prefix: str = "") -> dict[str, str]:
    """Return the form values of a model object."""
    values = {}
    for spec in list_form_fields(type(entity)):
        path, value = prefix + spec.name, getattr(entity, spec.name)
        if value == spec.default:
            continue
        match get_field_kind(spec):
            case "flag":
                values[path] = "yes" if value else ""
            case "names":
                values[path] = dump_json(value)
            case "numbers":
                values[path] = ", ".join(map(str, value))
            case "picks":
                values[path] = format_picks(value)
            case "part":
                values |= {path: "yes", **format_values(value, f"{path}.")}
            case "parts":
                values[path] = " ".join(str(key) for key, _ in enumerate(value, 1))
                for key, item in enumerate(value, 1):
                    values |= format_values(item, f"{path}.{key}.")
            case _:
                values[path] = "" if value is None else str(value)
    return values


def is_flag_set(text: str) -> bool:
    """Return whether a checkbox is checked. It is sent after a hidden field of its name, so that it is never absent."""
    return text.endswith("yes")


def list_added_names(values: Values, path: str) -> list[str]:
    """Return the names of the list at `path`, without any that are still being typed."""
    return list(json.loads(values.get(path) or "[]"))


def list_names(values: Values, path: str) -> list[str]:
    """Return the names of the list at `path`, with those that are still being typed, which commas separate."""
    names = list_added_names(values, path)
    for typed in values.get(path + PENDING_SUFFIX, "").split(","):
        if (key := normalize_name(typed)) and key not in map(normalize_name, names):
            names.append(typed.strip())
    return names


def convert_path(model_class: type, values: Values, field_path: FieldPath) -> str:
    """Return the form's path for a path within an entry. A mistake in one name or pick is marked at its list."""
    path = ""
    steps = iter(field_path)
    for step in steps:
        spec = next(spec for spec in get_field_specs(model_class).values() if spec.key == step)
        path += f".{spec.name}" if path else spec.name
        kind = get_field_kind(spec)
        if kind not in ("part", "parts"):
            break
        model_class = get_part_class(spec)
        if kind == "parts" and isinstance(index := next(steps, None), int):
            path += f".{values[path].split()[index]}"
    return path


class FormParser:
    """Builds a model object from form values. A field that cannot be read gets a stand-in, and a `problems` item."""

    def __init__(self, values: Values) -> None:
        self.values = values
        self.problems: list[FormProblem] = []

    def parse_entity(self, model_class: Any, prefix: str = "") -> Any:
        """Return the instance of `model_class` whose fields' paths start with `prefix`."""
        fields = {}
        for spec in list_form_fields(model_class, self.values.get(f"{prefix}type", "")):
            try:
                value = self._parse_field(spec, prefix + spec.name)
            except FieldError as error:
                self.problems.append(FormProblem(prefix + spec.name, str(error)))
                value = None
            if value is None and spec.is_required:
                value = self._report_missing(spec, prefix + spec.name)
            if value is not None:
                fields[spec.name] = value
        return model_class(**fields)

    def _report_missing(self, spec: FieldSpec, path: str) -> Any:
        if all(problem.path != path for problem in self.problems):
            self.problems.append(FormProblem(path, f"{spec.label} is empty.", is_missing=True))
        if spec.value.range:
            return spec.value.range.minimum
        return spec.value.choices[0] if spec.value.choices else PLACEHOLDER_NAME

    def _parse_field(self, spec: FieldSpec, path: str) -> Any:
        """Return the value at `path`, or None for the field's default."""
        text = self.values.get(path, format_default(spec))
        match get_field_kind(spec):
            case "text":
                return text.strip() if normalize_name(text).strip("-") or not spec.is_required else None
            case "prose":
                return text if text.strip() else None
            case "choice":
                return text or None
            case "flag":
                return is_flag_set(text)
            case "number":
                return parse_number(text, spec.label, *spec.value.range or (-MAX_NUMBER, MAX_NUMBER))
            case "numbers":
                return tuple(parse_number(part, spec.label) for part in re.findall(r"[^\s,;–-]+", text))
            case "names":
                names = list_names(self.values, path)
                return tuple(names) if names or text else None
            case "picks":
                return parse_picks(text)
            case "part":
                is_present = text or not spec.value.is_optional
                return self.parse_entity(get_part_class(spec), f"{path}.") if is_present else None
            case "parts":
                return tuple(self.parse_entity(get_part_class(spec), f"{path}.{key}.") for key in text.split())
