"""What a table types in a long campaign. The names are model-written."""

_ADVENTURES = """
The Drowned Mill; Bells of Saltmarsh; A Debt in Harrow; Wolves at the Ford; The Goblin Market;
Night of Embers; Under Greyspire; The Abbot's Cellar; Smugglers' Moon; Ashes of Tarn; The Pale Bride;
Siege of Dunmoor; Rats!; The Long Road North; Crypt of Ulric; Midwinter Fair; The Stolen Heir;
Fire on the Docks; Troll Bridge; The Whispering Wood; Return to Harrow; The Duke's Ball; Shipwreck;
Isle of Gulls; The Black Barrow; Plague Town; Bandit Camp; The Witch Trial; Lost Mine; Dragon's Tithe;
The Masked Knight; Escape from Vell; Ice Caves; The Tourney; Blood on Snow; Tower of Glass; The Ferryman;
Cult of the Eye; Sunken Temple; Ambush at Dawn; The King's Envoy; Ghosts of Arden; Giant Trouble; The Heist;
Swamp Lights; Old Friends; The Last Gate; War Council; Into the Pit; Homecoming
"""
_LOOT = """
Silver ring; Healing potion; Map of the crypt; Rope; Jade idol; Goblin ear; Lantern; Duke's letter;
Iron key; Wolf pelt; Holy water; Ruby; Spyglass; Elven cloak; Bone flute; Lockpicks; Dragon scale; Wine;
Cursed coin; Scroll of fire; Tinderbox; Amulet; Grappling hook; Pearl necklace; Troll tooth; Antidote;
Old crown; Mirror; Bishop's seal; Chalk; Snow boots; Wand; Deed to the mill; Caltrops; Gold goblet;
Spider silk; Mask; Ghost lamp; Bedroll; Signet ring; Horn; Poison vial; Book of names; Tent; Lucky dice;
Crowbar; Star chart; Fine boots; Oil flask; Giant's thimble; Shovel; Witch's charm; Silk scarf; Compass;
Black feather; Glass eye
"""
ADVENTURE_NAMES = [name.strip() for name in _ADVENTURES.split(";")]
LOOT_NAMES = [name.strip() for name in _LOOT.split(";")]
DEED_NOTES = ["Spared the bandit", "Kept the oath", "Saved the miller's son", "Lied to the abbot", "Held the gate"]
