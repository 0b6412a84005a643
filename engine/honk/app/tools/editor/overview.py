"""The overview: switches and prices, and the packs."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from honk.app.context import ActionContext
from honk.app.tools.editor.pack_actions import get_inherited_setting
from honk.app.tools.editor.packs import find_open_pack_key
from honk.app.tools.editor.previews import join_limited_names
from honk.app.tools.editor.sections import SECTIONS
from honk.model.pack import Pack
from honk.rulebook.book import Rulebook, SettingSpec
from honk.rulebook.settings import LIST_SECTIONS, TABLE_SECTIONS, get_pack_section, is_same_pack
from honk.views.controls import Action, MenuItem
from honk.views.formatting import format_setting
from honk.views.pack_changes import format_entry_name
from honk.views.render import render_template

SETTING_HEADINGS = {"options": "Switches", "prices": "Prices"}


class SettingRow(NamedTuple):
    """A switch or a price. `control` is "checkbox", "select", "number" or "text"."""

    id: str
    spec: SettingSpec
    control: str
    value: object
    options: list[tuple[str, str]]
    remark: str
    action: Action


class PackCard(NamedTuple):
    """A pack. `overrides` says which of its settings other packs override; `error`, why it is not in force."""

    key: str
    name: str
    contents: str
    is_open: bool = False
    error: str = ""
    overrides: Sequence[str] = ()
    buttons: Sequence[MenuItem] = ()
    menu: Sequence[MenuItem] = ()


class OverviewView(NamedTuple):
    """The view model of `editor/overview.html`. `tables` has the rows of settings, by heading."""

    open_name: str
    tables: dict[str, list[SettingRow]]
    own_packs: list[PackCard]
    site_packs: list[PackCard]
    binned_packs: list[PackCard]


def _create_setting_row(context: ActionContext, pack_key: str, section: str, key: str) -> SettingRow:
    book, pack = context.book, context.library.packs.get(pack_key)
    spec, origin = book.setting_specs[section, key], book.origins.get((section, key))
    in_force = book.get_section(section)[key]
    inherited = get_inherited_setting(context, pack, section, key)
    value = getattr(pack, section).get(key, inherited) if pack else inherited
    if value != in_force:
        remark = f"“{origin.pack.name}” has priority, with {format_setting(in_force)}" if origin else "Not in force"
    elif value != inherited:
        remark = f"Changed from {format_setting(inherited)}"
    elif origin and value != spec.default:
        remark = f"Set by “{origin.pack.name}”; usually {format_setting(spec.default)}"
    else:
        remark = ""
    controls = {bool: "checkbox", int: "number", str: "select" if spec.choices else "text"}
    return SettingRow(
        id=f"{section}-{key}",
        spec=spec,
        control=controls[type(spec.default)],
        value=value,
        options=[(choice, format_setting(choice)) for choice in spec.choices],
        remark=remark,
        action=Action("editor.set_setting", {"section": section, "key": key}),
    )


def describe_contents(pack: Pack) -> str:
    """Return how much `pack` has in each section, as in "Switches 2 · Classes 1"."""
    titles = SETTING_HEADINGS | {key: section.title for key, section in SECTIONS.items()}
    counts = (f"{title}: {len(getattr(pack, key)):,}" for key, title in titles.items() if getattr(pack, key))
    return " · ".join(counts) or "Empty"


def _iterate_overridden_names(pack: Pack, other: Pack, book: Rulebook) -> Iterator[str]:
    for section in (*TABLE_SECTIONS, *LIST_SECTIONS):
        values, other_values = get_pack_section(pack, section), get_pack_section(other, section)
        for key in sorted(values.keys() & other_values.keys()) if section != "concepts" else ():
            if values[key] != other_values[key]:
                spec = book.setting_specs.get((section, key))
                yield spec.label if spec else format_entry_name(values[key])


def _list_overrides(pack: Pack, packs_above: list[Pack], book: Rulebook) -> list[str]:
    return [
        f"“{other.name}” overrides its {join_limited_names(names)}."
        for other in packs_above
        if (names := list(_iterate_overridden_names(pack, other, book)))
    ]


def _list_own_cards(context: ActionContext, open_key: str) -> Iterator[PackCard]:
    library = context.library
    packs_above: list[Pack] = []
    for key, pack in reversed(library.packs.items()):
        overrides = _list_overrides(pack, packs_above, library.book)
        buttons = [
            *([MenuItem("Give priority", Action("editor.give_priority", {"key": key}))] if overrides else []),
            *([MenuItem("Edit this pack", Action("editor.open_pack", {"value": key}))] if key != open_key else []),
            MenuItem("Share", Action("share.open", {"key": key}), "share-variant"),
            MenuItem("Rename", Action("editor.ask_pack_name", {"key": key}), "pencil-outline"),
        ]
        menu = [
            MenuItem("Save file", Action("share.save_file", {"key": key}), "download"),
            MenuItem("Check for mistakes", Action("editor.check_pack", {"key": key}), "check"),
            MenuItem("Versions", Action("roster.open_versions", {"key": key}), "history"),
            MenuItem("Delete", Action("roster.delete", {"key": key}), "delete-outline"),
        ]
        error = library.errors.get(key, "")
        yield PackCard(key, pack.name, describe_contents(pack), key == open_key, error, overrides, buttons, menu)
        packs_above += [] if error else [pack]


def _list_site_cards(context: ActionContext) -> Iterator[PackCard]:
    library = context.library
    own_packs = [pack for key, pack in library.packs.items() if key not in library.errors]
    for number, pack in enumerate(context.site.packs, 1):
        is_replaced = any(is_same_pack(pack, own) for own in own_packs)
        overrides = ["Your own copy replaces it."] if is_replaced else _list_overrides(pack, own_packs, library.book)
        yield PackCard(f"site-{number}", pack.name, describe_contents(pack), overrides=overrides)


def _list_binned_cards(context: ActionContext) -> Iterator[PackCard]:
    index = context.campaigns
    keys = index.list_pack_keys(context.campaign, is_withdrawn=True)
    for key, pack in index.get_packs(key for key in keys if context.get_record(key).metadata.binned).items():
        restore = MenuItem("Bring back", Action("roster.restore", {"key": key}))
        yield PackCard(key, pack.name, describe_contents(pack), buttons=[restore])


def render_overview(context: ActionContext) -> Markup:
    """Return the open pack's switches and prices, beside the list of packs."""
    open_key, packs = find_open_pack_key(context), context.library.packs
    tables: dict[str, list[SettingRow]] = {heading: [] for heading in SETTING_HEADINGS.values()}
    for section, key in context.book.setting_specs:
        tables[SETTING_HEADINGS[section]].append(_create_setting_row(context, open_key, section, key))
    view = OverviewView(
        open_name=packs[open_key].name if open_key else "",
        tables=tables,
        own_packs=list(_list_own_cards(context, open_key)),
        site_packs=list(_list_site_cards(context)),
        binned_packs=list(_list_binned_cards(context)),
    )
    return render_template("editor/overview.html", view=view)
