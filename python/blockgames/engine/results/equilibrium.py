"""A certified Nash equilibrium, of a game that need not be constant-sum."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any

from blockgames.engine.model.arrays import PLAYERS, Indices
from blockgames.engine.model.form import SequenceForm
from blockgames.engine.model.game import Game
from blockgames.engine.model.strategy import Strategy
from blockgames.engine.results.certificate import NashCertificate
from blockgames.engine.results.solution import Solution
from blockgames.engine.results.solving import solve
from blockgames.engine.results.strategy_pair import StrategyPair, base_payoff, spell_roughly
from blockgames.engine.solvers.equilibrium import find_equilibrium
from blockgames.engine.solvers.replies import Outcome, Reply, outcome_of
from blockgames.progress import OnProgress, report


@dataclass(frozen=True, repr=False)
class Equilibrium(StrategyPair):
    """A strategy for each player from which neither gains by leaving, and the proof.

    Unless the game is constant-sum, it may have other equilibria, with other payoffs.
    """

    game: Game[Any]
    """The game that the strategies are for."""
    payoffs: tuple[Fraction, Fraction]
    """What the first player expects, and what the second does."""
    strategies: tuple[Strategy, Strategy] = field(hash=False)
    """The first player's strategy and the second's."""
    certificate: NashCertificate
    """What each player's best reply earns, which is his payoff."""

    def guarantee(self, player: int | str, *, progress: OnProgress = None) -> Fraction:
        """The most that a player can be sure of, even if the other plays only to hurt him.

        No equilibrium pays him less. It may need another strategy than the one here.
        """
        own, forms = self.game.player_index(player), self.game.payoff_forms
        if forms[0] is forms[1]:
            return self.payoffs[own]
        value = find_equilibrium(forms[own], progress).lower
        return -value if own else value

    @property
    def _claim(self) -> tuple[Fraction, Fraction]:
        return self.payoffs

    def _holds_in(self, game: Game[Any]) -> bool:
        return _certificate_of(game, outcome_of(game.payoff_forms, self._plans)) == self.certificate

    def _form_of(self, player: int) -> SequenceForm:
        return self.game.payoff_forms[player]

    def _reply(self, player: int) -> Reply:
        return self._outcome.replies[player]

    @cached_property
    def _outcome(self) -> Outcome:
        return outcome_of(self.game.payoff_forms, self._plans)

    def __repr__(self) -> str:
        first, second = map(spell_roughly, self.payoffs)
        return f"<Equilibrium of {self.game!r}: payoffs {first} and {second}, certified>"

    def _caption(self) -> str:
        first, second = (
            f"{self.game.players[p]} expects {spell_roughly(self.payoffs[p])}" for p in PLAYERS
        )
        return f"{self.game!r}: in this certified equilibrium, {first} and {second}."


def one_equilibrium(game: Game[Any], progress: OnProgress) -> Equilibrium:
    """One Nash equilibrium. In a constant-sum game, that is its solution."""
    report(progress, "building the game")
    if game.payoff_forms[0] is not game.payoff_forms[1]:
        from blockgames.engine.solvers.nash import find_nash

        return equilibrium_of(game, find_nash(game.payoff_forms, progress))
    solution = solve(game, progress=progress)
    assert isinstance(solution, Solution), "there is no time limit"
    payoffs = solution.value, game.require_total() - solution.value
    return _result(game, solution.strategies, NashCertificate(payoffs, payoffs))


def equilibrium_of(
    game: Game[Any], outcome: Outcome, fallbacks: Sequence[Indices] | None = None
) -> Equilibrium:
    """An outcome by the game's names. The caller sees to it that the outcome is an equilibrium.

    `fallbacks` has each player's action at the sets that he avoids. By default it is a best reply.
    """
    choices = fallbacks or [reply.choices for reply in outcome.replies]
    first, second = (Strategy(game, p, outcome.plans[p], choices[p]) for p in PLAYERS)
    return _result(game, (first, second), _certificate_of(game, outcome))


def _certificate_of(game: Game[Any], outcome: Outcome) -> NashCertificate:
    (first, second), replies, base = outcome.payoffs, outcome.replies, base_payoff(game, 1)
    return NashCertificate((first, second + base), (replies[0].value, replies[1].value + base))


def _result(
    game: Game[Any], strategies: tuple[Strategy, Strategy], certificate: NashCertificate
) -> Equilibrium:
    kind: type[Equilibrium] = game.equilibrium_type or Equilibrium
    return kind(game, certificate.payoffs, strategies, certificate)
