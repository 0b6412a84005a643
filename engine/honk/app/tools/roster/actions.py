"""The actions of the Characters page. Those that take a `key` work on packs and encounters too."""

from dataclasses import replace

from honk.app.backup_notes import write_backup_note
from honk.app.bin import get_record_name, list_binned_keys, set_binned
from honk.app.context import ActionContext
from honk.app.registry import ToolSpec
from honk.app.results import ActionResult, Change
from honk.app.storage.replicas import start_epoch
from honk.app.tools.roster.dialogs import compute_restored_document, render_versions_dialog
from honk.app.tools.roster.state import CARDS_PER_PAGE, RosterState, VersionsDialog
from honk.app.tools.roster.view import SORT_ORDERS, render_roster
from honk.errors import InputError
from honk.formats.records import compute_text_digest, read_summary
from honk.model.ids import create_id
from honk.model.record import Record
from honk.text import format_count, number_name

_UNDO_LIMIT = "Undo works until you reload or close this tab."


def search_roster(context: ActionContext, state: RosterState, value: str) -> ActionResult:
    """Show only the characters that match `value`."""
    return ActionResult(replace(state, query=value[:200], card_limit=CARDS_PER_PAGE))


def sort_roster(context: ActionContext, state: RosterState, value: str) -> ActionResult:
    """Put the cards in the order called `value`."""
    return ActionResult(replace(state, order=value if value in SORT_ORDERS else "newest"))


def show_more(context: ActionContext, state: RosterState) -> ActionResult:
    """Show more cards."""
    return ActionResult(replace(state, card_limit=state.card_limit + 2 * CARDS_PER_PAGE))


def duplicate_record(context: ActionContext, key: str = "") -> ActionResult:
    """Copy the record at `key` under a new identity and a numbered name."""
    record = context.get_record(context.resolve_character_key(key))
    names = (summary.name for summary in context.store.list_summaries(record.kind).values())
    name = number_name(record.document.name, names) if record.document.name.strip() else ""
    document = replace(record.document, id=create_id(context.rng), name=name)
    copy = Record(document, replace(record.metadata, received=0, binned=False, is_gm_copy=False))
    change = Change(f"copying {get_record_name(record)}", {context.create_key(record.kind): copy})
    return ActionResult(change=change, notice=f"Made “{name}”." if name else "Made a copy.")


def delete_record(context: ActionContext, key: str = "") -> ActionResult:
    """Move the record at `key` to the bin."""
    return set_binned(context, context.resolve_character_key(key), True)


def restore_record(context: ActionContext, key: str) -> ActionResult:
    """Take the record at `key` out of the bin."""
    return set_binned(context, key, False)


def _erase_records(context: ActionContext, keys: list[str], label: str, notice: str) -> ActionResult:
    """Delete records with their earlier versions, as one step of undo that brings back both."""
    version_keys = [key for keys in context.store.list_version_keys(keys).values() for key in keys]
    selection = context.select_character() if context.character_key in keys else None
    change = Change(label, dict.fromkeys(keys + version_keys), is_exact=True)
    return ActionResult(change=change, selection=selection, notice=f"{notice} {_UNDO_LIMIT}")


def empty_bin(context: ActionContext) -> ActionResult:
    """Delete all that is in the bin for good."""
    if not (keys := list_binned_keys(context)):
        return ActionResult()
    return _erase_records(context, keys, "emptying the bin", f"Deleted {format_count(len(keys), 'item')} for good.")


def erase_record(context: ActionContext, key: str) -> ActionResult:
    """Delete for good the record at `key`, which must be in the bin, or be damaged and so unable to go there."""
    record = context.store.get_record(key)
    if not context.store.has_key(key):
        return ActionResult()
    if record and not record.metadata.binned:
        raise InputError(f"That {record.kind.noun} is no longer in the bin.")
    name = get_record_name(record) if record else "the damaged record"
    return _erase_records(context, [key], f"deleting {name} for good", f"Deleted {name} for good.")


def open_versions(context: ActionContext, key: str = "") -> ActionResult:
    """List the earlier versions of the record at `key`, by default the open character."""
    key = context.resolve_character_key(key)
    version_keys = context.store.list_version_keys([key])[key]
    versions = [(name, record) for name in version_keys if (record := context.store.get_record(name))]
    versions.sort(key=lambda item: item[1].metadata.saved)
    return ActionResult(VersionsDialog(key, dict(reversed(versions))))


def restore_version(context: ActionContext, state: VersionsDialog, version_key: str) -> ActionResult:
    """Go back to an earlier version. The roll log, the holder's metadata and others' awards stay as they are."""
    if not (version := state.versions.get(version_key)):
        raise InputError("That version cannot be read.")
    label = "restoring an earlier version"
    if not context.store.get_record(state.key):
        change = Change(label, {state.key: Record(version.document)}, is_exact=True)
        return ActionResult(
            change=change, side_writes=start_epoch(context.request), notice="Restored.", close_dialog=True
        )
    restored = context.update_record(state.key, compute_restored_document(context, state.key, version))
    if restored == context.get_record(state.key):
        return ActionResult(notice="That version would change nothing.")
    notice = "Restored. What it replaced is now among the versions."
    return ActionResult(
        change=Change(label, {state.key: restored}, is_milestone=True), notice=notice, close_dialog=True
    )


def mark_backed_up(context: ActionContext, summaries: dict[str, str], file_name: str = "") -> ActionResult:
    """Note that the records with these `summaries` were in a file that was handed over."""
    digests = {}
    for key, summary_text in summaries.items():
        if summary := read_summary(summary_text):
            digests[key] = summary.digest
        elif (value := context.store.get_value(key)) and value.stored.summary == summary_text:
            # Release 1.0.0 stored no summary. A record that still has none has not been written since.
            digests[key] = compute_text_digest(value.stored.text)
    return ActionResult(side_writes=write_backup_note(context, digests), notice=file_name and f"Saved {file_name}.")


SPEC = ToolSpec(
    actions={
        "search": search_roster,
        "sort": sort_roster,
        "show_more": show_more,
        "duplicate": duplicate_record,
        "delete": delete_record,
        "restore": restore_record,
        "empty_bin": empty_bin,
        "erase": erase_record,
        "open_versions": open_versions,
        "restore_version": restore_version,
        "mark_backed_up": mark_backed_up,
    },
    pages={"characters": render_roster},
    dialogs={VersionsDialog: render_versions_dialog},
)
