"""Actions on the open character's details, class, attributes and levels."""

from dataclasses import replace

from honk.app.backup_status import create_backup_prompt
from honk.app.components.concept import StartState
from honk.app.context import ActionContext
from honk.app.form_parsing import parse_number
from honk.app.protocol import Effects
from honk.app.results import ActionResult
from honk.app.tools.build.state import BuildState
from honk.errors import InputError
from honk.model.character import Attempt, Character, Npc
from honk.model.fields import get_field_specs
from honk.rulebook.embedded_packs import embed_named_entries
from honk.rules.dice import roll_attribute, roll_dice, roll_vitality_die
from honk.rules.offers import compute_spendable_points
from honk.text import format_count
from honk.views.controls import Action


def open_premade(context: ActionContext, premade: str) -> ActionResult:
    """Make the ready-made character `premade` the player's own. Sending this again after a crash adds nothing."""
    from honk.generator.premades import load_premade

    key = context.character_key if context.selection.is_character_new else f"character:{context.request.tab}"
    if context.store.has_key(key):
        return ActionResult()
    character = load_premade(premade, context.book)
    change = context.change_character(character, f"starting from {character.name}", key=key)
    return ActionResult(
        change=change, selection=context.select_character(key, "sheet"), effects=Effects(focus="tool-bar")
    )


def set_text(context: ActionContext, field: str, value: str, key: str = "") -> ActionResult:
    """Store `value` in the text field `field` of the character at `key`."""
    character, label = context.get_character(key), get_field_specs(Character)[field].label
    context.check_text_base(label, getattr(character, field), value)
    changed = replace(character, **{field: value})  # type: ignore[arg-type]
    return ActionResult(change=context.change_character(changed, f"the {label.lower()}", key=key, field=field))


def set_portrait(context: ActionContext, value: str = "") -> ActionResult:
    """Store the image in the data address `value`, or remove the portrait."""
    return ActionResult(change=context.change_character(replace(context.character, portrait=value), "the portrait"))


def choose_class(context: ActionContext, name: str = "") -> ActionResult:
    """Give the open character the class `name`, or none."""
    character = context.character
    concept = character.concept or context.get_state(StartState).concept[:200]
    changed = embed_named_entries(replace(character, class_name=name, concept=concept), context.book)
    unassigned_count = len(context.evaluate_career(changed).list_unassigned_choices())
    notice = f"{format_count(unassigned_count, 'choice')} made for the old class no longer fit. See Choices."
    return ActionResult(
        change=context.change_character(changed, "the change of class", is_milestone=True),
        notice=notice if unassigned_count else "",
        selection=replace(context.selection, step="basics"),
        close_dialog=True,
        effects=Effects(focus="" if context.has_character else "tool-bar"),
    )


def start_with_class(context: ActionContext, name: str) -> ActionResult:
    """Start a new character of the class `name`, and go to the builder."""
    return ActionResult(
        selection=context.select_character(), next_action=Action("build.enter_with_class", {"name": name})
    )


def enter_with_class(context: ActionContext, name: str) -> ActionResult:
    """Choose the class `name`, and go to the builder."""
    return choose_class(context, name)._replace(effects=Effects(go="build/"))


def convert_honour_record(context: ActionContext) -> ActionResult:
    """Make an honour record alone into a character."""
    return ActionResult(change=context.change_character(replace(context.character, levels=()), "making it a character"))


def set_score(context: ActionContext, code: str, value: str = "") -> ActionResult:
    """Store the starting score of the attribute `code`, or remove it."""
    attribute = context.book.attributes.get(code)
    label = attribute.name if attribute else code
    scores = {
        name: score
        for name, score in (context.character.attributes | {code: parse_number(value, label)}).items()
        if score is not None
    }
    return ActionResult(
        change=context.change_character(replace(context.character, attributes=scores), f"the {label} score")
    )


def set_vitality_roll(context: ActionContext, value: str) -> ActionResult:
    """Store the Vitality die."""
    character = replace(context.character, vitality_roll=parse_number(value, "Vitality die"))
    return ActionResult(change=context.change_character(character, "the Vitality die"))


def roll_scores(context: ActionContext) -> ActionResult:
    """Roll the attributes that are blank, or all of them again if none is."""
    character, book = context.character, context.book
    scores = {code: roll_attribute(context.rng, attribute) for code, attribute in book.attributes.items()}
    die = roll_vitality_die(context.rng, book)
    if is_reroll := scores.keys() <= character.attributes.keys() and character.vitality_roll is not None:
        scores = character.attributes | scores
    else:
        scores, die = scores | character.attributes, character.vitality_roll or die
    rolled = replace(character, attributes=scores, vitality_roll=die)
    change = context.change_character(rolled, "the attribute rolls", is_milestone=is_reroll)
    return ActionResult(change=change, notice="Rolled the attributes and the Vitality die.")


def set_npc_number(context: ActionContext, field: str, value: str) -> ActionResult:
    """Store an NPC's point budget or its Vitality."""
    character, label = context.character, "Point budget" if field == "points" else "Vitality"
    npc = replace(character.npc or Npc(), **{field: parse_number(value, label, 1)})
    return ActionResult(change=context.change_character(replace(character, npc=npc), f"the {label.lower()}"))


def _store_attempt(context: ActionContext, level: int, attempt: Attempt | None) -> ActionResult:
    character = context.character
    changed = character.replace_level(level, replace(character.get_level(level), attribute=attempt))
    return ActionResult(change=context.change_character(changed, "the attribute attempt"))


def choose_attempt(context: ActionContext, level: int, value: str = "") -> ActionResult:
    """Choose the attribute to try to raise at `level`, or skip the attempt."""
    attempt = context.character.get_level(level).attribute or Attempt()
    roll = None if context.book.find_attribute(attempt.name) else attempt.roll  # a roll stays with its attribute
    return _store_attempt(context, level, Attempt(value, roll) if value else None)


def roll_attempt(context: ActionContext, level: int, value: str | None = None) -> ActionResult:
    """Store the typed roll `value` of the attempt at `level`, or with None roll it."""
    if not (attempt := context.character.get_level(level).attribute):
        raise InputError("Choose the attribute first.")
    if value is None and attempt.roll is not None:
        raise InputError("The attempt has been rolled. To correct it, type the number.")
    sides = context.book.numbers["rise_die"]
    roll = roll_dice(context.rng, sides)[0] if value is None else parse_number(value, f"Your d{sides}")
    return _store_attempt(context, level, replace(attempt, roll=roll))


def set_level(context: ActionContext, level: int) -> ActionResult:
    """Play at `level`, and show what its points can buy."""
    character = context.character
    if level not in context.book.levels:
        raise InputError(f"Level is {level}; the maximum is {len(context.book.levels)}.")
    changed = replace(character, level=level)
    points = max(0, compute_spendable_points(context.evaluate_career(changed), level))
    text = f"Now at level {level}, with {format_count(points, 'point')} to spend."
    return ActionResult(
        state=BuildState(),
        change=context.change_character(changed, "the change of level", is_milestone=True),
        notice=create_backup_prompt(context, text) if level > character.current_level else text,
        selection=replace(context.selection, step="spend"),
        close_dialog=True,
        effects=Effects(focus="tool-bar") if context.page == "build" else Effects(go="build/"),
        next_action=Action("shop.show_category", {"value": ""}),
    )


def level_up(context: ActionContext) -> ActionResult:
    """Play at the next level."""
    return set_level(context, context.character.current_level + 1)
