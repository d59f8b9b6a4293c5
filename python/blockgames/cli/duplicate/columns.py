"""The options that say how to read a tournament's file."""

import click

from blockgames.cli.options.flags import Command, Decorator

SCHEDULE_COLUMNS = ("deal", "first", "second")
RESULT_COLUMNS = (*SCHEDULE_COLUMNS, "score", "second_score")


def column_options(names: tuple[str, ...]) -> Decorator:
    """An option to rename each of these columns, and --by-direction."""

    def add(command: Command) -> Command:
        for name in reversed(names):
            text = f"The file's name for the column {name}."
            if name == "second_score":
                text = "A column for the second seat's scores, if they have their own."
            option = click.option(f"--{name.replace('_', '-')}", metavar="COLUMN", help=text)
            command = option(command)
        text = "North-South and East-West pairs are numbered apart, as in a Mitchell."
        return click.option("--by-direction", is_flag=True, help=text)(command)

    return add
