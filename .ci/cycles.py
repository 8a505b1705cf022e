"""Fails if the top-level modules of a crate import each other in a cycle.

A path through the crate's root would hide an arrow, so it fails too, unless it leads to another crate or to
an exported macro, which has no other path. Comments and test modules may name anything.

Usage: python3 .ci/cycles.py SOURCE_FOLDER...
"""

import re
import sys
from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from pathlib import Path, PurePosixPath

ROOTS = ("lib.rs", "main.rs")
NOT_CODE = re.compile(
    r"""//[^\n]*|/\*.*?\*/|\bb?r(\#*)".*?"\1|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'""",
    re.DOTALL,
)
TOKEN = re.compile(r"\#\[cfg\(test\)\]|\$?\w+|::|\S")


def code(source: str) -> str:
    """The source without its comments and literals."""
    return NOT_CODE.sub(" ", source)


def first_segments(tokens: list[str], at: int) -> Iterator[str]:
    """The name at `at`, or the first of each path in the braces that open there."""
    if tokens[at] != "{":
        yield tokens[at]
        return
    depth = 0
    for token, following in pairwise(tokens[at:]):
        depth += (token == "{") - (token == "}")
        if depth == 0:
            return
        if depth == 1 and token in "{," and following != "}":
            yield following


def names_at_root(source: str, depth: int) -> Iterator[str]:
    """What a file, `depth` modules below the root, reaches there with `crate::` or enough `super::`."""
    tokens = TOKEN.findall(code(source))
    scopes: list[str] = []
    for at, token in enumerate(tokens):
        if token == "{":
            is_module = tokens[at - 2] == "mod"
            is_test = is_module and tokens[at - 3] == "#[cfg(test)]"
            scopes.append("test" if is_test else "module" if is_module else "block")
        elif token == "}":
            scopes.pop()
        elif token in ("crate", "super") and tokens[at - 1] != "::" and "test" not in scopes:
            climb = (
                ["crate", "::"] if token == "crate" else ["super", "::"] * (depth + scopes.count("module"))
            )
            if tokens[at : at + len(climb)] == climb:
                yield from first_segments(tokens, at + len(climb))


def faults(files: Mapping[str, str]) -> list[str]:
    """What is wrong with a crate, given the text of each file by its path in the source folder."""
    root = code("\n".join(files.get(name, "") for name in ROOTS))
    places = {
        name: PurePosixPath(name.removesuffix(".rs").removesuffix("/mod")).parts
        for name in sorted(files)
        if name not in ROOTS and PurePosixPath(name).name != "tests.rs"
    }
    modules = {place[0] for place in places.values()}
    homes = {
        macro: place[0]
        for name, place in places.items()
        for macro in re.findall(r"#\[macro_export\][^!]*macro_rules!\s*(\w+)", code(files[name]))
    } | {module: module for module in modules}
    foreign = {
        name
        for first, rest in re.findall(r"\buse (?:crate::|self::)?(\w+)([^;]*);", root)
        if first not in modules
        for name in re.findall(r"(\w+)\s*(?=[,}]|$)", first + rest)
    }

    found: list[str] = []
    imports: dict[str, dict[str, str]] = {module: {} for module in sorted(modules)}
    for name, place in places.items():
        for target in sorted(set(names_at_root(files[name], len(place)))):
            if target not in homes and target not in foreign:
                found.append(f"{name} takes `{target}` from the root: name the module that defines it")
            elif homes.get(target, place[0]) != place[0]:
                imports[place[0]].setdefault(homes[target], name)
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        steps = pairwise(reversed(error.args[1]))
        found.append("a cycle: " + ", ".join(f"{imports[user][used]} imports {used}" for user, used in steps))
    return found


def main(folders: list[Path]) -> int:
    failed = not folders
    for folder in folders:
        paths = folder.rglob("*.rs")
        files = {path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8") for path in paths}
        for fault in faults(files) if files else ["no Rust files"]:
            print(f"{folder}: {fault}", file=sys.stderr)
            failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main([Path(argument) for argument in sys.argv[1:]]))
