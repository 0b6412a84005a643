"""The actions of one honour record."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from honk.app.bin import set_binned
from honk.app.components.honour_log import log_edits
from honk.app.components.honour_log.log_edits import get_honour_record
from honk.app.components.honour_log.state import HonourPageState
from honk.app.context import ActionContext
from honk.app.form_parsing import format_roll
from honk.app.protocol import Effects
from honk.app.registry import ToolSpec
from honk.app.results import ActionResult, Change
from honk.app.tools.honour.dialogs import render_entry_dialog
from honk.app.tools.honour.state import DeedDraft, EntryDialog
from honk.app.tools.honour.view import render_honour_page
from honk.errors import InputError
from honk.model.honour import HonourEntry, HonourRecord
from honk.rules.honour.chronicle import pin_entry_rules
from honk.views.honour import describe_step


def _change_record(context: ActionContext, record: HonourRecord, label: str, key: str = "", field: str = "") -> Change:
    character = context.get_character(key).replace_honour(record)
    return context.change_character(character, label, key=key, field=field)


def show_section(context: ActionContext, is_group: bool = False) -> ActionResult:
    """Show the group's table, or the open character's record."""
    return ActionResult(HonourPageState(shows_group=is_group))


def show_all_entries(context: ActionContext) -> ActionResult:
    """List the whole log."""
    return ActionResult(HonourPageState(shows_all_entries=True))


def set_start(context: ActionContext, field: str, value: str = "") -> ActionResult:
    """Store Spirit, the side, adds or the tally as they stood before the log."""
    record = get_honour_record(context.character)
    if field == "side":
        record = replace(record, side="corruption" if value == "corruption" else "honour")
    else:
        number = log_edits.parse_entry_number(field, value)
        changes: dict[str, Any] = {field: number if field == "spirit" else number or 0}
        record = replace(record, side=record.side or ("honour" if field == "adds" and number else None), **changes)
    return ActionResult(change=_change_record(context, record, f"the starting {field}", field=f"honour-{field}"))


def set_deed(
    context: ActionContext, side: str = "", bonus: str = "", adventure: str = "", note: str = ""
) -> ActionResult:
    """Remember the deed form, so that the page can show its odds."""
    return ActionResult(DeedDraft(side, bonus, adventure, note))


def log_deed(context: ActionContext, fields: Mapping[str, str]) -> ActionResult:
    """Add the deed in the form to the log. A check that it calls for is left due."""
    book = context.career.book
    deed = log_edits.parse_entry(HonourEntry("deed", "honour"), fields, book)
    record = log_edits.append_entry(context, get_honour_record(context.character), deed)
    step = log_edits.resolve_legal_step(record, -1, book)
    return ActionResult(
        state=DeedDraft(),
        change=_change_record(context, record, "logging the deed"),
        notice=describe_step(step, book),
        effects=Effects(focus="due" if step.result == "due" else ""),
    )


def roll_due(context: ActionContext, entry_id: str = "", dice: str = "") -> ActionResult:
    """Make the check that is due, with the typed `dice` or with the page's."""
    book = context.career.book
    record, step = log_edits.roll_due_check(context, get_honour_record(context.character), entry_id, dice, book)
    return ActionResult(change=_change_record(context, record, "the honour roll"), notice=describe_step(step, book))


def open_entry(context: ActionContext, key: str, entry_id: str = "") -> ActionResult:
    """Open the form for an entry of the character at `key`, or for "" a new correction."""
    if entry_id:
        log_edits.find_entry_index(get_honour_record(context.get_character(key)), entry_id)
    return ActionResult(EntryDialog(key, entry_id))


def save_entry(context: ActionContext, state: EntryDialog, fields: Mapping[str, str]) -> ActionResult:
    """Store the entry in the form."""
    character = context.get_character(state.key)
    record, book = get_honour_record(character), context.evaluate_career(character).book
    if state.entry_id:
        index = log_edits.find_entry_index(record, state.entry_id)
    else:
        index, record = len(record.log), log_edits.append_entry(context, record, HonourEntry("set"))
    previous = record.log[index]
    entry = log_edits.parse_entry(previous, fields, book)
    if fields.get("roll", "").strip() == format_roll(previous.roll):
        entry = replace(entry, roll=previous.roll)  # a total that one die could show stays a total
    if entry.type == "set" and (entry.spirit, entry.side, entry.adds, entry.tally) == (None,) * 4:
        raise InputError("Spirit, Adds, Tally and Side are all empty. Enter what changes.")
    if entry == previous:
        return ActionResult(close_dialog=True)
    entry = pin_entry_rules(entry, book) if entry.roll else replace(entry, category_size=None, unskilled=None)
    record = log_edits.replace_entry(record, index, entry)
    log_edits.resolve_legal_step(record, index, book)
    return ActionResult(
        change=_change_record(context, record, "the correction", state.key),
        notice="Saved. Everything after it has been worked out again." if index + 1 < len(record.log) else "Saved.",
        close_dialog=True,
    )


def remove_entry(context: ActionContext, state: EntryDialog) -> ActionResult:
    """Remove the entry whose form is open."""
    record = get_honour_record(context.get_character(state.key))
    record = log_edits.replace_entry(record, log_edits.find_entry_index(record, state.entry_id))
    return ActionResult(
        change=_change_record(context, record, "removing the entry", state.key),
        notice="Removed. Everything after it has been worked out again.",
        close_dialog=True,
    )


def remove_record(context: ActionContext) -> ActionResult:
    """Take the honour record off the open character. A record on its own goes to the bin."""
    character, label = context.character, "removing the honour record"
    if not character.is_honour_only:
        change = context.change_character(replace(character, honour=None), label, is_milestone=True)
        return ActionResult(change=change, notice="Removed the honour record.")
    return set_binned(context, context.character_key, True)._replace(selection=context.select_character())


SPEC = ToolSpec(
    actions={
        "show_section": show_section,
        "show_all_entries": show_all_entries,
        "set_start": set_start,
        "set_deed": set_deed,
        "log_deed": log_deed,
        "roll_due": roll_due,
        "open_entry": open_entry,
        "save_entry": save_entry,
        "remove_entry": remove_entry,
        "remove_record": remove_record,
    },
    pages={"honour": render_honour_page},
    dialogs={EntryDialog: render_entry_dialog},
)
