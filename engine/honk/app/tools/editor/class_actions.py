"""What only a class's draft has: fixed picks from the shop, and a sample character."""

from collections.abc import Mapping
from dataclasses import replace

from honk.app.components.shop.picks import find_pick_position, parse_ordered_pick
from honk.app.components.shop.state import ShopState
from honk.app.context import ActionContext
from honk.app.results import ActionResult
from honk.app.tools.editor.checking import check_draft, parse_draft
from honk.app.tools.editor.draft_actions import change_values
from honk.app.tools.editor.form_values import format_picks, parse_picks
from honk.app.tools.editor.state import EditorDrafts, PicksDialog, SampleDialog
from honk.errors import InputError
from honk.formats.validation import replace_validated
from honk.rules.classes import evaluate_class_only
from honk.rules.offers import evaluate_class_offer
from honk.rules.picks import PICK_KINDS, stack_picks
from honk.text import format_count


def open_shop(context: ActionContext, draft_id: str) -> ActionResult:
    """Open the shop for a class's fixed picks."""
    return ActionResult([PicksDialog(draft_id), replace(context.get_state(ShopState), query="")])


def buy_pick(
    context: ActionContext, state: EditorDrafts, fields: Mapping[str, str], pick: str = "", pick_type: str = ""
) -> ActionResult:
    """Add to the open class the pick that a shop row or form sent."""
    if not (draft := state.find_open_draft(context.page)):
        return ActionResult()
    character_class, _ = parse_draft(draft.section, draft.values)
    ordered = parse_ordered_pick(pick, pick_type, fields, context.book)
    entry, obstacle = evaluate_class_offer(evaluate_class_only(character_class, context.book), ordered)
    if obstacle or entry.problems:
        raise InputError(obstacle.cause if obstacle else entry.problems[0].message)
    picks = replace_validated(character_class, picks=stack_picks((*character_class.picks, ordered))).picks
    shop = replace(context.get_state(ShopState), form_type="", form={})
    notice = f"Added {entry.title}, for {format_count(entry.price, 'point')}."
    return ActionResult([change_values(state, draft, {"picks": format_picks(picks)}), shop], notice=notice)


def remove_pick(context: ActionContext, state: EditorDrafts, pick_id: str, step: int = 0) -> ActionResult:
    """Remove one of the open class's picks, or with a `step` lower its bonus by that much."""
    if not (draft := state.find_open_draft(context.page)):
        return ActionResult()
    picks = parse_picks(draft.values.get("picks", ""))
    index = find_pick_position(picks, pick_id)
    pick = picks[index]
    remaining = [replace(pick, amount=pick.bonus - step)] if 0 < step < pick.bonus else []
    state = change_values(state, draft, {"picks": format_picks([*picks[:index], *remaining, *picks[index + 1 :]])})
    title = PICK_KINDS[pick.type].format_title(pick, context.book)
    return ActionResult(state, notice="" if remaining else f"Removed {title}.")


def roll_sample(context: ActionContext, state: EditorDrafts, draft_id: str) -> ActionResult:
    """Show a generated member of a draft's class. Nothing is stored."""
    from honk.generator.characters import generate_character  # the generator is loaded on first use

    if not (draft := state.find_draft(draft_id)):
        return ActionResult()
    report = check_draft(context, draft)
    if problem := next((problem for problem in report.problems if problem.is_rule), None):
        raise InputError(problem.message)
    character = generate_character(report.book, context.rng.getrandbits(32), class_name=report.entry.name)
    return ActionResult(SampleDialog(draft_id, character))
