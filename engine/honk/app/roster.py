"""The characters and encounters of a campaign."""

from honk.app.campaigns import CampaignEntry
from honk.app.context import ActionContext
from honk.formats.records import RecordSummary
from honk.model.kinds import CHARACTER, DocumentKind
from honk.text import get_sort_key


def list_member_summaries(
    context: ActionContext, kind: DocumentKind, entry: CampaignEntry | None = None
) -> dict[str, RecordSummary]:
    """Return the records of `kind` in the campaign of `entry`, by default the one being run, binned ones included."""
    reference, index = (entry or context.run_campaign).reference, context.campaigns
    summaries = context.store.list_summaries(kind).items()
    return {key: summary for key, summary in summaries if index.get_reference(summary) == reference}


def list_player_summaries(
    context: ActionContext, entry: CampaignEntry | None = None, *, is_any_campaign: bool = False
) -> dict[str, RecordSummary]:
    """Return the characters and honour records that are neither NPCs nor in the bin, by key and in name order.

    They are those of `entry`, by default of the campaign being run, unless `is_any_campaign`.
    """
    summaries = (
        context.store.list_summaries(CHARACTER) if is_any_campaign else list_member_summaries(context, CHARACTER, entry)
    )
    players = ((key, summary) for key, summary in summaries.items() if not (summary.is_binned or summary.is_npc))
    return dict(sorted(players, key=lambda item: get_sort_key(item[1].name)))
