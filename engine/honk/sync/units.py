"""A model object as units: the values that merge independently, each at a path such as `play/damage`.

The `Merge` strategy in a field's annotation selects a `FieldSplitter`. A value equal to its default has no unit.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import MISSING, replace
from functools import cache
from typing import Any, NamedTuple, get_args

from honk.model.character import Grant, Level
from honk.model.fields import FieldSpec, get_field_specs
from honk.model.merging import Merge, Scope
from honk.model.pack import Pack, Packs
from honk.rulebook.embedded_packs import NAMED_SECTIONS, add_packs
from honk.rulebook.settings import derive_entry_id, get_pack_section, get_settings, replace_settings
from honk.text import normalize_name

type Units = dict[str, Any]  # values by path


class UnitSpec(NamedTuple):
    """The unit at `path`, or if that ends in "/" the units whose paths add a key to it.

    Attributes:
        merge: REGISTER, LATEST, COMPLETION, TEXT, COUNTER, or MAP for an entry.
        value_type: The type of the unit's value.
        is_removable: Whether the unit is deleted when it leaves the object. Any other is reset to `default`.
    """

    path: str
    field: FieldSpec
    merge: Merge
    value_type: Any
    scope: Scope
    default: Any = None
    is_removable: bool = False


class FieldSplitter:
    """Splits one field into units and assembles it again. This base class keeps the value whole."""

    def __init__(self, field: FieldSpec, parent_path: str, parent_scope: Scope) -> None:
        self.field, self.path, self.scope = field, parent_path + field.key, parent_scope | field.scope
        self.specs = list(self.list_specs())

    def create_spec(self, suffix: str, merge: Merge, value_type: Any, **options: Any) -> UnitSpec:
        """Return the spec of a unit whose path is the field's with `suffix`."""
        return UnitSpec(self.path + suffix, self.field, merge, value_type, self.scope)._replace(**options)

    def list_specs(self) -> Iterable[UnitSpec]:
        """Return the specs of the field's units."""
        assert self.field.merge
        default = None if self.field.default is MISSING else self.field.default
        default = 0 if self.field.merge is Merge.COUNTER else default
        return [self.create_spec("", self.field.merge, self.field.annotation, default=default)]

    def split_value(self, value: Any) -> Units:
        """Return the units of the field's `value`."""
        return {} if value == self.specs[0].default else {self.path: value}

    def split_changes(self, before: Any, after: Any) -> tuple[Units, Units]:
        """Return the units of two values of the field. Those that are the same in both may be left out."""
        return self.split_value(before), self.split_value(after)

    def assemble_value(self, units: Units, template: Any) -> Any:
        """Return the field's value from `units`. What belongs to no unit comes from the value `template`."""
        return units.get(self.path, self.specs[0].default)

    def select_keyed_units(self, units: Units, prefix: str = "") -> Units:
        """Return the `units` under `prefix`, by default the field's own, by their keys."""
        prefix = prefix or f"{self.path}/"
        return {path.removeprefix(prefix): value for path, value in units.items() if path.startswith(prefix)}


class TableSplitter(FieldSplitter):
    """A register for each key of a dict. A count of 0 is the same as a missing key."""

    def list_specs(self) -> Iterable[UnitSpec]:
        value_type = get_args(get_args(self.field.annotation)[0])[1]
        bounds = self.field.value.members[0].range
        default = 0 if bounds and bounds.minimum == 0 else None
        return [self.create_spec("/", Merge.REGISTER, value_type, default=default)]

    def split_value(self, value: Mapping[str, Any]) -> Units:
        return {f"{self.path}/{key}": item for key, item in value.items() if item != self.specs[0].default}

    def assemble_value(self, units: Units, template: Any) -> Any:
        return self.select_keyed_units(units)


class SetSplitter(FieldSplitter):
    """A unit for each name in a list."""

    def list_specs(self) -> Iterable[UnitSpec]:
        return [self.create_spec("/", Merge.LATEST, bool, is_removable=True)]

    def split_value(self, value: Iterable[str]) -> Units:
        return {f"{self.path}/{name}": True for name in value}

    def assemble_value(self, units: Units, template: Any) -> Any:
        return tuple(self.select_keyed_units(units))


def _index_entries(splitter: MapSplitter, entries: tuple[Any, ...]) -> Units:
    """Entries with an id claim theirs first. A repeated id gets a number."""
    paths: dict[int, str] = {}
    occurrences: dict[str, int] = {}
    for index in sorted(range(len(entries)), key=lambda index: not getattr(entries[index], "id", "")):
        path = base_path = f"{splitter.path}/{splitter.get_entry_id(entries[index])}"
        while path in occurrences:
            occurrences[base_path] += 1
            path = f"{base_path[: len(splitter.path) + 33]}_{occurrences[base_path]}"
        occurrences[path], paths[index] = 1, path
    return {paths[index]: entry for index, entry in enumerate(entries)}


class MapSplitter(FieldSplitter):
    """A unit for each entry of a list, whose key is its id."""

    def list_specs(self) -> Iterable[UnitSpec]:
        return [self.create_spec("/", Merge.MAP, self.field.value.members[0].python_type, is_removable=True)]

    def get_entry_id(self, entry: Any) -> str:
        """Return the id of `entry`, which is derived from its name if it has none."""
        entry_id: str = getattr(entry, "id", "")
        return entry_id or (derive_entry_id(self.field.key, entry) if hasattr(entry, "name") else "entry")

    def split_value(self, value: tuple[Any, ...]) -> Units:
        return _index_entries(self, value) if value else {}

    def assemble_value(self, units: Units, template: Any) -> Any:
        entries = [
            entry if self.get_entry_id(entry) == key or not hasattr(entry, "id") else replace(entry, id=key)
            for key, entry in self.select_keyed_units(units).items()
        ]
        if "sequence" in get_field_specs(self.specs[0].value_type):
            entries.sort(key=lambda entry: (entry.sequence, entry.id))
        return tuple(entries)


class FieldsSplitter(FieldSplitter):
    """The units of a nested object's own fields, and if None differs from empty, a unit for its presence."""

    def list_specs(self) -> Iterable[UnitSpec]:
        self.model_class = self.field.value.python_type
        self.children = _create_splitters(self.model_class, f"{self.path}/", self.scope)
        self.is_optional = self.field.merge is Merge.OPTIONAL_FIELDS
        if self.is_optional:
            yield self.create_spec("", Merge.LATEST, bool, default=False, scope=Scope.SHARED)
        yield from (spec for child in self.children for spec in child.specs)

    def split_value(self, value: Any) -> Units:
        if value is None:
            return {}
        return ({self.path: True} if self.is_optional else {}) | _split_fields(self.children, value)

    def split_changes(self, before: Any, after: Any) -> tuple[Units, Units]:
        if before is None or after is None:
            return super().split_changes(before, after)
        return _split_changed_fields(self.children, before, after)

    def assemble_value(self, units: Units, template: Any) -> Any:
        empty = self.model_class()
        value = _assemble_fields(self.children, units, template or empty)
        is_present = self.path in units if self.is_optional else template is not None
        return value if is_present or value != empty else None


class LevelsSplitter(FieldSplitter):
    """Whether there are levels at all, each level's own choices, and each grant."""

    GRANT_PREFIX = "grants/"

    def list_specs(self) -> Iterable[UnitSpec]:
        return [
            self.create_spec("", Merge.LATEST, bool, default=False),
            self.create_spec("/", Merge.REGISTER, Level, default=Level()),
            UnitSpec(self.GRANT_PREFIX, self.field, Merge.MAP, Grant, Scope.AWARDED, is_removable=True),
        ]

    def split_value(self, value: tuple[Level, ...] | None) -> Units:
        units: Units = {} if value is None else {self.path: True}
        for number, level in enumerate(value or (), 1):
            if grants := {self.GRANT_PREFIX + pick.id: Grant(number, pick) for pick in level.picks if pick.id}:
                level = replace(level, picks=tuple(pick for pick in level.picks if not pick.id))
            if level.picks or level.attribute:
                units[f"{self.path}/{number}"] = level
            units |= grants
        return units

    def assemble_value(self, units: Units, template: Any) -> Any:
        levels = {number: units.get(f"{self.path}/{number}", Level()) for number in range(1, 10)}
        for grant in self.select_keyed_units(units, self.GRANT_PREFIX).values():
            level = levels.get(grant.level, Level())
            levels[grant.level] = replace(level, picks=(*level.picks, grant.pick))
        assembled = list(levels.values())
        while assembled and assembled[-1] == Level():
            assembled.pop()
        return tuple(assembled) if assembled or self.path in units else None


class RulesSplitter(FieldSplitter):
    """A register for the embedded house rules, a unit for each class, talent and spell, and each pack's revision.

    Those entries are embedded when a character names them, which is no change of its rules.
    """

    REVISION_PREFIX = "revisions/"

    def list_specs(self) -> Iterable[UnitSpec]:
        return [
            self.create_spec("", Merge.REGISTER, Packs, default=()),
            self.create_spec("/", Merge.LATEST, Pack, is_removable=True),
            UnitSpec(self.REVISION_PREFIX, self.field, Merge.LATEST, int, self.scope, is_removable=True),
        ]

    def _get_revision_path(self, pack: Pack) -> str:
        return self.REVISION_PREFIX + (pack.id or normalize_name(pack.name))

    def split_value(self, value: tuple[Pack, ...]) -> Units:
        units: Units = {}
        for pack in value:
            header = replace(pack, revision=0)
            rules = {setting: item for setting, item in get_settings(pack).items() if setting[0] not in NAMED_SECTIONS}
            if rules:
                units[self.path] = (*units.get(self.path, ()), replace_settings(header, rules))
            for section in NAMED_SECTIONS:
                for key, entry in get_pack_section(pack, section).items():
                    units[f"{self.path}/{section}/{key}"] = replace_settings(header, {(section, key): entry})
            if pack.revision:
                units[self._get_revision_path(pack)] = pack.revision
        return units

    def assemble_value(self, units: Units, template: Any) -> Any:
        packs = add_packs(units.get(self.path, ()), self.select_keyed_units(units).values())
        ordered = sorted(packs, key=lambda pack: not pack.example)
        return tuple(replace(pack, revision=units.get(self._get_revision_path(pack), 0)) for pack in ordered)


# A strategy that is not here has no units: `honk.sync.merge` combines such a field's values directly.
SPLITTER_CLASSES: dict[Merge | None, type[FieldSplitter]] = {
    Merge.REGISTER: FieldSplitter,
    Merge.LATEST: FieldSplitter,
    Merge.COMPLETION: FieldSplitter,
    Merge.TEXT: FieldSplitter,
    Merge.COUNTER: FieldSplitter,
    Merge.TABLE: TableSplitter,
    Merge.SET: SetSplitter,
    Merge.MAP: MapSplitter,
    Merge.FIELDS: FieldsSplitter,
    Merge.OPTIONAL_FIELDS: FieldsSplitter,
    Merge.LEVELS: LevelsSplitter,
    Merge.RULES: RulesSplitter,
}


def _create_splitters(model_class: Any, path: str, scope: Scope) -> list[FieldSplitter]:
    splitters = []
    for field in get_field_specs(model_class).values():
        if field.merge is None:
            raise TypeError(f"{model_class.__name__}.{field.name} has no Merge strategy in its annotation.")
        if splitter_class := SPLITTER_CLASSES.get(field.merge):
            splitters.append(splitter_class(field, path, scope))
    return splitters


_SPLITTERS: dict[type, list[FieldSplitter]] = {}


def _get_splitters(model_class: type) -> list[FieldSplitter]:
    if model_class not in _SPLITTERS:
        _SPLITTERS[model_class] = _create_splitters(model_class, "", Scope.SHARED)
    return _SPLITTERS[model_class]


def _split_fields(splitters: list[FieldSplitter], entity: Any) -> Units:
    units: Units = {}
    for splitter in splitters:
        units |= splitter.split_value(getattr(entity, splitter.field.name))
    return units


def _split_changed_fields(splitters: list[FieldSplitter], before: Any, after: Any) -> tuple[Units, Units]:
    old_units: Units = {}
    new_units: Units = {}
    for splitter in splitters:
        old_value, new_value = getattr(before, splitter.field.name), getattr(after, splitter.field.name)
        if old_value is not new_value:
            old_part, new_part = splitter.split_changes(old_value, new_value)
            old_units |= old_part
            new_units |= new_part
    return old_units, new_units


def _assemble_fields(splitters: list[FieldSplitter], units: Units, template: Any) -> Any:
    """A field whose units are those of `template` keeps its identity, and so what is cached for it."""
    changes = {}
    for splitter in splitters:
        current = getattr(template, splitter.field.name)
        value = splitter.assemble_value(units, current)
        if list(splitter.split_value(value).items()) != list(splitter.split_value(current).items()):
            changes[splitter.field.name] = value
    return replace(template, **changes) if changes else template


def _normalize_level(entity: Any) -> Any:
    """A character's `level` may be left to the number of its levels, which a merge can change."""
    if not hasattr(entity, "current_level"):
        return entity
    return entity if entity.level == entity.current_level else replace(entity, level=entity.current_level)


def split_units(entity: Any) -> Units:
    """Return the units of a document, of a record's metadata or of an entry."""
    return _split_fields(_get_splitters(type(entity)), _normalize_level(entity))


def split_changed_units(before: Any, after: Any) -> tuple[Units, Units]:
    """Return the units that differ between two objects of one class: those of `before`, and those of `after`."""
    splitters = _get_splitters(type(after))
    old_units, new_units = _split_changed_fields(splitters, _normalize_level(before), _normalize_level(after))
    same_paths = {path for path, value in old_units.items() if (new := new_units.get(path)) is value or new == value}
    return (
        {path: value for path, value in old_units.items() if path not in same_paths},
        {path: value for path, value in new_units.items() if path not in same_paths},
    )


def assemble_units[T](template: T, units: Units) -> T:
    """Return `template` with exactly `units`. Its fields that have no units stay as they are."""
    normalized = _normalize_level(template)
    assembled: T = _assemble_fields(_get_splitters(type(template)), units, normalized)
    return template if assembled is normalized else assembled


def store_numbered_ids[T](before: T, after: T) -> T:
    """Return `after` with an id on each changed entry that derives the same one as another entry of its list."""
    changes = {}
    for splitter in _get_splitters(type(after)):
        entries = getattr(after, splitter.field.name)
        if isinstance(splitter, MapSplitter) and entries is not getattr(before, splitter.field.name):
            units = splitter.split_value(entries)
            if any(
                path.rpartition("_")[2].isdigit() and not getattr(entry, "id", True) for path, entry in units.items()
            ):
                changes[splitter.field.name] = splitter.assemble_value(units, entries)
    instance: Any = after
    return replace(instance, **changes) if changes else after


@cache
def get_unit_specs(model_class: Any) -> dict[str, UnitSpec]:
    """Return the specs of the units of `model_class`, by path."""
    return {spec.path: spec for splitter in _get_splitters(model_class) for spec in splitter.specs}


def find_unit_spec(model_class: type, path: str) -> UnitSpec | None:
    """Return the spec of the unit of `model_class` at `path`, or None if there can be no such unit."""
    specs = get_unit_specs(model_class)
    if not path.endswith("/") and (spec := specs.get(path)):
        return spec
    return next((specs[prefix] for prefix in _iterate_prefixes(path) if prefix in specs), None)


def get_unit_spec(model_class: type, path: str) -> UnitSpec:
    """Return the spec of a unit that `split_units` gave for an object of `model_class`."""
    spec = find_unit_spec(model_class, path)
    assert spec, path
    return spec


def _iterate_prefixes(path: str) -> Iterator[str]:
    end = 0
    while end := path.find("/", end) + 1:
        yield path[:end]


def strip_local_values[T](entity: T, unchanged_in: T | None = None) -> T:
    """Return `entity` with the default in each field of `Scope.LOCAL`, nested ones included.

    With `unchanged_in`, a value that differs there is kept, unless it is a log.
    """
    changes = {}
    for name, field in get_field_specs(type(entity)).items():
        value, other = getattr(entity, name), getattr(unchanged_in, name, None)
        if Scope.LOCAL in field.scope and (unchanged_in is None or field.merge is Merge.LOG or value == other):
            changes[name] = field.default
        elif field.merge is Merge.FIELDS and value is not None:
            changes[name] = strip_local_values(value, other)
    instance: Any = entity
    stripped: T = replace(instance, **changes)
    return stripped
