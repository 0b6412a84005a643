"""Changing a campaign, and putting records in one."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from honk.app.campaigns import CampaignEntry
from honk.app.context import ActionContext
from honk.app.results import Change
from honk.errors import InputError
from honk.model.campaign import Campaign, CampaignPack
from honk.model.character import Character
from honk.model.encounter import Encounter
from honk.model.ids import create_id
from honk.model.kinds import CAMPAIGN, PACK
from honk.model.pack import Pack
from honk.model.record import Record

MAX_CAMPAIGNS = 100


def create_campaign_key(context: ActionContext) -> str:
    """Return the storage key for one more campaign. Raises `InputError` if there are `MAX_CAMPAIGNS`."""
    if len(context.store.list_keys(CAMPAIGN)) >= MAX_CAMPAIGNS:
        raise InputError(f"A browser holds at most {MAX_CAMPAIGNS} campaigns. Delete one, and empty the bin.")
    return context.create_key(CAMPAIGN)


def put_packs_on_top(campaign: Campaign, pack_ids: Iterable[str]) -> Campaign:
    """Return `campaign` with the packs with `pack_ids` in force, each overriding all that are before it."""
    top_priority = max((pack.priority for pack in campaign.packs), default=0)
    packs = {pack.id: pack for pack in campaign.packs}
    for priority, pack_id in enumerate(pack_ids, top_priority + 1):
        packs[pack_id] = CampaignPack(pack_id, priority)
    return replace(campaign, packs=tuple(packs.values()))


def prepare_campaign(context: ActionContext, entry: CampaignEntry) -> tuple[str, Campaign]:
    """Return the storage key for `entry`, and its campaign with an id and with all of its packs listed."""
    campaign, index = entry.document, context.campaigns
    if not entry.key:
        campaign = replace(campaign, id=create_id(context.rng))
    if entry.is_default:  # Undo can take away a pack that was listed after it was made
        stored_ids = {summary.id for summary in context.store.list_summaries(PACK).values()}
        campaign = replace(
            campaign, packs=tuple(pack for pack in campaign.packs if pack.id in stored_ids or pack.is_withdrawn)
        )
    listed_ids = {pack.id for pack in campaign.packs}
    packs = index.get_packs(index.list_pack_keys(entry)).values()
    if unlisted_ids := [pack.id for pack in packs if pack.id not in listed_ids]:
        campaign = put_packs_on_top(campaign, unlisted_ids)
    if entry.key:
        context.store.read_keys.add(entry.key)
        return entry.key, campaign
    # Two tabs that first store one campaign write one key, so the second of them runs again.
    return f"{CAMPAIGN.name}:0-{context.derive_local_id(entry.reference)}", campaign


def write_campaign(context: ActionContext, entry: CampaignEntry, key: str, campaign: Campaign) -> dict[str, Record]:
    """Return the writes that store `campaign` at `key`, with the metadata of `entry`."""
    writes = {key: Record(campaign, entry.record.metadata)}
    if not (entry.key or entry.is_default) and campaign.packs:
        # A party starts with the default campaign's packs, which that must now list in order to keep them.
        default = context.campaigns.default_entry
        writes |= write_campaign(context, default, *prepare_campaign(context, default))
    return writes


def add_to_campaign(context: ActionContext, entry: CampaignEntry, records: Mapping[str, Record]) -> dict[str, Record]:
    """Return the writes that put the characters, encounters and packs among `records` in the campaign of `entry`."""
    key, campaign = prepare_campaign(context, entry)
    writes = {}
    for record_key, record in records.items():
        if isinstance(record.document, Pack):
            campaign = put_packs_on_top(campaign, [record.document.id])
        elif isinstance(record.document, Character | Encounter):
            writes[record_key] = replace(record, document=replace(record.document, campaign=campaign.id))
    return writes if campaign == entry.document else writes | write_campaign(context, entry, key, campaign)


def assign_new_records(context: ActionContext, change: Change) -> Change:
    """Return `change` with each record that it creates in the page's campaign, unless the record names one."""
    records = {key: value for key, value in change.writes.items() if isinstance(value, Record)}
    new_records = {
        key: record
        for key, record in records.items()
        if not (context.store.has_key(key) or record.kind.summarize(record.document).campaign or record.metadata.party)
    }
    if change.is_exact or not new_records or any(record.kind is CAMPAIGN for record in records.values()):
        return change
    is_group_member = context.page == "honour" and context.character_key not in new_records
    entry = context.run_campaign if is_group_member else context.campaign
    if entry.is_default and not entry.key:
        return change
    return change._replace(writes={**change.writes, **add_to_campaign(context, entry, new_records)})
