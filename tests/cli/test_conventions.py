"""Every command keeps to the same conventions."""

import re
import shlex
from collections import defaultdict

import click
import pytest

from blockgames.cli import main
from next_steps import WITHOUT_JSON, resolve

SHARED = [
    "--all",
    "--checkpoint",
    "--commission",
    "--confidence",
    "--count",
    "--dealer",
    "--decimal",
    "--depth",
    "--jobs",
    "--json",
    "--opponents",
    "--output",
    "--pairs",
    "--scheduler",
    "--seat",
    "--seed",
    "--strict",
    "--vul",
]


def walk(command, words=()):
    yield " ".join(words), command
    if isinstance(command, click.Group):
        ctx = click.Context(command)
        for name in command.list_commands(ctx):
            yield from walk(command.get_command(ctx, name), (*words, name))


def options_of(command):
    return {param.opts[0]: param for param in command.params if isinstance(param, click.Option)}


COMMANDS = dict(walk(main))
LEAVES = [name for name, command in COMMANDS.items() if not isinstance(command, click.Group)]
WRITERS = [name for name in LEAVES if "--output" in options_of(COMMANDS[name])]


def example_of(name):
    [example] = re.findall(r"^\s*Example: blockgames (.*)", COMMANDS[name].help, re.MULTILINE)
    return shlex.split(example)


@pytest.mark.parametrize("name", COMMANDS)
def test_the_help_has_an_example_that_parses(name, run):
    words = example_of(name)
    [line] = re.findall("Example: blockgames (.*)", run(f"{name} --help"))
    assert shlex.split(line) == words, "a wrapped line cannot be pasted"
    assert words[: len(name.split())] == name.split()
    _, command, rest = resolve(words)
    command.make_context(name, rest)


@pytest.mark.parametrize("name", [name for name in COMMANDS if name not in LEAVES])
def test_no_summary_is_cut_short_in_a_list_of_commands(name, run):
    assert "...\n" not in run(f"{name} --help").partition("Commands:")[2]


@pytest.mark.parametrize("name", LEAVES)
def test_every_option_says_what_it_does_and_what_it_takes(name):
    for flag, option in options_of(COMMANDS[name]).items():
        assert re.fullmatch(r"[A-Z].*\.(  \[default: .*\])?", option.help or ""), flag
        if not option.is_flag:
            takes = option.make_metavar(click.Context(COMMANDS[name]))
            assert not takes.startswith(("TEXT", "INTEGER", "PATH")), flag


def test_every_command_that_computes_takes_json():
    assert {name for name in LEAVES if "--json" not in options_of(COMMANDS[name])} == WITHOUT_JSON


@pytest.mark.parametrize("flag", SHARED)
def test_a_shared_option_is_alike_everywhere(flag):
    forms = defaultdict(list)
    for name in LEAVES:
        if option := options_of(COMMANDS[name]).get(flag):
            forms[(*option.opts[:2], option.metavar, option.is_flag, option.nargs)].append(name)
    assert len(forms) == 1, forms


@pytest.mark.parametrize("name", WRITERS)
def test_an_output_of_the_wrong_kind_is_refused_before_any_work(name, run, tmp_path):
    assert options_of(COMMANDS[name])["--output"].multiple
    message = run([*example_of(name), "--output", "result.xyz"], status=2)
    assert message.startswith("Error: result.xyz: the name of this output must end in .")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("paiku", "no such command 'paiku'; did you mean 'paikau'?"),
        ("paikau sovle", "no such command 'sovle'; did you mean 'solve'?"),
        ("--quiet", "no such option '--quiet'; see blockgames --help"),
        ("paikau solve --pair 5", "no such option '--pair'; did you mean '--pairs'?"),
        ("solve", "missing argument 'FILE'; see blockgames solve --help"),
        (
            "paikau solve --pairs x",
            "--pairs: 'x' is not a valid integer; see blockgames paikau solve --help",
        ),
        ("paikau solve --pairs 2", "two hands of four need at least 4 pairs, not 2"),
    ],
)
def test_errors_of_usage_read_like_the_others(run, command, message):
    assert run(command, status=2) == f"Error: {message}\n"
