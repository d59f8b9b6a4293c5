"""Has autodoc show the API as the source has it.

Left alone, it spells out every alias, and knows nothing of the stub of the Rust core.
"""

import ast
import inspect
import re
from pathlib import Path
from textwrap import dedent
from typing import Any

from sphinx.application import Sphinx

import blockgames

STUB = ast.parse(Path(blockgames.__file__).with_name("_native.pyi").read_text("utf-8"))
CLASSES = {node.name: node for node in STUB.body if isinstance(node, ast.ClassDef)}
# Their constructors take parts of the engine.
MADE_FOR_YOU = {"Deals", "EndingSolution", "Fit", "HandSet", "OpenSpielGame"}
MADE_FOR_YOU |= {"Pile", "Play", "Strategy", "Way"}


def signature(_app: Sphinx, what: str, _name: str, member: Any, *_: Any) -> tuple[str, str] | None:
    if what not in ("class", "function", "method"):
        return None
    node = _in_stub(member)
    if what == "class":
        if member.__name__ in MADE_FOR_YOU:
            return "", ""
        node = _in_stub(member, "__new__")
        member = member.__init__ if inspect.isfunction(member.__init__) else member.__new__
    try:
        node = node or ast.parse(dedent(inspect.getsource(member))).body[0]
    except (OSError, TypeError):  # A record's constructor has no source.
        return "", ""
    assert isinstance(node, ast.FunctionDef)

    def linked(text: str) -> str:
        """Our classes by their full names, since several packages have a `Hand` or a `Way`."""
        known = getattr(inspect.unwrap(member), "__globals__", {})
        return re.sub(r"\b_?([A-Z]\w+)", lambda word: _path(known.get(word[0])) or word[1], text)

    arguments = re.sub(r"^(self|cls)\b(, )?", "", ast.unparse(node.args))
    returns = ast.unparse(node.returns) if node.returns and what != "class" else ""
    return f"({linked(arguments)})", linked(returns.strip("'"))


def docstring(_app: Sphinx, what: str, _name: str, member: Any, *rest: Any) -> None:
    lines = rest[-1]
    if node := _in_stub(member):
        lines[:] = (ast.get_docstring(node) or "").splitlines()
    if lines and what in ("attribute", "property", "data"):
        lines[0] = f": {lines[0]}"  # Napoleon takes what comes before a colon for a type.


def is_skipped(app: Sphinx, what: str, name: str, member: Any, *_: Any) -> bool | None:
    """What `__all__` or the stub has is shown, and on the page of `blockgames` if it is there."""
    if what == "module":
        is_on_top = name in blockgames.__all__ and getattr(blockgames, name) is member
        return is_on_top and "." in app.env.docname
    return False if _in_stub(member) and not name.startswith("_") else None


def _in_stub(member: Any, method: str = "") -> ast.ClassDef | ast.FunctionDef | None:
    """The stub of a class of the core, of one of its members, or of a `method` of that class."""
    kind, _, name = getattr(member, "__qualname__", "").partition(".")
    if kind not in CLASSES or getattr(member, "__module__", None) not in (
        None,
        "blockgames._native",
    ):
        return None
    if not (name := name or method):
        return CLASSES[kind]
    methods = (node for node in CLASSES[kind].body if isinstance(node, ast.FunctionDef))
    return next((node for node in methods if node.name == name), None)


def _path(kind: object) -> str | None:
    is_ours = isinstance(kind, type) and kind.__module__.startswith("blockgames.")
    return f"~{kind.__module__}.{kind.__name__}" if is_ours else None


def setup(app: Sphinx) -> None:
    app.connect("autodoc-process-signature", signature)
    app.connect("autodoc-process-docstring", docstring, priority=400)
    app.connect("autodoc-skip-member", is_skipped)
