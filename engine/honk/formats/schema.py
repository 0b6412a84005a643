"""JSON Schemas for editors, derived from the field specs and tables that the reader uses."""

from typing import Any

from honk.formats.rulebook import load_published_book
from honk.formats.variants import VARIANT_FIELDS
from honk.model.character import Character
from honk.model.fields import ValueSpec, get_field_specs
from honk.model.pack import Pack
from honk.rulebook.book import SettingSpec
from honk.rulebook.settings import TABLE_SECTIONS

type Schema = dict[str, Any]

SCHEMA_DIALECT = "https://json-schema.org/draft/2020-12/schema"


def build_schema(model_class: type) -> Schema:
    """Return the schema of a file as the product writes it. The reader also takes other cases and spellings."""
    definitions: dict[str, Schema] = {}
    root = _describe_entity(model_class, definitions)
    root["properties"]["$schema"] = {"type": "string"}
    return {"$schema": SCHEMA_DIALECT, "title": f"HoNK {model_class.__name__.lower()}", **root, "$defs": definitions}


def build_schemas() -> dict[str, Schema]:
    """Return the schemas that a site publishes, by file stem."""
    return {"character": build_schema(Character), "pack": build_schema(Pack)}


def _describe_setting(spec: SettingSpec) -> Schema:
    if isinstance(spec.default, bool):
        return {"type": "boolean"}
    if isinstance(spec.default, int):
        return {"type": "integer", "minimum": spec.minimum, "maximum": spec.maximum}
    return {"enum": list(spec.choices)} if spec.choices else {"type": "string"}


def _describe_settings(section: str) -> Schema:
    specs = load_published_book().setting_specs
    properties = {
        key: _describe_setting(spec) for (spec_section, key), spec in specs.items() if spec_section == section
    }
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _describe_value(spec: ValueSpec, definitions: dict[str, Schema]) -> Schema:
    if spec.syntax in TABLE_SECTIONS:
        return _describe_settings(spec.syntax)
    members = [_describe_value(member, definitions) for member in spec.members]
    schema: Schema
    match spec.kind:
        case "text":
            schema = {"type": "string", "maxLength": spec.max_length}
        case "number":
            schema = {"type": "integer", **(spec.range._asdict() if spec.range else {})}
        case "flag":
            schema = {"type": "boolean"}
        case "choice":
            schema = {"enum": list(spec.choices)}
        case "list":
            schema = {"type": "array", "items": members[0], "maxItems": spec.max_length}
        case "table":
            schema = {"type": "object", "additionalProperties": members[0], "maxProperties": spec.max_length}
        case "union":
            schema = {"anyOf": members}
        case "entity":
            name = spec.python_type.__name__
            if name not in definitions:
                definitions[name] = _describe_entity(spec.python_type, definitions)
            schema = {"$ref": f"#/$defs/{name}"}
    schema = {keyword: value for keyword, value in schema.items() if value is not None}
    return {"anyOf": [schema, {"type": "string"}]} if spec.syntax == "money" else schema


def _describe_entity(model_class: type, definitions: dict[str, Schema]) -> Schema:
    fields = get_field_specs(model_class).values()
    properties = {field.key: _describe_value(field.value, definitions) for field in fields}
    schema: Schema = {
        "type": "object",
        "properties": properties,
        "required": [field.key for field in fields if field.is_required],
        "additionalProperties": False,
    }
    if variants := VARIANT_FIELDS.get(model_class):
        properties["type"] = {"enum": list(variants)}
        schema["allOf"] = [
            {
                "if": {"properties": {"type": {"const": variant}}},
                "then": {"propertyNames": {"enum": ["type", *keys]}},
            }
            for variant, keys in variants.items()
        ]
    return schema
