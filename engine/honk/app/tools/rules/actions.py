"""The rule dialog's actions."""

from dataclasses import replace

from honk.app.context import ActionContext
from honk.app.protocol import Effects
from honk.app.registry import ToolSpec
from honk.app.results import ActionResult
from honk.app.tools.rules.state import RuleDialog
from honk.app.tools.rules.view import render_rule_dialog


def open_topic(context: ActionContext, topic: str) -> ActionResult:
    """Show a rule or a gloss."""
    return ActionResult(RuleDialog(topic))


def open_search(context: ActionContext) -> ActionResult:
    """Show the search box."""
    return ActionResult(RuleDialog(), effects=Effects(focus="rule-search"))


def search_rules(context: ActionContext, state: RuleDialog, value: str) -> ActionResult:
    """List the topics that match `value`."""
    return ActionResult(replace(state, query=value))


SPEC = ToolSpec(
    {"open": open_topic, "open_search": open_search, "search": search_rules}, dialogs={RuleDialog: render_rule_dialog}
)
