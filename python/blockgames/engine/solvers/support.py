"""Exact plans from the actions that floats play, with no basis.

A player mixes only among actions that pay alike. The Rust core solves those equations exactly.
"""

from blockgames._native import Bordered, Integers, SparseMatrix
from blockgames.engine.model.arrays import PLAYERS, Floats, Mask
from blockgames.engine.model.form import PayoffForm, Plan
from blockgames.engine.solvers.restricted import Side, require_room_for_block
from blockgames.progress import OnProgress, reporter


class Supports:
    """The game among some allowed actions, in the form in which the core solves it."""

    def __init__(self, form: PayoffForm, allowed: tuple[Mask, Mask]) -> None:
        self.sides = first, second = [Side.of(form.spaces[p], allowed[p]) for p in PLAYERS]
        if form.is_dense:
            require_room_for_block(first, second)
        block = form.operator.block(first.free, second.free)
        assert isinstance(block, SparseMatrix)
        self.payoffs = block.nonzeros
        """The number of payoffs between the free sequences that are not zero."""
        self.game = Bordered(
            (first.space, second.space), block, (self._border(form, 0), self._border(form, 1))
        )

    def on_free(self, plans: tuple[Floats, Floats]) -> tuple[Floats, Floats]:
        """The entries that belong to the free sequences, out of those for the whole game."""
        return plans[0][self.sides[0].free], plans[1][self.sides[1].free]

    def in_whole_game(self, plans: tuple[Floats, Floats]) -> tuple[Floats, Floats]:
        """Plans of the whole game, from their weights on the free sequences."""
        return self.sides[0].float_plan(plans[0]), self.sides[1].float_plan(plans[1])

    def exact_plans(
        self, plans: tuple[Floats, Floats], digits: int, progress: OnProgress
    ) -> tuple[Plan, Plan] | None:
        """The plans near these that make each player indifferent among the actions he plays.

        `plans` weigh the free sequences. A weight that the equations leave open is rounded to so
        many `digits`. None if a weight comes out negative.
        """
        found = self.game.plans_on_support(plans, digits, reporter(progress, "making it exact"))
        return found and (self.sides[0].exact_plan(found[0]), self.sides[1].exact_plan(found[1]))

    def _border(self, form: PayoffForm, player: int) -> Integers:
        payoffs = self.sides[player].against_forced(form, player, self.sides[1 - player])
        assert isinstance(payoffs, Integers)
        return payoffs
