"""A way that is a function in a user's Python file."""

import runpy
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path

from blockgames._support.numbers import excerpt
from blockgames.errors import InputError


class ScriptedWay:
    """Runs the file and calls the function. Whatever either raises becomes an `InputError`."""

    def __init__(self, file: str, name: str) -> None:
        self.path, self.__name__ = Path(file), f"{file}:{name}"
        if not self.path.is_file():
            raise InputError(f"{file}: there is no such file")
        self._folder = self.path.resolve().parent
        with self._running():
            function = runpy.run_path(str(self.path.resolve())).get(name)
        if not callable(function):
            raise InputError(f"{file} has no function called {name}")
        self._function = function

    def __str__(self) -> str:
        return self.__name__

    def __call__(self, hand: object) -> object:
        with self._running(hand):
            chosen = self._function(hand)
            # A generator runs the user's code only when it is read.
            return list(chosen) if isinstance(chosen, Iterator) else chosen

    @contextmanager
    def _running(self, hand: object = None) -> Iterator[None]:
        """Let the code import the files beside it, and keep what it prints out of our output."""
        search_path, sys.path = sys.path, [str(self._folder), *sys.path]
        try:
            with redirect_stdout(sys.stderr):
                yield
        except (Exception, SystemExit) as error:
            held = f", holding {hand}" if hand else ""
            text = error.msg if isinstance(error, SyntaxError) else error
            cause = excerpt(f"{type(error).__name__}: {text}".removesuffix(": "), 300)
            raise InputError(f"{self._place(error)}{held}: {cause}") from error
        finally:
            sys.path = search_path

    def _place(self, error: BaseException) -> str:
        """The deepest line in the file or one beside it, rather than in a library that it calls."""
        places = [(at.filename, at.lineno) for at in traceback.extract_tb(error.__traceback__)]
        if isinstance(error, SyntaxError) and error.filename:
            places.append((error.filename, error.lineno))
        for file, line in reversed(places):
            if Path(file).parent == self._folder and line:
                return f"{self.path.with_name(Path(file).name)}, line {line}"
        return self.__name__
