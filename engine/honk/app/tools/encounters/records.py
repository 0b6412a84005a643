"""Listing encounters and NPCs, and storing the open encounter."""

from honk.app.context import ActionContext
from honk.app.results import Change
from honk.app.roster import list_member_summaries
from honk.formats.records import RecordSummary
from honk.model.encounter import Encounter
from honk.model.kinds import CHARACTER, ENCOUNTER


def change_encounter(context: ActionContext, encounter: Encounter, label: str, field: str = "") -> Change:
    """Return the change that stores `encounter` as the open one."""
    key = context.selection.encounter
    return Change(label, {key: context.update_record(key, encounter)}, field)


def list_encounter_names(context: ActionContext) -> list[str]:
    """Return the names of the encounters outside the bin."""
    return [summary.name for summary in list_member_summaries(context, ENCOUNTER).values() if not summary.is_binned]


def list_npc_summaries(context: ActionContext) -> dict[str, RecordSummary]:
    """Return the campaign's NPCs outside the bin, by storage key and newest first."""
    summaries = reversed(list_member_summaries(context, CHARACTER).items())
    return {key: summary for key, summary in summaries if summary.is_npc and not summary.is_binned}


def find_open_encounter(context: ActionContext) -> Encounter | None:
    """Return the encounter that was last opened, if it is in the page's campaign."""
    key = context.selection.encounter
    encounter = context.store.find_document(key, Encounter)
    return encounter if encounter and context.get_campaign(key).reference == context.campaign.reference else None
