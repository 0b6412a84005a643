"""Searching rules, glosses and the GM's rulings."""

import re
from typing import NamedTuple

from honk.app.tools.rules.glosses import index_glosses
from honk.caching import memoize
from honk.rulebook.book import Rulebook
from honk.text import fold_text
from honk.views.formatting import SOURCE_LABELS
from honk.views.rules import group_rulings

MAX_RESULTS = 12
_MARKUP = re.compile(r"\{[^{}]*\}|\]\([^()]*\)")


class SearchEntry(NamedTuple):
    """A topic of the dialog. Its texts are folded, and start with a space so that a word's start can be matched."""

    topic: str
    title: str
    label: str
    folded_title: str
    folded_keywords: str
    folded_text: str


def _create_entry(topic: str, title: str, label: str, keywords: str, text: str) -> SearchEntry:
    folded = (" " + re.sub(r"[^\w\s]", " ", fold_text(part)) for part in (title, keywords, text))
    return SearchEntry(topic, title, label, *folded)


@memoize(2)
def _build_index(book: Rulebook) -> list[SearchEntry]:
    entries = [
        _create_entry(rule_id, ruling.name, "The GM's ruling", "", ruling.text)
        for rule_id, rulings in group_rulings(book).items()
        for ruling in rulings
    ]
    entries += (
        _create_entry(rule.id, rule.title, SOURCE_LABELS[rule.source], rule.keywords, _MARKUP.sub(" ", rule.text))
        for rule in book.rules.values()
    )
    entries += (
        _create_entry(topic, gloss.title, gloss.kind, "", gloss.text) for topic, gloss in index_glosses(book).items()
    )
    return entries


def search_topics(query: str, book: Rulebook) -> list[SearchEntry]:
    """Return the topics in which every word of `query` starts a word. A match in the title ranks first."""
    words = [f" {word}" for word in re.sub(r"[^\w\s]", " ", fold_text(query[:200])).split()]
    scored = []
    for entry in _build_index(book):
        scores = [
            4 * (word in entry.folded_title) + 2 * (word in entry.folded_keywords) + (word in entry.folded_text)
            for word in words
        ]
        if all(scores):
            scored.append((sum(scores), entry))
    return [entry for _, entry in sorted(scored, key=lambda item: -item[0])[:MAX_RESULTS]]
