"""The dialogs of the Characters page: earlier versions, and the choice of a party."""

from typing import NamedTuple

from honk.app.context import ActionContext
from honk.app.results import DialogView
from honk.app.roster import list_parties
from honk.app.tools.roster.state import PartyDialog, VersionsDialog
from honk.model.character import Character
from honk.views.render import render_template


class VersionRow(NamedTuple):
    """An earlier version. `difference` says what restoring it would change."""

    key: str
    time: int
    title: str
    difference: str


def render_versions_dialog(context: ActionContext, state: VersionsDialog) -> DialogView:
    """List the earlier versions, each compared with the character as it is now."""
    from honk.views.differences import summarize_characters  # the list of cards does not need it

    record = context.store.get_record(state.key)
    rows = []
    for key, version in state.versions.items():
        if isinstance(character := version.document, Character):
            title = f"{character.display_name}, level {character.current_level}"
            difference = ""
            if record and isinstance(record.document, Character):
                summary = summarize_characters(record.document, character, context.book)
                difference = f"Restoring it: {summary}" if summary else "The same as now"
            rows.append(VersionRow(key, version.metadata.saved, title, difference))
    return DialogView("Versions", render_template("roster/versions.html", rows=rows))


def render_party_dialog(context: ActionContext, state: PartyDialog) -> DialogView:
    """Show the form for a character's party, with the parties that exist as suggestions."""
    record = context.get_record(state.key)
    body = render_template("roster/party.html", party=record.metadata.party, parties=list_parties(context).values())
    return DialogView(f"Party of {record.document.name.strip() or 'Unnamed'}", body)
