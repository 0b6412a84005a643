"""The packs in force in one campaign: the site's, and over them the campaign's own."""

from dataclasses import replace
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from honk.model.pack import Pack
from honk.rulebook.book import Rulebook
from honk.rulebook.excerpts import find_source_pack, find_superseding_pack
from honk.rulebook.overlay import OverlayError, overlay_ordered_packs, overlay_packs
from honk.rulebook.settings import is_same_pack, may_be_same_pack

MAX_OVERLAY_ATTEMPTS = 5


class Site(NamedTuple):
    """`base` is the rulebook, with the example classes unless the site has them off. `sprite` is an address."""

    base: Rulebook
    packs: tuple[Pack, ...] = ()
    sprite: str = ""

    @property
    def book(self) -> Rulebook:
        """The rulebook with the site's packs."""
        return overlay_packs(self.base, self.packs)


class Library(NamedTuple):
    """`packs` are the user's, by storage key and in order of priority. `errors` says why one is not in force."""

    book: Rulebook
    packs: dict[str, Pack]
    errors: dict[str, str]


def _order_excerpts(site: Site, own_packs: dict[str, Pack]) -> tuple[dict[str, Pack], dict[str, str]]:
    """Return the packs to lay over the site's, and why each other is left out. An excerpt yields to a newer source."""
    packs = (*own_packs.values(), *site.packs)
    errors = {
        key: f"“{pack.name}” is not needed: it is part of “{source.name}”, and you have that revision or a later one."
        for key, pack in own_packs.items()
        if (source := find_superseding_pack(pack, packs))
    }
    errors |= {
        key: f"“{pack.name}” is not needed: this site has a later revision."
        for key, pack in own_packs.items()
        if any(may_be_same_pack(pack, other) and other.revision > pack.revision > 0 for other in site.packs)
    }
    remaining = [(key, pack) for key, pack in own_packs.items() if key not in errors]
    remaining.sort(key=lambda item: item[1].revision if find_source_pack(item[1], packs) else 0)
    return dict(remaining), errors


@lru_cache(maxsize=32)
def build_library(site: Site, own_packs: tuple[tuple[str, Pack], ...]) -> Library:
    """Lay `own_packs` over the site's, later over earlier. Each replaces the site's revision of the same pack."""
    accepted, errors = _order_excerpts(site, dict(own_packs))
    attempts = count(1)
    while accepted:
        site_packs = [pack for pack in site.packs if not any(is_same_pack(pack, own) for own in accepted.values())]
        try:
            return Library(overlay_ordered_packs(site.base, (*site_packs, *accepted.values())), dict(own_packs), errors)
        except OverlayError as error:
            key = next((key for key, pack in accepted.items() if pack in error.packs), list(accepted)[-1])
            errors[key] = str(error)
            del accepted[key]
            if next(attempts) == MAX_OVERLAY_ATTEMPTS:  # each attempt builds the whole catalog again
                for key in [key for key, pack in accepted.items() if pack.equipment]:
                    errors[key] = f"“{accepted.pop(key).name}” is left out until the other packs' equipment is mended."
    return Library(site.book, dict(own_packs), errors)


@lru_cache(maxsize=4)
def offer_classes(book: Rulebook, hidden_keys: tuple[str, ...]) -> Rulebook:
    """Return `book` without the classes with `hidden_keys`."""
    if not hidden_keys:
        return book
    return replace(book, classes={key: value for key, value in book.classes.items() if key not in hidden_keys})
