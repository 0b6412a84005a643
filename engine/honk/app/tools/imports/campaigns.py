"""Which campaign each imported record goes in."""

from collections.abc import Sequence
from dataclasses import replace

from honk.app.campaign_edits import add_to_campaign, put_packs_on_top
from honk.app.campaigns import CampaignEntry
from honk.app.context import ActionContext
from honk.model.campaign import Campaign
from honk.model.character import Character
from honk.model.encounter import Encounter
from honk.model.ids import is_assigned_id
from honk.model.kinds import CAMPAIGN, CHARACTER, PACK
from honk.model.pack import Pack
from honk.model.record import Record
from honk.sync.imports.items import BackupItem, DocumentItem, ImportItem, ImportStep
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
    """Return the writes for a player who had the packs of `campaign` before it, from links of format 2.

    The characters that follow only those packs join it, and the campaign that stood for such a link goes in the bin.
    """
    index, pack_ids = context.campaigns, {pack.id for pack in campaign.packs}
    stand_ins = [
        entry
        for entry in index.list_entries()
        if not (entry.is_run or is_assigned_id(entry.document.id))
        if pack_ids.issuperset(pack.id for pack in entry.document.packs)
    ]
    records = map(context.get_record, index.list_pack_keys(index.default_entry))
    moved_ids = {record.document.id for record in records if record.metadata.received} & pack_ids
    references = {entry.reference for entry in stand_ins} | ({""} if moved_ids else set())
    summaries = context.store.list_summaries(CHARACTER).items()
    keys = [key for key, summary in summaries if index.get_reference(summary) in references and not summary.is_npc]
    writes = {entry.key: entry.record.replace_metadata(binned=True) for entry in stand_ins}
    for key in keys[-MAX_ADOPTED_CANDIDATES:]:
        if character := context.store.find_document(key, Character):
            embedded_ids = {pack.id for pack in character.packs if not pack.example}
            if not context.get_campaign(key).is_default or (embedded_ids and embedded_ids <= moved_ids):
                writes[key] = context.update_record(key, replace(character, campaign=campaign.id))
    return _stamp_writes(context, writes, {})


def _bin_dropped_packs(context: ActionContext, step: ImportStep) -> dict[str, Record]:
    """Return the received packs that an invitation's `step` takes off the only list that had them."""
    assert step.local
    assert isinstance(step.local.document, Campaign)
    kept_ids = {pack.id for pack in get_planned_campaign(step).packs}
    dropped_ids = {pack.id for pack in step.local.document.packs} - kept_ids
    writes = {}
    for key, summary in context.store.list_summaries(PACK).items():
        is_orphaned = summary.id in dropped_ids and len(context.campaigns.list_entries_with_pack(summary.id)) == 1
        if is_orphaned and (record := context.get_record(key)).metadata.received:
            writes[key] = record.replace_metadata(binned=True)
    return writes


def _keep_backup_together(context: ActionContext, steps: Sequence[ImportStep]) -> dict[str, Record]:
    """Return the writes that keep a backup's default campaign and its records apart from this browser's default."""
    items = [(step, step.item) for step in steps if isinstance(step.item, BackupItem) and step.mode != "skip"]
    defaults = [(step, item) for step, item in items if item.entry.kind is CAMPAIGN and item.record.metadata.is_default]
    if not defaults:
        return {}
    step, item = defaults[0]
    index = context.campaigns
    if index.default_entry.key == step.key or (step.is_added and not index.has_default_content()):
        return {}
    record = (step.result or step.local or item.record).replace_metadata(is_default=False)
    campaign, planned, writes = record.document, {step.key: record}, {}
    assert isinstance(campaign, Campaign)
    campaigns = (other.record.document for _, other in items if other.entry.kind is CAMPAIGN)
    listed_ids = {pack.id for document in campaigns if isinstance(document, Campaign) for pack in document.packs}
    for other_step, other in items:
        summary = other.entry.summary
        if not other_step.is_added or summary.campaign or summary.party or other.entry.kind is CAMPAIGN:
            continue
        planned[other_step.key] = member = other_step.result or other.record
        if isinstance(member.document, Character | Encounter):
            writes[other_step.key] = replace(member, document=replace(member.document, campaign=campaign.id))
        elif summary.id not in listed_ids and not summary.is_binned:
            campaign = put_packs_on_top(campaign, [summary.id])
    return _stamp_writes(context, writes | {step.key: replace(record, document=campaign)}, planned)


def choose_target_campaign(context: ActionContext, items: Sequence[ImportItem]) -> CampaignEntry:
    """Return the campaign for imported `items` that name none: the page's, or for links to packs the active one."""
    are_pack_links = all(
        isinstance(item, DocumentItem) and isinstance(item.document, Pack) and not item.source for item in items
    )
    return context.active_campaign if are_pack_links else context.campaign


def assign_imported_records(context: ActionContext, steps: Sequence[ImportStep]) -> dict[str, Record]:
    """Return the writes that put what `steps` add in a campaign.

    A character that names none of this browser's joins one only if it is opened on one of the GM's pages.
    """
    packs = _list_unassigned_records(context, steps, Pack)
    characters = _list_unassigned_records(context, steps, Character) if context.is_gm_page else {}
    entry = choose_target_campaign(context, [step.item for step in steps])
    writes = _add_loose_records(context, entry, packs | characters)
    if step := find_invitation_step(steps):
        writes |= (
            _adopt_characters(context, get_planned_campaign(step))
            if step.is_added
            else _bin_dropped_packs(context, step)
        )
    return writes | _keep_backup_together(context, steps)
