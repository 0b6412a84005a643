"""The page of an open draft: its form beside its preview."""

from typing import NamedTuple

from markupsafe import Markup

from honk.app.context import ActionContext
from honk.app.registry import PAGES
from honk.app.tools.editor.checking import DraftReport, check_draft, describe_override, ends_override
from honk.app.tools.editor.form_view import FormBuilder, FormGroup
from honk.app.tools.editor.previews import render_preview
from honk.app.tools.editor.sections import SECTIONS, Section
from honk.app.tools.editor.state import Draft, EditorDrafts
from honk.model.pack import CharacterClass
from honk.rulebook.book import Rulebook
from honk.rules.classes import evaluate_class_only
from honk.rules.points import compute_class_cap, compute_class_cost
from honk.text import format_count
from honk.views.controls import Action, MenuItem
from honk.views.pack_changes import format_entry_name
from honk.views.render import render_template


class ClassCost(NamedTuple):
    """What a class costs, and what that leaves."""

    points: int
    remark: str
    is_over_cap: bool


class DraftView(NamedTuple):
    """The view model of `editor/draft.html`. `stored_preview` is set if the entry changed after the draft began."""

    draft_id: str
    section: Section
    heading: str
    back_label: str
    remarks: list[str]
    stored_preview: Markup
    form: FormGroup
    preview: Markup
    cost: ClassCost | None
    buttons: list[MenuItem]


def get_draft_title(draft: Draft) -> str:
    """Return the name that is typed in `draft`, or what kind of entry it is."""
    return draft.values.get("name", "").strip()[:60] or f"New {SECTIONS[draft.section].noun}"


def compute_cost(character_class: CharacterClass, book: Rulebook) -> ClassCost:
    """Return the cost of `character_class` against the cap."""
    points, cap = compute_class_cost(evaluate_class_only(character_class, book).ledger), compute_class_cap(book)
    if points > cap:
        return ClassCost(points, f"{points - cap} over the cap of {cap}", True)
    return ClassCost(points, f"{format_count(book.options['starting_points'] - points, 'free point')} left", False)


def _get_back_label(context: ActionContext, draft: Draft) -> str:
    if parent := context.get_state(EditorDrafts).find_draft(draft.parent_id):
        return get_draft_title(parent)
    return PAGES[draft.return_page].title if draft.return_page else SECTIONS[draft.section].title


def _list_remarks(context: ActionContext, draft: Draft, report: DraftReport) -> list[str]:
    has_name = all(problem.path != "name" for problem in report.problems)
    remarks = [describe_override(context, draft.section, report) if has_name else ""]
    if draft.entry_id and not report.stored:
        remarks.append("The stored entry was deleted after you opened it. Saving adds it again.")
    elif has_name and ends_override(context, draft.section, report):
        remarks.append(f"Whatever uses {report.stored.name} goes back to the built-in one.")
    elif report.stored and has_name and report.stored.name != report.entry.name and draft.section != "rulings":
        remarks.append(f"Saving renames {report.stored.name} in your packs and on the characters that use it.")
    return [remark for remark in remarks if remark]


def _list_buttons(draft: Draft, report: DraftReport) -> list[MenuItem]:
    buttons = []
    if draft.section == "classes":
        action = Action("editor.roll_sample", {"draft_id": draft.id})
        buttons.append(MenuItem("Roll a sample character", action, "dice-multiple"))
    if report.stored:
        deletion = Action(
            "editor.confirm_deletion",
            {"pack_key": report.pack_key, "section": draft.section, "entry_id": draft.entry_id},
        )
        buttons.append(MenuItem("Delete", deletion, "delete-outline"))
    return buttons


def render_draft(context: ActionContext, draft: Draft) -> Markup:
    """Return the form and the preview of `draft`."""
    report, section, book = check_draft(context, draft), SECTIONS[draft.section], context.book
    stored, entry = report.stored, report.entry
    view = DraftView(
        draft_id=draft.id,
        section=section,
        heading=f"Edit {format_entry_name(stored)}" if stored else f"New {section.noun}",
        back_label=_get_back_label(context, draft),
        remarks=_list_remarks(context, draft, report),
        stored_preview=render_preview(stored, format_entry_name(stored), book) if report.has_conflict else Markup(),
        form=FormBuilder(draft, entry, report.problems, book).build_form(),
        # The two previews would share element ids, so a conflict shows only the version that the form does not.
        preview=Markup() if report.has_conflict else render_preview(entry, format_entry_name(entry), report.book),
        cost=compute_cost(entry, book) if isinstance(entry, CharacterClass) else None,
        buttons=_list_buttons(draft, report),
    )
    return render_template("editor/draft.html", view=view)
