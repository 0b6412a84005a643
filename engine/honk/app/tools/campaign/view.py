"""The Campaign page: settings for its GM, and an overview for a player."""

from markupsafe import Markup

from honk.app.campaigns import CampaignEntry
from honk.app.components.campaign_overview.view import render_overview
from honk.app.context import ActionContext
from honk.app.navigation import list_gm_sections
from honk.app.results import PageView
from honk.app.roster import list_player_summaries
from honk.text import join_words
from honk.views.controls import Action, MenuItem
from honk.views.render import render_template

HONOUR_OPTIONS = (("on", "In use"), ("off", "Not used"), ("only", "Honour only, as for Torg"))


def _list_menu_items(entry: CampaignEntry) -> list[MenuItem]:
    items = [
        MenuItem("New campaign", Action("campaign.create"), "plus"),
        MenuItem("Duplicate", Action("campaign.duplicate"), "content-copy"),
        MenuItem("Back up this campaign", Action("campaign.back_up"), "content-save-outline"),
    ]
    if entry.record.metadata.received and not entry.is_default:
        label = "I only play in it" if entry.is_run else "I run it"
        items.append(MenuItem(label, Action("campaign.set_role", {"is_run": not entry.is_run}), "account-group"))
    if entry.key and entry.is_run:
        items.append(MenuItem("Versions", Action("roster.open_versions", {"key": entry.key}), "history"))
    if not entry.is_default:
        items.append(MenuItem("Delete", Action("campaign.delete"), "delete-outline"))
    return items


def _render_settings(context: ActionContext, entry: CampaignEntry) -> Markup:
    classes = {} if entry.document.honour == "only" else context.book.classes
    return render_template(
        "campaign/gm.html",
        reference=entry.reference,
        campaign=entry.document,
        honour_options=HONOUR_OPTIONS,
        pack_names=join_words(f"“{pack.name}”" for pack in context.book.packs if not pack.example),
        classes=[(key, character_class.name) for key, character_class in classes.items()],
    )


def render_page(context: ActionContext) -> PageView:
    """Return the active campaign."""
    entry = context.campaign
    if entry.is_run:
        return PageView(
            "Campaign", _render_settings(context, entry), _list_menu_items(entry), list_gm_sections(context)
        )
    overview = render_overview(entry.document, context.book)
    members = list_player_summaries(context, entry)
    content = render_template("campaign/player.html", overview=overview, members=members)
    return PageView(entry.name, content, _list_menu_items(entry))
