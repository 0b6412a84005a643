"""Choosing an archetype: a concept that gives a direction where the player's own words give none, or too little."""

from functools import lru_cache
from random import Random

from honk.generator.concepts import (
    COMBAT,
    Weights,
    add_weights,
    compute_concept_weights,
    list_class_concepts,
    parse_concept,
)
from honk.generator.vocabulary import load_vocabulary
from honk.model.pack import Concept
from honk.rulebook.book import Rulebook
from honk.rules.career import Career
from honk.text import normalize_name

MIN_ARCHETYPE_SKILLS = 4
SHORTLIST_LENGTH = 4
CLASS_CONCEPT_AFFINITY = 1.0
MISMATCH_PENALTY = 0.6
RELATED_FACTOR = 0.3
# For what the class's name points to, by kind. They are halved beside the player's own concept.
CLASS_FACTORS = {"equipment": 0.9, "attribute": 0.9, "specialty": 0.3}


@lru_cache(maxsize=8)
def _list_archetypes(book: Rulebook) -> list[tuple[Concept, Weights]]:
    """Return the packs' concepts, and those of the rulebook that are broad enough to build a character on."""
    return [
        (concept, compute_concept_weights(concept, book))
        for key, concept in load_vocabulary(book).concepts.items()
        if len(concept.skills) >= (1 if key in book.concepts else MIN_ARCHETYPE_SKILLS)
    ]


def complete_weights(career: Career, concept_weights: Weights, rng: Random) -> Weights:
    """Return `concept_weights`, or else an archetype's, with smaller weights from a related archetype and the class."""
    weights = dict(concept_weights or _choose_archetype(career, {}, rng))
    # Only the concept decides whether its character fights or casts.
    related = _choose_archetype(career, weights, rng).items()
    add_weights(
        weights, {target: weight for target, weight in related if target[0] not in ("combat", "style")}, RELATED_FACTOR
    )
    if character_class := career.ledger.character_class:
        for target, weight in parse_concept(character_class.name, career.book).weights.items():
            if factor := CLASS_FACTORS.get(target[0]):
                add_weights(weights, {target: weight}, factor * (0.5 if concept_weights else 1))
    return weights


def _choose_archetype(career: Career, concept_weights: Weights, rng: Random) -> Weights:
    """Return the weights of an archetype near to `concept_weights` and the character's picks, or else of any."""
    ledger = career.ledger
    archetypes = [archetype for archetype in _list_archetypes(career.book) if archetype[1] != concept_weights]
    known = {
        target: min(weight, 1.0) for target, weight in concept_weights.items() if target[0] in ("skill", "specialty")
    }
    known |= {(kind, entry.key): 1.0 for kind in ("skill", "specialty") for entry in ledger.get_held(kind)}
    known |= {("style", normalize_name(entry.pick.name)): 1.0 for entry in ledger.get_held("magic")}
    is_combatant = COMBAT in concept_weights or bool(ledger.get_held("combat"))
    if not known and not is_combatant:
        return rng.choice(archetypes)[1]
    class_concepts = list_class_concepts(ledger.character_class, career.book) if ledger.character_class else set()

    def compute_affinity(archetype: tuple[Concept, Weights]) -> float:
        concept, weights = archetype
        affinity = sum(weight * weights.get(target, 0.0) for target, weight in known.items())
        affinity += CLASS_CONCEPT_AFFINITY * (concept.name in class_concepts)
        mismatch_count = (concept.fights != is_combatant) + (bool(concept.styles) != bool(ledger.get_held("magic")))
        return affinity - MISMATCH_PENALTY * mismatch_count

    return rng.choice(sorted(archetypes, key=compute_affinity, reverse=True)[:SHORTLIST_LENGTH])[1]
