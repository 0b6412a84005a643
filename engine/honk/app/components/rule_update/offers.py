"""The changes of rules that a stored character can take."""

from honk.app.context import ActionContext
from honk.model.pack import Pack
from honk.sync.rule_updates import RuleUpdate, compute_rule_update, is_update_declined


def find_rule_update(context: ActionContext, key: str) -> RuleUpdate | None:
    """Return the character at `key` under the rules in use, or None if it has them. Binned packs are withdrawn."""
    return compute_rule_update(
        context.get_character(key),
        context.site.base,
        context.book,
        keep_foreign=True,
        binned_packs=context.store.list_documents(Pack, is_binned=True).values(),
    )


def find_open_offer(context: ActionContext, key: str) -> RuleUpdate | None:
    """Return the update of the character at `key`, unless its holder has declined it."""
    update = find_rule_update(context, key)
    if update and not is_update_declined(update, context.get_record(key).metadata.declined, context.book):
        return update
    return None
