"""Ordering origin writes: the values of formats 1 and 2 and of hand-written files, which have no dots of their own.

What these functions cannot order stays in both copies, or becomes a conflict.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from honk.model.character import Character, Grant
from honk.model.honour import HonourEntry
from honk.model.ids import is_assigned_id
from honk.model.merging import Merge, Scope
from honk.model.pack import Pack
from honk.sync.conflicts import Conflict
from honk.sync.dots import DotSet
from honk.sync.encoding import create_origin_write
from honk.sync.merge import Copy
from honk.sync.units import assemble_units, get_unit_spec, split_units
from honk.sync.writes import Write, Writes, combine_entry_writes
from honk.text import normalize_name

type Ordering = Literal["equal", "newer", "older", "diverged"]
type Vector = Mapping[str, int]

MAX_PAIRED_ENTRIES = 300  # on each side, since pairing is quadratic
_ENTRY_PREFIXES = ("honour/log/", "grants/")
# The sections that format 2 kept a version vector for, with the first step of their units' paths.
_SECTIONS = {
    "build": "class level npc attributes vitality_roll levels packs revisions",
    "story": "name player alignment concept description notes",
    "play": "play weapons known_spells gear money money_note equipment spells",
    "honour": "honour",
}
_SECTION_BY_FIELD = {field: section for section, fields in _SECTIONS.items() for field in fields.split()}


class CopyPair(NamedTuple):
    """Two copies that are ready to be joined, and the `conflicts` that the join will not find itself."""

    local: Copy
    incoming: Copy
    conflicts: tuple[Conflict, ...] = ()


def get_vector_name(path: str) -> str:
    """Return the name in `Character.versions` of the vector for the unit at `path`, or "" if it has none."""
    if is_gift_path(path):
        return path.rpartition("/")[2]
    return _SECTION_BY_FIELD.get(path.partition("/")[0], "")


def _compare_vectors(vector: Vector, other: Vector) -> Ordering:
    is_ahead = any(count > other.get(replica, 0) for replica, count in vector.items())
    is_behind = any(count > vector.get(replica, 0) for replica, count in other.items())
    if is_ahead:
        return "diverged" if is_behind else "newer"
    return "older" if is_behind else "equal"


def _join_vectors(first: Vector, second: Vector) -> dict[str, int]:
    return {replica: max(first.get(replica, 0), second.get(replica, 0)) for replica in sorted({*first, *second})}


def prune_vectors(character: Character) -> Character:
    """Return `character` without the vectors that say only that an entry was written once, which a link can omit."""
    entry_ids = {entry.id for entry in (character.honour.log if character.honour else ())}
    entry_ids.update(pick.id for level in character.levels or () for pick in level.picks)
    versions = {
        name: vector
        for name, vector in character.versions.items()
        if not (name in entry_ids and is_assigned_id(name) and sum(vector.values()) == 1)
    }
    return replace(character, versions=versions)


def is_gift_path(path: str) -> bool:
    """Return whether `path` is that of an honour entry or of a grant."""
    return path.startswith(_ENTRY_PREFIXES)


def _is_exclusive_origin(path: str, write: Write, other: Copy) -> bool:
    is_local = Scope.LOCAL in get_unit_spec(type(other.entity), path).scope
    return not write.dot.writer and not is_local and not other.has_seen(path, write.dot)


def _drop_origins(copy: Copy, other: Copy, is_obsolete: Callable[[str], bool]) -> Copy:
    """Return `copy` without the origin writes that `other` lacks, at the paths where it `is_obsolete`."""
    return copy.filter_writes(lambda path, write: not (_is_exclusive_origin(path, write, other) and is_obsolete(path)))


def has_origin_fields(write: Write) -> bool:
    """Return whether `write` is an origin write, or an edit of an entry that has one."""
    return not write.dot.writer or (not write.creator and bool(write.counts or write.stamps))


def _rebase_entries(copy: Copy, other: Copy, is_obsolete: Callable[[str], bool]) -> Copy:
    """Return `copy` with the fields of `other` that neither has edited, in each origin entry that `is_obsolete`."""

    def rebase_write(path: str, write: Write) -> Write:
        source = combine_entry_writes(other.writes[path])
        if not (write.dot.writer and has_origin_fields(write) and has_origin_fields(source)):
            return write
        edited_paths = {"id", *write.stamps, *source.stamps}
        fields = {name: value for name, value in split_units(source.value).items() if name not in edited_paths}
        fields |= {name: value for name, value in split_units(write.value).items() if name in edited_paths}
        return write._replace(value=assemble_units(write.value, fields))

    paths = (path for path in copy.writes.keys() & other.writes.keys() if is_obsolete(path))
    rebased: dict[str, Writes] = {
        path: [rebase_write(path, write) for write in copy.writes[path]]
        for path in paths
        if get_unit_spec(Character, path).merge is Merge.MAP
    }
    return copy._replace(writes=copy.writes | rebased)


def _remove_obsolete_origins(copy: Copy, other: Copy, is_obsolete: Callable[[str], bool]) -> Copy:
    return _rebase_entries(_drop_origins(copy, other, is_obsolete), other, is_obsolete)


def _ask_about_revised_file(pair: CopyPair) -> CopyPair:
    """Let a hand-written file replace the origin writes that differ. Keeping one of those is an answer."""
    local, incoming, conflicts = pair
    paths = [
        path
        for path, writes in local.writes.items()
        if path in incoming.writes and not is_gift_path(path)
        if all(_is_exclusive_origin(path, write, incoming) for write in writes)
        if not any(local.has_seen(path, write.dot) for write in incoming.writes[path])
    ]
    conflicts += tuple(
        Conflict(path, "", {"local": local.get_value(path), "incoming": incoming.get_value(path)}, "incoming", True)
        for path in paths
        if get_unit_spec(Character, path).field.merge is not Merge.RULES
        if get_unit_spec(Character, path).merge is not Merge.LATEST
    )
    return CopyPair(_drop_origins(local, incoming, set(paths).__contains__), incoming, conflicts)


def _iterate_removal_conflicts(local: Copy, incoming: Copy, is_asked: Callable[[str], bool]) -> Iterator[Conflict]:
    """A unit that only `local` has may have been added there, or deleted from `incoming`. It is kept by default."""
    for path, writes in local.writes.items():
        spec = get_unit_spec(type(local.entity), path)
        if path in incoming.writes or spec.merge is Merge.LATEST or not is_asked(path):
            continue
        if all(_is_exclusive_origin(path, write, incoming) for write in writes):
            yield Conflict(path, "", {"local": local.get_value(path), "incoming": None}, "local")


def ask_instead_of_joining(pair: CopyPair, is_selected: Callable[[str], bool]) -> CopyPair:
    """Return `pair` with each selected unit that both copies have as a plain choice between their two values."""
    local, incoming, conflicts = pair
    unseen_paths = {
        path
        for path, writes in incoming.writes.items()
        if path in local.writes and is_selected(path) and not any(local.has_seen(path, write.dot) for write in writes)
        if not any(incoming.has_seen(path, write.dot) for write in local.writes[path])
    }
    for path in sorted(unseen_paths):
        if (local_value := local.get_value(path)) != (incoming_value := incoming.get_value(path)):
            options = {"local": local_value, "incoming": incoming_value}
            conflicts += (Conflict(path, "", options, "local", is_unordered=True),)  # type: ignore[arg-type]
    dropped_dots = DotSet.from_dots(write.dot for path in unseen_paths for write in incoming.writes[path])
    incoming = incoming.filter_writes(lambda path, _: path not in unseen_paths)
    return CopyPair(local, incoming._replace(context=incoming.context | dropped_dots), conflicts)


def _is_same_entry(first: HonourEntry | Grant, second: HonourEntry | Grant) -> bool:
    """Return whether two entries with different derived ids are one entry before and after a correction."""
    if isinstance(first, Grant) and isinstance(second, Grant):
        is_same_name = normalize_name(first.pick.name) == normalize_name(second.pick.name)
        has_same_reason = bool(first.pick.why) and first.pick.why == second.pick.why
        is_same_occasion = first.level == second.level or has_same_reason
        return first.pick.type == second.pick.type and (is_same_name or has_same_reason) and is_same_occasion
    if not (isinstance(first, HonourEntry) and isinstance(second, HonourEntry)) or first.type != second.type:
        return False
    adventure = normalize_name(first.adventure)
    if adventure and (adventure, first.side) == (normalize_name(second.adventure), second.side):
        return True  # an adventure has one award for each side
    names = ("adventure", "side", "bonus", "roll", "spirit", "adds", "tally")
    different_names = [name for name in names if getattr(first, name) != getattr(second, name)]
    is_other_adventure = "adventure" in different_names and first.sequence != second.sequence
    return len(different_names) <= 1 and not is_other_adventure


def _list_unmatched_entries(copy: Copy, other: Copy) -> list[str]:
    """Return the paths of the entries with derived ids that `other` neither has nor has deleted."""
    deleted_dots = other.context - other.collect_live_dots()
    return [
        path
        for path, writes in copy.writes.items()
        if is_gift_path(path) and path not in other.writes and not is_assigned_id(get_vector_name(path))
        if get_vector_name(path) not in other.entity.versions
        if any(write.dot not in deleted_dots for write in writes)
    ][:MAX_PAIRED_ENTRIES]


def _move_entries(copy: Copy, new_paths: Mapping[str, str]) -> Copy:
    def move_write(path: str, write: Write) -> Write:
        entry: Any = write.value
        entry_id = get_vector_name(path)
        entry = (
            replace(entry, pick=replace(entry.pick, id=entry_id))
            if isinstance(entry, Grant)
            else replace(entry, id=entry_id)
        )
        if write.dot.writer:
            return write._replace(value=entry)
        return create_origin_write(get_unit_spec(Character, path), path, entry)

    writes = {
        new_paths.get(path, path): [move_write(new_paths[path], write) for write in items]
        if path in new_paths
        else items
        for path, items in copy.writes.items()
    }
    return copy._replace(writes=writes)


def _pair_corrected_entries(local: Copy, incoming: Copy) -> tuple[Copy, Copy]:
    """Give one id to an entry that was corrected in format 1, where ids are derived from content."""
    incoming_entries = {path: incoming.get_value(path) for path in _list_unmatched_entries(incoming, local)}
    new_paths = {}
    for path in _list_unmatched_entries(local, incoming) if incoming_entries else ():
        entry = local.get_value(path)
        if match := next((other for other, value in incoming_entries.items() if _is_same_entry(entry, value)), None):
            del incoming_entries[match]
            new_paths[max(path, match)] = min(path, match)  # the same on both devices
    return _move_entries(local, new_paths), _move_entries(incoming, new_paths)


def _order_character_origins(local: Copy, incoming: Copy, *, is_delta: bool) -> CopyPair:
    local, incoming = _pair_corrected_entries(local, incoming)
    local_vectors, incoming_vectors = local.entity.versions, incoming.entity.versions
    is_same_id = local.entity.id == incoming.entity.id

    def get_ordering(path: str) -> Ordering:
        name = get_vector_name(path)
        is_left_out = is_delta and (name not in incoming_vectors or path not in incoming.writes)
        if name in _SECTIONS and (not is_same_id or is_left_out):
            return "equal"  # the vectors count from different origins, or the award does not speak for the unit
        return _compare_vectors(incoming_vectors.get(name, {}), local_vectors.get(name, {}))

    def may_be_deleted_by_hand(path: str) -> bool:
        is_written_without_ids = not incoming.entity.id or get_vector_name(path) in _SECTIONS
        return is_written_without_ids and get_ordering(path) == "equal"

    def is_local_obsolete(path: str) -> bool:
        return get_ordering(path) == "newer" and not (is_delta and path == "honour")

    conflicts: tuple[Conflict, ...] = ()
    if not is_delta and not incoming.context and (is_same_id or not incoming.entity.id):
        conflicts = tuple(_iterate_removal_conflicts(local, incoming, may_be_deleted_by_hand))
    ordered_local = _remove_obsolete_origins(local, incoming, is_local_obsolete)
    ordered_incoming = _remove_obsolete_origins(incoming, local, lambda path: get_ordering(path) == "older")
    versions = {
        name: _join_vectors(local_vectors.get(name, {}), incoming_vectors.get(name, {}))
        for name in local_vectors | incoming_vectors
        if not (is_delta and name in _SECTIONS)
    }
    entity = replace(local.entity, versions=local_vectors | versions)
    pair = CopyPair(ordered_local._replace(entity=entity), ordered_incoming, conflicts)
    return pair if incoming.entity.id else _ask_about_revised_file(pair)


def _order_pack_origins(local: Copy, incoming: Copy, *, is_local_edited: bool) -> CopyPair:
    """A revision cannot show that two copies diverged, so only a pack that its holder has not edited is replaced."""
    if local.entity.id == incoming.entity.id and 0 < incoming.entity.revision < local.entity.revision:
        return CopyPair(local, _drop_origins(incoming, local, lambda _: True))
    if is_local_edited:
        return CopyPair(local, incoming, tuple(_iterate_removal_conflicts(local, incoming, lambda _: True)))
    return CopyPair(_drop_origins(local, incoming, lambda _: True), incoming)


def _has_origins(copy: Copy) -> bool:
    return "" in copy.context.intervals or any(
        not write.dot.writer for items in copy.writes.values() for write in items
    )


def order_origin_writes(local: Copy, incoming: Copy, *, is_local_edited: bool, is_delta: bool) -> CopyPair:
    """Return two copies of a document without the origin writes that are known to be obsolete.

    `is_local_edited` says whether the holder has changed `local` since receiving it, and `is_delta` whether
    `incoming` is an award, which has only some units.
    """
    if not (_has_origins(local) or _has_origins(incoming)) and local.entity.id == incoming.entity.id:
        return CopyPair(local, incoming)
    pair = CopyPair(local, incoming)
    if isinstance(local.entity, Character):
        pair = _order_character_origins(local, incoming, is_delta=is_delta)
    elif isinstance(local.entity, Pack):
        pair = _order_pack_origins(local, incoming, is_local_edited=is_local_edited)
    if is_delta or (local.entity.id == incoming.entity.id and incoming.context):
        return pair
    copies = pair.local, pair.incoming
    # The copies have no history in common, so two quantities of one item are two accounts of it, and do not add up.
    return ask_instead_of_joining(
        pair, lambda path: any(write.counts and write.creator for copy in copies for write in copy.writes[path])
    )
