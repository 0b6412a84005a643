"""The sections of a pack, and the wording and layout of their forms that the model does not give."""

from typing import Any, NamedTuple

from honk.model.fields import get_field_specs
from honk.model.pack import CharacterClass, Concept, Equipment, Pack, Slot
from honk.model.talent import Scale, TalentAction, TalentPool, Trigger


class Section(NamedTuple):
    """A list of a pack. `key` is its field in `Pack`, and `rule` is the id of the rule that explains it."""

    key: str
    title: str
    noun: str
    rule: str
    introduction: str

    @property
    def model_class(self) -> Any:
        """The dataclass of the section's entries."""
        return get_field_specs(Pack)[self.key].value.members[0].python_type


SECTIONS = {
    section.key: section
    for section in (
        Section("classes", "Classes", "class", "slots", "A class has fixed picks, and slots that each player fills."),
        Section("talents", "Talents", "talent", "talents", "A class or the GM gives a talent: a pool and actions."),
        Section("skills", "Skills", "Skill", "skills", "Every character can buy your Skills, like any other."),
        Section("specialties", "Specialties", "Specialty", "specialties", "The builder suggests these to players."),
        Section("equipment", "Equipment", "item", "proficiencies", "Weapons, armour, shields and groups of them."),
        Section("magic", "Magic", "style of magic", "aptitudes", "Each entry prices one level of a style."),
        Section("spells", "Spells", "spell", "spells", "A spell belongs to one level of a style of magic."),
        Section("rulings", "Rulings", "ruling", "house-rules", "A ruling is shown beside the rule that it amends."),
        Section("concepts", "Concepts", "concept", "house-rules", "Words that steer the generator and the search."),
    )
}

# These are under "More". A field that is not listed is shown.
RARE_FIELDS: dict[type, tuple[str, ...]] = {
    CharacterClass: ("counts_as", "words"),
    Equipment: ("tier", "items", "needs"),
    Concept: ("trades", "attributes", "fights", "chip"),
    TalentAction: ("needs_full_pool", "blocks_recovery", "effect"),
    Scale: ("step_option",),
}

# A field is shown only while another field of its part has one of these form values.
FIELD_CONDITIONS: dict[tuple[type, str], tuple[str, tuple[str, ...]]] = {
    (TalentAction, "sides"): ("dice", ("yes",)),
    (TalentAction, "points"): ("cost", ("fixed", "chosen")),
}

# What a field offers, where its `Reference` does not say or depends on the `type` of its part.
FIELD_SOURCES: dict[tuple[type, str, str], tuple[str, ...]] = {
    (Slot, "among", "skill"): ("skills",),
    (Slot, "among", "proficiency"): ("equipment",),
    (Scale, "step_option", ""): ("options",),
}

# What a part starts with, by the name of its field, where the model's defaults would amount to nothing.
INITIAL_PART_VALUES = {"dice": {"base": "1"}, "range": {"base": "30"}}

# What a button adds, where that is not the field's label.
PART_NOUNS: dict[type, str] = {TalentAction: "Action", Trigger: "Trigger", TalentPool: "Pool", Slot: "Slot"}

# By field name and value. Any other choice is capitalized.
CHOICE_LABELS = {
    ("cost", "none"): "Nothing",
    ("cost", "fixed"): "A fixed number of points",
    ("cost", "chosen"): "Points that the player chooses",
    ("cost", "pool"): "The whole pool",
    ("kind", "style"): "Attack style",
    ("tier", "single"): "One item",
    ("tier", "standard"): "A standard group",
    ("tier", "full"): "A full group",
    ("tier", "all"): "All of its kind",
    ("type", "skill"): "Skill slot",
    ("type", "specialty"): "Specialty slot",
    ("type", "proficiency"): "Proficiency slot",
    ("type", "vitality"): "Vitality slot",
}


def get_choice_label(field_name: str, choice: str) -> str:
    """Return the label of one value of a field."""
    return CHOICE_LABELS.get((field_name, choice), choice.capitalize())
