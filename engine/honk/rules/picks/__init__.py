"""The kinds of pick, and the functions that price and check any pick.

A `Pick` is plain data. Whatever differs by its `type` is a member of the `PickKind` in `PICK_KINDS[pick.type]`, so
other modules read that member instead of comparing the type. The model and the rulebook cannot import this package;
the differences that they need are declared in `honk.model.pick`.

To add a kind:

1. Add its rule to the rulebook's data, with a price whose key is the kind's `type`.
2. Subclass `PickKind` in a module of this package. Set `type`, `label` and `rule`, and override the members whose
   defaults do not apply. Instances are shared and hold no state.
3. Add an instance to `PICK_KINDS`, after the kinds that its `check_pick` looks up in the ledger.

Files, schemas, the shop and the sheet then support it. If a class can have a slot for it, subclass `SlotKind` and add
the type to `Slot.type` and `SLOT_FIELDS`. `docs/reference/architecture.md` has an example.

A career calls `evaluate_pick` and `record_entry` for each pick of a level, and then `check_prerequisites` for each.
"""

from collections.abc import Iterable
from dataclasses import replace

from honk.model.pack import SLOT_FIELDS
from honk.model.pick import Pick
from honk.rules.ledger import Ledger, LedgerEntry
from honk.rules.picks import adjust, attack, boost, combat, magic, proficiency, skill, specialty, talent, vitality
from honk.rules.picks.kind import PickKind
from honk.rules.picks.slot_kind import SlotKind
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
SLOT_KINDS: dict[str, SlotKind] = {
    kind.type: kind for kind in PICK_KINDS.values() if kind.type in SLOT_FIELDS and isinstance(kind, SlotKind)
}

# A pick with one of these problems is still charged, but has no effect on the sheet's numbers.
_INEFFECTIVE_CODES = ("already-held", "unknown-name", "not-allowed", "missing-prerequisite")


def evaluate_pick(pick: Pick, stage: int, position: int, ledger: Ledger) -> LedgerEntry:
    """Return the entry for `pick`, priced and checked against `ledger` but not recorded in it.

    `stage` is the pick's level, or `CLASS_STAGE`. `position` is its index in the list of that level or class.
    Prerequisites are left to `check_prerequisites`.
    """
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
        rule = kind.get_reason_rule(entry)
        entry.add_problem(Problem("value-missing", rule, f"{entry.title} needs a reason.", "Say how it came about."))
    return entry


def record_entry(entry: LedgerEntry, ledger: Ledger) -> None:
    """Add the evaluated `entry` to `ledger`, and to its totals if the entry is effective."""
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
