"""Whatever users write stays text."""

import json
from html import escape
from random import Random

import pytest
from markdown_it import MarkdownIt

from honk.app.registry import PAGES
from honk.views.prose import render_markdown
from honk.views.sheet_exports import format_sheet_markdown
from tests.support.characters import evaluate_file, make_hero
from tests.support.crawler import CHARACTER, PACK, choose_control, create_populated_tab, use_control
from tests.support.tab import Html

MARKUP = "\"'><xss onerror=a></textarea></title>{{ 6*7 }}{prices.boost}\x1b[2J![](//a.test/b)"
TEXT_FIELDS = {"player", "alignment", "description", "equipment", "spells", "notes", "why", "limit", "text", "pitch"}
TEXT_FIELDS |= {"adventure", "note", "outcome", "concept", "money_note", "gloss", "title", "conditions"}


def list_invented_names():
    sections = (entries for entries in PACK.values() if isinstance(entries, list))
    names = {entry["name"] for entries in sections for entry in entries if isinstance(entry, dict) and "name" in entry}
    return {CHARACTER["name"], PACK["name"], *names}


def append_markup(data, names, field=""):
    if isinstance(data, dict):
        return {name: append_markup(value, names, name) for name, value in data.items()}
    if isinstance(data, list):
        return [append_markup(value, names) for value in data]
    return data + MARKUP if isinstance(data, str) and (field in TEXT_FIELDS or data in names) else data


MARKED_CHARACTER, MARKED_PACK = (append_markup(data, list_invented_names()) for data in (CHARACTER, PACK))


def assert_inert(html):
    for tag, attributes in Html(html).tags:
        assert tag not in ("xss", "script")
        assert not any(name.startswith("on") for name in attributes)
        assert "a.test" not in attributes.get("src", "")
    assert "</title>42" not in Html(html).text


@pytest.mark.parametrize("html", [MARKUP, '<img src="//a.test/b">', f"{escape('</title>')}42"])
def test_the_check_detects_markup(html):
    with pytest.raises(AssertionError):
        assert_inert(html)


@pytest.mark.parametrize("page", [page for page, spec in PAGES.items() if not spec.is_embedded])
@pytest.mark.crawls
def test_markup_stays_text_on_every_page(page):
    tab, rng, marked_count = create_populated_tab(MARKED_CHARACTER, MARKED_PACK), Random(page), 0
    tab.visit(page)
    for _ in range(80):
        assert_inert(tab.reply["html"])
        marked_count += "&lt;xss" in tab.reply["html"]
        use_control(tab, choose_control(tab.html.controls, rng), rng, [MARKUP, MARKUP, "2"])
    assert marked_count > 0


@pytest.mark.parametrize("options", [[], ["--stat-block"]])
def test_markup_stays_text_in_a_saved_sheet(run_honk, tmp_path, options):
    (path := tmp_path / "character.json").write_text(json.dumps(MARKED_CHARACTER))
    run_honk("sheet", path, *options, "-o", tmp_path / "sheet.html", check=True)
    html = (tmp_path / "sheet.html").read_text()
    assert_inert(html)
    assert "{{ 6*7 }}{prices.boost}" in html


def test_markup_stays_text_in_exported_markdown():
    assert_inert(MarkdownIt("commonmark").render(format_sheet_markdown(evaluate_file(MARKED_CHARACTER), 1)))


@pytest.mark.parametrize("description", ["- a", "1. b", "c\n===", "# d", "> e", "    f", "[g](https://a.test)", "---"])
def test_a_description_adds_no_element_to_exported_markdown(description):
    def list_tags(text):
        markdown = format_sheet_markdown(evaluate_file(make_hero(description=text)), 1)
        return [tag for tag, _ in Html(MarkdownIt("commonmark").render(markdown)).tags if tag != "br"]

    assert list_tags(description) == list_tags("plain")


def test_markup_cannot_control_the_terminal(run_honk, tmp_path):
    path = tmp_path / "a\x1b[31m.json"
    path.write_text(json.dumps(MARKED_CHARACTER | {"class": MARKUP}))
    for arguments in (["check"], ["sheet"], ["sheet", "--stat-block"]):
        output = run_honk(*arguments, path).stdout
        assert "\\u001b[2J" in output
        assert "\x1b" not in output


@pytest.mark.parametrize(
    ("address", "is_linked"),
    [
        ("https://a.test/x", True),
        ("HTTP://a.test", True),
        ("../rules/#a:b", True),
        ("javascript:alert(1)", False),
        ("JaVa&#115;cript:alert(1)", False),
        ("data:text/html,x", False),
        ("file:///etc/passwd", False),
        ("mailto:a@b.test", False),
    ],
)
def test_links_are_http_https_or_relative_on_the_page_and_in_exports(address, is_linked):
    notes = f"[a]({address}) <{address}>\n\n[b][c]\n\n[c]: {address}"
    assert ("<a " in render_markdown(notes)) is is_linked
    permissive_parser = MarkdownIt("commonmark")
    permissive_parser.validateLink = lambda _: True
    exported = permissive_parser.render(format_sheet_markdown(evaluate_file(make_hero(notes=notes)), 1))
    assert is_linked or "<a " not in exported


def test_a_plain_line_after_a_list_is_not_part_of_it():
    assert render_markdown("Clues\n- one\n- two\nThe duke lies").endswith("<li>two</li>\n</ul>\n<p>The duke lies</p>\n")
