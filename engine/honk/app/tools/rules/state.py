"""The rule dialog's state."""

from dataclasses import dataclass

from honk.app.state import DialogState


@dataclass(frozen=True, slots=True)
class RuleDialog(DialogState):
    """`topic` is a rule's id, or a gloss's kind and key, as in "skill:stealth". A `query` is shown in its place."""

    topic: str = ""
    query: str = ""
