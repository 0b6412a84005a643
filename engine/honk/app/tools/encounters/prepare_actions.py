"""Preparing encounters: making and managing them, and filling them with NPCs and players."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from honk.app.context import ActionContext
from honk.app.lookups import get_combatant, get_encounter, replace_combatant
from honk.app.protocol import Effects
from honk.app.results import ActionResult, Change
from honk.app.roster import list_player_summaries
from honk.app.tools.encounters.npc_groups import number_row_names, parse_npc_group
from honk.app.tools.encounters.records import find_open_encounter, list_encounter_names
from honk.app.tools.encounters.state import AddDialog, NpcForm, OpenRow
from honk.app.tools.encounters.turn_order import reset_encounter
from honk.errors import InputError
from honk.model.character import Character
from honk.model.encounter import Combatant, Encounter
from honk.model.ids import create_id
from honk.model.kinds import CHARACTER, ENCOUNTER
from honk.model.limits import FORMAT_VERSION, MAX_COMBATANTS
from honk.model.play import Play
from honk.model.record import Record
from honk.text import format_count, number_name

ROW_ID_LENGTH = 6


def _create_empty_encounter(context: ActionContext) -> Encounter:
    taken_names = ["Encounter", *list_encounter_names(context)]
    return Encounter(FORMAT_VERSION, number_name("Encounter 1", taken_names))


def _get_open_or_new_encounter(context: ActionContext) -> tuple[str, Encounter]:
    if encounter := find_open_encounter(context):
        return context.selection.encounter, encounter
    return context.create_key(ENCOUNTER), _create_empty_encounter(context)


def _store_and_open(context: ActionContext, encounter: Encounter, label: str, notice: str = "") -> ActionResult:
    key = context.create_key(ENCOUNTER)
    return ActionResult(
        OpenRow(),
        change=Change(label, {key: Record(encounter)}),
        selection=replace(context.selection, encounter=key),
        notice=notice,
        effects=Effects(focus="encounter-title"),
    )


def create_encounter(context: ActionContext) -> ActionResult:
    """Make an empty encounter, and open it."""
    return _store_and_open(context, _create_empty_encounter(context), "making an encounter")


def duplicate_encounter(context: ActionContext, key: str) -> ActionResult:
    """Open a reset copy of the encounter at `key`. Both use the same stat blocks."""
    encounter = get_encounter(context, key)
    name = number_name(encounter.name, list_encounter_names(context))
    duplicate = replace(reset_encounter(encounter), id="", name=name)
    return _store_and_open(context, duplicate, "duplicating the encounter", f"This is a fresh copy: {name}.")


def open_encounter(context: ActionContext, key: str = "") -> ActionResult:
    """Open the encounter at `key`, or for "" the list of encounters."""
    if key:
        get_encounter(context, key)
    selection = replace(context.selection, encounter=key)
    return ActionResult(OpenRow(), selection=selection, effects=Effects(focus="encounter-title"))


def rename_encounter(context: ActionContext, key: str, value: str = "") -> ActionResult:
    """Store the typed name of the encounter at `key`."""
    encounter = get_encounter(context, key)
    context.check_text_base("the encounter's name", encounter.name, value)
    record = context.update_record(key, replace(encounter, name=value))
    return ActionResult(change=Change("renaming the encounter", {key: record}, f"name|{key}"))


def rename_row(context: ActionContext, key: str, row: str, value: str = "") -> ActionResult:
    """Store the typed name of an NPC's row in the encounter at `key`."""
    encounter = get_encounter(context, key)
    combatant = get_combatant(encounter, row)
    context.check_text_base("the combatant's name", combatant.name, value)
    record = context.update_record(key, replace_combatant(encounter, replace(combatant, name=value)))
    return ActionResult(change=Change("renaming the combatant", {key: record}, f"name|{row}"))


def _create_npc_rows(context: ActionContext, encounter: Encounter, npc: Character, row_count: int) -> list[Combatant]:
    names = number_row_names(npc.display_name, row_count, (row.name for row in encounter.combatants))
    return [Combatant(create_id(context.rng, ROW_ID_LENGTH), npc.id, name, play=Play()) for name in names]


def _add_rows(
    context: ActionContext, key: str, encounter: Encounter, rows: Sequence[Combatant], writes: Mapping[str, Record]
) -> ActionResult:
    if (total := len(encounter.combatants) + len(rows)) > MAX_COMBATANTS:
        raise InputError(f"The encounter would have {total:,} combatants; the maximum is {MAX_COMBATANTS}.")
    description = rows[0].name
    if len(rows) > 1 and rows[0].play:
        description += f" to {rows[-1].name.rpartition(' ')[2]}"
    elif len(rows) > 1:
        description = format_count(len(rows), "player's character", "players' characters")
    record = context.update_record(key, replace(encounter, combatants=(*encounter.combatants, *rows)))
    return ActionResult(
        change=Change(f"adding {description}", {**writes, key: record}),
        selection=replace(context.selection, encounter=key),
        notice=f"Added {description}.",
    )


def create_npcs(context: ActionContext, state: NpcForm, fields: Mapping[str, str]) -> ActionResult:
    """Generate one NPC from the form, and add its rows to the open encounter or to a new one."""
    from honk.app.concept_notes import describe_unknown_words
    from honk.generator.npcs import generate_npc  # running a fight does not need the generator

    group = parse_npc_group(fields, context.book)
    npc = generate_npc(
        context.book,
        context.rng.getrandbits(32),
        points=group.points,
        class_name=group.class_name,
        level=group.level,
        concept=group.concept,
        name=group.name,
    )
    npc = replace(npc, id=create_id(context.rng))
    key, encounter = _get_open_or_new_encounter(context)
    rows = _create_npc_rows(context, encounter, npc, group.row_count)
    result = _add_rows(context, key, encounter, rows, {context.create_key(CHARACTER): Record(npc)})
    strength = fields.get("strength", "")
    form = NpcForm(group.level, strength if strength in context.book.numbers["npc_budgets"] else state.strength)
    notice = f"{result.notice} {describe_unknown_words(group.concept, context.book)}".strip()
    return result._replace(state=form, notice=notice, effects=Effects(focus="npc-concept"))


def add_character(context: ActionContext, key: str) -> ActionResult:
    """Add one more row of the NPC at `key`, or the row of the player's character there."""
    character = context.get_character(key)
    encounter_key, encounter = _get_open_or_new_encounter(context)
    if character.npc:
        rows = _create_npc_rows(context, encounter, character, 1)
    elif any(row.character == character.id for row in encounter.combatants):
        raise InputError(f"{character.display_name} is already in the encounter.")
    else:
        rows = [Combatant(create_id(context.rng, ROW_ID_LENGTH), character.id, character.display_name)]
    return _add_rows(context, encounter_key, encounter, rows, {})


def add_party(context: ActionContext) -> ActionResult:
    """Add the campaign's players who are not in the encounter yet."""
    key, encounter = _get_open_or_new_encounter(context)
    present_ids = {row.character for row in encounter.combatants}
    rows = [
        Combatant(create_id(context.rng, ROW_ID_LENGTH), summary.id, summary.name.strip() or "Unnamed")
        for summary in list_player_summaries(context).values()
        if not summary.is_honour_only and summary.id not in present_ids
    ]
    if not rows:
        raise InputError("There is nobody in the party who is not in the encounter already.")
    return _add_rows(context, key, encounter, rows, {})._replace(effects=Effects(focus="next-turn"))


def open_add_dialog(context: ActionContext, value: str = "") -> ActionResult:
    """List the players' characters and saved NPCs whose names match `value`."""
    return ActionResult(AddDialog(value))
