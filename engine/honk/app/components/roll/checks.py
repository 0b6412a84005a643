"""The dialog of a check."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from honk.app.components.roll.actors import Actor
from honk.app.components.roll.form import PointChoice, PointsField, RollForm, RollOutcome, RollPlan
from honk.app.components.roll.state import CheckDialog
from honk.formats.suggestions import load_suggestions
from honk.model.dice import DiceExpression
from honk.model.ids import compute_digest
from honk.model.limits import MAX_DIFFICULTY
from honk.model.play import LogEntry, Play
from honk.rulebook.book import Rulebook
from honk.rules.explained_values import ExplainedValue
from honk.rules.play.checks import (
    CheckSubject,
    compute_target,
    is_check_success,
    list_check_bonuses,
    list_usable_pools,
)
from honk.rules.play.pools import get_remaining_points, spend_points
from honk.rules.pools import Pool
from honk.rules.sheet import Bonus
from honk.text import normalize_name
from honk.views.formatting import format_percent, format_signed

type Options = list[tuple[str, str]]


class LimitField(NamedTuple):
    """The checkbox of a limited bonus."""

    name: str
    label: str
    is_checked: bool


class CheckView(NamedTuple):
    """A check as its form stands. `target` is None until it has an attribute with a score."""

    subject: CheckSubject
    name: str
    gloss: str
    difficulty: int
    dice: DiceExpression
    modifier: int
    target: ExplainedValue | None
    probability: str
    limits: list[LimitField]
    points: list[PointsField]
    spending: list[tuple[Pool, int]]
    attribute_options: Options
    difficulty_options: list[tuple[int, str]]
    skill_options: Options
    specialty_options: Options


def format_check_probability(difficulty: int, target: int, book: Rulebook) -> str:
    """Return the probability of making `target`, as a percentage."""
    from honk.odds.dice import compute_check_probability  # icepool is loaded on first use

    return format_percent(compute_check_probability(difficulty, target, book))


def _list_skill_names(actor: Actor) -> dict[str, str]:
    held = {key: pool.name for key, pool in actor.sheet.pools.items() if pool.is_check_pool}
    return held | {key: skill.name for key, skill in actor.book.skills.items()}


def _list_specialty_names(actor: Actor, skill_names: dict[str, str], selected: str) -> dict[str, str]:
    """Return the Specialties that are held, those that a talent or a spell names, and `selected`."""
    names = {bonus.key: bonus.name for bonus in actor.sheet.specialties}
    for talent in actor.sheet.talents.values():
        for name in talent.checks:
            if (key := normalize_name(name)) and key not in skill_names:
                names.setdefault(key, name)
    if selected and selected not in names:
        suggestion = load_suggestions(actor.book).specialties.get(selected)
        names[selected] = suggestion.name if suggestion else selected.replace("-", " ").capitalize()
    return names


def _get_gloss(subject: CheckSubject, book: Rulebook) -> str:
    if subject.specialty:
        suggestion = load_suggestions(book).specialties.get(subject.specialty)
        return suggestion.text if suggestion else ""
    if subject.skill:
        return book.skills[subject.skill].text if subject.skill in book.skills else ""
    return book.attributes[subject.attribute].gloss if subject.attribute else ""


def _read_limits(actor: Actor, subject: CheckSubject, form: RollForm) -> list[tuple[Bonus, LimitField]]:
    limits = []
    for kind, bonuses in zip(("specialty", "skill"), list_check_bonuses(actor.sheet, subject), strict=True):
        for bonus in bonuses:
            if bonus.limit:
                name = f"limit-{compute_digest(f'{kind}:{bonus.key}:{bonus.limit}')}"
                label = f"{bonus.name} {format_signed(bonus.amount.value)}: {bonus.limit}"
                limits.append((bonus, LimitField(name, label, bool(form.get_text(name)))))
    return limits


def read_check(actor: Actor, play: Play, subject: CheckSubject, form: RollForm) -> CheckView:
    """Return the check on `subject` that `form` describes, with the points that are left in `play`."""
    sheet, book = actor.sheet, actor.book
    if subject.attribute not in book.attributes:
        subject = subject._replace(attribute="")
    sides, usual_difficulty = book.numbers["check_die"], book.numbers["usual_difficulty"]
    difficulty = form.read_number("difficulty", "Degree of Difficulty", 1, MAX_DIFFICULTY, usual_difficulty)
    modifier = form.read_modifier()
    limits = _read_limits(actor, subject, form)
    spending = [
        (pool, form.read_number(f"points-{pool.key}", f"Points from {pool.name}", 0, get_remaining_points(play, pool)))
        for pool in list_usable_pools(sheet, subject)
    ]
    target = None
    if not subject.attribute:
        form.problems.append("Choose the attribute for this check.")
    elif not sheet.attributes[subject.attribute]:
        form.problems.append(f"{book.attributes[subject.attribute].name} has no score. Enter one in the builder.")
    else:
        extra = [(modifier, "modifier"), *((points, f"from {pool.name}") for pool, points in spending)]
        target = compute_target(sheet, subject, book, [bonus for bonus, field in limits if field.is_checked], extra)

    def format_probability(extra_points: int) -> str:
        return format_check_probability(difficulty, target.value + extra_points, book) if target else ""

    def create_points_field(pool: Pool, selected: int) -> PointsField:
        # Points past a certain success are not offered. The cutoff ignores other pools, so the rows stay in place.
        base_target = target.value - sum(points for _, points in spending) if target else 0
        useful_points = max(selected, difficulty * sides - base_target, 1)
        counts = range(min(get_remaining_points(play, pool), useful_points) + 1)
        choices = [PointChoice(points, format_probability(points - selected)) for points in counts]
        return PointsField(f"points-{pool.key}", f"Points from {pool.name}", selected, choices)

    skill_names = _list_skill_names(actor)
    specialty_names = _list_specialty_names(actor, skill_names, subject.specialty)
    attribute_name = book.attributes[subject.attribute].name if subject.attribute else "Attribute"
    attribute_options = [
        (code, f"{book.attributes[code].name} {score.value if score else ''}".strip())
        for code, score in sheet.attributes.items()
    ]
    return CheckView(
        subject=subject,
        name=specialty_names.get(subject.specialty) or skill_names.get(subject.skill) or attribute_name,
        gloss=_get_gloss(subject, book),
        difficulty=difficulty,
        dice=DiceExpression((sides,) * difficulty),
        modifier=modifier,
        target=target,
        probability=format_probability(0),
        limits=[field for _, field in limits],
        points=[create_points_field(pool, points) for pool, points in spending],
        spending=spending,
        attribute_options=attribute_options if subject.attribute else [("", "Choose"), *attribute_options],
        difficulty_options=[(count, f"{count}d{sides}") for count in range(1, MAX_DIFFICULTY + 1)],
        skill_options=[("", "None"), *skill_names.items()],
        specialty_options=[("", "None"), *specialty_names.items()],
    )


def roll_check(check: CheckView, play: Play, form: RollForm, rng: Random) -> RollOutcome:
    """Roll `check`, which has a target. The outcome's state has the points spent and the attribute used."""
    assert check.target
    rolled = form.roll_dice(rng, check.dice)
    for pool, points in check.spending:
        play = spend_points(play, pool, points)
    key = check.subject.specialty or check.subject.skill
    if key and play.last_attributes.get(key) != check.subject.attribute:
        play = replace(play, last_attributes=play.last_attributes | {key: check.subject.attribute})
    is_success = is_check_success(rolled.total, check.target.value)
    outcome = (
        f"{'Success' if is_success else 'Failure'}: {rolled.total} against a target of {check.target.value} "
        f"({check.target.formula})."
    )
    return RollOutcome(play, LogEntry(f"{check.name} check", rolled.faces, outcome, "check", rolled.total, is_success))


def plan_check(actor: Actor, dialog: CheckDialog, form: RollForm) -> RollPlan:
    """Return the check that `form` describes."""
    subject = CheckSubject(form.get_text("attribute"), form.get_text("skill"), form.get_text("specialty"))
    check = read_check(actor, actor.play, subject, form)
    return RollPlan(
        f"{check.name} check", "roll/check.html", check, "Roll", lambda rng: roll_check(check, actor.play, form, rng)
    )
