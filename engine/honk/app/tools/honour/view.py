"""The honour page: one record, or the group."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from honk.app.components.honour_log.check_odds import CheckOdds, compute_check_odds
from honk.app.components.honour_log.log_edits import find_due_check, get_honour_record, parse_entry
from honk.app.components.honour_log.log_view import (
    SIDE_OPTIONS,
    DueView,
    EntryRow,
    create_due_view,
    create_entry_row,
    render_adds_plot,
)
from honk.app.components.honour_log.state import HonourPageState, list_honour_sections
from honk.app.context import ActionContext
from honk.app.results import PageView
from honk.app.tools.honour.state import DeedDraft
from honk.errors import InputError
from honk.model.character import Character
from honk.model.honour import HonourEntry, HonourRecord
from honk.rulebook.book import Rulebook
from honk.rules.honour.checks import get_tally_threshold
from honk.rules.honour.chronicle import Chronicle, compute_chronicle, resolve_entry
from honk.text import normalize_name
from honk.views.controls import Action, MenuItem
from honk.views.honour import describe_standing
from honk.views.render import render_template

RECENT_ENTRY_COUNT = 20


class RecordView(NamedTuple):
    """The view model of `honour/record.html`. The deed in the form has `deed_odds`, or else a `deed_message`."""

    key: str
    character: Character
    record: HonourRecord
    standing: str
    standing_details: str
    due: DueView | None
    draft: DeedDraft
    deed_side: str
    deed_odds: CheckOdds | None
    deed_message: str
    adventures: Sequence[tuple[str, Sequence[EntryRow]]]
    hidden_entry_count: int
    plot: Markup


def _preview_deed(chronicle: Chronicle, side: str, bonus: str, book: Rulebook) -> tuple[CheckOdds | None, str]:
    if not chronicle.standing.spirit:
        return None, "Enter Spirit above first."
    if not bonus.strip():
        return None, ""
    if chronicle.is_waiting:
        return None, "It will wait for the check that is due."
    try:
        step = resolve_entry(
            chronicle.standing, parse_entry(HonourEntry("deed"), {"side": side, "bonus": bonus}, book), book
        )
    except InputError as error:
        return None, str(error)
    if step.check:
        return compute_check_odds(step.check, book), ""
    return None, f"Too small for a check: it would make the tally {step.after.tally}."


def _list_adventures(context: ActionContext, chronicle: Chronicle, book: Rulebook) -> list[tuple[str, list[EntryRow]]]:
    """Return the log by adventure, newest first. An entry with a problem is listed however old it is."""
    first_index = (
        0 if context.get_state(HonourPageState).shows_all_entries else len(chronicle.steps) - RECENT_ENTRY_COUNT
    )
    shown = [(index, step) for index, step in enumerate(chronicle.steps) if index >= first_index or step.problem]
    groups = (
        list(items) for _, items in groupby(reversed(shown), lambda item: normalize_name(item[1].entry.adventure))
    )
    return [
        (items[0][1].entry.adventure.strip(), [create_entry_row(context.character_key, *item, book) for item in items])
        for items in groups
    ]


def _list_menu_items(context: ActionContext) -> list[MenuItem]:
    if not context.has_character:
        return []
    key, character = context.character_key, context.character
    items = [
        MenuItem("New record", Action("shell.open_character"), "plus"),
        MenuItem("Change Spirit or adds", Action("honour.open_entry", {"key": key}), "pencil-outline"),
        MenuItem("Share", Action("share.open", {"key": key}), "share-variant"),
        MenuItem("Save file", Action("share.save_file", {"key": key}), "content-save-outline"),
    ]
    if character.honour:
        items.append(MenuItem("Remove this record", Action("honour.remove_record"), "delete-outline"))
    return items


def _render_record(context: ActionContext) -> Markup:
    character, book, draft = context.character, context.career.book, context.get_state(DeedDraft)
    record = get_honour_record(character)
    chronicle = compute_chronicle(record, book)
    standing, due = chronicle.standing, find_due_check(chronicle, book)
    details = [f"Spirit {standing.spirit}"] if standing.spirit else []
    if standing.adds:
        details.append(f"Tally {standing.tally}; a roll needs over {get_tally_threshold(standing, book)}")
    side = draft.side or standing.side or "honour"
    deed_odds, deed_message = _preview_deed(chronicle, side, draft.bonus, book)
    adventures = _list_adventures(context, chronicle, book)
    view = RecordView(
        key=context.character_key,
        character=character,
        record=record,
        standing=describe_standing(standing),
        standing_details=" · ".join(details),
        due=due and create_due_view(due, book),
        draft=draft,
        deed_side=side,
        deed_odds=deed_odds,
        deed_message=deed_message,
        adventures=adventures,
        hidden_entry_count=len(record.log) - sum(len(rows) for _, rows in adventures),
        plot=render_adds_plot(chronicle),
    )
    return render_template("honour/record.html", view=view, sides=SIDE_OPTIONS)


def render_honour_page(context: ActionContext) -> PageView:
    """Return the open character's record, or the group's table."""
    if context.get_state(HonourPageState).shows_group:
        from honk.app.components.group_honour.view import render_group_page  # loaded on first use

        return render_group_page(context)
    title = context.character.display_name if context.has_character else "New record"
    sections = list_honour_sections("record")
    return PageView(title, _render_record(context), _list_menu_items(context), sections, shows_character=True)
