"""The kinds of stored document. Storage, the bin, Versions, backups, sharing and import read this table."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from honk.model.campaign import Campaign
from honk.model.character import Character
from honk.model.encounter import Encounter
from honk.model.pack import Pack

type Document = Character | Pack | Encounter | Campaign


class SummaryDetails(NamedTuple):
    """What lists show of a document besides its name."""

    player: str = ""
    class_name: str = ""
    is_npc: bool = False
    is_honour_only: bool = False
    campaign: str = ""


class DocumentKind(NamedTuple):
    """One kind of document.

    Attributes:
        name: The prefix of its storage keys and links, and its field in a stored record.
        model: Its model class, whose annotations say how each field merges.
        noun: What the page calls it.
        describe: Returns a line that tells a document from others of its name.
        summarize: Returns what is stored beside a document, for lists.
        get_link_page: Returns the page that a document's link opens. None if the kind has no link.
        file_syntax: The syntax of its file. None if it travels only in backups.
    """

    name: str
    model: type[Document]
    noun: str
    describe: Callable[[Any], str]
    summarize: Callable[[Any], SummaryDetails] = lambda _: SummaryDetails()
    get_link_page: Callable[[Any], str] | None = None
    file_syntax: Literal["json", "toml"] | None = None


def _describe_character(character: Character) -> str:
    if character.is_honour_only:
        return "Honour record"
    return f"{character.class_name.strip() or 'Classless'}, level {character.current_level}"


def _summarize_character(character: Character) -> SummaryDetails:
    is_npc = character.npc is not None
    return SummaryDetails(character.player, character.class_name, is_npc, character.is_honour_only, character.campaign)


def _describe_encounter(encounter: Encounter) -> str:
    return f"Encounter, round {encounter.round}" if encounter.round else "Encounter"


CHARACTER = DocumentKind(
    name="character",
    model=Character,
    noun="character",
    describe=_describe_character,
    summarize=_summarize_character,
    get_link_page=lambda character: "honour" if character.is_honour_only else "build",
    file_syntax="json",
)
PACK = DocumentKind(
    name="pack",
    model=Pack,
    noun="pack",
    describe=lambda _: "Pack",
    get_link_page=lambda _: "house-rules",
    file_syntax="toml",
)
ENCOUNTER = DocumentKind(
    name="encounter",
    model=Encounter,
    noun="encounter",
    describe=_describe_encounter,
    summarize=lambda encounter: SummaryDetails(campaign=encounter.campaign),
)
CAMPAIGN = DocumentKind(name="campaign", model=Campaign, noun="campaign", describe=lambda _: "Campaign")

DOCUMENT_KINDS = {kind.name: kind for kind in (CHARACTER, PACK, ENCOUNTER, CAMPAIGN)}


def get_kind(model_class: type) -> DocumentKind:
    """Return the kind whose model is `model_class`."""
    return next(kind for kind in DOCUMENT_KINDS.values() if kind.model is model_class)
