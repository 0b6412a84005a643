"""The bin, for documents of every kind."""

from honk.app.context import ActionContext
from honk.app.results import ActionResult, Change
from honk.errors import InputError
from honk.model.kinds import DOCUMENT_KINDS
from honk.model.record import Record


def get_record_name(record: Record) -> str:
    """Return the name of the document in `record`, or words that stand for one that has none."""
    return record.document.name.strip() or f"the unnamed {record.kind.noun}"


def list_binned_keys(context: ActionContext) -> list[str]:
    """Return the keys of the records of every kind that are in the bin."""
    summaries = map(context.store.list_summaries, DOCUMENT_KINDS.values())
    return [key for by_key in summaries for key, summary in by_key.items() if summary.is_binned]


def set_binned(context: ActionContext, key: str, is_binned: bool) -> ActionResult:
    """Move the record at `key` to the bin, or bring it back. Raises `InputError` if its id is in use outside."""
    record = context.get_record(key)
    if record.metadata.binned == is_binned:
        return ActionResult()
    name, summaries = get_record_name(record), context.store.list_summaries(record.kind).values()
    if not is_binned and any(summary.id == record.document.id and not summary.is_binned for summary in summaries):
        raise InputError(f"Another copy of {name} is outside the bin. Delete that one first.")
    return ActionResult(
        change=Change(
            f"{'deleting' if is_binned else 'restoring'} {name}", {key: record.replace_metadata(binned=is_binned)}
        ),
        notice=f"Moved {name} to the bin." if is_binned else f"Restored {name}.",
    )
