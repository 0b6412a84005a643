"""Trains a preset dictionary for links: `python -m bench.link_dictionary > link-dictionary.toml`.

A released dictionary never changes, so this is for the next format.
It sees what the generator writes, and a list of common words.
"""

import json
from compression import zstd
from dataclasses import replace
from itertools import batched
from pathlib import Path
from random import Random

from bench.long_campaigns import History
from honk.formats.rulebook import load_standard_book
from honk.formats.serialization import serialize_entity
from honk.model.character import Character
from honk.model.limits import FORMAT_VERSION
from honk.model.messages import Award, Awards
from honk.rulebook.embedded_packs import embed_packs
from honk.sync.links import serialize_link_value

TRAINED_BYTES = 13_000  # with the classes, about the 32 KB that deflate looks back
SAMPLE_COUNT = 800
FIRST_SEED = 1_000_000  # apart from the seeds that lengths are measured on
PART_LENGTH = 100


def create_sample(seed: int) -> bytes:
    """Return the content of a link to a character that has played up to 50 adventures, or of its award."""
    history = History(seed)
    adventures = [f"Adventure {number + 1}" for number in range([0, 3, 20, 45][seed % 4])]
    character = history.play_adventures(adventures, [], [""])
    if seed % 20 == 1:
        delta = replace(character, levels=None, packs=(), weapons=(), attributes={}, description="", name="")
        return serialize_link_value(Awards(FORMAT_VERSION, adventures[-1], (Award(delta, character.name),) * 2))
    return serialize_link_value(replace(character, packs=()) if seed % 50 else character)


def list_example_classes() -> list[str]:
    """Return each example class as a character embeds it. Training would cut them into pieces."""
    book = load_standard_book()
    characters = (embed_packs(Character(FORMAT_VERSION, class_name=name), book) for name in book.classes)
    return [serialize_entity(pack) for character in characters for pack in character.packs]


def create_word_list() -> str:
    """Return the words of `link-words.txt`, as they would stand in the names of adventures and of loot."""
    titles, things, verbs = (
        part.split() for part in Path(__file__).with_name("link-words.txt").read_text().split("\n\n")
    )
    rng = Random(0)
    patterns = ["The {} {}", "{} {}", "{} of {}", "{} of the {}", "{} in the {}", "The {}'s {}", "{} at the {}"]
    pairs = batched(rng.sample(titles, len(titles)), 2, strict=False)
    names = [rng.choice(patterns).format(pair[0], pair[-1]) for pair in pairs]
    names += (f"{verb} the {rng.choice(things)}" for verb in verbs)
    names += (
        f"{first.capitalize()} {second}" for first, second in zip(things, rng.sample(things, len(things)), strict=True)
    )
    return '","'.join(names)


def main() -> None:
    """Print the dictionary as TOML, with what most links use at its end."""
    samples = [create_sample(seed) for seed in range(FIRST_SEED, FIRST_SEED + SAMPLE_COUNT)]
    trained = zstd.train_dict(samples, TRAINED_BYTES).dict_content.decode(errors="ignore")
    content_start = max(index for index, character in enumerate(trained) if character < " ") + 1  # after its tables
    text = "".join([create_word_list(), *list_example_classes(), trained[content_start:]])
    print("# The preset dictionary of format 3 links. It is a part of the format: a changed byte breaks every link.")
    print("parts = [")
    for start in range(0, len(text), PART_LENGTH):
        print(f"  {json.dumps(text[start : start + PART_LENGTH], ensure_ascii=False)},")
    print("]")


if __name__ == "__main__":
    main()
