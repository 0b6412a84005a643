"""Name keys, sorting, search folding and word lists."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_SEPARATORS = re.compile(r"[\s_-]+")
_SPELLINGS = {"armor": "armour", "honor": "honour", "manoeuvre": "maneuver", "speciality": "specialty"}
_SEARCH_SPELLINGS = _SPELLINGS | {"defence": "defense", "offence": "offense"}

# Only the generic diacritics are dropped. The marks of scripts such as Thai and Tamil are letters of the word.
_FOLDED_CHARACTERS = {
    **dict.fromkeys(range(0x300, 0x370), ""),
    **dict.fromkeys(map(ord, "\u00ad\u200b\u2060\ufeff"), ""),
    **dict.fromkeys(map(ord, "\u2018\u2019\u201a\u201b\u02bc\u02bb\u2032`"), "'"),
    **dict.fromkeys(map(ord, "\u201c\u201d\u201e\u201f\u00ab\u00bb"), '"'),
    **dict.fromkeys(map(ord, "\u2010\u2012\u2013\u2014\u2015\u2212"), "-"),
    **dict(zip(map(ord, "øłđðħŧŋĸəɛɔƀƶ\u0131"), "olddhtnkeeobzi", strict=True)),
    **dict(zip(map(ord, "æœþ"), ("ae", "oe", "th"), strict=True)),
}

MAX_COMPARED_LENGTH = 40
CLOSE_MATCH_CANDIDATES = 5


def _replace_spellings(text: str, spellings: dict[str, str]) -> str:
    for variant, standard in spellings.items():
        text = text.replace(variant, standard)
    return text


@lru_cache(maxsize=8192)
def normalize_name(name: str) -> str:
    """Return the key that identifies `name`: `Light Blades` and `light_blades` have the same one."""
    folded = unicodedata.normalize("NFC", name).casefold()
    return _SEPARATORS.sub("-", unicodedata.normalize("NFC", folded).strip())


@lru_cache(maxsize=8192)
def normalize_term(name: str) -> str:
    """Return the key of one of the game's own words, in its British or American spelling."""
    return _replace_spellings(normalize_name(name), _SPELLINGS)


@lru_cache(maxsize=8192)
def fold_text(text: str) -> str:
    """Return `text` without case, diacritics, typographic punctuation or regional spelling, to sort and search."""
    decomposed = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    folded = _SEPARATORS.sub(" ", decomposed.translate(_FOLDED_CHARACTERS)).strip()
    return _replace_spellings(folded, _SEARCH_SPELLINGS)


def get_sort_key(text: str) -> tuple[str, str]:
    """Return a key that sorts folded text, with runs of digits in numeric order."""
    return re.sub(r"\d{1,9}", lambda digits: digits[0].zfill(9), fold_text(text)), text


def matches_query(query: str, text: str) -> bool:
    """Return whether every word of `query` occurs in `text`, after folding both."""
    folded = fold_text(text)
    return all(word in folded for word in fold_text(query).split())


@lru_cache(maxsize=4096)
def _split_bigrams(name: str) -> frozenset[str]:
    padded = f" {fold_text(name)[:MAX_COMPARED_LENGTH]} "
    return frozenset(padded[index : index + 2] for index in range(len(padded) - 1))


def suggest_name(name: str, known_names: Iterable[str]) -> str:
    """Return a question that offers the nearest of `known_names`, or "" if none is near."""
    from difflib import get_close_matches  # imported on the first mistake

    # difflib is quadratic in the length of both names, so it sees only the few with the most bigrams in common.
    bigrams = _split_bigrams(name)
    ranked = sorted(known_names, key=lambda known: len(bigrams ^ _split_bigrams(known)))
    candidates = {fold_text(known)[:MAX_COMPARED_LENGTH]: known for known in ranked[:CLOSE_MATCH_CANDIDATES]}
    matches = get_close_matches(fold_text(name)[:MAX_COMPARED_LENGTH], candidates, n=1, cutoff=0.7)
    return f"Did you mean “{candidates[matches[0]]}”?" if matches else ""


def join_words(words: Iterable[object], conjunction: str = "and") -> str:
    """Return the words as an English list, such as "a, b and c"."""
    *leading, last = [str(word) for word in words] or [""]
    return f"{', '.join(leading)} {conjunction} {last}" if leading else last


def format_count(count: int, noun: str, plural: str = "") -> str:
    """Return `count` with the singular or plural of `noun`."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def number_name(name: str, taken_names: Iterable[str]) -> str:
    """Return `name`, or if its key is taken, the name with the lowest free number: "Guard 2"."""
    taken_keys = set(map(normalize_name, taken_names))
    if normalize_name(name) not in taken_keys:
        return name
    stem = re.sub(r"\s\d{1,6}$", "", name.strip())[:190]
    candidates = (f"{stem} {number}".strip() for number in range(2, len(taken_keys) + 3))
    return next(candidate for candidate in candidates if normalize_name(candidate) not in taken_keys)
