"""The options --json, --all and --decimal."""

from collections.abc import Callable
from typing import TypeAlias

import click

Command: TypeAlias = Callable[..., None]
Decorator: TypeAlias = Callable[[Command], Command]

confidence_option = click.option(
    "--confidence", default="95%", metavar="LEVEL", help="The confidence of intervals and tests."
)
decimal_option = click.option(
    "--decimal",
    type=click.Choice([".", ","]),
    help="For CSV: the decimal mark, if the file does not show it.",
)
strict_option = click.option(
    "--strict", is_flag=True, help="Refuse a PBN, LIN or USEBIO file that has any fault."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


def all_option(what: str) -> Decorator:
    """`--all`, where a report is otherwise cut short."""
    return click.option("--all", "everything", is_flag=True, help=f"List {what}.")


def seed_option(default: str) -> Decorator:
    """`--seed`. It is None if it is not given, and `default` says what happens then."""
    text = f"The same seed gives the same deals.  [default: {default}]"
    return click.option("--seed", type=int, metavar="N", help=text)
