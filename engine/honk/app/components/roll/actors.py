"""Who rolls: a stored character, or a row of an encounter.

A `subject` is a character's storage key, "<encounter key>|<combatant id>", or "" for the open character.
"""

from dataclasses import replace
from typing import NamedTuple

from honk.app.context import ActionContext
from honk.app.results import Change
from honk.errors import InputError
from honk.model.character import Character
from honk.model.encounter import Combatant, Encounter
from honk.model.ids import create_id
from honk.model.kinds import CHARACTER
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
# Each value holds its career, and so the objects whose ids are in its key.
_evaluated_builds: dict[tuple[object, ...], tuple[Career, Sheet]] = {}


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


def _evaluate_build(context: ActionContext, character: Character) -> tuple[Career, Sheet]:
    """Return the career and sheet of `character`. The sheet keeps its identity until a field of the build changes."""
    parts = (context.site.base, character.levels, character.attributes, character.packs, character.honour)
    key = (*map(id, parts), character.class_name, character.level, character.npc, character.vitality_roll)
    if not (evaluated := _evaluated_builds.pop(key, None)):
        career = context.evaluate_career(character)
        evaluated = career, get_sheet(career, character.current_level)
    _evaluated_builds[key] = evaluated
    if len(_evaluated_builds) > MAX_CACHED_BUILDS:
        del _evaluated_builds[next(iter(_evaluated_builds))]
    career, sheet = evaluated
    return career if career.character is character else career._replace(character=character), sheet


def _load_character_actor(context: ActionContext, key: str) -> Actor:
    character = context.get_character(key)
    if character.is_honour_only:
        raise InputError(f"{character.display_name} is an honour record, which has no play sheet.")
    play = character.play or _INITIAL_PLAY
    return Actor(character.display_name, *_evaluate_build(context, character), play, play.round, key, key)


def find_character_key(context: ActionContext, character_id: str) -> str:
    """Return the storage key of the character with `character_id`, or "" if it is missing or in the bin."""
    summaries = context.store.list_summaries(CHARACTER).items()
    return next((key for key, summary in summaries if summary.id == character_id and not summary.is_binned), "")


def load_actor(context: ActionContext, subject: str = "") -> Actor:
    """Return the actor that `subject` names. Raises `InputError` if it is no longer stored."""
    encounter_key, separator, combatant_id = subject.partition("|")
    if not separator:
        return _load_character_actor(context, context.resolve_character_key(subject))
    encounter = context.store.get_document(encounter_key, Encounter)
    combatant = next((row for row in encounter.combatants if row.id == combatant_id), None)
    if not combatant or not (character_key := find_character_key(context, combatant.character)):
        raise InputError("That combatant is no longer in the encounter, or its character was deleted.")
    actor = _load_character_actor(context, character_key)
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
        encounter = context.store.get_document(actor.encounter_key, Encounter)
        if has_own_play:
            combatant = replace(combatant, play=play)
        if initiative is not None:
            combatant = replace(combatant, initiative=max(-MAX_NUMBER, min(initiative, MAX_NUMBER)))
        rows = tuple(combatant if row.id == combatant.id else row for row in encounter.combatants)
        log = append_log_entry(encounter.log, entry and replace(entry, actor=actor.name))
        writes[actor.encounter_key] = context.update_record(
            actor.encounter_key, replace(encounter, combatants=rows, log=log)
        )
    return Change(label, writes, field)
