"""One combatant's row, and the stat block that it opens into."""

from typing import NamedTuple

from markupsafe import Markup

from honk.app.components.roll.log_view import render_log_entry
from honk.app.components.roll.stat_rolls import create_roll_action
from honk.app.tools.encounters.list_view import format_copied_text
from honk.caching import memoize
from honk.model.encounter import Combatant
from honk.model.limits import MAX_COMBATANTS
from honk.model.play import LogEntry, Play, Stance
from honk.rules.career import Career
from honk.rules.play.combat import STANCES
from honk.rules.play.pools import compute_remaining_vitality, get_remaining_points
from honk.views.controls import Action
from honk.views.emblems import get_character_emblem
from honk.views.render import render_template
from honk.views.sheet import get_sheet
from honk.views.stat_block import StatBlock, StatItem, StatLine, build_stat_block

_INITIAL_PLAY = Play()


class RowStat(NamedTuple):
    """An entry of a stat block, and the action that rolls it, if any."""

    item: StatItem
    action: Action | None


class RowLine(NamedTuple):
    """A labelled line of a stat block."""

    label: str
    stats: list[RowStat]


class RowDetail(NamedTuple):
    """What an open row shows besides its figures."""

    block: StatBlock
    attributes: list[RowStat]
    combat_lines: list[RowLine]
    other_lines: list[RowLine]
    combat_rolls: list[tuple[str, str]]
    character_key: str
    encounter_key: str
    typed_name: str
    copied_text: str
    last_roll: Markup


class RowView(NamedTuple):
    """The view model of `encounters/row.html`. `vitality` and `combat_pool` are a remaining and a full value."""

    id: str
    subject: str
    name: str
    initiative: int | None
    is_npc: bool
    is_acting: bool
    is_missing: bool = False
    colour: str = "slate"
    vitality: tuple[int, int] | None = None
    is_down: bool = False
    combat_pool: tuple[int, int] | None = None
    stances: tuple[Stance, ...] = ()
    stance: Stance | None = None
    conditions: str = ""
    detail: RowDetail | None = None


def get_row_play(combatant: Combatant, career: Career) -> Play:
    """Return an NPC row's own play state, or that of a player's character."""
    return combatant.play or career.character.play or _INITIAL_PLAY


def get_row_name(combatant: Combatant, career: Career) -> str:
    """Return an NPC row's own name. A player's row follows the character's."""
    return (combatant.name.strip() if combatant.play else "") or career.character.display_name


def _build_row_view(
    encounter_key: str, combatant: Combatant, career: Career | None, is_acting: bool, shows_stance: bool
) -> RowView:
    view = RowView(
        id=combatant.id,
        subject=f"{encounter_key}|{combatant.id}",
        name=combatant.name.strip() or "Unnamed",
        initiative=combatant.initiative,
        is_npc=combatant.play is not None,
        is_acting=is_acting,
    )
    if not career or career.character.is_honour_only:
        return view._replace(is_missing=True)
    character, play = career.character, get_row_play(combatant, career)
    sheet = get_sheet(career, character.current_level)
    vitality = (
        (compute_remaining_vitality(play, sheet.vitality).value, sheet.vitality.value) if sheet.vitality else None
    )
    pool = sheet.pools.get("combat")
    return view._replace(
        name=get_row_name(combatant, career),
        colour=get_character_emblem(career).colour,
        vitality=vitality,
        is_down=bool(vitality and vitality[0] <= 0),
        combat_pool=(get_remaining_points(play, pool), pool.size.value) if pool else None,
        stances=STANCES if sheet.combat_pool and sheet.combat_pool.is_flexible else (),
        stance=play.stance if shows_stance else None,
        conditions=play.conditions,
    )


def _list_row_stats(items: list[StatItem], subject: str) -> list[RowStat]:
    return [RowStat(item, create_roll_action(item.roll, subject) if item.roll else None) for item in items]


def _build_row_line(line: StatLine, subject: str) -> RowLine:
    return RowLine(line.label, _list_row_stats(line.items, subject))


@memoize(4 * MAX_COMBATANTS)
def render_row(
    encounter_key: str, combatant: Combatant, career: Career | None, is_acting: bool, shows_stance: bool
) -> Markup:
    """Return a closed row. `encounter_key` must be interned. `career` is None if the character was deleted."""
    return render_template(
        "encounters/row.html", row=_build_row_view(encounter_key, combatant, career, is_acting, shows_stance)
    )


@memoize(8)
def render_open_row(
    encounter_key: str,
    combatant: Combatant,
    career: Career,
    is_acting: bool,
    shows_stance: bool,
    character_key: str,
    last_roll: LogEntry | None,
) -> Markup:
    """Return a row with its stat block, in which everything rolls. The keys must be interned."""
    block = build_stat_block(career, career.character.current_level, get_row_play(combatant, career))
    row = _build_row_view(encounter_key, combatant, career, is_acting, shows_stance)
    detail = RowDetail(
        block=block,
        attributes=_list_row_stats(block.attributes, row.subject),
        combat_lines=[_build_row_line(line, row.subject) for line in block.lines if line.is_for_combat],
        other_lines=[_build_row_line(line, row.subject) for line in block.lines if not line.is_for_combat],
        combat_rolls=[(roll.id, roll.name) for roll in career.book.combat_rolls.values()],
        character_key=character_key,
        encounter_key=encounter_key,
        typed_name=combatant.name,
        copied_text=format_copied_text(career),
        last_roll=render_log_entry(last_roll) if last_roll else Markup(),
    )
    return render_template("encounters/row.html", row=row._replace(detail=detail))
