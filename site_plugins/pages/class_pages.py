"""The gallery of classes, and a page for each."""

from collections.abc import Iterator
from urllib.parse import quote

from honk.formats.documents import create_file_stem
from honk.generator.premades import list_premades
from honk.model.pack import CharacterClass
from honk.rulebook.book import Rulebook
from honk.rules.classes import evaluate_class_only
from honk.rules.picks.attack import get_attack_level
from honk.rules.picks.combat import get_combat_pool
from honk.rules.points import compute_class_cost
from honk.text import normalize_name
from honk.views.classes import build_class_card, render_class_page
from site_plugins.pages.page import Page
from site_plugins.pages.rendering import render_page_template
from site_plugins.pages.tables import Row, render_link, render_table

COMPARISON_HEADINGS = ("Class", "Cost", "Free", "Combat Pool", "Magic and talents", "Vitality dice", "Attack bonuses")


def assign_class_slugs(book: Rulebook) -> dict[str, str]:
    """Return a distinct directory name for each class, by key."""
    used_slugs, slugs = {"index", "readme"}, {}
    for key in book.classes:
        slug = create_file_stem(key)
        while slug in used_slugs:
            slug += "-2"
        used_slugs.add(slug)
        slugs[key] = slug
    return slugs


def _build_comparison_row(character_class: CharacterClass, address: str, book: Rulebook) -> Row:
    ledger = evaluate_class_only(character_class, book).ledger
    cost, pool = compute_class_cost(ledger), get_combat_pool(ledger, 1)
    powers = ", ".join(entry.title for kind in ("magic", "talent") for entry in ledger.get_held(kind))
    slot_dice_count = sum(slot.count for slot in character_class.slots if slot.type == "vitality")
    cells = (
        render_link(address, character_class.name),
        cost,
        book.options["starting_points"] - cost,
        pool.name if pool else "None",
        powers or "None",
        slot_dice_count + len(ledger.get_held("vitality")),
        f"From level {get_attack_level(ledger)}",
    )
    return Row(cells)


def build_class_pages(book: Rulebook) -> Iterator[Page]:
    """Yield the gallery, and then each class's page."""
    slugs = assign_class_slugs(book)
    addresses = {key: f"classes/{quote(slug)}/" for key, slug in slugs.items()}
    rows = (_build_comparison_row(value, addresses[key], book) for key, value in book.classes.items())
    gallery = render_page_template(
        "classes.html",
        cards=[(addresses[key], build_class_card(value, book)) for key, value in book.classes.items()],
        table=render_table(COMPARISON_HEADINGS, rows, label="The classes compared", css_class="classes"),
        has_examples=any(origin.source == "example" for origin in book.origins.values()),
        rule_address=book.rules["classes"].address,
    )
    yield Page("classes/index.md", "Classes", gallery, "wide")
    premades = {normalize_name(premade.class_name): premade for premade in list_premades(book)}
    for key, character_class in book.classes.items():
        body = render_class_page(character_class, book)
        html = render_page_template("class-page.html", name=character_class.name, body=body, premade=premades.get(key))
        yield Page(f"classes/{slugs[key]}.md", character_class.name, html)
