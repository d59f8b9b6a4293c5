"""Imports run one way, in the order that docs/reference/architecture.md gives.

Every import counts, also one inside a function or under TYPE_CHECKING.
"""

import ast
from graphlib import CycleError, TopologicalSorter
from importlib import import_module
from pathlib import Path

import pytest

import blockgames as bg

PACKAGE = Path(bg.__file__).parent
# A part may import from the layers below its own, and from its own only what NEIGHBOURS allows.
LAYERS = [
    {"__main__"},
    {"cli"},
    {"__init__"},
    {"blocks", "examples", "questions", "saved", "zerosum"},
    {"bankroll", "bidding", "bridge", "duplicate", "endings", "es", "poker", "teamball", "tiles"},
    {"gamefiles"},
    {"games"},
    {"engine"},
    {"_support"},
    {"_native", "errors", "progress"},
]
NEIGHBOURS = {
    "bankroll": {"tiles"},
    "bidding": {"bridge", "duplicate"},
    "duplicate": {"bridge"},
    "endings": {"bridge"},
    "poker": {"tiles"},
}
DEPTH = {part: depth for depth, layer in enumerate(LAYERS) for part in layer}


def name_of(path):
    return ".".join(path.relative_to(PACKAGE).with_suffix("").parts).removesuffix(".__init__")


TREES = {name_of(path): ast.parse(path.read_text("utf-8")) for path in PACKAGE.rglob("*.py")}


def imported_by(tree):
    """The full dotted name of everything that a module imports."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            source = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from (source + alias.name for alias in node.names)


def ours_in(tree):
    """Each module of ours that is imported from, with the name taken or else None."""
    for package, _, name in (dotted.partition(".") for dotted in imported_by(tree)):
        if package == "blockgames":
            module, _, last = name.rpartition(".")
            is_module = name in TREES or name == "_native"
            yield (name, None) if is_module else (module or "__init__", last or None)


def cycle_among(trees):
    """Modules or packages of one folder that import each other, if any do."""
    graph = {}
    for module, tree in trees.items():
        for imported, _ in ours_in(tree):
            own, other = module.split("."), imported.split(".")
            shared = next(
                (n for n, (a, b) in enumerate(zip(own, other, strict=False)) if a != b), None
            )
            ends = (own, other) if shared is None else (own[: shared + 1], other[: shared + 1])
            graph.setdefault(".".join(ends[0]), set()).add(".".join(ends[1]))
            graph.setdefault(f"module {module}", set()).add(f"module {imported}")
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return error.args[1]
    return None


@pytest.mark.parametrize("part", sorted({module.split(".")[0] for module in TREES}))
def test_a_part_imports_only_what_lies_below_it(part):
    allowed = {part, *NEIGHBOURS.get(part, ())} | {p for p in DEPTH if DEPTH[p] > DEPTH[part]}
    strays = [
        (module, imported)
        for module, tree in TREES.items()
        if module.split(".")[0] == part
        for imported, _ in ours_in(tree)
        if imported.split(".")[0] not in allowed
    ]
    assert strays == []


def test_no_modules_or_packages_import_each_other():
    assert cycle_among(TREES) is None


@pytest.mark.parametrize("guard", ["if TYPE_CHECKING:", "def late():"])
@pytest.mark.parametrize(
    ("module", "imported"),
    [("engine.model.labels", "engine.model.form"), ("engine.model.arrays", "engine.solvers.loop")],
    ids=["of modules", "of packages"],
)
def test_a_hidden_cycle_is_seen(guard, module, imported):
    tree = ast.parse(f"{guard}\n    from blockgames.{imported} import Name")
    assert cycle_among(TREES | {module: tree})


def test_no_private_name_is_imported():
    taken = {(module, name) for module, tree in TREES.items() for _, name in ours_in(tree) if name}
    assert [(module, name) for module, name in taken if name.startswith("_")] == []


def test_the_command_takes_only_exported_names_from_the_library():
    def is_exported(module, name):
        package = import_module("blockgames" + ("" if module == "__init__" else f".{module}"))
        return hasattr(package, "__all__") and name in (None, *package.__all__)

    strays = [
        (module, imported, name)
        for module, tree in TREES.items()
        if module.startswith("cli")
        for imported, name in ours_in(tree)
        if not imported.startswith(("cli", "_support")) and not is_exported(imported, name)
    ]
    assert strays == []


def test_the_float_solver_has_one_face():
    users = [module for module, tree in TREES.items() if "highspy" in str([*imported_by(tree)])]
    assert users == ["engine.programs.floats"]
