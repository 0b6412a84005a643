"""The editor's table of actions, and those that only change what its list shows."""

from dataclasses import replace

from honk.app.context import ActionContext
from honk.app.registry import ToolSpec
from honk.app.results import ActionResult
from honk.app.tools.editor import class_actions, dialogs, draft_actions, entry_actions, pack_actions
from honk.app.tools.editor.state import (
    DeleteDialog,
    EditorListing,
    PackCheckDialog,
    PackNameDialog,
    PicksDialog,
    SampleDialog,
)
from honk.app.tools.editor.view import render_page

SHOW_MORE_COUNT = 50


def show_section(context: ActionContext, section: str) -> ActionResult:
    """List one section, or show the overview."""
    return ActionResult(EditorListing(section))


def search_section(context: ActionContext, state: EditorListing, value: str) -> ActionResult:
    """List the entries whose names match `value`."""
    return ActionResult(EditorListing(state.section, value))


def show_more(context: ActionContext, state: EditorListing, is_own: bool) -> ActionResult:
    """List more of the user's entries, or of those to start from."""
    if is_own:
        return ActionResult(replace(state, own_limit=state.own_limit + SHOW_MORE_COUNT))
    return ActionResult(replace(state, source_limit=state.source_limit + SHOW_MORE_COUNT))


SPEC = ToolSpec(
    actions={
        "show_section": show_section,
        "search": search_section,
        "show_more": show_more,
        "create": draft_actions.create_entry,
        "copy": draft_actions.copy_entry,
        "edit": draft_actions.edit_entry,
        "resume": draft_actions.resume_draft,
        "close": draft_actions.close_draft,
        "discard": draft_actions.discard_draft,
        "update": draft_actions.update_draft,
        "add_names": draft_actions.add_names,
        "remove_name": draft_actions.remove_name,
        "add_part": draft_actions.add_part,
        "remove_part": draft_actions.remove_part,
        "restore_part": draft_actions.restore_part,
        "resolve_conflict": draft_actions.resolve_conflict,
        "open_shop": class_actions.open_shop,
        "buy_pick": class_actions.buy_pick,
        "remove_pick": class_actions.remove_pick,
        "roll_sample": class_actions.roll_sample,
        "save": entry_actions.save_draft,
        "embed": entry_actions.embed_saved_entry,
        "confirm_deletion": entry_actions.confirm_deletion,
        "delete": entry_actions.delete_entry,
        "set_setting": pack_actions.set_setting,
        "open_pack": pack_actions.open_pack,
        "ask_pack_name": pack_actions.ask_pack_name,
        "name_pack": pack_actions.name_pack,
        "give_priority": pack_actions.give_priority,
        "check_pack": pack_actions.show_pack_check,
    },
    pages={"designer": render_page, "house-rules": render_page},
    dialogs={
        PicksDialog: dialogs.render_picks_dialog,
        SampleDialog: dialogs.render_sample_dialog,
        DeleteDialog: dialogs.render_delete_dialog,
        PackNameDialog: dialogs.render_pack_name_dialog,
        PackCheckDialog: dialogs.render_pack_check_dialog,
    },
)
