"""The `blockgames` command. Each module parses, calls the library and prints."""

import io
import sys
import warnings

import click

import blockgames as bg
from blockgames.cli import bankroll, es, example, files, paigow, paikau
from blockgames.cli.output import printable

__all__ = ["main"]

_SETTINGS = {"help_option_names": ["-h", "--help"], "max_content_width": 100, "show_default": True}
_INTERRUPTED = 130


class _Commands(click.Group):
    """Gives each error and notice one line, in place of a traceback."""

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
            click.echo(f"Error: {printable(str(error))}", err=True)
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
main.add_command(paigow.paigow)
main.add_command(bankroll.bankroll)
main.add_command(es.es)
main.add_command(example.example)
main.add_command(files.solve)
main.add_command(files.verify)
