"""The manual's examples and recipes, run as written."""

import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import pytest

from honk.model.character import Character
from honk.model.pack import Pack
from honk.rules.picks import PICK_KINDS
from tests.support.characters import BOOK, make_hero, make_pack, make_pick

ROOT = Path(__file__).parent.parent.parent
ARCHITECTURE_PAGE = "reference/architecture.md"


def read_page(path):
    return (ROOT / "docs" / path).read_text()


def find_code_blocks(path, language):
    return re.findall(rf"```{language}\n(.*?)```", read_page(path), re.DOTALL)


def find_inline_code(prefix):
    """Return the inline code on the architecture page that starts with `prefix`."""
    return re.search(rf"`({re.escape(prefix)}[^`]*)`", read_page(ARCHITECTURE_PAGE))[1]


def insert_after(path, anchor, text):
    content = path.read_text()
    assert anchor in content
    path.write_text(content.replace(anchor, f"{anchor}{text}", 1))


@pytest.fixture
def package_copy(tmp_path):
    return shutil.copytree(ROOT / "engine", tmp_path / "engine") / "honk"


def run_with_package(package, script):
    """Return what `script` prints, when run with `Tab` imported and with `package` as `honk`."""
    environment = os.environ | {"PYTHONPATH": f"{package.parent}{os.pathsep}{ROOT}"}
    command = [sys.executable, "-c", f"from tests.support.tab import Tab\n{script}"]
    process = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
    assert process.returncode == 0, process.stderr
    return process.stdout


@pytest.mark.parametrize("language", ["json", "toml"])
def test_the_format_examples_are_legal(run_honk, tmp_path, language):
    [example] = find_code_blocks("reference/formats.md", language)
    (path := tmp_path / f"example.{language}").write_text(example)
    process = run_honk("check", path)
    assert process.returncode == 0, process.stdout


def test_the_formats_page_names_every_field_kind_of_pick_price_and_switch():
    field_names = [field.metadata.get("key", field.name) for model in (Character, Pack) for field in fields(model)]
    page = read_page("reference/formats.md")
    assert [name for name in (*field_names, *PICK_KINDS, *BOOK.prices, *BOOK.options) if f"`{name}" not in page] == []


def test_the_commands_run(tmp_path):
    [script] = find_code_blocks("reference/command.md", "sh")
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    process = subprocess.run(["sh", "-ec", script], cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert process.returncode == 0, process.stdout + process.stderr


def test_the_recipe_for_a_tool(package_copy):
    [code, *_], [template] = (find_code_blocks(ARCHITECTURE_PAGE, language) for language in ("python", "html"))
    (tool_directory := package_copy / "app/tools/coin").joinpath("templates").mkdir(parents=True)
    for name, content in {"__init__.py": "", "actions.py": code, "templates/page.html": template}.items():
        (tool_directory / name).write_text(content)
    for table, row_prefix in (("TOOLS", '"coin": "honk'), ("PAGES", '"coin": PageSpec')):
        insert_after(package_copy / "app/registry.py", f"{table} = {{", f"{find_inline_code(row_prefix)},")
    text = run_with_package(package_copy, "print(Tab('coin').click('Toss', 'Toss').text)")
    assert len(re.findall("heads|tails", text)) == 2


def test_the_recipe_for_a_kind_of_pick(package_copy):
    [rule], [_, code, _] = (find_code_blocks(ARCHITECTURE_PAGE, language) for language in ("toml", "python"))
    with (package_copy / "rulebook/data/topics/skills.toml").open("a") as topic:
        topic.write(rule)
    insert_after(package_copy / "rulebook/data/book.toml", "[settings.prices]\n", find_inline_code("language =") + "\n")
    (package_copy / "rules/picks/language.py").write_text(code)
    table_path = package_copy / "rules/picks/__init__.py"
    insert_after(table_path, "from honk.rules.picks import ", "language, ")
    insert_after(table_path, "magic.MagicKind(),", f"{find_inline_code('language.Language')},")

    file = make_hero(make_pick("language", "Elvish"), packs=[make_pack(prices={"language": 3})])
    script = f"""
import json
from honk.formats.schema import build_schemas
tab = Tab().open_files({file!r}).click("Spend").fill("shop-category", "trades")
[form] = (control for control in tab.html.controls if control.label == "Language")
notices = [tab.send(form.action, fields={{"name": name}}, **form.arguments).notice for name in ("Orcish", "elvish")]
print(json.dumps([notices, tab.text, str(build_schemas())]))
"""
    notices, text, schemas = json.loads(run_with_package(package_copy, script))
    assert notices[0] == "Added Orcish, for 3 points."
    assert notices[1].startswith("You already have elvish")
    assert re.search("Languages Elvish,? Orcish", text)
    assert "'language'" in schemas


def test_the_recipe_for_a_kind_of_document(package_copy):
    (package_copy / "model/world.py").write_text(find_code_blocks(ARCHITECTURE_PAGE, "python")[2])
    table_path = package_copy / "model/kinds.py"
    insert_after(table_path, "from honk.model.pack import Pack\n", "from honk.model.world import World\n")
    insert_after(table_path, "for kind in (", f"{find_inline_code('DocumentKind')}, ")
    script = """
from honk.model.record import Record
from honk.model.world import World
from tests.support.sharing import *
first, second = Tab("characters"), Tab("characters")
store_record(first, "world:1", Record(World(3, "aysle", "Aysle")))
confirm_dialog(second.open_files(write_backup(first.storage)))
edit_document(first, "world:1", history="Flat")
edit_document(second, "world:1", name="Uthorion")
print(open_link(second, create_link(first, key="world:1")).text)
print(confirm_dialog(second).context.store.get_document("world:1", World).name)
print(second.send("roster.open_versions", key="world:1").text, second.send("roster.delete", key="world:1").text)
"""
    output = run_with_package(package_copy, script)
    for expected in ("History: none → “Flat”", "\nUthorion\n", "History: “Flat” → none", "Bin Empty the bin Uthorion"):
        assert expected in output
