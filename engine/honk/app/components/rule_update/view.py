"""The banner that offers changed rules, and the dialog that shows the difference."""

from typing import NamedTuple

from markupsafe import Markup

from honk.app.components.rule_update.offers import find_open_offer, find_rule_update
from honk.app.components.rule_update.state import RuleUpdateDialog
from honk.app.context import ActionContext
from honk.app.results import DialogView
from honk.rules.career import Career
from honk.sync.rule_updates import RuleUpdate, use_standard_rules
from honk.text import format_count, join_words
from honk.views.field_changes import Difference
from honk.views.pack_changes import describe_pack_change, list_pack_differences
from honk.views.render import render_template

MAX_PROBLEMS_SHOWN = 5


class UpdateView(NamedTuple):
    """What a change of rules does: its `changes`, and the `verdict` and new `problems` afterwards."""

    changes: list[Difference]
    verdict: str
    problems: list[str]
    digest: str


def render_update_banner(context: ActionContext, key: str) -> Markup:
    """Return the offer for the character at `key`, or nothing if there is none or it was declined."""
    if not (update := find_open_offer(context, key)):
        return Markup()
    summary = describe_pack_change(update.changes[0], context.book)
    if len(update.changes) > 1:
        summary += f", and {format_count(len(update.changes) - 1, 'more change')}"
    return render_template("rule_update/banner.html", key=key, name=update.character.display_name, summary=summary)


def build_update_view(context: ActionContext, update: RuleUpdate, current: Career) -> UpdateView:
    """Return what `update` does to a character that is now evaluated as `current`."""
    career = context.evaluate_career(update.character)
    known_causes = {problem.cause for problem in current.list_problems()}
    problems = [problem.cause for problem in career.list_problems() if problem.cause not in known_causes]
    changes = list_pack_differences(update.changes, career.book)
    return UpdateView(changes, career.get_verdict(), problems[:MAX_PROBLEMS_SHOWN], update.digest)


def render_update_dialog(context: ActionContext, state: RuleUpdateDialog) -> DialogView:
    """Show what the rules in use would change for a character, and what the standard rules would."""
    character = context.get_character(state.key)
    career = context.evaluate_career(character)
    update = find_rule_update(context, state.key)
    standard = use_standard_rules(character, context.site.base)
    if update and standard and update.digest == standard.digest:
        standard = None
    update_view = build_update_view(context, update, career) if update else None
    body = render_template(
        "rule_update/dialog.html",
        name=character.display_name,
        pack_names=join_words(f"“{pack.name}”" for pack in character.packs if not pack.example),
        update=update_view,
        standard=build_update_view(context, standard, career) if standard else None,
        has_rolled_honour=bool(character.honour and any(entry.roll for entry in character.honour.log)),
    )
    footer = render_template("rule_update/buttons.html", update=update_view) if update_view else Markup()
    return DialogView(f"Rules for {character.display_name}", body, footer)
