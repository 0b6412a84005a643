"""Talents, their actions and spells, in words."""

from typing import NamedTuple

from markupsafe import Markup

from honk.model.inventory import Spell
from honk.model.talent import Talent, TalentAction, Trigger
from honk.rulebook.book import Rulebook
from honk.rules.talents.actions import ActionEffect, compute_action_effect, list_point_choices
from honk.text import format_count, join_words
from honk.views.formatting import format_signed
from honk.views.prose import render_markdown


class ActionView(NamedTuple):
    """An action with a full pool: its cost, its figures, and its text and triggers."""

    name: str
    cost: str
    figures: str
    html: Markup
    triggers: list[str]


class TalentView(NamedTuple):
    """A talent: its text, what its pool is for, and its actions."""

    name: str
    html: Markup
    pool_uses: str
    actions: list[ActionView]


def describe_action_effect(action: TalentAction, effect: ActionEffect) -> str:
    """Return an action's figures, as in "4d6 damage · range 40 feet · +4 to attack"."""
    parts = [
        f"{effect.dice.text} {action.effect.strip() or 'damage'}" if effect.dice.dice else "",
        f"range {effect.range} feet" if effect.range is not None else "",
        f"{format_signed(effect.attack)} to attack" if effect.attack is not None else "",
    ]
    return " · ".join(filter(None, parts))


def describe_action_cost(action: TalentAction) -> str:
    """Return what an action costs, with its condition and its after-effect."""
    costs = {
        "none": "",
        "fixed": format_count(action.points or 1, "point"),
        "chosen": f"1 to {action.points} points" if action.points else "any number of points",
        "pool": "the whole pool",
    }
    condition = "needs a full pool" if action.needs_full_pool else ""
    text = ", ".join(
        filter(None, [costs[action.cost], condition, "no recovery until a rest" if action.blocks_recovery else ""])
    )
    return text or "no cost"


def describe_trigger_condition(trigger: Trigger, sides: int) -> str:
    """Return when `trigger` applies, as in "3 or more dice show 6"."""
    return f"{trigger.count} or more dice show {trigger.face}{' or more' if trigger.face < sides else ''}"


def describe_pool_uses(talent: Talent) -> str:
    """Return what a talent's points can be spent on besides its actions, and how they come back."""
    if not talent.pool:
        return ""
    payer = "They" if talent.checks else "Its points"
    sentences = [
        f"Its points apply to {join_words(talent.checks, 'or')} checks." if talent.checks else "",
        f"{payer} can pay for {join_words(talent.styles, 'or')} spells in place of Vitality." if talent.styles else "",
        f"A {talent.pool.recovery} Recovery check wins points back." if talent.pool.recovery else "",
        "A rest refills it once a day." if talent.pool.refresh == "day" else "",
    ]
    return " ".join(filter(None, sentences))


def build_action_view(action: TalentAction, pool_size: int, book: Rulebook) -> ActionView:
    """Return `action` as it is with the most points that a full pool of `pool_size` allows."""
    points = list_point_choices(action, pool_size, pool_size)[-1]
    figures = describe_action_effect(action, compute_action_effect(action, points, book))
    return ActionView(
        name=action.name,
        cost=describe_action_cost(action),
        figures=f"{figures}, with {format_count(points, 'point')}" if figures and action.cost == "chosen" else figures,
        html=render_markdown(action.text),
        triggers=[
            f"If {describe_trigger_condition(trigger, action.sides)}: {trigger.text}" for trigger in action.triggers
        ],
    )


def build_talent_view(talent: Talent, book: Rulebook, pool_size: int | None = None) -> TalentView:
    """Return `talent` with a pool of `pool_size`, by default its starting size."""
    size = pool_size if pool_size is not None else talent.pool.size if talent.pool else 0
    actions = [build_action_view(action, size, book) for action in talent.actions]
    return TalentView(talent.name, render_markdown(talent.text), describe_pool_uses(talent), actions)


def describe_spell(spell: Spell) -> str:
    """Return a spell's figures, as in "Tides 1 · 2 Vitality · Arcana check · 2d6 · 30 feet"."""
    parts = [
        f"{spell.style} {spell.level}" if spell.style.strip() else "",
        f"{spell.vitality} Vitality" if spell.vitality else "",
        f"{spell.check} check" if spell.check.strip() else "",
        spell.dice,
        spell.range,
    ]
    return " · ".join(filter(None, parts))
