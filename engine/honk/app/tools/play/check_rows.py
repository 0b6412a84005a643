"""The attributes, Skills and Specialties on the play sheet, each with its target."""

from typing import NamedTuple

from markupsafe import Markup

from honk.app.components.roll.targets import get_usual_check
from honk.app.tools.play.pool_view import PoolView, build_pool_view
from honk.caching import memoize
from honk.model.play import Play
from honk.rulebook.book import Rulebook
from honk.rules.play.checks import CheckSubject, compute_target
from honk.rules.sheet import Bonus, Sheet
from honk.views.controls import Action
from honk.views.formatting import format_signed
from honk.views.render import render_template
from honk.views.sheet import SkillView, list_skill_views


class CheckRow(NamedTuple):
    """A button that opens a check. `target` is "?" until the check has an attribute with a score."""

    key: str
    name: str
    attribute: str
    target: str
    action: Action


class SkillRow(NamedTuple):
    """A Skill with its pool and Specialties. `check` is None for the Specialties that fall under no Skill."""

    name: str
    icon: str
    check: CheckRow | None
    pool: PoolView | None
    specialties: list[CheckRow]
    limits: list[str]


def build_check_row(sheet: Sheet, book: Rulebook, check: CheckSubject, name: str) -> CheckRow:
    """Return the button of `check`. It sends only what was tapped, so the attribute is looked up when it opens."""
    if check.specialty:
        action = Action("roll.open_check", {"specialty": check.specialty})
    elif check.skill:
        action = Action("roll.open_check", {"skill": check.skill})
    else:
        action = Action("roll.open_check", {"attribute": check.attribute})
    key = check.specialty or check.skill or check.attribute
    target = str(compute_target(sheet, check, book).value) if sheet.attributes.get(check.attribute) else "?"
    return CheckRow(key, name, check.attribute, target, action)


def _describe_limit(bonus: Bonus) -> str:
    return f"{bonus.name} {format_signed(bonus.amount.value)}: {bonus.limit}"


def _build_skill_row(skill: SkillView, sheet: Sheet, play: Play, book: Rulebook) -> SkillRow:
    check = get_usual_check(sheet, play, book, skill=skill.key)
    specialty_names = {bonus.key: bonus.name for bonus in skill.specialties}
    return SkillRow(
        name=skill.name,
        icon=skill.icon,
        check=build_check_row(sheet, book, check, skill.name) if skill.key else None,
        pool=build_pool_view(skill.pool, play) if skill.pool else None,
        specialties=[
            build_check_row(sheet, book, get_usual_check(sheet, play, book, specialty=key), name)
            for key, name in specialty_names.items()
        ],
        limits=[_describe_limit(bonus) for bonus in (*skill.skill_bonuses, *skill.specialties) if bonus.limit],
    )


@memoize(4)
def _list_skills(sheet: Sheet, book: Rulebook) -> list[SkillView]:
    return list_skill_views(sheet, book)


@memoize(128)
def _render_skill(skill: SkillView, sheet: Sheet, book: Rulebook, spent: int, attributes: dict[str, str]) -> Markup:
    play = Play(spent={skill.key: spent}, last_attributes=attributes)
    return render_template("play/skill.html", row=_build_skill_row(skill, sheet, play, book))


@memoize(4)
def _render_other_skills(sheet: Sheet, book: Rulebook, attributes: dict[str, str]) -> Markup:
    play, shown_keys = Play(last_attributes=attributes), {skill.key for skill in _list_skills(sheet, book)}
    rows = [
        build_check_row(sheet, book, get_usual_check(sheet, play, book, skill=key), skill.name)
        for key, skill in book.skills.items()
        if key not in shown_keys
    ]
    return render_template("play/other-skills.html", rows=rows)


def render_skills(sheet: Sheet, play: Play, book: Rulebook) -> Markup:
    """Return the Skills section. Spending from a pool renders only its own Skill again."""
    skills = [
        _render_skill(skill, sheet, book, play.spent.get(skill.key, 0), play.last_attributes)
        for skill in _list_skills(sheet, book)
    ]
    other_skills = _render_other_skills(sheet, book, play.last_attributes)
    return render_template("play/skills.html", skills=skills, other_skills=other_skills)


@memoize(4)
def render_attributes(sheet: Sheet, book: Rulebook) -> Markup:
    """Return the Attributes section."""
    rows = [build_check_row(sheet, book, CheckSubject(code), item.name) for code, item in book.attributes.items()]
    return render_template("play/attributes.html", rows=rows)
