"""The play sheet. Its sections are cached by the identity of what they show, so a roll renders few of them again."""

from typing import NamedTuple

from markupsafe import Markup

from honk.app.components.inventory.view import render_gear, render_money
from honk.app.components.roll.actors import Actor, load_actor
from honk.app.components.roll.log_view import render_log_entry
from honk.app.context import ActionContext
from honk.app.results import PageView
from honk.app.tools.play.cards import render_spells, render_talents
from honk.app.tools.play.check_rows import render_attributes, render_skills
from honk.app.tools.play.fight_view import render_fight
from honk.model.character import Character
from honk.model.kinds import CHARACTER
from honk.rules.career import Career
from honk.rules.explained_values import ExplainedValue
from honk.rules.honour.checks import find_tally_check
from honk.rules.play.pools import compute_remaining_vitality, list_daily_pools
from honk.rules.sheet import Sheet
from honk.views.controls import Action, MenuItem
from honk.views.emblems import Emblem, get_character_emblem, get_class_label
from honk.views.render import render_template
from honk.views.sheet import describe_honour

PANEL_LOG_LENGTH = 10


class PlayView(NamedTuple):
    """The view model of `play/page.html`. `log` has the newest entries, newest first."""

    key: str
    character: Character
    emblem: Emblem
    subtitle: str
    verdict: str
    vitality: ExplainedValue | None
    max_vitality: int
    conditions: str
    has_daily_pools: bool
    fight: Markup
    skills: Markup
    talents: list[Markup]
    spells: Markup
    attributes: Markup
    gear: Markup
    money: Markup
    training: Markup
    honour: str
    due_honour_check: str
    log: list[tuple[str, Markup]]
    log_length: int


def describe_due_honour_check(career: Career) -> str:
    """Return the honour check that awaits its roll, with its deed and adventure, or "" if there is none."""
    if not (chronicle := career.honour):
        return ""
    if step := next((step for step in chronicle.steps if step.result == "due"), None):
        from honk.views.honour import describe_entry  # most sheets have no honour record

        note, adventure = step.entry.note.strip(), step.entry.adventure.strip()
        details = (f", “{note}”" if note else "") + (f", in {adventure}" if adventure else "")
        return f"A check is due: {describe_entry(step)}{details}."
    is_tally_due = not chronicle.is_waiting and find_tally_check(chronicle.standing, career.book)
    return "A tally roll is due." if is_tally_due else ""


def _render_training(sheet: Sheet) -> Markup:
    lists = [(heading, ", ".join(entry.title for entry in entries)) for heading, entries in sheet.sections.items()]
    return render_template("play/training.html", lists=lists)


def _build_play_view(actor: Actor) -> PlayView:
    character, career, sheet, play, book = actor.character, actor.career, actor.sheet, actor.play, actor.book
    return PlayView(
        key=actor.character_key,
        character=character,
        emblem=get_character_emblem(career),
        subtitle=f"{get_class_label(career)} · Level {sheet.level}",
        verdict=career.get_verdict(),
        vitality=sheet.vitality and compute_remaining_vitality(play, sheet.vitality),
        max_vitality=sheet.vitality.value if sheet.vitality else 0,
        conditions=play.conditions,
        has_daily_pools=bool(list_daily_pools(sheet)),
        fight=render_fight(actor),
        skills=render_skills(sheet, play, book),
        talents=render_talents(sheet, play, book),
        spells=render_spells(character.known_spells, sheet, book, play.last_attributes),
        attributes=render_attributes(sheet, book),
        gear=render_gear(character.gear, book),
        money=render_money(character.money),
        training=_render_training(sheet),
        honour=describe_honour(career),
        due_honour_check=describe_due_honour_check(career),
        log=[(entry.id, render_log_entry(entry)) for entry in reversed(play.log[-PANEL_LOG_LENGTH:])],
        log_length=len(play.log),
    )


def _list_menu_items(actor: Actor) -> list[MenuItem]:
    items = [
        MenuItem("Any dice", Action("roll.open_dice"), "dice-multiple"),
        MenuItem("Search the rules", Action("rules.open_search"), "magnify"),
        MenuItem("Share", Action("share.open", {"key": actor.character_key}), "share-variant"),
        MenuItem("Save file", Action("share.save_file", {"key": actor.character_key}), "download"),
        MenuItem("Print", Action("play.print"), "printer-outline"),
        MenuItem("Edit in the builder", href="build/", icon="pencil-outline"),
    ]
    if actor.sheet.level < actor.book.numbers["levels"]:
        items.append(MenuItem("Level up", Action("build.level_up"), "arrow-up-bold"))
    return items


def render_play_page(context: ActionContext) -> PageView:
    """Return the open character's play sheet, or the ways to get one."""
    if not context.has_character or context.character.is_honour_only:
        summaries = context.store.list_summaries(CHARACTER).values()
        can_choose = any(not (summary.is_binned or summary.is_honour_only) for summary in summaries)
        return PageView("Play", render_template("play/empty.html", can_choose=can_choose))
    actor = load_actor(context)
    shows_honour = bool(actor.character.honour) or context.campaign.document.honour != "off"
    content = render_template("play/page.html", view=_build_play_view(actor), shows_honour=shows_honour)
    return PageView(actor.name, content, _list_menu_items(actor), shows_character=True)
