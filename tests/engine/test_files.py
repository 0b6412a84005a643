"""Character files, pack files, links and schemas, and the released fixtures of each format."""

import json
import re
import unicodedata
from dataclasses import replace
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from honk.cli import main
from honk.formats.convert import unstructure_entity
from honk.formats.documents import create_file_name, read_file_bytes, write_document_file, write_json_file
from honk.formats.records import read_record, write_record
from honk.formats.rulebook import load_example_pack
from honk.formats.schema import build_schemas
from honk.model.entry_ids import assign_entry_ids
from honk.model.messages import Invitation
from honk.rules.review import list_review_items
from honk.sync.links import find_links
from tests.support.characters import (
    BOOK,
    SCORES,
    evaluate_file,
    make_deed,
    make_diabolist,
    make_hero,
    make_honour_record,
    make_pack,
    make_pick,
    read_data,
    report_file,
)
from tests.support.examples import EXAMPLES
from tests.support.file_variants import FILE_VARIANTS
from tests.support.sharing import confirm_dialog, list_keys, read_stored
from tests.support.tab import Tab

FORMAT_1 = Path(__file__).parent.parent / "fixtures" / "format-1"
FORMAT_2 = FORMAT_1.with_name("format-2")
FILE = make_diabolist(name="Zoë 雪", notes="Two\nlines")


def convert_to_plain_data(document):
    return json.loads(json.dumps(unstructure_entity(document)))


@pytest.mark.parametrize("name", FILE_VARIANTS)
def test_page_and_command_give_the_same_precise_message(name, tmp_path, capsys):
    content, message = FILE_VARIANTS[name]
    (tmp_path / name).write_bytes(content)
    assert main(["check", "--json", str(tmp_path / name)]) == 2
    error = json.loads(capsys.readouterr().out)["error"]
    assert message in error

    reply = Tab("characters").open_files(content, name=name).reply
    assert reply["notice"] == "\n".join(f"{name}: {line}" for line in error.splitlines())
    assert (reply["is_refused"], reply["writes"]) == (True, [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_file_reads_the_same_however_it_was_saved(encoding):
    text = json.dumps(FILE, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert read_file_bytes(text.encode(encoding)) == read_data(FILE)
    _, toml = write_document_file(load_example_pack())
    assert read_file_bytes(toml.replace("\n", "\r").encode(encoding), "pack.toml") == load_example_pack()
    assert read_file_bytes(toml.replace("\n", "\r\n").encode(encoding), "PACK.TOML.txt") == load_example_pack()


def test_fields_and_choices_may_be_in_any_case_or_spelling():
    typed = {
        "HONK": 1.0,
        "Honor": {"Spirit": 10, "LOG": [{"Type": "Deed", "side": " HONOR ", "bonus": 3, "roll": None}]},
    }
    assert read_data(typed) == read_data(make_honour_record(make_deed(3)))


@pytest.mark.parametrize("name", ["HH", "health", " ht "])
def test_health_has_three_names(name):
    scores = {code: value for code, value in SCORES.items() if code != "HT"}
    assert report_file(make_hero(attributes=scores | {name: 12})) == report_file(make_hero())


def test_accents_match_composed_or_not_and_are_saved_as_typed():
    decomposed = unicodedata.normalize("NFD", "Émail")
    file = make_hero(make_pick("craft", decomposed), make_pick("boost", "craft:émail"))
    assert report_file(file)["pools"] == {"craft:émail": 4}
    assert decomposed in write_json_file(read_data(file))


def test_unknown_names_survive_a_save():
    file = make_hero(make_pick("skill", "Stelth"), attributes={"Wits": 9}, **{"class": "Pirate"})
    assert all(name in write_json_file(read_data(file)) for name in ("Stelth", "Wits", "Pirate"))


def test_a_pack_too_large_for_toml_is_saved_as_json():
    pack = read_data(make_pack(classes=[{"name": f"Class {index}", "text": "x" * 40_000} for index in range(15)]))
    name, text = write_document_file(pack)
    assert (name, read_file_bytes(text.encode(), name)) == ("fenland.json", pack)


@pytest.mark.parametrize(
    ("title", "stem"),
    [
        ("../../etc/passwd", "etc-passwd"),
        ("<b>Zoë</b>\n", "b-zoë-b"),
        ("", "unnamed"),
        ("CON", "con-1"),
        ("-rf *", "rf"),
        ("น้ำทิพย์", "น้ำทิพย์"),
        ("முருகன்", "முருகன்"),
    ],
)
def test_a_name_makes_a_harmless_file_name(title, stem):
    assert create_file_name(title, "json") == f"{stem}.json"


def test_the_schemas_accept_what_is_written_and_refuse_mistakes():
    validators = {name: Draft202012Validator(schema) for name, schema in build_schemas().items()}
    for name, validator in validators.items():
        Draft202012Validator.check_schema(validator.schema)
        for directory in (FORMAT_1, FORMAT_2):
            validator.validate(json.loads((directory / f"{name}.json").read_bytes()))
    for file, *_ in EXAMPLES.values():
        validators["character"].validate(convert_to_plain_data(read_data(file)))
    validators["pack"].validate(convert_to_plain_data(load_example_pack()))
    for name in ("misspelt", "stray", "kind", "text-number", "fraction", "long", "no-bonus"):
        assert not validators["character"].is_valid(json.loads(FILE_VARIANTS[f"{name}.json"][0])), name
    assert not validators["pack"].is_valid(make_pack(options={"bonus_kap": 4}))


def test_every_stored_form_of_format_1_opens_whole():
    def read_with_current_version(name):
        return json.loads((FORMAT_1 / name).read_text("utf-8").replace('"honk": 1', '"honk": 3'))

    character = read_file_bytes((FORMAT_1 / "character.json").read_bytes())
    pack = read_file_bytes((FORMAT_1 / "pack.toml").read_bytes(), "pack.toml")
    assert convert_to_plain_data(character) == read_with_current_version("character.json")
    assert convert_to_plain_data(pack) == read_with_current_version("pack.json")
    assert find_links((FORMAT_1 / "link.txt").read_text("utf-8")) == [assign_entry_ids(character)]

    storage = {key: (text, "") for key, text in json.loads((FORMAT_1 / "browser.json").read_bytes()).items()}
    restored = confirm_dialog(Tab("characters").open_files((FORMAT_1 / "backup.json").read_bytes()))
    for tab in (restored, Tab("characters", storage=dict(storage))):
        [key] = list_keys(tab)
        record = read_stored(tab, key)
        assert (replace(record.document, id=""), record.metadata.party) == (assign_entry_ids(character), "Tuesdays")
        assert record.document.id == tab.reload().context.get_record(key).document.id != ""
        assert tab.context.evaluate_career(record.document).get_verdict() == "legal"
        assert "reeve" in tab.context.book.classes
    assert tab.storage == storage  # opening never writes


def test_approvals_of_format_1_stay_ticked():
    picks = [
        make_pick("skill", "lore", "gm", why="A tutor"),
        make_pick("adjust", "points", amount=2),
        make_pick("specialty", "Track", amount=2, limit="in forests"),
        make_pick("magic", "Runes", cost=4),
    ]
    late_skill = make_pick("skill", "Riding", why="The long road")
    file = make_hero(*picks, by_level={4: [late_skill]}, packs=[make_pack(prices={"boost": 5})])
    sentences = [
        "Lore at level 1: A tutor",
        "Points +2 at level 1: no reason given",
        "Track +2 (in forests), taken as significant",
        "Runes 1, entered at 4",
        "Riding at level 4: The long road",
        "Carries “Fenland”, which is not among your packs in that form",
    ]
    text = json.dumps({"honk": 1, "label": {"approved": sentences, "declined": "123"}, "character": file})
    metadata = read_record(text, "character:1").metadata
    assert sorted(metadata.approved) == sorted(item.key for item in list_review_items(evaluate_file(file), BOOK))
    assert (len(metadata.approved), metadata.declined) == (6, "format-1")


def migrate_text(text):
    """Return the JSON `text` of a format 2 fixture with the two things that format 3 writes differently."""
    text = re.sub(r'"honk": ?2', '"honk": 3', text)
    return json.loads(text.replace('"12 silver"', '[{"name": "silver", "amount": 12}]'))


def list_grants(character):
    return [(number, pick) for number, level in enumerate(character.levels, 1) for pick in level.picks if pick.id]


def test_every_stored_form_of_format_2_opens_whole():
    character = read_file_bytes((FORMAT_2 / "character.json").read_bytes())
    pack = read_file_bytes((FORMAT_2 / "pack.toml").read_bytes(), "pack.toml")
    assert convert_to_plain_data(character) == migrate_text((FORMAT_2 / "character.json").read_text("utf-8"))
    assert convert_to_plain_data(pack) == migrate_text((FORMAT_2 / "pack.json").read_text("utf-8"))
    *documents, awards = find_links((FORMAT_2 / "links.txt").read_text("utf-8"))
    assert documents == [
        replace(character, portrait="", play=replace(character.play, log=())),
        pack,
        Invitation(3, (pack,)),
    ]
    [award] = awards.awards
    weir_entries = tuple(entry for entry in character.honour.log if entry.adventure == "The Weir")
    assert (award.character.id, award.character.honour.log[: len(weir_entries)]) == (character.id, weir_entries)
    assert list_grants(award.character) == list_grants(character) != []

    values = json.loads((FORMAT_2 / "browser.json").read_bytes())
    for key, value in values.items():
        assert json.loads(write_record(read_record(value["text"], key))) == migrate_text(value["text"])
    restored = confirm_dialog(Tab("characters").open_files((FORMAT_2 / "backup.json").read_bytes()))
    assert {key: restored.storage[key][0] for key in values} == {key: value["text"] for key, value in values.items()}
    assert read_stored(restored, list_keys(restored)[0]).document == character
