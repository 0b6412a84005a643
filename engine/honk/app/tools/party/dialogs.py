"""The Party page's dialog about one member."""

from typing import NamedTuple

from honk.app.context import ActionContext
from honk.app.results import DialogView
from honk.app.tools.party.review import Approval, find_rule_difference, list_approvals
from honk.app.tools.party.state import MemberDialog
from honk.rules.problems import Problem, Verdict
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
