"""The players' characters, and the parties that they are in."""

from honk.app.context import ActionContext
from honk.formats.records import RecordSummary
from honk.model.kinds import CHARACTER
from honk.text import get_sort_key, normalize_name


def list_player_summaries(context: ActionContext) -> dict[str, RecordSummary]:
    """Return the characters and honour records that are neither NPCs nor in the bin, by key and in name order."""
    summaries = context.store.list_summaries(CHARACTER).items()
    players = ((key, summary) for key, summary in summaries if not (summary.is_binned or summary.is_npc))
    return dict(sorted(players, key=lambda item: get_sort_key(item[1].name)))


def list_parties(context: ActionContext) -> dict[str, str]:
    """Return each party's name by its key, in name order."""
    names = {summary.party.strip() for summary in list_player_summaries(context).values()}
    return {normalize_name(name): name for name in sorted(names, key=get_sort_key) if name}


def get_chosen_party(context: ActionContext) -> str:
    """Return the key of the chosen party, or "" for everyone, as when that party no longer exists."""
    return context.selection.party if context.selection.party in list_parties(context) else ""


def list_party_members(context: ActionContext) -> list[str]:
    """Return the storage keys of the chosen party's members, or of all players, in name order."""
    party = get_chosen_party(context)
    return [
        key for key, summary in list_player_summaries(context).items() if party in ("", normalize_name(summary.party))
    ]
