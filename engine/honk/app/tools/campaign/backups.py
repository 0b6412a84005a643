"""A backup of one campaign."""

from dataclasses import replace

from honk.app.campaign_edits import prepare_campaign, write_campaign
from honk.app.context import ActionContext
from honk.app.protocol import Download, Effects
from honk.app.results import ActionResult, Change
from honk.formats.backups import write_backup
from honk.formats.documents import create_file_name
from honk.model.character import Character
from honk.model.encounter import Encounter
from honk.model.kinds import CHARACTER, ENCOUNTER
from honk.views.controls import Action


def back_up_campaign(context: ActionContext) -> ActionResult:
    """Download the active campaign with its packs, characters and encounters, without their earlier versions."""
    entry, index, store = context.campaign, context.campaigns, context.store
    key, campaign = prepare_campaign(context, entry)
    if campaign != entry.document:
        change = Change("", write_campaign(context, entry, key, campaign))
        return ActionResult(change=change, next_action=Action("campaign.back_up"))
    # In another browser it must not take over the records that name no campaign.
    records = {key: entry.record.replace_metadata(is_default=False)}
    records |= {pack_key: record for pack_key in index.list_pack_keys(entry) if (record := store.get_record(pack_key))}
    for member_key, summary in (store.list_summaries(CHARACTER) | store.list_summaries(ENCOUNTER)).items():
        is_member = index.get_reference(summary) == entry.reference and not summary.is_binned
        if is_member and (record := store.get_record(member_key)):
            document = record.document
            assert isinstance(document, Character | Encounter)
            records[member_key] = replace(record, document=replace(document, campaign=document.campaign or campaign.id))
    return ActionResult(effects=Effects(download=Download(create_file_name(entry.name, "json"), write_backup(records))))
