"""A character that is being generated, with the weights that steer its choices."""

from collections.abc import Iterable, Sequence
from random import Random

from honk.formats.suggestions import load_suggestions
from honk.generator.archetypes import complete_weights
from honk.generator.concepts import COMBAT, Weights, add_weights, compute_concept_weights, parse_concept
from honk.generator.ideas import load_ideas
from honk.model.character import Character
from honk.model.pack import Concept
from honk.model.pick import Pick
from honk.rulebook.book import Rulebook
from honk.rules.career import evaluate_character
from honk.rules.dice import roll_vitality_die
from honk.rules.offers import compute_spendable_points, evaluate_offer
from honk.rules.picks import stack_picks

MAX_PICKS = 150  # in the whole career: house rules and NPC budgets can make points all but unlimited
MINION_BUDGET_RATIO = 0.25
NPC_VITALITY_ROLL_COUNT = 3


class Draft:
    """Holds the career so far. `concept_weights` come from the concept and `role`; `weights` add an archetype's."""

    def __init__(self, character: Character, book: Rulebook, rng: Random, role: Concept | None = None) -> None:
        self.book = book
        self.rng = rng
        self.ideas = load_ideas()
        self.suggestions = load_suggestions(book)
        self.career = evaluate_character(character, book)
        profile = parse_concept(character.concept, book)
        self.excluded_targets = profile.excluded
        self.concept_weights: Weights = dict(profile.weights)
        if role:
            add_weights(self.concept_weights, compute_concept_weights(role, book))
        weights = complete_weights(self.career, self.concept_weights, rng)
        self.weights = {target: weight for target, weight in weights.items() if target not in profile.excluded}
        carried_names = [weapon.counts_as or weapon.name for weapon in character.weapons]
        carried_items = map(book.catalog.find_item, carried_names + [gear.name for gear in character.gear])
        self.carried_item_keys = [item.key for item in carried_items if item]
        self.item_biases = {key: rng.random() for key in book.catalog.items}  # drawn once, for a stable preference

    @property
    def character(self) -> Character:
        """The character so far."""
        return self.career.character

    @property
    def is_combatant(self) -> bool:
        """Whether the character has a Combat Pool, or its weights call for one."""
        return COMBAT in self.weights or bool(self.career.ledger.get_held("combat"))

    @property
    def budget_ratio(self) -> float:
        """The level 1 budget, as a multiple of a player character's."""
        npc = self.character.npc
        return npc.points / max(1, self.book.options["starting_points"]) if npc and npc.points else 1.0

    @property
    def is_minion(self) -> bool:
        """Whether this is an NPC with a small budget."""
        return self.budget_ratio < MINION_BUDGET_RATIO

    def set_character(self, character: Character) -> None:
        """Replace the character, and evaluate it."""
        self.career = evaluate_character(character, self.book)

    def get_weight(self, kind: str, key: str) -> float:
        """Return the weight of the Skill, Specialty or other target with `key`."""
        return self.weights.get((kind, key), 0.0)

    def get_spendable_points(self, level: int) -> int:
        """Return the points that can be spent at `level`."""
        return compute_spendable_points(self.career, level)

    def list_held_skills(self, level: int) -> list[str]:
        """Return the names of the Skills held at `level`."""
        return [entry.title for entry in self.career.ledger.get_held("skill", by=level)]

    def add_first_available(self, picks: Iterable[Pick], level: int = 1) -> bool:
        """Add the first of `picks` that is available at `level`. Return whether there was one."""
        has_room = len(self.career.ledger.entries) < MAX_PICKS
        for pick in picks:
            if (has_room or pick.payer != "points") and evaluate_offer(self.career, pick, level).is_available:
                self.set_character(self.character.add_pick(level, pick))
                return True
        return False

    def shuffle_by_weight[T](self, items: Sequence[T], weights: Iterable[float]) -> list[T]:
        """Return `items` in a random order, as drawn without replacement in proportion to their positive `weights`."""
        keys = [self.rng.expovariate(weight) for weight in weights]
        return [items[index] for index in sorted(range(len(items)), key=keys.__getitem__)]

    def roll_vitality(self) -> int:
        """Return a Vitality die. A minion keeps the lowest of several, and an NPC above a hero's budget the highest."""
        if not self.is_minion and self.budget_ratio <= 1:
            return roll_vitality_die(self.rng, self.book)
        rolls = [roll_vitality_die(self.rng, self.book) for _ in range(NPC_VITALITY_ROLL_COUNT)]
        return min(rolls) if self.is_minion else max(rolls)

    def choose_reason(self, name: str) -> str:
        """Return a narrative reason for learning `name` after level 1."""
        return self.rng.choice(self.ideas.reasons).replace("{name}", name)

    def stack_added_picks(self, original: Character) -> None:
        """Make one +2 of two +1s, among the picks that `original` does not have."""
        character = self.character
        for level, choices in enumerate(character.levels or (), 1):
            kept_count = len(original.get_level(level).picks)
            character = character.replace_picks(
                level, choices.picks[:kept_count] + stack_picks(choices.picks[kept_count:])
            )
        career = evaluate_character(character, self.book)
        if len(career.problems) <= len(self.career.problems):  # overlapping slots may need the picks apart
            self.career = career
