"""Find, in the source, each message that suggests an option or a command."""

import ast
import re
from pathlib import Path

PROJECT = Path(__file__).parent.parent

_OPTION = r"(?<![\w-])(?:--[a-z]|-[go]\b)|`elevens "
_ADVISES = r"\b(?:give|add|see|leave out|takes|opens|lists|advises|go(?:es)? with|belongs?|write)\b"
_NAMING = {"argument", "function"}


def suggestions():
    """Yield the place and the text of each, with {} for every part that is filled in.

    A message that only starts with an option names what is wrong, unless it also has advice.
    """
    for path in sorted([*PROJECT.glob("solver/**/*.py"), *PROJECT.glob("cli/**/*.py")]):
        source = path.read_text("utf-8")
        if re.search(rf"argument\(|function\(|{_OPTION}", source):
            tree = ast.parse(source)
            variables = _variables_that_name(tree)
            for node in _strings(tree):
                parts = node.values if isinstance(node, ast.JoinedStr) else [node]
                text = "".join(each.value if _is_text(each) else "{}" for each in parts)
                marked = "".join(_marked(each, variables) for each in parts)
                is_prose = re.search(r"[a-z]{2} | [a-z]{2}", text.replace("{} and {}", ""))
                has_advice = re.search(_OPTION, marked) and re.search(_ADVISES, text)
                if is_prose and (has_advice or re.search(rf".(?:{_OPTION})", marked)):
                    yield f"{path.relative_to(PROJECT).as_posix()}:{node.lineno}", text


def _marked(part, variables):
    """The part, with --x for the name of an option or a command that is filled in."""
    if _is_text(part):
        return part.value
    names = (_is_naming(each) or getattr(each, "id", "") in variables for each in ast.walk(part))
    return "--x" if any(names) else "x"


def _is_text(node):
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def _is_naming(node):
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") in _NAMING


def _variables_that_name(tree):
    """As `option`, after `option = argument("column")`."""
    return {
        name.id
        for each in ast.walk(tree)
        if isinstance(each, ast.Assign)
        for name, value in zip(_items(each.targets[0]), _items(each.value), strict=False)
        if isinstance(name, ast.Name) and _is_only_names(value)
    }


def _is_only_names(node):
    if isinstance(node, ast.JoinedStr):
        return re.fullmatch(r"--x and --x", "".join(_marked(each, ()) for each in node.values))
    return _is_naming(node)


def _items(node):
    return node.elts if isinstance(node, ast.Tuple) else [node]


def _strings(node):
    """Each string but docstrings and help."""
    for child in ast.iter_child_nodes(node):
        is_docstring = isinstance(child, ast.Expr) and _is_text(child.value)
        is_help = isinstance(child, ast.keyword) and child.arg in ("help", "text")
        if isinstance(child, ast.JoinedStr) or _is_text(child):
            yield child
        elif not (is_docstring or is_help):
            yield from _strings(child)
