"""Describes what users' programs may rely on. As a script, it records that for a release:

python tests/release_surface.py tests/data/released/COMMIT
"""

import contextlib
import inspect
import json
import re
import shlex
import shutil
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import click
from click.testing import CliRunner

import blockgames as bg
from blockgames.cli import main

PACKAGE, DATA = Path(bg.__file__).parent, Path(__file__).parent / "data"
PROTOCOLS = ["bool", "call", "contains", "getitem", "iter", "len", "str"]

# The files that the commands below read.
INPUTS = {
    "matrix.csv": ",L,R\nU,3,-1\nD,-2,4\n",
    "results.csv": "deal,first,second,score\n1,A,B,420\n1,C,D,170\n2,A,C,-100\n2,D,B,-140\n"
    "3,A,D,630\n3,B,C,600\n4,B,A,-50\n4,C,D,110\n5,C,A,-620\n5,B,D,-170\n",
    "cases.csv": "hand,auction,expected\nAQ72.K5.KJ84.K63,,1N\nAQ72.K5.KJ84.K63,,2C\n",
    "notes.bml": "1N = 15-17 hcp\n  2C = Stayman\n",
    "faulty.bids": "table opening:\n  1N 15-17 hcp -> after\n  1C 16 hcp\n  2C any unfinished\n"
    "table after:\n  2C 8+ hcp forcing\n  1C 0-7 hcp\ntable unused:\n  pass any\n",
    "losing.toml": 'format = "blockgames-es-family"\nversion = 1\na = "3+"\nb = "3"\n'
    'winner = 1\nshapes = ["1+ 1 any", "2 0 any"]\n',
}
STORED = ["club.pbn", "paikau-5-v1.json", "endings-v1.checkpoint", "cases/off_path.efg"]
# Between them, these print every key.
COMMANDS = """\
paikau solve --pairs 5
paikau advise 5 4 3 1 --pairs 5
paikau block 5,4,3,1 5,4,2,2 --pairs 5
paikau reduce --pairs 5
paigow solve
paigow advise Teen H8 4-5 "gee joon" --against foxwoods
paigow audit foxwoods --top 1
paigow evaluate jb-easy --against foxwoods --banking 50%
paigow export foxwoods --output way.csv
paigow table foxwoods --players 2 --rounds 1000 --seed 1
bankroll --game paigow --bank 4 --target 8 --deals 5 --stake 1
bankroll --win 0.4 --loss 0.5 --visit 4 8 5 --visit 2 4 5 --stakes 1,2
example mod3
example odds-evens
solve matrix.csv --ranges
solve off_path.efg
verify paikau-5-v1.json
truscott --holding QJ4 --lead QJ --strategies
truscott --model block --strategies
truscott --sweep --checkpoint endings-v1.checkpoint --jobs 1
teamball chance 3-5-3 4-4-2
teamball region --sectors 3
teamball solve --sectors 3 --players 5 5
teamball solve --sectors 3 --players 4 4 --power 4
teamball solve --sectors 3 --strength 10 9
teamball solve --sectors 3 --strength 10 10 --power 4
duplicate design mitchell --tables 3 --switches 1 --difference 20 --sd 250
duplicate fit results.csv
es advise 6 5 3 1 4 2 --thorough
es advise 6 5 3 1 4 2
es discover 4
es prove b3 losing.toml
es show 6 5 3 1 4 2
es solve 6 4 --length
es solve 4 3 --cards 6
es strategy 9 4 --length
es table 3-4 3
bid auction tiny --count 8 --seed 1
bid call tiny KJ852.Q4.T96.A73 --auction "1N P"
bid check faulty.bids
bid compare tiny silent --count 6 --par-boards 1 --jobs 1
bid count "15-17 hcp"
bid deal tiny "1N P" --count 1 --seed 1
bid explain tiny "1N P"
bid import notes.bml
bid review tiny club.pbn
bid review silent club.pbn
bid review faulty.bids club.pbn
bid test tiny cases.csv""".splitlines()


def exported_names():
    """The dotted path of each name in an `__all__`."""
    for path in sorted(PACKAGE.rglob("*.py")):
        if re.search("^__all__", path.read_text("utf-8"), re.MULTILINE):
            parts = path.relative_to(PACKAGE.parent).with_suffix("").parts
            module = ".".join(parts).removesuffix(".__init__")
            yield from (f"{module}.{name}" for name in import_module(module).__all__)


def describe_name(dotted):
    """What an exported name offers: its parameters, and for a class its members and bases."""
    module, _, name = dotted.rpartition(".")
    found = getattr(import_module(module), name)
    if not inspect.isclass(found):
        return {"": parameters(found)}
    ours = [kind for kind in found.__mro__ if kind.__module__.startswith("blockgames")]
    names = {name for kind in ours for name in _members(kind)}
    members = {name: parameters(getattr(found, name, None)) for name in sorted(names)}
    bases = {f"is {kind.__name__}": None for kind in found.__mro__[1:-1] if _is_known(kind)}
    is_record = hasattr(found, "_fields")
    fields = {f"unpacks to {' '.join(found._fields)}": None} if is_record else {}
    is_built = issubclass(found, BaseException) or inspect.isabstract(found)
    return {"": None if is_built else parameters(found)} | members | bases | fields


def _members(kind):
    source = "" if kind.__module__ == "blockgames._native" else inspect.getsource(kind)
    assigned = re.findall(r"self\.([a-z]\w*)(?::| =)", source)
    for name in [*vars(kind), *vars(kind).get("__annotations__", ()), *assigned]:
        if not name.startswith("_") or name.strip("_") in PROTOCOLS:
            yield name


def _is_known(kind):
    """Whether users could name a base class."""
    if not kind.__module__.startswith("blockgames"):
        return kind.__name__ not in ("ABC", "Generic")
    return kind.__name__ in bg.__all__


def parameters(function):
    """A signature without its types, as a list such as `["game", "*", "progress=None"]`."""
    if not callable(function) or isinstance(function, click.Command):
        return None
    signature = inspect.signature(function)
    bare = [one.replace(annotation=one.empty) for one in signature.parameters.values()]
    text = str(inspect.Signature(bare))[1:-1]
    return (
        re.split(r", (?=[*/]|\w+(?:=|, |$))", re.sub(" at 0x[0-9a-f]+", "", text)) if text else []
    )


def command_line_facts(command=main, words=("blockgames",)):
    """A line for each thing that a script may pass to a command, or leave out."""
    name, ctx = " ".join(words), click.Context(command)
    yield f"{name} needs [{' '.join(p.opts[0] for p in command.params if p.required)}]"
    arguments = [param for param in command.params if isinstance(param, click.Argument)]
    for param in command.params:
        flags = [f"argument {arguments.index(param) + 1}"] if param in arguments else param.opts
        takes = "nothing" if getattr(param, "is_flag", False) else param.nargs
        for flag in [*flags, *param.secondary_opts]:
            yield f"{name} {flag} takes {takes}{', repeated' * param.multiple}"
        if isinstance(param.default, str | int | float) and param.default is not False:
            yield f"{name} {flags[0]} is by default {param.default}"
        yield from (f"{name} {flags[0]} may be {one}" for one in getattr(param.type, "choices", ()))
    for inner in command.list_commands(ctx) if isinstance(command, click.Group) else ():
        yield from command_line_facts(command.get_command(ctx, inner), (*words, inner))


def bundled_facts():
    """A line for each file, table and condition that users' systems may extend."""
    systems = PACKAGE / "bidding" / "systems"
    for path in sorted(systems.rglob("*.bids")):
        file = path.relative_to(systems).as_posix()
        yield file
        defined = re.findall(r"^(table|let) (\w+)(\(.*?\))?", path.read_text("utf-8"), re.MULTILINE)
        yield from (f"{file} {kind} {name}{arguments}" for kind, name, arguments in defined)


def json_facts(command):
    """The path and the type of everything that a command prints with `--json`."""
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name, text in INPUTS.items():
            Path(name).write_text(text, "utf-8")
        for name in STORED:
            shutil.copy(DATA / name, ".")
        result = CliRunner().invoke(main, [*shlex.split(command), "--json"], catch_exceptions=False)
    assert result.exit_code in (0, 1), f"{command}: {result.output}"
    return sorted(set(_paths(json.loads(result.stdout), "")))


def _paths(value, path):
    if isinstance(value, dict):
        for key, inner in value.items():
            # Hands and actions are keys too, but an equally good strategy may list others.
            is_data = path.endswith(("*", "cards")) and len(key) == 1
            is_fixed = re.fullmatch("[a-z][a-z_0-9]*|[ABCDEHNSW]", key) and not is_data
            own = f"{path}.{key if is_fixed else '*'}"
            yield own
            yield from _paths(inner, own)
    elif isinstance(value, list):
        yield from (found for inner in value for found in _paths(inner, f"{path}[]"))
    elif value is not None:
        yield f"{path} is {({str: 'text', bool: 'true or false'}).get(type(value), 'a number')}"


def record(folder):
    """Write the whole surface into a new folder."""
    folder.mkdir(parents=True)
    tables = {
        "names": {name: describe_name(name) for name in exported_names()},
        "json-keys": {command: json_facts(command) for command in COMMANDS},
    }
    for name, table in tables.items():
        rows = ",\n".join(f"{json.dumps(key)}: {json.dumps(row)}" for key, row in table.items())
        (folder / f"{name}.json").write_text(f"{{\n{rows}\n}}\n", "utf-8")
    for name, facts in {"command-line": command_line_facts(), "bundled": bundled_facts()}.items():
        (folder / f"{name}.txt").write_text("".join(f"{fact}\n" for fact in facts), "utf-8")


if __name__ == "__main__":
    record(Path(sys.argv[1]))
