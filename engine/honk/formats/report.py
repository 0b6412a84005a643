"""A verdict as plain data: what `honk check --json` prints."""

from collections.abc import Iterable
from typing import Any

from honk.model.pack import Pack
from honk.rulebook.book import Rulebook
from honk.rulebook.embedded_packs import list_named_entries
from honk.rules.career import Career
from honk.rules.problems import Problem, compute_verdict
from honk.rules.sheet import Sheet, compute_sheet

type Report = dict[str, Any]


def _describe_problems(problems: Iterable[Problem], book: Rulebook) -> list[Report]:
    return [
        {
            "code": problem.code,
            "level": problem.level,
            "message": problem.message,
            "rule": book.rules[problem.rule].address,
        }
        for problem in problems
    ]


def _describe_sheet(sheet: Sheet) -> Report:
    balance = sheet.balance
    return {
        "points": {"earned": balance.earned.value, "spent": balance.spent.value, "left": balance.remaining},
        "attributes": {code: score.value if score else None for code, score in sheet.attributes.items()},
        "vitality": sheet.vitality.value if sheet.vitality else None,
        "pools": {key: pool.size.value for key, pool in sheet.pools.items()},
        "specialties": {bonus.key: bonus.amount.value for bonus in sheet.specialties if not bonus.limit},
        "attacks": {key: attack.amount.value for key, attack in sheet.attacks.items()},
    }


def _list_pack_names(career: Career) -> list[str]:
    """Return the packs in force. The examples count only if the character names one of their entries."""
    book = career.book
    named = list_named_entries(career.character, career.ledger.character_class)
    uses_examples = any(book.get_source(*setting) == "example" for setting in named)
    return list(dict.fromkeys(pack.name for pack in book.packs if uses_examples or not pack.example))


def build_character_report(career: Career, level: int) -> Report:
    """Return the verdict, the problems and the figures of `career` at `level`."""
    report: Report = {
        "verdict": career.get_verdict(level),
        "level": level,
        "problems": _describe_problems(career.list_problems(level), career.book),
        "planned": _describe_problems(career.list_planned_problems(level), career.book),
        **dict.fromkeys(("points", "attributes", "vitality", "pools", "specialties", "attacks", "honour")),
        "packs": _list_pack_names(career),
    }
    if career.honour:
        standing = career.honour.standing
        report["honour"] = standing._asdict() | {"spirit": standing.spirit or None, "skill": standing.skill}
    if not career.character.is_honour_only:
        report |= _describe_sheet(compute_sheet(career, level))
    return report


def build_pack_report(pack: Pack, book: Rulebook) -> Report:
    """Return the verdict and the problems of a pack that is in `book`."""
    from honk.rules.pack_checks import check_pack  # not needed to check a character

    problems = check_pack(pack, book)
    return {"verdict": compute_verdict(problems), "pack": pack.name, "problems": _describe_problems(problems, book)}
