"""The party's table."""

from typing import NamedTuple

from markupsafe import Markup

from honk.app.context import ActionContext
from honk.app.navigation import list_gm_sections
from honk.app.results import PageView
from honk.app.roster import list_player_summaries
from honk.app.tools.party.review import find_rule_difference, list_approvals
from honk.app.tools.party.state import PAGE_SIZE, PartyPaging
from honk.caching import memoize
from honk.model.play import Play
from honk.model.record import RecordMetadata
from honk.rulebook.book import Rulebook
from honk.rules.career import Career
from honk.rules.play.pools import compute_remaining_vitality, get_remaining_points
from honk.rules.problems import Verdict
from honk.text import format_count
from honk.views.controls import Action, MenuItem
from honk.views.emblems import Emblem, get_character_emblem
from honk.views.render import render_template
from honk.views.sheet import describe_honour, get_sheet
from honk.views.stat_block import describe_role


class MemberRow(NamedTuple):
    """The view model of `party/row.html`. `vitality` is the remaining and the full value."""

    key: str
    name: str
    emblem: Emblem
    subtitle: str
    vitality: tuple[int, int] | None
    conditions: str
    pools: list[tuple[str, str]]
    honour: str
    verdict: Verdict
    remarks: list[str]
    received: int


class PartyView(NamedTuple):
    """The view model of `party/page.html` and `party/table.html`."""

    title: str
    shows_table: bool
    rows: list[Markup]
    hidden_count: int
    differing_count: int


def _list_remarks(career: Career, metadata: RecordMetadata, base_book: Rulebook, gm_book: Rulebook) -> list[str]:
    remarks = []
    if problems := career.list_problems():
        remarks.append(format_count(len(problems), "problem"))
    if pending_keys := {approval.key for approval in list_approvals(career, metadata, gm_book)}.difference(
        metadata.approved
    ):
        remarks.append(f"{len(pending_keys):,} to approve")
    if difference := find_rule_difference(career, base_book, gm_book):
        verdict = difference.career.get_verdict()
        remarks.append(f"Rules differ: {'still ' if verdict == career.get_verdict() else ''}{verdict} by yours")
    return [*remarks, "Notes"] if metadata.private_notes.strip() else remarks


@memoize(128)
def _render_row(key: str, career: Career, metadata: RecordMetadata, base_book: Rulebook, gm_book: Rulebook) -> Markup:
    character, play = career.character, career.character.play or Play()
    vitality, pools = None, []
    if not character.is_honour_only:
        sheet = get_sheet(career, character.current_level)
        if sheet.vitality:
            vitality = compute_remaining_vitality(play, sheet.vitality).value, sheet.vitality.value
        for pool in sheet.pools.values():
            remaining, size = get_remaining_points(play, pool), pool.size.value
            name = "Combat" if pool.type == "combat" else pool.name
            pools.append((name, str(size) if remaining == size else f"{remaining}/{size}"))
    row = MemberRow(
        key=key,
        name=character.display_name,
        emblem=get_character_emblem(career),
        subtitle=" · ".join(filter(None, [describe_role(career, character.current_level), character.player.strip()])),
        vitality=vitality,
        conditions=play.conditions,
        pools=pools,
        honour=describe_honour(career),
        verdict=career.get_verdict(),
        remarks=_list_remarks(career, metadata, base_book, gm_book),
        received=metadata.received,
    )
    return render_template("party/row.html", row=row)


def list_shown_keys(context: ActionContext) -> tuple[list[str], int]:
    """Return the storage keys of the rows, and how many more there are. Less than half a page is never hidden."""
    keys, limit = list(list_player_summaries(context)), context.get_state(PartyPaging).limit
    shown_count = limit if len(keys) > limit + PAGE_SIZE // 2 else len(keys)
    return list(filter(context.store.get_record, keys[:shown_count])), len(keys) - shown_count


def _build_party_view(context: ActionContext, keys: list[str], hidden_count: int) -> PartyView:
    entry = context.campaign
    rows, differing_count = [], 0
    for key in keys:
        career, metadata = context.evaluate_career(context.get_character(key)), context.get_record(key).metadata
        rows.append(_render_row(key, career, metadata, context.site.base, context.book))
        differing_count += bool(find_rule_difference(career, context.site.base, context.book))
    return PartyView(
        "The party" if entry.is_default and not entry.key else entry.name,
        entry.document.honour != "only",
        rows,
        hidden_count,
        differing_count,
    )


def render_printout(context: ActionContext) -> Markup:
    """Return the table alone, for paper."""
    return render_template("party/printout.html", view=_build_party_view(context, *list_shown_keys(context)))


def render_page(context: ActionContext) -> PageView:
    """Return the campaign's table, and the group's honour."""
    keys, hidden_count = list_shown_keys(context)
    view = _build_party_view(context, keys, hidden_count)
    group_honour = Markup()
    if keys and context.campaign.document.honour != "off":
        from honk.app.components.group_honour.view import render_group_honour  # an empty page does not need the odds

        group_honour = render_group_honour(context, keys)
    menu = [
        MenuItem("Send grants", Action("share.open_awards", {"keys": list(keys)}), "link-variant"),
        MenuItem("Print the party", Action("party.print"), "printer-outline"),
    ]
    return PageView(
        view.title,
        render_template("party/page.html", view=view, group_honour=group_honour),
        menu=menu if keys else (),
        sections=list_gm_sections(context),
    )
