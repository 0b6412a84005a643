"""The Party page and the GM screen."""

import re

import pytest

from honk.sync.links import encode_link, find_links
from tests.support.characters import make_deed, make_hero, make_honour_record, make_pack, make_pick
from tests.support.stored_records import store_file
from tests.support.tab import Html, Tab

GRANT = make_pick("skill", "Stealth", "gm", why="Saved the guild")
LIMITED = make_pick("specialty", "Track", limit="in forests")


def list_rows(tab):
    """Return the text of each row of the party's table."""
    table = re.search(r'<table class="party-table".*?<tbody>(.*?)</tbody>', tab.reply["html"], re.DOTALL)
    return [Html(row).text for row in table[1].split("</tr>")[:-1]] if table else []


@pytest.fixture
def tab():
    return Tab("party")


def test_an_empty_party_offers_to_paste_links(tab):
    assert tab.find_control("Paste links").action == "imports.open_paste"


def test_a_row_has_vitality_pools_honour_problems_and_the_time_received(tab):
    play = {"damage": 4, "spent": {"stealth": 1}, "conditions": "prone"}
    file = make_hero(make_pick("skill", "Stealth"), name="Ash", play=play, honour={"spirit": 11})
    store_file(tab, file, received=1234)
    store_file(tab, make_hero(make_pick("skill", "Flying"), name="Bo"))
    ash, bo = list_rows(tab)
    assert ash == "Ash Level 1 11/15 prone Stealth 3/4 No adds, Spirit 11 Legal"
    assert bo.endswith("Illegal 1 problem Made here")
    assert 'data-time="1234"' in tab.reply["html"]


def test_npcs_and_binned_characters_are_not_in_the_party(tab):
    store_file(tab, make_hero(GRANT, name="Orc", npc={"points": 25}))
    store_file(tab, make_hero(name="Gone"), binned=True)
    assert list_rows(tab) == []


def test_one_more_player_than_a_page_is_not_hidden_and_a_whole_roster_is_paged(tab):
    for index in range(61):
        store_file(tab, {"name": f"Player {index}"})
        if index == 40:
            assert len(list_rows(tab)) == 41
    assert len(list_rows(tab)) == 40
    assert len(list_rows(tab.click("Show more (21)"))) == 61


def test_approvals_are_ticked_one_by_one_or_all_at_once(tab):
    key = store_file(tab, make_hero(GRANT, LIMITED, name="Ash"))
    assert "Saved the guild" in tab.click("2 to approve").text
    checkbox = next(control for control in tab.html.controls if control.tag == "input" and "item" in control.arguments)
    for value, remark in (("yes", "1 to approve"), ("yes", "1 to approve"), ("", "2 to approve")):
        assert remark in list_rows(tab.fill(checkbox.attributes["id"], value))[0]
    assert "to approve" not in list_rows(tab.click("Approve all").reload())[0]
    assert len(tab.context.get_record(key).metadata.approved) == 2


def test_private_notes_and_approvals_leave_the_document_and_so_its_link_unchanged(tab):
    key = store_file(tab, make_hero(GRANT, LIMITED, name="Ash"))
    before = tab.context.get_character(key)
    tab.click("2 to approve", "Approve all").fill("private-notes", "Is the traitor")
    assert tab.context.get_record(key).metadata.private_notes == "Is the traitor"
    assert tab.context.get_character(key) == before
    assert "traitor" not in repr(find_links(encode_link(tab.context.get_character(key))))
    assert "traitor" not in tab.click("Close", "Print the party").reply["html"]


def test_private_notes_typed_over_another_tabs_are_offered_and_not_lost(tab):
    key = store_file(tab, make_hero(name="Ash"))
    other_tab = tab.reload()
    tab.send("party.set_private_notes", key=key, fields={"value": "first"}, extra={"base": ""})
    other_tab.send("party.set_private_notes", key=key, fields={"value": "second"}, extra={"base": ""})
    assert other_tab.context.get_record(key).metadata.private_notes == "first"
    assert other_tab.click("Use this text").context.get_record(key).metadata.private_notes == "second"


def test_a_character_is_shown_by_its_own_rules_until_the_gm_applies_theirs(tab):
    store_file(tab, make_hero(make_pick("skill", "Stealth"), name="Ash"))
    store_file(tab, make_pack(prices={"skill": 500}))
    assert "Legal Rules differ: illegal by yours" in list_rows(tab)[0]
    assert "Skill costs 500" in tab.click("Rules differ: illegal by yours").text
    assert list_rows(tab.click("Apply my rules"))[0].endswith("Illegal 1 problem Made here")
    assert tab.send("party.apply_rules").notice == "Your rules already apply."
    assert "Legal Rules differ" in list_rows(tab.send("shell.undo"))[0]


def test_applying_the_gms_rules_withdraws_a_players_own(tab):
    for name in ("Ash", "Bo"):
        store_file(tab, make_hero(name=name, packs=[make_pack("Generous", options={"starting_points": 900})]))
    assert all("1 to approve Rules differ" in row for row in list_rows(tab))
    assert tab.click("Apply my rules to all").notice == "Applied your rules to 2 characters."
    assert all(row.endswith("Legal Made here") for row in list_rows(tab))


def test_the_gms_rules_do_not_rewrite_an_honour_check_that_was_rolled(tab):
    store_file(tab, make_honour_record(make_deed(5, 16), spirit=11, adds=1))
    store_file(tab, make_pack(options={"honour_category_size": 6}))
    assert "Honour 13 (2 adds)" in list_rows(tab)[0]
    assert "Honour 13 (2 adds)" in list_rows(tab.click("Apply my rules to all"))[0]


def test_a_members_dialog_closes_when_another_tab_deletes_the_character(tab):
    key = store_file(tab, make_hero(GRANT))
    tab.click("1 to approve")
    del tab.storage[key]
    assert tab.fill("private-notes", "x").reply["is_refused"]
    assert tab.html.find_element("dialog") is None


def test_users_text_stays_text(tab):
    markup = '"><img src=x>'
    file = make_hero(make_pick("specialty", markup, limit=markup), name=markup, player=markup)
    key = store_file(tab, file, party=markup, private_notes=markup)
    pages = [tab.send("party.open_member", key=key).reply["html"], tab.visit("campaigns").reply["html"]]
    assert all("&lt;img" in page and "<img" not in page for page in pages)


def test_the_gm_screen_has_exact_odds_and_follows_the_tables_rules():
    tab = Tab("gm-screen")
    assert " 10 100 92 50 16 3 <1 <1 " in tab.text  # a target of 10, on 1 to 7 dice
    store_file(tab, make_pack(prices={"boost": 5}, rulings=[{"name": "Dying", "text": "At *0* you <b>faint</b>."}]))
    assert "Boost 5 (usually 6)" in tab.text
    assert "Dying. At 0 you <b>faint</b>." in tab.text
    assert "Categories (our ruling)" in tab.text
