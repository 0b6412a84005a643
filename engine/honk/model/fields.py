"""The fields of a model class, as validation, the schemas, the editor's forms and renames read them."""

import dataclasses
from collections.abc import Iterator
from types import NoneType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from honk.model.limits import Label, Length, Range, Reference, Syntax
from honk.model.merging import Merge, Scope

type ValueKind = Literal["text", "number", "flag", "choice", "list", "table", "entity", "union"]

_SCALAR_KINDS: dict[type, ValueKind] = {str: "text", int: "number", bool: "flag"}


class ValueSpec(NamedTuple):
    """A field's type, with its annotations unpacked."""

    kind: ValueKind
    python_type: Any = None
    is_optional: bool = False
    range: Range | None = None
    max_length: int | None = None
    syntax: str = ""
    references: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()
    members: tuple[ValueSpec, ...] = ()  # a list's item, a table's value, or a union's alternatives


class FieldSpec(NamedTuple):
    """One field of a model class. `key` is its name in files."""

    name: str
    key: str
    label: str
    hint: str
    default: Any
    value: ValueSpec
    annotation: Any
    merge: Merge | None
    scope: Scope

    @property
    def is_required(self) -> bool:
        """Whether a file must give this field."""
        return self.default is dataclasses.MISSING


def _describe_value(annotation: Any) -> ValueSpec:
    origin: Any = get_origin(annotation)
    arguments = get_args(annotation)
    if origin is Annotated:
        spec = _describe_value(arguments[0])
        for marker in arguments[1:]:
            match marker:
                case Range():
                    spec = spec._replace(range=marker)
                case Length():
                    spec = spec._replace(max_length=marker.maximum)
                case Syntax():
                    spec = spec._replace(syntax=marker.name)
                case Reference():
                    spec = spec._replace(references=marker.kinds)
        return spec
    if origin is Union:
        members = tuple(_describe_value(argument) for argument in arguments if argument is not NoneType)
        spec = members[0] if len(members) == 1 else ValueSpec("union", members=members)
        return spec._replace(is_optional=NoneType in arguments)
    if origin is Literal:
        return ValueSpec("choice", choices=arguments)
    if origin is tuple:
        return ValueSpec("list", members=(_describe_value(arguments[0]),))
    if origin is dict:
        return ValueSpec("table", members=(_describe_value(arguments[1]),))
    return ValueSpec(_SCALAR_KINDS.get(annotation, "entity"), annotation)


def _describe_fields(model_class: Any) -> Iterator[FieldSpec]:
    for field in dataclasses.fields(model_class):
        markers = getattr(field.type, "__metadata__", ())
        label = next((marker for marker in reversed(markers) if isinstance(marker, Label)), Label(""))
        default = field.default if field.default_factory is dataclasses.MISSING else field.default_factory()
        text = label.text or field.name.replace("_", " ").capitalize()
        key = field.metadata.get("key", field.name)
        merge = next((marker for marker in markers if isinstance(marker, Merge)), None)
        scope = next((marker for marker in markers if isinstance(marker, Scope)), Scope.SHARED)
        value = _describe_value(field.type)
        yield FieldSpec(field.name, key, text, label.hint, default, value, field.type, merge, scope)


_FIELD_SPECS: dict[type, dict[str, FieldSpec]] = {}


def get_field_specs(model_class: Any) -> dict[str, FieldSpec]:
    """Return the fields of a model dataclass, by attribute name."""
    if model_class not in _FIELD_SPECS:
        _FIELD_SPECS[model_class] = {spec.name: spec for spec in _describe_fields(model_class)}
    return _FIELD_SPECS[model_class]
