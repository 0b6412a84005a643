"""The sheet: a career as it stands at one level."""

from collections.abc import Iterator
from typing import NamedTuple

from honk.model.talent import Talent
from honk.rulebook.book import CombatPool
from honk.rules.attributes import compute_score
from honk.rules.career import Career
from honk.rules.explained_values import ExplainedValue, Term, sum_terms
from honk.rules.ledger import Ledger, LedgerEntry
from honk.rules.picks import PICK_KINDS
from honk.rules.picks.adjust import list_adjustments
from honk.rules.picks.combat import get_combat_pool
from honk.rules.picks.talent import resolve_talent
from honk.rules.points import PointBalance
from honk.rules.pools import Pool, list_pools
from honk.text import get_sort_key, normalize_name


class Bonus(NamedTuple):
    """The total on one Specialty or Skill, under one limitation or under none."""

    key: str
    name: str
    skill: str
    limit: str
    is_minor: bool
    amount: ExplainedValue


class AttackBonus(NamedTuple):
    """The bonus with one weapon, style or maneuver, its group's included."""

    name: str
    amount: ExplainedValue


class Sheet(NamedTuple):
    """A character's figures at one level. `sections` has the picks that are listed by title, by heading."""

    level: int
    balance: PointBalance
    attributes: dict[str, ExplainedValue | None]
    vitality: ExplainedValue | None
    pools: dict[str, Pool]
    combat_pool: CombatPool | None
    specialties: list[Bonus]
    skill_bonuses: list[Bonus]
    attacks: dict[str, AttackBonus]
    talents: dict[str, Talent]
    sections: dict[str, list[LedgerEntry]]
    explained_entries: list[LedgerEntry]
    illegal_entries: list[LedgerEntry]


def compute_sheet(career: Career, level: int) -> Sheet:
    """Return the figures of `career` at `level`."""
    ledger = career.ledger
    scores = {
        code: compute_score(career.character, ledger, career.rises, code, level) for code in career.book.attributes
    }
    entries = [entry for entry in ledger.entries if entry.level <= level]
    return Sheet(
        level=level,
        balance=career.balances[level],
        attributes=scores,
        vitality=_compute_vitality(career, scores["HT"], level),
        pools={pool.key: pool for pool in list_pools(ledger, level)},
        combat_pool=get_combat_pool(ledger, level),
        specialties=sorted(_list_bonuses(ledger, "specialty", level), key=_get_bonus_order),
        skill_bonuses=sorted(_list_bonuses(ledger, "skill-bonus", level), key=_get_bonus_order),
        attacks=_compute_attack_bonuses(ledger, level),
        talents={entry.key: resolve_talent(entry.pick, career.book) for entry in ledger.get_held("talent", by=level)},
        sections=_group_listed_entries(ledger, level),
        explained_entries=[entry for entry in entries if entry.pick.is_from_gm or entry.pick.why.strip()],
        illegal_entries=[entry for entry in entries if any(problem.is_illegal for problem in entry.problems)],
    )


def _compute_vitality(career: Career, health: ExplainedValue | None, level: int) -> ExplainedValue | None:
    character, ledger = career.character, career.ledger
    if character.npc and character.npc.vitality:
        return sum_terms([(character.npc.vitality, "set by the GM")])
    if health is None or character.vitality_roll is None:
        return None
    follows_health = career.book.options["vitality_follows_health"]
    terms = [(health.value, "Health") if follows_health else (character.attributes["HT"], "starting Health")]
    terms.append((character.vitality_roll, "rolled"))
    extra_dice = ledger.get_held("vitality", by=level)
    terms += [(entry.pick.roll or 0, f"extra die {entry.source_description}") for entry in extra_dice]
    return sum_terms(terms + list_adjustments(ledger, "vitality", level))


def _get_bonus_order(bonus: Bonus) -> tuple[object, ...]:
    return get_sort_key(bonus.name), get_sort_key(bonus.limit)


def _list_bonuses(ledger: Ledger, pick_type: str, level: int) -> Iterator[Bonus]:
    groups: dict[tuple[str, str], list[LedgerEntry]] = {}
    for entry in ledger.get_held(pick_type, by=level):
        groups.setdefault((entry.key, normalize_name(entry.pick.limit)), []).append(entry)
    for (key, _), entries in groups.items():
        picks = [entry.pick for entry in entries]
        terms = (
            (entry.pick.bonus, "free" if entry.pick.payer == "free" else entry.source_description) for entry in entries
        )
        yield Bonus(
            key=key,
            name=PICK_KINDS[pick_type].format_name(picks[0], ledger.book),
            skill=next((ledger.book.get_skill_name(pick.skill) for pick in picks if pick.skill), ""),
            limit=picks[0].limit.strip(),
            is_minor=all(pick.minor for pick in picks),
            amount=sum_terms(terms),
        )


def _group_listed_entries(ledger: Ledger, level: int) -> dict[str, list[LedgerEntry]]:
    """Group the held picks by `PickKind.sheet_section`, without the proficiencies that a later group covers."""
    proficiencies = {entry.key for entry in ledger.get_held("proficiency", by=level)}
    sections: dict[str, list[LedgerEntry]] = {}
    for kind in PICK_KINDS.values():
        if kind.sheet_section:
            for entry in ledger.get_held(kind.type, by=level):
                item = ledger.book.catalog.items.get(entry.key) if kind.name_section == "equipment" else None
                if not item or proficiencies.isdisjoint(item.groups):
                    sections.setdefault(kind.sheet_section, []).append(entry)
    return sections


def _compute_attack_bonuses(ledger: Ledger, level: int) -> dict[str, AttackBonus]:
    catalog = ledger.book.catalog
    terms: dict[str, list[Term]] = {}
    for entry in ledger.get_held("attack", by=level):
        bought = catalog.items[entry.key]
        label = entry.source_description if bought.tier == "single" else f"for {bought.name}"
        for item in catalog.list_single_items(bought):
            terms.setdefault(item.key, []).append((1, label))
    return {key: AttackBonus(catalog.items[key].name, sum_terms(item_terms)) for key, item_terms in terms.items()}
