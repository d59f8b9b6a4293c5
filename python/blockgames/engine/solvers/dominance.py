"""Richard Cowan's dominance, for games in which each player moves once."""

from collections.abc import Callable

from blockgames._native import SparseMatrix
from blockgames._support.machine import require_memory
from blockgames.engine.model.arrays import Mask
from blockgames.engine.model.form import SequenceForm
from blockgames.engine.model.ratios import RatioOperator

_BYTES_A_PAYOFF = 150


class Prunable:
    """The ability of a game to be tested for dominated actions, which `dominance` needs."""

    def undominated(
        self, form: SequenceForm, sharp: bool, report: Callable[[int, int], None]
    ) -> tuple[Mask, Mask]:
        """For each player's sequences, whether they survive. By default it lists all the payoffs.

        `form` is the game's own, `sharp` is as in `dominance`, and `report` takes the steps done
        and the steps in all.
        """
        matrix = form.operator
        if not isinstance(matrix, SparseMatrix):
            rows, columns = matrix.shape
            require_memory(rows * columns * _BYTES_A_PAYOFF, f"a {rows:,} by {columns:,} matrix")
            assert not isinstance(matrix, RatioOperator), "dominance needs whole payoffs"
            matrix = matrix.block(form.sequences(0), form.sequences(1))
        return matrix.undominated(form.spaces, sharp, report)
