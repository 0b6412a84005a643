"""Packs as wholes, and their switches and prices."""

from dataclasses import replace
from typing import Any

from honk.app.campaign_edits import prepare_campaign, put_packs_on_top, write_campaign
from honk.app.context import ActionContext
from honk.app.form_parsing import create_form_error, parse_number
from honk.app.results import ActionResult, Change
from honk.app.tools.editor.packs import (
    create_pack,
    create_pack_writes,
    get_pack,
    resolve_target_pack,
    suggest_pack_name,
)
from honk.app.tools.editor.state import PackCheckDialog, PackNameDialog
from honk.formats.validation import check_setting
from honk.model.pack import Pack, SettingValue
from honk.rulebook.book import SettingSpec
from honk.rulebook.settings import is_same_pack
from honk.text import normalize_name
from honk.views.formatting import format_setting


def _parse_setting(spec: SettingSpec, text: str) -> SettingValue | None:
    if isinstance(spec.default, bool):
        return bool(text)
    value = parse_number(text, spec.label, spec.minimum, spec.maximum) if type(spec.default) is int else text.strip()
    if value is None or value == "":
        return None
    for predicate in check_setting(spec, value):
        raise create_form_error(spec.label, predicate)
    return value


def get_inherited_setting(context: ActionContext, pack: Pack | None, section: str, key: str) -> SettingValue:
    """Return what a switch or price is in the packs below `pack`, or else in the rulebook."""
    value: SettingValue = context.site.base.get_section(section)[key]
    for other in context.book.packs:
        if pack and is_same_pack(other, pack):
            break
        value = getattr(other, section).get(key, value)
    return value


def set_setting(context: ActionContext, section: str, key: str, value: str, pack_key: str = "") -> ActionResult:
    """Store a switch or a price. One that is emptied, or equals what it would be anyway, is left out of the pack."""
    spec = context.book.setting_specs[section, key]
    parsed = _parse_setting(spec, value)
    pack_key, pack = resolve_target_pack(context, pack_key)
    inherited = get_inherited_setting(context, pack, section, key)
    settings = dict(getattr(pack, section))
    if parsed is None or parsed == inherited:
        settings.pop(key, None)
    else:
        settings[key] = parsed
    if settings == getattr(pack, section):
        return ActionResult()
    changes: dict[str, Any] = {section: settings}
    writes = create_pack_writes(context, {pack_key: replace(pack, **changes)})
    notice = f"{spec.label}: {format_setting(settings.get(key, inherited))}."
    if pack_key not in context.library.packs:
        notice += f" This is in a new pack, “{pack.name}”."
    return ActionResult(
        change=Change(f"the house rule for {spec.label}", writes),
        notice=notice,
        selection=replace(context.selection, pack=pack_key),
    )


def open_pack(context: ActionContext, value: str) -> ActionResult:
    """Make the pack at the key `value` the one that new entries and house rules go in."""
    get_pack(context, value)
    return ActionResult(selection=replace(context.selection, pack=value))


def ask_pack_name(context: ActionContext, key: str = "") -> ActionResult:
    """Ask for the name of the pack at `key`, or for "" of a new pack."""
    name = get_pack(context, key).name if key else suggest_pack_name(context, context.rng)
    return ActionResult(PackNameDialog(key, name))


def name_pack(context: ActionContext, state: PackNameDialog, name: str) -> ActionResult:
    """Rename the dialog's pack, or make it."""
    if not normalize_name(name := name.strip()):
        raise create_form_error("Name", "is empty.")
    for key, other in context.library.packs.items():
        if key != state.pack_key and normalize_name(other.name) == normalize_name(name):
            raise create_form_error("Name", f"is “{name}”, which another of your packs has.")
    if state.pack_key:
        writes = create_pack_writes(context, {state.pack_key: replace(get_pack(context, state.pack_key), name=name)})
        return ActionResult(change=Change("renaming the pack", writes), close_dialog=True)
    key, pack = create_pack(context, name)
    return ActionResult(
        change=Change(f"making {name}", create_pack_writes(context, {key: pack})),
        notice=f"Made “{name}”. New entries and house rules go in it.",
        selection=replace(context.selection, pack=key),
        close_dialog=True,
    )


def give_priority(context: ActionContext, key: str) -> ActionResult:
    """Make the pack at `key` override the campaign's other packs."""
    pack = get_pack(context, key)
    if key == list(context.library.packs)[-1]:
        return ActionResult()
    campaign_key, campaign = prepare_campaign(context, context.campaign)
    writes = write_campaign(context, context.campaign, campaign_key, put_packs_on_top(campaign, [pack.id]))
    change = Change(f"giving priority to {pack.name}", writes)
    return ActionResult(change=change, notice=f"“{pack.name}” now overrides your other packs.")


def show_pack_check(context: ActionContext, key: str) -> ActionResult:
    """Check every entry of the pack at `key` against the rules in force."""
    return ActionResult(PackCheckDialog(key))
