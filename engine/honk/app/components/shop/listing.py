"""Which picks the shop lists: by category, by search, or as suggestions."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from honk.app.components.shop.buyer import Buyer
from honk.formats.suggestions import load_suggestions
from honk.model.pick import Pick
from honk.rulebook.book import Rulebook, get_magic_key
from honk.rulebook.catalog import Catalog, Item
from honk.rules.picks import PICK_KINDS
from honk.rules.picks.kind import PickKind, ShopCategory
from honk.rules.picks.proficiency import is_proficient
from honk.text import fold_text, get_sort_key, matches_query, normalize_name

MAX_SEARCH_RESULTS = 15
MAX_SUGGESTIONS = 12
MAX_SUGGESTIONS_PER_KIND = 4
MIN_CONCEPT_QUERY_LENGTH = 3
MIN_RELATED_SCORE_RATIO = 0.5  # of the best score
SUGGESTED = "suggested"

CATEGORY_LABELS: dict[ShopCategory, str] = {
    "skills": "Skills",
    "specialties": "Specialties",
    "boosts": "Boosts",
    "combat": "Combat Pools",
    "vitality": "Vitality",
    "arms": "Arms and armour",
    "attacks": "Attack bonuses",
    "trades": "Crafts and Vocations",
    "magic": "Magic",
    "gm": "From the GM",
}
_ITEM_GROUP_LABELS = {"armour": "Armour", "shield": "Shields", "style": "Styles", "maneuver": "Maneuvers"}


class SearchResult(NamedTuple):
    """The picks that a query finds, and whether it is the name, or part of the name, of any."""

    picks: list[Pick]
    has_name_match: bool


def list_kinds(buyer: Buyer, category: str = "") -> list[PickKind]:
    """Return the kinds of pick that `buyer` can have, optionally only those of `category`."""
    kinds = (kind for kind in PICK_KINDS.values() if kind.is_offered_to_classes or not buyer.is_class)
    return [kind for kind in kinds if category in ("", kind.shop_category)]


def list_categories(buyer: Buyer) -> list[tuple[str, str]]:
    """Return the key and label of each category that `buyer` can choose."""
    labels = {key: "Talents" if buyer.is_class and key == "gm" else label for key, label in CATEGORY_LABELS.items()}
    categories: list[tuple[str, str]] = [(key, label) for key, label in labels.items() if list_kinds(buyer, key)]
    return categories if buyer.is_class else [(SUGGESTED, "Suggested"), *categories]


def _list_kind_options(kind: PickKind, buyer: Buyer) -> list[Pick]:
    picks = list(kind.list_options(buyer.career.ledger))
    if kind.name_section == "talents":  # a character embeds only the talents that it has
        picks = list(
            dict.fromkeys([*picks, *(Pick(kind.type, talent.name) for talent in buyer.menu_book.talents.values())])
        )
    return picks


@lru_cache(maxsize=4)
def _list_suggested_names(book: Rulebook) -> list[Pick]:
    suggestions = load_suggestions(book)
    return [
        *(Pick("specialty", specialty.name, skill=specialty.skill) for specialty in suggestions.specialties.values()),
        *(Pick("craft", name) for name in suggestions.crafts),
        *(Pick("vocation", name) for name in suggestions.vocations),
        *(Pick("magic", name) for name in suggestions.styles if get_magic_key(name, 1) not in book.magic),
    ]


def rank_picks(picks: Sequence[Pick], concept: str, book: Rulebook) -> list[Pick]:
    """Return `picks` with those that suit `concept` first, and otherwise in the same order."""
    if not concept.strip():
        return list(picks)
    from honk.generator.concepts import parse_concept, score_pick  # the vocabulary is loaded on first use

    profile = parse_concept(concept, book)
    return sorted(picks, key=lambda pick: -score_pick(pick, profile, book))


def list_category_picks(buyer: Buyer, category: str) -> list[Pick]:
    """Return the picks of one category. Of the suggested Specialties, only those under the buyer's Skills."""
    kinds, ledger = list_kinds(buyer, category), buyer.career.ledger
    picks = [pick for kind in kinds for pick in _list_kind_options(kind, buyer)]
    pick_types = {kind.type for kind in kinds}
    named = [pick for pick in _list_suggested_names(buyer.menu_book) if pick.type in pick_types]
    picks += (pick for pick in named if not pick.skill or ledger.get_held("skill", normalize_name(pick.skill)))
    if category in ("arms", "attacks"):
        return picks
    if category in ("skills", "specialties", "trades"):
        picks.sort(key=lambda pick: get_sort_key(pick.name))
    return rank_picks(picks, buyer.career.character.concept, buyer.menu_book)


def _find_full_group(item: Item, catalog: Catalog) -> Item | None:
    groups = (catalog.items[key] for key in (item.key, *item.groups))
    return next((group for group in groups if group.tier == "full"), None)


def is_ungrouped_weapon(item: Item, catalog: Catalog) -> bool:
    """Return whether `item` is a weapon that belongs to no full group of `catalog`."""
    return item.kind == "weapon" and _find_full_group(item, catalog) is None


def get_item_group_label(item: Item, catalog: Catalog) -> str:
    """Return the heading that a catalog item is listed under."""
    if item.kind != "weapon":
        return _ITEM_GROUP_LABELS[item.kind]
    group = _find_full_group(item, catalog)
    return group.name if group else "Any weapon"


def _iterate_suggestion_candidates(buyer: Buyer) -> Iterator[Pick]:
    ledger, catalog = buyer.career.ledger, buyer.career.book.catalog
    carried = (catalog.find_item(weapon.counts_as or weapon.name) for weapon in buyer.career.character.weapons)
    yield from (Pick("attack", item.name) for item in carried if item and is_proficient(item, ledger, buyer.level))
    yield from (Pick("specialty", entry.pick.name, skill=entry.pick.skill) for entry in ledger.get_held("specialty"))
    for category in ("vitality", "combat", "skills", "boosts", "specialties"):
        yield from list_category_picks(buyer, category)
    yield from _list_kind_options(PICK_KINDS["magic"], buyer)
    groups = (item for item in catalog.items.values() if item.tier == "standard")
    yield from (Pick("proficiency", item.name) for item in groups)
    yield from (
        Pick("attack", item.name) for item in catalog.items.values() if is_proficient(item, ledger, buyer.level)
    )


def list_suggested_picks(buyer: Buyer) -> list[Pick]:
    """Return a few picks of each kind that can be bought now, or that were bought at this level."""
    candidates = {
        (pick.type, normalize_name(pick.name), pick.level): pick for pick in _iterate_suggestion_candidates(buyer)
    }
    counts: Counter[str] = Counter()
    unaffordable_types = set()
    picks = []
    for pick in rank_picks(list(candidates.values()), buyer.career.character.concept, buyer.menu_book):
        if counts[pick.type] == MAX_SUGGESTIONS_PER_KIND or pick.type in unaffordable_types:
            continue
        offer = buyer.evaluate_offer(pick)
        if offer.is_available:
            counts[pick.type] += 1
            picks.append(pick)
        elif (
            offer.obstacle
            and offer.obstacle.code in ("over-budget", "too-early")
            and not PICK_KINDS[pick.type].has_independent_offers
        ):
            unaffordable_types.add(pick.type)
        if len(picks) == MAX_SUGGESTIONS:
            break
    return picks


def _get_search_text(pick: Pick) -> str:
    kind = PICK_KINDS[pick.type]
    return f"{pick.name} {kind.label} {kind.keywords} {pick.skill}"


def search_picks(buyer: Buyer, query: str) -> SearchResult:
    """Return the picks whose names match `query`, closest first, and then those that it suits as a concept."""
    book, folded_query = buyer.menu_book, fold_text(query)
    picks = [pick for kind in list_kinds(buyer) for pick in _list_kind_options(kind, buyer)]
    picks += _list_suggested_names(book)
    named = [pick for pick in picks if matches_query(folded_query, _get_search_text(pick))]
    named.sort(
        key=lambda pick: (fold_text(pick.name) != folded_query, f" {folded_query}" not in f" {fold_text(pick.name)}")
    )
    related: list[Pick] = []
    if len(named) < MAX_SEARCH_RESULTS and len(folded_query) >= MIN_CONCEPT_QUERY_LENGTH:
        from honk.generator.concepts import parse_concept, score_pick

        profile = parse_concept(query[:200], book)
        candidates = (pick for pick in picks if PICK_KINDS[pick.type].is_found_by_concept)
        scores = {pick: score_pick(pick, profile, book) for pick in candidates} if profile.words else {}
        threshold = max(scores.values(), default=0) * MIN_RELATED_SCORE_RATIO
        related = sorted((pick for pick, score in scores.items() if score > threshold), key=lambda pick: -scores[pick])
    return SearchResult(list(dict.fromkeys([*named, *related]))[:MAX_SEARCH_RESULTS], bool(named))
