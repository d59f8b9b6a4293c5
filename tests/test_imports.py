"""Imports run one way, in the order that docs/architecture.md gives."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import blockgames as bg

PACKAGE = Path(bg.__file__).parent
# A part may import from the layers below its own, and from its own only what NEIGHBOURS allows.
LAYERS = [
    {"__main__"},
    {"cli"},
    {"__init__"},
    {"saved"},
    {"bankroll", "bidding", "bridge", "duplicate", "endings", "es", "teamball", "tiles"},
    {"_normal_form", "examples", "gamefiles", "questions"},
    {"blocks"},
    {"zerosum"},
    {"_cell_numbers", "_cells", "_jobs", "_notices", "_plots"},
    {"_files"},
    {"_extras", "_machine", "_numbers", "_read_only", "progress"},
    {"_native", "errors"},
]
NEIGHBOURS = {
    "bankroll": {"tiles"},
    "bidding": {"bridge", "duplicate"},
    "duplicate": {"bridge"},
    "endings": {"bridge"},
}
DEPTH = {part: depth for depth, layer in enumerate(LAYERS) for part in layer}


def name_of(path):
    return ".".join(path.relative_to(PACKAGE).with_suffix("").parts).removesuffix(".__init__")


MODULES = {name_of(path): path for path in PACKAGE.rglob("*.py")}


def imports_of(module, nodes=ast.walk):
    """The modules of ours that a module names in its imports, without the package's name."""
    for node in nodes(ast.parse(MODULES[module].read_text("utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            source = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for package, _, name in ((source + alias.name).partition(".") for alias in node.names):
                if package == "blockgames":
                    is_module = name in MODULES or name == "_native"
                    yield name if is_module else name.rpartition(".")[0] or "__init__"


@pytest.mark.parametrize("part", sorted({module.split(".")[0] for module in MODULES}))
def test_a_part_imports_only_what_lies_below_it(part):
    allowed = {part, *NEIGHBOURS.get(part, ())} | {p for p in DEPTH if DEPTH[p] > DEPTH[part]}
    strays = [
        (module, imported)
        for module in MODULES
        if module.split(".")[0] == part
        for imported in imports_of(module)
        if imported.split(".")[0] not in allowed
    ]
    assert strays == []


def test_no_modules_load_each_other():
    graph = {module: set(imports_of(module, ast.iter_child_nodes)) for module in MODULES}
    TopologicalSorter(graph).prepare()
