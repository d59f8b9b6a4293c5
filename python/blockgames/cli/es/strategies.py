"""`es strategy`, `es prove` and `es discover`."""

import sys
from pathlib import Path
from typing import Any

import click

import blockgames as bg
from blockgames import es
from blockgames._support.numbers import counted
from blockgames.cli.console.next_step import say_again, say_next, say_verify
from blockgames.cli.console.output import say, say_json, say_table, say_written, showing_progress
from blockgames.cli.es.arguments import game_arguments, normal_option
from blockgames.cli.es.notation import LEGEND, game_json, moves_text
from blockgames.cli.options.flags import json_option
from blockgames.cli.options.paths import output_option, protect_inputs, write_texts

_SHAPES_SHOWN = 40
_IN_NORMAL_PLAY = "End the game if you can. Until then, ignore the board's last row and column."
_NO_FILE = "No file was written."


_family_output = output_option(
    "Save the family as .toml, or draw its shapes as .svg.", ".toml", ".svg"
)


def _write(family: es.Family, outputs: tuple[Path, ...]) -> None:
    write_texts({path: family.svg() for path in outputs if path.suffix.lower() == ".svg"})
    for path in outputs:
        if path.suffix.lower() == ".toml":
            family.save(path)


def _family_json(family: es.Family) -> dict[str, Any]:
    keys = ("name", "a", "b", "winner", "shapes", "states", "accept")
    return {key: getattr(family, key) for key in keys}


def _say_family(family: es.Family) -> None:
    if not family.shapes:
        say(
            "Move to a boundary word that this automaton accepts. It starts in the first state.", ""
        )
        accept = family.accept.split()
        rows = ([s, "yes" * (s in accept), *row.split()] for s, row in family.states.items())
        say_table(["State", "Accepts", "EE", "EN", "NE", "NN"], rows, labels=2)
        return
    say("Move to one of these shapes. Each lists the gaps between the rows' ends, from the top.")
    say("A gap of 1+ is 1 or more, and 1+2k is 1, 3, 5 and so on.", "")
    say(*(f"    {shape}" for shape in family.shapes[:_SHAPES_SHOWN]))
    if (more := len(family.shapes) - _SHAPES_SHOWN) > 0:
        say(f"and {more:,} more; --output saves them all")


@click.command()
@game_arguments
@click.option(
    "--family", "own", metavar="FAMILY", help="Use this .toml file, or this family of ours."
)
@click.option(
    "--length", is_flag=True, help="Also find the length of the shortest and longest games."
)
@_family_output
@json_option
def strategy(
    game: es.Game, own: str | None, length: bool, outputs: tuple[Path, ...], as_json: bool
) -> None:
    """Show a strategy that wins without search. `advise` and `play` use it on large boards.

    Example: blockgames es strategy 20 5 --length
    """
    protect_inputs(outputs, own)
    found = es.Strategy(game, _family(own) if own else None)
    family = found.family
    if outputs and family is None:
        raise bg.InputError(f"{game} needs no family: Player 2 ends it at the first chance")
    with showing_progress() as progress:
        games = found.lengths(progress=progress)._asdict() if length else {}
    if family:
        _write(family, outputs)
    if as_json:
        described = {"winner": found.winner, "family": family and _family_json(family)}
        say_json(game_json(game) | described | games)
        return
    say(f"{game}: Player {found.winner} wins.")
    if games:
        say("The games last from {shortest} to {longest} entries.".format(**games))
    if family is None:
        say("End the game with the second entry.")
    else:
        if game.normal:
            say(_IN_NORMAL_PLAY)
        if found.is_turned:
            say("Exchange the rows and the columns.")
        _say_family(family)
    say_written(outputs)
    say_next("play against it", "es play", game.a, game.b, "--side", 3 - found.winner)


@click.command()
@click.argument("names", nargs=-1, metavar="[FAMILY]...")
@output_option(
    "Save the proof as a certificate for `verify` in .json, or as a table of cases in .tex.",
    ".json",
    ".tex",
)
@json_option
def prove(names: tuple[str, ...], outputs: tuple[Path, ...], as_json: bool) -> None:
    """Check strategies for all board sizes at once.

    A FAMILY is a .toml file or the name of one of ours. Without any, all of ours are checked.

    Example: blockgames es prove b5 --output proof.json
    """
    if outputs and len(names) != 1:
        raise bg.InputError("--output saves the proof of one family; name it, as in `es prove b5`")
    protect_inputs(outputs, *names)
    with showing_progress() as progress:
        proofs = [es.prove(_family(name), progress=progress) for name in names or es.families()]
    holds = all(proof.holds for proof in proofs)
    if holds:
        write_texts({path: proofs[0].tex() for path in outputs if path.suffix.lower() == ".tex"})
        for path in outputs:
            if path.suffix.lower() == ".json":
                proofs[0].save(path)
    if as_json:
        say_json({"holds": holds, "proofs": list(map(_proof_json, proofs))})
    else:
        for proof in proofs:
            _say_proof(proof)
        if holds:
            say_written(outputs)
            if not say_verify(outputs):
                saving = names[0] if names else proofs[0].family.name, "--output", "proof.json"
                say_next("save a proof for anyone to recheck", "es prove", *saving)
        elif outputs:
            say(_NO_FILE)
    if not holds:
        sys.exit(1)


def _family(name: str) -> es.Family | str:
    return es.read_family(name) if Path(name).is_file() or Path(name).suffix else name


def _proof_json(proof: es.Proof) -> dict[str, Any]:
    flaw = proof.counterexample
    return _family_json(proof.family) | {
        "holds": proof.holds,
        "states_searched": proof.states,
        "counterexample": flaw
        and {"a": flaw.game.a, "b": flaw.game.b, "rows": flaw.board.rows, "move": flaw.move},
    }


def _say_proof(proof: es.Proof) -> None:
    family, flaw = proof.family, proof.counterexample
    if flaw is None:
        say(f"{family.name}: proved. {family.claim}")
        return
    position = es.Position.from_board(flaw.board)
    say(f"{family.name}: FAILS at {flaw.game}.", "", *flaw.game.text(position).split("\n"), LEGEND)
    where = f"gaps {_gaps(flaw.game, flaw.board)}; entries {str(position) or 'none'}"
    if flaw.move is None:
        say("", f"Player {family.winner}'s opening position ({where}) is not in the family.")
        return
    say(
        "",
        f"This position is in the family ({where}).",
        f"The opponent plays {moves_text(position, [flaw.move])}, which leaves gaps "
        f"{_gaps(flaw.game, flaw.board.after(flaw.move))}. No reply is in the family.",
    )


def _gaps(game: es.Game, board: es.Board) -> str:
    return " ".join(str(len(run)) for run in game.word(board).split("N"))


@click.command()
@click.argument("b", type=int)
@click.option("--odd", is_flag=True, help="Only for odd a.")
@click.option("--even", is_flag=True, help="Only for even a.")
@normal_option
@click.option("--threshold", type=int, metavar="T", help="Tell gaps apart up to T at most.")
@click.option("--period", default=2, metavar="P", help="Tell larger gaps apart modulo P.")
@_family_output
@json_option
def discover(b: int, outputs: tuple[Path, ...], as_json: bool, **options: Any) -> None:
    """Search for a strategy that wins at every size.

    It is for either player, with this B and every A from B up. If there is none, the odd A and the
    even A are each tried alone.

    Example: blockgames es discover 7 --odd --output b7.toml
    """
    with showing_progress() as progress:
        found = es.discover(b, progress=progress, **options)
    if found.family:
        _write(found.family, outputs)
    if as_json:
        asked = {"b": b} | {flag: options[flag] for flag in ("odd", "even", "normal")}
        say_json(asked | _discovery_json(found))
    elif found.family:
        _say_discovery(found, found.family, normal=options["normal"])
        say_written(outputs)
        if saved := [path for path in outputs if path.suffix.lower() == ".toml"]:
            say_next("save its proof", "es prove", saved[0], "--output", "proof.json")
        else:
            say_again("save the family", "--output", "family.toml")
    elif found.halves:
        say(f"No one family was found for every a, with {_searched(found)}.")
        for half in found.halves:
            assert half.family
            say("")
            _say_discovery(half, half.family, normal=options["normal"])
        if outputs:
            say("", f"{_NO_FILE} To save one of these, add --odd or --even.")
    else:
        say(
            f"Nothing found for b = {b}, with {_searched(found)}.",
            "That does not show who wins, or that no other kind of strategy exists.",
            *[_NO_FILE] * bool(outputs),
        )
    if not (as_json or found.family):
        say_next("see who wins the small boards", "es table", f"{b}-{b + 6}", b)


def _searched(found: es.Discovery) -> str:
    return f"period {found.period} and thresholds to {found.threshold}"


def _discovery_json(found: es.Discovery) -> dict[str, Any]:
    family, halves = found.family, list(map(_discovery_json, found.halves))
    described = {"found": family is not None, "family": family and _family_json(family)}
    return vars(found) | described | {"halves": halves}


def _say_discovery(found: es.Discovery, family: es.Family, *, normal: bool) -> None:
    say(
        f"Found and proved: {family.normal_claim if normal else family.claim}",
        f"Threshold {found.threshold}, period {found.period}: "
        f"{counted(found.classes, 'class', 'classes')} of positions, "
        f"merged into {counted(len(family.shapes), 'shape')}.",
        *[_IN_NORMAL_PLAY] * normal,
    )
    _say_family(family)
