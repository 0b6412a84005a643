"""What the editor remembers: the drafts, which survive a reload, and what its list and dialogs show."""

from dataclasses import dataclass, field, replace
from typing import ClassVar, Literal

from honk.app.state import DialogState, ToolState
from honk.model.character import Character

OVERVIEW = "overview"
PAGE_SIZE = 12


@dataclass(frozen=True, slots=True)
class Draft:
    """An entry as it was typed. See `form_values` for the keys of `values`.

    A draft of a stored entry has its `pack_key`, its `entry_id` and the `base_digest` of the version that it
    started from. On closing, it returns to the draft `parent_id`, or to the page `return_page`.
    """

    id: str
    section: str
    values: dict[str, str]
    pack_key: str = ""
    entry_id: str = ""
    base_digest: str = ""
    is_edited: bool = False
    shows_missing: bool = False  # empty required fields are marked only after an attempt to save
    parent_id: str = ""
    reopens_shop: bool = False
    return_page: str = ""
    character_key: str = ""


@dataclass(frozen=True, slots=True)
class EditorDrafts(ToolState):
    """The unsaved drafts. The one with `open_id` is shown on `open_page`. The last `discarded` can be reopened."""

    lifetime: ClassVar[Literal["page", "tab"]] = "tab"

    drafts: tuple[Draft, ...] = ()
    open_id: str = ""
    open_page: str = ""
    discarded: Draft | None = None

    def find_draft(self, draft_id: str) -> Draft | None:
        """Return the draft with `draft_id`."""
        return next((draft for draft in self.drafts if draft.id == draft_id), None)

    def find_open_draft(self, page: str) -> Draft | None:
        """Return the draft that `page` shows."""
        return self.find_draft(self.open_id) if page == self.open_page else None

    def replace_draft(self, draft: Draft) -> EditorDrafts:
        """Return the state with `draft` in place of the one with its id."""
        return replace(self, drafts=tuple(draft if other.id == draft.id else other for other in self.drafts))


@dataclass(frozen=True, slots=True)
class EditorListing(ToolState):
    """The section on show, "" for the page's default, and the row limits of its two lists."""

    section: str = ""
    query: str = ""
    own_limit: int = PAGE_SIZE
    source_limit: int = PAGE_SIZE


@dataclass(frozen=True, slots=True)
class PicksDialog(DialogState):
    """The shop, for the fixed picks of a class's draft."""

    draft_id: str


@dataclass(frozen=True, slots=True)
class SampleDialog(DialogState):
    """A generated member of a draft's class."""

    draft_id: str
    character: Character = field(repr=False)


@dataclass(frozen=True, slots=True)
class DeleteDialog(DialogState):
    """What uses an entry that is about to be deleted."""

    pack_key: str
    section: str
    entry_id: str


@dataclass(frozen=True, slots=True)
class PackNameDialog(DialogState):
    """The name of the pack at `pack_key`, or for "" of a new pack."""

    pack_key: str
    suggested_name: str


@dataclass(frozen=True, slots=True)
class PackCheckDialog(DialogState):
    """What `honk check` says of a pack."""

    pack_key: str
