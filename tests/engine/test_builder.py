"""The builder, driven as the page drives it."""

import json

import pytest

from honk.app.registry import PAGES
from honk.app.tools.build.locations import find_target
from honk.model.money import Money
from honk.rules.picks import PICK_KINDS
from tests.support.characters import make_deed, make_diabolist, make_hero, make_honour_record, make_pack, make_pick
from tests.support.examples import EXAMPLES
from tests.support.tab import Tab

REASON = "A season with the drovers"


def open_builder(file, step="spend"):
    return Tab().open_files(file).send("build.show_step", step=step)


def buy_pick(tab, pick, level=1):
    return tab.send("build.buy", pick=json.dumps(pick), level=level)


def list_pick_names(tab, level=1):
    return [pick.name for pick in tab.character.get_level(level).picks]


def test_visiting_pages_and_steps_writes_nothing():
    tab = open_builder(make_diabolist(name="Maud"))
    stored = dict(tab.storage)
    tab.click("Basics", "Choices", "Story", "Spend").send("shop.search", value="axe").send("build.view_level", value=4)
    for page in PAGES:
        tab.visit(page)
    assert tab.storage == stored


def test_a_concept_gives_a_legal_character_and_says_how_it_fits():
    tab = Tab().submit("generate.roll", words="a sneaky cat burglar who talks her way out of trouble, zzyzx")
    assert (tab.career.get_verdict(), tab.character.class_name) == ("legal", "Thief")
    assert "“sneaky”:" in tab.text
    assert "zzyzx" in tab.text.partition("“sneaky”:")[2]
    assert "seed" not in tab.notice.lower()


@pytest.mark.parametrize(("query", "expected"), [("burglar", "Pick Locks"), ("sneaky", "Stealth"), ("lie", "Bluff")])
def test_the_shop_finds_picks_by_concept(query, expected):
    tab = open_builder(make_hero()).send("shop.search", value=query)
    offers = [control.label for control in tab.html.controls if control.label.startswith("Buy ")]
    assert any(expected in label for label in offers[:6]), offers


def test_the_shop_search_folds_accents():
    pack = make_pack(equipment=[{"name": "Épée", "group": "Light Blades"}])
    tab = open_builder(make_hero(packs=[pack])).send("shop.search", value="epee")
    assert tab.find_control("Buy Épée").action == "build.buy"


def test_undoing_a_purchase_returns_the_points():
    tab = open_builder(make_diabolist())
    levels = tab.character.levels
    assert buy_pick(tab, make_pick("skill", "Lore")).notice == "Added Lore, for 9 points."
    assert "5 points to spend" in tab.text
    assert tab.send("shell.undo").character.levels == levels
    assert "14 points to spend" in tab.text


def test_keystrokes_in_one_field_are_one_step_of_undo():
    tab = open_builder(make_hero(name="Old"), "basics")
    for text in ("N", "Ne", "New"):
        tab.fill("name", text)
    assert tab.send("shell.undo").character.name == "Old"


def test_an_unaffordable_pick_can_be_planned_for_a_later_level():
    tab = open_builder(make_diabolist()).send("shop.show_category", value="combat")
    assert buy_pick(tab, make_pick("combat", "Advanced Flexible")).reply["is_refused"]
    assert "14" in tab.notice
    assert "Move it" not in tab.notice
    tab.click("Plan for level 4: Advanced Flexible Combat")
    assert (list_pick_names(tab, 4), tab.character.current_level) == (["Advanced Flexible"], 1)
    assert tab.career.get_verdict() == "legal"


def test_a_fifth_weapon_for_four_slots_says_that_they_are_full():
    tab = open_builder(make_diabolist(), "choices").click("Knife")
    assert tab.reply["is_refused"]
    assert "full" in tab.notice


def test_removing_a_pick_shows_the_later_pick_that_it_breaks():
    tab = open_builder(make_hero(make_pick("skill", "Lore"), by_level={6: [make_pick("boost", "Lore")]}, level=7))
    tab.send("build.view_level", value=1).click("Remove Lore")
    assert "Level 6: You have no Lore pool to Boost" in tab.text
    assert list_pick_names(tab, 6) == ["Lore"]


def test_a_repeated_remove_leaves_the_next_pick():
    tab = open_builder(make_hero(make_pick("skill", "Lore"), make_pick("skill", "Riding")))
    control = tab.find_control("Remove Lore")
    for _ in range(2):
        tab.send(control.action, **control.arguments)
    assert list_pick_names(tab) == ["Juggle", "Riding"]


def test_choices_that_a_new_class_leaves_over_can_be_removed_at_once():
    tab = open_builder(make_diabolist(), "choices").send("build.choose_class", name="")
    assert tab.career.get_verdict() == "illegal"
    tab.click("Choices", "Remove all")
    assert (tab.career.get_verdict(), tab.career.balances[1].remaining) == ("legal", 170)


def test_every_problem_leads_to_an_element_on_the_page():
    checked_count = 0
    for title, (file, _, _) in EXAMPLES.items():
        tab = Tab().open_files(file)
        for problem in tab.career.problems if tab.context.has_character else ():
            if target := find_target(problem.location, tab.career):
                tab.send("build.show_step", step=target.step, level=target.level)
                assert tab.html.find_element(target.element_id), title
                checked_count += 1
    assert checked_count > 50


def test_a_grant_applies_to_one_pick_and_shows_its_reason():
    tab = open_builder(make_hero()).send("shop.set_grant", is_grant=True, reason="The baron's thanks")
    for name in ("Riding", "Lore"):
        buy_pick(tab, make_pick("skill", name))
    picks = tab.character.get_level(1).picks[1:]
    assert [(pick.payer, pick.why) for pick in picks] == [("gm", "The baron's thanks"), ("points", "")]
    assert "The baron's thanks" in tab.text


def test_a_refused_edit_keeps_the_stored_value():
    tab = open_builder(make_hero(name="Maud"), "basics")
    assert tab.fill("name", "x" * 201).notice == "Name has 201 characters; the maximum is 200."
    assert tab.send("build.set_score", code="ST", value="1O").notice == "Strength is “1O”; it must be a whole number."
    assert (tab.character.name, tab.character.attributes["ST"]) == ("Maud", 10)


def test_rolling_after_choosing_a_class_replaces_that_character():
    tab = Tab().send("build.choose_class", name="Knight").send("generate.roll")
    assert (tab.character.class_name, len(tab.documents)) == ("Knight", 1)
    assert len(tab.send("generate.roll").documents) == 2


def test_a_planned_prerequisite_does_not_allow_a_pick_today():
    tab = open_builder(make_hero(by_level={3: [make_pick("magic", "Runes", cost=5)]}, level=1))
    assert "Runes 2 needs Runes 1" in buy_pick(tab, make_pick("magic", "Runes", level=2, cost=5)).notice


def test_a_seed_ends_with_its_dialog():
    tab = Tab().click("Roll options").submit("generate.roll", seed="seven")
    assert tab.notice == "Seed is “seven”; it must be a whole number."
    tab.send("shell.close_dialog").send("build.choose_class", name="Thief")
    names = set()
    for _ in range(4):
        names.add(tab.click("Finish for me").character.name)
        tab.send("shell.undo")
    assert len(names) > 1


def test_level_up_and_the_heading_give_one_figure():
    skill = make_pick("skill", "Lore", why=REASON)
    tab = open_builder(make_diabolist(*[make_pick("vitality", roll=3)] * 6, by_level={4: [skill]}, level=1))
    tab.click("Level up")
    assert tab.notice == "Now at level 2, with 2 points to spend."
    assert "2 points to spend" in tab.text.replace(tab.notice, "")
    assert tab.html.find_element("attempt")


def test_a_bought_upgrade_has_one_price():
    tab = open_builder(make_hero(make_pick("combat", "Simple Flexible"), level=5))
    buy_pick(tab, make_pick("upgrade", "Advanced"), 5).send("shop.show_category", value="combat")
    [entry] = tab.career.list_choices(5)
    assert entry.price == 9
    assert tab.text.count("9 pt") >= 2
    assert " 0 pt" not in tab.text
    assert tab.text.count("You can have only one Combat Pool") == 1


def test_an_impossible_attempt_roll_is_marked_at_its_field():
    tab = open_builder(make_hero()).click("Level up").fill("attempt-name", "ST").fill("attempt-roll", "25")
    assert tab.html.find_element("attempt-roll")["aria-invalid"] == "true"


def test_the_sheet_lists_every_house_rule():
    pack = make_pack(options={"honour_category_size": 5, "bonus_cap": 4})
    assert "Adds in one honour category" in open_builder(make_hero(packs=[pack])).text


def test_a_ready_made_character_is_stored_once_however_often_its_action_is_replayed():
    tab = Tab().send("build.open_premade", premade="thief")
    assert (tab.character.name, tab.career.get_verdict()) == ("Linnet Sallow", "legal")
    assert len(tab.send("build.open_premade", premade="thief").documents) == 1


def test_an_attempt_is_rolled_once_and_its_roll_stays_with_its_attribute():
    tab = open_builder(make_hero()).click("Level up").fill("attempt-name", "ST").click("Roll the d20")
    attempt = tab.character.get_level(2).attribute
    assert tab.send("build.roll_attempt", level=2).character.get_level(2).attribute == attempt
    assert tab.fill("attempt-name", "DX").character.get_level(2).attribute.roll is None


def test_a_reroll_keeps_what_an_existing_character_carries_by_default():
    tab = open_builder(make_hero(gear=[{"name": "Dragon egg"}], money="500 gold"), "basics")
    character = tab.click("Re-roll…").submit("generate.reroll").character
    assert ([gear.name for gear in character.gear], character.money) == (["Dragon egg"], (Money("gold", 500),))


@pytest.mark.parametrize("seed", range(4))
def test_a_concept_keeps_its_magic_and_its_negations(seed):
    tab = Tab(seed=seed).send("generate.roll", words="elven wizard with a pet owl")
    assert tab.career.ledger.get_held("magic")
    assert not tab.send("generate.roll", words="a pacifist monk who never fights").career.ledger.get_held("combat")
    assert "steers away from “fights”" in tab.text


def test_the_shop_finds_vitality_as_hit_points():
    assert (
        open_builder(make_hero())
        .send("shop.search", value="hit points")
        .click("Buy Extra Vitality die")
        .career.balances[1]
        .remaining
        == 168
    )


def list_picks(tab, level=1):
    """Return the picks of `level`, after the free Specialty points that `make_hero` starts with."""
    return [pick for pick in tab.character.get_level(level).picks if pick.payer != "free"]


def test_a_bonus_steps_up_and_down_and_goes_at_zero():
    tab = open_builder(make_hero(make_pick("specialty", "Climb", skill="Athletics")))
    assert [pick.bonus for pick in list_picks(tab.click("Raise Climb +1"))] == [2]
    assert list_picks(tab.click("Lower Climb +2", "Lower Climb +1")) == []


def test_a_picks_form_changes_it_and_moves_it_to_another_level():
    tab = open_builder(make_hero(make_pick("specialty", "Climb", skill="Athletics")))
    tab.click("Change Climb +1").submit("build.save_pick", name="Swim", taken_at="2")
    assert (list_picks(tab), [pick.name for pick in list_picks(tab, 2)]) == ([], ["Swim"])


def test_an_extra_vitality_die_is_typed_or_rolled_again():
    tab = open_builder(make_hero(make_pick("vitality", roll=1)))
    arguments = tab.find_control("Roll it again").arguments
    assert list_picks(tab.send("build.set_pick_field", field="roll", value="4", **arguments))[0].roll == 4
    assert tab.click("Roll it again").notice == f"Rolled {list_picks(tab)[0].roll}."


def test_a_new_level_is_stored_and_one_past_the_last_is_refused():
    tab = open_builder(make_hero())
    assert tab.send("build.set_level", level=2).notice.startswith("Now at level 2")
    assert tab.send("build.set_level", level=99).notice.startswith("Level is 99; the maximum is")
    assert tab.character.current_level == 2


def test_rolling_attributes_fills_only_the_blank_ones():
    tab = Tab().send("build.set_score", code="ST", value="17").send("build.set_vitality_roll", value="5")
    character = tab.send("build.roll_scores").character
    assert (character.attributes["ST"], character.vitality_roll, len(character.attributes)) == (17, 5, 13)


def test_a_named_specialty_takes_a_free_point():
    tab = open_builder(make_hero(free=[]), "choices").send(
        "build.name_specialty", payer="free", skill="", name=" Whistle "
    )
    assert [(pick.name, pick.payer, pick.bonus) for pick in tab.character.get_level(1).picks] == [
        ("Whistle", "free", 1)
    ]


def test_an_npcs_budget_and_vitality_are_typed():
    tab = open_builder(make_hero(npc={"points": 50}), "basics")
    tab.send("build.set_npc_number", field="points", value="80").send(
        "build.set_npc_number", field="vitality", value="7"
    )
    assert (tab.character.npc.points, tab.character.npc.vitality) == (80, 7)


def test_an_honour_record_becomes_a_character_with_its_log():
    tab = Tab().open_files(make_honour_record(make_deed(1))).send("build.convert_honour_record")
    assert (tab.character.is_honour_only, len(tab.character.honour.log)) == (False, 1)


@pytest.mark.parametrize(
    ("action", "arguments", "expected"),
    [
        ("build.open_career", {}, "Level 9"),
        ("build.open_class_details", {}, "Demonfire Bolt"),
        ("build.open_classes", {}, "Thief"),
        ("shell.open_switcher", {"value": "mau"}, "Maud"),
        ("rules.open_search", {}, "Search the rules"),
    ],
)
def test_a_dialog_opens_with_its_subject(action, arguments, expected):
    tab = open_builder(make_diabolist(name="Maud"), "story").send(action, **arguments)
    assert expected in tab.reply["html"].partition("<dialog")[2]


def test_the_rules_are_searched_from_the_builder():
    tab = Tab().send("rules.open_search")
    assert "Boost" not in tab.reply["html"].partition("<dialog")[2]
    assert "Boost" in tab.fill("rule-search", "boost").reply["html"].partition("<dialog")[2]


def test_printing_gives_the_sheet_or_a_blank_one():
    tab = open_builder(make_hero(make_pick("skill", "Lore"), notes="Owes a boat"), "basics")
    for is_blank in (False, True):
        printout = tab.send("build.print", is_blank=is_blank).reply["html"].partition('id="printout"')[2]
        assert (tab.reply["print"], "Strength" in printout, "Owes a boat" in printout) == (True, True, not is_blank)


def test_a_concept_puts_its_class_first():
    tab = Tab().send("build.set_concept", fields={"words": "a sneaky burglar"})
    assert next(attributes["data-class"] for _, attributes in tab.html.tags if "data-class" in attributes) == "thief"


def test_a_shop_form_keeps_what_is_typed():
    tab = open_builder(make_hero()).send("shop.show_category", value=PICK_KINDS["specialty"].shop_category)
    tab.send("shop.update_form", pick_type="specialty", fields={"name": "Whistle"})
    assert any(control.fields.get("name") == "Whistle" for control in tab.html.controls)
