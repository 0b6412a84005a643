"""The sheet outside the site: as a page of its own, as Markdown and as terminal text."""

import re
from collections.abc import Callable, Iterator, Sequence

from markupsafe import Markup

from honk.rules.career import Career
from honk.views.render import render_template
from honk.views.sheet import SheetView, build_sheet_view

_ICON = re.compile(r'<svg class="icon".*?</svg>')
_INLINE_SYNTAX = re.compile(r"[\\`*_\[\]<>|~#&!@]")
_BLOCK_MARKER = re.compile(r"^(\d{0,9})([-+=.)])")
_SAFE_LINK = re.compile(r"\[[^\[\]\\<>]*\]\(https?://[^\s()<>\\]*\)", re.IGNORECASE)
_LINK_OR_HTML = re.compile(rf"({_SAFE_LINK.pattern})|[<\[]", re.IGNORECASE)


def render_standalone_page(title: str, body: Markup, *extra_stylesheets: str) -> str:
    """Return a self-contained page around `body`. It has no sprite, so it has no icons."""
    style = Markup().join(map(render_template, ("sheet.css", *extra_stylesheets)))
    return str(render_template("standalone.html", title=title, style=style, body=Markup(_ICON.sub("", body))))


def escape_markdown(text: str) -> str:
    """Return `text` on one line, such that it stays text when it is pasted as Markdown."""
    return _BLOCK_MARKER.sub(r"\1\\\2", _INLINE_SYNTAX.sub(r"\\\g<0>", " ".join(text.split())))


def _sanitize_markdown(line: str) -> str:
    """Keep a line of notes as Markdown, but make text of HTML, images, and any link that is not plain http(s)."""
    without_images = line.replace("![", "&#33;[")
    return _LINK_OR_HTML.sub(lambda match: match[1] or f"&#{ord(match[0])};", without_images)


def _list_rows(view: SheetView) -> Iterator[tuple[str, Sequence[str]]]:
    if sheet := view.sheet:
        yield "Attributes", [f"{item.code} {item.score.value}" for item in view.attributes if item.score]
        yield "Pools", [f"{pool.name} {pool.size.value}" for pool in sheet.pools.values()]
        for heading, bonuses in (("Specialties", sheet.specialties), ("Skill bonuses", sheet.skill_bonuses)):
            yield (
                heading,
                [
                    f"{bonus.name} +{bonus.amount.value}" + (f" ({bonus.limit})" if bonus.limit else "")
                    for bonus in bonuses
                ],
            )
    yield (
        "Weapons",
        [
            " ".join(filter(None, [weapon.name, f"+{weapon.attack.value}" if weapon.attack else "", weapon.dice]))
            for weapon in view.weapons
        ],
    )
    yield from ((heading, [titles]) for heading, titles in view.lists)
    yield "Talents", [talent.name for talent, _ in view.talents]
    actions = (action for talent, _ in view.talents for action in talent.actions)
    yield "Actions", [f"{action.name} ({action.figures or action.cost})" for action in actions]
    yield "Spells", [f"{spell.name} ({spell.figures})" if spell.figures else spell.name for spell in view.spells]
    yield "Gear", [view.gear]
    yield "Money", [view.money]
    yield "Grants and reasons", view.reasons
    yield "Against the rules", view.violations
    yield "Honour", [view.honour]
    yield "House rules", view.house_rules


def _format_sheet(
    career: Career, level: int, format_text: Callable[[str], str], format_notes: Callable[[str], str]
) -> str:
    view, character = build_sheet_view(career, level), career.character
    summary = view.subtitle
    if view.sheet and view.points:
        vitality = view.sheet.vitality.value if view.sheet.vitality else "not rolled"
        summary += f". Vitality {vitality}. Points left: {view.points.value}."
    blocks = [f"# {format_text(character.display_name)}", format_text(summary)]
    for heading, parts in _list_rows(view):
        if any(parts):
            blocks.append(f"**{heading}:** {', '.join(format_text(part) for part in parts if part)}")
    for field in ("description", "equipment", "spells", "notes"):
        if text := getattr(character, field):
            format_line = format_notes if field == "notes" else format_text
            blocks += [f"## {field.capitalize()}", "\n".join(map(format_line, text.splitlines()))]
    return "\n\n".join(filter(None, [*blocks, format_text(view.footnote)])) + "\n"


def format_sheet_markdown(career: Career, level: int) -> str:
    """Return the sheet as Markdown for a chat. Only the notes keep their own Markdown."""
    return _format_sheet(career, level, escape_markdown, _sanitize_markdown)


def format_sheet_text(career: Career, level: int) -> str:
    """Return the sheet for the terminal."""
    return _format_sheet(career, level, lambda text: " ".join(text.split()), str)
