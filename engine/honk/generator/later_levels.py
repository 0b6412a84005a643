"""Levels after the first: buying, or saving up for something better."""

from honk.generator import purchase_candidates as candidates
from honk.generator.draft import Draft
from honk.rules.offers import evaluate_offer, find_available_level

MAX_SAVING_LEVELS = 3
MAX_CANDIDATES = 4


def fill_later_level(draft: Draft, level: int) -> None:
    """Spend the points of `level`, unless they are worth saving."""
    while draft.get_spendable_points(level) > 0 and _buy_or_save(draft, level):
        pass


def _buy_or_save(draft: Draft, level: int) -> bool:
    """Buy the first available candidate. Return False at one that saving would make available soon."""
    ledger = draft.career.ledger
    has_combat_pool, has_magic = bool(ledger.get_held("combat", by=level)), bool(ledger.get_held("magic", by=level))
    source_weights = {
        candidates.list_attack_bonuses: 10 if has_combat_pool else 0.3,
        candidates.list_upgrades: 8 if has_combat_pool else 0.1,
        candidates.list_skills: 2,
        candidates.list_boosts: 2,
        candidates.list_specialties: 4,
    }
    if has_magic:
        source_weights[candidates.list_magic] = 8
    last_level = min(level + MAX_SAVING_LEVELS, draft.character.current_level)
    for list_picks in draft.shuffle_by_weight(list(source_weights), source_weights.values()):
        picks = list_picks(draft, level)[:MAX_CANDIDATES]
        if draft.add_first_available(picks, level):
            return True
        for pick in picks[:2]:
            available_level = find_available_level(draft.career, evaluate_offer(draft.career, pick, level))
            if available_level and available_level <= last_level:
                return False
    return False


def spend_leftover_points(draft: Draft, level: int) -> None:
    """Spend what is too little for anything else on a Vitality die and limited bonuses."""
    if level > 1:
        draft.add_first_available(candidates.list_vitality_dice(draft, level), level)
    while draft.get_spendable_points(level) > 0:
        if not draft.add_first_available(candidates.list_limited_bonuses(draft, level), level):
            break
