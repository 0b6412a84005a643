"""The share dialogs. Each names what it shares, so that its link is always made from what is stored."""

from dataclasses import dataclass

from honk.app.state import DialogState


@dataclass(frozen=True, slots=True)
class ShareRecordDialog(DialogState):
    """A character, an honour record or a pack. With `is_whole`, the link also has the roll log and the portrait."""

    key: str
    is_whole: bool = False


@dataclass(frozen=True, slots=True)
class ShareClassDialog(DialogState):
    """The class called `name`, with what it depends on."""

    name: str


@dataclass(frozen=True, slots=True)
class ShareCampaignDialog(DialogState):
    """The invitation to the campaign being run."""


@dataclass(frozen=True, slots=True)
class ShareAwardsDialog(DialogState):
    """What the characters at `keys` were awarded for `adventure`."""

    keys: tuple[str, ...]
    adventure: str
