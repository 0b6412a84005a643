"""The actions that open the rolls of a stat block."""

from honk.rules.play.checks import CheckSubject
from honk.views.controls import Action
from honk.views.stat_block import SpellRoll, StatRoll, TalentRoll, WeaponRoll


def create_roll_action(roll: StatRoll, subject: str) -> Action:
    """Return the action that opens the dialog of `roll` for the actor that `subject` names."""
    match roll:
        case CheckSubject(attribute, skill, specialty):
            return Action(
                "roll.open_check", {"subject": subject, "attribute": attribute, "skill": skill, "specialty": specialty}
            )
        case WeaponRoll(roll_id, item_name):
            return Action("roll.open_combat", {"subject": subject, "roll": roll_id, "item": item_name})
        case TalentRoll(talent_key, action_key):
            return Action("roll.open_action", {"subject": subject, "talent": talent_key, "action": action_key})
        case SpellRoll(spell_key):
            return Action("roll.open_spell", {"subject": subject, "spell": spell_key})
