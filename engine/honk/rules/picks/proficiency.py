"""Proficiency with an item or a group from the catalog."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from honk.model.pack import Slot
from honk.model.pick import Pick
from honk.rulebook.book import Rulebook
from honk.rulebook.catalog import TIERS, Catalog, Item
from honk.rules.ledger import Ledger, LedgerEntry
from honk.rules.picks.kind import ConceptTarget, Gloss, PickKind
from honk.rules.picks.slot_kind import SlotKind, format_slot_restriction
from honk.rules.problems import Problem
from honk.text import format_count, join_words, normalize_name

MAX_GLOSS_MEMBERS = 4

_PRICES = {"single": "single_item", "standard": "standard_group", "full": "full_group"}


def get_price_key(item: Item) -> str:
    """Return the key of the price of proficiency with `item`."""
    return _PRICES.get(item.tier) or ("all_weapons" if item.kind == "weapon" else "all_armours")


def is_proficient(item: Item, ledger: Ledger, stage: int) -> bool:
    """Return whether `ledger` holds `item`, or a group that has it, at `stage`."""
    return any(ledger.get_held("proficiency", name, by=stage) for name in (item.key, *item.groups))


@lru_cache(maxsize=512)
def _get_item_keys(names: tuple[str, ...], catalog: Catalog) -> frozenset[str]:
    return frozenset(item.key for item in map(catalog.find_item, names) if item)


class CatalogKind(PickKind):
    """A pick that names an item or a group of the catalog."""

    name_section, has_custom_name = "equipment", False
    explanation_factor = 0.5

    def get_key(self, pick: Pick, book: Rulebook) -> str:
        return item.key if (item := book.catalog.find_item(pick.name)) else normalize_name(pick.name)

    def format_title(self, pick: Pick, book: Rulebook) -> str:
        return item.name if (item := book.catalog.find_item(pick.name)) else pick.name.strip()

    def get_gloss(self, pick: Pick, book: Rulebook) -> Gloss:
        if not (item := book.catalog.find_item(pick.name)):
            return super().get_gloss(pick, book)
        members = book.catalog.list_single_items(item) if item.tier != "single" else []
        if len(members) <= MAX_GLOSS_MEMBERS:
            contents = join_words(member.name for member in members)
        else:
            contents = f"A group of {len(members)}"
        return Gloss(" · ".join(filter(None, [contents, item.dice, item.note])), self.rule)

    def get_concept_target(self, pick: Pick) -> ConceptTarget:
        return "equipment", normalize_name(pick.name)

    def check_pick(self, entry: LedgerEntry, ledger: Ledger) -> Iterator[Problem]:
        catalog = ledger.book.catalog
        if item := catalog.items.get(entry.key):
            yield from self.check_item(item, entry, ledger)
        else:
            yield ledger.report_unknown_name(
                "weapon, armour or group", entry.pick.name, catalog.iterate_names(), "catalog"
            )

    def check_item(self, item: Item, entry: LedgerEntry, ledger: Ledger) -> Iterator[Problem]:
        """Yield the problems of `entry`, which names `item`, given the entries already in `ledger`."""
        raise NotImplementedError


class ProficiencyKind(CatalogKind, SlotKind):
    """Its price follows the item's tier."""

    type, label, rule = "proficiency", "Proficiency", "proficiencies"
    shop_category, sheet_section = "arms", "Proficiencies"
    slot_price_key = "single_item"
    has_slot_candidates = True

    def get_order(self, pick: Pick, book: Rulebook) -> int:
        """Larger groups go first, so that the item they cover is the one marked."""
        return -TIERS.index(item.tier) if (item := book.catalog.find_item(pick.name)) else 0

    def compute_price(self, entry: LedgerEntry, ledger: Ledger) -> int:
        item = ledger.book.catalog.items.get(entry.key)
        return ledger.book.prices[get_price_key(item)] if item else 0

    def check_item(self, item: Item, entry: LedgerEntry, ledger: Ledger) -> Iterator[Problem]:
        if item.kind == "maneuver":
            cause = f"{item.name} is a maneuver, and needs no proficiency."
            yield Problem("not-allowed", "catalog", cause, "Remove it, or buy an attack bonus for it.")
        yield from self.check_duplicate(entry, ledger)
        for name in item.groups:
            for group in ledger.get_held(self.type, name):
                if group.stage <= entry.stage:
                    cause = f"{group.title}, {group.source_description}, already covers {item.name}."
                    yield Problem("already-held", "groups", cause, f"Remove {item.name}.")
                    return
        members = ledger.book.catalog.get_descendants(item)
        held = (other for member in members for other in ledger.get_held(self.type, member.key))
        covered = [other.title for other in held if other.stage >= entry.stage]
        if covered:
            cause = f"{item.name} covers {join_words(covered)}, which you buy at this level or later."
            yield Problem("already-held", "groups", cause, f"Remove {join_words(covered)} first.")

    def check_prerequisites(self, entry: LedgerEntry, ledger: Ledger) -> Iterator[Problem]:
        catalog = ledger.book.catalog
        required = [catalog.items[name] for name in catalog.items[entry.key].needs]
        options = (item for group in required for item in (group, *catalog.get_descendants(group)))
        if required and not any(is_proficient(item, ledger, entry.stage) for item in options):
            names = join_words((item.name if item.tier == "single" else f"some {item.name}" for item in required), "or")
            yield Problem("missing-prerequisite", "prerequisites", f"{entry.title} needs {names}.", "Buy that first.")

    def list_options(self, ledger: Ledger) -> list[Pick]:
        items = ledger.book.catalog.items.values()
        return [Pick(self.type, item.name) for item in items if item.kind != "maneuver"]

    def describe_slot(self, slot: Slot, book: Rulebook) -> str:
        return format_count(slot.count, "proficiency", "proficiencies") + format_slot_restriction(slot)

    def fits_slot(self, pick: Pick, slot: Slot, book: Rulebook) -> bool:
        item = book.catalog.find_item(pick.name)
        if not item or item.tier != "single" or item.kind == "maneuver":
            return False
        return not slot.among or not _get_item_keys(slot.among, book.catalog).isdisjoint((item.key, *item.groups))

    def list_slot_names(self, book: Rulebook) -> Iterable[str]:
        return book.catalog.iterate_names()

    def check_slot_names(self, slot: Slot, ledger: Ledger) -> Iterator[Problem]:
        catalog = ledger.book.catalog
        for name in slot.among:
            if not catalog.find_item(name):
                yield ledger.report_unknown_name("weapon, armour or group", name, catalog.iterate_names(), "catalog")
