"""Checking packs, and what becomes of them in a browser."""

import pytest

from honk.formats.rulebook import load_published_book
from honk.rulebook.overlay import overlay_packs
from honk.rules.pack_checks import check_pack
from tests.support.characters import BOOK, make_class_member, make_pack, make_pick, read_data
from tests.support.tab import Tab

REEVE = {"name": "Reeve", "picks": [make_pick("skill", "Lore")]}


def list_messages(**sections):
    pack = read_data(make_pack(revision=0, **sections))
    return [problem.message for problem in check_pack(pack, overlay_packs(BOOK, (pack,)))]


def import_file(tab, content):
    tab.open_files(content)
    buttons = [control for control in tab.html.controls if "data-confirm" in control.attributes]
    return tab.click(buttons[0].label) if buttons else tab


def test_the_example_classes_are_legal_and_distinct():
    [examples] = BOOK.packs
    assert check_pack(examples, BOOK) == []
    cores = {
        frozenset(pick.name for pick in character_class.picks if pick.type in ("skill", "combat"))
        for character_class in examples.classes
    }
    assert len(cores) == len(examples.classes) >= 10
    assert not any(load_published_book().find_class(character_class.name) for character_class in examples.classes)


def test_every_section_of_a_pack_is_optional():
    assert list_messages() == list_messages(classes=[{"name": "Reeve"}]) == []


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        (
            {"picks": [make_pick("skill", "Lore"), make_pick("skill", "Lor")]},
            "› picks #2: There is no Skill called “Lor”",
        ),
        ({"picks": [make_pick("talent", "Luck")]}, "› picks #1: There is no talent called “Luck”"),
        ({"picks": [make_pick("vitality")]}, "› picks #1: Each player rolls"),
        (
            {"picks": [make_pick("talent", "Luck", cost=165)]},
            "› picks: Reeve costs 165, and a class may cost at most 160. Take 5",
        ),
        (
            {"slots": [{"type": "vitality", "count": 4}]},
            "› slots #1: The slot for 4 Vitality dice can be given only 3",
        ),
        ({"slots": [{"type": "skill", "count": 2, "among": ["Lore"]}]}, "› slots #1: The slot for 2 Skills"),
        ({"slots": [{"type": "specialty", "points": 4, "spread": [1, 1]}]}, "› slots #1: Nobody can place"),
        ({"slots": [{"type": "specialty", "skill": "Lor"}]}, "› slots #1: There is no Skill"),
        ({"counts_as": "Rangr"}, "› counts_as: There is no class"),
    ],
)
def test_a_mistake_in_a_class_names_the_entry_and_the_field(fields, message):
    [actual] = list_messages(classes=[{"name": "Reeve"} | fields])
    assert actual.startswith(f"classes #1 “Reeve” {message}")


@pytest.mark.parametrize(
    ("sections", "message"),
    [
        ({"spells": [{"name": "Gust"}]}, "spells #1 “Gust” › style: Gust has no style"),
        ({"rulings": [{"name": "Naps", "rule": "rset"}]}, "rulings #1 “Naps” › rule: There is no rule called “rset”"),
        ({"skills": [{"name": "Sailing", "attribute": "Wit"}]}, "skills #1 “Sailing” › attribute: There is no"),
        (
            {"talents": [{"name": "Gale", "actions": [{"name": "Gust", "cost": "pool"}]}]},
            "talents #1 “Gale” › actions #1 › cost: Gust costs points, and Gale has no pool",
        ),
    ],
)
def test_a_mistake_in_another_section_names_the_entry_and_the_field(sections, message):
    [actual] = list_messages(**sections)
    assert actual.startswith(message)


def test_a_slot_may_meet_a_prerequisite_of_its_class():
    reeve = {"name": "Reeve", "picks": [make_pick("boost", "Lore")], "slots": [{"type": "skill", "among": ["Lore"]}]}
    assert list_messages(classes=[reeve]) == []


def test_a_character_opens_whole_where_its_pack_is_missing():
    home = Tab(packs=[read_data(make_pack(classes=[REEVE, {"name": "Other"}], prices={"skill": 5}))])
    home.send("build.choose_class", name="Reeve").send("generate.finish")
    download = home.send("share.save_file", key=home.context.character_key).reply["download"]
    away = import_file(Tab(examples=False), download["text"].encode())
    assert away.career.problems == []
    assert [character_class.name for character_class in away.character.packs[0].classes] == ["Reeve"]
    assert "Skill costs 5, not 9" in away.text


def test_a_site_with_another_version_of_the_pack_asks_first():
    reeve = REEVE | {"picks": [make_pick("skill", "Riding")]}
    newer = read_data(make_pack(classes=[reeve], options={"starting_points": 150}))
    tab = import_file(Tab(packs=[newer]), make_class_member(picks=REEVE["picks"])).click("See the difference")
    assert "Changes the class Reeve Fixed picks: removes Lore Fixed picks: adds Riding" in tab.text
    assert "Points at level 1: 150, not 170" in tab.text
    tab.click("Keep mine")
    assert (tab.html.find_element("rule-update"), tab.career.balances[1].remaining) == (None, 161)
    tab.send("rule_update.open", key=tab.context.character_key).click("Take these rules")
    assert (tab.html.find_element("rule-update"), tab.career.balances[1].remaining) == (None, 141)


def test_a_class_that_only_the_character_has_survives_a_change_of_class():
    tab = import_file(Tab(), make_class_member(picks=REEVE["picks"]))
    packs = tab.character.packs
    for name in ("Thief", "Reeve"):
        tab.send("build.choose_class", name=name)
    assert tab.character.packs == packs


def test_a_loaded_class_is_in_the_list_at_once_and_overrides_an_example():
    tab = import_file(Tab(), make_pack(classes=[REEVE, {"name": "Fighter"}]))
    class_keys = [attributes["data-class"] for _, attributes in tab.html.tags if "data-class" in attributes]
    assert (class_keys.count("reeve"), class_keys.count("fighter")) == (1, 1)
    assert tab.context.book.classes["fighter"].picks == ()


def test_of_two_packs_that_set_one_price_the_one_with_priority_counts():
    tab = import_file(Tab("house-rules"), make_pack("East", prices={"boost": 5}))
    import_file(tab, make_pack("West", prices={"boost": 7}))
    assert tab.context.book.prices["boost"] == 7
    assert "“West” overrides its Boost." in tab.text
    tab.click("Give priority")
    assert tab.context.book.prices["boost"] == 5
    assert "“East” overrides its Boost." in tab.text
    assert tab.send("shell.undo").context.book.prices["boost"] == 7
