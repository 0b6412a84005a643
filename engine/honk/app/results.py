"""What an action or a view returns."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup

from honk.app.protocol import Effects, StoredText
from honk.app.state import DialogState, Selection, ToolState
from honk.model.record import Record
from honk.views.controls import Action, MenuItem

type Writes = Mapping[str, Record | StoredText | None]


class Change(NamedTuple):
    """An action's writes: one transaction, and one step of undo. None deletes a key; `StoredText` is kept verbatim.

    A `Record` is validated and given its ids, dots and time, unless the change `is_exact`
    (an import, which brings its own). Consecutive changes to one `field` are one step of undo. A change that
    `is_milestone` always leaves an earlier version of each document behind. One with no `label` is not undoable.
    """

    label: str
    writes: Writes
    field: str = ""
    is_milestone: bool = False
    is_exact: bool = False


class Notice(NamedTuple):
    """A message about the last action, with an optional button."""

    text: str
    is_error: bool = False
    button: MenuItem | None = None


class ActionResult(NamedTuple):
    """All that an action does. `state` replaces the state of its type, and a `DialogState` opens that dialog.

    `side_writes` are in the same transaction as `change`, and are not undone with it. `next_action` runs
    afterwards, in the same request. A `printout` is printed in place of the page.
    """

    state: ToolState | DialogState | Sequence[ToolState | DialogState] = ()
    change: Change | None = None
    notice: str | Notice = ""
    selection: Selection | None = None
    close_dialog: bool = False
    effects: Effects = Effects()
    side_writes: Mapping[str, StoredText | None] = {}
    next_action: Action | None = None
    printout: Markup = Markup()


class PageView(NamedTuple):
    """A tool's page. The frame around it has the title, `status`, Undo, the `menu`, banners and the dialog.

    With `shows_character`, the title switches character, and the frame says if that one was deleted or has
    other rules on offer. `sections` are tabs, at the bottom on a phone. A page that `is_embedded` has no frame.
    """

    title: str
    content: Markup
    menu: Sequence[MenuItem] = ()
    sections: Sequence[MenuItem] = ()
    status: Markup = Markup()
    shows_character: bool = False
    is_embedded: bool = False


class DialogView(NamedTuple):
    """A dialog. `footer` stays in view while `body` scrolls."""

    title: str
    body: Markup
    footer: Markup = Markup()
    is_wide: bool = False
