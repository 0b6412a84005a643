"""Where in the builder a problem can be put right."""

from typing import NamedTuple

from honk.app.components.shop.picks import list_pick_ids
from honk.rules.career import Career
from honk.rules.locations import FieldLocation, LevelLocation, Location, PickLocation, SlotLocation


class Target(NamedTuple):
    """A step of the builder, the level to view there, and the id of an element on it."""

    step: str
    element_id: str
    level: int = 0


def get_slot_element_id(location: SlotLocation) -> str:
    """Return the id of a slot's card."""
    return f"slot-{location.payer}-{location.position}"


def get_pick_element_id(level: int, pick_id: str) -> str:
    """Return the id of a pick's row."""
    return f"pick-{level}-{pick_id}"


def find_target(location: Location | None, career: Career) -> Target | None:
    """Return the control for `location`, or None if it is on the honour page."""
    match location:
        case FieldLocation(field="attribute", name=name):
            return Target("basics", f"attribute-{name if name in career.book.attributes else 'unknown'}")
        case FieldLocation(field="vitality_roll"):
            return Target("basics", "attribute-vitality")
        case FieldLocation(field="class") | PickLocation(is_fixed=True):
            return Target("basics", "class")
        case SlotLocation():
            return Target("choices", get_slot_element_id(location))
        case PickLocation(level=level, position=position):
            picks = career.character.get_level(level).picks
            is_choice = level == 1 and picks[position].payer in ("class", "free")
            element_id = get_pick_element_id(level, list_pick_ids(picks)[position])
            return Target("choices", element_id) if is_choice else Target("spend", element_id, level)
        case LevelLocation(level=level, part=part):
            return Target("spend", "attempt" if part == "attempt" else "spend-level", level)
    return None
