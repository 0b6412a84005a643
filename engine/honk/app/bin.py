"""The bin, for documents of every kind."""

from dataclasses import replace

from honk.app.context import ActionContext
from honk.app.results import ActionResult, Change
from honk.errors import InputError
from honk.model.campaign import Campaign
from honk.model.kinds import DOCUMENT_KINDS
from honk.model.pack import Pack
from honk.model.record import Record


def get_record_name(record: Record) -> str:
    """Return the name of the document in `record`, or words that stand for one that has none."""
    return record.document.name.strip() or f"the unnamed {record.kind.noun}"


def list_binned_keys(context: ActionContext) -> list[str]:
    """Return the keys of the records of every kind that are in the bin."""
    summaries = map(context.store.list_summaries, DOCUMENT_KINDS.values())
    return [key for by_key in summaries for key, summary in by_key.items() if summary.is_binned]


def list_campaign_bin_writes(context: ActionContext, campaign: Campaign, is_binned: bool) -> dict[str, Record]:
    """Return the writes by which the packs that only `campaign` has follow it into the bin, or out of it."""
    pack_ids = {pack.id for pack in campaign.packs if not pack.is_withdrawn}
    writes = {}
    for key, pack in context.store.list_documents(Pack, is_binned=not is_binned).items():
        if pack.id not in pack_ids:
            continue
        entries, record = context.campaigns.list_entries_with_pack(pack.id), context.get_record(key)
        others = (entry for entry in entries if entry.document.id != campaign.id)
        is_also_default = not record.metadata.received and not any(entry.is_run for entry in entries)
        if not is_also_default and all(entry.record.metadata.binned for entry in others):
            writes[key] = record.replace_metadata(binned=is_binned)
    return writes


def _list_withdrawal_writes(context: ActionContext, pack_id: str, is_withdrawn: bool) -> dict[str, Record]:
    writes = {}
    for entry in context.campaigns.list_entries_with_pack(pack_id):
        if entry.is_run:
            packs = (
                replace(pack, is_withdrawn=is_withdrawn) if pack.id == pack_id else pack
                for pack in entry.document.packs
            )
            writes[entry.key] = replace(entry.record, document=replace(entry.document, packs=tuple(packs)))
    return writes


def set_binned(context: ActionContext, key: str, is_binned: bool) -> ActionResult:
    """Move the record at `key` to the bin, or bring it back. Raises `InputError` if its id is in use outside."""
    record = context.get_record(key)
    if record.metadata.binned == is_binned:
        return ActionResult()
    name, summaries = get_record_name(record), context.store.list_summaries(record.kind).values()
    if not is_binned and any(summary.id == record.document.id and not summary.is_binned for summary in summaries):
        raise InputError(f"Another copy of {name} is outside the bin. Delete that one first.")
    writes = {key: record.replace_metadata(binned=is_binned)}
    if isinstance(record.document, Campaign):
        writes |= list_campaign_bin_writes(context, record.document, is_binned)
    elif isinstance(record.document, Pack):
        writes |= _list_withdrawal_writes(context, record.document.id, is_binned)
    return ActionResult(
        change=Change(f"{'deleting' if is_binned else 'restoring'} {name}", writes),
        notice=f"Moved {name} to the bin." if is_binned else f"Restored {name}.",
    )
