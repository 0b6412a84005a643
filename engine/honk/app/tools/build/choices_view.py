"""The step Choices: the class's slots and the free Specialty points."""

from dataclasses import replace
from typing import NamedTuple

from markupsafe import Markup

from honk.app.components.shop.buyer import Buyer
from honk.app.components.shop.listing import rank_picks
from honk.app.components.shop.state import ShopState
from honk.app.components.shop.view import OfferRow, create_offer_row, get_pick_gloss
from honk.app.context import ActionContext
from honk.app.tools.build.locations import get_slot_element_id
from honk.app.tools.build.pick_actions import create_buyer
from honk.app.tools.build.pick_rows import PickRow, list_pick_rows
from honk.formats.suggestions import load_suggestions
from honk.model.pick import Pick
from honk.rules.picks import SLOT_KINDS
from honk.rules.slots import SlotAssignment, describe_slot, list_slot_candidates
from honk.text import normalize_name
from honk.views.render import render_template

MAX_SUGGESTED_SPECIALTIES = 6


class ChoiceOption(NamedTuple):
    """Something that can go in a slot. `is_chosen` means that it is in this one."""

    label: str
    gloss: str
    offer: OfferRow
    is_chosen: bool


class SlotCard(NamedTuple):
    """One slot, with what can go in it and the rows of what is in it."""

    element_id: str
    title: str
    rule: str
    assignment: SlotAssignment
    options: list[ChoiceOption]
    has_glosses: bool
    has_name_field: bool
    rows: list[PickRow]


def _suggest_specialties(buyer: Buyer, skill: str) -> list[Pick]:
    ledger = buyer.career.ledger
    skill_keys = {normalize_name(skill)} if skill else {entry.key for entry in ledger.get_held("skill")}
    fixed_keys = {
        entry.key
        for entry in ledger.get_held("specialty")
        if entry.is_fixed or (not skill and entry.pick.payer == "class")
    }
    known = {key: item for key, item in load_suggestions(buyer.menu_book).specialties.items() if key not in fixed_keys}
    suitable = [item for item in known.values() if normalize_name(item.skill) in skill_keys]
    concept = buyer.career.character.concept
    if not skill and (concept.strip() or not suitable):
        suitable += (item for item in known.values() if normalize_name(item.skill) not in skill_keys)
    picks = [Pick("specialty", item.name, skill=item.skill) for item in suitable]
    # With no concept to rank by, an even sample covers more Skills than the first few would.
    stride = 1 if concept.strip() else max(1, len(picks) // MAX_SUGGESTED_SPECIALTIES)
    return rank_picks(picks, concept, buyer.menu_book)[::stride][:MAX_SUGGESTED_SPECIALTIES]


def _list_options(buyer: Buyer, assignment: SlotAssignment) -> list[ChoiceOption]:
    slot, kind = assignment.slot, SLOT_KINDS[assignment.slot.type]
    if slot.type == "specialty":
        picks = _suggest_specialties(buyer, slot.skill) if assignment.remaining else []
    elif kind.is_rolled:
        picks = [Pick(kind.type)] if assignment.remaining else []
    else:
        picks = list_slot_candidates(slot, buyer.career.book)
    chosen_keys = {entry.key for entry in assignment.entries} if kind.has_slot_candidates else set()
    options = []
    for pick in picks:
        offer = create_offer_row(buyer, replace(pick, payer=assignment.payer), ShopState())
        gloss = get_pick_gloss(pick, buyer.menu_book).text
        is_chosen = bool(offer.remove) and kind.get_key(pick, buyer.career.book) in chosen_keys
        options.append(ChoiceOption(pick.name or "Roll a die", gloss, offer, is_chosen))
    return options


def render_choices(context: ActionContext) -> Markup:
    """Return a card for each slot, and the choices that fit none."""
    buyer, career = create_buyer(context, 1), context.career
    cards = []
    for assignment in career.assignments:
        slot, is_free = assignment.slot, assignment.payer == "free"
        has_rows = not SLOT_KINDS[slot.type].has_slot_candidates
        cards.append(
            SlotCard(
                element_id=get_slot_element_id(assignment.location),
                title=f"Your {slot.size} free Specialty points" if is_free else describe_slot(slot, career.book),
                rule="free-specialties" if is_free else "slots",
                assignment=assignment,
                options=_list_options(buyer, assignment),
                has_glosses=slot.type in ("specialty", "skill"),
                has_name_field=slot.type == "specialty" and assignment.remaining > 0,
                rows=list_pick_rows(context, (entry for entry in assignment.entries if has_rows or entry.problems)),
            )
        )
    return render_template(
        "build/choices.html", cards=cards, unassigned=list_pick_rows(context, career.list_unassigned_choices())
    )
