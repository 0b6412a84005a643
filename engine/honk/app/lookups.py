"""Finding encounters, their rows, and the characters that those refer to."""

from collections.abc import Container
from dataclasses import replace

from honk.app.context import ActionContext
from honk.caching import memoize
from honk.errors import InputError
from honk.model.character import Character
from honk.model.encounter import Combatant, Encounter
from honk.model.kinds import CHARACTER
from honk.rulebook.book import Rulebook
from honk.rulebook.embedded_packs import embed_packs
from honk.rules.career import Career


def get_encounter(context: ActionContext, key: str = "") -> Encounter:
    """Return the encounter at `key`, by default the open one. Raises `InputError` if it was deleted."""
    return context.store.get_document(key or context.selection.encounter, Encounter)


def get_combatant(encounter: Encounter, combatant_id: str) -> Combatant:
    """Return the row with `combatant_id`. Raises `InputError` if it was removed."""
    for combatant in encounter.combatants:
        if combatant.id == combatant_id:
            return combatant
    raise InputError("That combatant is no longer in the encounter.")


def replace_combatant(encounter: Encounter, combatant: Combatant) -> Encounter:
    """Return `encounter` with `combatant` in place of the row that has its id."""
    combatants = tuple(combatant if other.id == combatant.id else other for other in encounter.combatants)
    return replace(encounter, combatants=combatants)


def find_character_keys(context: ActionContext, character_ids: Container[str]) -> dict[str, str]:
    """Return the storage key for each of `character_ids`, except those that are missing or in the bin."""
    summaries = reversed(context.store.list_summaries(CHARACTER).items())  # the oldest holder of an id counts
    return {summary.id: key for key, summary in summaries if summary.id in character_ids and not summary.is_binned}


def load_characters(context: ActionContext, encounter: Encounter) -> dict[str, tuple[str, Character]]:
    """Return the storage key and the character for each character id in `encounter`, except deleted ones."""
    characters = {}
    for character_id, key in find_character_keys(context, {row.character for row in encounter.combatants}).items():
        if character := context.store.find_document(key, Character):
            characters[character_id] = key, character
    return characters


@memoize(128)
def _apply_campaign_rules(character: Character, base: Rulebook, book: Rulebook) -> Character:
    if embed_packs(character, book).packs == character.packs:
        return character
    from honk.sync.rule_updates import compute_rule_update  # most characters have their campaign's rules

    update = compute_rule_update(character, base, book, keep_foreign=False)
    return update.character if update else character


def apply_fight_rules(context: ActionContext, character: Character) -> Character:
    """Return `character` with the packs of the campaign being run, by which every row of a fight rolls."""
    return _apply_campaign_rules(character, context.site.base, context.get_library(context.run_campaign).book)


def evaluate_combatant(context: ActionContext, character: Character) -> Career:
    """Return `character` evaluated by the rules of `apply_fight_rules`."""
    return context.evaluate_career(apply_fight_rules(context, character))
