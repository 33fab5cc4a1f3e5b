"""The shape of a stored record, with no class names in it, and the changes that an old record would not survive.

A shape has a line for each place in the record's JSON: its path, what it may hold, and its default if it has one.

    weapons: list = []
    weapons[]: record
    weapons[].range: integer | null = null
    stats{}: integer
    facts[]<dealt>.damage: integer

`[]` is any item of a list, `{}` any value of a map, and `<dealt>` the record whose `kind` is "dealt".
"""

import json
from dataclasses import dataclass, is_dataclass

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

_PROSE = {"title", "description", "default", "examples", "deprecated"}
_STRUCTURE = {"type", "items", "prefixItems", "properties", "required", "additionalProperties"}


@dataclass(frozen=True)
class Holds:
    """What one place in a record may hold. `default` is JSON, or empty if there is none."""

    types: tuple[str, ...]
    default: str = ""

    @classmethod
    def parse(cls, text):
        types, _, default = text.partition(" = ")
        return cls(tuple(types.split(" | ")), default)

    def __str__(self):
        types = " | ".join(self.types)
        return f"{types} = {self.default}" if self.default else types

    def accepts(self, old_type):
        if old_type in self.types or "anything" in self.types:
            return True
        is_one_word = old_type.startswith('"')
        return is_one_word and "string" in self.types


def shape_of(record_type):
    """Return what a dataclass stores, as `Holds` by path."""
    schema = TypeAdapter(record_type).json_schema(schema_generator=_WithEveryDefault)
    walk = _Walk(schema.get("$defs", {}))
    (root,) = walk.alternatives(schema)
    walk.add_fields("", root)
    return walk.shape


def breaks(old, new):
    """Yield each reason why a record of the old shape would be refused, or misread, by the new."""
    for path, held in old.items():
        if path not in new:
            yield f"{path} is gone"
            continue
        for old_type in held.types:
            if not new[path].accepts(old_type):
                yield f"{path} no longer takes {old_type}"
        # Sheets and places are stored without their defaults, so a new default would change every old one.
        if held.default and new[path].default != held.default:
            yield f"{path} no longer defaults to {held.default}"

    for path, holds in new.items():
        if path not in old and not holds.default and _is_field_of_old_record(path, old):
            yield f"{path} is new and has no default"


def _is_field_of_old_record(path, old):
    record, _, field = path.rpartition(".")
    if not field.isidentifier():
        return False
    return not record or any(old_path.startswith(f"{record}.") for old_path in old)


class _WithEveryDefault(GenerateJsonSchema):
    def get_default_value(self, schema):
        """Include the defaults that come from a factory, which pydantic leaves out."""
        if "default_factory" in schema:
            return schema["default_factory"]()
        return super().get_default_value(schema)

    def encode_default(self, dft):
        """Write a record without its own defaults, so that giving it a new field changes no default that holds it."""
        if is_dataclass(dft):
            return TypeAdapter(type(dft)).dump_python(dft, mode="json", by_alias=True, exclude_defaults=True)
        if isinstance(dft, tuple):
            return [self.encode_default(item) for item in dft]
        return super().encode_default(dft)


class _Walk:
    """Flattens a JSON schema into a shape."""

    def __init__(self, definitions):
        self.definitions = definitions
        self.shape = {}
        self.enclosing = {}  # the path of each record that the walk is inside, by the id of its schema

    def alternatives(self, schema):
        """Return the members of a union, with references followed."""
        if "$ref" in schema:
            name = schema["$ref"].rpartition("/")[2]
            return self.alternatives(self.definitions[name])
        members = schema.get("anyOf") or schema.get("oneOf")
        if not members:
            return [schema]
        return [alternative for member in members for alternative in self.alternatives(member)]

    def add_fields(self, path, record):
        self.enclosing[id(record)] = path
        for name, field in record["properties"].items():
            self.add(f"{path}.{name}".removeprefix("."), field)
        del self.enclosing[id(record)]

    def add(self, path, schema):
        while path in self.shape:  # a union of two lists, or of two records with no `kind`
            path += "'"
        self.shape[path] = None  # so that its line comes before those of its parts
        types = []
        for alternative in self.alternatives(schema):
            types += _listed_values(alternative) or [self.add_parts(path, alternative) + _constraints(alternative)]
        default = json.dumps(schema["default"]) if "default" in schema else ""
        self.shape[path] = Holds(tuple(types), default)

    def add_parts(self, path, schema):
        """Add whatever a value has inside it, and return the name of its type."""
        if id(schema) in self.enclosing:
            return f"like {self.enclosing[id(schema)] or 'the whole'}"
        if "properties" in schema:
            tag = _tag(schema)
            self.add_fields(path + tag, schema)
            return tag or "record"
        if "prefixItems" in schema:
            for position, item in enumerate(schema["prefixItems"]):
                self.add(f"{path}[{position}]", item)
            return "list"
        if schema.get("type") == "array":
            self.add(f"{path}[]", schema["items"])
            return "list"
        if schema.get("type") == "object":
            values = schema["additionalProperties"]
            self.add(f"{path}{{}}", {} if values is True else values)
            return "map"
        return schema.get("type", "anything")


def _listed_values(schema):
    """Return the values of a `Literal` or an enum, as JSON."""
    if "const" in schema:
        return [json.dumps(schema["const"])]
    return [json.dumps(value) for value in schema.get("enum", ())]


def _tag(record):
    kind = record["properties"].get("kind", {})
    return f"<{kind['const']}>" if "const" in kind else ""


def _constraints(schema):
    """Return any bounds, pattern or format. They are part of the type's name, so any change to them is a break."""
    keywords = sorted(schema.keys() - _PROSE - _STRUCTURE)
    return "".join(f" ({keyword} {json.dumps(schema[keyword])})" for keyword in keywords)
