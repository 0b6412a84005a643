"""`honk sheet`: character sheets or stat blocks, as terminal text or as a page to print."""

from argparse import Namespace
from pathlib import Path

from markupsafe import Markup

from honk.cli.books import RulebookProvider, validate_level
from honk.cli.terminal import print_lines
from honk.errors import InputError
from honk.formats.disk import read_file_as
from honk.model.character import Character
from honk.rules.career import Career, evaluate_character
from honk.views.sheet import render_blank_sheet, render_sheet
from honk.views.sheet_exports import format_sheet_text, render_standalone_page
from honk.views.stat_block import build_stat_block, format_stat_block, render_stat_blocks

type CareerAtLevel = tuple[Career, int]


def _validate_output(output: Path, input_files: list[str]) -> None:
    is_input = any(output.resolve() == Path(name).resolve() for name in input_files)
    if is_input or output.suffix.lower() in (".json", ".toml"):
        raise InputError(
            f"{output}: the sheet is a web page, and is not written over a character or a pack. Use .html."
        )


def _print_careers(careers: list[CareerAtLevel], *, as_stat_blocks: bool) -> None:
    for index, (career, level) in enumerate(careers):
        if index:
            print_lines("")
        text = (
            format_stat_block(build_stat_block(career, level)) if as_stat_blocks else format_sheet_text(career, level)
        )
        print_lines(*text.splitlines())


def _render_page(careers: list[CareerAtLevel], *, as_stat_blocks: bool) -> str:
    name = careers[0][0].character.name if len(careers) == 1 else ""
    if as_stat_blocks:
        body = render_stat_blocks(build_stat_block(career, level) for career, level in careers)
        return render_standalone_page(name or "Stat blocks", body, "stat-block.css")
    sheets = (render_sheet(career, level) for career, level in careers)
    return render_standalone_page(name, Markup('<div style="break-before: page"></div>').join(sheets))


def run_command(options: Namespace) -> int:
    """Show the characters in `options.files`, or with none write a blank sheet. Returns the exit status."""
    if not options.files and options.stat_block:
        raise InputError("--stat-block needs at least one character file.")
    if not options.files and not options.output:
        raise InputError("Name a character file, or give -o OUT.html for a blank sheet.")
    if options.output:
        _validate_output(Path(options.output), [*options.files, *options.pack])
    provider, level = RulebookProvider(options.pack), validate_level(options.level)
    careers = []
    for file_name in options.files:
        character = read_file_as(file_name, Character)
        career = evaluate_character(character, provider.get_character_book(character))
        careers.append((career, level or character.current_level))
    if not options.output:
        _print_careers(careers, as_stat_blocks=options.stat_block)
        return 0
    if careers:
        page = _render_page(careers, as_stat_blocks=options.stat_block)
    else:
        page = render_standalone_page("", render_blank_sheet(provider.get_full_book()))
    try:
        Path(options.output).write_text(page, encoding="utf-8")
    except OSError as error:
        raise InputError(f"{options.output}: it cannot be written: {error.strerror}.") from None
    return 0
