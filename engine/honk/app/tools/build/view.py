"""The builder's page: the current step beside the sheet."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from honk.app.components.concept import ConceptFitState
from honk.app.components.inventory.items import get_items, list_item_ids
from honk.app.context import ActionContext
from honk.app.results import PageView
from honk.app.tools.build.basics_view import render_basics, render_story
from honk.app.tools.build.locations import find_target
from honk.app.tools.build.state import get_viewed_level
from honk.rules.career import Career
from honk.rules.locations import InventoryLocation
from honk.rules.offers import compute_spendable_points
from honk.rules.problems import Problem, Verdict
from honk.views.controls import Action, MenuItem
from honk.views.emblems import get_character_emblem
from honk.views.render import render_template
from honk.views.sheet import render_sheet

MAX_PROBLEMS_SHOWN = 20
STEPS = {"sheet": "Sheet", "basics": "Basics", "choices": "Choices", "spend": "Spend", "story": "Story"}
_STEP_CLASSES = {"sheet": "narrow-only", "basics": "wide-default"}


class ProblemRow(NamedTuple):
    """A problem, and the action that goes to its control. One with no action is on the honour page."""

    problem: Problem
    prefix: str
    fix: Action | None


class BuilderView(NamedTuple):
    """The view model of `build/page.html`. `fit` has each word of the concept, with what the character has for it."""

    step: str
    panel: Markup
    colour: str
    verdict: Verdict
    problems: Sequence[ProblemRow]
    hidden_problem_count: int
    fit: Sequence[tuple[str, str]]
    unknown_words: str
    can_level_up: bool
    can_finish: bool
    gm_share_key: str
    sheet: Markup


def _render_step(context: ActionContext, step: str) -> Markup:
    if context.character.is_honour_only:
        return render_template("build/honour-only.html")
    match step:
        case "choices":
            from honk.app.tools.build.choices_view import render_choices  # each of these is loaded on first use

            return render_choices(context)
        case "spend":
            from honk.app.tools.build.spend_view import render_spend

            return render_spend(context)
        case "story":
            return render_story(context)
    return render_basics(context)


def _create_problem_row(problem: Problem, career: Career) -> ProblemRow:
    level, target = problem.level or 1, find_target(problem.location, career)
    prefix = f"{'Planned level' if level > career.character.current_level else 'Level'} {level}:" if level > 1 else ""
    fix = target and Action("build.show_step", {"step": target.step, "level": target.level, "focus": target.element_id})
    if isinstance(location := problem.location, InventoryLocation):
        item_id = list_item_ids(get_items(career.character, location.kind))[location.position]
        fix = Action("inventory.open", {"kind": location.kind, "item_id": item_id})
    return ProblemRow(problem, prefix, fix)


def _explain_concept(context: ActionContext) -> tuple[list[tuple[str, str]], str]:
    from honk.app.concept_notes import describe_unknown_words
    from honk.generator.concepts import explain_fit, parse_concept

    concept = context.character.concept
    fit = explain_fit(context.career, parse_concept(concept, context.book))
    return [(word, ", ".join(titles) or "nothing yet") for word, titles in fit], describe_unknown_words(
        concept, context.book
    )


def _list_menu_items(context: ActionContext) -> list[MenuItem]:
    paste = MenuItem("Paste links", Action("imports.open_paste"), "content-paste")
    blank = MenuItem("Print a blank sheet", Action("build.print", {"is_blank": True}), "printer-outline")
    if not context.has_character:
        return [paste, blank]
    key = context.character_key
    # The Characters page offers this for the others.
    can_move = bool(context.character.npc) and len(context.campaigns.list_entries()) > 1
    return [
        MenuItem("New character", Action("shell.open_character"), "plus"),
        MenuItem("Roll a character", Action("generate.roll"), "dice-multiple"),
        MenuItem("Share", Action("share.open", {"key": key}), "share-variant"),
        MenuItem("Save file", Action("share.save_file", {"key": key}), "content-save-outline"),
        MenuItem("Print", Action("build.print"), "printer-outline"),
        blank,
        *[MenuItem("Honour", href="honour/", icon="scale-balance")] * (context.campaign.document.honour != "off"),
        *[MenuItem("Move to a campaign", Action("campaign.open_move", {"key": key}), "account-group")] * can_move,
        *[MenuItem("Campaign", href="campaigns/", icon="account-group")] * (not context.campaign.is_run),
        MenuItem("House rules in use", Action("rule_update.open", {"key": key}), "book-open-variant"),
        MenuItem("Versions", Action("roster.open_versions", {"key": key}), "history"),
    ]


def _render_points(career: Career, level: int) -> Markup:
    if not career.balances:
        return Markup()
    remaining = career.balances[level].remaining
    points = remaining if remaining < 0 else max(0, compute_spendable_points(career, level))
    return render_template("build/points.html", points=abs(points), label="over" if points < 0 else "to spend")


def render_build_page(context: ActionContext) -> PageView:
    """Return the start screen for a new character, and otherwise the builder."""
    if not context.has_character:
        from honk.app.tools.build.start_view import render_start_screen

        return PageView("New character", render_start_screen(context), _list_menu_items(context), shows_character=True)
    career, character, level = context.career, context.character, get_viewed_level(context)
    step = context.selection.step if context.selection.step in STEPS else "basics"
    shows_fit = step == "sheet" and context.get_state(ConceptFitState).is_shown and character.concept.strip()
    fit, unknown_words = _explain_concept(context) if shows_fit else ([], "")
    verdict = career.get_verdict()
    view = BuilderView(
        step=step,
        panel=_render_step(context, step),
        colour=get_character_emblem(career).colour,
        verdict=verdict,
        problems=[_create_problem_row(problem, career) for problem in career.problems[:MAX_PROBLEMS_SHOWN]],
        hidden_problem_count=max(0, len(career.problems) - MAX_PROBLEMS_SHOWN),
        fit=fit,
        unknown_words=unknown_words,
        can_level_up=not character.is_honour_only and character.current_level + 1 in career.book.levels,
        can_finish=verdict != "legal" and not character.is_honour_only,
        gm_share_key=context.character_key if verdict == "legal" and not context.campaign.is_run else "",
        sheet=render_sheet(career, level),
    )
    sections = [
        MenuItem(
            label,
            Action("build.show_step", {"step": key}),
            is_current=key == step,
            css_class=_STEP_CLASSES.get(key, ""),
        )
        for key, label in STEPS.items()
    ]
    content = render_template("build/page.html", view=view)
    return PageView(
        character.display_name, content, _list_menu_items(context), sections, _render_points(career, level), True
    )
