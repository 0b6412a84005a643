"""What a GM has to look at in a player's character: approvals, and rules that differ from the GM's."""

from typing import NamedTuple

from honk.app.context import evaluate_by_own_packs
from honk.caching import memoize
from honk.model.pack import Pack
from honk.model.record import RecordMetadata
from honk.rulebook.book import Rulebook
from honk.rules.career import Career
from honk.rules.review import ReviewItem, list_review_items
from honk.sync.encoding import parse_writer
from honk.sync.rule_updates import RuleUpdate, compute_rule_update
from honk.text import format_count

_KIND_LABELS = {
    "grant": "Listed as your grant",
    "reason": "Comes with a reason",
    "limitation": "Is the limitation significant?",
    "price": "The player set its price",
}


class Approval(NamedTuple):
    """A review item in words. `key` is what `metadata.approved` holds once it is ticked."""

    key: str
    title: str
    explanation: str


class RuleDifference(NamedTuple):
    """The update that puts a character under the GM's rules, and its career after that."""

    update: RuleUpdate
    career: Career


def _describe_item(item: ReviewItem) -> Approval:
    if isinstance(item.subject, Pack):
        return Approval(item.key, item.subject.name, "A pack of rules that is not one of yours.")
    pick, label = item.subject.pick, _KIND_LABELS[item.kind]
    if item.kind == "limitation":
        explanation = f"{'Marked as a minor limitation:' if pick.minor else label} “{pick.limit.strip()}”"
    elif item.kind == "price":
        explanation = f"{label}: {format_count(pick.cost or 0, 'point')}."
    else:
        explanation = f"{label}: “{pick.why.strip()}”" if pick.why.strip() else f"{label}, with no reason."
    return Approval(item.key, f"{item.subject.title}, level {item.subject.level}", explanation)


def _is_own_grant(item: ReviewItem, career: Career, metadata: RecordMetadata) -> bool:
    """Return whether `item` is about a grant that the GM wrote on a player's character, and nobody has changed."""
    if isinstance(item.subject, Pack) or not (item.subject.pick.is_from_gm and metadata.received):
        return False
    writes = career.character.sync.writes.get(f"grants/{item.subject.pick.id}", "").splitlines()
    return bool(writes) and all(parse_writer(text) in metadata.replicas for text in writes)


def list_approvals(career: Career, metadata: RecordMetadata, gm_book: Rulebook) -> list[Approval]:
    """Return what a GM who uses `gm_book` has to approve on the record with `metadata`. Equal picks count once."""
    approvals: dict[str, Approval] = {}
    for item in list_review_items(career, gm_book):
        if not _is_own_grant(item, career, metadata):
            approvals.setdefault(item.key, _describe_item(item))
    return list(approvals.values())


@memoize(128)
def find_rule_difference(career: Career, base_book: Rulebook, gm_book: Rulebook) -> RuleDifference | None:
    """Return what the rules of `gm_book` would change for `career`, or None if they are the same."""
    update = compute_rule_update(career.character, base_book, gm_book, keep_foreign=False)
    return RuleDifference(update, evaluate_by_own_packs(update.character, base_book)) if update else None
