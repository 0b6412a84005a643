"""The rulebook's prose, whose numbers are references, and the GM's rulings beside it."""

import re
from functools import reduce
from typing import Any, NamedTuple

from markupsafe import Markup, escape

from honk.caching import memoize
from honk.model.pack import Ruling
from honk.rulebook.book import Rule, Rulebook
from honk.text import normalize_name
from honk.views.formatting import SOURCE_LABELS, format_setting
from honk.views.prose import get_parser, render_markdown

_REFERENCE = re.compile(r"\{([^{}|]*)(?:\|([^{}]*))?\}")
_INTERNAL_LINK = re.compile(r'href="(?!https?:)(#?)([^"]*)"')


class RulingView(NamedTuple):
    """One of the GM's rulings."""

    title: str
    html: Markup
    pack_name: str


class RuleView(NamedTuple):
    """A rule with its label, and the GM's rulings that amend it."""

    rule: Rule
    source_label: str
    html: Markup
    rulings: list[RulingView]


def _get_member(value: Any, name: str) -> Any:
    if isinstance(value, dict):
        return value[name]
    return value[int(name)] if name.isdigit() else getattr(value, name)


def _resolve_reference(reference: str, book: Rulebook) -> Any:
    try:
        return reduce(_get_member, reference.split("."), book)
    except LookupError, AttributeError:
        if book.base:  # a pack has replaced the entry with one that lacks this part
            return _resolve_reference(reference, book.published)
        raise LookupError(f"The rulebook's prose refers to {{{reference}}}, which does not exist.") from None


def render_reference(reference: str, book: Rulebook, choices: str | None = None) -> Markup:
    """Return the value at a path such as `prices.boost`, marked where a pack has changed it.

    `choices` words the values of a switch, as in `true=this|false=that`.
    """

    def format_value(source: Rulebook) -> str:
        value = _resolve_reference(reference, source)
        if choices:
            return dict(choice.split("=", 1) for choice in choices.split("|"))[str(value).lower()]
        return format_setting(value)

    current, published = format_value(book), format_value(book.published)
    if current == published:
        return escape(current)
    note = "house rule" if choices or len(published) > 40 else f"house rule; usually {published}"
    return Markup('<mark class="house">{} <small>({})</small></mark>').format(current, note)


def render_rule_text(rule: Rule, book: Rulebook) -> Markup:
    """Return the text of `rule` with the book's numbers. Raises `LookupError` for a reference or link to nothing."""

    def resolve_link(match: re.Match[str]) -> str:
        if match[1] and match[2] not in book.rules:
            raise LookupError(f"The rule “{rule.id}” links to “{match[2]}”, which is no rule.")
        return f'href="~/{book.rules[match[2]].address if match[1] else match[2]}"'

    html = _INTERNAL_LINK.sub(resolve_link, str(get_parser(keeps_line_breaks=False).render(rule.text)))
    return Markup(_REFERENCE.sub(lambda match: render_reference(match[1], book, match[2]), html))


def build_ruling_view(ruling: Ruling, book: Rulebook) -> RulingView:
    """Return the view of one of the book's rulings."""
    origin = book.origins.get(("rulings", normalize_name(ruling.name)))
    return RulingView(ruling.name, render_markdown(ruling.text), origin.pack.name if origin else "")


@memoize(4)
def group_rulings(book: Rulebook) -> dict[str, list[Ruling]]:
    """Return the GM's rulings by the id of the rule that they amend. Those that name none amend "house-rules"."""
    groups: dict[str, list[Ruling]] = {}
    for ruling in book.rulings.values():
        rule_id = normalize_name(ruling.rule)
        groups.setdefault(rule_id if rule_id in book.rules else "house-rules", []).append(ruling)
    return groups


def build_rule_view(rule: Rule, book: Rulebook, rulings_book: Rulebook | None = None) -> RuleView:
    """Return `rule` with the numbers of `book`, and the rulings of `rulings_book`, by default the same."""
    rulings_book = rulings_book or book
    rulings = [build_ruling_view(ruling, rulings_book) for ruling in group_rulings(rulings_book).get(rule.id, ())]
    return RuleView(rule, SOURCE_LABELS[rule.source], render_rule_text(rule, book), rulings)
