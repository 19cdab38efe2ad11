"""Describe, as JSON values, what a program can rely on in the version that is imported.

The recorder stores these descriptions of a release. The test makes them again, and looks for what
is `missing`. A record holds only what that release's manual showed.
"""

import csv
import dataclasses
import enum
import inspect
import json
import typing

import typer.main

import elevens
from elevens_cli.main import build_app

POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")
# The manual gives these once, for every function that takes them.
COMMON_ARGUMENTS = {
    *("options", "limits", "progress"),
    *("jobs", "scheduler", "checkpoint", "resume", "force"),
}


def missing(then, now, place=""):
    """What `then` has and `now` lacks. A dict may gain keys; all else must stay as it was.

    So missing({"a": 1, "b": 2}, {"a": 1, "c": 3}) is ["/b is gone"].
    """
    if isinstance(then, dict) and isinstance(now, dict):
        faults = [f"{place}/{key} is gone" for key in then if key not in now]
        for key in then.keys() & now.keys():
            faults += missing(then[key], now[key], f"{place}/{key}")
        return faults
    if place.endswith("(required)") and set(now) <= set(then):
        return []  # a parameter may gain a default
    return [] if then == now else [f"{place} was {then!r}, and is {now!r}"]


def public_name(name):
    """A function's parameters or a class's, an error's kinds, or an enumeration's values."""
    thing = getattr(elevens, name)
    if inspect.isclass(thing) and issubclass(thing, Exception):
        return {"caught as": {base.__name__: True for base in thing.__mro__}}
    if inspect.isclass(thing) and issubclass(thing, enum.Enum):
        return {"values": {member.value: True for member in thing}}
    if typing.get_origin(thing):
        return {}  # a union of types, for annotations
    return {"parameters": parameters(thing)}


def promised(name, described, signatures):
    """That description, less the parameters that the manual's `signatures` do not show."""
    if "parameters" not in described:
        return described
    owner = "odds" if name == "odds_table" else name  # whose keywords it shares
    shown = {word for each in signatures if each.name == name for word in each.positional}
    shown |= {word for each in signatures if each.name in (name, owner) for word in each.keywords}
    if name[0].islower():
        shown |= COMMON_ARGUMENTS
    elif not shown:
        return {}  # a class that callers are given, and never make
    kept = shown | {"(required)"}
    return {"parameters": {k: v for k, v in described["parameters"].items() if k in kept}}


def parameters(function):
    """Each parameter's place if it has one, and its default; and which must be given."""
    described, required = {}, []
    for place, each in enumerate(inspect.signature(function).parameters.values(), 1):
        if each.name.startswith("_"):
            continue
        described[each.name] = {"kind": each.kind.name}
        if each.kind.name in POSITIONAL:
            described[each.name]["place"] = place
        if each.default is each.empty:
            required.append(each.name)
        elif dataclasses.is_dataclass(each.default):
            described[each.name]["default"] = dataclasses.asdict(each.default)
        elif inspect.isfunction(each.default):  # whose repr holds its address
            described[each.name]["default"] = "a function"
        else:
            described[each.name]["default"] = repr(each.default)
    return described | {"(required)": required}


def attributes(example, names):
    """Those of `names` that the expression's result has, with the parameters of its methods."""
    result = eval(example, {name: getattr(elevens, name) for name in elevens.__all__})
    found = {name: getattr(result, name) for name in names if hasattr(result, name)}
    return {
        name: parameters(value) if inspect.ismethod(value) else True
        for name, value in found.items()
    }


def flags(command=None, words="elevens"):
    """Every command's flags, and whether each takes a value."""
    command = command or typer.main.get_command(build_app())
    described = {
        words: {
            flag: "switch" if option.is_flag else "value"
            for option in command.params
            for flag in (*option.opts, *option.secondary_opts)
            if flag.startswith("-")
        }
    }
    for name, inner in getattr(command, "commands", {}).items():
        described |= flags(inner, f"{words} {name}")
    return described


def fields(printed):
    """The fields of JSON Lines, such as "moves[].slots[]: number", or the columns of CSV."""
    lines = printed.splitlines()
    if printed.startswith("{"):
        return sorted({path for line in lines for path in _paths(json.loads(line), "")})
    return [f"column {place}: {name}" for place, name in enumerate(next(csv.reader(lines)), 1)]


def has_field(now, field):
    """Whether `field` is among `now`. One that was empty, and so has no type, may hold anything."""
    return any(
        each == field or each.startswith((f"{field}:", f"{field}.", f"{field}[")) for each in now
    )


def _paths(value, path):
    if isinstance(value, dict):
        for key, inner in value.items():
            field = f"{path}.{'N' if key.isdigit() else key}".lstrip(".")
            if inner in (None, [], {}):
                yield field
            yield from _paths(inner, field)
    elif isinstance(value, list):
        for inner in value:
            yield from _paths(inner, f"{path}[]")
    elif value is not None:
        kind = {bool: "boolean", str: "string", int: "number", float: "number"}[type(value)]
        yield f"{path}: {kind}"
