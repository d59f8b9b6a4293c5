"""Writes api.md from the signatures and docstrings of the public names: `make docs`."""

import re
from collections.abc import Iterator
from pathlib import Path
from textwrap import indent

import griffe

DOCS = Path(__file__).parent
PACKAGES = (
    "engine",
    "examples",
    "tiles",
    "poker",
    "bankroll",
    "endings",
    "es",
    "bridge",
    "bidding",
    "teamball",
    "duplicate",
)
# Their constructors take parts of the engine.
MADE_FOR_YOU = {
    "bidding.handsets.Deals",
    "bidding.handsets.HandSet",
    "duplicate.fitting.Fit",
    "endings.solution.EndingSolution",
    "gamefiles.openspiel.OpenSpielGame",
    "games.trees.play.Pile",
    "games.trees.play.Play",
    "poker.ways.Way",
    "tiles.paigow.ways.Way",
    "engine.model.strategy.Strategy",
}
# These bases serve the engine, and their members are not for users.
INNER_BASES = {"engine.results.vast.Vast", "poker.rules.PokerRules"}
INTRODUCTION = """\
# API reference

These are the public names, as `make docs` reads them from the source. Anything else may change.
The other pages show them in use. A class that is shown without arguments is a record of its fields,
or is made for you.

`FilePath` is a text or a path. `Number` is [any exact number](solutions.md#numbers). `OnProgress`
is None or a function that takes a `Progress`. `Indices`, `Floats` and `Mask` are numpy arrays of
`uint32`, `float64` and `bool`.
"""


def reference() -> str:
    """The whole page."""
    root = griffe.load("blockgames", search_paths=[DOCS.parent / "python"], allow_inspection=False)
    modules = [root, *(root[name] for name in PACKAGES)]
    public = {module[name].canonical_path for module in modules for name in module.exports}
    links = " · ".join(f"[{m.path}](#{m.path.replace('.', '')})" for m in modules)
    lines, seen = [INTRODUCTION, links], set()
    for module in modules:
        lines += ["", f"## {module.path}", "", _text(module)]
        for member in (module[name] for name in sorted(module.exports, key=str.swapcase)):
            if not member.is_module and member.canonical_path not in seen:
                seen.add(member.canonical_path)
                lines += _entry(member, public)
    return "\n".join(lines) + "\n"


def _entry(member: griffe.Object, public: set[str]) -> Iterator[str]:
    yield from ["", f"### {member.name}", ""]
    if member.is_function:
        yield f"`{_call(member.name, member)}`\n"
    elif member.is_class and (constructor := _constructor(member)):
        yield f"`{_call(member.name, constructor)}`\n"
    yield _text(member)
    if not member.is_class:
        return
    bases = [base for base in member.mro() if base.path in public]
    restated = {name for name, own in member.members.items() if own.is_attribute and own.docstring}
    inner = [base for base in member.mro() if base.path.removeprefix("blockgames.") in INNER_BASES]
    inherited = {name for base in bases + inner for name in base.all_members} - restated
    names = [n for n in member.all_members if not n.startswith("_") and n not in inherited]
    if bases:
        yield from ["", f"It is a kind of `{bases[0].name}`."]
    if names:
        yield ""
    for name in sorted(names):
        own = member.all_members[name]
        heading = _call(name, own) if own.is_function else _field(own)
        yield f"- `{heading}` {indent(_text(own), '  ').lstrip()}".rstrip()


def _constructor(kind: griffe.Class) -> griffe.Function | None:
    constructor = kind.all_members.get("__init__") or kind.members.get("__new__")
    is_written = constructor is not None and constructor.lineno
    is_for_users = kind.canonical_path.removeprefix("blockgames.") not in MADE_FOR_YOU
    return constructor if is_written and is_for_users else None


def _call(name: str, function: griffe.Function) -> str:
    signature = function.signature(name=name, return_type=function.name != "__new__")
    return re.sub(r"\b_(?=[A-Z])", "", signature).removesuffix(" -> None")


def _field(attribute: griffe.Attribute) -> str:
    return f"{attribute.name}: {attribute.annotation}".removesuffix(": None")


def _text(member: griffe.Object) -> str:
    """A docstring without its examples, and with its arguments as a list."""
    text = member.docstring.value.partition(">>>")[0].strip() if member.docstring else ""
    return re.sub(r"^    (\w+): ", r"- `\1`: ", text.replace("Args:\n", ""), flags=re.MULTILINE)


if __name__ == "__main__":
    (DOCS / "api.md").write_text(reference(), "utf-8")
