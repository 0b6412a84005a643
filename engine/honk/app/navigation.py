"""The tabs between the GM's pages, and the switch between campaigns."""

from honk.app.context import ActionContext
from honk.views.controls import MenuItem

_GM_TABS = {
    "party": "Party",
    "encounters": "Encounters",
    "house-rules": "Homebrew",
    "gm-screen": "Screen",
    "campaigns": "Campaign",
}
_HONOUR_ONLY_TABS = ("party", "campaigns")


def list_gm_sections(context: ActionContext) -> list[MenuItem]:
    """Return the tabs between the GM's pages, for `PageView.sections`."""
    current = "house-rules" if context.page == "designer" else context.page
    addresses = _HONOUR_ONLY_TABS if context.campaign.document.honour == "only" else _GM_TABS
    return [MenuItem(_GM_TABS[address], href=f"{address}/", is_current=address == current) for address in addresses]


def list_campaign_options(context: ActionContext, *, must_run: bool) -> list[tuple[str, str]]:
    """Return the reference and name of each campaign to switch between, or none if there is only one.

    With `must_run`, those that the user only plays in are left out.
    """
    current = context.run_campaign if must_run else context.active_campaign
    entries = context.campaigns.list_entries()
    if len({current.reference, *(entry.reference for entry in entries)}) < 2:
        return []
    options = {entry.reference: entry.name for entry in entries if entry.is_run or not must_run}
    return list((options | {current.reference: current.name}).items())
