"""Which weapons, armour and shield a draft prefers. Its proficiencies, attack bonuses and kit all follow from these."""

from collections.abc import Container

from honk.generator.draft import Draft
from honk.model.pick import Pick
from honk.rulebook.catalog import Item
from honk.rules.picks.proficiency import is_proficient

CARRIED_WEIGHT = 100.0
ATTACK_BONUS_WEIGHT = 20.0
GROUP_WEIGHT_FACTOR = 0.4
INDIVIDUAL_PROFICIENCY_WEIGHT = 0.2
HOMEBREW_WEIGHT = 0.3
RANDOM_WEIGHT = 0.45


def compute_item_preference(draft: Draft, item: Item) -> float:
    """Return how much the draft prefers `item`. What it carries and has attack bonuses with outweighs the concept."""
    ledger = draft.career.ledger
    preference = draft.get_weight("equipment", item.key)
    preference += GROUP_WEIGHT_FACTOR * max((draft.get_weight("equipment", key) for key in item.groups), default=0)
    preference += ATTACK_BONUS_WEIGHT * len(ledger.get_held("attack", item.key))
    preference += INDIVIDUAL_PROFICIENCY_WEIGHT * any(
        entry.is_fixed for entry in ledger.get_held("proficiency", item.key)
    )
    preference += HOMEBREW_WEIGHT * (item.key not in draft.book.published.catalog.items)
    if item.key in draft.carried_item_keys:
        preference += CARRIED_WEIGHT / (1 + draft.carried_item_keys.index(item.key))
    return preference + RANDOM_WEIGHT * draft.item_biases[item.key]


def rank_items(draft: Draft, kinds: Container[str]) -> list[Item]:
    """Return the catalog's single items of `kinds`, most preferred first."""
    items = [item for item in draft.book.catalog.items.values() if item.tier == "single" and item.kind in kinds]
    return sorted(items, key=lambda item: -compute_item_preference(draft, item))


def rank_weapons(draft: Draft) -> list[Item]:
    """Return the weapons, with the unarmed styles that the weights name, most preferred first."""
    return [
        item
        for item in rank_items(draft, ("weapon", "style"))
        if item.kind == "weapon"
        or (item.name in draft.ideas.unarmed_styles and draft.get_weight("equipment", item.key))
    ]


def list_usable_weapons(draft: Draft, level: int) -> list[Item]:
    """Return the signature weapon and a sidearm, of those that the character is proficient with at `level`."""
    usable = [item for item in rank_weapons(draft) if is_proficient(item, draft.career.ledger, level)]
    if not usable:
        return []
    signature, *others = usable
    sidearm = next((item for item in others if _is_suitable_sidearm(draft, item, signature)), None)
    return [signature, sidearm] if sidearm else [signature]


def _is_suitable_sidearm(draft: Draft, item: Item, signature: Item) -> bool:
    """Return whether `item` is unlike `signature`, or else is already carried or has an attack bonus."""
    if compute_item_preference(draft, item) >= ATTACK_BONUS_WEIGHT:
        return True
    is_similar = item.groups[:1] == signature.groups[:1] or item.key in signature.key or signature.key in item.key
    return not is_similar and not (is_two_handed(draft, item) and is_two_handed(draft, signature))


def find_usable_item(draft: Draft, kind: str, level: int) -> Item | None:
    """Return the preferred armour or shield of those that the character is proficient with at `level`."""
    return next((item for item in rank_items(draft, (kind,)) if is_proficient(item, draft.career.ledger, level)), None)


def is_two_handed(draft: Draft, item: Item) -> bool:
    """Return whether `item` leaves no hand for a shield."""
    names = (draft.book.catalog.items[key].name for key in (item.key, *item.groups))
    return any(name in draft.ideas.two_handed_weapons for name in names)


def buy_proficiency(draft: Draft, item: Item, *, prefers_group: bool = False) -> None:
    """Buy proficiency with `item`, or with its nearest group, unless the character has it."""
    if not is_proficient(item, draft.career.ledger, 1):
        keys = (*item.groups[:1], item.key) if prefers_group else (item.key,)
        options = (draft.book.catalog.items[key] for key in keys)
        draft.add_first_available(Pick("proficiency", option.name) for option in options if option.tier != "all")
