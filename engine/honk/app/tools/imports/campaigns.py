"""Which campaign each imported record goes in."""

from collections.abc import Sequence
from dataclasses import replace

from honk.app.campaign_edits import add_to_campaign
from honk.app.campaigns import CampaignEntry
from honk.app.context import ActionContext
from honk.model.campaign import Campaign
from honk.model.character import Character
from honk.model.kinds import CHARACTER
from honk.model.pack import Pack
from honk.model.record import Record
from honk.sync.imports.items import DocumentItem, ImportStep
from honk.sync.stamping import stamp_record

MAX_ADOPTED_CANDIDATES = 200


def find_invitation_step(steps: Sequence[ImportStep]) -> ImportStep | None:
    """Return the step for the campaign of the last invitation among `steps`."""
    matches = [
        step
        for step in steps
        if isinstance(step.item, DocumentItem) and isinstance(step.item.document, Campaign) and step.mode != "skip"
    ]
    return matches[-1] if matches else None


def get_planned_campaign(step: ImportStep) -> Campaign:
    """Return the campaign of an invitation's `step`, as it would be afterwards."""
    record = step.result or step.local
    assert record
    assert isinstance(record.document, Campaign)
    return record.document


def _stamp_writes(context: ActionContext, writes: dict[str, Record], planned: dict[str, Record]) -> dict[str, Record]:
    """An import is stored exactly, so what it adds to the `planned` records is stamped here."""
    stamped = {}
    for key, record in writes.items():
        previous = planned.get(key) or context.store.get_record(key)
        stamped[key] = stamp_record(previous, record, context.get_author(key, record.document.id))
    return stamped


def _list_unassigned_records(
    context: ActionContext, steps: Sequence[ImportStep], model_class: type
) -> dict[str, Record]:
    records = {}
    for step in steps:
        is_loose = isinstance(step.item, DocumentItem) and not step.item.is_in_campaign
        if is_loose and step.is_added and step.result and isinstance(step.result.document, model_class):
            records[step.key] = step.result
    return {
        key: record
        for key, record in records.items()
        if not context.campaigns.has_id(record.kind.summarize(record.document).campaign)
    }


def _add_loose_records(context: ActionContext, entry: CampaignEntry, records: dict[str, Record]) -> dict[str, Record]:
    if entry.is_default or not records:
        return {}
    return _stamp_writes(context, add_to_campaign(context, entry, records), records)


def _adopt_characters(context: ActionContext, campaign: Campaign) -> dict[str, Record]:
    """Return the characters that follow a received pack which `campaign` now takes out of the default campaign."""
    index, pack_ids = context.campaigns, {pack.id for pack in campaign.packs}
    records = map(context.get_record, index.list_pack_keys(index.default_entry))
    if not (moved_ids := {record.document.id for record in records if record.metadata.received} & pack_ids):
        return {}
    summaries = context.store.list_summaries(CHARACTER).items()
    keys = [key for key, summary in summaries if not (summary.campaign or summary.party or summary.is_binned)]
    writes = {}
    for key in keys[-MAX_ADOPTED_CANDIDATES:]:
        character = context.store.find_document(key, Character)
        if character and any(pack.id in moved_ids for pack in character.packs):
            writes[key] = context.update_record(key, replace(character, campaign=campaign.id))
    return _stamp_writes(context, writes, {})


def assign_imported_records(context: ActionContext, steps: Sequence[ImportStep]) -> dict[str, Record]:
    """Return the writes that put what `steps` add in a campaign.

    A pack joins the active campaign. A character that names none of this browser's joins the one being run, if it is
    opened on one of the GM's pages.
    """
    packs = _list_unassigned_records(context, steps, Pack)
    characters = _list_unassigned_records(context, steps, Character) if context.is_gm_page else {}
    entry = context.run_campaign if characters else context.active_campaign
    writes = _add_loose_records(context, entry, packs | characters)
    if (step := find_invitation_step(steps)) and step.is_added:
        writes |= _adopt_characters(context, get_planned_campaign(step))
    return writes
