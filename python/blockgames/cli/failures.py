"""Gives each error and notice one line, in place of a traceback or a page of usage."""

import re
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import click

import blockgames as bg
from blockgames._numbers import excerpt
from blockgames.cli.output import printable

_INTERRUPTED = 130
_LONGEST_MESSAGE = 2_000


@contextmanager
def reporting_failures() -> Iterator[None]:
    """Print what goes wrong in the block, and exit with its status."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("always", bg.Notice)
            warnings.showwarning = lambda text, *_, **__: click.echo(f"Notice: {text}", err=True)
            yield
    except click.exceptions.NoArgsIsHelpError:
        raise
    except click.UsageError as error:
        _fail(_in_our_words(error), 2)
    except bg.Error as error:
        _fail(str(error), 2 if isinstance(error, bg.InputError) else 1)
    except MemoryError:
        _fail("the work needs more memory than is available", 2)
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)


def no_such_option(word: str) -> click.UsageError:
    """The error for a command that takes arguments with a dash, and so looks for options itself."""
    ctx = click.get_current_context()
    known = [name for param in ctx.command.params for name in param.opts if name.startswith("--")]
    return click.NoSuchOption(word, possibilities=known, ctx=ctx)


def _in_our_words(error: click.UsageError) -> str:
    """Click's sentences as clauses: the cause, and then a guess or where to look."""
    text = re.sub(r"^Invalid value for '(.+?)':", r"\1:", error.format_message())
    text = re.sub(r"\. \(?Did (.*\?)\)?$", r"; did \1", text).removesuffix(".")
    text = re.sub(r"^[A-Z](?=[a-z])", lambda first: first[0].lower(), text)
    if text.endswith("?") or error.ctx is None:
        return text
    return f"{text}; see {error.ctx.command_path} --help"


def _fail(message: str, status: int) -> NoReturn:
    click.echo(f"Error: {printable(excerpt(message, _LONGEST_MESSAGE))}", err=True)
    sys.exit(status)
