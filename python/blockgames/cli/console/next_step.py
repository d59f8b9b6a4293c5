"""The last line of a report: a command to try next, ready to paste."""

import shlex
from collections.abc import Iterator, Sequence
from itertools import chain, count
from pathlib import Path

import click
from click.core import ParameterSource

from blockgames._support.files import first_unused
from blockgames.cli.console.output import say

# The options that say which game or board is meant. They go with the user to the next command.
_RULES = {
    *("pairs", "commission", "seat", "split_gee_joon", "seen", "wheel", "ranks"),
    *("normal", "cards", "power", "difference", "dealer", "vulnerable", "opponents"),
}


def say_next(purpose: str, command: str, *words: object) -> None:
    """Suggest another command, with those of the given rules that it takes too."""
    ctx = click.get_current_context()
    following = ctx.find_root().command
    for name in command.split():
        assert isinstance(following, click.Group)
        following = following.get_command(ctx, name) or following
    shared = _RULES & {param.name for param in following.params}
    rules = [param for param in ctx.command.params if param.name in shared]
    _say(purpose, [*command.split(), *words, *_given(ctx, rules)])


def say_again(purpose: str, *words: object) -> None:
    """Suggest the same command with a further option, and without the files that it wrote."""
    ctx = click.get_current_context()
    kept = [p for p in ctx.command.params if p.name != "outputs" and p.opts[0] not in words]
    _say(purpose, [*ctx.command_path.split()[1:], *_given(ctx, kept), *words])


def say_verify(outputs: Sequence[Path]) -> bool:
    """Suggest `verify` if a file was saved for it, and return whether one was."""
    saved = [path for path in outputs if path.suffix.lower() == ".json"]
    if saved:
        say_next("recheck the file", "verify", saved[0])
    return bool(saved)


def _given(ctx: click.Context, params: Sequence[click.Parameter]) -> Iterator[object]:
    for param in params:
        if not param.name or ctx.get_parameter_source(param.name) is ParameterSource.DEFAULT:
            continue
        value = ctx.params[param.name]
        values = value if isinstance(value, tuple) else [value]
        if not isinstance(param, click.Option):
            yield from values
        elif param.is_flag:
            yield (param.opts if value else param.secondary_opts)[0]
        elif param.multiple:
            for one in values:
                yield from (param.opts[0], *(one if param.nargs > 1 else [one]))
        else:
            yield from (param.opts[0], *values)


def _say(purpose: str, words: Sequence[object]) -> None:
    texts = [f"./{w}" if isinstance(w, Path) and str(w)[0] == "-" else str(w) for w in words]
    if "--output" in texts[:-1]:
        at = texts.index("--output") + 1
        texts[at] = str(_unused(Path(texts[at])))
    say("", f"Next, {purpose}: blockgames {shlex.join(texts)}")


def _unused(path: Path) -> Path:
    """A name like this one, under which a pasted command replaces no file."""
    others = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return first_unused(chain([path], others))
