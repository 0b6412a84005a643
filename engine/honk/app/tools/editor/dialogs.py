"""The editor's dialogs."""

from honk.app.components.shop.buyer import Buyer, ShopActions
from honk.app.components.shop.view import render_shop
from honk.app.context import ActionContext
from honk.app.results import DialogView
from honk.app.tools.editor.checking import parse_draft
from honk.app.tools.editor.draft_view import compute_cost
from honk.app.tools.editor.packs import get_entry, get_pack
from honk.app.tools.editor.previews import join_limited_names
from honk.app.tools.editor.sections import SECTIONS
from honk.app.tools.editor.state import (
    DeleteDialog,
    EditorDrafts,
    PackCheckDialog,
    PackNameDialog,
    PicksDialog,
    SampleDialog,
)
from honk.app.tools.editor.usage import get_name_setting, iterate_users, list_referring_entries
from honk.errors import InputError
from honk.rules.classes import evaluate_class_only
from honk.rules.pack_checks import check_pack
from honk.views.controls import Action, MenuItem
from honk.views.pack_changes import format_entry_name
from honk.views.render import render_template
from honk.views.sheet import render_sheet

_SHOP_ACTIONS = ShopActions(
    buy=lambda pick, _: Action("editor.buy_pick", {"pick": pick}),
    buy_from_form=lambda pick_type, _: Action("editor.buy_pick", {"pick_type": pick_type}),
    remove=lambda pick_id, _: Action("editor.remove_pick", {"pick_id": pick_id}),
)


def render_picks_dialog(context: ActionContext, state: PicksDialog) -> DialogView:
    """Return the shop for a class's fixed picks, with the class's cost."""
    if not (draft := context.get_state(EditorDrafts).find_draft(state.draft_id)):
        raise InputError("That class is no longer open.")
    book, (character_class, _) = context.book, parse_draft(draft.section, draft.values)
    career = evaluate_class_only(character_class, book)
    buyer = Buyer(career, 1, character_class.picks, _SHOP_ACTIONS, book, is_class=True)
    done = MenuItem("Done", Action("shell.close_dialog"), css_class="primary")
    footer = render_template("editor/footer.html", cost=compute_cost(character_class, book), buttons=[done])
    return DialogView("Fixed picks", render_shop(context, buyer), footer)


def render_sample_dialog(context: ActionContext, state: SampleDialog) -> DialogView:
    """Return the sheet of a sample character."""
    again = MenuItem("Roll another", Action("editor.roll_sample", {"draft_id": state.draft_id}), "dice-multiple")
    footer = render_template("editor/footer.html", cost=None, buttons=[again])
    return DialogView("A sample character", render_sheet(context.evaluate_career(state.character), 1), footer, True)


def render_delete_dialog(context: ActionContext, state: DeleteDialog) -> DialogView:
    """Return the entries and characters that use an entry."""
    pack, entry = get_pack(context, state.pack_key), get_entry(context, state.pack_key, state.section, state.entry_id)
    entry_names = [
        f"{format_entry_name(other)} ({SECTIONS[section].noun})"
        for own_pack in context.library.packs.values()
        for section, other in list_referring_entries(own_pack, get_name_setting(state.section, entry))
    ]
    character_names = [
        character.name.strip() or "Unnamed"
        for key, character in iterate_users(context, pack, state.section, entry)
        if not context.get_record(key).metadata.binned
    ]
    body = render_template(
        "editor/delete.html", entries=join_limited_names(entry_names), characters=join_limited_names(character_names)
    )
    return DialogView(f"Delete {format_entry_name(entry)}?", body, render_template("editor/delete-footer.html"))


def render_pack_name_dialog(context: ActionContext, state: PackNameDialog) -> DialogView:
    """Return the form for a pack's name."""
    label = "Rename" if state.pack_key else "Make the pack"
    body = render_template("editor/pack-name.html", name=state.suggested_name, button_label=label)
    return DialogView("Rename the pack" if state.pack_key else "New pack", body)


def render_pack_check_dialog(context: ActionContext, state: PackCheckDialog) -> DialogView:
    """Return a pack's problems under the rules in force."""
    pack = get_pack(context, state.pack_key)
    error = context.library.errors.get(state.pack_key, "")
    problems = [] if error else check_pack(pack, context.book)
    return DialogView(pack.name, render_template("editor/pack-check.html", error=error, problems=problems))
