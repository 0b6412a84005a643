"""Numbers and sources in words."""

from typing import SupportsFloat

from honk.model.limits import MAX_FORECAST_ADVENTURES
from honk.rulebook.book import Rulebook, Source
from honk.text import format_count, join_words

SOURCE_LABELS: dict[Source, str] = {
    "author": "Author's rule",
    "ruling": "Our ruling",
    "project": "This project's",
    "unpublished": "Not published",
    "example": "This project's example",
    "house": "House rule",
}


def format_percent(probability: SupportsFloat) -> str:
    """Return `probability` as a percentage. A possibility is never rounded to 0%, nor a doubt to 100%."""
    value = float(probability)
    if 0 < value < 0.0005:
        return "<0.1%"
    if 0.9995 <= value < 1:
        return ">99.9%"
    return f"{value * 100:.1f}".removesuffix(".0") + "%"


def format_signed(number: int) -> str:
    """Return `number` with a plus or a minus sign."""
    return f"{number:+}".replace("-", "−")


def format_median_wait(adventures: int | None) -> str:
    """Return a forecast's wait for the next add."""
    return f"over {MAX_FORECAST_ADVENTURES} adventures" if adventures is None else format_count(adventures, "adventure")


def format_setting(value: object) -> str:
    """Return the value of a price, a switch or a rulebook number."""
    if isinstance(value, list | tuple):
        return join_words(value, "or")
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "per level" if value == "per-level" else str(value)


def get_attribute_name(code: str, book: Rulebook) -> str:
    """Return the full name of the attribute `code`, or "" if there is no such attribute."""
    return attribute.name if (attribute := book.find_attribute(code)) else ""
