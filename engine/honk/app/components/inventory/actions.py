"""Adding, editing and removing the open character's weapons, spells and gear."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from honk.app.components.inventory.items import LIST_SPECS, InventoryItem, InventoryKind, find_item_index, get_items
from honk.app.components.inventory.money_actions import change_money
from honk.app.components.inventory.state import ItemDialog
from honk.app.components.inventory.view import render_item_dialog
from honk.app.context import ActionContext
from honk.app.form_parsing import create_form_error, parse_number
from honk.app.protocol import Effects
from honk.app.registry import ToolSpec
from honk.app.results import ActionResult, Change
from honk.errors import InputError
from honk.formats.validation import validate_entity
from honk.model.fields import get_field_specs
from honk.model.inventory import Gear, Spell, Weapon
from honk.rulebook.embedded_packs import embed_named_entries
from honk.rulebook.settings import replace_entry_fields
from honk.rules.play.inventory import resolve_spell, resolve_weapon
from honk.text import normalize_name, suggest_name


def _change_items(context: ActionContext, kind: InventoryKind, items: Sequence[InventoryItem], label: str) -> Change:
    changes: dict[str, Any] = {LIST_SPECS[kind].field: tuple(items)}
    character = replace(context.character, **changes)
    if kind == "spell":
        character = embed_named_entries(character, context.book)
    return context.change_character(character, label)


def _parse_item(template: InventoryItem, fields: Mapping[str, str]) -> InventoryItem:
    """Return `template` with the values in `fields`. An empty number has its default."""
    values: dict[str, Any] = {}
    for name, spec in get_field_specs(type(template)).items():
        if name in fields and spec.value.range:
            number = parse_number(fields[name], spec.label, *spec.value.range)
            values[name] = spec.default if number is None else number
        elif name in fields:
            values[name] = fields[name].strip()
    item = replace(template, **values)
    if not item.name:
        raise create_form_error("Name", "is empty. Enter one.")
    return validate_entity(item)


def _link_to_book(context: ActionContext, item: InventoryItem) -> InventoryItem:
    """Return `item` as it is stored: a reference if it is the book's spell, and self-contained otherwise."""
    own_book = context.career.book
    if isinstance(item, Spell):
        reference = Spell(item.name)
        if replace(item, id="") == replace(resolve_spell(reference, own_book), id=""):
            return reference
        return item
    if isinstance(item, Weapon) and resolve_weapon(item, own_book) == item:
        # A character that has not taken the latest packs cannot look this weapon up in its own.
        known = resolve_weapon(item, context.book)
        return replace(item, dice=known.dice, note=known.note)
    return item


def _list_misspellings(context: ActionContext, spell: Spell) -> list[str]:
    """Return a sentence for the spell's style and for its check, if it is close to a name that would count."""
    book, ledger = context.career.book, context.career.ledger
    styles = [entry.pick.name for entry in ledger.get_held("magic")]
    checks = [skill.name for skill in book.skills.values()] + [
        entry.pick.name for entry in ledger.get_held("specialty")
    ]
    checks += [name for talent in book.talents.values() for name in talent.checks]
    return [
        f"{label} “{typed}” is not on this sheet. {suggestion}"
        for label, typed, names in (("The style", spell.style, styles), ("The check", spell.check, checks))
        if typed and normalize_name(typed) not in map(normalize_name, names)
        if (suggestion := suggest_name(typed, names))
    ]


def _find_equal_gear(items: Sequence[InventoryItem], gear: Gear) -> tuple[int, Gear] | None:
    for index, other in enumerate(items):
        if isinstance(other, Gear) and (normalize_name(other.name), other.note) == (
            normalize_name(gear.name),
            gear.note,
        ):
            return index, other
    return None


def open_item(context: ActionContext, kind: InventoryKind, item_id: str = "", name: str = "") -> ActionResult:
    """Open the form of the entry with `item_id`, or of a new one called `name`."""
    if not item_id:
        dialog = ItemDialog(kind, LIST_SPECS[kind].item_type(name))
        has_offers = kind == "spell" and bool(context.book.spells)
        return ActionResult(dialog, effects=Effects(focus="" if has_offers else "item-dice" if name else "item-name"))
    items = get_items(context.character, kind)
    item = items[find_item_index(items, item_id)]
    shown = resolve_spell(item, context.career.book) if isinstance(item, Spell) else item
    needs_dice = isinstance(item, Weapon) and not resolve_weapon(item, context.career.book).dice
    return ActionResult(ItemDialog(kind, shown, item_id), effects=Effects(focus="item-dice" if needs_dice else ""))


def save_item(context: ActionContext, state: ItemDialog, fields: Mapping[str, str]) -> ActionResult:
    """Store the entry that `fields` describe, and close the dialog."""
    items = list(get_items(context.character, state.kind))
    index = find_item_index(items, state.item_id) if state.item_id else len(items)
    item = _link_to_book(context, _parse_item(state.item, fields))
    stored = items[index] if state.item_id else None
    if isinstance(item, Gear) and isinstance(stored, Gear) and isinstance(state.item, Gear):
        # An untouched quantity must not overwrite one that another tab has changed.
        item = replace(item, quantity=stored.quantity) if item.quantity == state.item.quantity else item
    other_names = {normalize_name(other.name) for other in (*items[:index], *items[index + 1 :])}
    is_renamed = not stored or normalize_name(stored.name) != normalize_name(item.name)
    if state.kind != "gear" and is_renamed and normalize_name(item.name) in other_names:
        raise create_form_error("Name", f"is “{item.name}”, which is already on the sheet.")
    if isinstance(item, Gear) and not stored and (equal_gear := _find_equal_gear(items, item)):
        index, held = equal_gear
        item = validate_entity(replace(held, quantity=held.quantity + item.quantity))
    if stored:  # it keeps its identity, so that other copies take a new name for a rename
        changes = {name: getattr(item, name) for name in get_field_specs(type(item)) if name != "id"}
        item = replace_entry_fields(LIST_SPECS[state.kind].field, stored, **changes)
    items[index : index + 1] = [item]
    label = f"{'changing' if stored else 'adding'} {item.name}"
    warnings = _list_misspellings(context, item) if isinstance(item, Spell) else []
    notice = " ".join([*([] if stored else [f"Added {item.name}."]), *warnings])
    return ActionResult(change=_change_items(context, state.kind, items, label), notice=notice, close_dialog=True)


def add_book_spell(context: ActionContext, state: ItemDialog, name: str) -> ActionResult:
    """Add the spell called `name` from the packs in use, and close the dialog."""
    if normalize_name(name) not in context.book.spells:
        raise InputError(f"The spell “{name}” is no longer in your packs.")
    return save_item(context, state, {"name": name})


def remove_item(context: ActionContext, state: ItemDialog) -> ActionResult:
    """Remove the entry that the dialog edits, and close it."""
    items = list(get_items(context.character, state.kind))
    name = items.pop(find_item_index(items, state.item_id)).name
    change = _change_items(context, state.kind, items, f"removing {name}")
    return ActionResult(change=change, notice=f"Removed {name}.", close_dialog=True)


def change_quantity(context: ActionContext, item_id: str, amount: int) -> ActionResult:
    """Add `amount`, which may be negative, to the quantity of the gear with `item_id`."""
    gear = list(context.character.gear)
    item = gear[index := find_item_index(gear, item_id)]
    gear[index] = validate_entity(replace(item, quantity=item.quantity + amount))
    change = _change_items(context, "gear", gear, f"changing the quantity of {item.name}")
    return ActionResult(change=change._replace(field=f"quantity:{item_id}"))


SPEC = ToolSpec(
    actions={
        "open": open_item,
        "save": save_item,
        "add_spell": add_book_spell,
        "remove": remove_item,
        "change_quantity": change_quantity,
        "change_money": change_money,
    },
    dialogs={ItemDialog: render_item_dialog},
)
