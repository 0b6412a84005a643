"""The actions that change the rules of a character."""

from dataclasses import replace

from honk.app.components.rule_update.offers import find_rule_update
from honk.app.components.rule_update.state import RuleUpdateDialog
from honk.app.components.rule_update.view import render_update_dialog
from honk.app.context import ActionContext
from honk.app.registry import ToolSpec
from honk.app.results import ActionResult, Change
from honk.errors import InputError
from honk.model.record import Record
from honk.sync.rule_updates import RuleUpdate, compute_rule_update, use_standard_rules


def open_dialog(context: ActionContext, key: str = "") -> ActionResult:
    """Show the rules of the character at `key`."""
    key = context.resolve_character_key(key)
    context.get_character(key)
    return ActionResult(RuleUpdateDialog(key))


def _check_shown(update: RuleUpdate | None, digest: str) -> RuleUpdate:
    if not update or update.digest != digest:
        raise InputError("The rules have just changed in another tab. Look at the difference again.")
    return update


def _store_update(context: ActionContext, key: str, update: RuleUpdate, declined: str, notice: str) -> ActionResult:
    metadata = replace(context.update_record(key, update.character).metadata, declined=declined)
    change = Change("the change of rules", {key: Record(update.character, metadata)}, is_milestone=True)
    return ActionResult(change=change, notice=f"{update.character.display_name} {notice}", close_dialog=True)


def take_update(context: ActionContext, state: RuleUpdateDialog, digest: str) -> ActionResult:
    """Give the character the rules in use."""
    update = _check_shown(find_rule_update(context, state.key), digest)
    return _store_update(context, state.key, update, "", "now has the rules in use here.")


def decline_update(context: ActionContext, state: RuleUpdateDialog) -> ActionResult:
    """Keep the character's own rules. The offer returns when the rules in use change again."""
    if not (update := find_rule_update(context, state.key)):
        return ActionResult(close_dialog=True)
    record = context.get_record(state.key)
    declined = record.replace_metadata(declined=update.digest)
    notice = f"{update.character.display_name} keeps its own rules."
    return ActionResult(change=Change("keeping the rules", {state.key: declined}), notice=notice, close_dialog=True)


def take_standard_rules(context: ActionContext, state: RuleUpdateDialog, digest: str) -> ActionResult:
    """Take all house rules off the character, and decline the offer to put them back."""
    update = _check_shown(use_standard_rules(context.get_character(state.key), context.site.base), digest)
    book = context.get_library(context.get_campaign(state.key)).book
    offer = compute_rule_update(update.character, context.site.base, book, keep_foreign=True)
    return _store_update(context, state.key, update, offer.digest if offer else "", "now has the standard rules.")


SPEC = ToolSpec(
    actions={"open": open_dialog, "take": take_update, "decline": decline_update, "use_standard": take_standard_rules},
    dialogs={RuleUpdateDialog: render_update_dialog},
)
