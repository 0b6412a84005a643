"""Stat blocks as text and as a page, and `honk sheet`."""

import json
import subprocess

import pytest
from markdown_it import MarkdownIt

from honk.generator.npcs import generate_npc
from honk.rules.career import evaluate_character
from honk.views.sheet_exports import escape_markdown
from honk.views.stat_block import (
    MAX_BLOCK_LENGTH,
    build_stat_block,
    format_stat_block,
    render_stat_blocks,
    truncate_stat_block,
)
from tests.conftest import HONK
from tests.support.characters import BOOK, evaluate_file, make_diabolist, make_hero, make_honour_record, make_pick
from tests.support.tab import Html

MARKUP = "<b>x</b> *y* [z](https://example.test)\n# w"


def build_block(file, level=1):
    return build_stat_block(evaluate_file(file), level)


def run_sheet(directory, *arguments, **files):
    for name, data in files.items():
        (directory / f"{name}.json").write_text(json.dumps(data))
    return subprocess.run([HONK, "sheet", *arguments], cwd=directory, capture_output=True, text=True, check=False)


def test_a_stat_block_has_attributes_vitality_pools_specialties_attacks_and_actions():
    file = make_diabolist(name="Varek", honk=2, weapons=[{"name": "Rapier", "dice": "1d8"}])
    heading, attributes, vitality, *lines = format_stat_block(build_block(file)).splitlines()
    assert (heading, vitality) == ("Varek (Diabolist 1)", "Vitality: 15")
    assert attributes.startswith("ST 10, DX 10")
    assert [line.partition(":")[0] for line in lines] == ["Pools", "Specialties", "Attacks", "Actions"]
    assert lines[2] == "Attacks: Rapier (1d8)"
    assert "Demonfire Bolt (" in lines[3]


def test_only_the_best_specialties_are_listed_and_the_rest_are_counted():
    picks = [make_pick("specialty", f"Knack {index}", amount=1 + index // 7) for index in range(8)]
    specialties = format_stat_block(build_block(make_hero(*picks))).splitlines()[-1]
    assert specialties.startswith("Specialties: Juggle +3, Knack 7 +2, Knack 0 +1")
    assert specialties.endswith("Knack 3 +1 and 3 more")


@pytest.mark.parametrize(("points", "strength"), [(25, "Minion"), (26, "26 points")])
def test_an_npc_shows_its_strength_and_the_vitality_that_the_gm_set(points, strength):
    block = build_block(make_hero(npc={"points": points, "vitality": 40}))
    assert (block.subtitle, block.vitality) == (f"Level 1 · {strength}", "40")


def test_a_printed_line_is_cut_and_counts_what_it_omits():
    block = build_block(make_hero(weapons=[{"name": f"{index} {'x' * 150}"} for index in range(50)]))
    attacks = truncate_stat_block(block).lines[-1]
    assert len(attacks.items) + attacks.omitted_count == 50
    assert 0 < sum(len(item.text) for item in attacks.items) <= MAX_BLOCK_LENGTH


def test_a_blank_character_and_an_honour_record_have_stat_blocks():
    assert "Vitality: –" in format_stat_block(build_block({"honk": 2}))
    assert format_stat_block(build_block(make_honour_record())) == "Unnamed (Honour record)"


def test_users_text_stays_text_in_the_page_and_in_copied_markdown():
    block = build_block(
        make_hero(make_pick("specialty", MARKUP, limit=MARKUP), name=MARKUP, weapons=[{"name": MARKUP}])
    )
    assert "<b>x" not in render_stat_blocks([block])
    pasted = Html(MarkdownIt().render(format_stat_block(block, escape_markdown)))
    assert [tag for tag, _ in pasted.tags] == ["p"]
    assert pasted.text.count(" ".join(MARKUP.split())) == 4


@pytest.mark.parametrize("class_name", [character_class.name for character_class in BOOK.classes.values()])
def test_a_level_9_boss_of_any_class_takes_at_most_nine_lines(class_name):
    npc = generate_npc(BOOK, 1, points=230, class_name=class_name, level=9)
    assert 5 <= len(format_stat_block(build_stat_block(evaluate_character(npc, BOOK), 9)).splitlines()) <= 9


def test_the_command_prints_a_stat_block_for_each_file_without_control_characters(tmp_path):
    files = {"a": make_hero(name="Ash\x1b[2J\nVitality: 99"), "b": make_diabolist(name="Varek")}
    first, second = run_sheet(tmp_path, "a.json", "b.json", "--stat-block", **files).stdout.split("\n\n")
    assert first.splitlines()[0] == "Ash\\u001b[2J Vitality: 99 (Level 1)"
    assert second.startswith("Varek (Diabolist 1)\n")


@pytest.mark.parametrize(("options", "css_class"), [(["--stat-block"], "stat-block"), ([], "sheet")])
def test_the_command_writes_several_files_as_one_self_contained_page(tmp_path, options, css_class):
    assert run_sheet(tmp_path, "a.json", "a.json", *options, "-o", "out.html", a=make_hero()).returncode == 0
    page = (tmp_path / "out.html").read_text()
    assert sum(css_class in attributes.get("class", "").split() for _, attributes in Html(page).tags) == 2
    assert f".{css_class} {{" in page
    assert "href=" not in page


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--stat-block"], "needs at least one character file"),
        (["a.json", "--stat-block", "-o", "a.json"], "is not written over a character"),
        (["a.json", "--stat-block", "--level", "10"], "--level is 10"),
        (["a.json", "missing.json", "--stat-block"], "missing.json"),
    ],
)
def test_the_command_refuses_bad_arguments_before_it_prints_anything(tmp_path, arguments, message):
    result = run_sheet(tmp_path, *arguments, a=make_hero())
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr
