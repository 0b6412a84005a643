"""A check: what goes into its target, and whether the dice make it."""

from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from honk.rulebook.book import Rulebook
from honk.rules.explained_values import ExplainedValue, Term, sum_terms
from honk.rules.pools import Pool
from honk.rules.sheet import Bonus, Sheet
from honk.text import normalize_name


class CheckSubject(NamedTuple):
    """What a check is on. `skill` is the key of a Skill, Craft or Vocation; it and `specialty` may be empty."""

    attribute: str
    skill: str = ""
    specialty: str = ""


def is_check_success(total: int, target: int) -> bool:
    """Return whether dice that come to `total` make `target`."""
    return total <= target


def list_check_bonuses(sheet: Sheet, subject: CheckSubject) -> list[list[Bonus]]:
    """Return the bonuses on the Specialty, and those on the Skill."""
    return [
        [bonus for bonus in sheet.specialties if bonus.key == subject.specialty],
        [bonus for bonus in sheet.skill_bonuses if bonus.key == subject.skill],
    ]


def list_usable_pools(sheet: Sheet, subject: CheckSubject) -> Iterator[Pool]:
    """Yield the Skill's own pool, and each talent's pool that lists the Skill or the Specialty."""
    for pool in sheet.pools.values():
        if pool.type == "talent":
            check_keys = set(map(normalize_name, sheet.talents[pool.key].checks)) - {""}
            if not check_keys.isdisjoint((subject.skill, subject.specialty)):
                yield pool
        elif pool.is_check_pool and pool.key == subject.skill:
            yield pool


def compute_target(
    sheet: Sheet, subject: CheckSubject, book: Rulebook, applying: Container[Bonus] = (), extra: Iterable[Term] = ()
) -> ExplainedValue:
    """Return the target. `applying` has the limited bonuses that apply; of those on one name, the largest counts."""
    score = sheet.attributes[subject.attribute]
    terms = [(score.value if score else 0, book.attributes[subject.attribute].name)]
    for bonuses in list_check_bonuses(sheet, subject):
        terms += [(bonus.amount.value, bonus.name) for bonus in bonuses if not bonus.limit]
        limited = [bonus for bonus in bonuses if bonus.limit and bonus in applying]
        terms += sorted((bonus.amount.value, f"{bonus.name} ({bonus.limit})") for bonus in limited)[-1:]
    return sum_terms([*terms, *extra])
