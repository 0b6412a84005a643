"""A draft's name and its one-line hook."""

from collections import Counter

from honk.generator.draft import Draft
from honk.generator.vocabulary import normalize_words

CONCEPT_WEIGHT = 40.0


def choose_name(draft: Draft) -> str:
    """Return a name. A gendered word in the concept, such as "her", selects the list of given names."""
    ideas = draft.ideas
    names = ideas.feminine_names + ideas.masculine_names
    for word in normalize_words(draft.character.concept).split():
        if word in ideas.feminine_words or word in ideas.masculine_words:
            names = ideas.feminine_names if word in ideas.feminine_words else ideas.masculine_names
            break
    return f"{draft.rng.choice(names)} {draft.rng.choice(ideas.family_names)}"


def rank_held_specialties(draft: Draft) -> list[str]:
    """Return the names of the Specialties held, in a random order that favours large bonuses and the concept."""
    weights: Counter[str] = Counter()
    names = {}
    for entry in draft.career.ledger.get_held("specialty", by=draft.character.current_level):
        weights[entry.key] += entry.pick.bonus
        suggestion = draft.suggestions.specialties.get(entry.key)
        names[entry.key] = suggestion.name if suggestion else entry.pick.name.strip()
    totals = (
        max(bonus, 1) + CONCEPT_WEIGHT * draft.concept_weights.get(("specialty", key), 0) ** 2
        for key, bonus in weights.items()
    )
    return draft.shuffle_by_weight(list(names.values()), totals)


def compose_hook(draft: Draft) -> str:
    """Return a background that follows from one of the character's Specialties, and a complication."""
    ideas, rng = draft.ideas, draft.rng
    specialty = next(iter(rank_held_specialties(draft)), "")
    backgrounds = (
        ideas.specialties[specialty].backgrounds if specialty in ideas.specialties else ideas.generic_backgrounds
    )
    sentences = (
        [rng.choice(backgrounds), rng.choice(ideas.complications)] if specialty else [rng.choice(ideas.complications)]
    )
    person = rng.choice(ideas.feminine_names + ideas.masculine_names)
    filled = (
        sentence.format(name=specialty, place=place, person=person, family=rng.choice(ideas.family_names))
        for sentence, place in zip(sentences, rng.sample(ideas.places, len(sentences)), strict=True)
    )
    return " ".join(filled)
