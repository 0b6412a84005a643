"""A campaign: one table's packs, classes and switches."""

from dataclasses import dataclass
from typing import Annotated, Literal

from honk.model.limits import Id, Label, Length, Name, Positive, Prose, Serial
from honk.model.merging import NO_SYNC_STATE, Merge, Sync

HonourRule = Literal["on", "off", "only"]


@dataclass(frozen=True, slots=True)
class CampaignPack:
    """The pack with this `id`. Of two packs that set one thing, the one with the higher `priority` counts.

    A pack that the GM has deleted `is_withdrawn`, so that the players' copies go out of force too.
    """

    id: Annotated[Id, Merge.LATEST]
    priority: Annotated[Serial, Merge.LATEST] = 0
    is_withdrawn: Annotated[bool, Label("Withdrawn"), Merge.LATEST] = False


@dataclass(frozen=True, slots=True)
class Campaign:
    """A campaign. With `honour` "only" it is a group of honour records, as for Torg."""

    honk: Annotated[Positive, Merge.NONE]
    id: Annotated[Id, Merge.NONE] = ""
    name: Annotated[Name, Merge.REGISTER] = ""
    pitch: Annotated[Prose, Merge.TEXT] = ""
    packs: Annotated[tuple[CampaignPack, ...], Length(1_000), Merge.MAP] = ()
    hidden_classes: Annotated[tuple[Name, ...], Length(1_000), Label("Class not on offer"), Merge.SET] = ()
    honour: Annotated[HonourRule, Label("The honour rule"), Merge.REGISTER] = "on"
    sync: Sync = NO_SYNC_STATE
