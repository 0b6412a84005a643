"""The table of pick kinds, and the one function that prices and checks any pick."""

from collections.abc import Iterable
from dataclasses import replace

from honk.model.pick import Pick
from honk.rules.ledger import Ledger, LedgerEntry
from honk.rules.picks import adjust, attack, boost, combat, magic, proficiency, skill, specialty, talent, vitality
from honk.rules.picks.kind import PickKind
from honk.rules.problems import Problem
from honk.text import normalize_name

# Within a level, picks are applied in this order: pools before the upgrades and Boosts that need them.
PICK_KINDS: dict[str, PickKind] = {
    kind.type: kind
    for kind in (
        adjust.AdjustmentKind(),
        talent.TalentKind(),
        skill.SkillKind(),
        skill.CraftKind(),
        skill.VocationKind(),
        combat.CombatKind(),
        combat.UpgradeKind(),
        boost.BoostKind(),
        specialty.SpecialtyKind(),
        specialty.SkillBonusKind(),
        vitality.VitalityDieKind(),
        proficiency.ProficiencyKind(),
        attack.AttackKind(),
        magic.MagicKind(),
    )
}

# A pick with one of these problems is still charged, but has no effect on the sheet's numbers.
_INEFFECTIVE_CODES = ("already-held", "unknown-name", "not-allowed", "missing-prerequisite")


def evaluate_pick(pick: Pick, stage: int, position: int, ledger: Ledger) -> LedgerEntry:
    """Price and check `pick` without recording it. Prerequisites are left to `check_prerequisites`."""
    kind = PICK_KINDS[pick.type]
    entry = LedgerEntry(pick, stage, position, kind.get_key(pick, ledger.book), kind.format_title(pick, ledger.book))
    if pick.payer == "points":
        entry.price = kind.compute_price(entry, ledger)
    if "name" in kind.fields and not normalize_name(pick.name):
        entry.title, entry.is_effective = f"Unnamed {kind.label}", False
        entry.add_problem(Problem("value-missing", kind.rule, f"This {kind.label} has no name.", "Name it."))
        return entry
    for problem in kind.check_pick(entry, ledger):
        entry.add_problem(problem)
        entry.is_effective &= problem.code not in _INEFFECTIVE_CODES
    if level_problem := not entry.is_granted and kind.check_level(entry, ledger):
        entry.add_problem(level_problem)
    elif kind.requires_reason(entry) and not pick.why.strip():
        rule = kind.rule if pick.type == "adjust" else "grants" if entry.is_granted else "late-skills"
        entry.add_problem(Problem("value-missing", rule, f"{entry.title} needs a reason.", "Say how it came about."))
    return entry


def record_entry(entry: LedgerEntry, ledger: Ledger) -> None:
    """Add an evaluated pick to `ledger`."""
    ledger.append_entry(entry)
    if entry.is_effective:
        PICK_KINDS[entry.pick.type].update_totals(entry, ledger)


def check_prerequisites(entry: LedgerEntry, ledger: Ledger) -> None:
    """Attach a problem to `entry` for each prerequisite that `ledger` does not meet."""
    if entry.is_effective:
        for problem in PICK_KINDS[entry.pick.type].check_prerequisites(entry, ledger):
            entry.add_problem(problem)


def stack_picks(picks: Iterable[Pick]) -> tuple[Pick, ...]:
    """Return `picks` with stackable picks that differ only in their amount made into one."""
    stacks: dict[object, Pick] = {}
    for index, pick in enumerate(picks):
        is_stackable = PICK_KINDS[pick.type].is_stackable
        key = replace(pick, name=normalize_name(pick.name), amount=None) if is_stackable else index
        stacks[key] = replace(stacks[key], amount=stacks[key].bonus + pick.bonus) if key in stacks else pick
    return tuple(stacks.values())
