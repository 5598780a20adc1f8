"""Writes a parsed file out again, after a test has changed it."""

import json


def as_toml(document):
    return "".join(f"{key} = {_value(item)}\n" for key, item in document.items())


def _value(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f'"{key}" = {_value(item)}' for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_value, value)) + "]"
    return json.dumps(value)
