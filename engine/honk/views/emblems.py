"""The picture that stands for a class or a character."""

from typing import NamedTuple

from honk.model.pack import CharacterClass
from honk.rulebook.book import Rulebook
from honk.rules.career import Career
from honk.text import normalize_name
from honk.views.icons import DEFAULT_EMBLEM


class Emblem(NamedTuple):
    """An icon of the sprite on an accent colour, or in its place a `portrait` as a data address."""

    icon: str = DEFAULT_EMBLEM
    colour: str = "slate"
    portrait: str = ""


def resolve_icon(name: str, book: Rulebook, default: str = DEFAULT_EMBLEM) -> str:
    """Return `name` if the sprite has such an emblem, and otherwise `default`."""
    key = normalize_name(name)
    return key if key in book.emblems else default


def get_class_emblem(character_class: CharacterClass | None, book: Rulebook) -> Emblem:
    """Return the emblem of a class. One that has none borrows that of the class that it overrides."""
    if not character_class:
        return Emblem()
    overridden = book.base.find_class(character_class.name) if book.base and not character_class.emblem else None
    source = overridden or character_class
    return Emblem(resolve_icon(source.emblem, book), character_class.colour or source.colour or "slate")


def get_character_emblem(career: Career) -> Emblem:
    """Return a character's portrait, or its class's emblem."""
    return get_class_emblem(career.ledger.character_class, career.book)._replace(portrait=career.character.portrait)


def get_class_label(career: Career) -> str:
    """Return the name of a character's class, or "Classless"."""
    character_class = career.ledger.character_class
    return character_class.name if character_class else career.character.class_name.strip() or "Classless"
