"""`blockgames verify`."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

import blockgames as bg
from blockgames._support.documents import OtherFormatError
from blockgames._support.files import naming
from blockgames._support.numbers import spell
from blockgames.cli.console.output import say, say_json, showing_progress
from blockgames.cli.options.flags import json_option
from blockgames.cli.options.paths import PATH
from blockgames.engine import Enumerable

_METHODS = {
    "enumeration": "Checked by plain enumeration, which shares no code with the solver.",
    "operator": "Checked with the solver's exact payoff operator: too large for plain enumeration.",
    None: "No best reply was needed to see this.",
}
_CERTIFICATE_METHODS = {
    "automaton": "Checked for all sizes at once, by a checker that shares no code with the prover.",
    "enumeration": "Checked by plain move generation, which shares no code with the search.",
}
_NO_ENUMERATION = "Checked with the game's own payoff operator: it offers no plain enumeration."


@click.command()
@click.argument("file", type=PATH)
@json_option
def verify(file: Path, as_json: bool) -> None:
    """Recheck a saved solution, equilibrium or proof.

    Exits with 1 if it does not hold.

    Example: blockgames verify solution.json
    """
    try:
        with showing_progress() as progress:
            verdict = bg.verify(file, progress=progress)
    except OtherFormatError as other:
        if other.document.get("format") not in bg.es.CERTIFICATE_FORMATS:
            raise
        is_valid = _verify_certificate(file, other.document, as_json=as_json)
    else:
        _report_verification(file, verdict, as_json=as_json)
        is_valid = verdict.valid
    if not is_valid:
        sys.exit(1)


def _report_verification(file: Path, verdict: bg.Verification, *, as_json: bool) -> None:
    if as_json:
        say_json(
            {
                "valid": verdict.valid,
                "value": verdict.value,
                "payoffs": verdict.payoffs,
                "method": verdict.method,
                "certificate": verdict.certificate and asdict(verdict.certificate),
                "fault": verdict.fault,
            }
        )
    else:
        holds = f"Valid: both strategies guarantee {spell(verdict.value)}."
        if verdict.payoffs:
            payoffs = " and ".join(map(spell, verdict.payoffs))
            holds = f"Valid: the payoffs are {payoffs}, and neither player's best reply earns more."
        finding = holds if verdict else f"NOT VALID: {verdict.fault}."
        is_only_way = verdict.method == "operator" and not _can_enumerate(verdict)
        method = _NO_ENUMERATION if is_only_way else _METHODS[verdict.method]
        say(finding, f"{file}: {repr(verdict.game).strip('<>')}", method)


def _can_enumerate(verdict: bg.Verification) -> bool:
    if not isinstance(game := verdict.game, Enumerable):
        return False
    return not verdict.payoffs or type(game).enumerate_earnings is not Enumerable.enumerate_earnings


def _verify_certificate(file: Path, document: dict[str, Any], *, as_json: bool) -> bool:
    with naming(file), showing_progress() as progress:
        verdict = bg.es.verify(document, progress=progress)
    if as_json:
        say_json({"valid": verdict.valid} | asdict(verdict))
    else:
        holds = "Valid: every move out of the strategy has a reply back in."
        finding = holds if verdict else f"NOT VALID: {verdict.fault}."
        say(finding, f"{file} claims: {verdict.claim}", _CERTIFICATE_METHODS[verdict.method])
    return verdict.valid
