"""From a plan to the writes of one transaction, and the notice about them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from honk.app.context import ActionContext
from honk.app.protocol import Effects, StoredText
from honk.app.results import ActionResult, Change, Notice
from honk.app.storage.store import get_version_prefix
from honk.app.storage.writes import create_version
from honk.app.tools.imports.planning import ImportPlan
from honk.app.tools.imports.reading import READ_BUFFER_BYTES
from honk.app.tools.imports.state import AwardItem, BackupItem
from honk.app.tools.imports.steps import ImportStep
from honk.app.tools.roster.backups import write_backup_note
from honk.formats.backups import BackupVersion, read_backup_versions
from honk.formats.records import write_summary
from honk.model.character import Character
from honk.model.encounter import Encounter
from honk.model.limits import MAX_VERSIONS
from honk.model.record import Record, RecordMetadata
from honk.sync.merge import Choice, merge_characters
from honk.text import format_count, join_words

MAX_ERROR_LINES = 12
MAX_NAMED_STEPS = 3
MAX_RESTORED_VERSIONS_LENGTH = 100_000_000  # all of them pass through the worker's memory in one reply


def _count_characters(versions: Sequence[BackupVersion]) -> int:
    return sum(len(version.text) for version in versions)


def _read_earlier_versions(steps: Sequence[ImportStep]) -> tuple[dict[str, StoredText], int]:
    """Return the earlier versions that backups hold of the records that `steps` store, and how many are left out."""
    keys_by_path: dict[str, dict[str, str]] = defaultdict(dict)
    for step in steps:
        if isinstance(step.item, BackupItem) and step.mode != "copy" and (step.is_added or step.is_update):
            keys_by_path[step.item.path][step.item.entry.key] = step.key
    max_length = MAX_RESTORED_VERSIONS_LENGTH // max(1, sum(map(len, keys_by_path.values())))
    versions: dict[str, list[BackupVersion]] = defaultdict(list)
    omitted_count = 0
    for path, keys in keys_by_path.items():
        with open(path, "rb", READ_BUFFER_BYTES) as file:  # noqa: PTH123 - pathlib is not loaded in the browser
            for version in read_backup_versions(file):
                if key := keys.get(version.record_key):
                    kept = versions[key]
                    kept.append(version)
                    while len(kept) > MAX_VERSIONS or (len(kept) > 1 and _count_characters(kept) > max_length):
                        kept.remove(min(kept))
                        omitted_count += 1
    writes = {
        get_version_prefix(key) + version.suffix: StoredText(version.text)
        for key, kept in versions.items()
        for version in kept
    }
    return writes, omitted_count


def _keep_rejected_copies(context: ActionContext, steps: Sequence[ImportStep]) -> dict[str, StoredText]:
    """Return an earlier version for each character in which a conflict was decided against the incoming side."""
    versions = {}
    for step in steps:
        if step.comparison and step.result and step.mode == "merge" and "held" in step.choices.values():
            choices: dict[str, Choice] = dict.fromkeys(step.choices, "incoming")
            rejected = merge_characters(step.comparison, choices, context.request.replica)
            key = f"{get_version_prefix(step.key)}{context.now:013}-received-{step.item_index}"
            versions[key] = create_version(Record(rejected, RecordMetadata(saved=context.now)), step.comparison.held)
    return versions


def _relink_encounters(context: ActionContext, steps: Sequence[ImportStep]) -> dict[str, Record]:
    """Return the encounters with a character that was matched by name, and so has taken the sender's id."""
    new_ids = {
        step.held.document.id: step.result.document.id
        for step in steps
        if step.held and step.result and not step.is_added and step.held.document.id != step.result.document.id
    }
    relinked = {}
    for key in context.store.list_keys("encounter") if new_ids else ():
        if (record := context.store.get_record(key)) and isinstance(encounter := record.document, Encounter):
            rows = tuple(
                replace(row, character=new_ids.get(row.character, row.character)) for row in encounter.combatants
            )
            if rows != encounter.combatants:
                relinked[key] = replace(record, document=replace(encounter, combatants=rows))
    return relinked


def _describe_step(step: ImportStep) -> str:
    name = f"“{step.name.strip() or 'Unnamed'}”"
    if step.is_added:
        is_renamed = step.result and step.result.document.name != step.name
        suffix = f" as “{step.result.document.name}”" if step.result and is_renamed else ""
        return f"Added {'the pack ' if step.key.startswith('pack:') else ''}{name}{suffix}."
    if step.is_unbinned:
        return f"Brought {name} back from the bin."
    if isinstance(step.item, AwardItem):
        return f"{name} has the award." if step.result else f"{name} already has the award."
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


def _create_notice(plan: ImportPlan, omitted_version_count: int) -> Notice:
    steps = [step for step in plan.steps if step.is_added or (step.mode != "skip" and step.status != "unmatched")]
    lines = list(map(_describe_step, steps))
    if len(steps) > MAX_NAMED_STEPS:
        lines = [f"{join_words(f'{count:,} {outcome}' for outcome, count in count_outcomes(steps).items())}."]
    if omitted_version_count:
        lines.append(f"The oldest {format_count(omitted_version_count, 'earlier version')} stayed in the backup.")
    return Notice("\n".join([*limit_errors(plan.errors), *lines]) or "Nothing was changed.", bool(plan.errors))


def _open_imported_character(context: ActionContext, steps: Sequence[ImportStep], result: ActionResult) -> ActionResult:
    """Open the last character that a file or link was about, on a page that can show it."""
    for step in reversed(steps):
        record = step.result or step.held
        is_eligible = step.mode != "skip" and not isinstance(step.item, BackupItem)
        if is_eligible and record and isinstance(character := record.document, Character):
            needs_honour_page = character.is_honour_only and context.page in ("build", "play")
            effects = result.effects._replace(go="honour/" if needs_honour_page else "")
            return result._replace(selection=context.select_character(step.key, "sheet"), effects=effects)
    return result


def apply_plan(context: ActionContext, plan: ImportPlan) -> ActionResult:
    """Return the result that stores `plan` as one step of undo. Each replaced character is kept in Versions."""
    writes: dict[str, Record | StoredText] = {**_relink_encounters(context, plan.steps)}
    backed_up_digests: dict[str, str] = {}
    for step in plan.steps:
        if step.result:
            writes[step.key] = step.result
        elif step.is_added and isinstance(step.item, BackupItem):
            writes[step.key] = StoredText(step.item.entry.text, write_summary(step.item.entry.summary))
            backed_up_digests[step.key] = step.item.entry.summary.digest
    versions, omitted_count = _read_earlier_versions(plan.steps)
    side_writes: Mapping[str, StoredText] = versions | _keep_rejected_copies(context, plan.steps)
    if backed_up_digests:
        side_writes = {**side_writes, **write_backup_note(context, backed_up_digests)}
    result = ActionResult(
        change=Change("the import", writes, is_milestone=True, is_exact=True),
        side_writes=side_writes,
        notice=_create_notice(plan, omitted_count),
        close_dialog=True,
        effects=Effects(clear_hash=True),
    )
    return _open_imported_character(context, plan.steps, result)
