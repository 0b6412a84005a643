"""The replica id under which this browser edits a record.

A replica must never use one counter twice. So when a record may have gone back in time, the browser starts a new
epoch, which gives it new ids.
"""

from honk.app.protocol import Request, StoredText
from honk.app.storage.store import Store
from honk.model.ids import compute_digest
from honk.sync.stamping import Author

EPOCH_KEY = "note:epoch"
REPLICA_ID_LENGTH = 6


def get_author(store: Store, request: Request, key: str, document_id: str) -> Author:
    """Return the author of the `request`'s edit to the document with `document_id` at the storage `key`."""
    browser = request.browser
    # Writes that cannot be stored may still be shared, and be lost with the tab.
    unsaved_tab = request.tab if browser.storage_fault else ""
    parts = (request.replica, store.get_text(EPOCH_KEY) or "", browser.fault_epoch, unsaved_tab, key, document_id)
    return Author(compute_digest("|".join(parts))[:REPLICA_ID_LENGTH], request.now // 1000)


def start_epoch(request: Request) -> dict[str, StoredText]:
    """Return the write that goes with storing a record that may lack some of this browser's own edits."""
    return {EPOCH_KEY: StoredText(f"{request.now}-{request.id}")}
