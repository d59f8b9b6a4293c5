"""Lets a package offer names whose modules are imported only when they are first used."""

import sys
from collections.abc import Callable, Mapping
from importlib import import_module


def on_demand(
    package: str, homes: Mapping[str, str | None]
) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """The `__getattr__` and the `__dir__` of a package.

    `homes` gives each name's module within the package, or None if it is a module itself.
    """
    known = vars(sys.modules[package])

    def find(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        module = import_module(f"{package}.{homes[name] or name}")
        known[name] = getattr(module, name) if homes[name] else module
        return known[name]

    return find, lambda: sorted({*known, *homes})
