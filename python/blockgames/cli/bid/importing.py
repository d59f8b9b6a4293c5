"""`bid import`."""

from dataclasses import asdict
from pathlib import Path

import click

from blockgames import bidding
from blockgames._files import writing
from blockgames.cli.output import json_option, say, say_json, say_table
from blockgames.cli.paths import check_output


@click.command("import")
@click.argument("notes", metavar="FILE.bml", type=click.Path(path_type=Path))
@click.option("--output", "-o", type=click.Path(path_type=Path), help="Write a .bids file.")
@json_option
def import_(notes: Path, output: Path | None, as_json: bool) -> None:
    """Turn notes in BML into a system, with conditions drafted where the text is plain.

    What cannot be read stays as text, marked unfinished, and `bid check` lists it.

    Example: blockgames bid import notes.bml --output ours.bids
    """
    if output:
        check_output(output, ".bids", inputs=[notes])
    imported = bidding.import_bml(notes)
    if output:
        with writing(output) as file:
            file.write(imported.text)
    if as_json:
        say_json(asdict(imported) | {"unfinished": imported.unfinished})
    elif output:
        _say_summary(imported, output)
    else:
        # As bytes, since a system is UTF-8 even where output that is sent to a file is not.
        click.echo(imported.text.encode(), nl=False)
        counts = f"{imported.finished:,} finished and {imported.unfinished:,} unfinished"
        say(
            "", f"# Rows when imported: {counts}.", *(f"# {line}" for line in _priorities(imported))
        )


def _say_summary(imported: bidding.Imported, output: Path) -> None:
    say(f"Wrote {output}, with {imported.tables:,} table{'s' * (imported.tables > 1)}.", "")
    counts = {
        "Finished": imported.finished,
        "Unfinished, with a draft condition": imported.drafted,
        "Unfinished, with none": imported.undrafted,
        "Unfinished, and only text": imported.reminders,
    }
    say_table(["Rows", "Count"], ([kind, f"{count:,}"] for kind, count in counts.items()))
    say("", *_priorities(imported))
    say(f"Unfinished rows bid no hand. To list them: blockgames bid check {output} --all")


def _priorities(imported: bidding.Imported) -> list[str]:
    advice = f'BML has no priorities, so check the rules marked "Yields": {imported.yielding:,}.'
    return [advice] if imported.yielding else []
