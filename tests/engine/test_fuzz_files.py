"""No file, link or backup has any outcome but a result or a clear refusal, and all that is written can be read.

Set FUZZ_EXAMPLES for a long, unseeded run.
"""

import json
import zlib
from base64 import urlsafe_b64encode
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from honk.app.registry import PAGES
from honk.errors import InputError
from honk.formats.convert import unstructure_entity
from honk.formats.documents import read_file_bytes, write_document_file
from honk.formats.records import read_record, write_record
from honk.formats.syntax import parse_json
from honk.model.inventory import Gear
from honk.model.limits import MAX_JSON_DEPTH
from honk.model.pack import Ruling
from honk.model.record import Record
from honk.sync.links import encode_link, find_links
from tests.support.sharing import confirm_dialog, list_keys, write_backup
from tests.support.tab import Tab

FIXTURES = Path(__file__).parent.parent / "fixtures"
CHARACTERS, PACKS, BACKUPS = (
    [json.loads(path.read_bytes()) for path in sorted(FIXTURES.glob(f"format-*/{name}.json"))]
    for name in ("character", "pack", "backup")
)
LINK_VALUES = find_links((FIXTURES / "format-2" / "links.txt").read_text("utf-8"))
LINK_DATA = {type(value).__name__.lower(): unstructure_entity(value) for value in LINK_VALUES}
HELD_VALUES = json.loads((FIXTURES / "format-2" / "browser.json").read_bytes())
WORDS = ["", " ", "Lore", "combat", "Dagger", "Blades", "class", "gm", "talent", "HT", "build", "deed000001", "2d6"]
VALUES = st.recursive(
    st.integers(-2, 25)
    | st.sampled_from(WORDS)
    | st.integers()
    | st.booleans()
    | st.floats()
    | st.text(max_size=8)
    | st.none(),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["type", "name", "x"]), inner, max_size=2)
    ),
    max_leaves=4,
)


def iterate_locations(data):
    """Yield each container in plain `data` with each of its keys or indexes."""
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from iterate_locations(value)


@st.composite
def mutate_data(draw, originals):
    data = json.loads(json.dumps(draw(st.sampled_from(originals))))
    for _ in range(draw(st.integers(1, 3))):
        if locations := list(iterate_locations(data)):
            container, key = draw(st.sampled_from(locations))
            similar = {int: st.integers(-1, 22), str: st.sampled_from(WORDS)}.get(type(container[key]), VALUES)
            if draw(st.integers(0, 4)):
                container[key] = draw(similar if draw(st.integers(0, 3)) else VALUES)
            else:
                del container[key]
    return data


def create_tab(is_empty):
    """Return an empty browser, or one that holds the originals, so that a mutated copy is merged."""
    storage = {} if is_empty else {key: (value["text"], value["summary"]) for key, value in HELD_VALUES.items()}
    return Tab("characters", storage=storage)


def compress_link(kind, content):
    return f"#{kind}={urlsafe_b64encode(zlib.compress(content)).decode()}"


def finish_import(tab):
    """Confirm any preview, and assert that the outcome is explained, is readable, and shows on every page."""
    if tab.html.find_element("dialog"):
        confirm_dialog(tab)
    assert tab.notice
    for key, text in tab.documents.items():
        read_record(text, key)
    for page in (page for page, spec in PAGES.items() if not spec.is_embedded):
        tab.visit(page)
    for key in list_keys(tab):
        for action in ("share.open", "rule_update.open", "roster.open_versions"):
            tab.send(action, key=key)


@given(mutate_data(CHARACTERS) | mutate_data(BACKUPS), st.booleans())
def test_a_mutated_character_or_backup(data, is_empty):
    finish_import(create_tab(is_empty).open_files(data))


@given(mutate_data(PACKS), st.booleans())
def test_a_mutated_pack(data, is_empty):
    with suppress(TypeError):  # TOML has no null
        data = tomli_w.dumps(data).encode()
    finish_import(create_tab(is_empty).open_files(data, name="pack.toml"))


@given(st.data(), st.sampled_from(sorted(LINK_DATA)), st.booleans())
def test_a_mutated_link(data, kind, is_empty):
    content = json.dumps(data.draw(mutate_data([LINK_DATA[kind]]))).encode()
    finish_import(
        create_tab(is_empty).send("shell.visit", hash=compress_link(kind.replace("invitation", "campaign"), content))
    )


@given(st.sampled_from(sorted(FIXTURES.glob("format-*/*"))), st.floats(0, 1), st.binary(max_size=4), st.booleans())
def test_corrupted_or_truncated_bytes(path, position, noise, is_truncated):
    original = path.read_bytes()
    index = int(position * len(original))
    content = original[:index] + noise + (b"" if is_truncated else original[index + 2 :])
    finish_import(create_tab(False).open_files(content, name=path.name))
    for text in (content.decode("latin-1"), compress_link("character", content)):
        assert all(str(result).encode() for result in find_links(text))


@given(
    st.text(st.characters() | st.sampled_from("\"'\\\r\n\x00\x7f\u2028\ufeff[]{}"), min_size=1, max_size=10),
    st.sampled_from([1, 4_000]),
    st.sampled_from([1, 15, 60]),
)
def test_whatever_is_stored_can_be_read_back_in_every_format(text, repeat_count, entry_count):
    character, pack, *_ = LINK_VALUES
    prose = text * repeat_count
    rulings = tuple(Ruling(f"{index} {text}", text=prose) for index in range(entry_count))
    pack = replace(pack, name=f"Pack {text}", rulings=rulings)
    character = replace(
        character, versions={}, name=text, notes=prose, gear=(Gear(f"Rope {text}", note=text),), packs=(pack,)
    )
    for document in (pack, character):
        record = Record(document)
        try:
            stored_text = write_record(record)
        except InputError:
            continue  # refused before it is stored
        assert read_record(stored_text) == record
        name, file_text = write_document_file(document)
        assert read_file_bytes(file_text.encode(), name) == document
        assert find_links(f"#{encode_link(document, keep_local_parts=True)}") == [document]
        key = f"{record.kind.name}:1"
        tab = confirm_dialog(Tab("characters").open_files(write_backup({key: (stored_text, "")})))
        assert tab.documents == {key: stored_text}


@given(st.lists(st.text('"\\[]{},é'), min_size=3, max_size=3))
def test_nesting_is_measured_exactly_whatever_the_strings_hold(texts):
    before, name, after = texts
    data = before
    for depth in range(MAX_JSON_DEPTH):
        data = [before, data, after] if depth % 2 else {name: data}
    assert parse_json(json.dumps(data, ensure_ascii=False)) == data
    with pytest.raises(InputError, match="nested more than"):
        parse_json(json.dumps([data], ensure_ascii=False))
