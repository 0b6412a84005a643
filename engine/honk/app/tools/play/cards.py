"""The cards of talents and spells on the play sheet."""

from typing import NamedTuple

from markupsafe import Markup

from honk.app.components.inventory.items import list_item_ids
from honk.app.components.roll.form import describe_spread
from honk.app.components.roll.talents import TriggerView, list_action_effects, list_trigger_views
from honk.app.components.roll.targets import get_named_check
from honk.app.tools.play.check_rows import CheckRow, build_check_row
from honk.app.tools.play.pool_view import PoolView, build_pool_view
from honk.caching import memoize
from honk.model.dice import parse_dice_expression
from honk.model.inventory import Spell
from honk.model.play import Play
from honk.model.talent import Talent, TalentAction
from honk.rulebook.book import Rulebook
from honk.rules.play.checks import compute_target
from honk.rules.play.inventory import resolve_spell
from honk.rules.pools import Pool
from honk.rules.sheet import Sheet
from honk.rules.talents.actions import check_action_preconditions
from honk.text import format_count
from honk.views.formatting import format_signed
from honk.views.prose import render_markdown
from honk.views.render import render_template
from honk.views.talents import describe_action_cost, describe_action_effect, describe_spell


class ActionCard(NamedTuple):
    """An action with the most points that it can take now. `obstacle` says why it cannot be used."""

    name: str
    cost: str
    figures: str
    spread: str
    attack: str
    triggers: list[TriggerView]
    obstacle: str


class TalentCard(NamedTuple):
    """A talent with its pool, the checks that its points apply to, and its actions."""

    key: str
    name: str
    html: Markup
    pool: PoolView | None
    checks: list[CheckRow]
    actions: list[ActionCard]


class SpellCard(NamedTuple):
    """A known spell. `odds` has the probability of its check and the spread of its dice."""

    item_id: str
    name: str
    figures: str
    odds: str


def _build_action_card(action: TalentAction, pool: Pool | None, play: Play, book: Rulebook) -> ActionCard:
    effect = list_action_effects(action, pool, play, book)[-1]
    figures = describe_action_effect(action, effect)
    points = f", with {format_count(effect.points, 'point')}" if figures and action.cost == "chosen" else ""
    return ActionCard(
        name=action.name,
        cost=describe_action_cost(action),
        figures=figures + points,
        spread=describe_spread(effect.dice) if effect.dice.dice else "",
        attack="" if effect.attack is None else format_signed(effect.attack),
        triggers=list_trigger_views(action, effect),
        obstacle=check_action_preconditions(action, effect.points, play, pool),
    )


@memoize(32)
def _render_talent(
    key: str,
    sheet: Sheet,
    book: Rulebook,
    spent: int,
    drained: tuple[str, ...],
    blocked: tuple[str, ...],
    attributes: dict[str, str],
) -> Markup:
    talent: Talent = sheet.talents[key]
    pool = sheet.pools.get(key)
    play = Play(spent={key: spent}, drained=drained, blocked=blocked, last_attributes=attributes)
    check_names = [name for name in talent.checks if pool and name.strip()]
    card = TalentCard(
        key=key,
        name=talent.name,
        html=render_markdown(talent.text),
        pool=build_pool_view(pool, play) if pool else None,
        checks=[build_check_row(sheet, book, get_named_check(sheet, play, book, name), name) for name in check_names],
        actions=[_build_action_card(action, pool, play, book) for action in talent.actions],
    )
    return render_template("play/talent.html", card=card)


def render_talents(sheet: Sheet, play: Play, book: Rulebook) -> list[Markup]:
    """Return a section for each talent."""
    return [
        _render_talent(key, sheet, book, play.spent.get(key, 0), play.drained, play.blocked, play.last_attributes)
        for key in sheet.talents
    ]


def _describe_spell_odds(spell: Spell, sheet: Sheet, play: Play, book: Rulebook) -> str:
    parts = []
    check = get_named_check(sheet, play, book, spell.check)
    if spell.check.strip() and sheet.attributes.get(check.attribute):
        from honk.app.components.roll.checks import format_check_probability  # most sheets have no spell with a check

        target = compute_target(sheet, check, book).value
        parts.append(f"Target {target}: {format_check_probability(book.numbers['usual_difficulty'], target, book)}")
    if spell.dice.strip():
        parts.append(describe_spread(parse_dice_expression(spell.dice)))
    return " · ".join(parts)


def render_spells(spells: tuple[Spell, ...], sheet: Sheet, book: Rulebook, attributes: dict[str, str]) -> Markup:
    """Return a card for each of the known `spells`. `attributes` is `Play.last_attributes`."""
    play = Play(last_attributes=attributes)
    resolved = (resolve_spell(spell, book) for spell in spells)
    cards = [
        SpellCard(item_id, spell.name, describe_spell(spell), _describe_spell_odds(spell, sheet, play, book))
        for item_id, spell in zip(list_item_ids(spells), resolved, strict=True)
    ]
    return render_template("play/spells.html", cards=cards)
