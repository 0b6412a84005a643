"""The Party page's actions."""

from dataclasses import replace

from honk.app.context import ActionContext
from honk.app.registry import ToolSpec
from honk.app.results import ActionResult, Change
from honk.app.tools.party.dialogs import render_member_dialog
from honk.app.tools.party.review import find_rule_difference, list_approvals
from honk.app.tools.party.state import PAGE_SIZE, MemberDialog, PartyPaging
from honk.app.tools.party.view import list_shown_keys, render_page, render_printout
from honk.text import format_count


def show_more(context: ActionContext, state: PartyPaging) -> ActionResult:
    """Show another page of rows."""
    return ActionResult(PartyPaging(state.limit + PAGE_SIZE))


def open_member(context: ActionContext, key: str) -> ActionResult:
    """Show the GM's notes on the character at `key`."""
    context.get_character(key)
    return ActionResult(MemberDialog(key))


def set_approval(context: ActionContext, key: str, item: str = "", value: bool = True) -> ActionResult:
    """Tick or untick the review item with the key `item`, or for "" all of them, on the character at `key`."""
    career = context.evaluate_career(context.get_character(key))
    approvals = list_approvals(career, context.get_record(key).metadata, context.book)
    item_keys = [approval.key for approval in approvals if item in ("", approval.key)]
    kept_keys = [item_key for item_key in context.get_record(key).metadata.approved if item_key not in item_keys]
    record = context.get_record(key).replace_metadata(approved=(*kept_keys, *(item_keys if value else ())))
    return ActionResult(change=Change("the approval", {key: record}))


def set_private_notes(context: ActionContext, key: str, value: str = "") -> ActionResult:
    """Store the GM's notes on the character at `key`. They are metadata, so no link has them."""
    context.check_text_base("Private notes", context.get_record(key).metadata.private_notes, value)
    record = context.get_record(key).replace_metadata(private_notes=value)
    return ActionResult(change=Change("the private notes", {key: record}, f"private_notes|{key}"))


def apply_rules(context: ActionContext, key: str = "") -> ActionResult:
    """Put the character at `key`, or for "" every one that is shown, under the GM's rules."""
    writes = {}
    for member_key in [key] if key else list_shown_keys(context)[0]:
        career = context.evaluate_career(context.get_character(member_key))
        if difference := find_rule_difference(career, context.site.base, context.book):
            record = context.get_record(member_key).replace_metadata(declined="")
            writes[member_key] = replace(record, document=difference.update.character)
    if not writes:
        return ActionResult(notice="Your rules already apply.")
    subject = context.get_character(key).display_name if key else format_count(len(writes), "character")
    return ActionResult(
        change=Change(f"applying your rules to {subject}", writes, is_milestone=True),
        notice=f"Applied your rules to {subject}.",
    )


def print_party(context: ActionContext) -> ActionResult:
    """Print the table, without the GM's private notes."""
    return ActionResult(printout=render_printout(context))


SPEC = ToolSpec(
    actions={
        "show_more": show_more,
        "open_member": open_member,
        "set_approval": set_approval,
        "set_private_notes": set_private_notes,
        "apply_rules": apply_rules,
        "print": print_party,
    },
    pages={"party": render_page},
    dialogs={MemberDialog: render_member_dialog},
)
