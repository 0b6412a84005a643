"""The preview of an import, and the box for pasted links."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from honk.app.context import ActionContext
from honk.app.results import DialogView
from honk.app.tools.imports.planning import ImportPlan, plan_import
from honk.app.tools.imports.results import count_outcomes, limit_errors
from honk.app.tools.imports.state import AwardItem, BackupItem, DocumentItem, ImportDialog, Mode, PasteDialog
from honk.app.tools.imports.steps import ImportStep
from honk.model.character import Character
from honk.model.honour import HonourEntry
from honk.model.pack import Pack
from honk.rulebook.book import Rulebook
from honk.rulebook.overlay import OverlayError, overlay_ordered_packs
from honk.rulebook.pack_changes import compare_books, compare_settings
from honk.rulebook.settings import get_settings
from honk.rules.problems import Problem
from honk.sync.merge import Choice, UnitDifference
from honk.text import join_words
from honk.views.controls import Action, MenuItem
from honk.views.differences import SECTION_LABELS, list_unit_differences, summarize_units
from honk.views.honour import describe_step
from honk.views.pack_changes import describe_pack_changes
from honk.views.render import render_template
from honk.views.sheet import render_sheet

MAX_ROWS = 50
MAX_CONFLICTS_SHOWN = 20
MAX_PROBLEMS_SHOWN = 5
MAX_CLASSES_SHOWN = 3

_STATUS_LABELS = {
    "new": "New",
    "same": "Here already",
    "newer": "Update",
    "older": "Older than yours",
    "conflict": "Differs from yours",
    "unmatched": "Not in this browser",
}


class SideView(NamedTuple):
    """One side of a conflict."""

    side: Choice
    label: str
    lines: list[str]
    is_chosen: bool


class ConflictView(NamedTuple):
    """A unit that the user must choose a side for."""

    unit: str
    title: str
    sides: tuple[SideView, SideView]


class StepView(NamedTuple):
    """One item of the preview. `modes` are the options of its select, as values and labels."""

    item_index: int
    name: str
    kind: str
    status: str
    notes: list[str]
    changes: list[str]
    problems: list[str]
    conflicts: list[ConflictView]
    mode: Mode
    modes: list[tuple[Mode, str]]


class SheetPreview(NamedTuple):
    """The sheet of a character that is previewed alone."""

    verdict: str
    problems: Sequence[Problem]
    html: Markup


def list_pack_problems(step: ImportStep, plan: ImportPlan) -> list[str]:
    """Return what is wrong with the pack that `step` stores, under the rules that would then be in use."""
    if not (isinstance(step.item, DocumentItem) and step.result and isinstance(step.result.document, Pack)):
        return []
    from honk.rules.pack_checks import check_pack  # most imports are characters

    return [problem.message for problem in check_pack(step.result.document, plan.library.book)]


def _get_incoming_pack(step: ImportStep) -> Pack | None:
    if isinstance(step.item, DocumentItem) and isinstance(step.item.document, Pack):
        return step.item.document
    if isinstance(step.item, BackupItem) and step.held and isinstance(step.item.record.document, Pack):
        return step.item.record.document
    return None


def _list_pack_changes(context: ActionContext, step: ImportStep, pack: Pack, plan: ImportPlan) -> list[str]:
    if step.held and isinstance(held := step.held.document, Pack):
        renamed = [f"Renames the pack “{held.name}” to “{pack.name}”"] if held.name != pack.name else []
        changes = compare_settings(get_settings(held), get_settings(pack))
        return renamed + describe_pack_changes(changes, context.book)
    return describe_pack_changes(compare_books([pack], context.book, plan.library.book), plan.library.book)


def _list_character_changes(context: ActionContext, step: ImportStep) -> list[str]:
    assert step.comparison
    differences = step.comparison.differences if step.status == "older" else step.comparison.updates
    outcomes = []
    if isinstance(step.item, AwardItem) and step.result and isinstance(step.result.document, Character):
        career = context.evaluate_career(step.result.document)
        new_ids = {item.unit for item in differences if item.held is None and isinstance(item.incoming, HonourEntry)}
        honour_steps = career.honour.steps if career.honour else []
        outcomes = [describe_step(item, career.book) for item in honour_steps if item.entry.id in new_ids][:MAX_ROWS]
        differences = [difference for difference in differences if difference.unit not in new_ids]
    summary = summarize_units((difference[:3] for difference in differences), context.book)
    return [summary, *outcomes] if summary else outcomes


def _list_kept_sections(step: ImportStep) -> list[str]:
    """Return the sections in which the held copy is newer, as after a GM has recorded damage on it."""
    differences = step.comparison.differences if step.comparison and not isinstance(step.item, AwardItem) else []
    units = (difference.unit for difference in differences if difference.winner == "held")
    return [f"“{SECTION_LABELS[unit]}”" for unit in units if unit in SECTION_LABELS]


def _list_notes(step: ImportStep, *, has_changes: bool) -> Iterator[str]:
    if step.is_matched_by_name and step.status != "same":
        yield "It has the name of one that you hold, but no id to prove that it is the same one."
    elif step.status == "conflict":
        is_unversioned = not step.comparison or any(item.is_unversioned for item in step.comparison.conflicts)
        if is_unversioned:
            yield "It differs from yours without being marked as newer, as after editing a file by hand."
        else:
            yield "Both copies were changed."
    if step.status == "older" and step.mode == "merge":
        yield "This copy is older than yours, so yours stays as it is."
    if step.mode == "merge" and (kept_sections := _list_kept_sections(step)):
        yield f"Your later changes are kept, in {join_words(kept_sections)}."
    if step.status == "older" and has_changes:
        yield "Going back to it changes this:"
    if step.is_unbinned:
        yield "Yours is in the bin, and will be brought back."
    if step.held and step.result and not step.is_added:
        before, after = step.held.metadata, step.result.metadata
        if before.party != after.party:
            yield f"Goes back to the party “{after.party}”."
        if (before.approved, before.private_notes) != (after.approved, after.private_notes):
            yield "Your approvals and private notes on it are restored."
    if isinstance(step.item, BackupItem) and step.status == "new":
        summary = step.item.entry.summary
        yield from [f"In the party “{summary.party}”."] if summary.party else ()
        yield from ["It was in the bin, and goes there."] if summary.is_binned else ()


def _build_conflict_view(conflict: UnitDifference, step: ImportStep, book: Rulebook) -> ConflictView:
    differences = list_unit_differences(conflict.unit, conflict.held, conflict.incoming, book)[:MAX_CONFLICTS_SHOWN]
    held_lines = [difference.before for difference in differences if difference.before]
    incoming_lines = [difference.after for difference in differences if difference.after]
    incoming_label = "The backup's" if isinstance(step.item, BackupItem) else "The one received"
    is_held_chosen = step.choices[conflict.unit] == "held"
    is_honour_entry = isinstance(conflict.held or conflict.incoming, HonourEntry)
    return ConflictView(
        unit=conflict.unit,
        title=SECTION_LABELS.get(conflict.unit, "Honour entry" if is_honour_entry else "Grant"),
        sides=(
            SideView("held", "Yours", held_lines or ["Without these"], is_held_chosen),
            SideView("incoming", incoming_label, incoming_lines or ["Without these"], not is_held_chosen),
        ),
    )


def _list_modes(step: ImportStep) -> list[tuple[Mode, str]]:
    """Return what can be done with an item, the default first."""
    if isinstance(step.item, AwardItem):
        if step.status == "unmatched":
            return (
                [("skip", "Not mine"), ("copy", "Start an honour record from it")] if step.item.award.complete else []
            )
        return [("merge", "Take the award"), ("skip", "Leave it out")] if step.status in ("newer", "conflict") else []
    if step.status == "new":
        return [("merge", "Add"), ("skip", "Leave it out")]
    if step.status == "older":
        return [("merge", "Keep mine"), ("overwrite", "Go back to this copy"), ("copy", "Keep both")]
    if step.status == "same" and not step.is_update and step.mode == "merge":
        return []
    return [("merge", "Update"), ("copy", "Keep both"), ("skip", "Leave it out")]


def _describe_kind(step: ImportStep) -> str:
    if isinstance(step.item, BackupItem) and step.item.entry.summary.is_npc:
        return "NPC"
    if isinstance(step.item, BackupItem):
        return step.item.entry.summary.class_name or step.item.entry.kind.capitalize()
    if isinstance(step.item, AwardItem):
        return f"Award for {step.item.adventure}" if step.item.adventure.strip() else "Award"
    if isinstance(document := step.item.document, Pack):
        return f"Pack, revision {document.revision}" if document.revision else "Pack"
    if document.is_honour_only:
        return "Honour record"
    return f"{document.class_name.strip() or 'Classless'}, level {document.current_level}"


def _build_step_view(context: ActionContext, step: ImportStep, plan: ImportPlan) -> StepView:
    changes = []
    if step.comparison:
        changes = _list_character_changes(context, step)
    elif (pack := _get_incoming_pack(step)) and step.status != "same":
        changes = _list_pack_changes(context, step, pack, plan)
    conflicts = step.comparison.conflicts if step.comparison and step.mode == "merge" else []
    is_award_held = isinstance(step.item, AwardItem) and step.status in ("same", "older")
    return StepView(
        item_index=step.item_index,
        name=step.name.strip() or "Unnamed",
        kind=_describe_kind(step),
        status="Here already" if is_award_held else "In the bin" if step.is_unbinned else _STATUS_LABELS[step.status],
        notes=[] if is_award_held else list(_list_notes(step, has_changes=bool(changes))),
        changes=[] if is_award_held else changes,
        problems=list_pack_problems(step, plan)[:MAX_PROBLEMS_SHOWN],
        conflicts=[_build_conflict_view(conflict, step, context.book) for conflict in conflicts[:MAX_CONFLICTS_SHOWN]],
        mode=step.mode,
        modes=_list_modes(step),
    )


def _list_single_buttons(step: ImportStep, digest: str) -> list[MenuItem]:
    """Return the buttons for one character or pack, the default last."""

    def create_button(label: str, mode: Mode) -> MenuItem:
        return MenuItem(label, Action("imports.confirm", {"digest": digest, "mode": mode}))

    is_character = isinstance(step.item, DocumentItem) and isinstance(step.item.document, Character)
    if step.status == "new":
        print_buttons = [MenuItem("Print", Action("imports.print"))] if is_character else []
        return [*print_buttons, create_button("Save a copy" if is_character else "Add these rules", "merge")]
    keep_both = [create_button("Keep both", "copy")] if step.held else []
    if step.status == "older":
        return [create_button("Go back to this copy", "overwrite"), *keep_both, create_button("Keep mine", "merge")]
    if step.status == "same":
        label = "Bring it back" if step.is_unbinned else "Open mine" if is_character else "Done"
        return [*keep_both, create_button(label, "merge")]
    return [*keep_both, create_button("Update", "merge")]


def _build_sheet_preview(context: ActionContext, character: Character) -> SheetPreview:
    career = context.evaluate_career(character)
    problems = career.list_problems()[:MAX_PROBLEMS_SHOWN]
    return SheetPreview(career.get_verdict(), problems, render_sheet(career, character.current_level))


def _render_class_previews(pack: Pack, book: Rulebook) -> list[tuple[str, Markup]]:
    from honk.views.classes import render_class_page  # most imports are characters

    classes = pack.classes if len(pack.classes) <= MAX_CLASSES_SHOWN else ()
    try:
        book = overlay_ordered_packs(book, (pack,) if classes else ())  # the plan may keep a newer revision in force
    except OverlayError:
        return []
    return [(item.name, render_class_page(item, book, heading="h4")) for item in classes]


def _get_row_order(step: ImportStep) -> int:
    """What needs a decision comes first, and what changes nothing last."""
    if step.status == "same" and step.is_update:
        return 2
    return ("conflict", "newer", "", "older", "new", "same", "unmatched").index(step.status)


def render_preview(context: ActionContext, state: ImportDialog) -> DialogView:
    """Show what the import would do. One character or pack gets its sheet or classes, and a button for each mode."""
    plan = plan_import(context, state)
    steps = plan.steps
    single_item = state.items[0] if len(state.items) == len(steps) == 1 else None
    document = single_item.document if isinstance(single_item, DocumentItem) else None
    is_restore = any(isinstance(item, BackupItem) for item in state.items)
    is_awards = all(isinstance(item, AwardItem) for item in state.items)

    if document:
        buttons = _list_single_buttons(steps[0], plan.digest)
    else:
        has_changes = any(step.is_added or step.is_update for step in steps)
        label = "Restore" if is_restore else "Take the awards" if is_awards else "Save"
        buttons = [MenuItem(label if has_changes else "Done", Action("imports.confirm", {"digest": plan.digest}))]
    counts = [f"{count:,} {outcome}" for outcome, count in count_outcomes(steps).items()]
    shown_steps = sorted(steps, key=_get_row_order)[:MAX_ROWS]
    body = render_template(
        "imports/preview.html",
        errors=limit_errors(plan.errors),
        summary="" if document or is_awards else f"If you go ahead: {join_words(counts)}.",
        has_no_match=is_awards and all(step.status == "unmatched" for step in steps),
        steps=[_build_step_view(context, step, plan) for step in shown_steps],
        hidden_count=len(steps) - len(shown_steps),
        has_modes=not document,
        sheet=_build_sheet_preview(context, document) if isinstance(document, Character) else None,
        classes=_render_class_previews(document, plan.library.book) if isinstance(document, Pack) else [],
    )
    title = "Restore a backup" if is_restore else "Awards from the GM" if is_awards else "Preview"
    footer = render_template("imports/buttons.html", others=buttons[:-1], default=buttons[-1])
    return DialogView(title, body, footer, is_wide=isinstance(document, Character))


def render_paste_dialog(context: ActionContext, state: PasteDialog) -> DialogView:
    """Show the box for pasted links."""
    return DialogView("Paste links", render_template("imports/paste.html"))
