"""The concept that a character is rolled for, which the builder and the generator share."""

from dataclasses import dataclass

from honk.app.state import ToolState


@dataclass(frozen=True, slots=True)
class ConceptFitState(ToolState):
    """Whether the sheet says how the character answers its concept, as it does just after a roll."""

    is_shown: bool = False


@dataclass(frozen=True, slots=True)
class StartState(ToolState):
    """The concept on the start screen: the player's own `words`, and the ticked `chips`."""

    words: str = ""
    chips: tuple[str, ...] = ()

    @property
    def concept(self) -> str:
        """The words and the chips as one concept."""
        return ", ".join(filter(None, [self.words.strip(), *(chip.lower() for chip in self.chips)]))
