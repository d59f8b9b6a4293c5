"""What can be asked of any game, or of a plain matrix."""

from fractions import Fraction
from itertools import compress
from typing import Any, overload

from blockgames._native import Space
from blockgames._support.numbers import Number
from blockgames.engine import Prunable
from blockgames.engine.model import plans
from blockgames.engine.model.arrays import PLAYERS, Mask
from blockgames.engine.model.game import Game, lacking
from blockgames.engine.model.labels import Labels
from blockgames.engine.model.plans import GivenStrategy, read_strategy
from blockgames.engine.results import solving
from blockgames.engine.results.equilibrium import Equilibrium, one_equilibrium
from blockgames.engine.results.solution import Solution, SolutionType
from blockgames.engine.results.strategy_pair import base_payoff
from blockgames.engine.results.value_bounds import ValueBounds
from blockgames.engine.results.vast import Vast
from blockgames.engine.solvers.replies import require_room_for_replies
from blockgames.errors import InputError
from blockgames.games.matrix import as_game
from blockgames.progress import OnProgress, reporter


@overload
def solve(
    game: Game[SolutionType],
    *,
    progress: OnProgress = None,
    time_limit: None = None,
    refine: bool | None = None,
) -> SolutionType: ...
@overload
def solve(
    game: Game[SolutionType],
    *,
    progress: OnProgress = None,
    time_limit: Number,
    refine: bool | None = None,
) -> SolutionType | ValueBounds: ...
@overload
def solve(
    game: object,
    *,
    progress: OnProgress = None,
    time_limit: None = None,
    refine: bool | None = None,
) -> Solution: ...
@overload
def solve(
    game: object, *, progress: OnProgress = None, time_limit: Number, refine: bool | None = None
) -> Solution | ValueBounds: ...
def solve(
    game: object,
    *,
    progress: OnProgress = None,
    time_limit: Number | None = None,
    refine: bool | None = None,
) -> Solution | ValueBounds:
    """Return the exact value of a game and an optimal strategy for each player, certified.

    The game must be constant-sum; for any other there is `equilibrium`.
    If solving takes more than `time_limit` seconds, return `ValueBounds` and no `Solution`.

    With `refine`, each strategy is the optimal one that wins most against an opponent who picks
    evenly, so it makes the most of mistakes. That is the default where a player moves after seeing
    a move, up to 3,000 sequences a side and 500 moves of one player in a play.

    >>> solution = bg.solve([[3, -2], [-2, 1]])
    >>> solution.value
    Fraction(-1, 8)
    >>> print(solution.strategies[0])
    row: 0 (3/8), 1 (5/8)
    """
    return solving.solve(as_game(game), progress=progress, time_limit=time_limit, refine=refine)


def equilibrium(game: object, *, progress: OnProgress = None) -> Equilibrium:
    """Return an exact Nash equilibrium of a two-player game, certified.

    Neither player gains by changing his strategy alone. A game that is not constant-sum may have
    other equilibria, with other payoffs. In Pai Kau and Pai Gow, both seats pay the commission.

    >>> dilemma = [[(3, 3), (0, 5)], [(5, 0), (1, 1)]]
    >>> bg.equilibrium(dilemma).payoffs
    (Fraction(1, 1), Fraction(1, 1))
    """
    return one_equilibrium(as_game(game), progress)


def expected_payoff(
    game: object, first: GivenStrategy, second: GivenStrategy, *, player: int | str = 0
) -> Fraction:
    """What a player, by default the first, expects when the two play these strategies.

    >>> bg.expected_payoff([[3, -2], [-2, 1]], [0.5, 0.5], [0, 1])
    Fraction(-1, 2)
    """
    own = (checked := as_game(game)).player_index(player)
    form = checked.payoff_forms[own] if own else checked.form
    if isinstance(checked, Vast):
        require_room_for_replies(form)
    paid = plans.expected_payoff(
        form, read_strategy(form, 0, first), read_strategy(form, 1, second)
    )
    return base_payoff(checked, own) - paid if own else paid


def dominance(
    game: object, *, sharp: bool = False, progress: OnProgress = None
) -> tuple[dict[Any, tuple[Any, ...]], dict[Any, tuple[Any, ...]]]:
    """For each player, the actions of each hand that survive Cowan's dominance.

    An action goes if another expects strictly more, even when every opposing hand is played as
    badly as can be for the other and as well as can be for it. With `sharp`, the worst case of
    their difference decides instead. No optimal strategy plays an action that goes.

    >>> bg.dominance([[4, 3], [1, 2]])
    ({'row': (0,)}, {'column': (1,)})
    """
    checked = as_game(game)
    checked.require_total()
    form = checked.form
    if not form.is_flat:
        raise InputError("Cowan's dominance is for games in which each player moves at most once")
    if not isinstance(checked, Prunable):
        raise lacking(checked, Prunable, "tested for dominance")
    alive = checked.undominated(form, sharp, reporter(progress, "testing dominance"))
    first, second = (_by_name(form.labels[p], form.spaces[p], alive[p]) for p in PLAYERS)
    return first, second


def _by_name(labels: Labels, space: Space, alive: Mask) -> dict[Any, tuple[Any, ...]]:
    starts = space.starts()
    return {
        labels.information_set(index): tuple(
            compress(labels.actions(index), alive[starts[index] :])
        )
        for index in range(len(labels))
    }
