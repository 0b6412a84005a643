import json
import re
from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from honk.cli import main
from honk.errors import InputError
from honk.formats.documents import read_file_bytes, write_json_file
from honk.formats.rulebook import load_published_book
from honk.formats.suggestions import load_suggestions
from honk.generator.characters import LOCKABLE_PARTS, finish_character, generate_character, reroll_character
from honk.generator.concepts import parse_concept
from honk.generator.ideas import load_ideas
from honk.generator.npcs import generate_npc
from honk.generator.premades import list_premades, load_premade
from honk.model.character import Attempt, Level, Npc
from honk.model.inventory import Spell, Weapon
from honk.model.pick import Pick
from honk.rulebook.overlay import overlay_packs
from honk.rules.career import evaluate_character
from honk.rules.classes import evaluate_class
from honk.rules.picks.proficiency import is_proficient
from honk.rules.sheet import compute_sheet
from honk.sync.links import encode_link, find_links
from tests.support.characters import BOOK, make_class_member, make_hero, make_pack, make_pick, read_data

CLASS_NAMES = ["none", *BOOK.classes]
BUDGETS = BOOK.numbers["npc_budgets"]
STORM_PACK = make_pack(
    "Storms",
    skills=[{"name": "Sailing", "attribute": "DX"}],
    equipment=[{"name": "Harpoon", "group": "Medium Polearms", "dice": "1d8"}],
    magic=[{"name": "Storm Song", "level": level, "cost": 5} for level in (1, 2)],
    spells=[{"name": name, "style": "Storm Song", "level": level} for name, level in [("Gust", 1), ("Maelstrom", 2)]],
    talents=[{"name": "Eye of the Gale", "cost": 4, "pool": {"size": 3}}],
    classes=[
        {
            "name": "Stormcaller",
            "words": ["squall"],
            "picks": [
                make_pick("skill", "Sailing"),
                make_pick("proficiency", "Harpoon"),
                make_pick("magic", "Storm Song"),
                make_pick("talent", "Eye of the Gale"),
            ],
        }
    ],
)
STORM_BOOK = overlay_packs(BOOK, (read_data(STORM_PACK),))


@cache
def generate_sample(seed):
    """Cycle through the classes, and then through the levels."""
    level_index, class_index = divmod(seed, len(CLASS_NAMES))
    return generate_character(BOOK, seed, class_name=CLASS_NAMES[class_index], level=level_index % 9 + 1)


def evaluate_embedded(character):
    """Evaluate `character` with no packs but its own."""
    return evaluate_character(character, overlay_packs(load_published_book(), character.packs))


def compute_vitality(character):
    return compute_sheet(evaluate_embedded(character), character.current_level).vitality.value


def list_titles(character, pick_type):
    return [entry.title for entry in evaluate_embedded(character).ledger.get_held(pick_type)]


def test_generated_characters_are_legal_and_use_what_they_carry():
    for seed in range(432):
        character = generate_sample(seed)
        career, level = evaluate_embedded(character), character.current_level
        assert career.problems == [], seed
        assert career.balances[level].remaining <= 2, seed
        assert all((character.name, character.description, character.weapons, character.gear, character.money)), seed
        carried = [item for entry in character.weapons + character.gear if (item := BOOK.catalog.find_item(entry.name))]
        assert all(is_proficient(item, career.ledger, level) for item in carried), seed
        attack_names = [entry.pick.name for entry in career.ledger.get_held("attack")]
        assert set(attack_names) <= {weapon.name for weapon in character.weapons}, seed
        assert attack_names[:1] in ([], [character.weapons[0].name]), seed
        assert not any(weapon.dice for weapon in character.weapons)


def test_a_seed_determines_the_character():
    first, again, other = (generate_character(BOOK, seed, concept="a pirate", level=4) for seed in (7, 7, 8))
    assert first == again != other


def test_names_and_hooks_are_varied():
    characters = [generate_sample(seed) for seed in range(100)]
    assert len({character.name for character in characters}) >= 99
    assert len({character.description for character in characters}) >= 99
    assert max(Counter(character.name.split()[0] for character in characters).values()) <= 4


def test_attributes_are_possible_on_the_dice_and_fit_the_class():
    knights = [generate_character(BOOK, seed, class_name="Knight") for seed in range(40)]
    assert sum(knight.attributes["ST"] >= 12 for knight in knights) >= 38
    for knight in knights:
        for code, dice in BOOK.attributes.items():
            assert dice.dice <= knight.attributes[code] - dice.plus <= dice.dice * dice.sides


def test_files_and_links_preserve_a_generated_character():
    for character in map(generate_sample, range(108)):
        assert read_file_bytes(write_json_file(character).encode()) == character
        assert find_links(f"#{encode_link(character)}") == [character]


@pytest.mark.parametrize("class_name", CLASS_NAMES)
def test_a_level_9_character_fits_in_a_chat_message(class_name):
    characters = (generate_character(BOOK, seed, class_name=class_name, level=9) for seed in range(8))
    assert max(len(encode_link(character)) for character in characters) <= 1_900


def remove_some_picks(seed):
    character, rng = generate_sample(seed), Random(seed)
    for level, choices in enumerate(character.levels, 1):
        character = character.replace_picks(level, tuple(pick for pick in choices.picks if rng.random() < 0.6))
    return character


def test_finishing_keeps_every_choice():
    for seed in range(108):
        begun = replace(remove_some_picks(seed), attributes={"ST": 5}, vitality_roll=None)
        finished = finish_character(begun, BOOK, seed)
        assert finished.attributes["ST"] == 5
        assert replace(finished, attributes=begun.attributes, vitality_roll=None, levels=begun.levels) == begun
        for level, choices in enumerate(begun.levels, 1):
            assert finished.get_level(level).picks[: len(choices.picks)] == choices.picks
        if evaluate_embedded(begun).get_verdict() != "illegal":
            assert evaluate_embedded(finished).problems == [], seed


def test_finishing_fills_in_rolls_reasons_and_prices():
    picks = make_pick("vitality"), make_pick("magic", "Runes")
    begun = read_data(make_hero(*picks, by_level={4: [make_pick("skill", "Lore")]}))
    assert evaluate_embedded(finish_character(begun, BOOK, 1)).problems == []


def test_finishing_completes_a_begun_attempt_and_leaves_a_skipped_one():
    begun = read_data(make_hero(level=6)).replace_level(4, Level(attribute=Attempt("ST")))
    finished = finish_character(begun, BOOK, 1)
    assert [finished.get_level(level).attribute for level in (2, 6)] == [None, None]
    assert finished.get_level(4).attribute.name == "ST"
    assert 1 <= finished.get_level(4).attribute.roll <= 20


def test_finishing_follows_the_concept_and_leaves_free_text_equipment():
    finished = finish_character(read_data(make_hero(concept="a surgeon", equipment="A saw")), BOOK, 1)
    assert "Healing" in list_titles(finished, "skill")
    assert (finished.equipment, finished.weapons, finished.gear) == ("A saw", (), ())


def get_part(character, part):
    return {
        "name": character.name,
        "class": character.class_name,
        "attributes": (character.attributes, character.vitality_roll),
        "purchases": [level.picks for level in character.levels],
        "kit": (character.weapons, character.gear, character.money),
        "hook": character.description,
    }[part]


@pytest.mark.parametrize("part", LOCKABLE_PARTS)
def test_rerolling_keeps_a_locked_part_and_changes_the_rest(part):
    original = generate_character(BOOK, 1, class_name="Ranger", level=4)
    original = replace(original, id="abc", player="Sam", notes="Owes me", versions={"build": {"r": 2}})
    rerolled = [reroll_character(original, [part], BOOK, seed) for seed in range(6)]
    kept = {
        key for key in LOCKABLE_PARTS if all(get_part(result, key) == get_part(original, key) for result in rerolled)
    }
    assert kept == ({part, "class"} if part == "purchases" else {part})
    for result in rerolled:
        assert evaluate_embedded(result).problems == []
        for field in ("id", "player", "notes", "versions", "level"):
            assert getattr(result, field) == getattr(original, field)


def test_rerolling_with_every_part_locked_changes_nothing():
    original = generate_sample(40)
    assert reroll_character(original, LOCKABLE_PARTS, BOOK, 1) == original


def test_rerolling_keeps_grants_and_learns_a_locked_weapon():
    grant = Pick("skill", "Riding", payer="gm", why="A gift", id="g1")
    original = replace(generate_character(BOOK, 1, class_name="Healer"), weapons=(Weapon("Halberd"),))
    rerolled = reroll_character(original.add_pick(1, grant), ["kit", "class"], BOOK, 2)
    assert grant in rerolled.get_level(1).picks
    assert "Halberd" in list_titles(rerolled, "proficiency")
    assert evaluate_embedded(rerolled).problems == []


def test_rerolling_avoids_a_class_that_duplicates_a_grant():
    grant = Pick("skill", "Stealth", payer="gm", why="A gift", id="g1")
    original = replace(generate_character(BOOK, 1, class_name="Healer"), concept="thief").add_pick(1, grant)
    rerolled = reroll_character(original, [], BOOK, 2)
    assert (rerolled.class_name, evaluate_embedded(rerolled).problems) == ("Healer", [])


def test_the_generator_follows_house_rules_and_unusual_slots():
    slots = [
        {"type": "specialty", "skill": "Sailing", "points": 5, "spread": [2, 3]},
        {"type": "specialty", "points": 2},
        {"type": "proficiency", "among": ["Light Armour", "Blades"]},
    ]
    file = make_class_member(
        picks=[make_pick("skill", "Sailing"), make_pick("proficiency", "Chain Armour")], slots=slots
    )
    options = {"starting_points": 120, "bonus_cap": 2}
    file["packs"].append(make_pack("Sea", skills=[{"name": "Sailing"}], options=options))
    book = overlay_packs(BOOK, read_data(file).packs)
    for seed in range(18):
        career = evaluate_embedded(generate_character(book, seed, class_name="reeve", level=seed % 9 + 1))
        assert (career.problems, career.character.class_name, career.balances[1].earned.value) == ([], "Reeve", 120)


def test_the_generator_terminates_when_everything_is_free():
    book = overlay_packs(BOOK, (read_data(make_pack(prices=dict.fromkeys(BOOK.prices, 0))),))
    character = generate_character(book, 1, class_name="none", level=2)
    assert evaluate_embedded(read_file_bytes(write_json_file(character).encode())).problems == []


@pytest.mark.parametrize("concept", ["stormcaller", "squalls", "eye of the gale"])
def test_a_concept_finds_a_homebrew_class_with_its_weapon_and_spells(concept):
    character = generate_character(STORM_BOOK, 1, concept=concept)
    assert (character.class_name, character.weapons[0].name) == ("Stormcaller", "Harpoon")
    assert Spell("Gust") in character.known_spells
    career = evaluate_embedded(character)
    assert career.problems == []
    assert "gust" in career.book.spells


def test_random_characters_sometimes_take_homebrew():
    characters = [generate_character(STORM_BOOK, seed, class_name="none") for seed in range(60)]
    assert any("Sailing" in list_titles(character, "skill") for character in characters)
    assert any(character.known_spells for character in characters)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"class_name": "Theif"}, "Did you mean “Thief”?"),
        ({"level": 10}, "Level is 10; it must be from 1 to 9."),
        ({"concept": "x" * 201}, "Concept has 201 characters; the maximum is 200."),
        ({"points": 0}, "Points is 0; it must be from 1 to 10,000."),
    ],
)
def test_invalid_arguments_are_refused(arguments, message):
    with pytest.raises(InputError, match=re.escape(message)):
        generate_npc(BOOK, 1, **{"points": 50} | arguments)


@pytest.mark.parametrize("points", [1, *BUDGETS.values(), 600])
def test_npcs_are_legal_on_any_budget(points):
    for seed, class_name in enumerate([None, *CLASS_NAMES]):
        npc = generate_npc(BOOK, seed, points=points, class_name=class_name, level=seed % 3 * 2 + 1)
        assert (npc.npc, evaluate_embedded(npc).problems) == (Npc(points), []), class_name
        assert npc.weapons


def test_a_small_budget_buys_what_the_role_needs_first():
    guard = generate_npc(BOOK, 1, points=BUDGETS["Minion"], concept="guard", name="Guard")
    assert (guard.name, guard.class_name, guard.weapons[0].name) == ("Guard", "", "Spear")
    assert (list_titles(guard, "skill"), list_titles(guard, "combat")) == (["Detection"], ["Simple Flexible Combat"])
    witch = generate_npc(BOOK, 1, points=BUDGETS["Minion"], class_name="Witch")
    assert (witch.class_name, witch.concept, list_titles(witch, "magic")) == ("", "Witch", ["Witchcraft 1"])
    assert generate_npc(BOOK, 1, points=BUDGETS["Boss"], class_name="Witch").class_name == "Witch"


def test_every_minion_has_less_vitality_than_every_boss():
    def list_vitalities(points):
        npcs = (generate_npc(BOOK, seed, points=points, class_name=CLASS_NAMES[seed % 12]) for seed in range(36))
        return list(map(compute_vitality, npcs))

    assert max(list_vitalities(BUDGETS["Minion"])) + 3 <= min(list_vitalities(BUDGETS["Boss"]))


def test_there_is_a_premade_for_each_class_and_two_without():
    class_names = [premade.class_name for premade in list_premades(BOOK)]
    assert class_names[0] == "Thief"
    assert sorted(class_names) == sorted(["", "", *(entry.name for entry in BOOK.classes.values())])
    assert [premade.class_name for premade in list_premades(load_published_book())] == ["Diabolist", "", ""]
    with pytest.raises(InputError, match="no ready-made character “thief”"):
        load_premade("thief", load_published_book())


@pytest.mark.parametrize("premade", list_premades(BOOK), ids=lambda premade: premade.key)
def test_a_premade_is_legal_and_could_have_been_rolled(premade):
    character = load_premade(premade.key, BOOK)
    career = evaluate_embedded(character)
    assert (character.name, character.class_name, career.problems) == (premade.name, premade.class_name, [])
    assert career.balances[1].remaining <= 1
    assert read_file_bytes(write_json_file(character).encode()) == character
    assert parse_concept(character.concept, BOOK).unknown_words == ()
    assert len(encode_link(character)) <= 1_900
    for code, dice in BOOK.attributes.items():
        assert dice.dice <= character.attributes[code] - dice.plus <= dice.dice * dice.sides
    carried = filter(None, (BOOK.catalog.find_item(entry.name) for entry in character.weapons + character.gear))
    assert [item.name for item in carried if not is_proficient(item, career.ledger, 1)] == []


def test_every_class_is_legal_and_has_a_card_and_a_talent_with_an_action():
    for character_class in BOOK.classes.values():
        report = evaluate_class(character_class, BOOK)
        assert report.problems == []
        assert all((character_class.pitch, character_class.colour, character_class.words))
        assert character_class.emblem in BOOK.emblems
        (talent,) = compute_sheet(report.career, 1).talents.values()
        assert talent.actions[0].dice


def test_every_skill_and_suggested_specialty_has_a_gloss_and_ideas():
    specialties, ideas = load_suggestions(BOOK).specialties.values(), load_ideas()
    for entry in (*BOOK.skills.values(), *specialties):
        assert entry.text.endswith("."), entry.name
        assert entry.attribute in BOOK.attributes, entry.name
    assert all(skill.icon in BOOK.emblems for skill in BOOK.skills.values())
    assert set(ideas.specialties) == {specialty.name for specialty in specialties} >= set(ideas.restricted_specialties)
    assert set(ideas.limitations) == {skill.name for skill in BOOK.skills.values()}
    item_names = [*ideas.two_handed_weapons, *ideas.dexterity_weapons, *ideas.fallback_weapons, *ideas.ammunition]
    assert [name for name in item_names if not BOOK.catalog.find_item(name)] == []


def test_the_random_command_takes_a_concept_and_an_npc_budget(capsys):
    assert main(["random", "--npc", "--points", "25", "--concept", "zorbly guard", "--seed", "3", "--count", "2"]) == 0
    output = capsys.readouterr()
    expected = [generate_npc(BOOK, seed, points=25, concept="zorbly guard") for seed in (3, 4)]
    assert [read_data(json.loads(line)) for line in output.out.splitlines()] == expected
    assert output.err == "--concept has unknown words, which are ignored: “zorbly”.\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--points", "25"], "add --npc"),
        (["--npc", "--points", "0"], "--points is 0; it must be from 1 to 10,000."),
        (["--count", "0"], "--count is 0; it must be from 1 to 10,000."),
        (["--concept", "x" * 201], "--concept has 201 characters; the maximum is 200."),
        (["--concept", "guard\udcff"], "not UTF-8"),
    ],
)
def test_the_random_command_refuses_invalid_options(arguments, message, capsys):
    assert main(["random", *arguments]) == 2
    assert message in capsys.readouterr().err
