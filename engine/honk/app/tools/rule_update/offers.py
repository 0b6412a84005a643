"""The changes of rules that a stored character can take."""

from honk.app.context import ActionContext
from honk.model.pack import Pack
from honk.sync.rule_updates import RuleUpdate, compute_rule_update, is_update_declined


def find_rule_update(context: ActionContext, key: str) -> RuleUpdate | None:
    """Return the character at `key` under the rules in use, or None if it has them. Binned packs are withdrawn."""
    store = context.store
    records = (store.get_record(key) for key, summary in store.list_summaries("pack").items() if summary.is_binned)
    binned_packs = [record.document for record in records if record and isinstance(record.document, Pack)]
    return compute_rule_update(
        context.get_character(key),
        context.site.base,
        context.book,
        keep_foreign=True,
        binned_packs=binned_packs,
    )


def find_open_offer(context: ActionContext, key: str) -> RuleUpdate | None:
    """Return the update of the character at `key`, unless its holder has declined it."""
    update = find_rule_update(context, key)
    if update and not is_update_declined(update, context.get_record(key).metadata.declined, context.book):
        return update
    return None
