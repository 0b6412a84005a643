"""The Encounters page: the open encounter or the lists, and its dialogs."""

from itertools import takewhile
from typing import NamedTuple

from markupsafe import Markup

from honk.app.components.roll.log_view import render_log_entry
from honk.app.context import ActionContext
from honk.app.lookups import evaluate_combatant, get_encounter, load_characters
from honk.app.navigation import list_gm_sections
from honk.app.results import DialogView, PageView
from honk.app.roster import list_player_summaries
from honk.app.tools.encounters.list_view import render_lists
from honk.app.tools.encounters.records import find_open_encounter, list_npc_summaries
from honk.app.tools.encounters.row_view import get_row_name, get_row_play, render_open_row, render_row
from honk.app.tools.encounters.state import AddDialog, LogDialog, NpcForm, OpenRow
from honk.app.tools.encounters.turn_order import order_combatants
from honk.caching import memoize
from honk.formats.records import RecordSummary
from honk.model.encounter import Combatant, Encounter
from honk.model.play import LogEntry
from honk.rulebook.book import Rulebook
from honk.rules.career import Career
from honk.text import matches_query
from honk.views.controls import Action, MenuItem
from honk.views.render import render_template

RECENT_ROLL_COUNT = 3
MAX_CANDIDATE_COUNT = 30
_DEFAULT_FORM = NpcForm()


class NpcFormView(NamedTuple):
    """The view model of `encounters/npc-form.html`."""

    class_names: list[str]
    levels: list[tuple[int, int]]
    budgets: dict[str, int]
    values: NpcForm


class FightView(NamedTuple):
    """The view model of `encounters/fight.html`."""

    key: str
    encounter: Encounter
    rows: Markup
    acting_name: str
    needs_initiative: bool
    is_party_absent: bool
    recent_rolls: list[Markup]


class Candidate(NamedTuple):
    """A character that can be added, with the number of rows that it has already."""

    key: str
    name: str
    description: str
    row_count: int


class AddView(NamedTuple):
    """The view model of `encounters/add.html`."""

    query: str
    players: list[Candidate]
    npcs: list[Candidate]
    hidden_count: int


@memoize(4)
def _render_npc_form(book: Rulebook, values: NpcForm) -> Markup:
    class_names = [character_class.name for character_class in book.classes.values()]
    view = NpcFormView(class_names, [(level, level) for level in book.levels], book.numbers["npc_budgets"], values)
    return render_template("encounters/npc-form.html", view=view)


def _is_party_absent(context: ActionContext, encounter: Encounter) -> bool:
    """Return whether `encounter` has no player yet, and the campaign has someone to add."""
    summaries = list_player_summaries(context).values()
    return all(row.play for row in encounter.combatants) and any(not summary.is_honour_only for summary in summaries)


def _find_last_roll(encounter: Encounter, row: Combatant, career: Career) -> LogEntry | None:
    """Return the row's latest roll of this round. On a phone the log is below all of the rows."""
    name = get_row_name(row, career)
    entries = takewhile(lambda entry: entry.round == encounter.round, reversed(encounter.log))
    return next((entry for entry in entries if entry.dice and entry.actor == name), None)


def _render_fight(context: ActionContext, encounter: Encounter, npc_form: Markup) -> Markup:
    key = context.selection.encounter
    characters = load_characters(context, encounter)
    careers = {
        character_id: evaluate_combatant(context, character) for character_id, (_, character) in characters.items()
    }
    open_id = context.get_state(OpenRow).combatant_id
    rows, acting_name = [], ""
    for row in order_combatants(encounter):
        career, is_acting = careers.get(row.character), row.id == encounter.turn
        play = get_row_play(row, career) if career else None
        shows_stance = bool(play and play.stance and play.round == encounter.round)  # a stance lasts one round
        if career and row.id == open_id:
            character_key, last_roll = characters[row.character][0], _find_last_roll(encounter, row, career)
            rows.append(render_open_row(key, row, career, is_acting, shows_stance, character_key, last_roll))
        else:
            rows.append(render_row(key, row, career, is_acting, shows_stance))
        if is_acting:
            acting_name = get_row_name(row, career) if career else row.name
    view = FightView(
        key=key,
        encounter=encounter,
        rows=Markup("".join(rows)),
        acting_name=acting_name,
        needs_initiative=any(row.initiative is None and row.character in careers for row in encounter.combatants),
        is_party_absent=_is_party_absent(context, encounter),
        recent_rolls=[render_log_entry(entry) for entry in reversed(encounter.log[-RECENT_ROLL_COUNT:])],
    )
    return render_template("encounters/fight.html", view=view, npc_form=npc_form)


def _list_fight_menu(context: ActionContext, key: str) -> list[MenuItem]:
    moves = [
        MenuItem(f"Move to {entry.name}", Action("campaign.move_encounter", {"key": key, "reference": entry.reference}))
        for entry in context.campaigns.list_entries()
        if entry.is_run and entry.reference != context.campaign.reference
    ]
    return [
        MenuItem("Roll initiative again", Action("encounters.roll_initiative", {"for_all": True}), "dice-multiple"),
        MenuItem("Reset", Action("encounters.reset"), "history"),
        MenuItem("Duplicate", Action("encounters.duplicate", {"key": key}), "content-copy"),
        MenuItem("Print stat blocks", Action("encounters.print_encounter"), "printer-outline"),
        *moves,
        MenuItem("Versions", Action("roster.open_versions", {"key": key}), "history"),
        MenuItem("Delete", Action("roster.delete", {"key": key}), "delete-outline"),
    ]


def render_page(context: ActionContext) -> PageView:
    """Return the open encounter, or with none the saved encounters and stat blocks."""
    key, sections = context.selection.encounter, list_gm_sections(context)
    values = context.get_state(NpcForm)
    npc_form = _render_npc_form(context.book, _DEFAULT_FORM if values == _DEFAULT_FORM else values)
    if encounter := find_open_encounter(context):
        return PageView(
            "Encounters", _render_fight(context, encounter, npc_form), _list_fight_menu(context, key), sections
        )
    return PageView("Encounters", render_lists(context, npc_form), sections=sections)


def render_add_dialog(context: ActionContext, dialog: AddDialog) -> DialogView:
    """Return the players' characters and saved NPCs that can join the open encounter."""
    character_ids = [row.character for row in get_encounter(context).combatants]

    def list_candidates(summaries: dict[str, RecordSummary]) -> list[Candidate]:
        return [
            Candidate(key, summary.name.strip() or "Unnamed", summary.class_name, character_ids.count(summary.id))
            for key, summary in summaries.items()
            if not summary.is_honour_only and matches_query(dialog.query, f"{summary.name} {summary.class_name}")
        ]

    players, npcs = list_candidates(list_player_summaries(context)), list_candidates(list_npc_summaries(context))
    view = AddView(
        query=dialog.query,
        players=players[:MAX_CANDIDATE_COUNT],
        npcs=npcs[:MAX_CANDIDATE_COUNT],
        hidden_count=len(players[MAX_CANDIDATE_COUNT:]) + len(npcs[MAX_CANDIDATE_COUNT:]),
    )
    return DialogView("Add to the encounter", render_template("encounters/add.html", view=view))


def render_log_dialog(context: ActionContext, dialog: LogDialog) -> DialogView:
    """Return all of the open encounter's rolls, newest first."""
    entries = [render_log_entry(entry) for entry in reversed(get_encounter(context).log)]
    return DialogView("Log", render_template("encounters/log.html", entries=entries))
