"""This project's suggested names. They are no part of any verdict, so `honk check` does not load them."""

from functools import cache
from typing import NamedTuple

from honk.caching import memoize
from honk.formats.rulebook import load_data_file
from honk.model.pack import Specialty
from honk.rulebook.book import Rulebook
from honk.text import normalize_name


class Suggestions(NamedTuple):
    """Names to offer a player. `specialties` is by key."""

    specialties: dict[str, Specialty]
    crafts: list[str]
    vocations: list[str]
    styles: list[str]


@cache
def _load_builtin_suggestions() -> Suggestions:
    data = load_data_file("suggestions")
    specialties = {normalize_name(entry["name"]): Specialty(**entry) for entry in data["specialties"]}
    return Suggestions(specialties, data["crafts"], data["vocations"], data["styles"])


@memoize(16)
def load_suggestions(book: Rulebook) -> Suggestions:
    """Return this project's suggestions, with those of the book's packs."""
    builtin = _load_builtin_suggestions()
    return builtin._replace(specialties=builtin.specialties | book.specialties) if book.specialties else builtin
