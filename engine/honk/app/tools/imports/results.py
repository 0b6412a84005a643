"""From a plan to the writes of one transaction, and the notice about them."""

from collections import defaultdict
from collections.abc import Container, Sequence
from dataclasses import replace

from honk.app.backup_notes import write_backup_note
from honk.app.context import ActionContext
from honk.app.protocol import Effects, StoredText
from honk.app.results import ActionResult, Change, Notice
from honk.app.storage.replicas import start_epoch
from honk.app.storage.store import get_key_prefix, get_version_prefix
from honk.app.storage.versions import create_version, get_series_prefix, get_version_key
from honk.app.storage.writes import stamp_edit
from honk.app.tools.imports.campaigns import assign_imported_records, find_invitation_step
from honk.app.tools.imports.plans import CheckedPlan
from honk.app.tools.imports.reading import READ_BUFFER_BYTES
from honk.formats.backups import BackupVersion, read_backup_versions
from honk.formats.records import summarize_record, write_summary
from honk.model.character import Character
from honk.model.encounter import Encounter
from honk.model.kinds import PACK
from honk.model.limits import MAX_VERSIONS
from honk.model.record import Record
from honk.sync.imports.items import AwardItem, BackupItem, ImportStep
from honk.text import format_count, join_words

IMPORT_NOTE_KEY = "note:import"
MAX_ERROR_LINES = 12
MAX_NAMED_STEPS = 3
MAX_RESTORED_VERSIONS_LENGTH = 100_000_000  # all of them pass through the worker's memory in one reply


def _read_earlier_versions(steps: Sequence[ImportStep]) -> tuple[dict[str, StoredText], int]:
    """Return the earlier versions that backups hold of the records that `steps` store, and how many are left out."""
    keys_by_path: dict[str, dict[str, str]] = defaultdict(dict)
    for step in steps:
        if isinstance(step.item, BackupItem) and step.mode != "copy" and (step.is_added or step.is_update):
            keys_by_path[step.item.path][step.item.entry.key] = step.key
    max_length = MAX_RESTORED_VERSIONS_LENGTH // max(1, sum(map(len, keys_by_path.values())))
    versions: dict[tuple[str, str], list[BackupVersion]] = defaultdict(list)  # by key and series
    omitted_count = 0
    for path, keys in keys_by_path.items():
        with open(path, "rb", READ_BUFFER_BYTES) as file:  # noqa: PTH123 - pathlib is not loaded in the browser
            for version in read_backup_versions(file):
                if key := keys.get(version.record_key):
                    kept = versions[key, get_series_prefix(f":{version.suffix}")]
                    kept.append(version)
                    while len(kept) > MAX_VERSIONS or (
                        len(kept) > 1 and sum(len(item.text) for item in kept) > max_length
                    ):
                        kept.remove(min(kept))
                        omitted_count += 1
    writes = {
        get_version_prefix(key) + version.suffix: StoredText(version.text)
        for (key, _), kept in versions.items()
        for version in kept
    }
    return writes, omitted_count


def _keep_discarded_values(context: ActionContext, steps: Sequence[ImportStep]) -> dict[str, StoredText]:
    """Return a version for each step that discards a value, in the series that edits do not push out."""
    return {
        get_version_key(step.key, "merge", context.now, step.item_index): create_version(
            step.discarded.document, context.now, step.result.document
        )
        for step in steps
        if step.discarded and step.result
    }


def _relink_encounters(context: ActionContext, steps: Sequence[ImportStep]) -> dict[str, Record]:
    """Return the encounters with a character that was matched by name, and so has taken the sender's id."""
    new_ids = {
        step.local.document.id: step.result.document.id
        for step in steps
        if step.local and step.result and not step.is_added and step.local.document.id != step.result.document.id
    }
    relinked = {}
    for key, encounter in context.store.list_documents(Encounter, is_binned=None).items() if new_ids else ():
        rows = tuple(replace(row, character=new_ids.get(row.character, row.character)) for row in encounter.combatants)
        if rows != encounter.combatants:
            record = context.update_record(key, replace(encounter, combatants=rows))
            relinked[key] = stamp_edit(key, record, context.store, context.request)
    return relinked


def _describe_step(step: ImportStep) -> str:
    name = f"“{step.name.strip() or 'Unnamed'}”"
    if step.is_added:
        is_renamed = step.result and step.result.document.name != step.name
        suffix = f" as “{step.result.document.name}”" if step.result and is_renamed else ""
        return f"Added {'the pack ' if get_key_prefix(step.key) == PACK.name else ''}{name}{suffix}."
    if step.is_unbinned:
        return f"Brought {name} back from the bin."
    if isinstance(step.item, AwardItem):
        return f"{name} has the award." if step.is_update else f"{name} already has the award."
    if step.is_update:
        return f"Updated {name}."
    return f"{name} is here already." if step.status == "same" else f"Kept your copy of {name}."


def count_outcomes(steps: Sequence[ImportStep]) -> dict[str, int]:
    """Return the number of `steps` with each outcome, by its past participle."""
    outcomes = dict.fromkeys(("added", "updated", "brought back from the bin", "unchanged"), 0)
    for step in steps:
        if step.is_added:
            outcomes["added"] += 1
        elif step.is_unbinned:
            outcomes["brought back from the bin"] += 1
        else:
            outcomes["updated" if step.is_update else "unchanged"] += 1
    return {outcome: count for outcome, count in outcomes.items() if count}


def limit_errors(errors: Sequence[str]) -> list[str]:
    """Return the first `MAX_ERROR_LINES` of `errors`, and a line that counts the rest."""
    remaining_count = len(errors) - MAX_ERROR_LINES
    return [*errors[:MAX_ERROR_LINES], *([f"And {remaining_count:,} more."] if remaining_count > 0 else [])]


def _create_notice(plan: CheckedPlan, omitted_version_count: int) -> Notice:
    if (step := find_invitation_step(plan.steps)) and step.is_added and not plan.errors:
        return Notice(f"Joined {step.name.strip() or 'the campaign'}.")
    steps = [step for step in plan.steps if step.is_added or (step.mode != "skip" and step.status != "unmatched")]
    lines = list(map(_describe_step, steps))
    if len(steps) > MAX_NAMED_STEPS:
        lines = [f"{join_words(f'{count:,} {outcome}' for outcome, count in count_outcomes(steps).items())}."]
    if omitted_version_count:
        lines.append(f"The oldest {format_count(omitted_version_count, 'earlier version')} stayed in the backup.")
    return Notice("\n".join([*limit_errors(plan.errors), *lines]) or "Nothing was changed.", bool(plan.errors))


def _open_imported_character(
    context: ActionContext, steps: Sequence[ImportStep], result: ActionResult, assigned: Container[str]
) -> ActionResult:
    """Open the last character that a file or link was about, on a page that can show it."""
    for step in reversed(steps):
        record = step.result or step.local
        is_eligible = step.mode != "skip" and not isinstance(step.item, BackupItem)
        if is_eligible and record and isinstance(character := record.document, Character):
            needs_honour_page = character.is_honour_only and context.page in ("build", "play")
            effects = result.effects._replace(go="honour/" if needs_honour_page else "")
            is_gm_import = step.key in assigned
            owner = context.campaigns.get_reference(summarize_record(record, ""))
            campaign = context.run_campaign.reference if is_gm_import else owner
            return result._replace(selection=context.select_character(step.key, "sheet", campaign), effects=effects)
    return result


def apply_plan(context: ActionContext, plan: CheckedPlan) -> ActionResult:
    """Return the result that stores `plan` as one step of undo. Each replaced document is kept in Versions."""
    writes: dict[str, Record | StoredText] = {**_relink_encounters(context, plan.steps)}
    backed_up_digests: dict[str, str] = {}
    for step in plan.steps:
        if step.result:
            writes[step.key] = step.result
        elif step.is_added and isinstance(step.item, BackupItem):
            writes[step.key] = StoredText(step.item.entry.text, write_summary(step.item.entry.summary))
            backed_up_digests[step.key] = step.item.entry.summary.digest
    assigned = assign_imported_records(context, plan.steps)
    writes |= assigned
    versions, omitted_count = _read_earlier_versions(plan.steps)
    side_writes = versions | _keep_discarded_values(context, plan.steps)
    if backed_up_digests:
        side_writes |= write_backup_note(context, backed_up_digests) | start_epoch(context.request)
    if any(step.is_added for step in plan.steps):
        # Two tabs that add one document write different keys. This shared write makes the second plan again.
        side_writes[IMPORT_NOTE_KEY] = StoredText(context.request.id)
    result = ActionResult(
        change=Change("the import", writes, is_milestone=True, is_exact=True),
        side_writes=side_writes,
        notice=_create_notice(plan, omitted_count),
        close_dialog=True,
        effects=Effects(clear_hash=True),
    )
    if invitation := find_invitation_step(plan.steps):
        reference = context.campaigns.get_own_reference(invitation.key)
        return result._replace(selection=replace(context.selection, campaign=reference, encounter="", pack=""))
    return _open_imported_character(context, plan.steps, result, assigned)
