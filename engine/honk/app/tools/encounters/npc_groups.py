"""Reading the NPC form, and naming the rows of a group."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from honk.app.form_parsing import create_form_error, parse_number, parse_required_number
from honk.model.limits import MAX_COMBATANTS
from honk.rulebook.book import Rulebook
from honk.text import join_words, normalize_name

MAX_GROUP_NAME_LENGTH = 190  # leaves room for a row's number
MAX_DERIVED_NAME_LENGTH = 40
_COUNT_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_COUNT = rf"(?P<count>\d{{1,4}}|{'|'.join(_COUNT_WORDS)})"
_COUNT_PATTERNS = (
    re.compile(rf"{_COUNT}(?:\s*[×*]\s*|\s*x\s+|\s+)(?P<concept>\S.*)", re.IGNORECASE),
    re.compile(r"(?P<concept>.*\S)(?: ?[×*]| x) ?(?P<count>\d{1,4})", re.IGNORECASE),
)
_SECOND_GROUP = re.compile(rf"(?:[,;+&]| and) {_COUNT} ", re.IGNORECASE)
_ARTICLE = re.compile(r"^an? +", re.IGNORECASE)
_PLURAL_ENDINGS = (
    ("thieves", "thief"),
    ("lves", "lf"),
    ("rves", "rf"),
    ("mbies", "mbie"),
    ("ies", "y"),
    ("sses", "ss"),
    ("ches", "ch"),
    ("xes", "x"),
    ("men", "man"),
    ("ss", "ss"),
    ("us", "us"),
    ("s", ""),
)


class NpcGroup(NamedTuple):
    """A filled-in NPC form. `class_name` is None unless the concept is exactly the name of a class."""

    concept: str
    class_name: str | None
    name: str
    level: int
    points: int
    row_count: int


def _make_singular(concept: str) -> str:
    """Return "guard of the keep" for "guards of the keep". Only the default name depends on this guess."""
    noun, *rest = re.split(r"(?=[ -](?:of|with|from|in|on|at)[ -])", concept, maxsplit=1)
    plural, singular = next((pair for pair in _PLURAL_ENDINGS if noun.endswith(pair[0])), ("", ""))
    return "".join([noun.removesuffix(plural) + singular, *rest])


def _parse_points(fields: Mapping[str, str], book: Rulebook) -> int:
    if (points := parse_number(fields.get("points", ""), "Points", 1)) is not None:
        return points
    presets, strength = book.numbers["npc_budgets"], fields.get("strength", "")
    if strength not in presets:
        raise create_form_error("Strength", f"is “{strength[:20]}”; it must be {join_words(presets, 'or')}.")
    return presets[strength]


def _parse_concept_and_count(fields: Mapping[str, str], book: Rulebook) -> tuple[str, int]:
    concept = " ".join(fields.get("concept", "").split())
    row_count = parse_number(fields.get("count", ""), "How many", 1, MAX_COMBATANTS)
    matches = (pattern.fullmatch(concept) for pattern in _COUNT_PATTERNS)
    if row_count == 1 or book.find_class(concept) or not (match := next(filter(None, matches), None)):
        return concept, row_count or 1
    if _SECOND_GROUP.search(match["concept"]):
        raise create_form_error("Concept or class", "has more than one group. Add one group at a time.")
    count_text = match["count"].lower()
    count_text = str(_COUNT_WORDS.index(count_text) + 1) if count_text in _COUNT_WORDS else count_text
    typed_count = parse_required_number(count_text, "How many", 1, MAX_COMBATANTS)
    if row_count not in (None, typed_count):
        raise create_form_error("How many", f"is {row_count}, but the concept says {typed_count}. Remove one of them.")
    return match["concept"], typed_count


def parse_npc_group(fields: Mapping[str, str], book: Rulebook) -> NpcGroup:
    """Return the group that the form asks for. A concept such as "5 guards" or "5 × guard" gives the count too."""
    concept, row_count = _parse_concept_and_count(fields, book)
    if not book.find_class(concept):
        concept = _make_singular(concept) if row_count > 1 else _ARTICLE.sub("", concept)
    name = " ".join(fields.get("name", "").split())
    if len(name) > MAX_GROUP_NAME_LENGTH:
        raise create_form_error("Name", f"has {len(name):,} characters; the maximum is {MAX_GROUP_NAME_LENGTH}.")
    if not name and len(concept) <= MAX_DERIVED_NAME_LENGTH:
        name = concept[:1].upper() + concept[1:]
    character_class = book.find_class(concept)
    return NpcGroup(
        concept="" if character_class else concept,
        class_name=character_class.name if character_class else None,
        name=name,
        level=parse_required_number(fields.get("level", "1"), "Level", 1, len(book.levels)),
        points=_parse_points(fields, book),
        row_count=row_count,
    )


def number_row_names(name: str, row_count: int, taken_names: Iterable[str]) -> list[str]:
    """Return "Guard 1" to "Guard 5", counting on from the highest in `taken_names`. A lone NPC has no number."""
    name = name[:MAX_GROUP_NAME_LENGTH]
    pattern = re.compile(rf"{re.escape(normalize_name(name))}(?:-(\d{{1,6}}))?")
    matches = filter(None, map(pattern.fullmatch, map(normalize_name, taken_names)))
    highest = max((int(match[1] or 1) for match in matches), default=0)
    if row_count == 1 and not highest:
        return [name]
    return [f"{name} {highest + number}" for number in range(1, row_count + 1)]
