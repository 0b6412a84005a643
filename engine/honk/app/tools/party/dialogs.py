"""The Party page's dialogs: one member, and the list of members."""

from typing import NamedTuple

from honk.app.context import ActionContext
from honk.app.results import DialogView
from honk.app.roster import list_parties, list_player_summaries
from honk.app.tools.party.review import Approval, find_rule_difference, list_approvals
from honk.app.tools.party.state import MemberDialog, MembersDialog
from honk.rules.problems import Problem, Verdict
from honk.text import normalize_name
from honk.views.field_changes import Difference
from honk.views.pack_changes import list_pack_differences
from honk.views.render import render_template

MAX_PROBLEMS_SHOWN = 20


class DifferenceView(NamedTuple):
    """What the GM's rules would change, and the verdict and the new problems under them."""

    changes: list[Difference]
    verdict: Verdict
    new_problems: list[Problem]


class MemberView(NamedTuple):
    """The view model of `party/member.html`."""

    key: str
    is_honour_only: bool
    received: int
    verdict: Verdict
    problems: list[Problem]
    hidden_problem_count: int
    difference: DifferenceView | None
    approvals: list[tuple[Approval, bool]]
    pending_count: int
    private_notes: str


class MemberChoice(NamedTuple):
    """A character that can be ticked into the party."""

    key: str
    name: str
    description: str
    is_member: bool


def render_member_dialog(context: ActionContext, dialog: MemberDialog) -> DialogView:
    """Return one member's problems, rule difference, approvals and private notes."""
    career = context.evaluate_career(context.get_character(dialog.key))
    metadata, problems = context.get_record(dialog.key).metadata, career.list_problems()
    difference_view = None
    if difference := find_rule_difference(career, context.site.base, context.book):
        difference_view = DifferenceView(
            list_pack_differences(difference.update.changes, difference.career.book),
            difference.career.get_verdict(),
            [problem for problem in difference.career.list_problems() if problem not in problems][:MAX_PROBLEMS_SHOWN],
        )
    approvals = [
        (approval, approval.key in metadata.approved) for approval in list_approvals(career, metadata, context.book)
    ]
    view = MemberView(
        key=dialog.key,
        is_honour_only=career.character.is_honour_only,
        received=metadata.received,
        verdict=career.get_verdict(),
        problems=problems[:MAX_PROBLEMS_SHOWN],
        hidden_problem_count=len(problems[MAX_PROBLEMS_SHOWN:]),
        difference=difference_view,
        approvals=approvals,
        pending_count=sum(not is_approved for _, is_approved in approvals),
        private_notes=metadata.private_notes,
    )
    return DialogView(career.character.display_name, render_template("party/member.html", view=view))


def render_members_dialog(context: ActionContext, dialog: MembersDialog) -> DialogView:
    """Return the form that names a party and ticks its members."""
    choices = []
    for key, summary in list_player_summaries(context).items():
        is_member = bool(dialog.party) and normalize_name(summary.party) == dialog.party
        other_party = f"now in {summary.party}" if summary.party and not is_member else ""
        description = " · ".join(filter(None, [summary.class_name, summary.player, other_party]))
        choices.append(MemberChoice(key, summary.name.strip() or "Unnamed", description, is_member))
    name = list_parties(context).get(dialog.party, "")
    body = render_template("party/members.html", name=name, choices=choices)
    return DialogView("Members" if dialog.party else "New party", body, render_template("party/members-footer.html"))
