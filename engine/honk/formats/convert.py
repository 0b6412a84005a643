"""Between plain data and the model, with cattrs. This checks types only; `validation` checks the values."""

import dataclasses
from collections.abc import Callable, Collection, Iterator
from functools import cache
from itertools import islice
from typing import Annotated, Any, Literal, cast, get_args, get_origin

from cattrs import BaseValidationError, ClassValidationError, Converter, IterableValidationError, override
from cattrs.cols import homogenous_tuple_structure_factory, mapping_structure_factory
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn

from honk.caching import memoize
from honk.errors import FieldError, FieldPath, FieldProblem
from honk.formats.field_errors import MAX_PROBLEMS_SHOWN, create_field_error, describe_value
from honk.formats.variants import VARIANT_FIELDS
from honk.model.fields import get_field_specs
from honk.model.honour import Roll
from honk.model.limits import Dice, Length
from honk.model.pack import SettingValue
from honk.text import join_words, normalize_term, suggest_name

type Hook = Callable[[Any, Any], Any]

MAX_KEY_LENGTH = 60
_converter = Converter()
_get_origin: Callable[[Any], Any] = get_origin


def normalize_key(key: str) -> str:
    """Return a field's key as the model spells it, however it was typed."""
    return normalize_term(key[:MAX_KEY_LENGTH]).replace("-", "_")


def _structure_number(value: Any, _: object = None) -> int:
    if type(value) is int or (type(value) is float and value.is_integer()):
        return int(value)
    raise create_field_error(f"is {describe_value(value)}; it must be a whole number.")


def _structure_text(value: Any, _: object = None) -> str:
    if not isinstance(value, str):
        raise create_field_error(f"is {describe_value(value)}; it must be text in quotes.")
    return value


def _structure_flag(value: Any, _: object = None) -> bool:
    if not isinstance(value, bool):
        raise create_field_error(f"is {describe_value(value)}; it must be true or false.")
    return value


def _structure_setting(value: Any, _: object = None) -> SettingValue:
    return value if isinstance(value, bool | str) else _structure_number(value)


def structure_choice(value: Any, choices: Collection[str], *path: str) -> str:
    """Return the one of `choices` that `value` spells. Raises `FieldError` at `path` if there is none."""
    if isinstance(value, str) and (choice := normalize_term(value[:MAX_KEY_LENGTH])) in choices:
        return choice
    suggestion = suggest_name(value[:MAX_KEY_LENGTH], choices) if isinstance(value, str) else ""
    predicate = f"is {describe_value(value)}; it must be {join_words(choices, 'or')}. {suggestion}"
    raise create_field_error(predicate.strip(), *path)


@cache
def _get_field_keys(model_class: type) -> dict[str, str]:
    return {field.name: field.metadata.get("key", field.name) for field in dataclasses.fields(model_class)}


def _get_overrides(model_class: type) -> dict[str, Any]:
    return {name: override(rename=key) for name, key in _get_field_keys(model_class).items() if name != key}


def _normalize_fields(model_class: type, data: Any) -> dict[str, Any]:
    """Match keys as people type them, drop nulls, and refuse keys that mean nothing here."""
    if not isinstance(data, dict):
        raise create_field_error(f"is {describe_value(data)}; it must be a table of fields.")
    fields: dict[str, Any] = {}
    for typed_key, value in data.items():
        if (key := normalize_key(typed_key)) in fields:
            raise create_field_error("is given twice. Keep one.", typed_key)
        fields[key] = value
    known_keys: Collection[str] = _get_field_keys(model_class).values()
    if (variants := VARIANT_FIELDS.get(model_class)) and "type" in fields:
        fields["type"] = structure_choice(fields["type"], variants, "type")
        known_keys = ("type", *variants[fields["type"]])
    fields.pop("$schema", None)
    if unknown_keys := [key for key in fields if key not in known_keys]:
        raise _UnknownKeysError(unknown_keys, known_keys)
    return {key: value for key, value in fields.items() if value is not None}


class _UnknownKeysError(Exception):
    """Worded only if it is among the problems that are shown, since each key needs a suggestion."""

    def __init__(self, unknown_keys: list[str], known_keys: Collection[str]) -> None:
        self.unknown_keys, self.known_keys = unknown_keys, known_keys


def _create_entity_hook(model_class: type) -> Hook:
    @cache  # generated on first use: most files have only some kinds of entry
    def get_generated_hook() -> Hook:
        return cast("Hook", make_dict_structure_fn(model_class, _converter, **_get_overrides(model_class)))

    return lambda data, _: get_generated_hook()(_normalize_fields(model_class, data), model_class)


def _create_entity_unstructure_hook(model_class: type) -> Callable[[Any], Any]:
    @cache
    def get_generated_hook() -> Callable[[Any], Any]:
        return make_dict_unstructure_fn(
            model_class, _converter, _cattrs_omit_if_default=True, **_get_overrides(model_class)
        )

    return lambda entity: get_generated_hook()(entity)


@memoize(128)
def _unstructure_entities(entities: tuple[object, ...]) -> list[Any]:
    """An edit leaves most lists as they are, so their data is shared between results, and must not be mutated."""
    return list(map(_converter.unstructure, entities))


def _is_entity_list(hint: Any) -> bool:
    return get_origin(hint) is tuple and dataclasses.is_dataclass(get_args(hint)[0])


def _create_annotated_hook(annotated: Any) -> Hook:
    base, *markers = get_args(annotated)
    base_hook = _converter.get_structure_hook(base)
    lengths = [marker.maximum for marker in markers if isinstance(marker, Length)]
    if _get_origin(base) is not tuple or not lengths:
        return lambda value, _: base_hook(value, base)

    def structure_list(value: Any, _: Any) -> Any:
        if isinstance(value, list) and len(value) > lengths[-1]:  # refused before its entries are read
            raise create_field_error(f"has {len(value):,} entries; the maximum is {lengths[-1]:,}.")
        return base_hook(value, base)

    return structure_list


def _create_collection_hook(collection: Any) -> Hook:
    """cattrs would take any iterable for a list, and so read "abc" as three names."""
    is_list = _get_origin(collection) is tuple
    base_hook = (homogenous_tuple_structure_factory if is_list else mapping_structure_factory)(collection, _converter)

    def structure_collection(value: Any, _: Any) -> Any:
        if not isinstance(value, list | tuple if is_list else dict):
            raise create_field_error(
                f"is {describe_value(value)}; it must be a {'list' if is_list else 'table of fields'}."
            )
        items: Any = value
        return base_hook(
            items if is_list else {key: item for key, item in items.items() if item is not None}, collection
        )

    return structure_collection


def _structure_roll(value: Any, _: Any) -> Any:
    return (
        _converter.structure(value, cast("Any", Dice)) if isinstance(value, list | tuple) else _structure_number(value)
    )


_converter.register_structure_hook(int, _structure_number)
_converter.register_structure_hook(str, _structure_text)
_converter.register_structure_hook(bool, _structure_flag)
_converter.register_structure_hook(SettingValue, _structure_setting)
_converter.register_structure_hook(Roll | None, _structure_roll)
_converter.register_structure_hook_func(
    lambda hint: _get_origin(hint) is Literal, lambda value, hint: structure_choice(value, get_args(hint))
)
_converter.register_structure_hook_factory(lambda hint: _get_origin(hint) is Annotated, _create_annotated_hook)
_converter.register_structure_hook_factory(lambda hint: _get_origin(hint) in (tuple, dict), _create_collection_hook)
_converter.register_structure_hook_factory(dataclasses.is_dataclass, _create_entity_hook)
_converter.register_unstructure_hook_factory(dataclasses.is_dataclass, _create_entity_unstructure_hook)
_converter.register_unstructure_hook_func(_is_entity_list, _unstructure_entities)


def _iterate_problems(error: BaseException, path: FieldPath, label: str) -> Iterator[FieldProblem]:
    match error:
        case ClassValidationError():
            noted_fields, others = error.group_exceptions()
            for inner, field_note in noted_fields:
                spec = get_field_specs(error.cl)[field_note.name]
                yield from _iterate_problems(inner, (*path, spec.key), spec.label)
            for inner in others:
                yield from _iterate_problems(inner, path, label)
        case IterableValidationError():
            noted_items, others = error.group_exceptions()
            for inner, item_note in noted_items:
                yield from _iterate_problems(inner, (*path, item_note.index), label)
            for inner in others:
                yield from _iterate_problems(inner, path, label)
        case _UnknownKeysError():
            for key in error.unknown_keys:
                fix = suggest_name(key, error.known_keys) or f"The fields here are {join_words(error.known_keys)}."
                yield FieldProblem((*path, key), f"is not a known field. {fix}", key)
        case KeyError():
            yield FieldProblem(path, "is missing.", label)
        case FieldError():
            yield from (FieldProblem((*path, *problem.path), problem.predicate, label) for problem in error.problems)
        case _:
            raise error


def structure_data[T](data: Any, model_class: type[T]) -> T:
    """Return plain `data` as an instance of `model_class`. Raises `FieldError` with the path of each wrong type."""
    try:
        return _converter.structure(data, model_class)
    except (BaseValidationError, FieldError, _UnknownKeysError) as error:
        raise FieldError(list(islice(_iterate_problems(error, (), ""), MAX_PROBLEMS_SHOWN + 1))) from None


def unstructure_entity(entity: object) -> dict[str, Any]:
    """Return a model object as plain data, without the fields that have their defaults. Its lists are shared."""
    return cast("dict[str, Any]", _converter.unstructure(entity))


def unstructure_value(value: object) -> Any:
    """Return the value of any model field as plain data."""
    return _converter.unstructure(value)
