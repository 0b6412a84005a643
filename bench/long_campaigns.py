"""Characters as they are after a long campaign, made without the page. Link lengths are measured on these."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from honk.formats.rulebook import load_standard_book
from honk.generator.characters import generate_character
from honk.model.character import Character
from honk.model.honour import HonourEntry, HonourRecord
from honk.model.ids import compute_digest, create_id
from honk.model.inventory import Gear
from honk.model.money import Money
from honk.model.pick import Pick
from honk.model.play import Play
from honk.sync.stamping import Author, stamp_entity

WEEK_SECONDS = 604_800
LOOT_PER_ADVENTURE = 1.12
NOTE_CHANCE = 0.1
ADVENTURES_PER_LEVEL = 5


class History:
    """A generated character that a phone, a laptop and a GM edit in turn."""

    def __init__(self, seed: int) -> None:
        self.rng, self.time = Random(seed), 1_800_000_000 + seed * 7_919
        self.final = generate_character(load_standard_book(), seed, level=9)
        self.phone, self.laptop, self.gm = (compute_digest(f"{seed}{name}")[:6] for name in "abc")
        first = replace(self.final, id=create_id(self.rng), level=1, levels=(self.final.get_level(1),))
        self.character: Character = stamp_entity(None, first, Author(self.phone, self.time))[0]

    def edit_character(self, replica: str, **changes: Any) -> None:
        """Make `changes` as an edit by `replica`, some minutes after the last."""
        self.time += self.rng.randint(5, 900)
        self.character = stamp_entity(self.character, replace(self.character, **changes), Author(replica, self.time))[0]

    def _play_scene(self, device: str) -> None:
        rng, silver = self.rng, self.character.money[0]
        for _ in range(rng.randint(1, 4)):
            spent = {rng.choice(["combat", "stealth", "detection", "lore"]): rng.randint(1, 4)}
            self.edit_character(device, play=Play(rng.randint(0, 9), spent, round=rng.randint(0, 4)))
        self.edit_character(device, money=(Money(silver.name, max(0, silver.amount + rng.randint(-8, 15))),))

    def _award_deed(self, adventure: str, note: str) -> None:
        rng, record = self.rng, self.character.honour or HonourRecord(10)
        deed = HonourEntry("deed", "honour" if rng.random() < 0.75 else "corruption", rng.randint(1, 6))
        deed = replace(deed, adventure=adventure, note=note, sequence=self.time // 10_000 * 10_000)
        if rng.random() < 0.6:
            roll = (rng.choice([10, 20]), rng.randint(1, 9)) if rng.random() < 0.1 else (rng.randint(1, 19),)
            deed = replace(deed, roll=roll, category_size=3, unskilled=False)
        self.edit_character(self.gm, honour=replace(record, log=(*record.log, deed)))

    def play_adventures(self, adventures: Sequence[str], loot: Sequence[str], notes: Sequence[str]) -> Character:
        """Return the character after `adventures`, each with a deed, and with about one item of `loot`."""
        rng = self.rng
        for number, adventure in enumerate(adventures):
            self.time += WEEK_SECONDS * rng.choice([1, 1, 2]) + rng.randint(-20_000, 20_000)
            device = self.phone if rng.random() < 0.8 else self.laptop
            self._play_scene(device)
            for name in loot[round(number * LOOT_PER_ADVENTURE) : round((number + 1) * LOOT_PER_ADVENTURE)]:
                self.edit_character(rng.choice([device, device, self.gm]), gear=(*self.character.gear, Gear(name)))
            self._award_deed(adventure, rng.choice(notes) if rng.random() < NOTE_CHANCE else "")
            if number % 20 == 19:
                grant = Pick("adjust", "points", 1, why=f"Reward for {adventure}", id=create_id(rng, 6))
                self.edit_character(self.gm, levels=self.character.add_pick(self.character.current_level, grant).levels)
            if (level := min(9, 1 + number // ADVENTURES_PER_LEVEL)) > self.character.current_level:
                levels = self.character.replace_level(level, self.final.get_level(level)).levels
                self.edit_character(device, level=level, levels=levels)
        return self.character
