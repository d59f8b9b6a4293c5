"""`bid import`."""

import warnings
from dataclasses import asdict
from pathlib import Path

import click

from blockgames import Notice, bidding
from blockgames._support.files import keep_copy, write_text
from blockgames._support.numbers import counted
from blockgames.cli.console.next_step import say_next
from blockgames.cli.console.output import say, say_json, say_table, say_written
from blockgames.cli.options.flags import json_option
from blockgames.cli.options.paths import PATH, output_option, protect_inputs


@click.command("import")
@click.argument("notes", metavar="FILE.bml", type=PATH)
@output_option("Write the system as .bids.", ".bids")
@json_option
def import_(notes: Path, outputs: tuple[Path, ...], as_json: bool) -> None:
    """Turn notes in BML into a system.

    Conditions are drafted where the text is plain. What cannot be read stays as text, marked
    unfinished, and `bid check` lists it. If the output file holds something else, a copy is kept.

    Example: blockgames bid import notes.bml --output ours.bids
    """
    protect_inputs(outputs, notes)
    imported = bidding.import_bml(notes)
    for path in outputs:
        if copy := keep_copy(path, unless=imported.text.encode()):
            warnings.warn(f"{path} held another system, which is kept as {copy}", Notice, 1)
        write_text(path, imported.text)
    if as_json:
        say_json(asdict(imported) | {"unfinished": imported.unfinished})
    elif outputs:
        _say_summary(imported)
        say_written(outputs)
        say_next("list the faults and unfinished rows", "bid check", outputs[0], "--all")
    else:
        # As bytes, since a system is UTF-8 even where output that is sent to a file is not.
        click.echo(imported.text.encode(), nl=False)
        counts = f"{imported.finished:,} finished and {imported.unfinished:,} unfinished"
        say(
            "", f"# Rows when imported: {counts}.", *(f"# {line}" for line in _priorities(imported))
        )


def _say_summary(imported: bidding.Imported) -> None:
    say(f"The system has {counted(imported.tables, 'table')}.", "")
    counts = {
        "Finished": imported.finished,
        "Unfinished, with a draft condition": imported.drafted,
        "Unfinished, with none": imported.undrafted,
        "Unfinished, and only text": imported.reminders,
    }
    say_table(["Rows", "Count"], ([kind, f"{count:,}"] for kind, count in counts.items()))
    say("", "Unfinished rows bid no hand.", *_priorities(imported))


def _priorities(imported: bidding.Imported) -> list[str]:
    advice = f'BML has no priorities, so check the rules marked "Yields": {imported.yielding:,}.'
    return [advice] if imported.yielding else []
