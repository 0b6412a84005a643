"""Files that cannot be read: each name, its bytes, and what the message must say."""

import json

from tests.support.characters import (
    SCORES,
    make_class_member,
    make_deed,
    make_hero,
    make_honour_record,
    make_pack,
    make_pick,
)

PACK = 'honk = 1\nname = "Fenland"\n'
_CONTENTS = {
    "empty.json": (" \n", "empty"),
    "cut.json": ('{"honk": 1, "name": "Ma', "stops too soon"),
    "comma.json": ('{"honk": 1,\n "name": "Maud",}', "line 2"),
    "curly.json": ('{"honk": 1, “name”: "Maud"}', "left double quotation mark"),
    "latin.json": ('{"honk": 1, "name": "Zoë"}'.encode("cp1252"), "save it as UTF-8"),
    "picture.json": (b"\x89PNG\r\n\x1a\n" + bytes(range(128, 256)), "not UTF-8"),
    "other.json": ({"name": "left-pad", "version": "1.0.0"}, "not a HoNK file"),
    "list.json": ([1, 2], "not a HoNK file"),
    "newer.json": ({"honk": 4, "wings": True}, "newer format"),
    "newer-pack.json": (make_hero(packs=[make_pack() | {"honk": 4}]), "newer format"),
    "infinite.json": ('{"honk": Infinity}', "honk is Infinity; it must be a format version"),
    "both.json": ({"honk": 2, "level": 1, "classes": []}, "It could be a character"),
    "portrait.json": (make_hero(portrait="https://example.test/a.jpg"), "it must be a JPEG image"),
    "dice.json": (make_hero(weapons=[{"name": "Club", "dice": "2d"}]), "weapons #1 “Club” › dice"),
    "twice.json": ('{"honk": 1, "level": 1, "level": 2}', "“level” is given twice"),
    "twice-by-case.json": ({"honk": 1, "name": "a", "Name": "b"}, "Name is given twice"),
    "health-twice.json": (make_hero(attributes=SCORES | {"HH": 9}), "gives Health twice"),
    "misspelt.json": (
        make_hero(make_pick("specialty", "Law", amout=2)),
        "picks #2 “Law” › amout is not a known field. Did you mean “amount”?",
    ),
    "stray.json": (make_hero(make_pick("skill", "Lore", amount=2)), "amount is not a known field"),
    "kind.json": (make_hero(make_pick("skil", "Lore")), "Did you mean “skill”?"),
    "no-kind.json": (make_hero({"name": "Lore"}), "type is missing"),
    "level-10.json": (make_hero(level=10), "level is 10; the maximum is 9"),
    "level-0.json": (make_hero(level=0), "level is 0; the minimum is 1"),
    "ten-levels.json": (make_hero(by_level={10: []}), "has 10 entries; the maximum is 9"),
    "text-number.json": (make_hero(vitality_roll="4"), "vitality_roll is the text “4”; it must be a whole"),
    "true-number.json": (make_hero(level=True), "is true; it must be a whole number"),
    "nan.json": ('{"honk": 1, "level": NaN}', "must be a whole number"),
    "number-text.json": (make_hero(name=7), "name is 7; it must be text"),
    "text-flag.json": (make_hero(make_pick("specialty", "Law", minor="no")), "must be true or false"),
    "text-list.json": (make_hero(levels="abc"), "it must be a list"),
    "list-table.json": (make_hero(attributes=[9]), "attributes is a list; it must be a table"),
    "bad-score.json": (make_hero(attributes={"ST": "high"}), "attributes › ST is the text “high”"),
    "negative.json": (make_hero(make_pick("specialty", "Law", amount=-1)), "amount is -1; the minimum is 1"),
    "fraction.json": (make_hero(make_pick("specialty", "Law", amount=1.5)), "is 1.5; it must be a whole number"),
    "digits.json": ('{"honk": 1, "level": ' + "9" * 5000 + "}", "too many digits"),
    "half.json": ('{"honk": 1, "name": "\\ud800"}', "half of a character"),
    "half-key.json": ('{"honk": 1, "attributes": {"\\ud800": 3}}', "half of a character"),
    "no-bonus.json": (make_honour_record(make_deed(0)), "bonus is 0; the minimum is 1"),
    "no-side.json": ({"honk": 1, "honour": {"spirit": 9, "adds": 2}}, "side is missing"),
    "bad-dice.json": (make_honour_record(make_deed(1, [3, "x"])), "roll #2 is the text “x”"),
    "deep.json": ('{"honk": 1, "notes": ' + "[" * 100_000, "nested more than 20"),
    "nested.json": ('{"honk": 1, "notes": ' + "[" * 20 + "]" * 20 + "}", "nested more than 20"),
    "parts.json": ('{"honk": 1, "notes": [' + "[]," * 400_000 + "1]}", "400,000 lists and tables"),
    "fields.json": (make_hero(attributes=dict.fromkeys(map(str, range(10_001)), 9)), "limit of 10,000 entries"),
    "entries.json": (make_hero(notes=[[1, {"a": "],"}]] * 10_001), "limit of 10,000 entries"),
    "huge.json": (make_hero(notes="x" * 2_000_000), "limit of 2 MB"),
    "long.json": (make_hero(notes="x" * 50_001), "the maximum is 50,000"),
    "picks.json": (make_hero(*[make_pick("vitality")] * 300), "the maximum is 300"),
    "log.json": (make_honour_record(*[make_deed(1)] * 5001), "the maximum is 5,000"),
    "spread.json": (
        make_class_member(slots=[{"type": "specialty", "points": 2, "spread": [3, 1]}]),
        "spread must be the fewest",
    ),
    "clash.json": (
        make_hero(packs=[make_pack(name, options={"bonus_cap": cap}) for name, cap in (("East", 4), ("West", 5))]),
        "“East” and “West”",
    ),
    "syntax.toml": (PACK + "[options\n", "line 3"),
    "twice.toml": (PACK + 'name = "Again"\n', "given twice"),
    "nameless.toml": ("honk = 1\n", "name is missing"),
    "switch.toml": (
        PACK + "[options]\nbonus_kap = 4\n",
        "options › bonus_kap is not a known field. Did you mean “bonus_cap”?",
    ),
    "choice.toml": (PACK + '[options]\nlater_vitality_dice = "twice"\n', "must be per-level or once"),
    "date.toml": (PACK + "[prices]\nskill = 2027-01-01\n", 'prices › skill is "2027-01-01"; it must be'),
    "field.toml": (
        PACK + '[[classes]]\nname = "Reeve"\nslots = [{ type = "skill", count = 0 }]\n',
        "classes #1 “Reeve” › slots #1 › count",
    ),
    "class-twice.toml": (
        PACK + '[[classes]]\nname = "Reeve"\n[[classes]]\nname = "reeve"\n',
        "classes #2 “reeve” › name is given twice",
    ),
    "group.toml": (
        PACK + '[[equipment]]\nname = "Kris"\ngroup = "Light Bades"\n',
        "“Kris” › group",
    ),
    "loop.toml": (PACK + '[[equipment]]\nname = "Blades"\ngroup = "Light Blades"\n', "not a larger group"),
    "deep.toml": (PACK + "a = " + "[" * 100_000, "nested more than 20"),
    "dotted.toml": (PACK + "a" + ".a" * 100_000 + " = 1", "nested more than 20"),
}


def _encode_content(content):
    if isinstance(content, bytes):
        return content
    return (content if isinstance(content, str) else json.dumps(content)).encode()


FILE_VARIANTS = {name: (_encode_content(content), message) for name, (content, message) in _CONTENTS.items()}
