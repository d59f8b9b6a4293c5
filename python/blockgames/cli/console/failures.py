"""Gives each error and notice one line, in place of a traceback or a page of usage."""

import errno
import re
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import NoReturn

import click

import blockgames as bg
from blockgames._support.numbers import excerpt, printable
from blockgames.cli.console.streams import drop_unwritten_output

_INTERRUPTED = 130
_LONGEST_MESSAGE = 2_000


@contextmanager
def reporting_failures() -> Iterator[None]:
    """Print what goes wrong in the block, and exit with its status."""
    # A command may read one file for each seat, and each notice about it is given once.
    tell_once = cache(_tell)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("always", bg.Notice)
            warnings.showwarning = lambda text, *_, **__: tell_once("Notice", str(text))
            yield
    except click.exceptions.NoArgsIsHelpError:
        raise
    except click.UsageError as error:
        _fail(_in_our_words(error), 2)
    except bg.Error as error:
        _fail(str(error), 2 if isinstance(error, bg.InputError) else 1)
    except MemoryError:
        _fail("the work needs more memory than is available", 2)
    except BrokenPipeError:
        raise  # The reader has seen enough, and click ends quietly.
    except OSError as error:
        drop_unwritten_output()
        is_full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        place = (
            f"{error.filename}: " if error.filename else "the output cannot be written: " * is_full
        )
        _fail(f"{place}{error.strerror or error}", 2)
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
    with suppress(OSError):  # Standard error may be on the full disk too.
        _tell("Error", message)
    sys.exit(status)


def _tell(kind: str, message: str) -> None:
    click.echo(f"{kind}: {printable(excerpt(message, _LONGEST_MESSAGE))}", err=True)
