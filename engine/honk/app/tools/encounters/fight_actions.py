"""Running a fight: initiative, turns and rounds. Damage, stances and rolls are the play tool's."""

from dataclasses import replace

from honk.app.context import ActionContext
from honk.app.form_parsing import parse_number
from honk.app.lookups import evaluate_combatant, get_combatant, get_encounter, load_characters, replace_combatant
from honk.app.protocol import Effects
from honk.app.results import ActionResult, Change
from honk.app.tools.encounters.records import change_encounter
from honk.app.tools.encounters.state import LogDialog, OpenRow
from honk.app.tools.encounters.turn_order import find_next_turn, reset_encounter
from honk.errors import InputError
from honk.model.character import Character
from honk.model.dice import parse_dice_expression
from honk.model.encounter import Combatant, Encounter
from honk.model.limits import MAX_NUMBER
from honk.model.record import Record
from honk.rules.dice import roll_expression
from honk.rules.play.combat import start_round
from honk.text import format_count
from honk.views.sheet import get_sheet

type Characters = dict[str, tuple[str, Character]]


def toggle_row(context: ActionContext, state: OpenRow, row: str) -> ActionResult:
    """Open the stat block of the combatant with the id `row`, or close it."""
    return ActionResult(OpenRow("" if state.combatant_id == row else row))


def set_initiative(context: ActionContext, row: str, value: str = "") -> ActionResult:
    """Store a typed initiative, or for an empty `value` clear it."""
    encounter = get_encounter(context)
    combatant = replace(get_combatant(encounter, row), initiative=parse_number(value, "Initiative"))
    updated = replace_combatant(encounter, combatant)
    return ActionResult(change=change_encounter(context, updated, "the initiative", f"initiative|{row}"))


def roll_initiative(context: ActionContext, for_all: bool = False) -> ActionResult:
    """Roll the combat dice for each row that has no initiative, or with `for_all` for every row."""
    encounter = get_encounter(context)
    characters = load_characters(context, encounter)
    initiatives = {}
    for row in encounter.combatants:
        if row.character in characters and (for_all or row.initiative is None):
            book = evaluate_combatant(context, characters[row.character][1]).book
            dice = parse_dice_expression(book.options["combat_dice"])
            total = dice.compute_total(roll_expression(context.rng, dice))
            initiatives[row.id] = max(-MAX_NUMBER, min(total, MAX_NUMBER))
    if not initiatives:
        raise InputError("Nobody needs an initiative roll.")
    combatants = tuple(
        replace(row, initiative=initiatives[row.id]) if row.id in initiatives else row for row in encounter.combatants
    )
    return ActionResult(
        change=change_encounter(context, replace(encounter, combatants=combatants), "rolling initiative"),
        notice=f"Rolled initiative for {format_count(len(initiatives), 'combatant')}.",
        effects=Effects(focus="next-turn"),
    )


def _list_skipped_ids(context: ActionContext, encounter: Encounter, characters: Characters) -> set[str]:
    """Return the rows that get no turn: NPCs that are down, and rows whose character was deleted."""
    vitality = {}
    for character_id, (_, character) in characters.items():
        if not character.is_honour_only:
            vitality[character_id] = get_sheet(evaluate_combatant(context, character), character.current_level).vitality
    return {
        row.id
        for row in encounter.combatants
        if row.character not in vitality
        or (row.play and (maximum := vitality[row.character]) and row.play.damage >= maximum.value)
    }


def _clear_stance(row: Combatant) -> Combatant:
    return replace(row, play=start_round(row.play, row.play.round)) if row.play and row.play.stance else row


def _clear_player_stances(context: ActionContext, encounter: Encounter, characters: Characters) -> dict[str, Record]:
    """Return the writes for players' characters. One with no stance is left alone, so that its copies stay equal."""
    writes = {}
    for row in encounter.combatants:
        if not row.play and row.character in characters:
            key, character = characters[row.character]
            if (play := character.play) and play.stance:
                writes[key] = context.update_record(key, replace(character, play=start_round(play, play.round)))
    return writes


def _pass_turn(
    context: ActionContext, encounter: Encounter, characters: Characters, round_number: int, row_id: str
) -> ActionResult:
    writes = {}
    if round_number != encounter.round:
        writes = _clear_player_stances(context, encounter, characters)
        encounter = replace(encounter, combatants=tuple(map(_clear_stance, encounter.combatants)))
    key = context.selection.encounter
    writes[key] = context.update_record(key, replace(encounter, round=round_number, turn=row_id))
    return ActionResult(
        OpenRow(row_id if get_combatant(encounter, row_id).play else ""),
        change=Change("passing the turn", writes),
        effects=Effects(focus=f"end-turn-{row_id}"),
    )


def advance_turn(context: ActionContext) -> ActionResult:
    """Start the fight, or pass the turn on. An NPC's stat block opens for its turn."""
    encounter = get_encounter(context)
    if not encounter.combatants:
        raise InputError("The encounter is empty. Add NPCs or the party first.")
    characters = load_characters(context, encounter)
    round_number, row_id = find_next_turn(encounter, _list_skipped_ids(context, encounter, characters))
    return _pass_turn(context, encounter, characters, round_number, row_id)


def give_turn(context: ActionContext, row: str) -> ActionResult:
    """Make it the turn of the combatant with the id `row`, in the same round."""
    encounter = get_encounter(context)
    return _pass_turn(context, encounter, load_characters(context, encounter), encounter.round or 1, row)


def remove_row(context: ActionContext, row: str) -> ActionResult:
    """Take a combatant out of the encounter. If it was acting, the turn passes on."""
    encounter = get_encounter(context)
    combatant, characters = get_combatant(encounter, row), load_characters(context, encounter)
    name = combatant.name or "the combatant"
    if not combatant.play and combatant.character in characters:
        name = characters[combatant.character][1].display_name
    remaining = replace(encounter, combatants=tuple(other for other in encounter.combatants if other.id != row))
    change = change_encounter(context, remaining if remaining.combatants else reset_encounter(remaining), "")
    if encounter.turn == row and remaining.combatants:
        skipped_ids = _list_skipped_ids(context, encounter, characters)
        if skipped_ids.issuperset(other.id for other in remaining.combatants):
            skipped_ids = set()
        turn = find_next_turn(encounter, skipped_ids | {row})
        change = _pass_turn(context, remaining, characters, *turn).change or change
    return ActionResult(
        change=change._replace(label=f"removing {name}"), notice=f"Removed {name}.", effects=Effects(focus="next-turn")
    )


def reset_fight(context: ActionContext) -> ActionResult:
    """Put the encounter back as it was prepared."""
    return ActionResult(
        OpenRow(),
        change=change_encounter(context, reset_encounter(get_encounter(context)), "resetting the encounter"),
        notice="Reset the NPCs, initiative and the round. Players' characters are left as they are.",
    )


def open_log(context: ActionContext) -> ActionResult:
    """Show all of the encounter's rolls."""
    return ActionResult(LogDialog())
