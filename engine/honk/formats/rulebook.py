"""Reading the rulebook's own data files."""

from functools import cache
from importlib import import_module
from typing import Any, cast

from honk.formats.convert import structure_data
from honk.model.pack import Pack
from honk.rulebook.book import (
    Attribute,
    CombatPool,
    CombatRoll,
    Numbers,
    Options,
    Origin,
    Rule,
    Rulebook,
    Setting,
    SettingSpec,
    Topic,
)
from honk.rulebook.overlay import apply_layers, overlay_packs
from honk.rulebook.settings import TABLE_SECTIONS
from honk.text import normalize_name

_DATA_PACKAGE = import_module("honk.rulebook")


def load_data_file(name: str) -> dict[str, Any]:
    """Return the contents of `rulebook/data/<name>.toml`."""
    import tomllib  # the browser replaces this function with one that returns files parsed at build time

    loader: Any = _DATA_PACKAGE.__loader__
    return tomllib.loads(loader.get_data(f"{_DATA_PACKAGE.__path__[0]}/data/{name}.toml").decode())


@cache
def load_published_book() -> Rulebook:
    """Return the rulebook with no packs over it."""
    index = load_data_file("book")
    topics: dict[str, Topic] = {}
    rules: dict[str, Rule] = {}
    numbers: dict[str, Any] = {}
    specs: dict[Setting, SettingSpec] = {}
    for topic_id in index["topics"]:
        topic = load_data_file(f"topics/{topic_id}")
        topics[topic_id] = Topic(topic_id, topic["title"], topic["summary"])
        for rule in topic["rules"]:
            numbers |= rule.pop("numbers", {})
            for section in TABLE_SECTIONS:
                for key, default in rule.pop(section, {}).items():
                    declared = {"label": key.replace("_", " ").capitalize()} | index["settings"][section].get(key, {})
                    specs[section, key] = SettingSpec(rule=rule["id"], default=default, **declared)
            rules[rule["id"]] = Rule(topic=topic_id, **rule)

    def get_defaults(section: str) -> dict[str, Any]:
        return {key: spec.default for (spec_section, key), spec in specs.items() if spec_section == section}

    book = Rulebook(
        topics=topics,
        rules=rules,
        setting_specs=specs,
        numbers=cast("Numbers", numbers),
        prices=get_defaults("prices"),
        options=cast("Options", get_defaults("options")),
        attributes={entry["code"]: Attribute(**entry) for entry in index["attributes"]},
        combat_pools={normalize_name(entry["name"]): CombatPool(**entry) for entry in index["combat_pools"]},
        combat_rolls={entry["id"]: CombatRoll(**entry) for entry in index["combat_rolls"]},
        emblems=tuple(load_data_file("emblems")["emblems"]),
    )
    layers = [Origin(data.pop("source"), structure_data(data, Pack)) for data in map(load_data_file, index["packs"])]
    return apply_layers(book, layers)


@cache
def load_example_pack() -> Pack:
    """Return this project's example classes and their talents."""
    return structure_data(load_data_file("examples"), Pack)


@cache
def load_standard_book() -> Rulebook:
    """Return the rulebook with the example classes."""
    return overlay_packs(load_published_book(), (load_example_pack(),))
