"""Who rolls: a stored character, or a row of an encounter.

A `subject` is a character's storage key, "<encounter key>|<combatant id>", or "" for the open character.
"""

from dataclasses import replace
from typing import Any, NamedTuple

from honk.app.context import ActionContext
from honk.app.lookups import apply_fight_rules, find_character_keys, get_combatant, get_encounter, replace_combatant
from honk.app.results import Change
from honk.caching import memoize
from honk.errors import InputError
from honk.model.character import Character
from honk.model.encounter import Combatant
from honk.model.fields import get_field_specs
from honk.model.ids import create_id
from honk.model.limits import MAX_LOG_ENTRIES, MAX_NUMBER
from honk.model.play import LogEntry, Play, RollLog
from honk.model.record import Record
from honk.rulebook.book import Rulebook
from honk.rules.career import Career
from honk.rules.play.combat import start_round
from honk.rules.sheet import Sheet
from honk.views.sheet import get_sheet

MAX_CACHED_BUILDS = 128
LOG_ID_LENGTH = 6

_INITIAL_PLAY = Play()
# An edit of these leaves the sheet as it is, and so all that is memoized for it.
_UNEVALUATED_FIELDS = ("play", "weapons", "gear", "money", "notes", "sync")


class Actor(NamedTuple):
    """A subject's figures and play state. `encounter_key` and `combatant` are set for a row of an encounter."""

    name: str
    career: Career
    sheet: Sheet
    play: Play
    round: int
    subject: str
    character_key: str
    encounter_key: str = ""
    combatant: Combatant | None = None

    @property
    def book(self) -> Rulebook:
        """The rulebook that the actor's character embeds."""
        return self.career.book

    @property
    def character(self) -> Character:
        """The player's character, or the NPC's stat block."""
        return self.career.character


@memoize(MAX_CACHED_BUILDS)
def _create_build(**fields: Any) -> Character:
    return Character(**fields)


def _evaluate_build(context: ActionContext, character: Character, *, is_in_fight: bool) -> tuple[Career, Sheet]:
    names = (name for name in get_field_specs(Character) if name not in _UNEVALUATED_FIELDS)
    build = _create_build(**{name: getattr(character, name) for name in names})
    career = context.evaluate_career(apply_fight_rules(context, build) if is_in_fight else build)
    return career._replace(character=character), get_sheet(career, character.current_level)


def _load_character_actor(context: ActionContext, key: str, *, is_in_fight: bool = False) -> Actor:
    character = context.get_character(key)
    if character.is_honour_only:
        raise InputError(f"{character.display_name} is an honour record, which has no play sheet.")
    play = character.play or _INITIAL_PLAY
    return Actor(
        character.display_name,
        *_evaluate_build(context, character, is_in_fight=is_in_fight),
        play,
        play.round,
        key,
        key,
    )


def load_actor(context: ActionContext, subject: str = "") -> Actor:
    """Return the actor that `subject` names. Raises `InputError` if it is no longer stored."""
    encounter_key, separator, combatant_id = subject.partition("|")
    if not separator:
        return _load_character_actor(context, context.resolve_character_key(subject))
    encounter = get_encounter(context, encounter_key)
    combatant = get_combatant(encounter, combatant_id)
    if not (character_key := find_character_keys(context, [combatant.character]).get(combatant.character)):
        raise InputError("That combatant's character was deleted.")
    actor = _load_character_actor(context, character_key, is_in_fight=True)
    play = (combatant.play or _INITIAL_PLAY) if _has_own_play(combatant, actor.character) else actor.play
    return actor._replace(
        name=(actor.character.npc and combatant.name.strip()) or actor.name,
        # A stance that was chosen in another round has expired.
        play=play if play.round == encounter.round else start_round(play, encounter.round),
        round=encounter.round,
        subject=subject,
        encounter_key=encounter_key,
        combatant=combatant,
    )


def _has_own_play(combatant: Combatant, character: Character) -> bool:
    return combatant.play is not None or character.npc is not None


def append_log_entry(log: RollLog, entry: LogEntry | None) -> RollLog:
    """Return `log` with `entry`, if any, and without the oldest entries past `MAX_LOG_ENTRIES`."""
    return (*log, entry)[-MAX_LOG_ENTRIES:] if entry else log


def change_actor(
    context: ActionContext,
    actor: Actor,
    play: Play,
    log_entry: LogEntry | None,
    label: str,
    *,
    field: str = "",
    initiative: int | None = None,
) -> Change:
    """Return the change that stores `play` for `actor`, and logs `log_entry` with its id, time, round and stance.

    `initiative`, if given, is stored in the encounter row of `actor`.
    """
    entry = log_entry and replace(
        log_entry, id=create_id(context.rng, LOG_ID_LENGTH), time=context.now, round=play.round, stance=play.stance
    )
    writes: dict[str, Record] = {}
    has_own_play = bool(actor.combatant and _has_own_play(actor.combatant, actor.character))
    if not has_own_play:
        character = replace(actor.character, play=replace(play, log=append_log_entry(play.log, entry)))
        writes[actor.character_key] = context.update_record(actor.character_key, character)
    if combatant := actor.combatant:
        encounter = get_encounter(context, actor.encounter_key)
        if has_own_play:
            combatant = replace(combatant, play=play)
        if initiative is not None:
            combatant = replace(combatant, initiative=max(-MAX_NUMBER, min(initiative, MAX_NUMBER)))
        log = append_log_entry(encounter.log, entry and replace(entry, actor=actor.name))
        writes[actor.encounter_key] = context.update_record(
            actor.encounter_key, replace(replace_combatant(encounter, combatant), log=log)
        )
    return Change(label, writes, field)
