"""The concept search: from a player's own words to weights on Skills, Specialties, equipment and classes."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from honk.formats.suggestions import load_suggestions
from honk.generator.vocabulary import (
    WORD_PATTERN,
    Meaning,
    Target,
    Vocabulary,
    load_chip_concepts,
    load_vocabulary,
    normalize_words,
)
from honk.model.pack import CharacterClass, Concept, Slot
from honk.model.pick import Pick
from honk.rulebook.book import Rulebook
from honk.rulebook.catalog import TIERS
from honk.rules.career import Career
from honk.rules.picks import PICK_KINDS
from honk.rules.picks.combat import COMBAT_TARGET
from honk.text import normalize_name, normalize_term

type Weights = dict[Target, float]

COMBAT: Target = COMBAT_TARGET
MAX_CONCEPT_LENGTH = 200  # the length of `Character.concept`; a longer search text is truncated
MAX_PHRASE_WORDS = 4
MAX_EXPLAINED_PICKS = 4
RANK_DECAY = 0.25  # the entry at index n of a concept's list has the weight 1 / (1 + RANK_DECAY * n)
PARENT_SKILL_FACTOR = 0.2  # the part of a Skill's weight that each of its Specialties has
GROUP_FACTOR = 0.7  # the part of a weight that passes between an item and its group, for each tier
CLASS_WORD_SCORE = 2.5  # for a class's name or one of its words
CLASS_CONCEPT_SCORE = 1.2  # for another word of a concept that the class's name or words belong to
ANY_MAGIC_SCORE = 1.5
UNRELATED_MAGIC_FACTOR = 0.65  # for a class with magic, if the concept points to none


class WordMatch(NamedTuple):
    """A word or phrase as it was typed, the concepts that it stands for, and the weights that they give."""

    word: str
    concepts: tuple[Concept, ...]
    weights: Weights


class ConceptProfile(NamedTuple):
    """A parsed concept. `weights` is the sum of the weights of its `words`, without the `excluded` targets.

    Those are the main targets of the `negated_words`, which follow a negation such as "never".
    """

    words: tuple[WordMatch, ...]
    weights: Weights
    unknown_words: tuple[str, ...]
    negated_words: tuple[str, ...] = ()
    excluded: frozenset[Target] = frozenset()

    @property
    def matches(self) -> tuple[tuple[str, str], ...]:
        """Each known word as it was typed, with the name of its first concept."""
        return tuple((match.word, match.concepts[0].name) for match in self.words)


def list_concept_chips(book: Rulebook) -> list[str]:
    """Return the names of the concepts to offer as chips: the rulebook's, and then the packs'."""
    chips = {key: concept for key, concept in book.concepts.items() if concept.chip}
    built_in = load_chip_concepts()
    return [concept.name for concept in (built_in | chips | built_in).values()]


def compute_concept_weights(concept: Concept, book: Rulebook) -> Weights:
    """Return the weight, from 0 to 1, of each thing that `concept` points to."""
    items = filter(None, map(book.catalog.find_item, concept.equipment))
    attributes = filter(None, map(book.find_attribute, concept.attributes))
    keys_by_kind: dict[str, Iterable[str]] = {
        "skill": map(normalize_name, concept.skills),
        "specialty": map(normalize_name, concept.specialties),
        "equipment": (item.key for item in items),
        "style": map(normalize_name, concept.styles),
        "trade": map(normalize_name, concept.trades),
        "attribute": (attribute.code for attribute in attributes),
    }
    weights = {COMBAT: 1.0} if concept.fights else {}
    for kind, keys in keys_by_kind.items():
        for index, key in enumerate(filter(None, keys)):
            weights.setdefault((kind, key), 1 / (1 + RANK_DECAY * index))
    return weights


def add_weights(total: Weights, weights: Weights, factor: float = 1.0) -> None:
    """Add `weights`, multiplied by `factor`, to `total`."""
    for target, weight in weights.items():
        total[target] = total.get(target, 0.0) + weight * factor


@lru_cache(maxsize=128)
def parse_concept(text: str, book: Rulebook) -> ConceptProfile:
    """Return the profile of `text`. A word counts once."""
    typed_words = WORD_PATTERN.findall(text[:MAX_CONCEPT_LENGTH])
    if not typed_words:
        return ConceptProfile((), {}, ())
    matches: dict[str, WordMatch] = {}
    unknown_words: dict[str, str] = {}
    negated_matches = []
    for typed, meanings, is_negated in _scan_terms(typed_words, load_vocabulary(book)):
        if meanings and is_negated:
            negated_matches.append(_create_match(typed, meanings, book))
        elif meanings:
            matches.setdefault(normalize_words(typed), _create_match(typed, meanings, book))
        else:
            unknown_words.setdefault(normalize_words(typed), typed)
    total: Weights = {}
    for match in matches.values():
        add_weights(total, match.weights)
    excluded = frozenset(target for match in negated_matches for target, weight in match.weights.items() if weight == 1)
    total = {target: weight for target, weight in total.items() if target not in excluded}
    negated_words = tuple(match.word for match in negated_matches)
    return ConceptProfile(tuple(matches.values()), total, tuple(unknown_words.values()), negated_words, excluded)


def _scan_terms(typed_words: Sequence[str], vocabulary: Vocabulary) -> Iterator[tuple[str, list[Meaning], bool]]:
    """Yield the longest phrase or the word at each index, its meanings, and whether it is negated. Skips stop words."""
    words = [normalize_words(word) for word in typed_words]
    index, is_negated = 0, False
    while index < len(words):
        for length in range(min(MAX_PHRASE_WORDS, len(words) - index), 0, -1):
            if meanings := vocabulary.get_meanings(" ".join(words[index : index + length])):
                break
        word, typed = words[index].removesuffix("'s"), " ".join(typed_words[index : index + length])
        index += length
        if not meanings and word in vocabulary.built_in.negations:
            is_negated = True
        elif meanings or not (word in vocabulary.built_in.stop_words or word.isdigit()):
            yield typed, meanings or vocabulary.find_meanings(word), is_negated
            is_negated = False


def _create_match(typed: str, meanings: Sequence[Meaning], book: Rulebook) -> WordMatch:
    """Combine the meanings of one word by their maximum, so that a word with several counts no more than others."""
    weights: Weights = {}
    for meaning in meanings:
        own_weights = compute_concept_weights(meaning.concept, book) | dict.fromkeys(meaning.targets, 1.0)
        for target, weight in own_weights.items():
            weights[target] = max(weight, weights.get(target, 0.0))
    return WordMatch(typed, tuple(meaning.concept for meaning in meanings), weights)


def score_pick(pick: Pick, profile: ConceptProfile, book: Rulebook) -> float:
    """Return how well `pick` serves the concept. 0 is unrelated, and a word's best fit is about 1."""
    return compute_pick_weight(pick, profile.weights, book) if profile.weights else 0.0


def compute_pick_weight(pick: Pick, weights: Weights, book: Rulebook) -> float:
    """Return the weight that `weights` give to `pick`."""
    target = PICK_KINDS[pick.type].get_concept_target(pick)
    if target is None:
        return 0.0
    category, key = target
    if category == "equipment":
        return _compute_item_weight(pick.name, weights, book)
    weight = weights.get(target, 0.0)
    if category == "specialty":
        suggestion = None if pick.skill else load_suggestions(book).specialties.get(key)
        skill_weight = weights.get(("skill", normalize_name(suggestion.skill if suggestion else pick.skill)), 0.0)
        return weight + PARENT_SKILL_FACTOR * skill_weight
    return weight / 2 if category == "attribute" else weight


def _compute_item_weight(name: str, weights: Weights, book: Rulebook) -> float:
    item = book.catalog.items.get(normalize_term(name)) or book.catalog.find_item(name)
    if not item:
        return 0.0
    related_keys = (item.key, *item.groups, *(member.key for member in book.catalog.get_descendants(item)))
    best_weight = 0.0
    for key in related_keys:
        if weight := weights.get(("equipment", key)):
            distance = abs(TIERS.index(book.catalog.items[key].tier) - TIERS.index(item.tier))
            best_weight = max(best_weight, weight * GROUP_FACTOR**distance)
    return best_weight


def rank_classes(profile: ConceptProfile, book: Rulebook) -> list[CharacterClass]:
    """Return all the book's classes, best fit first. Ties keep the book's order."""
    if not profile.weights:
        return list(book.classes.values())
    return sorted(book.classes.values(), key=lambda character_class: -score_class(character_class, profile, book))


def list_class_concepts(character_class: CharacterClass, book: Rulebook) -> set[str]:
    """Return the names of the concepts that the class's name and words belong to."""
    vocabulary = load_vocabulary(book)
    terms = map(normalize_words, (character_class.name, *character_class.words))
    return {meaning.concept.name for term in terms for meaning in vocabulary.get_meanings(term)}


def list_class_targets(character_class: CharacterClass) -> list[Target]:
    """Return the targets that name `character_class` directly: itself and its talents."""
    talents = (("talent", normalize_name(pick.name)) for pick in character_class.picks if pick.type == "talent")
    return [("class", normalize_name(character_class.name)), *talents]


def score_class_words(character_class: CharacterClass, profile: ConceptProfile, book: Rulebook) -> float:
    """Return the part of a class's score that comes from its name, its words and the name of its talent."""
    targets = list_class_targets(character_class)
    concept_names = list_class_concepts(character_class, book)
    score = 0.0
    for match in profile.words:
        if any(target in match.weights for target in targets):
            # A word that is the class's name counts double, so that it wins over a class that lists it as a word.
            is_class_name = normalize_words(match.word) == normalize_words(character_class.name)
            score += CLASS_WORD_SCORE * (2 if is_class_name else 1)
        elif any(concept.name in concept_names for concept in match.concepts):
            score += CLASS_CONCEPT_SCORE
    return score


def score_class(character_class: CharacterClass, profile: ConceptProfile, book: Rulebook) -> float:
    """Return how well `character_class` serves the concept."""
    weights = profile.weights
    scores: dict[str, list[float]] = {}
    for pick in character_class.picks:
        scores.setdefault(pick.type, []).append(compute_pick_weight(pick, weights, book))
    score = sum(sum(scores.get(pick_type, ())) for pick_type in ("skill", "craft", "vocation"))
    score += sum(scores.get("specialty", ())) / 2 + sum(scores.get("boost", ())) / 4
    score += max(scores.get("magic", [0])) + max(scores.get("combat", [0])) + max(scores.get("proficiency", [0])) / 2
    score += sum(_score_slot(slot, weights) for slot in character_class.slots)
    if "magic" in scores:
        # Any caster is nearer to a concept that calls for magic than a class with none, whatever the style.
        style_weight = max((weight for (kind, _), weight in weights.items() if kind == "style"), default=0.0)
        score = score + ANY_MAGIC_SCORE * style_weight if style_weight else score * UNRELATED_MAGIC_FACTOR
    return score + score_class_words(character_class, profile, book)


def _score_slot(slot: Slot, weights: Weights) -> float:
    if slot.type == "specialty":
        return weights.get(("skill", normalize_name(slot.skill)), 0.0) * PARENT_SKILL_FACTOR
    if slot.type == "skill":
        among_weights = sorted((weights.get(("skill", normalize_name(name)), 0.0) for name in slot.among), reverse=True)
        return sum(among_weights[: slot.count]) * GROUP_FACTOR
    return 0.0


def explain_fit(career: Career, profile: ConceptProfile) -> list[tuple[str, list[str]]]:
    """Return each known word of the concept, with the titles of the best things that the character has for it."""
    return [(match.word, _list_matching_titles(career, match.weights)) for match in profile.words]


def _list_matching_titles(career: Career, weights: Weights) -> list[str]:
    book, character = career.book, career.character
    scored_titles = []
    if (character_class := career.ledger.character_class) and list_class_targets(character_class)[0] in weights:
        scored_titles.append((CLASS_WORD_SCORE, character_class.name))
    # Equipment says little about a concept, unless the concept is to fight.
    equipment_factor = 1.0 if COMBAT in weights else 0.5
    for weapon in character.weapons:
        weight = _compute_item_weight(weapon.counts_as or weapon.name, weights, book)
        scored_titles.append((weight * equipment_factor, weapon.name))
    scored_titles += (
        (weights.get(("spell", normalize_name(spell.name)), 0.0), spell.name) for spell in character.known_spells
    )
    for entry in career.ledger.entries:
        pick, kind = entry.pick, PICK_KINDS[entry.pick.type]
        if entry.is_effective and entry.level <= character.current_level:
            weight = compute_pick_weight(pick, weights, book) * kind.explanation_factor
            # A bonus can be the sum of several picks, so its title here has no amount.
            scored_titles.append((weight, pick.name.strip() if kind.is_stackable else entry.title))
    titles = (title for score, title in sorted(scored_titles, key=lambda pair: -pair[0]) if score > PARENT_SKILL_FACTOR)
    return list(dict.fromkeys(titles))[:MAX_EXPLAINED_PICKS]
