"""What the rules, the shop and the sheet need to know about a kind of pick."""

from collections.abc import Iterable, Iterator
from typing import Literal

from honk.model.pick import Pick
from honk.rulebook.book import Rulebook
from honk.rules.ledger import Ledger, LedgerEntry
from honk.rules.problems import Problem
from honk.text import normalize_name

ShopCategory = Literal[
    "skills", "specialties", "boosts", "combat", "vitality", "arms", "attacks", "trades", "magic", "gm"
]


class PickKind:
    """The metadata and rules of one kind of pick. By default its price is the one named after its `type`."""

    type: str  # its name in files
    label: str
    rule: str
    keywords = ""  # other words that find it in the shop
    fields: tuple[str, ...] = ("name",)  # besides `type`, `from`, `why` and `id`
    shop_category: ShopCategory = "trades"
    sheet_section: str | None = "Other"  # the heading that lists its titles; None if it only feeds other figures
    name_section: str = ""  # the section of a pack that its `name` refers to
    has_custom_name = True  # whether the shop has a form in which the player names it
    is_stackable = False  # whether two equal picks are one pick with a larger `amount`

    def get_key(self, pick: Pick, book: Rulebook) -> str:
        """Return the key under which the ledger holds `pick`."""
        return normalize_name(pick.name)

    def format_title(self, pick: Pick, book: Rulebook) -> str:
        """Return the pick's name in lists and messages."""
        return pick.name.strip()

    def get_order(self, pick: Pick, book: Rulebook) -> int:
        """Return the pick's rank within its level and kind. Lower goes first, and ties keep the listed order."""
        return 0

    def compute_price(self, entry: LedgerEntry, ledger: Ledger) -> int:
        """Return what the pick costs in points."""
        return ledger.book.prices[self.type]

    def check_level(self, entry: LedgerEntry, ledger: Ledger) -> Problem | None:
        """Return why the pick's level is too early, if it is. The GM's grants skip this."""
        return None

    def check_pick(self, entry: LedgerEntry, ledger: Ledger) -> Iterable[Problem]:
        """Return what is wrong with the pick itself, or with it beside those already in `ledger`."""
        return ()

    def check_prerequisites(self, entry: LedgerEntry, ledger: Ledger) -> Iterable[Problem]:
        """Return the unmet prerequisites. Called once the whole level is in, so that order never matters."""
        return ()

    def update_totals(self, entry: LedgerEntry, ledger: Ledger) -> None:
        """Add a recorded pick to `ledger.totals`, so that a cap is checked without adding up all the others."""

    def requires_reason(self, entry: LedgerEntry) -> bool:
        """Return whether the pick needs a `why`."""
        return entry.is_granted

    def list_options(self, ledger: Ledger) -> Iterable[Pick]:
        """Return the picks to list in a shop, available or not."""
        return ()

    def check_duplicate(self, entry: LedgerEntry, ledger: Ledger, rule: str = "once-only") -> Iterator[Problem]:
        """Yield a problem if a pick with the same key is held at any level."""
        for other in ledger.get_held(self.type, entry.key)[:1]:
            if other.level <= entry.level:
                cause = f"You already have {entry.title}, {other.source_description}."
            else:
                cause = f"You take {entry.title} at level {other.level}."
            yield Problem("already-held", rule, cause, "Remove one of the two.")


def check_minimum_level(entry: LedgerEntry, minimum_level: int, rule: str) -> Problem | None:
    """Return a problem if `entry` is below `minimum_level`."""
    if entry.level >= minimum_level:
        return None
    cause = f"{entry.title} is not open until level {minimum_level}."
    return Problem("too-early", rule, cause, f"Move it from level {entry.level} to {minimum_level} or later.")
