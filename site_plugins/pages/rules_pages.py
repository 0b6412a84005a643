"""The rules: an index, a page for each topic, the prices, the catalog and the rulings."""

from collections.abc import Iterator
from typing import NamedTuple

from markupsafe import Markup

from honk.app.library import Site
from honk.rulebook.book import Rulebook, Topic
from honk.rulebook.catalog import Item
from honk.rules.picks.proficiency import get_price_key
from honk.text import join_words, normalize_name
from honk.views.formatting import SOURCE_LABELS
from honk.views.rules import RuleView, build_rule_view, group_rulings, render_reference
from site_plugins.pages.appendices import APPENDICES, RenderTool
from site_plugins.pages.page import Page
from site_plugins.pages.rendering import render_page_template
from site_plugins.pages.supplements import SUPPLEMENTS
from site_plugins.pages.tables import Row, join_markup, render_entry_name, render_link, render_table

CATALOG_HEADINGS = {
    "weapon": "Weapons",
    "armour": "Armour",
    "shield": "Shields",
    "style": "Attack styles",
    "maneuver": "Maneuvers",
}


class CatalogSection(NamedTuple):
    """One kind of item: a table of its groups, and the items that are in none."""

    id: str
    title: str
    table: Markup
    loose_items: Markup


class RulingsSection(NamedTuple):
    """This project's rulings on one topic, each with whether a GM can switch it."""

    topic: Topic
    rulings: list[tuple[RuleView, bool]]


def _build_topic_page(topic: Topic, book: Rulebook, render_tool: RenderTool) -> Page:
    sections = [
        (build_rule_view(rule, book), SUPPLEMENTS[rule.id](book) if rule.id in SUPPLEMENTS else "")
        for rule in book.rules.values()
        if rule.topic == topic.id
    ]
    appendix = APPENDICES[topic.id](book, render_tool) if topic.id in APPENDICES else ""
    html = render_page_template("topic.html", topic=topic, sections=sections, appendix=appendix)
    return Page(f"rules/{topic.id}.md", topic.title, html)


def _list_price_rows(book: Rulebook) -> Iterator[Row]:
    def create_row(rule_id: str, label: str, price: object) -> Row:
        return Row((render_link(book.rules[rule_id].address, label), price))

    for (section, key), spec in book.setting_specs.items():
        if section == "prices":
            yield create_row(spec.rule, spec.label, render_reference(f"prices.{key}", book))
    yield create_row("upgrades", "Combat Pool upgrade", "the difference")
    for key, magic in book.magic.items():
        label = f"{magic.name} {magic.level}" + (f" ({magic.title})" if magic.title else "")
        yield create_row("aptitudes", label, render_entry_name(book, "magic", key, magic.cost))
    price_range = f"{book.numbers['min_magic_price']} to {book.numbers['max_magic_price']}"
    yield create_row("magic-prices", "Any other Magical Aptitude, as the GM says", price_range)


def _render_item(item: Item, book: Rulebook) -> Markup:
    needs = join_words((book.catalog.items[key].name for key in item.needs), "or")
    details = "; ".join(filter(None, (item.dice, item.note, needs and f"needs {needs}")))
    name = render_entry_name(book, "equipment", item.key, item.name)
    return Markup("{} <small>({})</small>").format(name, details) if details else name


def _build_catalog_section(kind: str, title: str, book: Rulebook) -> CatalogSection:
    items = [item for item in book.catalog.items.values() if item.kind == kind]
    rows = []
    for group in (item for item in items if item.tier != "single"):
        members = (item for item in book.catalog.get_descendants(group) if item.groups[0] == group.key)
        names = (_render_item(item, book) if item.tier == "single" else item.name for item in members)
        price = render_reference(f"prices.{get_price_key(group)}", book)
        rows.append(Row((_render_item(group, book), price, join_markup(names)), group.tier))
    table = render_table(("Group", "Points", "Covers"), rows) if rows else Markup()
    loose_items = join_markup(_render_item(item, book) for item in items if item.tier == "single" and not item.groups)
    return CatalogSection(normalize_name(title), title, table, loose_items)


def _build_catalog_page(book: Rulebook) -> Page:
    html = render_page_template(
        "catalog.html",
        sections=[_build_catalog_section(kind, title, book) for kind, title in CATALOG_HEADINGS.items()],
        source_label=SOURCE_LABELS["project"],
        single_price=render_reference("prices.single_item", book),
        rules=book.rules,
    )
    return Page("rules/catalog.md", "Catalog", html)


def _build_rulings_page(book: Rulebook) -> Page:
    switchable_ids = {spec.rule for (section, _), spec in book.setting_specs.items() if section == "options"}
    sections = []
    for topic in book.topics.values():
        rules = (rule for rule in book.rules.values() if rule.topic == topic.id and rule.source == "ruling")
        if rulings := [(build_rule_view(rule, book), rule.id in switchable_ids) for rule in rules]:
            sections.append(RulingsSection(topic, rulings))
    table_rulings = [
        (ruling.name, book.rules[rule_id]) for rule_id, rulings in group_rulings(book).items() for ruling in rulings
    ]
    html = render_page_template("rulings.html", sections=sections, table_rulings=table_rulings)
    return Page("rulings.md", "Rulings", html)


def build_rules_pages(site: Site, render_tool: RenderTool) -> Iterator[Page]:
    """Yield the rules pages in reading order. `render_tool` renders a live example."""
    book = site.book
    pack_names = join_words(pack.name for pack in site.packs)
    index = render_page_template(
        "rules-index.html", topics=book.topics.values(), labels=SOURCE_LABELS, packs=pack_names
    )
    yield Page("rules/index.md", "The rules", index)
    for topic in book.topics.values():
        yield _build_topic_page(topic, book, render_tool)
    prices = render_table(("What", "Points"), _list_price_rows(book), css_class="costs")
    yield Page("rules/prices.md", "Prices", render_page_template("prices.html", table=prices))
    yield _build_catalog_page(book)
    yield _build_rulings_page(book)
