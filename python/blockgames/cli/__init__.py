"""The `blockgames` command. Each module parses, calls the library and prints."""

import gc
from importlib import import_module
from typing import Any

import click

import blockgames as bg
from blockgames.cli.console.failures import reporting_failures
from blockgames.cli.console.streams import allow_any_text

__all__ = ["main"]

_SETTINGS = {"help_option_names": ["-h", "--help"], "max_content_width": 100, "show_default": True}

# Each command's module is imported only when it runs, which keeps every start short.
_MODULES = {
    "paikau": "paikau",
    "paigow": "paigow",
    "paigow-poker": "poker",
    "bankroll": "bankroll",
    "example": "example",
    "solve": "files",
    "equilibrium": "files",
    "verify": "verification",
    "truscott": "truscott",
    "teamball": "teamball",
    "duplicate": "duplicate",
    "es": "es",
    "bid": "bid",
}


class _Commands(click.Group):
    """Finds each command by its name, and runs it."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        command: click.Command = getattr(
            import_module(f"{__name__}.{_MODULES[cmd_name]}"), cmd_name.replace("-", "_")
        )
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        try:
            return super().resolve_command(ctx, args)
        except click.NoSuchCommand:
            raise click.NoSuchCommand(args[0], possibilities=_MODULES, ctx=ctx) from None

    def main(self, *args: Any, **settings: Any) -> Any:
        allow_any_text()
        return super().main(*args, **settings)

    def make_context(self, *args: Any, **settings: Any) -> click.Context:
        with reporting_failures():
            return super().make_context(*args, **settings)

    def invoke(self, ctx: click.Context) -> object:
        with reporting_failures():
            return super().invoke(ctx)


@click.group("blockgames", cls=_Commands, context_settings=_SETTINGS)
@click.version_option(bg.__version__, message="blockgames %(version)s")
def main() -> None:
    """Solve games exactly, and see why each answer holds.

    Most reports end with a command to try next.

    Example: blockgames paikau solve
    """
    # Exact solving makes many small objects and few cycles, so collecting often only costs time.
    gc.set_threshold(100_000)
