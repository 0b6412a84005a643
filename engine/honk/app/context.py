"""What an action or a view may read."""

from dataclasses import replace
from functools import cached_property
from random import Random
from typing import cast

from honk.app.campaigns import CampaignEntry, CampaignIndex
from honk.app.library import Library, Site, build_library, offer_classes
from honk.app.protocol import Request
from honk.app.results import Change
from honk.app.state import Selection, TabState, ToolState
from honk.app.storage.replicas import get_author
from honk.app.storage.store import Store
from honk.caching import memoize
from honk.errors import InputError
from honk.formats.convert import structure_data
from honk.model.character import Character
from honk.model.honour import HonourRecord
from honk.model.ids import compute_digest, create_id
from honk.model.kinds import CHARACTER, Document, DocumentKind
from honk.model.limits import FORMAT_VERSION
from honk.model.record import Record
from honk.rulebook.book import Rulebook
from honk.rulebook.embedded_packs import embed_packs
from honk.rulebook.overlay import overlay_packs
from honk.rules.career import Career, evaluate_character
from honk.sync.stamping import Author

CHARACTER_PAGES = ("build", "play", "honour")
GM_PAGES = ("party", "encounters", "house-rules", "designer", "gm-screen")


class TextConflictError(Exception):
    """Typed `text` was based on a value of the field `label` that another tab has since changed."""

    def __init__(self, label: str, text: str) -> None:
        self.label, self.text = label, text


@memoize(128)
def evaluate_by_own_packs(character: Character, base: Rulebook) -> Career:
    """Evaluate `character` by the packs that it embeds, so that it has one result on every page."""
    return evaluate_character(character, overlay_packs(base, character.packs))


def _create_blank_character(book: Rulebook, is_honour_only: bool) -> Character:
    blank = Character(FORMAT_VERSION, honour=HonourRecord()) if is_honour_only else Character(FORMAT_VERSION, levels=())
    return embed_packs(blank, book)


class ActionContext:
    """A read-only view of the tab for one action or one render. An action changes things only by its result."""

    def __init__(self, site: Site, store: Store, tab: TabState, request: Request, rng: Random) -> None:
        self.site, self.store, self.tab, self.request, self.rng = site, store, tab, request, rng
        self.now, self.page, self.browser = request.now, request.page, request.browser
        self.selection = tab.selection
        self._created_key_count = 0

    def get_state[S: ToolState](self, state_type: type[S]) -> S:
        """Return the tab's state of this type, or its default."""
        if state := self.tab.states.get(state_type):
            return cast("S", state)
        if (data := self.tab.saved_states.get(state_type.__name__)) is not None:
            try:
                return structure_data(data, state_type)
            except InputError:
                pass  # saved by another version of the tool
        return state_type()

    @cached_property
    def campaigns(self) -> CampaignIndex:
        """The campaigns of this browser."""
        return CampaignIndex(self.store)

    @cached_property
    def active_campaign(self) -> CampaignEntry:
        """The campaign that was last chosen, which a new character joins."""
        return self.campaigns.get_active_entry(self.selection.campaign)

    @cached_property
    def run_campaign(self) -> CampaignEntry:
        """The campaign on the GM's pages: the active one, unless the user only plays in that."""
        return self.campaigns.get_active_entry(self.selection.campaign, must_run=True)

    def get_campaign(self, key: str) -> CampaignEntry:
        """Return the campaign of the character or encounter at `key`, or the active one if that is not stored."""
        summary = self.store.get_summary(key)
        return self.campaigns.get_owner(summary) if summary else self.active_campaign

    @cached_property
    def campaign(self) -> CampaignEntry:
        """The campaign of what is open on this page."""
        if self.page in CHARACTER_PAGES:
            return self.get_campaign(self.character_key)
        return self.run_campaign if self.page in GM_PAGES else self.active_campaign

    def get_library(self, entry: CampaignEntry) -> Library:
        """Return the site's packs and those of the campaign of `entry`."""
        return build_library(self.site, tuple(self.campaigns.get_packs(self.campaigns.list_pack_keys(entry)).items()))

    def find_offered_book(self, key: str) -> Rulebook | None:
        """Return the rules of the campaign of the character at `key`, or None if this browser has none of them.

        If the campaign itself is not here, they are this browser's copies of the packs that the character embeds.
        """
        summary, entry = self.store.get_summary(key), self.get_campaign(key)
        if not (summary and summary.campaign) or self.campaigns.has_id(summary.campaign):
            return None if entry.record.metadata.binned else self.get_library(entry).book
        embedded_ids = {pack.id for pack in self.get_character(key).packs}
        packs = tuple(item for item in self.get_library(entry).packs.items() if item[1].id in embedded_ids)
        return build_library(self.site, packs).book if packs else None

    @cached_property
    def library(self) -> Library:
        """The site's packs and those of the page's campaign."""
        return self.get_library(self.campaign)

    @property
    def offered_book(self) -> Rulebook:
        """`book`, with only the classes that the page's campaign offers."""
        return offer_classes(self.book, self.campaign.document.hidden_classes)

    @property
    def book(self) -> Rulebook:
        """The rules of the page's campaign. A character is evaluated by its own: see `evaluate_career`."""
        return self.library.book

    def evaluate_career(self, character: Character) -> Career:
        """Return `character` evaluated by the packs that it embeds."""
        return evaluate_by_own_packs(character, self.site.base)

    def create_key(self, kind: DocumentKind) -> str:
        """Return a new storage key, which sorts after all that were made before it."""
        self._created_key_count += 1
        return f"{kind.name}:{self.now:013}-{self._created_key_count:04}-{create_id(self.rng, 6)}"

    def resolve_character_key(self, key: str = "") -> str:
        """Return `key`, or for "" that of the open character. A tab's first new character is named after the tab."""
        return key or self.selection.character or f"character:{self.request.tab}"

    @property
    def character_key(self) -> str:
        """The storage key of the open character, which may not be stored yet."""
        return self.resolve_character_key()

    @property
    def has_character(self) -> bool:
        """Whether the open character is stored, readable and outside the bin."""
        return self.store.find_document(self.character_key, Character) is not None

    def get_character(self, key: str = "") -> Character:
        """Return the character at `key`, by default the open one. A new one is blank until its first edit."""
        key = self.resolve_character_key(key)
        if not self.store.get_record(key) and not self.store.has_key(key) and self._is_new_key(key):
            return _create_blank_character(self.book, self.page == "honour")
        return self.store.get_document(key, Character)

    def _is_new_key(self, key: str) -> bool:
        if key == self.character_key:
            return self.selection.is_character_new
        return key == f"character:{self.request.tab}"

    @property
    def character(self) -> Character:
        """The open character."""
        return self.get_character()

    @property
    def career(self) -> Career:
        """The open character, evaluated."""
        return self.evaluate_career(self.character)

    def get_record(self, key: str) -> Record:
        """Return the record at `key`. Raises `InputError` if it is missing or damaged."""
        if record := self.store.get_record(key):
            return record
        raise InputError("That is no longer in this browser.")

    def update_record(self, key: str, document: Document) -> Record:
        """Return the record at `key` with `document` in it, or a new record."""
        record = self.store.get_record(key)
        if not record:
            return Record(document)
        is_gm_edit = self.is_gm_page and record.kind is CHARACTER and record.metadata.received
        return replace(record.replace_metadata(is_gm_copy=True) if is_gm_edit else record, document=document)

    @property
    def is_gm_page(self) -> bool:
        """Whether the page is one on which a GM handles the players' characters."""
        return self.page in ("party", "encounters")

    def get_author(self, key: str, document_id: str) -> Author:
        """Return the author of this action's edit to the document with `document_id` at `key`."""
        return get_author(self.store, self.request, key, document_id)

    def change_character(
        self, character: Character, label: str, *, key: str = "", field: str = "", is_milestone: bool = False
    ) -> Change:
        """Return the change that stores `character` at `key`, by default as the open one."""
        key = self.resolve_character_key(key)
        return Change(label, {key: self.update_record(key, character)}, field, is_milestone)

    def select_character(self, key: str = "", step: str = "", campaign: str | None = None) -> Selection:
        """Return the selection with the character at `key` open, or for "" a new one.

        The campaign called `campaign`, by default a stored character's own, becomes the active one.
        """
        if campaign is None:
            summary = self.store.get_summary(key)
            campaign = self.campaigns.get_reference(summary) if summary else self.selection.campaign
        character = key or self.create_key(CHARACTER)
        return replace(self.selection, character=character, is_character_new=not key, step=step, campaign=campaign)

    def derive_local_id(self, name: str) -> str:
        """Return an id for `name` that all tabs of this browser agree on, and no other browser has."""
        return compute_digest(f"{self.request.replica}|{name}")

    def check_text_base(self, label: str, stored: str, typed: str) -> None:
        """Raise `TextConflictError` if `typed` would overwrite a `stored` text that its author has not seen."""
        base = self.request.base
        if base is not None and stored != typed and "".join(stored.split()) != "".join(base.split()):
            raise TextConflictError(label, typed)
