"""The generated parts of the home page, which a page asks for with a comment such as `<!-- honk:premades -->`."""

from collections.abc import Callable

from markupsafe import Markup

from honk.generator.premades import list_premades, load_premade
from honk.rulebook.book import Rulebook
from honk.rules.career import evaluate_character
from honk.views.emblems import get_class_emblem
from honk.views.sheet import render_sheet
from site_plugins.pages.rendering import render_page_template


def _render_premade_cards(book: Rulebook) -> Markup:
    cards = [(premade, get_class_emblem(book.find_class(premade.class_name), book)) for premade in list_premades(book)]
    return render_page_template("home-premades.html", cards=cards)


def _render_sample_sheet(book: Rulebook) -> Markup:
    premade = list_premades(book)[0]
    character = load_premade(premade.key, book)
    sheet = render_sheet(evaluate_character(character, book), character.level or 1)
    return render_page_template("home-sheet.html", premade=premade, sheet=sheet)


PLACEHOLDERS: dict[str, Callable[[Rulebook], Markup]] = {
    "<!-- honk:premades -->": _render_premade_cards,
    "<!-- honk:sample-sheet -->": _render_sample_sheet,
}
