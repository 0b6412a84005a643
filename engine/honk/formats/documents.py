"""Character files and pack files, in and out."""

import json
import math
import re
import unicodedata
from dataclasses import replace
from typing import Any, Literal

from honk.errors import InputError
from honk.formats.convert import normalize_key, structure_data, unstructure_entity
from honk.formats.field_errors import create_field_error, describe_value, report_paths
from honk.formats.migration import migrate_data
from honk.formats.rulebook import load_published_book
from honk.formats.serialization import dump_json
from honk.formats.syntax import check_size, decode_text, parse_json, parse_toml
from honk.formats.validation import validate_entity
from honk.model.character import Character
from honk.model.fields import get_field_specs
from honk.model.kinds import Document, get_kind
from honk.model.limits import FORMAT_VERSION, MAX_FILE_BYTES, MAX_TOML_BYTES
from honk.model.messages import Invitation
from honk.model.pack import Pack, SettingValue
from honk.text import join_words, normalize_name, normalize_term

_TOML_START = re.compile(r"\s*+(#|\[\[?[A-Za-z]|[\w\"]++\s*+=)")
MAX_FILE_STEM_LENGTH = 60


def get_format_version(data: Any) -> int:
    """Return the `honk` field of plain `data`. Raises `InputError` if it is missing, invalid or too new."""
    fields = data.items() if isinstance(data, dict) else ()
    versions = [value for key, value in fields if normalize_key(key) == "honk"]
    if not versions:
        raise InputError("This is not a HoNK file: it has no “honk” field to give its format version.")
    version = versions[0]
    is_whole = type(version) is int or (type(version) is float and math.isfinite(version) and version.is_integer())
    if not is_whole or version < 1:
        raise InputError(f"honk is {describe_value(version)}; it must be a format version from 1 to {FORMAT_VERSION}.")
    if version > FORMAT_VERSION:
        raise InputError(
            f"It is in a newer format than this version of HoNK reads (format {FORMAT_VERSION}). "
            "Open it on the site that made it, or upgrade."
        )
    return int(version)


def _normalize_settings(section: str, values: dict[str, SettingValue]) -> dict[str, SettingValue]:
    specs = load_published_book().setting_specs
    normalized: dict[str, SettingValue] = {}
    for typed_key, value in values.items():
        if (key := normalize_key(typed_key)) in normalized:
            raise create_field_error("is given twice. Keep one.", section, typed_key)
        is_choice = (section, key) in specs and specs[section, key].choices
        normalized[key] = normalize_term(value[:60]) if is_choice and isinstance(value, str) else value
    return normalized


def _normalize_attributes(scores: dict[str, int]) -> dict[str, int]:
    book = load_published_book()
    normalized: dict[str, int] = {}
    for name, score in scores.items():
        attribute = book.find_attribute(name[:60])
        if attribute and attribute.code in normalized:
            raise create_field_error(f"gives {attribute.name} twice. Keep one.", "attributes")
        normalized[attribute.code if attribute else name] = score
    return normalized


def _normalize_document(document: Any) -> Any:
    """Return a structured document in the current format, with its keys as the rulebook spells them."""
    get_format_version({"honk": document.honk})
    changes: dict[str, Any] = {"honk": FORMAT_VERSION}
    if isinstance(document, Pack):
        changes |= {
            section: _normalize_settings(section, getattr(document, section)) for section in ("options", "prices")
        }
    if isinstance(document, Character):
        changes["attributes"] = _normalize_attributes(document.attributes)
    if campaign := isinstance(document, Invitation) and document.campaign:
        changes["campaign"] = _normalize_document(campaign)
    if packs := isinstance(document, Character | Invitation) and document.packs:
        changes["packs"] = tuple(map(_normalize_document, packs))
    if awards := getattr(document, "awards", ()):
        changes["awards"] = tuple(replace(award, character=_normalize_document(award.character)) for award in awards)
    return replace(document, **changes)


def read_document[T](data: Any, model_class: type[T]) -> T:
    """Return plain `data` as a validated `model_class`, which is any model class that has a `honk` field."""
    get_format_version(data)
    data = migrate_data(data, model_class)
    with report_paths(data):
        document: T = _normalize_document(structure_data(data, model_class))
        return validate_entity(document)


def detect_document_kind(data: Any) -> Literal["character", "pack", "backup"]:
    """Return what plain JSON `data` holds, going by its fields. Raises `InputError` if they say two things."""
    get_format_version(data)
    fields = {normalize_key(key): value for key, value in data.items() if value is not None}
    if "backup" in fields:
        return "backup"
    character_keys, pack_keys = ({spec.key for spec in get_field_specs(cls).values()} for cls in (Character, Pack))
    # `equipment` and `spells` are text in a character, and lists in a pack.
    list_keys = {key for key, value in fields.items() if isinstance(value, list)} & character_keys & pack_keys
    pack_evidence = [key for key in fields if key in pack_keys and key not in character_keys]
    character_evidence = [key for key in fields if key in character_keys and key not in pack_keys]
    if pack_evidence and character_evidence:
        raise InputError(
            f"It could be a character, by its {join_words(character_evidence[:3])}, or a pack, by its "
            f"{join_words(pack_evidence[:3])}. Put a character's homebrew under “packs”, or in a file of its own."
        )
    return "pack" if pack_evidence or (list_keys and not character_evidence) else "character"


def parse_file_text(text: str, file_name: str) -> tuple[Any, Literal["character", "pack", "backup"]]:
    """Return a file's plain data and its kind. A file that was renamed is known by how it starts."""
    if not text.lstrip().startswith("{") and (file_name.lower().endswith(".toml") or _TOML_START.match(text)):
        check_size(len(text), MAX_TOML_BYTES)
        return parse_toml(text), "pack"
    data = parse_json(text)
    return data, detect_document_kind(data)


def read_file_bytes(content: bytes, file_name: str = "") -> Character | Pack:
    """Return the character or pack in a file's `content`."""
    data, kind = parse_file_text(decode_text(content, MAX_FILE_BYTES), file_name)
    if kind == "backup":
        raise InputError("This is a backup of a whole roster. Open it on the Characters page.")
    return read_document(data, Pack) if kind == "pack" else read_document(data, Character)


def write_json_file(document: Document) -> str:
    """Return `document` as JSON: indented, unless that would make the file too large to open again."""
    data = unstructure_entity(document)
    if isinstance(document, Pack):
        data["revision"] = document.revision  # so that even an empty pack is read as a pack
    text = json.dumps(data, ensure_ascii=False, indent=1) + "\n"
    return text if len(text.encode()) <= MAX_FILE_BYTES else dump_json(data)


def write_document_file(document: Document) -> tuple[str, str]:
    """Return the name and text of a file for `document`. A pack is TOML, unless it is too large to read as TOML."""
    if get_kind(type(document)).file_syntax == "toml":
        import tomli_w  # imported for a download only

        text = tomli_w.dumps(unstructure_entity(document))
        try:
            if read_file_bytes(text.encode(), "pack.toml") == document:
                return create_file_name(document.name, "toml"), text
        except InputError:
            pass
    return create_file_name(document.name, "json"), write_json_file(document)


def create_file_stem(title: str) -> str:
    """Keep the letters, marks and digits of any alphabet, and nothing that a file system or a shell would read."""
    characters = (char if unicodedata.category(char)[0] in "LMN" else " " for char in normalize_name(title))
    stem = "-".join("".join(characters).split())[:MAX_FILE_STEM_LENGTH].strip("-") or "unnamed"
    is_reserved = re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem)  # on Windows
    return f"{stem}-1" if is_reserved else stem


def create_file_name(title: str, suffix: str) -> str:
    """Return a harmless file name for `title`."""
    return f"{create_file_stem(title)}.{suffix}"
