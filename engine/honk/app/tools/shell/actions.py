"""The shell's actions. The dispatcher itself handles `shell.undo` and `shell.redo`."""

from dataclasses import replace
from urllib.parse import unquote

from honk.app.bin import set_binned
from honk.app.conflicts import list_conflict_notes, write_conflict_note
from honk.app.context import ActionContext
from honk.app.protocol import Effects, StoredText
from honk.app.registry import SHOP_SEARCH_PREFIX, ToolSpec
from honk.app.results import ActionResult, Change
from honk.app.storage.replicas import start_epoch
from honk.app.storage.store import get_key_prefix
from honk.app.tools.shell.state import SwitcherDialog
from honk.app.tools.shell.view import render_switcher
from honk.errors import InputError
from honk.formats.records import read_record
from honk.model.kinds import DOCUMENT_KINDS
from honk.model.record import Record
from honk.views.controls import Action


def visit_page(context: ActionContext, hash: str = "") -> ActionResult:
    """Arrive on a page. A link in `hash` is previewed, and any other hash is an element to go to. Never writes."""
    if hash.startswith(SHOP_SEARCH_PREFIX):
        search = Action("shop.search", {"value": unquote(hash.removeprefix(SHOP_SEARCH_PREFIX))})
        return ActionResult(close_dialog=True, effects=Effects(clear_hash=True), next_action=search)
    if "=" in hash or "%3D" in hash.upper():
        return ActionResult(close_dialog=True, next_action=Action("imports.open_text", {"text": hash}))
    section = Action("honour.show_section", {"is_group": hash == "#group"}) if context.page == "honour" else None
    return ActionResult(close_dialog=True, effects=Effects(focus=unquote(hash[1:])), next_action=section)


def refresh_page(context: ActionContext) -> ActionResult:
    """Draw the page again, without its notice."""
    return ActionResult()


def close_dialog(context: ActionContext) -> ActionResult:
    """Close the open dialog."""
    dialog = context.tab.dialog
    return ActionResult(close_dialog=True, effects=Effects(clear_hash=bool(dialog and dialog.clears_hash)))


def open_switcher(context: ActionContext, value: str = "") -> ActionResult:
    """List the characters whose names match `value`."""
    return ActionResult(SwitcherDialog(value))


def open_character(context: ActionContext, key: str = "", go: str = "", step: str = "sheet") -> ActionResult:
    """Open the character at `key`, or for "" a new one, and then go to the address `go`."""
    effects = Effects(focus="tool-bar") if go in ("", f"{context.page}/") else Effects(go=go)
    return ActionResult(
        selection=context.select_character(key, step if key else ""), close_dialog=True, effects=effects
    )


def restore_open_character(context: ActionContext) -> ActionResult:
    """Bring back the open character, from the bin or from this tab's copy of it."""
    key = context.character_key
    if context.store.get_record(key):
        return set_binned(context, key, False)
    if not (record := context.store.removed.get(key)):
        raise InputError("This tab no longer has that character.")
    name = record.document.name or "the character"
    change = Change(f"restoring {name}", {key: record.replace_metadata(binned=False)}, is_exact=True)
    return ActionResult(change=change, side_writes=start_epoch(context.request), notice=f"Restored {name}.")


def keep_conflicts(context: ActionContext, texts: dict[str, str]) -> ActionResult:
    """Keep as copies the records in `texts`, which could not be saved and which another tab has since changed."""
    copies: dict[str, Record] = {}
    notes: dict[str, StoredText] = {}
    selection = context.selection
    for key, text in texts.items():
        if not text or get_key_prefix(key) not in DOCUMENT_KINDS:
            continue
        record, stored = read_record(text, key), context.store.get_record(key)
        if not stored or stored.document != record.document:
            name = f"{record.document.name[:150]} (conflicting copy)".strip()
            copy_key = context.create_key(record.kind)
            copies[copy_key] = replace(record, document=replace(record.document, name=name, id=""))
            message = (
                f"Another tab changed this while it could not be saved here. Both are kept: this tab's is “{name}”."
            )
            notes |= write_conflict_note(copy_key, message)
            if key == selection.character:
                selection = replace(selection, character=copy_key)
    return ActionResult(change=Change("", copies), side_writes=notes, selection=selection)


def resolve_conflict(context: ActionContext, key: str, use_text: bool = False) -> ActionResult:
    """Dismiss the conflict note at `key`, and with `use_text` store its text after all."""
    if not (note := next((note for note in list_conflict_notes(context) if note.key == key), None)):
        return ActionResult()
    action = (
        Action.from_data(note.action.name, {**note.action.arguments, "value": note.text})
        if use_text and note.action
        else None
    )
    return ActionResult(change=Change("dismissing the conflict", {key: None}), next_action=action)


SPEC = ToolSpec(
    actions={
        "visit": visit_page,
        "refresh": refresh_page,
        "close_dialog": close_dialog,
        "open_switcher": open_switcher,
        "open_character": open_character,
        "restore_character": restore_open_character,
        "keep_conflicts": keep_conflicts,
        "resolve_conflict": resolve_conflict,
    },
    dialogs={SwitcherDialog: render_switcher},
)
