"""Sorting, searching and naming in any alphabet, and dice expressions."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from honk.errors import InputError
from honk.formats.documents import create_file_stem
from honk.model.dice import parse_dice_expression
from honk.text import get_sort_key, matches_query, normalize_name, suggest_name
from tests.support.characters import make_hero, make_pick
from tests.support.tab import Tab


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("eowa", "Éowa"),
        ("soren", "Søren"),
        ("lukasz", "Łukasz"),
        ("aethel", "Æthelred"),
        ("strasse", "Straße"),
        ("o'neill", "O’Neill"),
        ("half-elf", "Half\u2011elf"),
        ("οδυσσευς", "Οδυσσεύς"),
        ("ИВАН", "иван"),
        ("armor", "Light Armour"),
        ("defence", "Active Defense"),
        ("밤", "밤비"),
    ],
)
def test_a_query_matches_its_accented_forms(query, text):
    assert matches_query(query, text)
    assert not matches_query(query, "Maud")


def test_accented_names_sort_with_their_letters_on_the_sheet():
    names = ["Zither", "Écarté", "Bluff"]
    assert sorted(names, key=get_sort_key) == ["Bluff", "Écarté", "Zither"]
    tab = Tab().open_files(make_hero(free=[make_pick("specialty", name, "free") for name in names]))
    sheet = tab.reply["html"].partition('id="sheet-panel"')[2]
    assert sheet.index("Bluff") < sheet.index("Écarté") < sheet.index("Zither")


def test_name_keys_keep_their_accents():
    assert normalize_name("Épée") != normalize_name("Epee")


@pytest.mark.parametrize("name", ["สมศักดิ์", "முருகன்", "अर्जुन"])
def test_a_file_name_keeps_combining_marks(name):
    assert create_file_stem(name) == name


def test_a_misspelt_name_gets_a_suggestion_and_an_unrelated_one_none():
    assert "Stealth" in suggest_name("Stelth", ["Lore", "Stealth"])
    assert suggest_name("Qqqq", ["Lore", "Stealth"]) == ""


@given(st.text("0123456789dD+-− %x", max_size=12) | st.text(max_size=8))
def test_a_dice_expression_is_refused_or_survives_formatting(text):
    with suppress(InputError):
        expression = parse_dice_expression(text)
        assert parse_dice_expression(str(expression)) == expression
        assert all(expression.dice)
