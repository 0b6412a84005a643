"""Laying packs over the rulebook."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from honk.errors import InputError
from honk.model.pack import Concept, Equipment, Pack
from honk.rulebook.book import Origin, Rulebook, Setting
from honk.rulebook.catalog import Catalog, CatalogError
from honk.rulebook.settings import LIST_SECTIONS, TABLE_SECTIONS, get_pack_section, get_settings


class OverlayError(InputError):
    """Packs that cannot be in force. `packs` are the ones at fault."""

    def __init__(self, message: str, *packs: Pack) -> None:
        super().__init__(message)
        self.packs = packs


def check_pack_conflicts(packs: Iterable[Pack]) -> None:
    """Raise `OverlayError` if two of `packs` set one thing differently. Concepts add up, so they never conflict."""
    first_seen: dict[Setting, tuple[Pack, Any]] = {}
    for pack in packs:
        for setting, value in get_settings(pack).items():
            first_pack, first_value = first_seen.setdefault(setting, (pack, value))
            section, key = setting
            if first_value != value and section != "concepts" and _strip_id(first_value) != _strip_id(value):
                raise OverlayError(
                    f"The packs “{first_pack.name}” and “{pack.name}” both set {section} › "
                    f"{getattr(value, 'name', key)}, differently. Remove it from one of them.",
                    first_pack,
                    pack,
                )


def _strip_id(value: Any) -> Any:
    return replace(value, id="") if hasattr(value, "id") else value


@lru_cache(maxsize=64)
def overlay_packs(book: Rulebook, packs: tuple[Pack, ...]) -> Rulebook:
    """Return `book` with `packs` in force. Raises `OverlayError` if two of them conflict."""
    house_packs = [pack for pack in packs if not pack.example]
    if len(house_packs) > 1:
        check_pack_conflicts(house_packs)
    return overlay_ordered_packs(book, packs)


def overlay_ordered_packs(book: Rulebook, packs: tuple[Pack, ...]) -> Rulebook:
    """Return `book` with `packs` in force. Later packs override earlier ones, and all override the examples."""
    if not packs:
        return book
    ordered = sorted(packs, key=lambda pack: not pack.example)
    layers = [Origin("example" if pack.example else "house", pack) for pack in ordered]
    return replace(apply_layers(book, layers), packs=book.packs + packs, base=book)


def apply_layers(book: Rulebook, layers: Sequence[Origin]) -> Rulebook:
    """Return `book` with each layer's settings applied in order. Untouched sections are shared with `book`."""
    changes: dict[str, Any] = {}
    origins = dict(book.origins)
    for section in TABLE_SECTIONS + LIST_SECTIONS:
        for layer in layers:
            if not (values := get_pack_section(layer.pack, section)):
                continue
            origins.update(((section, key), layer) for key in values)
            if section != "equipment":
                current = changes.get(section, book.get_section(section))
                changes[section] = current | (_extend_concepts(current, values) if section == "concepts" else values)
    if equipment := tuple(entry for layer in layers for entry in layer.pack.equipment):
        try:
            changes["catalog"] = _extend_catalog(book.catalog, equipment)
        except CatalogError as error:
            pack = origins.get(("equipment", error.key), layers[-1]).pack
            raise OverlayError(f"pack “{pack.name}” › {error}", pack) from error
    return replace(book, **changes, origins=origins)


@lru_cache(maxsize=16)
def _extend_catalog(catalog: Catalog, entries: tuple[Equipment, ...]) -> Catalog:
    return Catalog([*catalog.entries.values(), *entries])


def _extend_concepts(current: dict[str, Concept], added: dict[str, Concept]) -> dict[str, Concept]:
    return {key: extend_concept(current[key], concept) if key in current else concept for key, concept in added.items()}


def extend_concept(concept: Concept, extension: Concept) -> Concept:
    """Return `concept` with the words and targets of `extension` in front of its own."""
    lists = ("words", "skills", "specialties", "equipment", "styles", "trades", "attributes")
    merged: dict[str, Any] = {
        name: tuple(dict.fromkeys(getattr(extension, name) + getattr(concept, name))) for name in lists
    }
    return replace(concept, **merged, fights=concept.fights or extension.fights, chip=concept.chip or extension.chip)
