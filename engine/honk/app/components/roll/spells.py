"""The dialog of a spell."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from markupsafe import Markup

from honk.app.components.roll.actors import Actor
from honk.app.components.roll.checks import CheckView, read_check, roll_check
from honk.app.components.roll.form import PointChoice, PointsField, RollForm, RollOutcome, RollPlan, describe_spread
from honk.app.components.roll.state import SpellDialog
from honk.app.components.roll.targets import get_named_check
from honk.errors import InputError
from honk.model.dice import parse_dice_expression
from honk.model.inventory import Spell
from honk.model.play import LogEntry, Play
from honk.rules.inventory_checks import check_known_spell
from honk.rules.play.inventory import list_paying_pools, resolve_spell
from honk.rules.play.pools import apply_damage, compute_remaining_vitality, get_remaining_points, spend_points
from honk.text import join_words, normalize_name
from honk.views.prose import render_markdown
from honk.views.talents import describe_spell

EFFECT_DICE_LABEL = "Real dice for the effect"


class SpellRollView(NamedTuple):
    """A spell with its payment and its check."""

    figures: str
    html: Markup
    payments: list[PointsField]
    cost: str
    remaining_vitality: int | None
    check: CheckView | None
    spread: str
    effect_label: str = EFFECT_DICE_LABEL


class Payment(NamedTuple):
    """How a spell is paid for. `play` has the pool points spent, and `vitality` is what remains to be paid."""

    play: Play
    vitality: int
    fields: list[PointsField]
    description: str


def find_spell(actor: Actor, name: str) -> Spell:
    """Return the known spell called `name`. Raises `InputError` if there is none."""
    for spell in actor.character.known_spells:
        if normalize_name(spell.name) == normalize_name(name):
            if problem := check_known_spell(spell, actor.book):
                raise InputError(problem.message)
            return resolve_spell(spell, actor.book)
    raise InputError(f"This character has no spell called “{name}”.")


def _read_payment(actor: Actor, spell: Spell, form: RollForm) -> Payment:
    play, unpaid, fields, parts = actor.play, spell.vitality, [], []
    for pool in list_paying_pools(actor.sheet, spell) if unpaid else ():
        name, label = f"payment-{pool.key}", f"Pay the cost from {pool.name}"
        maximum = min(unpaid, get_remaining_points(play, pool))
        selected = form.read_number(name, label, 0, maximum)
        choices = [PointChoice(points, f"{unpaid - points} Vitality") for points in range(maximum + 1)]
        fields.append(PointsField(name, label, selected, choices))
        play, unpaid = spend_points(play, pool, selected), unpaid - selected
        parts.append(f"{selected} from {pool.name}" if selected else "")
    parts.append(f"{unpaid} Vitality" if unpaid else "")
    return Payment(play, unpaid, fields, join_words(filter(None, parts)))


def _compute_vitality_after(actor: Actor, payment: Payment) -> int | None:
    if not (payment.vitality and actor.sheet.vitality):
        return None
    return compute_remaining_vitality(apply_damage(payment.play, payment.vitality), actor.sheet.vitality).value


def plan_spell(actor: Actor, dialog: SpellDialog, form: RollForm) -> RollPlan:
    """Return the casting that `form` describes. The cost is paid even if the spell's check fails."""
    spell = find_spell(actor, dialog.spell)
    payment = _read_payment(actor, spell, form)
    dice = parse_dice_expression(spell.dice) if spell.dice.strip() else None
    check = None
    if spell.check.strip():
        subject = get_named_check(actor.sheet, actor.play, actor.book, spell.check)
        subject = subject._replace(attribute=form.get_text("attribute") or subject.attribute)
        check = read_check(actor, payment.play, subject, form)

    def make_roll(rng: Random) -> RollOutcome:
        play, entry, effect_text = apply_damage(payment.play, payment.vitality), LogEntry(""), ""
        effect = dice and form.roll_dice(rng, dice, name="effect-dice", label=EFFECT_DICE_LABEL)
        if check:
            check_outcome = roll_check(check, play, form, rng)
            play, entry = check_outcome.play, check_outcome.entry
        if dice and effect and entry.success is not False:
            faces = f" ({', '.join(map(str, effect.faces))})" if check and effect.faces else ""
            effect_text = f"Effect: {effect.total} on {dice.text}{faces}."
            entry = entry if check else replace(entry, dice=effect.faces, total=effect.total)
        sentences = [entry.outcome, effect_text, payment.description and f"Paid {payment.description}."]
        entry = replace(entry, text=spell.name, kind="spell", outcome=" ".join(filter(None, sentences)))
        return RollOutcome(play, entry, effect_text if check else "")

    view = SpellRollView(
        figures=describe_spell(spell),
        html=render_markdown(spell.text),
        payments=payment.fields,
        cost=payment.description,
        remaining_vitality=_compute_vitality_after(actor, payment),
        check=check,
        spread=f"{dice.text}: {describe_spread(dice)}" if dice else "",
    )
    return RollPlan(spell.name, "roll/spell.html", view, "Cast", make_roll)
