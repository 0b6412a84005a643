"""A campaign's pitch, house rules, rulings and classes."""

from markupsafe import Markup

from honk.app.library import offer_classes
from honk.model.campaign import Campaign
from honk.rulebook.book import Rulebook
from honk.rulebook.pack_changes import compare_books
from honk.views.classes import build_class_card
from honk.views.pack_changes import describe_pack_changes
from honk.views.prose import render_markdown
from honk.views.render import render_template

MAX_LISTED_COUNT = 60


def render_overview(campaign: Campaign, book: Rulebook) -> Markup:
    """Return the overview of `campaign`, whose rules are `book`. Its own classes come first."""
    packs = [pack for pack in book.packs if not pack.example]
    changes = [change for change in compare_books(packs, book.published, book) if change.kind != "added"]
    classes = {} if campaign.honour == "only" else offer_classes(book, campaign.hidden_classes).classes
    keys = sorted(classes, key=lambda key: book.get_source("classes", key) != "house")
    return render_template(
        "campaign_overview/overview.html",
        pitch=render_markdown(campaign.pitch),
        honour=campaign.honour,
        house_rules=describe_pack_changes(changes, book),
        rulings=[(ruling.name, render_markdown(ruling.text)) for ruling in book.rulings.values()],
        cards=[build_class_card(classes[key], book) for key in keys[:MAX_LISTED_COUNT]],
        hidden_count=len(keys[MAX_LISTED_COUNT:]),
    )
