"""The shop's view model."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from honk.app.components.shop import listing
from honk.app.components.shop.buyer import Buyer
from honk.app.components.shop.fields import PickField, create_pick_field
from honk.app.components.shop.picks import encode_pick, list_pick_ids, parse_ordered_pick
from honk.app.components.shop.state import ShopState
from honk.app.context import ActionContext
from honk.errors import InputError
from honk.formats.suggestions import load_suggestions
from honk.model.pick import Pick
from honk.rulebook.book import Rulebook
from honk.rules.ledger import LedgerEntry
from honk.rules.picks import PICK_KINDS
from honk.rules.picks.kind import Gloss, PickKind
from honk.rules.picks.magic import is_priced_by_player
from honk.rules.problems import Problem
from honk.text import normalize_name
from honk.views.controls import Action
from honk.views.emblems import resolve_icon
from honk.views.render import render_template

MAX_ROWS = 60
_CREATABLE_SECTIONS = (
    ("skills", "Skill"),
    ("equipment", "weapon or armour"),
    ("talents", "talent"),
    ("magic", "style of magic"),
)
# These would be the same on most rows, so they are said once, above the list.
_SHARED_OBSTACLES = {"over-budget": "cost more than you have left", "too-early": "are not open at this level"}


class OfferRow(NamedTuple):
    """A pick on offer. `remove` is set if the buyer has it and can have no more; `plan` if a later level opens it."""

    title: str
    icon: str
    note: str
    help_topic: str
    price: str
    verb: str
    buy: Action
    obstacle: Problem | None
    remove: Action | None
    plan: Action | None
    plan_level: int | None


class OrderForm(NamedTuple):
    """The form for a pick that the player names."""

    kind: PickKind
    fields: list[PickField]
    button_label: str
    error: str
    plan_level: int | None


class ShopView(NamedTuple):
    """The view model of `shop/shop.html`. `groups` are subdivisions of the category, by key."""

    buyer: Buyer
    state: ShopState
    categories: list[tuple[str, str]]
    category: str
    groups: list[tuple[str, str]]
    group: str
    shows_grant: bool
    rows: list[OfferRow]
    summary: str
    forms: list[OrderForm]
    creations: Sequence[tuple[str, Action]]


def get_pick_gloss(pick: Pick, book: Rulebook) -> Gloss:
    """Return the one-line gloss of `pick`, and the topic of its help."""
    kind, key = PICK_KINDS[pick.type], normalize_name(pick.name)
    # The suggested Specialties are loaded by `honk.formats`, which a `PickKind` cannot import.
    if kind.name_section == "specialties" and (specialty := load_suggestions(book).specialties.get(key)):
        return Gloss(specialty.text, f"specialty:{key}")
    return kind.get_gloss(pick, book)


def find_own_entry(buyer: Buyer, offered: LedgerEntry) -> LedgerEntry | None:
    """Return the buyer's own pick of the thing that is `offered`."""
    entries = buyer.career.ledger.get_held(offered.pick.type, offered.key)
    return next((entry for entry in entries if entry.title == offered.title and buyer.owns_entry(entry)), None)


def create_offer_row(buyer: Buyer, pick: Pick, state: ShopState, *, shows_kind: bool = False) -> OfferRow:
    """Return the row for `pick`. One that was bought shows the price that was charged."""
    book, kind = buyer.menu_book, PICK_KINDS[pick.type]
    offer = buyer.evaluate_offer(buyer.assign_payer(pick, state))
    own_entry = find_own_entry(buyer, offer.entry) if offer.obstacle else None
    plan_level = None if own_entry and not kind.has_cap_per_level else buyer.find_later_level(offer)
    gloss, help_topic = get_pick_gloss(pick, book)
    note = ". ".join(filter(None, [kind.label if shows_kind and kind.label not in offer.entry.title else "", gloss]))
    skill = book.skills.get(normalize_name(pick.skill or (pick.name if kind.name_section == "skills" else "")))
    entry, encoded = own_entry or offer.entry, encode_pick(pick)
    pick_id = list_pick_ids(buyer.picks)[own_entry.position] if own_entry else ""
    price = str(entry.price) if entry.price or own_entry or offer.is_available else "–"
    return OfferRow(
        title=entry.title,
        icon=resolve_icon(skill.icon, book, "") if skill else "",
        note=note,
        help_topic=help_topic,
        price="?" if not own_entry and is_priced_by_player(entry, buyer.career.book) else price,
        verb="Grant" if entry.is_granted else "Buy",
        buy=buyer.actions.buy(encoded, buyer.level),
        obstacle=offer.obstacle,
        remove=buyer.actions.remove(pick_id, buyer.level) if own_entry else None,
        plan=buyer.actions.buy(encoded, plan_level) if plan_level else None,
        plan_level=plan_level,
    )


def _create_order_form(buyer: Buyer, kind: PickKind, state: ShopState) -> OrderForm:
    values = state.form if state.form_type == kind.type else {}
    hidden_names = {"minor"} if not (values.get("limit") or values.get("minor")) else set()
    if not buyer.is_class:
        hidden_names.update(kind.class_only_fields)
    names = (name for name in kind.fields if name not in hidden_names)
    fields = [create_pick_field(kind.type, name, values.get(name, ""), buyer.menu_book) for name in names]
    form = OrderForm(kind, fields, f"Add {kind.label}", "", None)
    if not values.get("name", "").strip():
        return form
    try:
        offer = buyer.evaluate_offer(
            buyer.assign_payer(parse_ordered_pick("", kind.type, values, buyer.menu_book), state)
        )
    except InputError as error:
        return form._replace(error=str(error))
    return form._replace(
        button_label=form.button_label + (f" for {offer.entry.price}" if offer.entry.price else ""),
        error=offer.obstacle.cause if offer.obstacle else "",
        plan_level=buyer.find_later_level(offer),
    )


def _explain_obstacles(rows: Sequence[OfferRow], *, is_search: bool) -> tuple[list[OfferRow], list[str]]:
    """Return `rows` with each obstacle that is a row's own as its note, and the causes that several rows share."""
    causes = [
        row.obstacle.cause if row.obstacle and not row.remove and row.obstacle.code not in _SHARED_OBSTACLES else ""
        for row in rows
    ]
    shared_causes = [cause for cause, count in Counter(causes).items() if cause and count > 1 and not is_search]
    explained = [
        row._replace(note=cause) if cause and cause not in shared_causes else row
        for row, cause in zip(rows, causes, strict=True)
    ]
    return explained, shared_causes


def _summarize_rows(rows: Sequence[OfferRow], category: str) -> str:
    if not rows:
        return {
            listing.SUGGESTED: "Nothing more can be bought now. Any points left are saved for later levels.",
            "boosts": "A Boost needs a pool. Buy a Skill, Craft, Vocation or Combat Pool first.",
            "": "Nothing to buy matches that.",
        }.get(category, "")
    codes = {row.obstacle.code for row in rows if row.obstacle and not row.remove}
    reasons = [reason for code, reason in _SHARED_OBSTACLES.items() if code in codes]
    return f"Those that are greyed out {' or '.join(reasons)}." if reasons else ""


def _group_items(picks: Sequence[Pick], book: Rulebook) -> dict[str, list[Pick]]:
    """Return `picks` by the heading of their item in `book`, with the ungrouped weapons last."""
    pairs = [(pick, item) for pick in picks if (item := book.catalog.find_item(pick.name))]
    pairs.sort(key=lambda pair: listing.is_ungrouped_weapon(pair[1], book.catalog))
    groups: dict[str, list[Pick]] = {}
    for pick, item in pairs:
        groups.setdefault(listing.get_item_group_label(item, book.catalog), []).append(pick)
    return groups


def render_shop(context: ActionContext, buyer: Buyer) -> Markup:
    """Return the shop for `buyer`."""
    state, categories = context.get_state(ShopState), listing.list_categories(buyer)
    category, _, group = state.category.partition(":")
    category = category if category in dict(categories) else categories[0][0]
    query = state.query.strip()
    groups: dict[str, list[Pick]] = {}
    creations: list[tuple[str, Action]] = []
    if query:
        picks, has_name_match = listing.search_picks(buyer, query)
        for section, noun in () if has_name_match else _CREATABLE_SECTIONS:
            label = f"Create “{query[:200]}”…" if section == "skills" else f"as a {noun}"
            creations.append((label, Action("editor.create", {"section": section, "name": query[:200]})))
    elif category == listing.SUGGESTED:
        picks = listing.list_suggested_picks(buyer)
    else:
        picks = listing.list_category_picks(buyer, category)
        if category in ("arms", "attacks"):
            groups = _group_items(picks, buyer.career.book)
            group = group if group in groups else next(iter(groups))
            picks = groups[group]
    shows_kind = bool(query) or category in (listing.SUGGESTED, "trades")
    rows = [create_offer_row(buyer, pick, state, shows_kind=shows_kind) for pick in picks[:MAX_ROWS]]
    rows, shared_causes = _explain_obstacles(rows, is_search=bool(query))
    summary = " ".join([*shared_causes, _summarize_rows(rows, "" if query else category)]).strip()
    kinds = [] if query or category == listing.SUGGESTED else listing.list_kinds(buyer, category)
    view = ShopView(
        buyer=buyer,
        state=state,
        categories=categories,
        category=category,
        groups=[(f"{category}:{label}", label) for label in groups],
        group=f"{category}:{group}",
        shows_grant=not buyer.is_class and (state.is_grant or (category == "gm" and not query)),
        rows=rows,
        summary=summary + (f" Search to find the other {len(picks) - MAX_ROWS}." if len(picks) > MAX_ROWS else ""),
        forms=[_create_order_form(buyer, kind, state) for kind in kinds if kind.has_custom_name],
        creations=creations,
    )
    return render_template("shop/shop.html", view=view)
