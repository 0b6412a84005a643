"""The actions of imports."""

from dataclasses import replace
from typing import Literal

from honk.app.context import ActionContext
from honk.app.registry import ToolSpec
from honk.app.results import ActionResult
from honk.app.tools.imports.plans import CheckedPlan, create_plan
from honk.app.tools.imports.reading import UploadedFile, read_files, read_links
from honk.app.tools.imports.results import apply_plan, limit_errors
from honk.app.tools.imports.state import ImportDialog, PasteDialog
from honk.app.tools.imports.step_view import list_pack_problems
from honk.app.tools.imports.view import render_paste_dialog, render_preview
from honk.errors import InputError
from honk.formats.convert import structure_choice
from honk.model.character import Character
from honk.sync.conflicts import Side
from honk.sync.imports.items import BackupItem, DocumentItem, Mode
from honk.views.controls import Action
from honk.views.sheet import render_sheet

MODES: dict[str, Mode] = {"merge": "merge", "overwrite": "overwrite", "copy": "copy", "skip": "skip"}
_ACTIONS_AFTER_JOINING = {
    "make": Action("campaign.make_character"),
    "bring": Action("campaign.open_bring"),
    "run": Action("campaign.set_role", {"is_run": True}),
}


def _plan_readable_items(context: ActionContext, state: ImportDialog) -> CheckedPlan:
    plan = create_plan(context, state)
    if plan.errors and not plan.steps:
        raise InputError("\n".join(limit_errors(plan.errors)))
    return plan


def _needs_preview(plan: CheckedPlan) -> bool:
    """Only a file that adds something, or that changes nothing, is imported without asking."""
    return any(
        step.status not in ("new", "same")
        or step.is_update
        or (step.is_added and isinstance(step.item, BackupItem))
        or list_pack_problems(step, plan)
        for step in plan.steps
    )


def open_files(context: ActionContext, files: list[UploadedFile]) -> ActionResult:
    """Import characters, packs and backups, after a preview if they would change anything that is stored."""
    state = read_files(files)
    plan = _plan_readable_items(context, state)
    if not plan.steps:
        return ActionResult(notice="That backup is empty." if files else "", close_dialog=True)
    return ActionResult(state) if _needs_preview(plan) else apply_plan(context, plan)


def open_text(context: ActionContext, text: str) -> ActionResult:
    """Preview the links in `text`. Nothing happens if it has none, because a page's hash may be anything."""
    state = read_links(text)
    return ActionResult(state) if _plan_readable_items(context, state).steps else ActionResult()


def open_paste_dialog(context: ActionContext) -> ActionResult:
    """Open the box that takes pasted links."""
    return ActionResult(PasteDialog())


def paste_links(context: ActionContext, text: str = "") -> ActionResult:
    """Preview the links in the pasted `text`."""
    result = open_text(context, text)
    if not result.state:
        raise InputError("That text has no HoNK link. A link has “#character=”, “#pack=” or the like in it.")
    return result


def set_mode(context: ActionContext, state: ImportDialog, index: int, value: str) -> ActionResult:
    """Choose what to do with the item at `index`."""
    modes = {**state.decisions.modes, index: MODES[structure_choice(value, MODES)]}
    return ActionResult(replace(state, decisions=state.decisions._replace(modes=modes)))


def choose_side(context: ActionContext, state: ImportDialog, index: int, key: str, side: Side) -> ActionResult:
    """Decide the conflict with `key` in the item at `index`."""
    sides = {**state.decisions.sides, (index, key): side}
    return ActionResult(replace(state, decisions=state.decisions._replace(sides=sides)))


def confirm_import(
    context: ActionContext,
    state: ImportDialog,
    digest: str = "",
    mode: Mode | None = None,
    then: Literal["", "make", "bring", "run"] = "",
) -> ActionResult:
    """Store what the preview with `digest` showed. `mode` applies to a preview of one item.

    `then` is what to do in a campaign that this joins: make a character, bring one, or run it.
    """
    plan = create_plan(context, state)
    if digest and plan.digest != digest:
        raise InputError("Your copy has just changed in another tab. Look at the differences again.")
    if mode:
        plan = create_plan(context, replace(state, decisions=state.decisions._replace(modes={0: mode})))
    try:
        return apply_plan(context, plan)._replace(next_action=_ACTIONS_AFTER_JOINING.get(then))
    except OSError:
        raise InputError("The backup file can no longer be read. Open it again.") from None


def print_preview(context: ActionContext, state: ImportDialog) -> ActionResult:
    """Print the sheet of the previewed character, without storing it."""
    item = state.items[0]
    if not isinstance(item, DocumentItem) or not isinstance(character := item.document, Character):
        return ActionResult()
    return ActionResult(printout=render_sheet(context.evaluate_career(character), character.current_level))


SPEC = ToolSpec(
    actions={
        "open_files": open_files,
        "open_text": open_text,
        "open_paste": open_paste_dialog,
        "paste": paste_links,
        "set_mode": set_mode,
        "choose_side": choose_side,
        "confirm": confirm_import,
        "print": print_preview,
    },
    dialogs={ImportDialog: render_preview, PasteDialog: render_paste_dialog},
)
