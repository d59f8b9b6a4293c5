"""Opens and rechecks saved solutions, of any kind of game."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

import numpy as np

from blockgames._native import Space
from blockgames._support.files import FilePath, naming
from blockgames._support.numbers import excerpt, spell
from blockgames.engine.model.arrays import PLAYERS, Indices
from blockgames.engine.model.game import Game
from blockgames.engine.model.plans import plan_from
from blockgames.engine.results.certificate import Certificate
from blockgames.engine.results.file_format import SavedStrategy, read_solution
from blockgames.engine.results.kinds import rebuild
from blockgames.engine.results.solution import Solution
from blockgames.engine.results.solving import solution_of
from blockgames.engine.solvers.replies import profile_of
from blockgames.errors import CertificateError, InputError
from blockgames.progress import OnProgress, report


class Enumerable(ABC):
    """The ability of a game to give `verify` a second opinion that does not trust the operator."""

    @abstractmethod
    def enumerate_guarantees(
        self, strategies: tuple[SavedStrategy, SavedStrategy], progress: OnProgress
    ) -> Certificate | None:
        """What saved strategies guarantee, found from the rules alone; None if that is too slow."""


@dataclass(frozen=True)
class Verification:
    """The verdict on a saved solution. It is true if the solution holds."""

    game: Game[Any]
    """The game that the file describes."""
    value: Fraction
    """The value that the file claims."""
    method: Literal["enumeration", "operator"] | None
    """How the best replies were found; None if the file has no strategies to reply to."""
    certificate: Certificate | None
    """What the saved strategies really guarantee."""
    fault: str | None
    """Why the solution does not hold, if it does not."""

    @property
    def valid(self) -> bool:
        """Whether both strategies are optimal and the value is right."""
        return self.fault is None

    def __bool__(self) -> bool:
        return self.valid


def load(path: FilePath) -> Solution:
    """Open a saved solution and certify it again. Raises `CertificateError` if it does not hold."""
    game, value, strategies = _open(path)
    with naming(path):
        solution = _with_operator(game, strategies)
        if fault := _fault(game, value, solution.certificate):
            raise CertificateError(fault)
    return solution


def verify(path: FilePath, *, progress: OnProgress = None) -> Verification:
    """Recheck a saved solution by plain enumeration or, failing that, with the operator.

    A file that cannot be understood raises `InputError`. One that is wrong gets a false verdict.
    """
    game, value, strategies = _open(path)
    with naming(path):
        try:
            if isinstance(game, Enumerable) and (
                certificate := game.enumerate_guarantees(strategies, progress)
            ):
                if not isinstance(certificate, Certificate):
                    raise InputError("enumerate_guarantees should return a Certificate or None")
                fault = _fault(game, value, certificate)
                return Verification(game, value, "enumeration", certificate, fault)
            report(progress, "certifying")
            certificate = _with_operator(game, strategies).certificate
        except CertificateError as error:
            return Verification(game, value, None, None, str(error))
    return Verification(game, value, "operator", certificate, _fault(game, value, certificate))


def _open(path: FilePath) -> tuple[Game[Solution], Fraction, tuple[SavedStrategy, SavedStrategy]]:
    saved = read_solution(path)
    with naming(f'{path}: "game"'):
        game = rebuild(saved.game)
    first, second = (
        SavedStrategy(f"the strategy of {excerpt(name)}", sets)
        for name, sets in zip(game.players, saved.strategies, strict=True)
    )
    with naming(path):
        first.expect_sets(game.count_sets(0))
        second.expect_sets(game.count_sets(1))
    return game, saved.value, (first, second)


def _with_operator(game: Game[Solution], named: tuple[SavedStrategy, SavedStrategy]) -> Solution:
    """The strategies with what they guarantee, which the caller must still compare."""
    form = game.form
    shares = [named[p].distributions(form.labels[p]) for p in PLAYERS]
    first, second = map(plan_from, form.spaces, shares)
    plans = first, second
    played = first.played, second.played
    fallbacks = list(map(_likeliest, form.spaces, shares))
    return solution_of(game, profile_of(form, plans, preferred=played), fallbacks=fallbacks)


def _likeliest(space: Space, distributions: list[list[Fraction]]) -> Indices:
    """The likeliest action at each set, which a plan does not keep where it avoids the set."""
    places = np.array([shares.index(max(shares)) for shares in distributions], np.uint32)
    return space.starts()[: len(places)] + places


def _fault(game: Game[Solution], value: Fraction, certificate: Certificate) -> str | None:
    first, second = map(excerpt, game.players)
    claimed, lower, upper = (
        excerpt(spell(number)) for number in (value, certificate.lower, certificate.upper)
    )
    if certificate.lower == certificate.upper:
        return None if certificate.lower == value else f"the value is {lower}, not {claimed}"
    if certificate.lower < value:
        return f"the strategy of {first} guarantees only {lower}, not {claimed}"
    return f"the strategy of {second} concedes {upper}, not {claimed}"
