"""The form that corrects an entry of an honour log."""

from honk.app.components.honour_log.log_edits import find_entry_index, get_honour_record
from honk.app.components.honour_log.log_view import SIDE_OPTIONS
from honk.app.context import ActionContext
from honk.app.form_parsing import format_roll
from honk.app.results import DialogView
from honk.app.tools.honour.state import EntryDialog
from honk.model.honour import HonourEntry
from honk.views.render import render_template


def render_entry_dialog(context: ActionContext, state: EntryDialog) -> DialogView:
    """Return the form for an entry, or for a new correction."""
    character = context.get_character(state.key)
    record = get_honour_record(character)
    entry = record.log[find_entry_index(record, state.entry_id)] if state.entry_id else HonourEntry("set")
    title = "Correct the entry" if state.entry_id else "Change Spirit or adds"
    body = render_template("honour/entry-form.html", entry=entry, roll=format_roll(entry.roll), sides=SIDE_OPTIONS)
    return DialogView(f"{title}: {character.name}" if character.name.strip() else title, body)
