"""The table of the Encounters page's actions."""

from honk.app.registry import ToolSpec
from honk.app.tools.encounters import fight_actions, list_actions, prepare_actions
from honk.app.tools.encounters.state import AddDialog, LogDialog
from honk.app.tools.encounters.view import render_add_dialog, render_log_dialog, render_page

SPEC = ToolSpec(
    actions={
        "create": prepare_actions.create_encounter,
        "duplicate": prepare_actions.duplicate_encounter,
        "open": prepare_actions.open_encounter,
        "rename": prepare_actions.rename_encounter,
        "rename_row": prepare_actions.rename_row,
        "create_npcs": prepare_actions.create_npcs,
        "add_character": prepare_actions.add_character,
        "add_party": prepare_actions.add_party,
        "open_add": prepare_actions.open_add_dialog,
        "toggle_row": fight_actions.toggle_row,
        "set_initiative": fight_actions.set_initiative,
        "roll_initiative": fight_actions.roll_initiative,
        "advance_turn": fight_actions.advance_turn,
        "give_turn": fight_actions.give_turn,
        "remove_row": fight_actions.remove_row,
        "reset": fight_actions.reset_fight,
        "open_log": fight_actions.open_log,
        "search": list_actions.search_stat_blocks,
        "show_more": list_actions.show_more,
        "print_listed": list_actions.print_listed,
        "print_encounter": list_actions.print_encounter,
    },
    pages={"encounters": render_page},
    dialogs={AddDialog: render_add_dialog, LogDialog: render_log_dialog},
)
