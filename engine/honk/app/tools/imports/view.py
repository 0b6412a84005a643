"""The preview of an import, and the box for pasted links."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from honk.app.context import ActionContext
from honk.app.results import DialogView
from honk.app.tools.imports.campaigns import choose_target_campaign, find_invitation_step, get_planned_campaign
from honk.app.tools.imports.plans import CheckedPlan, create_plan
from honk.app.tools.imports.results import count_outcomes, limit_errors
from honk.app.tools.imports.state import ImportDialog, PasteDialog
from honk.app.tools.imports.step_view import build_step_view, can_go_back, is_join_offered
from honk.model.campaign import Campaign
from honk.model.character import Character
from honk.model.kinds import PACK
from honk.model.pack import Pack
from honk.rulebook.book import Rulebook
from honk.rulebook.overlay import OverlayError, overlay_ordered_packs
from honk.rules.problems import Problem
from honk.sync.imports.items import AwardItem, BackupItem, DocumentItem, ImportStep, Mode
from honk.text import join_words
from honk.views.controls import Action, MenuItem
from honk.views.render import render_template
from honk.views.sheet import render_sheet

MAX_ROWS = 50
MAX_PROBLEMS_SHOWN = 5
MAX_CLASSES_SHOWN = 3


class SheetPreview(NamedTuple):
    """The sheet of a character that is previewed alone."""

    verdict: str
    problems: Sequence[Problem]
    html: Markup


def _list_single_buttons(step: ImportStep, digest: str) -> list[MenuItem]:
    """Return the buttons for one character or pack, the default last."""

    def create_button(label: str, mode: Mode) -> MenuItem:
        return MenuItem(label, Action("imports.confirm", {"digest": digest, "mode": mode}))

    is_character = isinstance(step.item, DocumentItem) and isinstance(step.item.document, Character)
    if step.status == "new":
        print_buttons = [MenuItem("Print", Action("imports.print"))] if is_character else []
        return [*print_buttons, create_button("Save a copy" if is_character else "Add these rules", "merge")]
    keep_both = [create_button("Keep both", "copy")] if step.local else []
    if step.status == "older":
        go_back = [create_button("Go back to this copy", "overwrite")] * can_go_back(step)
        return [*go_back, *keep_both, create_button("Keep mine", "merge")]
    if step.status == "same":
        label = "Bring it back" if step.is_unbinned else "Open mine" if is_character else "Done"
        return [*keep_both, create_button(label, "merge")]
    return [*keep_both, create_button("Join them" if is_join_offered(step) else "Update", "merge")]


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


def _render_invitation(plan: CheckedPlan, campaign: Campaign) -> DialogView:
    from honk.app.components.campaign_overview.view import render_overview  # most imports are characters

    digest = plan.digest
    body = render_template(
        "imports/invitation.html",
        errors=limit_errors(plan.errors),
        overview=render_overview(campaign, plan.library.book),
        run=Action("imports.confirm", {"digest": digest, "then": "run"}),
    )
    footer = render_template(
        "imports/buttons.html",
        others=[MenuItem("Bring a character", Action("imports.confirm", {"digest": digest, "then": "bring"}))],
        default=MenuItem("Make a character", Action("imports.confirm", {"digest": digest, "then": "make"})),
    )
    return DialogView(f"Join {campaign.name.strip() or 'a campaign'}", body, footer, is_wide=True)


def _describe_target(context: ActionContext, steps: Sequence[ImportStep]) -> str:
    """Return which campaign a new pack goes in, if there is a choice."""
    items = [step.item for step in steps if step.is_added and step.result and step.result.kind is PACK]
    if not items or len(context.campaigns.list_entries()) < 2:
        return ""
    name = choose_target_campaign(context, items).name
    return f"This goes in the campaign {name}. For another, switch to it first, and open this again."


def render_preview(context: ActionContext, state: ImportDialog) -> DialogView:
    """Show what the import would do. One character or pack gets its sheet or classes, and a button for each mode."""
    plan = create_plan(context, state)
    steps = plan.steps
    is_one_invitation = all(isinstance(item, DocumentItem) and item.is_in_campaign for item in state.items)
    if (
        is_one_invitation
        and (step := find_invitation_step(steps))
        and step.is_added
        and not any(other.answers for other in steps)
    ):
        return _render_invitation(plan, get_planned_campaign(step))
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
    merged = steps[0].result if document and steps[0].status in ("newer", "conflict") else None
    shown = merged.document if merged else document
    counts = [f"{count:,} {outcome}" for outcome, count in count_outcomes(steps).items()]
    shown_steps = sorted(steps, key=_get_row_order)[:MAX_ROWS]
    body = render_template(
        "imports/preview.html",
        errors=limit_errors(plan.errors),
        summary=_describe_target(context, steps)
        if document or is_awards
        else f"If you go ahead: {join_words(counts)}.",
        has_no_match=is_awards and all(step.status == "unmatched" for step in steps),
        steps=[build_step_view(context, step, plan) for step in shown_steps],
        hidden_count=len(steps) - len(shown_steps),
        has_modes=not document,
        sheet=_build_sheet_preview(context, shown) if isinstance(shown, Character) else None,
        classes=_render_class_previews(document, plan.library.book) if isinstance(document, Pack) else [],
    )
    title = "Restore a backup" if is_restore else "Awards from the GM" if is_awards else "Preview"
    footer = render_template("imports/buttons.html", others=buttons[:-1], default=buttons[-1])
    return DialogView(title, body, footer, is_wide=isinstance(document, Character))


def render_paste_dialog(context: ActionContext, state: PasteDialog) -> DialogView:
    """Show the box for pasted links."""
    return DialogView("Paste links", render_template("imports/paste.html"))
