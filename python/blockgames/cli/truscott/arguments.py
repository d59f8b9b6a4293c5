"""Weights and policies of leads, as the command line gives them."""

import re
from fractions import Fraction

import blockgames as bg
from blockgames._support.files import naming
from blockgames._support.numbers import exact
from blockgames.endings import Ending


def read_conditions(rules: tuple[str, ...], weights: dict[str, Fraction]) -> dict[str, Fraction]:
    """The `weights`, multiplied by those of each --weight."""
    for rule in rules:
        condition, found, weight = rule.partition("=")
        if not found:
            raise bg.InputError(f"--weight {rule}: write a seat, cards and a weight, as east:K=3")
        if (factor := exact(weight, f"--weight {rule}")) < 0:
            raise bg.InputError(f"--weight {rule}: the weight is negative")
        weights[condition] = weights.get(condition, 1) * factor
    return weights


def read_policy(
    rules: tuple[str, ...], usual: str | None, ending: Ending
) -> dict[str, dict[str, Fraction]]:
    """The leads of each --lead, by holding. One that names none is from the `usual` holding."""
    policy = {}
    for rule in rules:
        with naming(f"--lead {rule}"):
            named, _, text = rule.rpartition(":")
            if not (cards := named or usual):
                raise bg.InputError("say from which holding, with --holding")
            if (holding := ending.read_holding(cards)) in policy:
                raise bg.InputError(f"{holding} already has a policy; give its cards together")
            pairs = [
                part.split("=")
                for part in re.split(r"[,;]|(?<![=\s])\s+(?![=\s])", text)
                if part.strip()
            ]
            if "=" in text and (
                any(len(pair) != 2 for pair in pairs) or len(dict(pairs)) < len(pairs)
            ):
                raise bg.InputError("give each card once with its chance, as in Q=2/3,4=1/3")
            policy[holding] = ending.read_leads(holding, dict(pairs) if "=" in text else text)
    return policy
