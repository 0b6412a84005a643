"""The dialog of earlier versions."""

from typing import NamedTuple

from honk.app.context import ActionContext
from honk.app.results import DialogView
from honk.app.storage.versions import get_series_prefix
from honk.app.tools.roster.state import VersionsDialog
from honk.model.kinds import Document
from honk.model.record import Record
from honk.views.field_changes import Difference
from honk.views.render import render_template


class VersionRow(NamedTuple):
    """An earlier version, with the `changes` that restoring it would make."""

    key: str
    time: int
    title: str
    changes: list[Difference]
    is_current: bool
    is_discarded: bool


def compute_restored_document(context: ActionContext, key: str, version: Record) -> Document:
    """Return what the document at `key` becomes when `version` is restored."""
    from honk.sync.restoring import restore_version  # the list of cards does not need it

    return restore_version(context.get_record(key), version.document)


def render_versions_dialog(context: ActionContext, state: VersionsDialog) -> DialogView:
    """List the earlier versions, each with what restoring it would change."""
    from honk.views.differences import list_differences  # the list of cards does not need it

    record = context.store.get_record(state.key)
    rows = []
    for key, version in state.versions.items():
        changes = []
        if record:
            changes = list_differences(
                record.document, compute_restored_document(context, state.key, version), context.book
            )
        title = f"{version.document.name.strip() or 'Unnamed'} · {version.kind.describe(version.document)}"
        is_discarded = get_series_prefix(key).endswith("merge-")
        rows.append(VersionRow(key, version.metadata.saved, title, changes, bool(record) and not changes, is_discarded))
    return DialogView("Versions", render_template("roster/versions.html", rows=rows))
