"""The plan of the open import, with the rules that would be in use after it."""

from functools import partial
from typing import NamedTuple

from honk.app.context import ActionContext
from honk.app.library import Library, build_library
from honk.app.tools.imports.campaigns import choose_target_campaign, find_invitation_step, get_planned_campaign
from honk.app.tools.imports.state import ImportDialog
from honk.model.ids import compute_digest, create_id
from honk.model.pack import Pack
from honk.sync.imports.items import DocumentItem, Holder, ImportStep
from honk.sync.imports.planning import ImportPlan, plan_import


class CheckedPlan(NamedTuple):
    """`library` is the one that would be in use afterwards. `digest` changes when a matched record does."""

    steps: list[ImportStep]
    errors: list[str]
    library: Library
    digest: str


def _describe_holder(context: ActionContext) -> Holder:
    return Holder(
        records=context.store,
        now=context.now,
        database_id=context.request.replica,
        create_key=context.create_key,
        create_id=partial(create_id, context.rng),
        get_author=context.get_author,
        site_packs=context.site.packs,
        is_gm=context.is_gm_page,
    )


def _build_planned_library(context: ActionContext, plan: ImportPlan) -> Library:
    """Return the packs of an invitation's campaign, or else the target campaign's and all that are imported."""
    packs = {key: record.document for key, record in plan.pack_records.items() if isinstance(record.document, Pack)}
    if step := find_invitation_step(plan.steps):
        priorities = {pack.id: pack.priority for pack in get_planned_campaign(step).packs if not pack.is_withdrawn}
        keys = sorted((key for key in packs if packs[key].id in priorities), key=lambda key: priorities[packs[key].id])
    else:
        target = choose_target_campaign(context, [step.item for step in plan.steps])
        keys = [*context.campaigns.list_pack_keys(target), *(step.key for step in plan.steps)]
    return build_library(context.site, tuple({key: packs[key] for key in keys if key in packs}.items()))


def create_plan(context: ActionContext, state: ImportDialog) -> CheckedPlan:
    """Return what importing `state.items` would do. A new pack that could not be in force is an error."""
    plan = plan_import(state.items, _describe_holder(context), state.decisions)
    library = _build_planned_library(context, plan)
    steps, errors = [], [*state.errors, *plan.errors]
    for step in plan.steps:
        if isinstance(step.item, DocumentItem) and step.is_added and (cause := library.errors.get(step.key)):
            errors.append(f"{step.item.source}: {cause}" if step.item.source else cause)
        else:
            steps.append(step)
    summaries = (context.store.get_summary(step.key) for step in steps if step.local and not step.is_added)
    matched_digests = [summary.digest for summary in summaries if summary]
    return CheckedPlan(steps, list(dict.fromkeys(errors)), library, compute_digest(repr(matched_digests)))
