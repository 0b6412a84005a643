"""Merging a received copy of a character into the held one.

Without a conflict the merge is idempotent and commutative. A conflict is resolved only by a choice.
"""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from honk.model.character import Character
from honk.model.entry_ids import SECTIONS, assign_entry_ids
from honk.model.honour import HonourEntry
from honk.model.ids import is_assigned_id
from honk.model.limits import MAX_LOG_ENTRIES
from honk.model.play import Play
from honk.rulebook.embedded_packs import add_packs, list_named_entries
from honk.rulebook.settings import filter_pack_settings, merge_settings
from honk.sync.units import are_units_equal, assemble_units, extract_units
from honk.sync.versions import compare_vectors, increment_vector, join_vectors, prune_versions

type Choice = Literal["held", "incoming"]
type Relation = Literal["same", "older", "newer", "conflict"]


class UnitDifference(NamedTuple):
    """A unit with two values, of which None is an absent entry. `winner` is None if the user must choose."""

    unit: str
    held: Any
    incoming: Any
    winner: Choice | None
    is_unversioned: bool = False  # the versions are equal or unrelated, as after editing a file by hand

    @property
    def default_choice(self) -> Choice:
        """The side to preselect. In a conflict, an entry is never deleted by default."""
        return self.winner or ("held" if self.incoming is None else "incoming")


class Comparison(NamedTuple):
    """What differs between the held copy and an incoming one."""

    held: Character
    incoming: Character
    differences: list[UnitDifference]
    sections: Collection[str]

    @property
    def conflicts(self) -> list[UnitDifference]:
        """The units that the user must choose a side for."""
        return [difference for difference in self.differences if difference.winner is None]

    @property
    def updates(self) -> list[UnitDifference]:
        """The units in which the incoming copy is newer."""
        return [difference for difference in self.differences if difference.winner == "incoming"]

    @property
    def relation(self) -> Relation:
        """What the incoming copy is relative to the held one. It is "newer" if any unit of it is."""
        if self.conflicts:
            return "conflict"
        if self.updates:
            return "newer"
        return "older" if self.differences else "same"


def _has_same_content(held: Any, incoming: Any) -> bool:
    if isinstance(held, HonourEntry) and isinstance(incoming, HonourEntry):
        return replace(held, sequence=0) == replace(incoming, sequence=0)
    return are_units_equal(held, incoming)


def _compare_unit(unit: str, held_value: Any, incoming_value: Any, comparison: Comparison) -> UnitDifference | None:
    held, incoming = comparison.held, comparison.incoming
    difference = UnitDifference(unit, held_value, incoming_value, None)
    if held_value is None and unit not in held.versions:
        return difference._replace(winner="incoming")
    if incoming_value is None and unit not in incoming.versions:
        # A file with no id has no record of deletions, so an entry that came from such a file may have been deleted.
        may_be_deleted = not incoming.id and not is_assigned_id(unit)
        return difference._replace(is_unversioned=True) if may_be_deleted else difference._replace(winner="held")

    ordering = compare_vectors(incoming.versions.get(unit, {}), held.versions.get(unit, {}))
    if unit in SECTIONS and held.id != incoming.id:
        ordering = "equal"  # matched by name: the vectors may count from different origins
    if ordering in ("newer", "older"):
        return difference._replace(winner="incoming" if ordering == "newer" else "held")
    if _has_same_content(held_value, incoming_value):
        # Only the sequence differs. The lower one wins on both sides, so that they agree.
        return difference._replace(winner="incoming" if incoming_value.sequence < held_value.sequence else "held")
    return difference._replace(is_unversioned=ordering == "equal")


def compare_characters(held: Character, incoming: Character, sections: Collection[str] = SECTIONS) -> Comparison:
    """Compare two copies of a character unit by unit. `incoming` speaks only for its entries and `sections`."""
    comparison = Comparison(assign_entry_ids(held), assign_entry_ids(incoming), [], sections)
    held_units, incoming_units = extract_units(comparison.held), extract_units(comparison.incoming)
    for unit in held_units | incoming_units:
        held_value, incoming_value = held_units.get(unit), incoming_units.get(unit)
        if (unit in SECTIONS and unit not in sections) or are_units_equal(held_value, incoming_value):
            continue
        if difference := _compare_unit(unit, held_value, incoming_value, comparison):
            comparison.differences.append(difference)
    return comparison


def _embed_missing_entries(character: Character, source: Character) -> Character:
    """Embed the talents and spells that `character` names and only `source` defines."""
    missing = list_named_entries(character, None) - merge_settings(character.packs).keys()
    additions = filter_pack_settings(source.packs, lambda _, setting: setting in missing)
    return replace(character, packs=add_packs(character.packs, additions)) if additions else character


def _merge_unversioned_parts(merged: Character, comparison: Comparison) -> Character:
    """Add the incoming roll log and portrait, which links leave out."""
    held, incoming = comparison.held, comparison.incoming
    if incoming.portrait and (not held.portrait or comparison.updates or comparison.conflicts):
        merged = replace(merged, portrait=incoming.portrait)
    if not incoming.play or not incoming.play.log:
        return merged
    play = merged.play or Play()
    entries = {entry.id: entry for entry in (*play.log, *incoming.play.log)}
    log = tuple(sorted(entries.values(), key=lambda entry: entry.time))[-MAX_LOG_ENTRIES:]
    return replace(merged, play=replace(play, log=log))


def merge_characters(comparison: Comparison, choices: Mapping[str, Choice], replica: str) -> Character:
    """Return the merged character, with its versions.

    `choices` has a side by unit. It must cover every conflict, and may overrule a winner; each such decision
    counts as an edit by `replica`, so that it reaches the other copies.
    """
    held, incoming = comparison.held, comparison.incoming
    versions = dict(held.versions)
    for unit, vector in incoming.versions.items():
        if unit not in SECTIONS or unit in comparison.sections:
            versions[unit] = join_vectors(versions.get(unit, {}), vector)

    units = extract_units(held)
    for difference in comparison.differences:
        choice = choices.get(difference.unit, difference.winner) if difference.winner else choices[difference.unit]
        if choice == "incoming":
            units[difference.unit] = difference.incoming
        if choice != difference.winner:
            versions[difference.unit] = increment_vector(versions.get(difference.unit, {}), replica)

    merged = held
    if comparison.differences:
        merged = assemble_units(held, units)
        merged = _embed_missing_entries(_embed_missing_entries(merged, held), incoming)
    # A copy that was matched by name adopts the sender's id, so that later links and awards match without asking.
    merged_id = held.id if is_assigned_id(held.id) and not is_assigned_id(incoming.id) else incoming.id or held.id
    return prune_versions(replace(_merge_unversioned_parts(merged, comparison), id=merged_id, versions=versions))
