"""Ways of setting hands, as arguments."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeAlias

import click

import blockgames as bg
from blockgames.cli.options.paths import protect_inputs
from blockgames.cli.options.way_script import ScriptedWay
from blockgames.tiles import built_in_name

GivenWay: TypeAlias = str | ScriptedWay


class WayType(click.ParamType[GivenWay]):
    """A name or a file stays as it is. `FILE.py:NAME` becomes that function.

    Where `best-reply` cannot be given, `how_to_reply` says what to do instead.
    """

    name = "way"

    def __init__(self, *, how_to_reply: str = "") -> None:
        self._how_to_reply = how_to_reply

    def convert(
        self, value: Any, param: click.Parameter | None = None, ctx: click.Context | None = None
    ) -> GivenWay:
        file, _, name = str(value).rpartition(":")
        if str(value).endswith(".py"):
            raise bg.InputError(f"{value}: name the function too, as in {value}:my_way")
        if built_in_name(str(value)) == "best-reply" and self._how_to_reply:
            raise bg.InputError(f"best-reply needs a way to reply to; {self._how_to_reply}")
        return ScriptedWay(file, name) if file.endswith(".py") else str(value)


def protect_ways(outputs: Sequence[Path], *ways: GivenWay) -> None:
    """Refuse an output that one of the ways is read from."""
    protect_inputs(outputs, *(w.path if isinstance(w, ScriptedWay) else str(w) for w in ways))
