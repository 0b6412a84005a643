"""Conflicts: fields that two copies changed to different values, neither having seen the other's change."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal, NamedTuple

from honk.model.merging import Merge
from honk.rulebook.settings import merge_settings
from honk.sync.merge import Copy
from honk.sync.units import UnitSpec, assemble_units, get_unit_spec, split_units
from honk.sync.writes import Stamp, Write, combine_entry_writes, get_write_order, resolve_writes, unite_texts

type Side = Literal["local", "incoming", "both"]


class Conflict(NamedTuple):
    """A question about the unit at `path`, or about the field `field_path` of the entry there.

    Attributes:
        options: The value of each side. None is an entry that is absent.
        default: The side that is preselected.
        is_unordered: Whether neither value has a time, as after a file was written by hand.
        entry: The local entry that has the field at `field_path`.
    """

    path: str
    field_path: str
    options: Mapping[Side, Any]
    default: Side
    is_unordered: bool = False
    entry: Any = None

    @property
    def key(self) -> str:
        """The name of this conflict among those of one merge."""
        return f"{self.path}/{self.field_path}" if self.field_path else self.path


def _list_unseen_writes(path: str, copy: Copy, other: Copy) -> list[Write]:
    return [write for write in copy.writes.get(path, ()) if not other.has_seen(path, write.dot)]


def _create_text_options(local: str, incoming: str, both: str) -> dict[Side, Any]:
    """Return the options for two texts. Their union, `both`, is one only if it differs from each."""
    options: dict[Side, Any] = {"local": local, "incoming": incoming}
    return options if both in (local, incoming) else {"both": both, **options}


def _find_value_conflict(spec: UnitSpec, path: str, local: Copy, incoming: Copy, merged: Copy) -> Conflict | None:
    local_value, incoming_value, merged_value = (copy.get_value(path) for copy in (local, incoming, merged))
    is_unordered = not any(write.dot.writer for write in merged.writes[path])
    if spec.merge is Merge.TEXT:
        if len(local.writes[path]) > 1:
            return None  # the user has already chosen to keep both
        options = _create_text_options(local_value, incoming_value, merged_value)
        return Conflict(path, "", options, next(side for side in options if options[side] == merged_value))
    if spec.field.merge is Merge.RULES and merge_settings(local_value) == merge_settings(incoming_value):
        return None
    winner, loser = (local, incoming) if merged_value == local_value else (incoming, local)
    lost_value = loser.get_value(path)
    if any(write.value == lost_value and winner.has_seen(path, write.dot) for write in loser.writes[path]):
        return None
    default: Side = "local" if winner is local else "incoming"
    return Conflict(path, "", {"local": local_value, "incoming": incoming_value}, default, is_unordered)


def _is_field_conflict(path: str, field_path: str, copies: tuple[Copy, Copy], writes: tuple[Write, Write]) -> bool:
    """Return whether two different values of an entry's field were both set without sight of the other."""
    for write, other_write, other_copy in zip(writes, writes[::-1], copies[::-1], strict=True):
        if stamp := write.stamps.get(field_path):
            if other_copy.has_seen(path, stamp.dot):
                return False
        elif field_path not in split_units(write.value):
            return False  # it was never filled in
        elif field_path in other_write.stamps and write.creator == other_write.creator:
            return False  # it is still as it was created
    return True


def _iterate_field_conflicts(path: str, local: Copy, incoming: Copy, merged: Copy) -> Iterator[Conflict]:
    writes = combine_entry_writes(local.writes[path]), combine_entry_writes(incoming.writes[path])
    local_fields, incoming_fields, merged_fields = (
        split_units(copy.get_value(path)) for copy in (local, incoming, merged)
    )
    entry_spec = get_unit_spec(type(local.entity), path)
    local_bases, incoming_bases = (split_units(write.value) for write in writes)
    for field_path in local_bases | incoming_bases:
        spec = get_unit_spec(type(writes[0].value), field_path)
        if spec.merge is Merge.LATEST or local_bases.get(field_path) == incoming_bases.get(field_path):
            continue
        if not _is_field_conflict(path, field_path, (local, incoming), writes):
            continue
        options: dict[Side, Any] = {
            "local": local_fields.get(field_path, spec.default),
            "incoming": incoming_fields.get(field_path, spec.default),
        }
        if spec.merge is Merge.COUNTER:  # the bases differ, and what was counted since applies to either
            counts = combine_entry_writes(merged.writes[path]).counts
            amounts = [resolve_writes(entry_spec, [write._replace(counts=counts)]) for write in writes]
            options = {side: getattr(entry, spec.field.name) for side, entry in zip(options, amounts, strict=True)}
        default: Side = "local" if merged_fields.get(field_path, spec.default) == options["local"] else "incoming"
        if spec.merge is Merge.TEXT:
            order = sorted(
                zip(writes, options.values(), strict=True),
                key=lambda item: (item[0].stamps.get(field_path, Stamp()), get_write_order(item[0])),
            )
            both = unite_texts(spec, [text for _, text in order])
            options = _create_text_options(options["local"], options["incoming"], both)
            default = next(side for side in options if options[side] == both)
        is_unordered = spec.merge is not Merge.TEXT and not any(
            write.creator or field_path in write.stamps for write in writes
        )
        if options["local"] != options["incoming"]:
            yield Conflict(path, field_path, options, default, is_unordered, local.get_value(path))


def list_conflicts(local: Copy, incoming: Copy, merged: Copy) -> list[Conflict]:
    """Return the conflicts between `local` and `incoming`, whose join is `merged`."""
    conflicts: list[Conflict] = []
    for path, writes in merged.writes.items():
        if len(writes) < 2 or not (
            _list_unseen_writes(path, local, incoming) and _list_unseen_writes(path, incoming, local)
        ):
            continue
        spec = get_unit_spec(type(local.entity), path)
        if spec.merge is Merge.MAP:
            conflicts += _iterate_field_conflicts(path, local, incoming, merged)
        elif spec.merge is not Merge.LATEST and local.get_value(path) != incoming.get_value(path):
            conflicts += filter(None, [_find_value_conflict(spec, path, local, incoming, merged)])
    return conflicts


def _set_unit(units: dict[str, Any], spec: UnitSpec, path: str, value: Any) -> None:
    if value is None or value == spec.default:
        units.pop(path, None)
    else:
        units[path] = value


def apply_answers[T](entity: T, answers: Iterable[tuple[Conflict, Side]]) -> T:
    """Return `entity` with the value of the chosen side of each conflict. Its metadata is not changed."""
    units = split_units(entity)
    for conflict, side in answers:
        path, value = conflict.path, conflict.options[side]
        if conflict.field_path:
            fields = split_units(units[path])
            _set_unit(fields, get_unit_spec(type(units[path]), conflict.field_path), conflict.field_path, value)
            value = assemble_units(units[path], fields)
        _set_unit(units, get_unit_spec(type(entity), path), path, value)
    return assemble_units(entity, units)
