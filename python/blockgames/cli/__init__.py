"""The `blockgames` command. Each module parses, calls the library and prints."""

import sys

import click

import blockgames as bg
from blockgames.cli import files, paikau

__all__ = ["main"]

_SETTINGS = {"help_option_names": ["-h", "--help"], "max_content_width": 100, "show_default": True}
_INTERRUPTED = 130


class _Commands(click.Group):
    """Gives our errors one line and an exit status, in place of a traceback."""

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except bg.Error as error:
            click.echo(f"Error: {error}", err=True)
            sys.exit(2 if isinstance(error, bg.InputError) else 1)
        except KeyboardInterrupt:
            sys.exit(_INTERRUPTED)


@click.group("blockgames", cls=_Commands, context_settings=_SETTINGS)
@click.version_option(bg.__version__, message="blockgames %(version)s")
def main() -> None:
    """Solve games exactly, and see why each answer holds.

    Example: blockgames paikau solve
    """


main.add_command(paikau.paikau)
main.add_command(files.verify)
