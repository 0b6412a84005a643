"""The chronicle: an honour log, resolved entry by entry."""

from dataclasses import replace
from typing import Literal, NamedTuple

from honk.caching import memoize
from honk.model.honour import HonourEntry, HonourRecord
from honk.rulebook.book import Rulebook
from honk.rules.honour import checks
from honk.rules.honour.checks import HonourCheck, Standing
from honk.rules.honour.torg import check_torg_roll, get_rolled_bonus, sum_roll
from honk.rules.locations import FieldLocation, HonourEntryLocation
from honk.rules.problems import Problem
from honk.text import normalize_name

type StepResult = Literal["passed", "failed", "tallied", "set", "due", "waiting", "ignored"]


class HonourStep(NamedTuple):
    """One entry of the log, and what came of it."""

    entry: HonourEntry
    result: StepResult
    before: Standing
    after: Standing
    check: HonourCheck | None = None
    rolled_bonus: int | None = None
    problem: Problem | None = None


class Chronicle(NamedTuple):
    """A resolved log. `is_waiting` means that an entry lacks its roll, or that there is no Spirit score."""

    start: Standing
    steps: list[HonourStep]
    standing: Standing
    is_waiting: bool
    problems: list[Problem]


@memoize(64)
def compute_chronicle(record: HonourRecord, book: Rulebook) -> Chronicle:
    """Resolve the entries of `record` in order."""
    start = standing = Standing(record.spirit or 0, record.side if record.adds else None, record.adds, record.tally)
    steps: list[HonourStep] = []
    problems: list[Problem] = []
    awards: set[tuple[str, str | None]] = set()
    is_waiting = False
    for index, entry in enumerate(record.log):
        award = (normalize_name(entry.adventure), entry.side)
        if entry.type == "deed" and award[0] and award in awards:
            cause = f"“{entry.adventure.strip()}” already has an award for {entry.side}."
            problem = Problem("not-allowed", "awards", cause, "Make the two into one, or rename the adventure.")
            step = HonourStep(entry, "ignored", standing, standing, problem=problem)
        elif is_waiting or not (standing.spirit or entry.spirit):
            step = HonourStep(entry, "waiting", standing, standing)
        else:
            step = resolve_entry(standing, entry, book)
        if entry.type == "deed":
            awards.add(award)
        if step.problem:
            cause = f"Honour entry {index + 1}: {step.problem.cause}"
            problems.append(step.problem._replace(cause=cause, location=HonourEntryLocation(index)))
        is_waiting = is_waiting or step.result in ("due", "waiting")
        standing = step.after
        steps.append(step)
    if not standing.spirit:
        cause = "The honour record has no Spirit score."
        problems.append(Problem("value-missing", "honour", cause, "Enter one.", location=FieldLocation("spirit")))
    return Chronicle(start, steps, standing, is_waiting, problems)


def resolve_entry(standing: Standing, entry: HonourEntry, book: Rulebook) -> HonourStep:
    """Return what comes of `entry` for a character at `standing`."""
    if entry.type == "set":
        return _resolve_correction(standing, entry)
    if entry.type == "deed" and entry.side and entry.bonus:
        check = checks.find_deed_check(standing, entry.side, entry.bonus, checks.get_switches(book, entry))
        if not check:
            return HonourStep(entry, "tallied", standing, checks.add_to_tally(standing, entry.bonus))
    elif not (check := checks.find_tally_check(standing, book)):
        return HonourStep(entry, "ignored", standing, standing)

    if entry.roll is None or entry.roll == ():
        missing = Problem("value-missing", check.rule, "A check is due.", "Roll it, or type the dice.")
        return HonourStep(entry, "due", standing, standing, check, problem=missing)
    if problem := check_torg_roll(entry.roll, checks.get_reroll_faces(check, book), book):
        return HonourStep(entry, "due", standing, standing, check, problem=problem)
    rolled_bonus = get_rolled_bonus(sum_roll(entry.roll), book)
    has_passed = checks.is_success(check.base, rolled_bonus, book)
    after = checks.apply_check(standing, check, has_passed)
    return HonourStep(entry, "passed" if has_passed else "failed", standing, after, check, rolled_bonus)


def _resolve_correction(standing: Standing, entry: HonourEntry) -> HonourStep:
    adds = standing.adds if entry.adds is None else entry.adds
    side = (entry.side or standing.side) if adds else None
    if adds and not side:
        problem = Problem("value-missing", "honour", "The adds are on neither side.", "Choose the side.")
        return HonourStep(entry, "due", standing, standing, problem=problem)
    kept_tally = 0 if standing.adds and not adds else standing.tally
    tally = kept_tally if entry.tally is None else entry.tally
    return HonourStep(entry, "set", standing, Standing(entry.spirit or standing.spirit, side, adds, tally))


def pin_entry_rules(entry: HonourEntry, book: Rulebook) -> HonourEntry:
    """Return a rolled deed with the switches that it is resolved under written into it."""
    is_pinned = entry.category_size is not None and entry.unskilled is not None
    if entry.type != "deed" or not entry.roll or is_pinned:
        return entry
    category_size, is_unskilled = checks.get_switches(book, entry)
    return replace(entry, category_size=category_size, unskilled=is_unskilled)


def pin_honour_rules(record: HonourRecord, book: Rulebook) -> HonourRecord:
    """Return `record` with every rolled deed pinned to the switches of `book`, so that new rules leave it alone."""
    log = tuple(pin_entry_rules(entry, book) for entry in record.log)
    return record if log == record.log else replace(record, log=log)
