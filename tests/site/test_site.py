"""The built site's pages, and campaign sites as the command builds them."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest

from honk.errors import InputError
from honk.formats.rulebook import load_standard_book
from honk.generator.premades import list_premades
from honk.rulebook.book import Rule
from honk.views.rules import render_rule_text
from site_plugins.output_directory import check_output_directory, record_built_files
from site_plugins.pages.supplements import SUPPLEMENTS
from tests.support.tab import Html

ROOT = Path(__file__).parent.parent.parent
BOOK = load_standard_book()
POLL_INTERVAL_SECONDS = 0.1
SERVE_TIMEOUT_SECONDS = 90
FENS_PACK = """\
honk = 2
name = "<i>Fens"
skills = [{ name = "Sailing", text = "Keeping a punt afloat.", attribute = "DX" }]
prices = { boost = 5 }
options = { later_vitality_dice = "once" }
magic = [{ name = "Tides", cost = 12 }]
spells = [{ name = "<i>Undertow", style = "Tides", vitality = 2, dice = "2d6", text = "Drags a swimmer under." }]
talents = [{ name = "Marsh Light", cost = 4, text = "A wisp shows the way." }]
rulings = [{ name = "<i>Eel stew", rule = "recovery", text = "A hot meal wins back one point." }]

[[classes]]
name = "../<i>Index"
pitch = "<i>Index of eels"
text = "{{ 6*7 }} {prices.boost} <script>x</script> --8<-- [a](javascript:x){onclick=x}"
"""


def read_page(site, address):
    return (site / address / "index.html").read_text()


def read_article(site, address):
    return Html("<article" + read_page(site, address).partition("<article")[2].partition("</article>")[0])


def read_search_index(site):
    return {entry["location"]: entry for entry in json.loads((site / "search/search_index.json").read_bytes())["docs"]}


@pytest.fixture
def campaign(run_honk, tmp_path):
    assert run_honk("new", tmp_path / "fen", "--title", 'The "Fens": <b>').returncode == 0
    return tmp_path / "fen"


def test_every_link_and_icon_resolves_and_nothing_is_fetched_from_another_host(site):
    paths = [*site.rglob("index.html"), *site.glob("assets/honk/icons.*.svg")]
    pages = {f"/{path.relative_to(site).as_posix()}": Html(path.read_text()).tags for path in paths}
    anchors = {page: {attributes.get("id") for _, attributes in tags} for page, tags in pages.items()}
    anchors["/build/index.html"] |= {f"premade={premade.key}" for premade in list_premades(BOOK)}
    tool_pages = {page for page, tags in pages.items() if any("data-eager" in attributes for _, attributes in tags)}
    for page, tags in pages.items():
        for tag, attributes in tags:
            if not (link := attributes.get("href") or attributes.get("src")):
                continue
            assert not link.startswith("/"), (page, link)
            target = urlsplit(urljoin(page, link))
            if target.netloc:
                assert tag == "a", (page, link)
                continue
            path = unquote(target.path) + ("index.html" if target.path.endswith("/") else "")
            assert (site / path[1:]).is_file(), (page, link)
            # Other tools read their hash themselves.
            if target.fragment and (path not in tool_pages or target.fragment.startswith("premade=")):
                assert target.fragment in anchors[path], (page, link)
    assert all(rule.id in anchors[f"/rules/{rule.topic}/index.html"] for rule in BOOK.rules.values())
    assert SUPPLEMENTS.keys() <= BOOK.rules.keys()


def test_search_covers_rules_rulings_and_classes_and_keeps_table_cells_apart(site):
    index = read_search_index(site)
    expected = {"rules/skills/#boosts", "rulings/#saving", "classes/diabolist/#costs", "rules/catalog/#armour"}
    assert expected <= index.keys()
    assert re.search(r"Specialty, per \+1\s+·\s+5\b", index["rules/prices/"]["text"])
    assert "·" not in read_article(site, "rules/prices").text
    assert not any("WITHOUT WARRANTY" in entry["text"] or "Linnet" in entry["text"] for entry in index.values())


def test_the_worked_examples_come_out_as_in_the_original(site):
    totals = re.findall(r"= (\d+), against 20\. (An add is \w+|No add)", read_article(site, "rules/honour").text)
    gained, lost = "An add is gained", "An add is lost"
    assert totals == [("20", gained), ("17", "No add"), ("21", gained), ("22", gained), ("22", lost)]


def test_what_is_this_projects_own_says_so(site):
    assert "This project's example" in read_article(site, "classes/knight").text
    assert "The lists are this project's" in read_article(site, "rules/catalog").text
    assert all(bool(rule.reason) == (rule.source == "ruling") for rule in BOOK.rules.values())


@pytest.mark.parametrize(
    ("address", "glosses"),
    [
        ("rules/checks", [attribute.gloss for attribute in BOOK.attributes.values()]),
        ("rules/skills", [skill.text for skill in BOOK.skills.values()]),
        ("rules/combat", [pool.gloss for pool in BOOK.combat_pools.values()]),
        ("rules/specialties", ["Brew elixirs and identify strange substances."]),
    ],
)
def test_a_rules_page_has_its_glosses_and_marks_them_once(site, address, glosses):
    text = read_article(site, address).text
    assert [gloss for gloss in glosses if gloss not in text] == []
    assert read_page(site, address).count('class="gloss-note"') == 1


def test_home_links_every_ready_made_character_and_the_builder_has_its_sheet(site):
    links = {attributes.get("href") for _, attributes in read_article(site, "").tags}
    builder = read_page(site, "build")
    assert "honour/#group" in links
    for premade in list_premades(BOOK):
        assert f"build/#premade={premade.key}" in links
        screen = builder.partition(f'<script type="text/html" id="premade-{premade.key}"')[2].partition("</script>")[0]
        assert (premade.name in screen, 'data-verdict="legal"' in screen) == (True, True), premade.key


def test_the_licences_page_covers_all_that_is_redistributed(site):
    html = read_page(site, "licences")
    names = " ".join(re.findall(r"<summary>(.*?)</summary>", html))
    package = json.loads((ROOT / "package.json").read_bytes())["dependencies"]
    expected = "Pyodide CPython expat libffi bzip2 zstd xz zlib SQLite jinja2 snowballstemmer fzstd uqr alegreya Icons"
    assert [name for name in expected.split() if name not in names] == []
    assert f'href="https://github.com/pyodide/pyodide/tree/{package["pyodide"]}"' in html
    for phrase in (
        "Mozilla Public License Version 2.0",
        "SIL OPEN FONT LICENSE",
        "Copyright 2007 Pallets",
        "CC BY 3.0",
    ):
        assert phrase in html


@pytest.mark.parametrize("text", ["{prices.bost}", "[a](#nowhere)"])
def test_a_reference_to_nothing_is_an_error(text):
    with pytest.raises(LookupError):
        render_rule_text(Rule("x", "skills", "X", "author", text), BOOK)


def test_one_price_in_the_rulebook_moves_the_rules_page_the_class_page_and_the_verdict(run_honk, campaign, tmp_path):
    shutil.copytree(ROOT / "engine", tmp_path / "copy")
    topic = tmp_path / "copy/honk/rulebook/data/topics/skills.toml"
    topic.write_text(topic.read_text().replace("boost = 6", "boost = 7"))
    picks = [{"type": "proficiency", "name": name} for name in ("Blades", "Light Armour")]
    (tmp_path / "odo.json").write_text(json.dumps({"honk": 2, "class": "Diabolist", "levels": [{"picks": picks}]}))
    changed = os.environ | {"PYTHONPATH": str(tmp_path / "copy")}

    assert run_honk("build", cwd=campaign, env=changed).returncode == 0
    assert "A Boost costs 7 points" in read_article(campaign / "site", "rules/skills").text
    assert "Cost of the class 159" in read_article(campaign / "site", "classes/diabolist").text
    reports = [
        json.loads(run_honk("check", "--json", tmp_path / "odo.json", env=env).stdout) for env in (None, changed)
    ]
    assert [report["verdict"] for report in reports] == ["incomplete", "illegal"]


def test_a_sites_packs_show_on_its_pages_and_in_its_search_and_stay_text(run_honk, campaign):
    settings = campaign / "mkdocs.yml"
    settings.write_text(settings.read_text().replace("examples: true", "examples: false"))
    (campaign / "packs/FENS.TOML").write_text(FENS_PACK, encoding="utf-8-sig")
    process = run_honk("build", cwd=campaign)
    assert process.returncode == 0, process.stderr

    site = campaign / "site"
    for address, expected in [
        ("rules/skills", "A Boost costs 5 (house rule; usually 6) points"),
        ("rules/skills", "Sailing (house rule) (Dexterity) Keeping a punt afloat."),
        ("rules/vitality", "once, over the whole career (house rule)"),
        ("rules/magic", "<i>Undertow Tides 1 · 2 Vitality · 2d6 Drags a swimmer under."),
        ("rules/magic", "Marsh Light House rule A wisp shows the way."),
        ("classes/diabolist", "As published, the class costs 156"),
        ("classes/i-index", "{{ 6*7 }} {prices.boost} <script>x</script>"),
        ("licences", "Pyodide"),
    ]:
        assert expected in read_article(site, address).text, address
    assert re.search(
        "GM's ruling.*Eel stew.*A hot meal", read_search_index(site)["rules/play/#recovery"]["text"], re.DOTALL
    )
    assert "Drags a swimmer" in read_search_index(site)["rules/magic/#spell-i-undertow"]["text"]
    assert not (site / "classes/knight").exists()
    assert "#premade=thief" not in read_page(site, "")
    for path in site.rglob("*.html"):
        assert not re.search(r'<i>(Fens|Index|Eel|Under)|: <b>|href="javascript', path.read_text()), path


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name = ", "broken.toml: line 2"),
        (
            'name = "B"\n[[classes]]\nname = "Reeve"\npicks = [{ type = "skill", name = "Lor" }]',
            "broken.toml: classes #1 “Reeve” › picks #1",
        ),
        ('name = "B"\n[[classes]]\nname = "Ferryman"', "“B” and “Sample pack”"),
    ],
)
def test_a_broken_pack_fails_the_build(run_honk, campaign, text, message):
    (campaign / "packs/broken.toml").write_text(f"honk = 1\n{text}\n")
    process = run_honk("build", cwd=campaign)
    outcome = process.returncode, message in process.stderr, "Traceback" in process.stderr
    assert outcome == (1, True, False), process.stderr


def test_without_node_the_message_says_what_to_install(run_honk, campaign):
    process = run_honk("build", cwd=campaign, env=os.environ | {"PATH": str(campaign)})
    assert (process.returncode, "Install Node.js 26" in process.stderr) == (1, True)


def test_new_and_build_delete_none_of_the_users_files(run_honk, campaign):
    assert "would overwrite" in run_honk("new", campaign).stderr
    assert "would delete" in run_honk("build", "-d", "packs", cwd=campaign).stderr
    assert (campaign / "packs/sample.toml").exists()

    with (campaign / "mkdocs.yml").open("a") as settings:
        settings.write("site_dir: mine\n")
    assert run_honk("build", cwd=campaign).returncode == 0
    (campaign / "mine/rules/map.txt").write_text("Here be eels.")
    process = run_honk("build", cwd=campaign)
    assert (process.returncode, "(rules/map.txt)" in process.stderr) == (1, True), process.stderr
    assert (campaign / "mine/rules/map.txt").read_text() == "Here be eels."


def test_the_output_of_an_interrupted_build_can_be_replaced(tmp_path):
    record_built_files(tmp_path, ["index.html", "rules/index.html"])
    (tmp_path / "index.html").touch()
    check_output_directory(tmp_path)
    (tmp_path / "notes.txt").touch()
    with pytest.raises(InputError, match=r"\(notes\.txt\)"):
        check_output_directory(tmp_path)


def test_serve_reloads_when_a_pack_is_edited(campaign):
    with socket.create_server(("127.0.0.1", 0)) as unused_socket:
        address = f"127.0.0.1:{unused_socket.getsockname()[1]}"

    def wait_for_class(name):
        deadline = time.monotonic() + SERVE_TIMEOUT_SECONDS
        while time.monotonic() < deadline:
            with suppress(OSError), build_opener(ProxyHandler({})).open(f"http://{address}/classes/") as page:
                if name in page.read().decode():
                    return True
            time.sleep(POLL_INTERVAL_SECONDS)
        return False

    with subprocess.Popen([Path(sys.executable).with_name("honk"), "serve", "-a", address], cwd=campaign) as server:
        try:
            assert wait_for_class("Ferryman")
            sample = campaign / "packs/sample.toml"
            sample.write_text(sample.read_text().replace("Ferryman", "Bargee"))
            assert wait_for_class("Bargee")
        finally:
            server.terminate()
