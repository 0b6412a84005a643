"""Picks that a draft might add next, best first. The rules decide which are available."""

from collections.abc import Sequence

from honk.generator.concepts import compute_pick_weight
from honk.generator.draft import Draft
from honk.generator.equipment import list_usable_weapons
from honk.model.pack import Specialty
from honk.model.pick import Pick
from honk.rules.picks import PICK_KINDS
from honk.text import normalize_name

HOMEBREW_WEIGHT = 0.3  # for a pack's Skill or Specialty that no concept points to
UNRELATED_WEIGHT = 0.06
WEIGHT_EXPONENT = 4  # a higher exponent makes the order less random
MAGIC_PRICE_STEP = 2
AVERAGE_SCORE = 10


def list_skills(draft: Draft, level: int) -> list[Pick]:
    """Return the Skills that are not held, those that the weights point to first."""
    book, ledger = draft.book, draft.career.ledger
    keys = [key for key in book.skills if not ledger.get_held("skill", key)]

    def compute_weight(key: str) -> float:
        minimum = HOMEBREW_WEIGHT if book.get_source("skills", key) == "house" else UNRELATED_WEIGHT
        return max(draft.get_weight("skill", key), minimum) ** WEIGHT_EXPONENT

    keys = draft.shuffle_by_weight(keys, map(compute_weight, keys))
    keys.sort(key=lambda key: draft.concept_weights.get(("skill", key), 0.0) < 1)  # a word's best fit is never missed
    names = [book.skills[key].name for key in keys]
    return [Pick("skill", name, why=draft.choose_reason(name) if level > 1 else "") for name in names]


def list_specialties(draft: Draft, level: int, skills: Sequence[str] | None = None) -> list[Pick]:
    """Return +1s under `skills`. By default they are under the Skills held, or else ones that the weights name."""
    book, ledger, ideas = draft.book, draft.career.ledger, draft.ideas
    skill_names = draft.list_held_skills(level) if skills is None else skills
    skill_keys = set(map(normalize_name, skill_names))

    def compute_weight(key: str, specialty: Specialty) -> float:
        own_weight = draft.get_weight("specialty", key)
        if specialty.name in ideas.restricted_specialties and not own_weight and not ledger.get_held("specialty", key):
            return UNRELATED_WEIGHT**WEIGHT_EXPONENT / 100
        weight = own_weight + UNRELATED_WEIGHT * (
            1 + min(draft.get_weight("skill", normalize_name(specialty.skill)), 2)
        )
        weight += HOMEBREW_WEIGHT * (key in book.specialties)
        held_count = len(ledger.get_held("specialty", key, by=level))
        # A second point is likelier than a first on something unrelated, and a third less likely than a new best fit.
        weight = max(weight, HOMEBREW_WEIGHT) * 0.75**held_count if held_count else weight
        attribute = book.find_attribute(specialty.attribute)
        score = draft.character.attributes.get(attribute.code, AVERAGE_SCORE) if attribute else AVERAGE_SCORE
        return (weight * max(score, 1) / AVERAGE_SCORE) ** WEIGHT_EXPONENT

    suggestions = {
        key: specialty
        for key, specialty in draft.suggestions.specialties.items()
        if normalize_name(specialty.skill) in skill_keys or (skills is None and draft.get_weight("specialty", key))
    }
    weights = [compute_weight(key, specialty) for key, specialty in suggestions.items()]
    picks = [Pick("specialty", specialty.name, skill=specialty.skill) for specialty in suggestions.values()]
    generic = [
        Pick("specialty", template.replace("{name}", name[:150]), skill=name)
        for name in skill_names[:1]
        for template in ideas.generic_specialties
    ]
    return draft.shuffle_by_weight(picks, weights) + generic


def list_boosts(draft: Draft, level: int) -> list[Pick]:
    """Return Boosts for the Skills and the Combat Pool that are held."""
    picks = [pick for pick in PICK_KINDS["boost"].list_options(draft.career.ledger) if ":" not in pick.name]
    return _order_by_weight(draft, picks)


def list_trades(draft: Draft, level: int) -> list[Pick]:
    """Return the Crafts and Vocations that the weights name, unless the character has one."""
    ledger, suggestions = draft.career.ledger, draft.suggestions
    if ledger.get_held("craft") or ledger.get_held("vocation"):
        return []
    names = [*(name for concept in draft.book.concepts.values() for name in concept.trades), *suggestions.vocations]
    picks = {normalize_name(name): Pick("vocation", name) for name in names}
    picks |= {normalize_name(name): Pick("craft", name) for name in suggestions.crafts}
    # With a concept, only its own trades count: the archetype that fills its gaps is not the character's past.
    weights = draft.concept_weights or draft.weights
    return _order_by_weight(draft, [pick for key, pick in picks.items() if ("trade", key) in weights])


def list_magic(draft: Draft, level: int) -> list[Pick]:
    """Return the next level of the character's style, or else the first of a style that the weights name."""
    book = draft.book
    minimum, maximum = book.numbers["min_magic_price"], book.numbers["max_magic_price"]
    if held := draft.career.ledger.get_held("magic", by=level):
        last = max(held, key=lambda entry: entry.pick.level)
        style, style_level, price = last.pick.name, last.pick.level + 1, last.price
    elif styles := _list_weighted_styles(draft):
        style, style_level, price = styles[0], 1, minimum
    else:
        return []
    priced_levels = [
        magic.level for magic in book.magic.values() if normalize_name(magic.name) == normalize_name(style)
    ]
    if style_level in priced_levels:
        return [Pick("magic", style, level=style_level)]
    if len(priced_levels) > 1:  # a pack that prices several levels of a style has priced all that exist
        return []
    price = min(max(price, minimum + MAGIC_PRICE_STEP * (style_level - 1)), maximum)
    return [Pick("magic", style, level=style_level, cost=price)]


def _list_weighted_styles(draft: Draft) -> list[str]:
    book = draft.book
    names = [*(style for concept in book.concepts.values() for style in concept.styles), *draft.suggestions.styles]
    names += [*(spell.style for spell in book.spells.values()), *(magic.name for magic in book.magic.values())]
    styles = {normalize_name(name): name for name in names}
    weights = {key: weight for key in styles if (weight := draft.get_weight("style", key))}
    if weights:
        # A style that has spells at this table is worth as much to a caster as a suggested style that has none.
        for spell in book.spells.values():
            if spell.style and not draft.concept_weights:
                weights.setdefault(normalize_name(spell.style), 1.0)
    keys = draft.shuffle_by_weight(list(weights), (weight**WEIGHT_EXPONENT for weight in weights.values()))
    return [styles[key] for key in keys]


def list_attack_bonuses(draft: Draft, level: int) -> list[Pick]:
    """Return attack bonuses for the signature weapon, and then for the sidearm."""
    return [Pick("attack", item.name) for item in list_usable_weapons(draft, level)]


def list_upgrades(draft: Draft, level: int) -> list[Pick]:
    """Return the upgrades of the Combat Pool."""
    return _order_by_weight(draft, list(PICK_KINDS["upgrade"].list_options(draft.career.ledger)))


def list_limited_bonuses(draft: Draft, level: int) -> list[Pick]:
    """Return +1s for the limited Skill bonuses that were bought, and then for new ones."""
    ledger, limitations = draft.career.ledger, draft.ideas.limitations
    bought = [entry.pick for entry in ledger.get_held("skill-bonus", by=level) if entry.stage]
    new = [
        Pick("skill-bonus", name, limit=draft.rng.choice(limitations[name]))
        for name in draft.list_held_skills(level)
        if name in limitations and not ledger.get_held("skill-bonus", normalize_name(name))
    ]
    return [Pick("skill-bonus", pick.name, limit=pick.limit) for pick in bought] + _order_by_weight(draft, new)


def list_vitality_dice(draft: Draft, level: int) -> list[Pick]:
    """Return a rolled Vitality die, or nothing for a minion."""
    return [] if draft.is_minion else [Pick("vitality", roll=draft.roll_vitality())]


def _order_by_weight(draft: Draft, picks: list[Pick]) -> list[Pick]:
    weights = (compute_pick_weight(pick, draft.weights, draft.book) + UNRELATED_WEIGHT for pick in picks)
    return draft.shuffle_by_weight(picks, (weight**WEIGHT_EXPONENT for weight in weights))
