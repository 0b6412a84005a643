"""How a check is set up when its row is tapped."""

from honk.formats.suggestions import load_suggestions
from honk.model.play import Play
from honk.rulebook.book import Rulebook
from honk.rules.play.checks import CheckSubject
from honk.rules.sheet import Sheet
from honk.text import normalize_name
from honk.views.sheet import get_specialty_skill


def _find_specialty_skill(sheet: Sheet, book: Rulebook, specialty: str) -> str:
    if bonus := next((bonus for bonus in sheet.specialties if bonus.key == specialty), None):
        return get_specialty_skill(bonus, book)
    suggestion = load_suggestions(book).specialties.get(specialty)
    return normalize_name(suggestion.skill) if suggestion else ""


def get_usual_check(
    sheet: Sheet, play: Play, book: Rulebook, attribute: str = "", skill: str = "", specialty: str = ""
) -> CheckSubject:
    """Return a check with the Specialty's Skill, and the last used or usual attribute, which is "" if unknown."""
    skill, specialty = normalize_name(skill), normalize_name(specialty)
    skill = skill or (specialty and _find_specialty_skill(sheet, book, specialty))
    suggestion = load_suggestions(book).specialties.get(specialty) if specialty else None
    candidates = (
        attribute,
        play.last_attributes.get(specialty, ""),
        suggestion.attribute if suggestion else "",
        play.last_attributes.get(skill, ""),
        book.skills[skill].attribute if skill in book.skills else "",
    )
    code = next((found.code for name in candidates if name and (found := book.find_attribute(name))), "")
    return CheckSubject(code, skill, specialty)


def get_named_check(sheet: Sheet, play: Play, book: Rulebook, name: str) -> CheckSubject:
    """Return the check that a talent or a spell calls `name`: a Skill if there is one, or else a Specialty."""
    key = normalize_name(name)
    if key in book.skills or (key in sheet.pools and sheet.pools[key].is_check_pool):
        return get_usual_check(sheet, play, book, skill=key)
    return get_usual_check(sheet, play, book, specialty=key)
