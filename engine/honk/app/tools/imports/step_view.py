"""One item of an import's preview: what it changes, and what it asks."""

from collections.abc import Iterator
from typing import NamedTuple

from honk.app.context import ActionContext
from honk.app.tools.imports.plans import CheckedPlan
from honk.model.character import Character
from honk.model.ids import compute_digest
from honk.model.kinds import Document, get_kind
from honk.model.pack import Pack
from honk.model.record import RecordMetadata
from honk.rulebook.pack_changes import compare_books
from honk.sync.conflicts import Side
from honk.sync.imports.items import AwardItem, BackupItem, DocumentItem, ImportStep, Mode
from honk.sync.resolution import Answer
from honk.sync.restoring import restore_version
from honk.views.differences import describe_conflict, list_differences
from honk.views.field_changes import Difference
from honk.views.honour import describe_step
from honk.views.pack_changes import list_pack_differences

MAX_CONFLICTS_SHOWN = 200
MAX_PROBLEMS_SHOWN = 5
_STATUS_LABELS = {
    "new": "New",
    "same": "Here already",
    "newer": "Update",
    "older": "Older than yours",
    "conflict": "Differs from yours",
    "unmatched": "Not in this browser",
}


class SideView(NamedTuple):
    """One side of a conflict. `portrait` is the data address of a picture to show."""

    side: Side
    label: str
    lines: list[str]
    is_chosen: bool
    portrait: str


class ConflictView(NamedTuple):
    """A field that both copies changed. `key` names it in actions, and `element_id` in the page."""

    key: str
    element_id: str
    title: str
    sides: list[SideView]


class StepView(NamedTuple):
    """One item of the preview. `modes` are the options of its select, as values and labels.

    `changes` is what confirming does, and `reverted_changes` what going back to an older copy would do.
    """

    item_index: int
    name: str
    kind: str
    status: str
    notes: list[str]
    changes: list[Difference]
    reverted_changes: list[Difference]
    problems: list[str]
    conflicts: list[ConflictView]
    mode: Mode
    modes: list[tuple[Mode, str]]


def list_pack_problems(step: ImportStep, plan: CheckedPlan) -> list[str]:
    """Return what is wrong with the pack that `step` stores, under the rules that would then be in use."""
    if not (isinstance(step.item, DocumentItem) and step.result and isinstance(step.result.document, Pack)):
        return []
    if error := plan.library.errors.get(step.key):
        return [error]
    from honk.rules.pack_checks import check_pack  # most imports are characters

    return [problem.message for problem in check_pack(step.result.document, plan.library.book)]


def _get_incoming_document(step: ImportStep) -> Document:
    match step.item:
        case DocumentItem():
            return step.item.document
        case AwardItem():
            return step.item.award.character
        case BackupItem():
            return step.item.record.document


def _list_award_outcomes(context: ActionContext, before: Document, after: Document) -> list[Difference]:
    """Return what comes of each honour entry that the character gains."""
    if not (isinstance(before, Character) and isinstance(after, Character)):
        return []
    known_ids = {entry.id for entry in before.honour.log} if before.honour else set()
    career = context.evaluate_career(after)
    steps = career.honour.steps if career.honour else []
    outcomes = tuple(describe_step(step, career.book) for step in steps if step.entry.id not in known_ids)
    return [Difference("What comes of it", outcomes)] if outcomes else []


def _list_changes(context: ActionContext, step: ImportStep, plan: CheckedPlan) -> list[Difference]:
    if not step.result:
        return []
    after = step.result.document
    if step.is_added or not step.local:
        book = plan.library.book
        return (
            list_pack_differences(compare_books([after], context.book, book), book) if isinstance(after, Pack) else []
        )
    changes = list_differences(step.local.document, after, context.book)
    changes += list_differences(step.local.metadata, step.result.metadata, context.book)
    if isinstance(step.item, AwardItem):
        changes += _list_award_outcomes(context, step.local.document, after)
    return changes


def is_join_offered(step: ImportStep) -> bool:
    """Return whether `step` matches a document, by its name alone, with an honour record that was made here."""
    if not (step.is_matched_by_name and step.local and isinstance(step.item, DocumentItem)):
        return False
    return step.local.kind.summarize(step.local.document).is_honour_only and not step.local.metadata.received


def _list_notes(step: ImportStep) -> Iterator[str]:
    if is_join_offered(step):
        yield "You have an honour record of this name. Joining them makes one character, with its awards."
    elif step.is_matched_by_name and isinstance(step.item, AwardItem):
        yield "This award is for a record with the name of your character. Take it only if it is meant for you."
    elif step.is_matched_by_name and step.status != "same":
        yield "It has the name of one that you hold, but no id to prove that it is the same one."
    if step.status == "older" and step.mode == "merge":
        yield "This copy is older than yours, so yours stays as it is."
    if step.is_unbinned:
        yield "Yours is in the bin, and will be brought back."
    if isinstance(step.item, BackupItem) and step.status == "new":
        summary = step.item.entry.summary
        yield from [f"In the party “{summary.party}”."] if summary.party else ()
        yield from ["It was in the bin, and goes there."] if summary.is_binned else ()


def _build_conflict_view(context: ActionContext, step: ImportStep, answer: Answer) -> ConflictView:
    assert step.result
    conflict = answer.conflict
    entity = step.result.metadata if answer.model_class is RecordMetadata else step.result.document
    title, lines = describe_conflict(conflict, entity, context.book)
    incoming_labels = {BackupItem: "The backup's", AwardItem: "The GM's", DocumentItem: "The one received"}
    labels = {"both": "Both", "local": "Yours", "incoming": incoming_labels[type(step.item)]}
    sides = [
        SideView(side, labels[side], lines[side], side == answer.side, value if conflict.path == "portrait" else "")
        for side, value in conflict.options.items()
    ]
    return ConflictView(conflict.key, f"side-{step.item_index}-{compute_digest(conflict.key)}", title, sides)


def _compute_reverted_document(step: ImportStep) -> Document:
    assert step.local
    return restore_version(step.local, _get_incoming_document(step))


def can_go_back(step: ImportStep) -> bool:
    """Return whether going back to the older copy of `step` would change anything, given that awards stay."""
    return bool(step.local and _compute_reverted_document(step) != step.local.document)


def _list_modes(step: ImportStep) -> list[tuple[Mode, str]]:
    """Return what can be done with an item."""
    if isinstance(step.item, AwardItem):
        start: list[tuple[Mode, str]] = [("copy", "Start an honour record from it")] * step.item.award.complete
        if step.status == "unmatched" and not step.local:
            return [("skip", "Not mine"), *start] if start else []
        if step.is_matched_by_name and step.status != "same":
            return [("skip", "Not mine"), ("merge", "Take the award"), *start]
        return [("merge", "Take the award"), ("skip", "Leave it out")] if step.status != "same" else []
    if step.status == "new":
        return [("merge", "Add"), ("skip", "Leave it out")]
    if step.status == "older":
        go_back: list[tuple[Mode, str]] = [("overwrite", "Go back to this copy")] * can_go_back(step)
        return [("merge", "Keep mine"), *go_back, ("copy", "Keep both")]
    if step.status == "same" and not step.is_update and step.mode == "merge":
        return []
    return [
        ("merge", "Join them" if is_join_offered(step) else "Update"),
        ("copy", "Keep both"),
        ("skip", "Leave it out"),
    ]


def _describe_kind(step: ImportStep) -> str:
    if isinstance(step.item, BackupItem):
        summary = step.item.entry.summary
        return "NPC" if summary.is_npc else summary.class_name or step.item.entry.kind.noun.capitalize()
    if isinstance(step.item, AwardItem):
        return f"Award for {step.item.adventure}" if step.item.adventure.strip() else "Award"
    return get_kind(type(step.item.document)).describe(step.item.document)


def build_step_view(context: ActionContext, step: ImportStep, plan: CheckedPlan) -> StepView:
    """Return the row for `step`."""
    reverted_changes = []
    if step.local and step.status == "older" and step.mode == "merge":
        reverted_changes = list_differences(step.local.document, _compute_reverted_document(step), context.book)
    answers = step.answers[:MAX_CONFLICTS_SHOWN] if step.mode == "merge" and step.result else ()
    status = "Same name" if is_join_offered(step) else _STATUS_LABELS[step.status]
    return StepView(
        item_index=step.item_index,
        name=step.name.strip() or "Unnamed",
        kind=_describe_kind(step),
        status="In the bin" if step.is_unbinned else status,
        notes=list(_list_notes(step)),
        changes=_list_changes(context, step, plan),
        reverted_changes=reverted_changes,
        problems=list_pack_problems(step, plan)[:MAX_PROBLEMS_SHOWN],
        conflicts=[_build_conflict_view(context, step, answer) for answer in answers],
        mode=step.mode,
        modes=_list_modes(step),
    )
