"""The order of an encounter's rows, and whose turn is next. This is bookkeeping, and no rule of the game."""

from collections.abc import Container, Sequence
from dataclasses import replace

from honk.model.encounter import Combatant, Encounter
from honk.model.play import Play


def order_combatants(encounter: Encounter) -> Sequence[Combatant]:
    """Return the rows from the highest initiative down, with ties as added and rows without one last.

    Before the fight starts they stay as added, so that no row moves while initiatives are being typed.
    """
    if not encounter.round:
        return encounter.combatants
    return sorted(encounter.combatants, key=lambda row: (row.initiative is None, -(row.initiative or 0)))


def find_next_turn(encounter: Encounter, skipped_ids: Container[str]) -> tuple[int, str]:
    """Return the round and the combatant's id after this turn. With every row in `skipped_ids`, none is skipped."""
    row_ids = [row.id for row in order_combatants(replace(encounter, round=encounter.round or 1))]
    active_ids = [row_id for row_id in row_ids if row_id not in skipped_ids] or row_ids
    if not encounter.round or encounter.turn not in row_ids:
        return encounter.round or 1, active_ids[0]
    later_ids = set(row_ids[row_ids.index(encounter.turn) + 1 :])
    next_id = next((row_id for row_id in active_ids if row_id in later_ids), "")
    return (encounter.round, next_id) if next_id else (encounter.round + 1, active_ids[0])


def reset_encounter(encounter: Encounter) -> Encounter:
    """Return `encounter` as it was prepared: NPCs unhurt, and no initiative, round or rolls."""
    combatants = tuple(replace(row, initiative=None, play=row.play and Play()) for row in encounter.combatants)
    return replace(encounter, combatants=combatants, round=0, turn="", log=())
