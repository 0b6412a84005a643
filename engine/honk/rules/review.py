"""What the rules leave to the GM's judgement."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from honk.model.ids import compute_digest
from honk.model.pack import Pack
from honk.rulebook.book import Rulebook
from honk.rulebook.embedded_packs import list_foreign_packs
from honk.rulebook.excerpts import find_source_pack
from honk.rulebook.settings import may_be_same_pack
from honk.rules.career import Career
from honk.rules.ledger import LedgerEntry
from honk.rules.picks.magic import is_priced_by_player
from honk.text import normalize_name

ReviewKind = Literal["grant", "reason", "limitation", "price", "pack"]


class ReviewItem(NamedTuple):
    """A pick or a pack for the GM to approve. `key` changes whenever what is being approved does."""

    kind: ReviewKind
    key: str
    subject: LedgerEntry | Pack


def get_review_key(kind: ReviewKind, subject: LedgerEntry | Pack) -> str:
    """Return the key under which an approval of `subject` is stored."""
    if isinstance(subject, Pack):
        return f"pack:{compute_digest(normalize_name(subject.name))}"
    pick = subject.pick
    details = {"limitation": f"{pick.minor}", "price": f"{pick.cost}"}.get(kind, f"{subject.level}|{pick.why}")
    description = f"{pick.type}|{normalize_name(pick.name)}|{pick.level}|{pick.amount}|{pick.limit}|{details}"
    return f"{kind}:{compute_digest(description)}"


def _list_entry_kinds(entry: LedgerEntry, gm_book: Rulebook) -> Iterator[ReviewKind]:
    if entry.pick.is_from_gm:
        yield "grant"
    elif entry.pick.why.strip():
        yield "reason"
    if normalize_name(entry.pick.limit):
        yield "limitation"
    if is_priced_by_player(entry, gm_book):
        yield "price"


def list_review_items(career: Career, gm_book: Rulebook) -> Iterator[ReviewItem]:
    """Yield what a GM who uses `gm_book` has to approve, up to the level being played."""
    for level in range(1, career.character.current_level + 1):
        for entry in career.list_choices(level):
            for kind in _list_entry_kinds(entry, gm_book):
                yield ReviewItem(kind, get_review_key(kind, entry), entry)
    for pack in list_foreign_packs((pack for pack in career.character.packs if not pack.example), gm_book):
        sources = (own for own in gm_book.packs if may_be_same_pack(pack, own) or find_source_pack(pack, [own]))
        if not any(pack.revision < own.revision for own in sources):
            yield ReviewItem("pack", get_review_key("pack", pack), pack)
