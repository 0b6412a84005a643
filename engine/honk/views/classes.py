"""A class's card and its page, for the site, the builder and the editor's preview."""

from typing import NamedTuple

from markupsafe import Markup

from honk.caching import memoize
from honk.model.pack import CharacterClass
from honk.rulebook.book import Rulebook
from honk.rules.classes import ClassReport, evaluate_class, evaluate_class_only
from honk.rules.picks import PICK_KINDS
from honk.rules.picks.talent import resolve_talent
from honk.rules.points import compute_class_cost
from honk.rules.pools import list_pools
from honk.rules.slots import compute_slot_price, describe_slot
from honk.rules.timeline import list_openings
from honk.text import normalize_name
from honk.views.emblems import Emblem, get_class_emblem
from honk.views.prose import render_markdown
from honk.views.render import render_template
from honk.views.talents import build_talent_view


class ClassCard(NamedTuple):
    """A class at a glance. `source_label` is empty for the author's class."""

    key: str
    name: str
    emblem: Emblem
    pitch: str
    skills: str
    free_points: int
    source_label: str


class CostRow(NamedTuple):
    """One line of a class's cost."""

    label: str
    rule_address: str
    contents: str
    price: int


class GrowthRow(NamedTuple):
    """A class at one level. `openings` has the label and rule address of what the level opens."""

    level: int
    free_points: int
    pool_sizes: list[int]
    openings: list[tuple[str, str]]


def get_class_source_label(character_class: CharacterClass, book: Rulebook) -> str:
    """Return whose class this is."""
    origin = book.origins.get(("classes", normalize_name(character_class.name)))
    if not origin or origin.source == "house":
        return f"Homebrew: {origin.pack.name}" if origin else "Homebrew"
    return "The author's class" if origin.source == "author" else "This project's example"


@memoize(512)
def build_class_card(character_class: CharacterClass, book: Rulebook) -> ClassCard:
    """Return the card of `character_class`."""
    ledger = evaluate_class_only(character_class, book).ledger
    skills = [entry.title for entry in ledger.get_held("skill")]
    if chosen_count := sum(slot.count for slot in character_class.slots if slot.type == "skill"):
        skills.append(f"{chosen_count} to choose")
    return ClassCard(
        key=normalize_name(character_class.name),
        name=character_class.name,
        emblem=get_class_emblem(character_class, book),
        pitch=character_class.pitch,
        skills=", ".join(skills),
        free_points=book.options["starting_points"] - compute_class_cost(ledger),
        source_label=get_class_source_label(character_class, book),
    )


def list_cost_rows(report: ClassReport) -> list[CostRow]:
    """Return a class's cost by kind of pick, and then by slot."""
    ledger, book = report.career.ledger, report.career.book
    rows = []
    for pick_type, kind in PICK_KINDS.items():
        if entries := [entry for entry in ledger.entries if entry.pick.type == pick_type]:
            contents = ", ".join(entry.title for entry in entries)
            rows.append(
                CostRow(kind.label, book.rules[kind.rule].address, contents, sum(entry.price for entry in entries))
            )
    slots = ledger.character_class.slots if ledger.character_class else ()
    address = book.rules["slots"].address
    return rows + [
        CostRow("Your choice", address, describe_slot(slot, book), compute_slot_price(slot, book)) for slot in slots
    ]


def render_class_page(character_class: CharacterClass, book: Rulebook, *, heading: str = "h2") -> Markup:
    """Return all about a class, with `heading` as the tag of its headings."""
    report = evaluate_class(character_class, book)
    ledger = report.career.ledger
    growth = [
        GrowthRow(
            level=level,
            free_points=report.career.balances[level].remaining,
            pool_sizes=[pool.size.value for pool in list_pools(ledger, level)],
            openings=[(label, book.rules[rule].address) for label, rule in list_openings(level, ledger) if level > 1],
        )
        for level in book.levels
    ]
    published_class = book.published.find_class(character_class.name)
    published = evaluate_class(published_class, book.published) if published_class else None
    is_changed = published and (published.cost, published.free_points) != (report.cost, report.free_points)
    return render_template(
        "class.html",
        card=build_class_card(character_class, book),
        description=render_markdown(character_class.text, False),
        words=character_class.words,
        counts_as=character_class.counts_as,
        counts_as_address=book.rules["attack-details"].address,
        report=report,
        published=published if is_changed else None,
        cost_rows=list_cost_rows(report),
        talents=[build_talent_view(resolve_talent(entry.pick, book), book) for entry in ledger.get_held("talent")],
        pool_names=[pool.name for pool in list_pools(ledger, 1)],
        growth=growth,
        heading=heading,
    )
