"""What the rules, the shop, the sheet and the concept search need to know about a kind of pick."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, NamedTuple

from honk.model.limits import Range
from honk.model.pick import Pick
from honk.rulebook.book import Rulebook
from honk.rules.ledger import Ledger, LedgerEntry
from honk.rules.problems import Problem
from honk.text import normalize_name

ShopCategory = Literal[
    "skills", "specialties", "boosts", "combat", "vitality", "arms", "attacks", "trades", "magic", "gm"
]
type ConceptTarget = tuple[str, str]  # a category and a key, as in ("skill", "stealth")


class Gloss(NamedTuple):
    """A one-line description of a pick, and the topic that its help button opens."""

    text: str
    help_topic: str


class PickKind:
    """The metadata and rules of one kind of pick. A subclass must set `type`, `label` and `rule`."""

    type: str
    """The value of `Pick.type`, which is the kind's name in files."""
    label: str
    """The kind's display name."""
    rule: str
    """The id of the rule that the kind's problems and help refer to."""
    fields: tuple[str, ...] = ("name",)
    """The fields of `Pick` that the kind uses, besides `type`, `from`, `why` and `id`."""
    name_section: str = ""
    """The section of a pack that `Pick.name` refers to, if any."""
    sheet_section: str | None = "Other"
    """The heading under which the sheet lists the titles, or None if the picks only feed other figures."""

    is_stackable = False
    """Whether two equal picks are one pick with a larger `amount`."""
    has_signed_amount = False
    """Whether `amount` may be zero or negative."""
    has_level_dependent_price = False
    """Whether the same pick can have a different price at another level."""
    has_cap_per_level = False
    """Whether the number of picks is capped by level, so that a refused pick may be available at a later one."""
    has_check_pool = False
    """Whether a pick brings a pool that a check can name as its Skill."""

    shop_category: ShopCategory = "trades"
    """The category under which the shop lists the kind."""
    keywords = ""
    """Words besides `label` that find the kind in the shop's search."""
    is_gm_only = False
    """Whether a character gets the picks only from the GM, so that the shop always asks for a reason."""
    is_offered_to_classes = True
    """Whether the class editor's shop offers the kind."""
    has_independent_offers = False
    """Whether the shop's suggestions try the remaining picks after one is over budget or too early."""
    has_custom_name = True
    """Whether the shop has a form in which the player names a pick."""
    is_form_expanded = False
    """Whether that form is initially expanded even when the shop also lists offers."""
    name_label = ""
    """The label of the form's `name` field, if it differs from `label`."""
    class_only_fields: tuple[str, ...] = ()
    """Those of `fields` that the shop's form shows only to a class."""

    is_found_by_concept = True
    """Whether the shop's search lists picks that match the query only as a concept."""
    explanation_factor = 1.0
    """The multiplier of a pick's concept weight in the explanation of a character's fit. 0 omits the kind."""

    @property
    def is_rolled(self) -> bool:
        """Whether a pick stores a die roll."""
        return "roll" in self.fields

    def get_key(self, pick: Pick, book: Rulebook) -> str:
        """Return the key under which the ledger holds `pick`, with its name resolved in `book`."""
        return normalize_name(pick.name)

    def format_name(self, pick: Pick, book: Rulebook) -> str:
        """Return the name of `pick` without its amount or limitation. A kind may take the spelling from `book`."""
        return pick.name.strip()

    def format_title(self, pick: Pick, book: Rulebook) -> str:
        """Return the text for `pick` in lists and messages. A kind may take the spelling from `book`."""
        return self.format_name(pick, book)

    def get_gloss(self, pick: Pick, book: Rulebook) -> Gloss:
        """Return the description that `book` has for `pick`. The default has no text and the topic `rule`."""
        return Gloss("", self.rule)

    def get_order(self, pick: Pick, book: Rulebook) -> int:
        """Return the rank in `book` of `pick` within its level and kind. Lower is first; ties keep the listed order."""
        return 0

    def get_concept_target(self, pick: Pick) -> ConceptTarget | None:
        """Return the key of `pick` in a concept's weights, or None if it serves no concept."""
        return None

    def compute_price(self, entry: LedgerEntry, ledger: Ledger) -> int:
        """Return the price of `entry` in points. The default is the price named `type` in the book of `ledger`."""
        return ledger.book.prices[self.type]

    def compute_required_points(self, entry: LedgerEntry) -> int:
        """Return by how much adding the priced `entry` lowers the balance of points."""
        return entry.price

    def get_price_range(self, book: Rulebook) -> Range | None:
        """Return the bounds that `book` sets on `Pick.cost`, if any."""
        return None

    def check_level(self, entry: LedgerEntry, ledger: Ledger) -> Problem | None:
        """Return a problem if the level of `entry` is too early for the class of `ledger`. Grants skip this check."""
        return None

    def check_pick(self, entry: LedgerEntry, ledger: Ledger) -> Iterable[Problem]:
        """Return the problems of `entry` itself, and its conflicts with the entries already in `ledger`."""
        return ()

    def check_prerequisites(self, entry: LedgerEntry, ledger: Ledger) -> Iterable[Problem]:
        """Return a problem for each prerequisite of `entry` that `ledger` does not meet.

        It is called once the whole level is recorded, so that the order within a level never matters.
        """
        return ()

    def update_totals(self, entry: LedgerEntry, ledger: Ledger) -> None:
        """Add the recorded `entry` to `ledger.totals`, so that a cap is checked without summing all other entries."""

    def requires_reason(self, entry: LedgerEntry) -> bool:
        """Return whether the pick of `entry` needs a `why`."""
        return entry.is_granted

    def get_reason_rule(self, entry: LedgerEntry) -> str:
        """Return the id of the rule by which `entry` needs a `why`."""
        return "grants" if entry.is_granted else "late-skills"

    def list_options(self, ledger: Ledger) -> Iterable[Pick]:
        """Return the picks that a shop lists for the career in `ledger`, available or not."""
        return ()

    def list_name_choices(self, book: Rulebook) -> Mapping[str, str]:
        """Return the label of each name that `book` allows in the form, by `get_key`. Empty allows any text."""
        return {}

    def check_duplicate(self, entry: LedgerEntry, ledger: Ledger, rule: str = "once-only") -> Iterator[Problem]:
        """Yield a problem that cites `rule` if `ledger` holds a pick with the key of `entry` at any level."""
        for other in ledger.get_held(self.type, entry.key)[:1]:
            if other.level <= entry.level:
                cause = f"You already have {entry.title}, {other.source_description}."
            else:
                cause = f"You take {entry.title} at level {other.level}."
            yield Problem("already-held", rule, cause, "Remove one of the two.")


def check_minimum_level(entry: LedgerEntry, minimum_level: int, rule: str) -> Problem | None:
    """Return a problem that cites `rule` if `entry` is below `minimum_level`."""
    if entry.level >= minimum_level:
        return None
    cause = f"{entry.title} is not open until level {minimum_level}."
    return Problem("too-early", rule, cause, f"Move it from level {entry.level} to {minimum_level} or later.")
