"""The start screen: a ready-made character, a concept, or by hand."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from honk.app.components.concept import StartState
from honk.app.concept_notes import describe_unknown_words
from honk.app.context import ActionContext
from honk.app.tools.build.basics_view import list_score_fields
from honk.generator.concepts import list_concept_chips, parse_concept, rank_classes
from honk.generator.premades import Premade, is_premade_playable, list_premades
from honk.text import normalize_name
from honk.views.classes import ClassCard, build_class_card
from honk.views.emblems import Emblem, get_class_emblem
from honk.views.render import render_template


class ClassChoices(NamedTuple):
    """The class cards, best fit first, and the card for no class."""

    cards: Sequence[ClassCard]
    classless: ClassCard
    current_key: str | None


class PremadeCard(NamedTuple):
    """A ready-made character's card."""

    premade: Premade
    emblem: Emblem
    class_label: str


def list_class_choices(context: ActionContext, concept: str) -> ClassChoices:
    """Return the library's classes ranked by `concept`. The character's own version of a class stands in for it."""
    book, own_book = context.offered_book, context.career.book
    cards = {
        normalize_name(item.name): build_class_card(item, book)
        for item in rank_classes(parse_concept(concept, book), book)
    }
    for key, character_class in own_book.classes.items():
        is_hidden = key in context.book.classes and key not in book.classes
        if (own_book.get_source("classes", key) == "house" or key not in cards) and not is_hidden:
            cards[key] = build_class_card(character_class, own_book)
    points = own_book.options["starting_points"]
    classless = ClassCard("none", "No class", Emblem(), "Spend every point yourself.", "", points, "The author's rule")
    current_key = (normalize_name(context.character.class_name) or "none") if context.has_character else None
    return ClassChoices(list(cards.values()), classless, current_key)


def render_start_screen(context: ActionContext) -> Markup:
    """Return the three ways to start."""
    book, state = context.offered_book, context.get_state(StartState)
    concept = state.concept[:200]
    premades = [
        PremadeCard(
            premade, get_class_emblem(book.find_class(premade.class_name), book), premade.class_name or "Classless"
        )
        for premade in list_premades(book)
        if not context.library.packs or is_premade_playable(premade.key, context.book)
    ]
    return render_template(
        "build/start.html",
        state=state,
        key=context.character_key,
        chips=list_concept_chips(book),
        unknown_words=describe_unknown_words(concept, book),
        has_concept=bool(concept),
        premades=premades,
        choices=list_class_choices(context, concept),
        scores=list_score_fields(context.career),
    )
