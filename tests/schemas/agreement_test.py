"""Keeps schemas/ in agreement with manifestc, by changing one value at a time in each document of
fixtures/. What a schema refuses, manifestc must refuse. What a schema accepts, manifestc may refuse
only for reasons that a schema cannot know, such as a cell outside its grid."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from collections import defaultdict
from pathlib import Path

from jsonschema import Draft202012Validator, RefResolver, validators

MANIFESTC = Path(os.environ.get("BUILD_DIR", "build"), "bin", "manifestc")
SCHEMAS = {path.name: json.loads(path.read_text()) for path in Path("schemas").glob("*.json")}
INDEX = "graphics-manifests.json"
REMOVED = object()

# Mistakes in the shape of a document, which a schema must notice too.
SHAPE_CODES = {
    "unknown-property", "missing-property", "wrong-type", "invalid-value", "out-of-range",
    "wrong-length", "invalid-name", "invalid-path", "unsupported-version", "needs-kiln-version",
}
# The shape of these follows from a parameter's type, which a schema cannot look up.
TYPED_ELSEWHERE = re.compile(r"/materials/.*/(defaults|images)/")
# The changed documents are compiled together, and some clash with each other.
SECOND_PLACE = re.compile(r"\.json:\d+")


def walk(value, path=()):
    """Yields each value within `value`, with its path."""
    yield path, value
    if isinstance(value, (dict, list)):
        for key, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield from walk(child, (*path, key))


def schema_values(keyword):
    return [value for path, value in walk(SCHEMAS) if path and path[-1] == keyword]


ENUMS = schema_values("enum")
PROPERTY_NAMES = {name for properties in schema_values("properties") for name in properties}


def replacements(value):
    """Values near `value`, and on each side of the rules that may apply to it."""
    if isinstance(value, bool):
        return [not value, 1]
    if isinstance(value, (int, float)):
        return [-1, 0, 1, 0.5, 1.5, 3.0, 256, 2**31, 2**32 - 1, 2**32, 1e39, "1"]
    if isinstance(value, str):
        words = sorted({word for enum in ENUMS if value in enum for word in enum} - {value})
        affixed = [prefix + value for prefix in ("_", "/", "../", "a\\", "a:", "a.")]
        return [*words, *affixed, value + "/", value.upper(), "", "other", 1]
    if isinstance(value, list):
        return [[], value[:1], value + value[:1], {}]
    if isinstance(value, dict):
        first = list(value.values())[:1]
        keys = ("other", "Not A Name", "01", "")
        return [{}, [], *({**value, key: child} for key in keys for child in first)]
    return []


def replaced(value, path, new):
    """A copy that shares all that it can with `value`."""
    if not path:
        return new
    copy = value.copy()
    copy[path[0]] = replaced(value[path[0]], path[1:], new)
    if copy[path[0]] is REMOVED:
        del copy[path[0]]
    return copy


def changes(document, seen):
    """Yields paths and new values. Of values in like surroundings, the first stands for all."""
    values = dict(walk(document))
    edition = document.get("asset_class"), document["version"]
    for path, value in values.items():
        around = [values[path[:end]] for end in range(len(path))]
        kinds = tuple(str(each.get("type")) for each in around if isinstance(each, dict))
        steps = tuple(step if step in PROPERTY_NAMES else None for step in path)
        slot = path[-1] if path and isinstance(value, int) and path[-1] in (0, 1) else None
        likeness = (edition, steps, kinds, slot, type(value))
        if likeness not in seen:
            seen.add(likeness)
            for new in [*replacements(value), None, *([REMOVED] if path else [])]:
                yield path, new


def make_validator(schema):
    """Remembers its verdicts on the parts that changed copies share, or this would take minutes."""
    known = {}

    def remembering(check):
        def remembered(validator, argument, instance, parent):
            key = (check, id(instance), id(parent))
            if key not in known:
                errors = check(validator, argument, instance, parent)
                known[key] = instance, next(errors, None)  # the instance is kept for its id
            error = known[key][1]
            return [type(error)(error.message)] if error else []
        return remembered

    keywords = ("$ref", "properties", "additionalProperties", "items", "allOf", "if")
    checks = {key: remembering(Draft202012Validator.VALIDATORS[key]) for key in keywords}
    kind = validators.extend(Draft202012Validator, checks)
    store = {f"file:///{name}": each for name, each in SCHEMAS.items()}
    return kind(schema, resolver=RefResolver("file:///", schema, store=store))


def fixture_documents():
    for path in sorted(Path("fixtures").glob("*/graphics/**/*.json")):
        document = json.loads(path.read_text())
        yield path, document, document.get("asset_class", "index") + ".schema.json"


def compile_all(fixture, documents):
    """Adds the documents to a copy of the fixture's tree, and gives the errors in each."""
    with tempfile.TemporaryDirectory() as root:
        graphics = Path(shutil.copytree(Path(*fixture.parts[:3]), Path(root, "graphics")))
        pattern = f"changed/{{}}/{INDEX}" if fixture.name == INDEX else "changed/{}.json"
        names = [pattern.format(number) for number in range(len(documents))]
        for name, document in zip(names, documents):
            (graphics / name).parent.mkdir(parents=True, exist_ok=True)
            (graphics / name).write_text(json.dumps(document))
        if fixture.name != INDEX:
            index = {"version": "2.0", "manifests": names}
            (graphics / "changed" / INDEX).write_text(json.dumps(index))
        command = [MANIFESTC, "check", root, "--format", "json", "--no-group"]
        errors = defaultdict(list)
        for item in json.loads(subprocess.run(command, capture_output=True).stdout)["diagnostics"]:
            if item["severity"] == "error" and not SECOND_PLACE.search(str(item)):
                errors[item["file"]].append(item)
        return [errors[str(graphics / name)] for name in names]


def disagreements(fixture, original, schema, seen):
    validator = make_validator(schema)
    cases = [((), original), *changes(original, seen)]
    documents = []
    for number, (path, new) in enumerate(cases):
        document = replaced(original, path, new)
        if isinstance(document, dict) and "namespace" in document and path != ("namespace",):
            document = {**document, "namespace": f"changed-{number}"}
        documents.append(document)
    for (path, new), document, errors in zip(cases, documents, compile_all(fixture, documents)):
        change = f"{'/'.join(map(str, path))} = {'nothing' if new is REMOVED else repr(new)[-50:]}"
        shape_errors = [
            error["message"] for error in errors
            if error["code"] in SHAPE_CODES and not TYPED_ELSEWHERE.match(error["pointer"])
        ]
        if not validator.is_valid(document):
            if not errors:
                yield f"{change}: only the schema refuses it"
        elif shape_errors:
            yield f"{change}: only manifestc refuses it: {shape_errors[0]}"
        if new is original and errors:
            yield f"the fixture itself is refused: {errors[0]['message']}"
        for message in shape_errors:
            allowed = re.findall(r'"([^"]+)"', message.partition("this object allows")[2])
            for name in set(allowed) - PROPERTY_NAMES:
                yield f"{change}: no schema has the property {name}"


class Agreement(unittest.TestCase):
    def test_each_schema_is_valid_and_described(self):
        for name, schema in SCHEMAS.items():
            with self.subTest(name):
                Draft202012Validator.check_schema(schema)
                self.assertIn("2020-12", schema["$schema"])
                self.assertTrue(schema["description"])

    def test_the_fixtures_use_every_property_of_every_schema(self):
        documents = [document for _, document, _ in fixture_documents()]
        used = {path[-1] for path, _ in walk(documents) if path}
        self.assertEqual(PROPERTY_NAMES - used, set())
        self.assertEqual({name for _, _, name in fixture_documents()}, set(SCHEMAS))

    def test_schemas_and_manifestc_agree_on_changed_documents(self):
        seen = set()
        for path, document, name in fixture_documents():
            with self.subTest(str(path)):
                found = list(disagreements(path, document, SCHEMAS[name], seen))
                self.assertFalse(len(found), "\n" + "\n".join(found))


if __name__ == "__main__":
    unittest.main()
