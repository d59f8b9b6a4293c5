"""The `blockgames` command. Each module parses, calls the library and prints."""

import gc
import io
import sys
import warnings
from importlib import import_module

import click

import blockgames as bg
from blockgames._numbers import excerpt
from blockgames.cli.output import printable

__all__ = ["main"]

_SETTINGS = {"help_option_names": ["-h", "--help"], "max_content_width": 100, "show_default": True}
_INTERRUPTED = 130
_LONGEST_MESSAGE = 2_000

# Each command's module is imported only when it runs, which keeps every start short.
_MODULES = {
    "paikau": "paikau",
    "paigow": "paigow",
    "bankroll": "bankroll",
    "example": "example",
    "solve": "files",
    "verify": "files",
    "truscott": "truscott",
    "teamball": "teamball",
    "duplicate": "duplicate",
    "es": "es",
    "bid": "bid",
}


class _Commands(click.Group):
    """Gives each error and notice one line, in place of a traceback."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        command: click.Command = getattr(
            import_module(f"{__name__}.{_MODULES[cmd_name]}"), cmd_name
        )
        return command

    def invoke(self, ctx: click.Context) -> object:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("always", bg.Notice)
                warnings.showwarning = lambda text, *_, **__: click.echo(
                    f"Notice: {text}", err=True
                )
                return super().invoke(ctx)
        except bg.Error as error:
            click.echo(f"Error: {printable(excerpt(str(error), _LONGEST_MESSAGE))}", err=True)
            sys.exit(2 if isinstance(error, bg.InputError) else 1)
        except MemoryError:
            click.echo("Error: the work needs more memory than is available", err=True)
            sys.exit(2)
        except KeyboardInterrupt:
            sys.exit(_INTERRUPTED)


@click.group("blockgames", cls=_Commands, context_settings=_SETTINGS)
@click.version_option(bg.__version__, message="blockgames %(version)s")
def main() -> None:
    """Solve games exactly, and see why each answer holds.

    Example: blockgames paikau solve
    """
    # Exact solving makes many small objects and few cycles, so collecting often only costs time.
    gc.set_threshold(100_000)
