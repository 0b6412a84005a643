"""The Fight section of the play sheet: the round, the Combat Pool, weapons and combat rolls."""

from typing import NamedTuple

from markupsafe import Markup

from honk.app.components.inventory.items import list_item_ids
from honk.app.components.roll.actors import Actor
from honk.app.components.roll.combat import get_combat_dice, is_maneuver
from honk.app.tools.play.pool_view import PoolView, build_pool_view
from honk.model.character import Character
from honk.model.inventory import Weapon
from honk.model.limits import FORMAT_VERSION
from honk.model.play import Stance
from honk.rulebook.book import CombatRoll, Rulebook
from honk.rules.play.combat import STANCES, can_spend_on_roll
from honk.rules.sheet import Sheet
from honk.views.controls import Action
from honk.views.formatting import format_signed
from honk.views.render import render_template
from honk.views.sheet import list_weapon_views


class WeaponRow(NamedTuple):
    """A weapon, or a style or maneuver with an attack bonus. `edit` is None for a maneuver."""

    name: str
    note: str
    roll_label: str
    dice: str
    roll: Action
    edit: Action | None


class StanceButton(NamedTuple):
    """Offense or Defense."""

    stance: Stance
    is_selected: bool
    is_disabled: bool


class FightView(NamedTuple):
    """The view model of `play/fight.html`. Each roll comes with whether Combat points can go on it now."""

    round: int
    pool: PoolView | None
    stances: list[StanceButton]
    weapons: Markup
    rolls: list[tuple[CombatRoll, bool]]
    dice: str


def _render_weapons(weapons: tuple[Weapon, ...], sheet: Sheet, book: Rulebook, stance: Stance | None) -> Markup:
    item_ids, rows = iter(list_item_ids(weapons)), []
    for view in list_weapon_views(Character(FORMAT_VERSION, weapons=weapons), sheet, book):
        roll_id, edit = "attack", None
        if is_maneuver(view.item_name, book):
            roll_id = "defensive-maneuver" if stance == "defense" else "offensive-maneuver"
        else:
            edit = Action("inventory.open", {"kind": "weapon", "name": view.name})
        if view.is_carried:
            edit = Action("inventory.open", {"kind": "weapon", "item_id": next(item_ids)})
        bonus = format_signed(view.attack.value if view.attack else 0)
        label = f"{'Attack' if roll_id == 'attack' else 'Roll'} {bonus}"
        roll = Action("roll.open_combat", {"roll": roll_id, "item": view.name})
        rows.append(WeaponRow(view.name, view.note, label, view.dice, roll, edit))
    return render_template("play/weapons.html", rows=rows)


def render_fight(actor: Actor) -> Markup:
    """Return the Fight section."""
    sheet, play, book = actor.sheet, actor.play, actor.book
    stances = STANCES if sheet.combat_pool and sheet.combat_pool.is_flexible else ()
    view = FightView(
        round=actor.round,
        pool=build_pool_view(sheet.pools["combat"], play) if sheet.combat_pool else None,
        stances=[
            StanceButton(stance, stance == play.stance, play.stance_locked and stance != play.stance)
            for stance in stances
        ],
        weapons=_render_weapons(actor.character.weapons, sheet, book, play.stance),
        rolls=[(roll, can_spend_on_roll(sheet, play, roll)) for roll in book.combat_rolls.values()],
        dice=get_combat_dice(book).text,
    )
    return render_template("play/fight.html", view=view)
