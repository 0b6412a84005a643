"""Buying, changing and removing the open character's picks."""

from collections.abc import Mapping
from dataclasses import replace

from honk.app.components.shop.buyer import Buyer, ShopActions
from honk.app.components.shop.picks import add_usual_skill, find_pick_position, parse_ordered_pick, parse_pick_field
from honk.app.components.shop.state import ShopState
from honk.app.context import ActionContext
from honk.app.protocol import Effects
from honk.app.results import ActionResult
from honk.app.tools.build.locations import find_target
from honk.app.tools.build.state import BuildState, PickDialog
from honk.errors import InputError
from honk.formats.validation import replace_validated, validate_entity
from honk.model.character import Character
from honk.model.fields import get_field_specs
from honk.model.ids import create_id
from honk.model.pick import Pick
from honk.rulebook.embedded_packs import embed_named_entries
from honk.rules.dice import roll_vitality_die
from honk.rules.ledger import LedgerEntry
from honk.rules.picks import PICK_KINDS, stack_picks
from honk.rules.slots import accepts_pick
from honk.text import format_count
from honk.views.controls import Action

_SHOP_ACTIONS = ShopActions(
    buy=lambda pick, level: Action("build.buy", {"pick": pick, "level": level}),
    buy_from_form=lambda pick_type, level: Action("build.buy", {"pick_type": pick_type, "level": level}),
    remove=lambda pick_id, level: Action("build.remove_pick", {"pick_id": pick_id, "level": level}),
)


def create_buyer(context: ActionContext, level: int) -> Buyer:
    """Return the open character as a buyer at `level`."""
    picks = context.character.get_level(level).picks
    return Buyer(context.career, level, picks, _SHOP_ACTIONS, context.book)


def _replace_pick(character: Character, level: int, position: int, *new_picks: Pick) -> Character:
    picks = character.get_level(level).picks
    return character.replace_picks(level, (*picks[:position], *new_picks, *picks[position + 1 :]))


def find_entry(context: ActionContext, level: int, pick_id: str) -> LedgerEntry:
    """Return the open character's pick with `pick_id` at `level`, evaluated."""
    return context.career.list_choices(level)[find_pick_position(context.character.get_level(level).picks, pick_id)]


def _find_stack_position(buyer: Buyer, pick: Pick) -> int | None:
    """Return the index of the pick that `pick` adds to. Overlapping slots may need two +1s apart."""
    class_slots = [assignment.slot for assignment in buyer.career.assignments if assignment.payer == "class"]
    if pick.payer == "class" and sum(accepts_pick(slot, pick, buyer.career.book) for slot in class_slots) > 1:
        return None
    return next((index for index, other in enumerate(buyer.picks) if len(stack_picks([other, pick])) == 1), None)


def _describe_purchase(entry: LedgerEntry, character: Character) -> str:
    is_planned = entry.level > character.current_level
    text = f"Planned {entry.title} at level {entry.level}" if is_planned else f"Added {entry.title}"
    text += (
        f", for {format_count(entry.price, 'point')}."
        if entry.price
        else ", as the GM's gift."
        if entry.is_granted
        else "."
    )
    roll = f"It rolled {entry.pick.roll}; type over that if you roll your own." if entry.pick.roll else ""
    return " ".join(filter(None, [text, roll, *(problem.message for problem in entry.problems[:1])]))


def _add_pick(context: ActionContext, pick: Pick, level: int) -> ActionResult:
    buyer, shop = create_buyer(context, level), context.get_state(ShopState)
    if PICK_KINDS[pick.type].is_rolled:
        pick = replace(pick, roll=roll_vitality_die(context.rng, context.book))
    pick = validate_entity(buyer.assign_payer(pick, shop))
    entry, obstacle = buyer.evaluate_offer(pick)
    if obstacle:
        raise InputError(obstacle.cause)
    if not entry.is_effective:
        raise InputError(entry.problems[0].message)
    if pick.is_from_gm:
        pick, shop = replace(pick, id=create_id(context.rng, 6)), replace(shop, is_grant=False, grant_reason="")
    if (position := _find_stack_position(buyer, pick)) is None:
        character = context.character.add_pick(level, pick)
    else:
        character = _replace_pick(context.character, level, position, *stack_picks([buyer.picks[position], pick]))
    if pick.traits.embedded_section:
        character = embed_named_entries(character, context.book)
    result = ActionResult(
        state=replace(shop, form_type="", form={}),
        change=context.change_character(character, f"adding {entry.title}"),
        notice=_describe_purchase(entry, character),
    )
    if (
        entry.problems
        and position is None
        and (target := find_target(entry.location, context.evaluate_career(character)))
    ):
        states = (replace(shop, form_type="", form={}), BuildState(target.level))
        return result._replace(state=states, effects=Effects(focus=target.element_id))
    return result


def buy_pick(
    context: ActionContext, level: int, fields: Mapping[str, str], pick: str = "", pick_type: str = ""
) -> ActionResult:
    """Add at `level` the pick that a shop row or form sent."""
    return _add_pick(context, parse_ordered_pick(pick, pick_type, fields, context.book), level)


def name_specialty(context: ActionContext, payer: str, skill: str, name: str) -> ActionResult:
    """Put one point of a slot on the Specialty `name`."""
    pick = Pick("specialty", name.strip(), skill=skill, payer="free" if payer == "free" else "class")
    return _add_pick(context, add_usual_skill(pick, context.book), 1)


def remove_pick(context: ActionContext, level: int, pick_id: str) -> ActionResult:
    """Remove a pick."""
    entry = find_entry(context, level, pick_id)
    character = _replace_pick(context.character, level, entry.position)
    if entry.pick.traits.embedded_section:
        character = embed_named_entries(character, context.book)
    change = context.change_character(character, f"removing {entry.title}")
    return ActionResult(change=change, notice=f"Removed {entry.title}.", close_dialog=True)


def step_pick(context: ActionContext, level: int, pick_id: str, step: int) -> ActionResult:
    """Raise or lower a bonus by 1. Lowering a +1 removes it."""
    entry = find_entry(context, level, pick_id)
    pick = entry.pick
    if step > 0 and (obstacle := create_buyer(context, level).evaluate_offer(replace(pick, amount=None)).obstacle):
        raise InputError(obstacle.cause)
    if pick.bonus + step < 1:
        return remove_pick(context, level, pick_id)
    if step > 0 and pick.payer == "class":  # it may have to go in another slot
        return _add_pick(context, replace(pick, amount=None), level)._replace(notice="")
    character = _replace_pick(context.character, level, entry.position, replace(pick, amount=pick.bonus + step))
    return ActionResult(change=context.change_character(character, f"changing {entry.title}"))


def set_pick_field(
    context: ActionContext, level: int, pick_id: str, field: str, value: str, key: str = ""
) -> ActionResult:
    """Store `value` in one field of a pick of the character at `key`."""
    character = context.get_character(key)
    picks = character.get_level(level).picks
    position = find_pick_position(picks, pick_id)
    if field == "why":
        context.check_text_base("Reason", picks[position].why, value)
    pick = replace_validated(picks[position], **{field: parse_pick_field(field, value)})
    label = f"the {get_field_specs(Pick)[field].label.lower()}"
    changed = _replace_pick(character, level, position, pick)
    return ActionResult(change=context.change_character(changed, label, key=key, field=f"{level}-{pick_id}-{field}"))


def reroll_pick(context: ActionContext, level: int, pick_id: str) -> ActionResult:
    """Roll an extra Vitality die again."""
    die = roll_vitality_die(context.rng, context.book)
    return set_pick_field(context, level, pick_id, "roll", str(die))._replace(notice=f"Rolled {die}.")


def open_pick(context: ActionContext, level: int, pick_id: str) -> ActionResult:
    """Open the form that changes a pick."""
    return ActionResult(PickDialog(level, pick_id))


def save_pick(context: ActionContext, state: PickDialog, fields: Mapping[str, str], taken_at: int) -> ActionResult:
    """Store the pick dialog's form, and move the pick to the level `taken_at`."""
    entry = find_entry(context, state.level, state.pick_id)
    names = (*PICK_KINDS[entry.pick.type].fields, "why", "payer")
    pick = replace_validated(entry.pick, **{name: parse_pick_field(name, fields.get(name, "")) for name in names})
    pick = pick if pick.is_from_gm else replace(pick, id="")
    if taken_at == state.level:
        character = _replace_pick(context.character, taken_at, entry.position, pick)
    else:
        character = _replace_pick(context.character, state.level, entry.position).add_pick(taken_at, pick)
    change = context.change_character(embed_named_entries(character, context.book), f"changing {entry.title}")
    return ActionResult(change=change, close_dialog=True)


def remove_unassigned(context: ActionContext) -> ActionResult:
    """Remove every choice that fits no slot."""
    positions = {entry.position for entry in context.career.list_unassigned_choices()}
    picks = tuple(pick for index, pick in enumerate(context.character.get_level(1).picks) if index not in positions)
    change = context.change_character(
        context.character.replace_picks(1, picks), "removing the choices that did not fit"
    )
    return ActionResult(change=change, notice=f"Removed {format_count(len(positions), 'choice')}.")
