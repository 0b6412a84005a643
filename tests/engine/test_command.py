"""The `honk` command, run as a process."""

import json

import pytest

from honk.generator.characters import generate_character
from honk.views.sheet import render_sheet
from tests.support.characters import (
    BOOK,
    evaluate_file,
    make_class_member,
    make_diabolist,
    make_hero,
    make_pick,
    read_data,
)
from tests.support.tab import Html


@pytest.fixture
def directory(tmp_path):
    files = {
        "legal": make_diabolist(name="Odo"),
        "empty": {"honk": 1},
        "late": make_hero(by_level={2: [make_pick("skill", "Lore")]}),
        "own": make_class_member(),
    }
    for name, content in files.items():
        (tmp_path / f"{name}.json").write_text(json.dumps(content))
    for name, cap in (("east", 4), ("west", 5)):
        (tmp_path / f"{name}.toml").write_text(f'honk = 1\nname = "{name}"\n[options]\nbonus_cap = {cap}\n')
    return tmp_path


def parse_json_lines(process):
    return [json.loads(line) for line in process.stdout.splitlines()]


@pytest.mark.parametrize(
    ("arguments", "exit_status"),
    [
        ("legal.json", 0),
        ("east.toml", 0),
        ("empty.json", 1),
        ("late.json", 1),
        ("late.json --level 1", 0),
        ("legal.json --level 10", 2),
        (".", 2),
    ],
)
def test_the_exit_status_is_the_verdict(run_honk, directory, arguments, exit_status):
    process = run_honk("check", *arguments.split(), cwd=directory)
    assert (process.returncode, "Traceback" in process.stderr) == (exit_status, False)


def test_one_bad_file_does_not_stop_the_others(run_honk, directory):
    process = run_honk("check", "--json", "gone.json", "legal.json", "-", cwd=directory, input='{"honk": 1}')
    verdicts = [(report["file"], report["verdict"]) for report in parse_json_lines(process)]
    assert verdicts == [("gone.json", "unreadable"), ("legal.json", "legal"), ("-", "incomplete")]
    assert process.returncode == 2


def test_the_gms_packs_overrule_a_characters_own(run_honk, directory):
    [own] = parse_json_lines(run_honk("check", "--json", "own.json", cwd=directory))
    [overruled] = parse_json_lines(run_honk("check", "--json", "own.json", "--pack", "east.toml", cwd=directory))
    assert (own["verdict"], own["packs"], own["ignored_packs"]) == ("legal", ["Fenland"], [])
    assert (overruled["problems"][0]["code"], overruled["ignored_packs"]) == ("unknown-name", ["Fenland"])


def test_two_packs_that_conflict_are_both_named(run_honk, directory):
    process = run_honk("check", "legal.json", "--pack", "east.toml", "--pack", "west.toml", cwd=directory)
    assert (process.returncode, process.stderr.startswith("east.toml and west.toml: ")) == (2, True)


def test_random_is_seeded_and_the_same_as_in_the_page(run_honk):
    first, second = parse_json_lines(run_honk("random", "--class", "thief", "--level", 5, "--seed", 11, "--count", 2))
    assert read_data(first) != read_data(second) == generate_character(BOOK, 12, class_name="Thief", level=5)
    assert "class" not in parse_json_lines(run_honk("random", "--class", "none"))[0]
    assert "Did you mean “Thief”?" in run_honk("random", "--class", "Theif").stderr


def test_a_random_npc_is_legal_on_its_budget_and_has_a_stat_block(run_honk):
    npc = run_honk("random", "--npc", "--points", 60, "--concept", "a sneaky burglar", "--seed", 1).stdout
    [report] = parse_json_lines(run_honk("check", "--json", "-", input=npc))
    assert (report["verdict"], report["points"]["earned"]) == ("legal", 60)
    assert json.loads(npc)["name"] in run_honk("sheet", "-", "--stat-block", input=npc).stdout


def test_the_sheet_in_the_terminal_and_as_a_page(run_honk, directory):
    assert "Diabolist" in run_honk("sheet", "legal.json", cwd=directory).stdout
    run_honk("sheet", "legal.json", "-o", "odo.html", cwd=directory)
    page_text = Html((directory / "odo.html").read_text("utf-8")).text
    assert Html(str(render_sheet(evaluate_file(make_diabolist(name="Odo")), 1))).text in page_text
    assert run_honk("sheet", "legal.json", "-o", "legal.json", cwd=directory).returncode == 2


def test_odds_are_exact_and_limited(run_honk):
    [forecast] = parse_json_lines(run_honk("odds", "--spirit", 9, "--deed", 2, "--adventures", 20, "--json"))
    assert (round(forecast["adds"]["0"], 6), round(forecast["mean"], 6)) == (0.344597, 0.864835)
    assert "34.5%" in run_honk("odds", "--spirit", 9, "--deed", 2, "--adventures", 20).stdout
    assert "100" in run_honk("odds", "--spirit", 9, "--deed", 2, "--adventures", 101).stderr
