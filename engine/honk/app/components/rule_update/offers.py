"""The changes of rules that a stored character can take."""

from honk.app.context import ActionContext
from honk.model.pack import Pack
from honk.sync.rule_updates import RuleUpdate, compute_rule_update, is_update_declined


def find_rule_update(context: ActionContext, key: str) -> RuleUpdate | None:
    """Return the character at `key` under its campaign's rules, or None if it has them or they are not here."""
    character, index = context.get_character(key), context.campaigns
    if not (book := context.find_offered_book(key)):
        return None
    withdrawn_keys = index.list_pack_keys(context.get_campaign(key), is_withdrawn=True)
    withdrawn_packs = (index.get_packs(withdrawn_keys) | context.store.list_documents(Pack, is_binned=True)).values()
    return compute_rule_update(character, context.site.base, book, keep_foreign=True, binned_packs=withdrawn_packs)


def find_open_offer(context: ActionContext, key: str) -> RuleUpdate | None:
    """Return the update of the character at `key`, unless its holder has declined it."""
    update = find_rule_update(context, key)
    book = context.get_library(context.get_campaign(key)).book
    if update and not is_update_declined(update, context.get_record(key).metadata.declined, book):
        return update
    return None
