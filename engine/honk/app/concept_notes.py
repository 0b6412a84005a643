"""What the builder and the NPC form say about a concept's words."""

from honk.generator.concepts import parse_concept
from honk.rulebook.book import Rulebook
from honk.text import join_words


def describe_unknown_words(concept: str, book: Rulebook) -> str:
    """Return sentences about the words of `concept` that are unknown or negated, or ""."""
    profile = parse_concept(concept, book)
    unknown, negated = (
        join_words(f"“{word}”" for word in words[:5]) for words in (profile.unknown_words, profile.negated_words)
    )
    pronoun = "it" if len(profile.unknown_words) == 1 else "them"
    sentences = [
        unknown and f"The builder does not know {unknown}, and leaves {pronoun} out.",
        negated and f"{'It' if unknown else 'The builder'} steers away from {negated}.",
    ]
    return " ".join(filter(None, sentences))
