"""The generator's source material: names, hooks, gear and limitations."""

from functools import cache
from typing import NamedTuple

from honk.formats.rulebook import load_data_file


class SpecialtyIdeas(NamedTuple):
    """The openings of a hook for a character with one Specialty, and the gear that the Specialty calls for."""

    backgrounds: list[str]
    gear: str = ""


class Ideas(NamedTuple):
    """The contents of ideas.toml, whose comments describe the fields."""

    feminine_names: list[str]
    masculine_names: list[str]
    family_names: list[str]
    feminine_words: list[str]
    masculine_words: list[str]
    places: list[str]
    complications: list[str]
    generic_backgrounds: list[str]
    generic_specialties: list[str]
    restricted_specialties: list[str]
    reasons: list[str]
    keepsakes: list[str]
    two_handed_weapons: list[str]
    dexterity_weapons: list[str]
    unarmed_styles: list[str]
    fallback_weapons: list[str]
    ammunition: dict[str, str]
    skill_gear: dict[str, str]
    limitations: dict[str, list[str]]
    specialties: dict[str, SpecialtyIdeas]


@cache
def load_ideas() -> Ideas:
    """Return the generator's source material."""
    data = load_data_file("ideas")
    data["specialties"] = {name: SpecialtyIdeas(**fields) for name, fields in data["specialties"].items()}
    return Ideas(**data)
