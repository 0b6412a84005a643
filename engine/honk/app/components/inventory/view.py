"""The list of gear, and the dialog that edits an entry of the inventory."""

from typing import NamedTuple

from markupsafe import Markup

from honk.app.components.inventory.items import LIST_SPECS, list_item_ids
from honk.app.components.inventory.state import ItemDialog
from honk.app.components.roll.actors import Actor, load_actor
from honk.app.context import ActionContext
from honk.app.results import DialogView
from honk.formats.suggestions import load_suggestions
from honk.model.fields import get_field_specs
from honk.model.inventory import Gear, Spell
from honk.model.money import Money, format_money
from honk.rulebook.book import Rulebook
from honk.text import normalize_name
from honk.views.render import render_template
from honk.views.talents import describe_spell

MAX_OFFERED_SPELLS = 12
DEFAULT_CURRENCY = "silver"
_CATALOG_KINDS = {"weapon": ("weapon", "style"), "gear": ("armour", "shield")}


class GearRow(NamedTuple):
    """An item, with the dice and note that it or the catalog has."""

    item_id: str
    name: str
    quantity: int
    details: str


class FormField(NamedTuple):
    """A field of the dialog. `size` is as the `field` component takes it, or "prose" for a text area."""

    name: str
    label: str
    value: str | int
    hint: str
    size: str
    suggestions: list[str]


def render_gear(gear: tuple[Gear, ...], book: Rulebook) -> Markup:
    """Return the rows of `gear`."""
    rows = []
    for item_id, item in zip(list_item_ids(gear), gear, strict=True):
        known = book.catalog.find_item(item.name)
        details = [known.dice, item.note or known.note] if known else [item.note]
        rows.append(GearRow(item_id, item.name, item.quantity, " · ".join(filter(None, details))))
    return render_template("inventory/gear.html", rows=rows)


def render_money(amounts: tuple[Money, ...]) -> Markup:
    """Return the character's money, and the form that adds to it and spends it."""
    currencies = [money.name for money in amounts] or [DEFAULT_CURRENCY]
    return render_template("inventory/money.html", total=format_money(amounts), currencies=currencies)


def _list_styles(actor: Actor) -> list[str]:
    return list(dict.fromkeys(entry.pick.name for entry in actor.career.ledger.get_held("magic", by=actor.sheet.level)))


def _list_suggestions(dialog: ItemDialog, actor: Actor, book: Rulebook) -> dict[str, list[str]]:
    """Return the names to suggest, by field."""
    if dialog.kind != "spell":
        items = book.catalog.items.values()
        names = [item.name for item in items if item.tier == "single" and item.kind in _CATALOG_KINDS[dialog.kind]]
        return {"name": names, "counts_as": names}
    specialties = load_suggestions(book).specialties.values()
    return {
        "name": [spell.name for spell in book.spells.values()],
        "style": list(dict.fromkeys([*_list_styles(actor), *(magic.name for magic in book.magic.values())])),
        "check": [*(skill.name for skill in book.skills.values()), *(specialty.name for specialty in specialties)],
    }


def _list_offered_spells(actor: Actor, book: Rulebook) -> list[Spell]:
    """Return the book's spells of the character's styles that it does not know yet, lowest level first."""
    known_keys = {normalize_name(spell.name) for spell in actor.character.known_spells}
    styles = set(map(normalize_name, _list_styles(actor)))
    spells = (
        spell for key, spell in book.spells.items() if key not in known_keys and normalize_name(spell.style) in styles
    )
    return sorted(spells, key=lambda spell: spell.level)[:MAX_OFFERED_SPELLS]


def render_item_dialog(context: ActionContext, dialog: ItemDialog) -> DialogView:
    """Return the form of a weapon, spell or item, with the fields of its model class."""
    actor = load_actor(context)
    suggestions = _list_suggestions(dialog, actor, context.book)
    sizes = {"name": "wide", "counts_as": "wide", "check": "wide", "note": "wide", "text": "prose"}
    fields = [
        FormField(
            name=name,
            label=spec.label,
            value=getattr(dialog.item, name),
            hint=spec.hint,
            size="number" if spec.value.kind == "number" else sizes.get(name, ""),
            suggestions=suggestions.get(name, []),
        )
        for name, spec in get_field_specs(type(dialog.item)).items()
        if name != "id"
    ]
    spells = _list_offered_spells(actor, context.book) if dialog.kind == "spell" and not dialog.item_id else []
    offers = [(spell.name, describe_spell(spell)) for spell in spells]
    return DialogView(
        title=dialog.item.name if dialog.item_id else f"Add {LIST_SPECS[dialog.kind].noun}",
        body=render_template("inventory/form.html", fields=fields, offers=offers),
        footer=render_template("inventory/footer.html", is_new=not dialog.item_id),
    )
