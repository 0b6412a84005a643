"""The ledger: every pick of a career, with when it came, what it cost and what is wrong with it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from honk.model.pack import CharacterClass
from honk.model.pick import Pick
from honk.rulebook.book import Rulebook
from honk.rules.locations import PickLocation
from honk.rules.problems import Problem, report_unknown_name
from honk.text import normalize_name

CLASS_STAGE = 0  # the class and its slots come before level 1's own picks
MAX_SUGGESTIONS = 20  # per evaluation: each one searches a whole list


class LedgerEntry:
    """A pick, evaluated. `position` is its index in its level's list, or in its class's."""

    __slots__ = ("is_effective", "key", "level", "pick", "position", "price", "problems", "stage", "title")

    def __init__(self, pick: Pick, stage: int, position: int, key: str, title: str) -> None:
        self.pick = pick
        self.stage = stage
        self.level = stage or 1
        self.position = position
        self.key = key
        self.title = title
        self.price = 0
        self.problems: list[Problem] = []
        self.is_effective = True

    @property
    def is_fixed(self) -> bool:
        """Whether this is one of the class's own picks, and not the player's choice for a slot."""
        return self.stage == CLASS_STAGE and self.pick.payer != "class"

    @property
    def is_granted(self) -> bool:
        """Whether the GM pays for this pick."""
        return self.pick.payer == "gm"

    @property
    def location(self) -> PickLocation:
        """Where the pick is."""
        return PickLocation(self.level, self.position, self.is_fixed)

    @property
    def source_description(self) -> str:
        """Where the pick came from, as in "from level 3"."""
        if self.stage == CLASS_STAGE:
            return "from the class"
        return f"from {'the GM at ' if self.is_granted else ''}level {self.level}"

    def add_problem(self, problem: Problem) -> None:
        """Attach `problem` to this pick."""
        self.problems.append(problem._replace(level=self.level, location=self.location))


class Ledger:
    """Holds all levels at once. A prerequisite asks what is held by a stage; a conflict, what is ever held.

    That lets one rule evaluate both a pick in the file and a pick on offer in the middle of a planned career.
    """

    def __init__(self, book: Rulebook, character_class: CharacterClass | None) -> None:
        self.book = book
        self.character_class = character_class
        self.entries: list[LedgerEntry] = []
        self.totals: Counter[tuple[object, ...]] = Counter()  # see `PickKind.update_totals`
        self._held: dict[tuple[str, str | None], list[LedgerEntry]] = {}
        self._suggestion_count = 0

    def append_entry(self, entry: LedgerEntry) -> None:
        """Add `entry`. Only an effective one is held."""
        self.entries.append(entry)
        if entry.is_effective:
            self._held.setdefault((entry.pick.type, None), []).append(entry)
            self._held.setdefault((entry.pick.type, entry.key), []).append(entry)

    def get_held(self, pick_type: str, key: str | None = None, *, by: int | None = None) -> Sequence[LedgerEntry]:
        """Return the effective entries of a type, optionally only those with `key` and those held `by` a stage."""
        entries = self._held.get((pick_type, key), ())
        return entries if by is None else [entry for entry in entries if entry.stage <= by]

    def matches_class(self, class_names: Iterable[str]) -> bool:
        """Return whether the class has one of `class_names`, or counts as one of them."""
        if self.character_class is None:
            return False
        keys = normalize_name(self.character_class.name), normalize_name(self.character_class.counts_as)
        return any(normalize_name(name) in keys for name in class_names)

    def report_unknown_name(self, noun: str, name: str, known_names: Iterable[str], rule: str) -> Problem:
        """Return the problem for an unknown `name`. Only the first `MAX_SUGGESTIONS` get a suggestion."""
        self._suggestion_count += 1
        return report_unknown_name(noun, name, known_names if self._suggestion_count <= MAX_SUGGESTIONS else (), rule)

    def check_skill_name(self, name: str) -> Iterator[Problem]:
        """Yield a problem if there is no Skill called `name`."""
        if normalize_name(name) not in self.book.skills:
            known_names = (skill.name for skill in self.book.skills.values())
            yield self.report_unknown_name("Skill", name, known_names, "skills")
