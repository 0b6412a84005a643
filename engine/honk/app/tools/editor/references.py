"""The names that a form offers for a field that refers to something."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice

from honk.caching import memoize
from honk.formats.suggestions import load_suggestions
from honk.rulebook.book import Rulebook
from honk.rulebook.settings import get_name_key
from honk.rules.classes import list_martial_classes
from honk.text import get_sort_key, matches_query, normalize_name

MAX_SUGGESTIONS = 100

type Options = list[tuple[str, str]]


@memoize(16)
def _index_names(book: Rulebook, section: str) -> dict[str, str]:
    names: Iterable[str]
    if section == "specialties":
        names = (specialty.name for specialty in load_suggestions(book).specialties.values())
    elif section == "magic":
        names = chain((entry.name for entry in book.magic.values()), load_suggestions(book).styles)
    else:
        names = (entry.name for entry in book.get_section(section).values())
    return {get_name_key(section, name): name for name in sorted(names, key=get_sort_key)}


def is_known_name(name: str, sections: Sequence[str], book: Rulebook) -> bool:
    """Return whether one of `sections` has or suggests `name`."""
    if "attributes" in sections:
        return book.find_attribute(name) is not None
    if "equipment" in sections and book.catalog.find_item(name):
        return True
    return any(get_name_key(section, name) in _index_names(book, section) for section in sections)


def list_suggestions(typed: str, sections: Sequence[str], book: Rulebook) -> list[str]:
    """Return names from `sections`. If there are more than `MAX_SUGGESTIONS`, the first that match `typed`."""
    if "attributes" in sections:
        return [attribute.name for attribute in book.attributes.values()]
    indexes = [_index_names(book, section) for section in sections]
    names: Iterable[str] = chain.from_iterable(index.values() for index in indexes)
    if sum(map(len, indexes)) > MAX_SUGGESTIONS and typed.strip():
        names = (name for name in names if matches_query(typed, name))
    return list(islice(names, MAX_SUGGESTIONS))


def list_options(sections: Sequence[str], value: str, book: Rulebook) -> Options | None:
    """Return the values and labels of a reference to a closed list, or None if names can be typed in it."""
    match tuple(sections):
        case ("attributes",):
            options = [(attribute.code, attribute.name) for attribute in book.attributes.values()]
        case ("classes",):
            options = [(name, name) for name in list_martial_classes(book)]
        case ("rules",):
            options = [(rule.id, f"{book.topics[rule.topic].title}: {rule.title}") for rule in book.rules.values()]
        case ("options",):
            specs = ((key, book.setting_specs["options", key]) for key in book.options)
            options = [(key, spec.label) for key, spec in specs if type(spec.default) is int]
        case ("emblems",):
            options = [(name, name.replace("-", " ").capitalize()) for name in book.emblems]
        case _:
            return None
    # A file may spell the value in another way, or name something else, and opening its form must not change it.
    options = [(value if normalize_name(key) == normalize_name(value) else key, label) for key, label in options]
    return [("", "None"), *options, *([(value, value)] if value and value not in dict(options) else [])]
