"""Checking a draft: its format, its place in its pack, and the rules of the game."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from honk.app.context import ActionContext
from honk.app.tools.editor.form_values import FormParser, FormProblem, Values, convert_path
from honk.app.tools.editor.packs import compute_entry_digest, find_entry, find_open_pack_key, replace_entry
from honk.app.tools.editor.sections import SECTIONS
from honk.app.tools.editor.state import Draft
from honk.app.tools.editor.usage import get_name_setting, has_builtin_name
from honk.formats.validation import find_problems
from honk.model.fields import get_field_specs
from honk.model.limits import FORMAT_VERSION
from honk.model.pack import Equipment, Pack, PackEntry
from honk.rulebook.book import Origin, Rulebook
from honk.rulebook.catalog import Catalog, CatalogError
from honk.rulebook.overlay import apply_layers
from honk.rulebook.settings import get_entry_key, get_name_key, get_pack_section
from honk.rules.pack_checks import check_pack_entry
from honk.rules.renames import rename_references
from honk.views.pack_changes import format_entry_name


class DraftReport(NamedTuple):
    """A draft, read. `entry` has defaults in place of its mistakes, and `book` is the rulebook with it in force.

    `pack` is the pack that it would be saved in, unless that is still to be made, and `stored` is its version there.
    """

    entry: Any
    problems: list[FormProblem]
    book: Rulebook
    pack_key: str
    pack: Pack | None
    stored: Any
    has_conflict: bool


def parse_draft(section: str, values: Values) -> tuple[Any, list[FormProblem]]:
    """Return the entry in `values` and its format mistakes. The entry itself is always valid, for the preview."""
    model_class = SECTIONS[section].model_class
    parser = FormParser(values)
    entry, problems = parser.parse_entity(model_class), parser.problems
    while field_problems := find_problems(entry):
        paths = [convert_path(model_class, values, problem.path) for problem in field_problems]
        problems += (FormProblem(path, problem.message) for path, problem in zip(paths, field_problems, strict=True))
        remaining = {path: text for path, text in values.items() if path.removesuffix(".pending") not in paths}
        # Clearing a field does not mend two parts that are both unnamed, so their list is then left out.
        if len(remaining) == len(values):
            remaining = {path: text for path, text in values.items() if path != paths[0].partition(".")[0]}
        if len(remaining) == len(values):
            break
        values = remaining
        entry = FormParser(values).parse_entity(model_class)
    first_by_path = {problem.path: problem for problem in reversed(problems)}
    return entry, [problem for problem in problems if first_by_path[problem.path] is problem]


def _build_catalog(context: ActionContext, pack_key: str, pack: Pack) -> Catalog:
    library = context.library
    own_packs = {key: other for key, other in library.packs.items() if key not in library.errors} | {pack_key: pack}
    own_entries = (entry for other in own_packs.values() for entry in other.equipment)
    return Catalog([*context.site.book.catalog.entries.values(), *own_entries])


def _check_equipment(context: ActionContext, report: DraftReport) -> tuple[Rulebook, list[FormProblem]]:
    """Return the book with the draft's item. Entries of one name merge, so the stored version is taken out first."""
    pack = replace_entry(report.pack or Pack(FORMAT_VERSION, ""), "equipment", report.stored, report.entry)
    if report.stored:
        renames = {("equipment", get_name_key("equipment", report.stored.name)): report.entry.name}
        pack = rename_references(Pack(FORMAT_VERSION, "", equipment=pack.equipment), renames)
    try:
        return replace(context.book, catalog=_build_catalog(context, report.pack_key, pack)), []
    except CatalogError as error:
        if error.key == get_entry_key("equipment", report.entry):
            message = f"{get_field_specs(Equipment)[error.field].label} {error.predicate}"
            return context.book, [FormProblem(error.field, message, is_missing=error.field == "kind")]
        # Saving renames the references in the user's other packs too, and checks the whole catalog again.
        is_renamed = report.stored and report.stored.name != report.entry.name
        return context.book, [] if is_renamed else [FormProblem("", f"That would leave a mistake in {error}")]


def _check_name_is_free(section: str, report: DraftReport) -> Iterator[FormProblem]:
    if report.pack:
        namesake = get_pack_section(report.pack, section).get(get_entry_key(section, report.entry))
        if namesake and namesake is not report.stored:
            yield FormProblem("name", f"“{report.pack.name}” already has “{format_entry_name(namesake)}”.")


def _overlay_entry(book: Rulebook, section: str, entry: PackEntry, pack_name: str) -> Rulebook:
    sections: dict[str, Any] = {section: (entry,)}
    pack = Pack(FORMAT_VERSION, pack_name, **sections)
    return replace(apply_layers(book, [Origin("house", pack)]), packs=(*book.packs, pack), base=book.base or book)


def check_draft(context: ActionContext, draft: Draft) -> DraftReport:
    """Read `draft`, and find all that is wrong with it."""
    section, packs = SECTIONS[draft.section].key, context.library.packs
    entry, problems = parse_draft(section, draft.values)
    pack_key = draft.pack_key if draft.pack_key in packs else find_open_pack_key(context)
    pack = packs.get(pack_key)
    stored = find_entry(pack, section, draft.entry_id)
    has_conflict = bool(stored) and compute_entry_digest(stored) != draft.base_digest
    report = DraftReport(entry, problems, context.book, pack_key, pack, stored, has_conflict)
    if all(problem.path != "name" for problem in problems):
        problems += _check_name_is_free(section, report)
    if isinstance(entry, Equipment):
        book, catalog_problems = _check_equipment(context, report)
        problems += catalog_problems
    else:
        book = _overlay_entry(context.book, section, entry, pack.name if pack else "your pack")
    unreadable_paths = {problem.path for problem in problems}
    for field_path, problem in check_pack_entry(entry, book):
        if (path := convert_path(type(entry), draft.values, field_path)) not in unreadable_paths:
            problems.append(FormProblem(path, problem.message, not problem.is_illegal, is_rule=True))
    return report._replace(book=book)


def ends_override(context: ActionContext, section: str, report: DraftReport) -> bool:
    """Return whether the draft renames an override, and so makes another entry. A class keeps its members."""
    stored = report.stored
    if (
        not stored
        or section == "classes"
        or get_name_setting(section, stored) == get_name_setting(section, report.entry)
    ):
        return False
    return has_builtin_name(context, section, stored)


def describe_override(context: ActionContext, section: str, report: DraftReport) -> str:
    """Return what else has the draft's name, and which of the two counts; "" if nothing has."""
    key, name = get_entry_key(section, report.entry), format_entry_name(report.entry)
    own_packs = context.library.packs
    is_above = report.pack is not None
    for pack_key, pack in reversed(own_packs.items()):
        if pack_key == report.pack_key:
            is_above = False
        elif key in get_pack_section(pack, section):
            if is_above:
                return f"“{pack.name}” also has {name}, and has priority over this pack."
            return f"This overrides {name} in “{pack.name}”."
    book = context.site.book
    if key not in book.get_section(section):
        return ""
    origin = book.origins.get((section, key))
    owners = {"author": "the author's", "house": "this site's", "example": "the example"}
    verb = "adds to" if section == "concepts" else "overrides"
    return f"This {verb} {owners.get(origin.source if origin else '', 'the built-in')} {name}."
