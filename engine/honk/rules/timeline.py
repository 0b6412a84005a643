"""What each level opens."""

from collections.abc import Iterator

from honk.rules.ledger import Ledger
from honk.rules.picks.attack import get_attack_level
from honk.rules.picks.combat import get_upgrade_level


def list_openings(level: int, ledger: Ledger) -> Iterator[tuple[str, str]]:
    """Yield the label and rule of each thing that `level` opens for the ledger's class."""
    numbers = ledger.book.numbers
    if level == 1:
        yield "Class, Skills and free Specialties", "classes"
    if level == get_attack_level(ledger):
        yield "Attack bonuses", "attack-levels"
    if level == get_upgrade_level(ledger):
        yield "Combat Pool upgrades", "upgrades"
    if level == numbers["late_skill_level"]:
        yield "New Skills", "late-skills"
    if level in numbers["rise_levels"]:
        yield "Attribute attempt", "attribute-rises"
