"""What a tab remembers between actions. Each piece of state has an owner, and ends with it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, NamedTuple


class ToolState:
    """The base of a tool's frozen state dataclass, which must have a default for every field.

    State with `lifetime` "page" ends when the page or the open character changes. State with "tab" lasts until
    its tool replaces it, and survives a reload, so its fields must be types that cattrs can convert.
    """

    __slots__ = ()
    lifetime: ClassVar[Literal["page", "tab"]] = "page"


class DialogState:
    """The base of a dialog's frozen state dataclass. It ends when the dialog closes."""

    __slots__ = ()
    clears_hash: ClassVar[bool] = False  # whether closing it also takes the link out of the page's address


@dataclass(frozen=True, slots=True)
class Selection:
    """What is open in a tab: storage keys, the builder's step and a campaign's reference. It survives a reload.

    `character` may be the key of a new character, which is not stored until it is edited.
    """

    character: str = ""
    is_character_new: bool = True
    step: str = ""
    campaign: str = ""
    encounter: str = ""
    pack: str = ""


class TabState(NamedTuple):
    """All of a tab's state. `saved_states` has the plain data of "tab" states whose tools are not loaded yet."""

    selection: Selection = Selection()
    states: Mapping[type, ToolState] = {}
    dialog: DialogState | None = None
    saved_states: Mapping[str, Any] = {}

    def drop_page_states(self) -> TabState:
        """Return the state that outlives a page or an open character."""
        states = {state_type: state for state_type, state in self.states.items() if state.lifetime == "tab"}
        return self._replace(states=states, dialog=None)
