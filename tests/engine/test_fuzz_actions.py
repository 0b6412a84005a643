"""Any use of any page gives a result or a refusal, and can be undone. Set FUZZ_EXAMPLES for a long run."""

import os
from dataclasses import replace
from random import Random

import pytest

from honk.app.storage.undo import UndoHistory
from honk.formats.records import read_record
from honk.model.merging import EMPTY_OUTBOX, NO_SYNC_STATE
from honk.model.pack import Pack
from tests.support.crawler import choose_control, create_populated_tab, use_control, visit_random_page

TEXTS = [
    "1",
    "2",
    "3",
    "9",
    "20 6",
    "0",
    "-1",
    "10000",
    "2d6",
    "",
    " ",
    "x",
    "Lore",
    "Dagger",
    "HT",
    "guard",
    "밤",
    "\0",
]


# These store a campaign's id, which others then hold, so that is no step of undo.
PUBLISHING_ACTIONS = ("share.open_campaign", "campaign.back_up")


def read_contents(tab):
    """Return the stored documents, without the counters that an undo advances."""
    contents = {}
    for key, text in tab.documents.items():
        record = read_record(text, key)
        counters = {"revision": 0} if isinstance(record.document, Pack) else {}
        metadata = replace(
            record.metadata, saved=0, sync=NO_SYNC_STATE, outbox=EMPTY_OUTBOX, replicas=(), tombstones={}
        )
        contents[key] = (replace(record.document, sync=NO_SYNC_STATE, **counters), metadata)
    return contents


@pytest.mark.parametrize("seed", range(int(os.environ.get("FUZZ_EXAMPLES", "40"))))
@pytest.mark.crawls
def test_random_actions_can_be_undone_and_redone(seed):
    tab, rng, controls = create_populated_tab(seed=seed), Random(seed), []
    for step in range(50):
        if step % 25 == 0:
            controls = visit_random_page(tab, rng).html.controls
        elif rng.random() < 0.85:  # otherwise a tap lands on a control that the page has just replaced
            controls = tab.html.controls
        control = choose_control(controls, rng)
        tab.engine.dispatcher.history = UndoHistory()
        stored, before = tab.documents, read_contents(tab)
        use_control(tab, control, rng, TEXTS)
        if tab.documents != stored and control.action not in PUBLISHING_ACTIONS:
            after, state = read_contents(tab), tab.engine.dispatcher.tab
            assert read_contents(tab.send("shell.undo")) == before, control.action
            assert read_contents(tab.send("shell.redo")) == after, control.action
            tab.engine.dispatcher.tab = state  # with its dialog open
            tab.send("shell.refresh")
