"""Undo, the tab's saved state, and two tabs on one storage."""

import pytest

from honk.app.form_parsing import parse_number
from honk.errors import InputError
from tests.support.characters import make_hero
from tests.support.sharing import list_keys, read_stored
from tests.support.tab import Tab


def open_two_tabs():
    first = Tab().open_files(make_hero(name="Maud", notes="Old"))
    return first, first.reload()


def type_notes(tab, text, base, **options):
    key = tab.context.character_key
    return tab.send("build.set_text", field="notes", key=key, value=text, extra={"base": base}, **options)


def test_an_action_on_a_stale_copy_is_run_again_on_the_stored_one():
    first, second = open_two_tabs()
    first.send("build.set_score", code="ST", value="12")
    second.send("build.set_score", code="DX", value="13", catch_up=False)
    attributes = first.send("shell.refresh").character.attributes
    assert (attributes["ST"], attributes["DX"]) == (12, 13)


def test_an_action_that_only_reads_a_stale_copy_is_run_again_too():
    first, second = open_two_tabs()
    key = second.context.character_key
    type_notes(first, "New", "Old")
    second.send("roster.duplicate", key=key, catch_up=False)
    assert [read_stored(second, key).document.notes for key in list_keys(second)] == ["New", "New"]


def test_an_unsaved_record_that_another_tab_has_changed_is_kept_as_a_copy():
    first, second = open_two_tabs()
    key = first.context.character_key
    unsaved_text, _ = type_notes(first, "Unsaved", "Old").storage[key]
    assert len(list_keys(first.send("shell.keep_conflicts", texts={key: unsaved_text}))) == 1
    type_notes(second, "Stored", "Unsaved")
    first.send("shell.keep_conflicts", texts={key: unsaved_text})
    assert (first.character.name, first.character.notes) == ("Maud (conflicting copy)", "Unsaved")
    assert read_stored(first, key).document.notes == "Stored"
    assert "Both are kept" in first.text


def test_an_unknown_argument_is_an_error_and_changes_nothing():
    tab, _ = open_two_tabs()
    with pytest.raises(AssertionError, match=r"set_score has no parameter for the arguments \['valu'\]"):
        tab.send("build.set_score", code="ST", valu="12")
    assert tab.character.attributes["ST"] == 10


def test_text_typed_over_a_stale_value_is_offered_and_overwrites_nothing():
    first, second = open_two_tabs()
    type_notes(first, "A paragraph", "Old")
    type_notes(second, "Oldx", "Old", catch_up=False)
    assert second.character.notes == "A paragraph"
    assert "Oldx" in second.reload().text
    assert second.click("Use this text").character.notes == "Oldx"
    assert "Use this text" not in second.text


def test_undo_leaves_what_another_tab_has_since_written():
    first, second = open_two_tabs()
    first.send("build.set_score", code="ST", value="12")
    type_notes(second, "New", "Old")
    assert first.send("shell.undo").reply["is_refused"]
    assert (first.character.notes, first.character.attributes["ST"]) == ("New", 12)


def test_a_character_deleted_in_another_tab_is_offered_back():
    first, _ = open_two_tabs()
    del first.storage[first.context.character_key]
    assert "Maud was deleted in another tab." in first.send("shell.refresh").text
    assert "Honour awards" in first.visit("honour", "#group").text
    assert first.send("shell.restore_character").character.notes == "Old"


@pytest.mark.parametrize(
    "session", ["", "[]", "{", '{"selection": 3}', '{"selection": {"character": 1}, "states": {}}']
)
def test_a_damaged_tab_state_gives_the_start_screen(session):
    assert "Ready-made characters" in Tab(session=session).text


@pytest.mark.parametrize(
    "text", ["1000", "1,000", "1.000", "1 000", "1’000", "\uff11\uff10\uff10\uff10", " +1000 ", "1\u202f000"]
)
def test_a_number_may_have_a_thousands_separator(text):
    assert parse_number(text, "Points") == 1000


@pytest.mark.parametrize("text", ["1,", "1,00", "1.5", "0,100", "1,000.000", "1e3", "½"])
def test_a_partial_or_fractional_number_is_refused(text):
    with pytest.raises(InputError, match="it must be a whole number"):
        parse_number(text, "Points")
