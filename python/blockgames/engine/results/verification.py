"""Opens and rechecks saved solutions and equilibria, of any kind of game."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal

import numpy as np

from blockgames._native import Space
from blockgames._support.files import FilePath, naming
from blockgames._support.numbers import excerpt, spell
from blockgames.engine.model.arrays import PLAYERS, Indices
from blockgames.engine.model.game import Game
from blockgames.engine.model.plans import plan_from
from blockgames.engine.results.certificate import Certificate, NashCertificate
from blockgames.engine.results.equilibrium import Equilibrium, equilibrium_of
from blockgames.engine.results.file_format import Claim, SavedStrategy, read_solution
from blockgames.engine.results.kinds import Savable, rebuild
from blockgames.engine.results.solution import Solution
from blockgames.engine.results.solving import solution_of
from blockgames.engine.results.vast import Vast
from blockgames.engine.solvers.replies import outcome_of, profile_of
from blockgames.errors import CertificateError, InputError
from blockgames.progress import OnProgress, report


class Enumerable(ABC):
    """The ability of a game to give `verify` a second opinion that does not trust the operator."""

    @abstractmethod
    def enumerate_guarantees(
        self, strategies: tuple[SavedStrategy, SavedStrategy], progress: OnProgress
    ) -> Certificate | None:
        """What saved strategies guarantee, found from the rules alone; None if that is too slow."""

    def enumerate_earnings(
        self, strategies: tuple[SavedStrategy, SavedStrategy], progress: OnProgress
    ) -> NashCertificate | None:
        """The like for a saved equilibrium. By default it is None, and the operators are used."""
        return None


@dataclass(frozen=True)
class Verification:
    """The verdict on a saved solution or equilibrium. It is true if the file's claim holds."""

    game: Game[Any]
    """The game that the file describes."""
    value: Fraction
    """The value that the file claims, or for an equilibrium the first player's payoff."""
    method: Literal["enumeration", "operator"] | None
    """How the best replies were found; None if the file has no strategies to reply to."""
    certificate: Certificate | NashCertificate | None
    """What the saved strategies really guarantee, or for an equilibrium really earn."""
    fault: str | None
    """Why the claim does not hold, if it does not."""
    payoffs: tuple[Fraction, Fraction] | None = field(default=None, kw_only=True)
    """The two payoffs that the file claims, if it holds an equilibrium."""

    @property
    def valid(self) -> bool:
        """Whether neither strategy can be bettered, and the value or the payoffs are right."""
        return self.fault is None

    def __bool__(self) -> bool:
        return self.valid


def load(path: FilePath, *, progress: OnProgress = None) -> Solution | Equilibrium:
    """Open a saved solution or equilibrium, and certify it again.

    Raises `CertificateError` if it does not hold.

    >>> bg.solve(bg.PaiKau(pairs=5)).save("five.json")
    >>> bg.load("five.json").value
    Fraction(-7, 75)
    """
    game, claim, strategies = open_saved(path)
    with naming(path):
        result = _with_operator(game, claim, strategies, progress)
        if fault := _fault(game, claim, result.certificate):
            raise CertificateError(fault)
    return result


def verify(path: FilePath, *, progress: OnProgress = None) -> Verification:
    """Recheck a saved solution or equilibrium by plain enumeration, or else with the operator.

    A file that cannot be understood raises `InputError`. One that is wrong gets a false verdict.

    >>> bg.solve(bg.PaiKau(pairs=5)).save("five.json")
    >>> bg.verify("five.json").valid
    True
    """
    game, claim, strategies = open_saved(path)
    value, payoffs = (claim[0], claim) if isinstance(claim, tuple) else (claim, None)
    method: Literal["enumeration", "operator"] = "enumeration"
    with naming(path):
        try:
            if not (certificate := _by_enumeration(game, claim, strategies, progress)):
                report(progress, "certifying")
                method = "operator"
                certificate = _with_operator(game, claim, strategies, progress).certificate
        except CertificateError as error:
            return Verification(game, value, None, None, str(error), payoffs=payoffs)
    fault = _fault(game, claim, certificate)
    return Verification(game, value, method, certificate, fault, payoffs=payoffs)


def _by_enumeration(
    game: Game[Any],
    claim: Claim,
    strategies: tuple[SavedStrategy, SavedStrategy],
    progress: OnProgress,
) -> Certificate | NashCertificate | None:
    if not isinstance(game, Enumerable):
        return None
    enumeration, kind = (
        (game.enumerate_earnings, NashCertificate)
        if isinstance(claim, tuple)
        else (game.enumerate_guarantees, Certificate)
    )
    if (certificate := enumeration(strategies, progress)) and not isinstance(certificate, kind):
        raise InputError(f"{enumeration.__name__} should return a {kind.__name__} or None")
    return certificate


def open_saved(path: FilePath) -> tuple[Game[Solution], Claim, tuple[SavedStrategy, SavedStrategy]]:
    """The game in a file, and its claim and strategies, which are not yet checked."""
    saved = read_solution(path)
    with naming(f'{path}: "game"'):
        game = rebuild(saved.game)
        if not isinstance(saved.claim, tuple):
            game.require_total()
    first, second = (
        SavedStrategy(f"the strategy of {excerpt(name)}", sets)
        for name, sets in zip(game.players, saved.strategies, strict=True)
    )
    with naming(path):
        if isinstance(game, Savable) and saved.version != game.file_version:
            raise InputError(
                f"the file has format version {saved.version}, "
                f"and its game is saved in version {game.file_version}"
            )
        if saved.is_packed != isinstance(game, Vast):
            raise InputError(f'"format" is not the one in which {type(game).__name__} is saved')
        if not saved.is_packed:
            first.expect_sets(game.count_sets(0))
            second.expect_sets(game.count_sets(1))
    return game, saved.claim, (first, second)


def _with_operator(
    game: Game[Solution],
    claim: Claim,
    named: tuple[SavedStrategy, SavedStrategy],
    progress: OnProgress,
) -> Solution | Equilibrium:
    """The strategies with their certificate, which the caller must still compare with the claim."""
    if isinstance(game, Vast):
        unpacked = game.unpack(named[0]), game.unpack(named[1])
        return solution_of(game, game.profile_of(unpacked, progress))
    form = game.form
    shares = [named[p].distributions(form.labels[p]) for p in PLAYERS]
    first, second = map(plan_from, form.spaces, shares)
    plans = first, second
    played = first.played, second.played
    fallbacks = list(map(_likeliest, form.spaces, shares))
    if isinstance(claim, tuple):
        return equilibrium_of(game, outcome_of(game.payoff_forms, plans), fallbacks)
    return solution_of(game, profile_of(form, plans, preferred=played), fallbacks=fallbacks)


def _likeliest(space: Space, distributions: list[list[Fraction]]) -> Indices:
    """The likeliest action at each set, which a plan does not keep where it avoids the set."""
    places = np.array([shares.index(max(shares)) for shares in distributions], np.uint32)
    return space.starts()[: len(places)] + places


def _fault(game: Game[Any], claim: Claim, certificate: Certificate | NashCertificate) -> str | None:
    if isinstance(certificate, Certificate):
        assert not isinstance(claim, tuple)
        return _fault_in_solution(game, claim, certificate)
    assert isinstance(claim, tuple)
    for name, gain in zip(game.players, certificate.gains, strict=True):
        if gain:
            return f"{excerpt(name)} gains {excerpt(spell(gain))} by a best reply"
    found, claimed = (
        " and ".join(excerpt(spell(n)) for n in pair) for pair in (certificate.payoffs, claim)
    )
    return None if certificate.payoffs == claim else f"the payoffs are {found}, not {claimed}"


def _fault_in_solution(game: Game[Any], value: Fraction, certificate: Certificate) -> str | None:
    first, second = map(excerpt, game.players)
    claimed, lower, upper = (
        excerpt(spell(number)) for number in (value, certificate.lower, certificate.upper)
    )
    if certificate.lower == certificate.upper:
        return None if certificate.lower == value else f"the value is {lower}, not {claimed}"
    if certificate.lower < value:
        return f"the strategy of {first} guarantees only {lower}, not {claimed}"
    return f"the strategy of {second} concedes {upper}, not {claimed}"
