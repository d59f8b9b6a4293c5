"""Holds every report that a test prints to its last line, which must be a command that parses."""

import re
import shlex

import click

from blockgames.cli import main

# These hold a dialogue or write a document, and so have no figures to give.
WITHOUT_JSON = {"es page", "es play", "bid quiz", "bid notes", "bid export", "paigow trainer"}
# A verdict is the end of the road, and the other two may print a file.
WITHOUT_NEXT_STEP = WITHOUT_JSON | {"verify", "bid deal", "bid import"}


def resolve(words):
    """The name of the command that some words begin with, the command, and the other words."""
    command, depth = main, 0
    while isinstance(command, click.Group) and words[depth:] and words[depth][0] != "-":
        command, depth = command.get_command(click.Context(command), words[depth]), depth + 1
    return " ".join(words[:depth]), command, words[depth:]


def without_next_step(arguments, printed, *, is_needed):
    report, _, last = printed.rpartition("\n\nNext, ")
    if report:
        name, command, words = resolve(shlex.split(re.fullmatch(".*?: blockgames (.*)\n", last)[1]))
        command.make_context(name, words)
        return report + "\n"
    name, command, words = resolve(arguments)
    is_report = not (isinstance(command, click.Group) or {"--help", "-h"} & {*words})
    assert not (is_needed and is_report) or name in WITHOUT_NEXT_STEP, "there is no next step"
    return printed
