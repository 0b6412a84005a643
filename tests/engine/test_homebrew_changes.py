"""What a change to a pack does to the characters, classes and links that depend on it."""

import json
from dataclasses import replace

from honk.model.pack import Pack
from honk.rulebook.overlay import overlay_packs
from honk.sync.class_export import export_class
from tests.support.characters import BOOK, make_hero, make_pack, make_pick, read_data
from tests.support.sharing import confirm_dialog, create_link, list_keys, open_link
from tests.support.tab import Tab

PACK_ID = "fenland0001"
BOG_LIGHT = {"name": "Bog Light", "style": "Fen", "vitality": 2}
FEN_BLOOD = {"name": "Fen Blood", "cost": 5, "styles": ["Fen"]}
REEVE = {"name": "Reeve", "picks": [make_pick("talent", "Fen Blood")]}


def open_pack(tab, pack):
    tab.open_files(pack)
    return confirm_dialog(tab) if "data-confirm" in tab.reply["html"] else tab


def test_a_spell_that_no_pack_has_is_a_problem_with_a_fix_and_cannot_be_cast():
    tab = Tab().open_files(make_hero(known_spells=[{"name": "Bog Light"}]))
    assert tab.career.get_verdict() == "incomplete"
    assert "is not in these rules" in tab.visit("play").click("Cast Bog Light").notice
    assert tab.visit("build").click("Fix", "Remove").career.get_verdict() == "legal"


def test_a_weapon_that_counts_as_nothing_is_a_problem_with_a_fix():
    tab = Tab().open_files(make_hero(weapons=[{"name": "Old Faithful", "counts_as": "Eel Spear"}]))
    assert "counts as “Eel Spear”, which is not in the catalog" in tab.text
    assert tab.click("Fix").submit("inventory.save", counts_as="Spear").career.get_verdict() == "legal"


def test_a_class_that_has_lost_a_talent_is_marked_and_sharing_it_warns():
    tab = open_pack(Tab("designer"), make_pack(classes=[REEVE]))
    assert "There is no talent called “Fen Blood”" in tab.text
    assert "Reeve cannot be played as it is" in tab.send("share.open_class", name="Reeve").text


def test_a_class_link_has_the_spells_that_its_talent_pays_for():
    pack = read_data(
        make_pack(classes=[REEVE], talents=[FEN_BLOOD], spells=[BOG_LIGHT, {"name": "Ash", "style": "Fire"}])
    )
    book = overlay_packs(BOOK, (pack,))
    assert [spell.name for spell in export_class(book.find_class("Reeve"), book).spells] == ["Bog Light"]


def test_a_groups_dice_reach_its_weapons_unless_they_have_their_own():
    pack = read_data(make_pack(equipment=[{"name": "Light Blades", "dice": "1d6"}, {"name": "Rapier", "dice": "1d8"}]))
    catalog = overlay_packs(BOOK, (pack,)).catalog
    assert [catalog.find_item(name).dice for name in ("Dagger", "Rapier", "Spear")] == ["1d6", "1d8", ""]


def test_a_later_published_revision_overrides_a_pack_that_was_received():
    published = read_data(make_pack(id=PACK_ID, revision=1, prices={"boost": 5}))
    assert isinstance(published, Pack)
    tab = open_pack(Tab(packs=[published]), make_pack(id=PACK_ID, revision=2, prices={"boost": 4}))
    assert tab.context.book.prices["boost"] == 4
    republished = replace(published, revision=3, prices={"boost": 3})
    assert Tab(packs=[republished], storage=tab.storage).context.book.prices["boost"] == 3


def test_the_gm_approves_neither_an_older_revision_of_their_pack_nor_their_own_grant():
    grant = make_pick("skill", "Lore", "gm", why="A season in the library")
    player = Tab().open_files(make_hero(name="Maud", packs=[make_pack(id=PACK_ID, revision=1, prices={"boost": 5})]))
    gm = open_pack(Tab("party"), make_pack(id=PACK_ID, revision=2, prices={"boost": 4}))
    confirm_dialog(open_link(gm, create_link(player, key=list_keys(player)[0])))
    gm.visit("build").send("build.buy", pick=json.dumps(grant), level=1).visit("party")
    assert ("Rules differ" in gm.text, "to approve" in gm.text) == (True, False)
    player.send("build.buy", pick=json.dumps(grant | {"name": "Stealth"}), level=1)
    confirm_dialog(open_link(gm, create_link(player, key=list_keys(player)[0])))
    assert "1 to approve" in gm.text


def test_the_gm_approves_a_players_own_revision_of_the_gms_pack():
    player = Tab().open_files(make_hero(packs=[make_pack(id=PACK_ID, revision=3, prices={"boost": 1})]))
    gm = open_pack(Tab("party"), make_pack(id=PACK_ID, revision=2, prices={"boost": 4}))
    assert "1 to approve" in confirm_dialog(open_link(gm, create_link(player, key=list_keys(player)[0]))).text


def test_a_weapon_with_its_own_dice_needs_no_catalog_entry():
    weapon = {"name": "Old Faithful", "counts_as": "Eel Spear", "dice": "1d8"}
    assert Tab().open_files(make_hero(weapons=[weapon])).career.get_verdict() == "legal"
