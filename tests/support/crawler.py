"""Using a page's controls at random, on a browser that holds every kind of record."""

import json
from pathlib import Path

from honk.app.registry import PAGES
from tests.support.sharing import confirm_dialog, list_keys
from tests.support.tab import Tab

FIXTURE_DIRECTORY = Path(__file__).parent.parent / "fixtures" / "format-2"
CHARACTER, PACK = (json.loads((FIXTURE_DIRECTORY / f"{name}.json").read_bytes()) for name in ("character", "pack"))


def create_populated_tab(character=CHARACTER, pack=PACK, seed=0):
    """Return a tab with `pack` in use, `character` open, and a ready-made character beside it."""
    tab = Tab(seed=seed).send("build.open_premade", premade="diabolist")
    for document in (pack, character):
        if any("data-confirm" in control.attributes for control in tab.open_files(document).html.controls):
            confirm_dialog(tab)
    assert (len(list_keys(tab)), len(list_keys(tab, "pack"))) == (2, 1), tab.notice
    return tab


def visit_random_page(tab, rng):
    page = rng.choice(list(PAGES))
    return tab.visit(page, rng.choice(["", "#group"]) if page == "honour" else "")


def choose_control(controls, rng):
    """Return a control. Each action is equally likely, however many controls have it."""
    action = rng.choice(sorted({control.action for control in controls}))
    return rng.choice([control for control in controls if control.action == action])


def use_control(tab, control, rng, texts):
    """Send the action of `control`, with some of `texts` typed into it or into its form."""
    typed_names = {
        attributes.get("name")
        for tag, attributes in tab.html.tags
        if tag == "textarea" or (tag == "input" and attributes.get("type") not in ("hidden", "radio", "checkbox"))
    }
    fields = {
        name: rng.choice(texts) if name in typed_names and rng.random() < 0.4 else value
        for name, value in control.fields.items()
    }
    if control.tag in ("input", "select", "textarea"):
        fields = {"value": rng.choice(control.options or texts)}
    return tab.send(control.action, fields=fields, **control.arguments)
