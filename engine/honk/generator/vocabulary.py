"""The words that the concept search knows: the rulebook's vocabulary, the packs' and the names of their entries."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any, NamedTuple

from honk.formats.rulebook import load_data_file
from honk.formats.suggestions import load_suggestions
from honk.model.pack import CharacterClass, Concept
from honk.rulebook.book import Rulebook
from honk.rulebook.overlay import extend_concept
from honk.text import fold_text, normalize_name

MIN_COMPOUND_PART_LENGTH = 3
STEM_PREFIX_LENGTH = 2  # only words that start with the same letters are stemmed and compared

# Letters, digits and combining marks. Spaces, punctuation and symbols separate words, except an inner apostrophe.
_WORD_CHARACTER = r"(?:[^\W_]|[\u0300-\u036f\u0900-\u0dff\u0e00-\u0eff])"
WORD_PATTERN = re.compile(rf"{_WORD_CHARACTER}+(?:['’]{_WORD_CHARACTER}+)*")

type Target = tuple[str, str]  # a kind of thing, such as "skill" or "class", and its key


class Meaning(NamedTuple):
    """What a term stands for: a concept, and any class, talent or spell that it names directly."""

    concept: Concept
    targets: tuple[Target, ...] = ()


class BuiltInVocabulary(NamedTuple):
    """The rulebook's own vocabulary. `concept_keys` has the keys of the concepts by term."""

    concepts: dict[str, Concept]
    concept_keys: dict[str, list[str]]
    stop_words: frozenset[str]
    negations: frozenset[str]
    suffixes: tuple[str, ...]


def normalize_words(text: str) -> str:
    """Return the folded words of `text`, joined by single spaces. This is the form of a term."""
    return " ".join(WORD_PATTERN.findall(fold_text(text)))


def _read_concepts(entries: Iterable[dict[str, Any]]) -> dict[str, Concept]:
    concepts = {}
    for entry in entries:
        fields: dict[str, Any] = {
            key: tuple(value) if isinstance(value, list) else value for key, value in entry.items()
        }
        fields["words"] = tuple(word.replace("-", " ") for word in entry["words"].split())
        concepts[normalize_name(entry["name"])] = Concept(**fields)
    return concepts


@cache
def load_chip_concepts() -> dict[str, Concept]:
    """Return the rulebook's concepts that are offered as chips, by key."""
    return _read_concepts(load_data_file("concept-chips")["concepts"])


@cache
def load_built_in_vocabulary() -> BuiltInVocabulary:
    """Return the rulebook's vocabulary. Its words are written in normalized form, so they are not folded here."""
    data = load_data_file("concepts")
    concepts = load_chip_concepts() | _read_concepts(data["concepts"])
    concept_keys: dict[str, list[str]] = {}
    for key, concept in concepts.items():
        for term in dict.fromkeys((concept.name.lower(), *concept.words)):
            concept_keys.setdefault(term, []).append(key)
    stop_words, negations = frozenset(data["stop_words"].split()), frozenset(data["negations"].split())
    return BuiltInVocabulary(concepts, concept_keys, stop_words, negations, tuple(data["suffixes"].split()))


def derive_class_concept(character_class: CharacterClass) -> Concept:
    """Return the concept that points to the fixed picks of `character_class`."""

    def list_names(*pick_types: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(pick.name for pick in character_class.picks if pick.type in pick_types))

    return Concept(
        name=character_class.name,
        skills=list_names("skill"),
        specialties=list_names("specialty"),
        equipment=list_names("proficiency"),
        styles=list_names("magic"),
        trades=list_names("craft", "vocation"),
        fights=bool(list_names("combat")),
    )


@cache
def _create_stemmer() -> Any:
    from snowballstemmer.english_stemmer import EnglishStemmer  # imported on the first inflected word

    return EnglishStemmer()


@lru_cache(maxsize=8192)
def _stem_word(word: str) -> str:
    return str(_create_stemmer().stemWord(word))


class Vocabulary:
    """Every term that is known with one rulebook in force."""

    def __init__(self, book: Rulebook) -> None:
        self.built_in = load_built_in_vocabulary()
        self.concepts = dict(self.built_in.concepts)
        self._book_meanings: dict[str, list[Meaning]] = {}
        for key, concept in book.concepts.items():
            self.concepts[key] = extend_concept(self.concepts[key], concept) if key in self.concepts else concept
            self._add_meaning((concept.name, *concept.words), Meaning(self.concepts[key]))
        for key, character_class in book.classes.items():
            targets = (("class", key),)
            self._add_meaning([character_class.name], Meaning(derive_class_concept(character_class), targets))
            self._add_meaning(character_class.words, Meaning(Concept(character_class.name), targets))
        for is_homebrew, meaning in _list_entry_meanings(book):
            # The rulebook's own names are covered by its vocabulary. A pack's are also found by each of their words.
            words = normalize_words(meaning.concept.name).split() if is_homebrew else []
            self._add_meaning([meaning.concept.name, *(w for w in words if w not in self.built_in.stop_words)], meaning)

    def get_meanings(self, term: str) -> list[Meaning]:
        """Return the meanings of exactly `term`, which is normalized."""
        meanings = [Meaning(self.concepts[key]) for key in self.built_in.concept_keys.get(term, ())]
        return list(dict.fromkeys(meanings + self._book_meanings.get(term, [])))

    def find_meanings(self, word: str) -> list[Meaning]:
        """Return the meanings of `word`, or else of a term with its stem, or else of the parts of a compound."""
        return self.get_meanings(word) or self._match_stem(word) or self._match_compound(word)

    def _add_meaning(self, texts: Iterable[str], meaning: Meaning) -> None:
        for term in dict.fromkeys(map(normalize_words, texts)):
            self._book_meanings.setdefault(term, []).append(meaning)

    def _match_stem(self, word: str) -> list[Meaning]:
        stem = _stem_word(word)
        # A stem is a prefix of its words, apart from its last letter or two: "spi" for "spy", "lie" for "lying".
        prefix = stem[: max(STEM_PREFIX_LENGTH, len(stem) - 2)]
        terms = (term for index in (self.built_in.concept_keys, self._book_meanings) for term in index)
        matches = [term for term in terms if term.startswith(prefix) and _stem_word(term) == stem]
        return self.get_meanings(min(matches, key=len)) if matches else []

    def _match_compound(self, word: str) -> list[Meaning]:
        for length in range(len(word) - 1, MIN_COMPOUND_PART_LENGTH - 1, -1):
            head, tail = word[:length], word[length:]
            if head_meanings := self.get_meanings(head):
                endings = (tail, tail.removeprefix("s"), tail.removesuffix("s"))
                if any(ending in self.built_in.suffixes for ending in endings):
                    return head_meanings
                # Two known words have to be longer, or "conscience" would be "con" and "science".
                is_long_enough = min(len(head), len(tail)) > MIN_COMPOUND_PART_LENGTH
                if is_long_enough and (rest := self.get_meanings(tail) or self._match_stem(tail)):
                    return list(dict.fromkeys(head_meanings + rest))
        return []


def _list_entry_meanings(book: Rulebook) -> Iterator[tuple[bool, Meaning]]:
    """Yield a meaning for each named entry of `book`, with whether a house pack defines the entry."""
    suggestions = load_suggestions(book)

    def is_homebrew(section: str, key: str) -> bool:
        return (origin := book.origins.get((section, key))) is not None and origin.source == "house"

    for key, skill in book.skills.items():
        concept = Concept(skill.name, skills=(skill.name,), attributes=(skill.attribute,))
        yield is_homebrew("skills", key), Meaning(concept)
    for key, specialty in suggestions.specialties.items():
        concept = Concept(specialty.name, skills=(specialty.skill,), specialties=(specialty.name,))
        yield is_homebrew("specialties", key), Meaning(replace(concept, attributes=(specialty.attribute,)))
    for key, item in book.catalog.items.items():
        if key not in suggestions.specialties:  # "hide" is the Specialty, not the armour
            concept = Concept(item.name, equipment=(item.name,), fights=item.kind in ("weapon", "style"))
            yield is_homebrew("equipment", key), Meaning(concept)
    for trade in (*suggestions.crafts, *suggestions.vocations):
        yield False, Meaning(Concept(trade, trades=(trade,)))
    for style in suggestions.styles:
        yield False, Meaning(Concept(style, styles=(style,)))
    for key, magic in book.magic.items():
        yield is_homebrew("magic", key), Meaning(Concept(magic.name, styles=(magic.name,)))
    for key, spell in book.spells.items():
        yield True, Meaning(Concept(spell.name, styles=(spell.style,)), (("spell", key),))
    for key, talent in book.talents.items():
        for name in (talent.name, *(action.name for action in talent.actions)):
            yield is_homebrew("talents", key), Meaning(Concept(name), (("talent", key),))


@lru_cache(maxsize=8)
def load_vocabulary(book: Rulebook) -> Vocabulary:
    """Return the vocabulary with the concepts and entries of `book`."""
    return Vocabulary(book)
