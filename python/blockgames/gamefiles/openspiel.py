"""OpenSpiel's games as ours, and strategies as its tabular policies."""

import math
from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from functools import cache, cached_property, partial
from typing import Any

from blockgames._support.documents import member
from blockgames._support.extras import require_extra
from blockgames._support.files import naming
from blockgames._support.numbers import exact, excerpt
from blockgames.engine.model.arrays import PLAYERS
from blockgames.engine.model.labels import distinct_names
from blockgames.engine.model.strategy import Strategy
from blockgames.errors import InputError, TooLargeError
from blockgames.games.trees.listed import ListedTree
from blockgames.games.trees.listing import Listing, Pick, refuse_if_vast
from blockgames.games.trees.stored import CHANCE, KINDS, LEAF
from blockgames.progress import OnProgress

_MOST_MOVES = 100_000
# A set keeps its name and one state, and both grow with the length of the play.
_MOST_BYTES, _BYTES_A_MOVE = 10**9, 64
_LONGEST_DENOMINATOR = 10**7
_ROUNDING = 1e-9


class OpenSpielGame(ListedTree):
    """A game from `from_openspiel`. Its sets and actions have OpenSpiel's names."""

    kind = "openspiel"

    def __init__(self, game: Any, progress: OnProgress) -> None:
        self.openspiel = _in_turns(game)
        self.name: str = game if isinstance(game, str) else str(game)
        """The name and parameters by which OpenSpiel loads the game."""
        with naming(self.name):
            refuse_if_vast(partial(_probe, self.openspiel))
            walk = _Walk(self.openspiel, progress)
            self._adopt(walk.listing, ("Player 0", "Player 1"), self.name, walk.total)
        self._states = walk.states

    @cached_property
    def openspiel(self) -> Any:
        """The game in OpenSpiel that the policies are for. Simultaneous moves have become turns."""
        return _in_turns(self.name)

    def to_policy(self, strategies: Strategy | Iterable[Strategy]) -> Any:
        """The `TabularPolicy` of one strategy or both. A player who has none picks evenly."""
        from open_spiel.python.policy import TabularPolicy

        given = [strategies] if isinstance(strategies, Strategy) else list(strategies)
        if not all(isinstance(own, Strategy) and own.game == self for own in given):
            raise InputError("to_policy takes strategies of this game, such as solution.strategies")
        policy = TabularPolicy(self.openspiel)
        rows: dict[int, list[float]] = {}
        for strategy in given:
            for index, state in enumerate(self._states[strategy.player]):
                shares = list(map(float, strategy.at_index(index).values()))
                if rows.setdefault(row := policy.state_index(state), shares) != shares:
                    raise InputError(
                        f"a policy of {self.name} has one row for states that the strategy plays "
                        f"differently, such as after the actions {state.history()}"
                    )
                policy.action_probability_array[row, state.legal_actions()] = shares
        return policy

    def from_policy(self, policy: Any) -> tuple[dict[Any, Any], dict[Any, Any]]:
        """Each player's strategy in an OpenSpiel policy, in floats, as `best_reply` takes it."""
        if not hasattr(policy, "action_probabilities"):
            raise InputError(f"{excerpt(repr(policy))} is not a policy of OpenSpiel")

        def at_set(state: Any, actions: Sequence[Hashable]) -> dict[Hashable, float]:
            try:
                shares = dict(policy.action_probabilities(state))
            except LookupError:
                raise InputError(
                    f"the policy has nothing for the actions {state.history()}"
                ) from None
            pairs = zip(actions, state.legal_actions(), strict=True)
            return {name: float(shares.get(action, 0)) for name, action in pairs}

        first, second = (
            {own.information_set(at): at_set(one, own.actions(at)) for at, one in enumerate(states)}
            for own, states in zip(self._labels, self._states, strict=True)
        )
        return first, second

    def describe(self) -> dict[str, Any]:
        return {"name": self.name} | super().describe()

    def _read(self, description: dict[str, Any]) -> None:
        super()._read(description)
        self.name = member(description, "name", str)

    @cached_property
    def _states(self) -> list[list[Any]]:
        """One of OpenSpiel's states for each information set."""
        walk = _Walk(self.openspiel, None)
        if walk.listing.sets != self._listing.sets:
            raise InputError(f"OpenSpiel's {self.name} is no longer the game that was saved")
        return walk.states


def from_openspiel(game: Any, *, progress: OnProgress = None) -> OpenSpielGame:
    """One of OpenSpiel's games, or its name such as "leduc_poker", as a game to solve.

    It must have two players and perfect recall. Its floats are read as the simple fractions
    that round to them, such as 1/3.
    """
    return OpenSpielGame(game, progress)


def _in_turns(given: Any) -> Any:
    """The game, checked, with one player at each move."""
    require_extra("openspiel", "a game of OpenSpiel")
    import pyspiel

    game = given
    if isinstance(given, str):
        if given.partition("(")[0] not in pyspiel.registered_names():
            raise InputError(f"OpenSpiel has no game {excerpt(given)!r}; one is 'kuhn_poker'")
        try:
            game = pyspiel.load_game(given)
        except (pyspiel.SpielError, LookupError, ValueError) as error:
            raise InputError(f"OpenSpiel cannot load {excerpt(given)!r}: {error}") from None
    if not isinstance(game, pyspiel.Game):
        raise InputError(f"{excerpt(repr(given))} is not a game of OpenSpiel, or the name of one")
    kind, kinds = game.get_type(), pyspiel.GameType
    if game.num_players() != len(PLAYERS):
        raise InputError(f"{game} has {game.num_players()} players, and only two are solved")
    if kind.chance_mode == kinds.ChanceMode.SAMPLED_STOCHASTIC:
        raise InputError(f"{game} only samples its chance moves, and does not list them")
    if kind.dynamics == kinds.Dynamics.SIMULTANEOUS:
        game = pyspiel.convert_to_turn_based(game)
    kind = game.get_type()
    # Turns that stand for simultaneous moves count as imperfect information.
    is_all_seen = kind.information == kinds.Information.PERFECT_INFORMATION
    if not (is_all_seen or kind.provides_information_state_string):
        raise InputError(f"{given} has no information states, which say what its players know")
    return game


class _Walk:
    """Goes through every state of a game, depth first."""

    def __init__(self, game: Any, progress: OnProgress) -> None:
        self.listing = Listing(progress)
        self.states: list[list[Any]] = [[], []]
        self._sum: Fraction | None = None
        self._is_constant_sum, self._bytes = True, 0
        self._indices: list[dict[str, int]] = [{}, {}]
        self._has_names = game.get_type().provides_information_state_string
        ahead = [game.new_initial_state()]
        while ahead:
            state = ahead.pop()
            if state.is_terminal():
                self._add_leaf(*state.returns())
                continue
            actions = self._add_chance(state) if state.is_chance_node() else self._add_move(state)
            ahead += map(state.child, reversed(actions))
        # Floats that add up to one total within rounding need not do so as fractions.
        self.total = (self._is_constant_sum and self._sum) or Fraction(0)
        if self._is_constant_sum:
            self.listing.keep_first_payoffs()

    def _add_leaf(self, first: float, second: float) -> None:
        pair = _fraction(first), _fraction(second)
        if self._sum is None:
            self._sum = pair[0] + pair[1]
        if abs(first + second - self._sum) > _ROUNDING * max(abs(first), abs(second)):
            self._is_constant_sum = False
        self.listing.nodes.append(KINDS * self.listing.leaf((pair,)) + LEAF)

    def _add_chance(self, state: Any) -> list[int]:
        chances = {action: chance for action, chance in state.chance_outcomes() if chance}
        names = distinct_names(list(map(state.action_to_string, chances)))
        weights = dict(zip(names, map(_fraction, chances.values()), strict=True))
        self.listing.nodes.append(KINDS * self.listing.lottery(weights) + CHANCE)
        return list(chances)

    def _add_move(self, state: Any) -> list[int]:
        player, actions = state.current_player(), state.legal_actions()
        known = state.information_state_string() if self._has_names else state.history_str()
        if (index := self._indices[player].get(known)) is None:
            names = distinct_names(list(map(state.action_to_string, actions)))
            index = self._indices[player][known] = self.listing.new_set(player, known, names)
            self.states[player].append(state)
            self._bytes += len(known) + _BYTES_A_MOVE * state.move_number()
            if self._bytes > _MOST_BYTES:
                raise TooLargeError(f"its information states take over {_MOST_BYTES // 10**6:,} MB")
        elif actions != self.states[player][index].legal_actions():
            raise InputError(f"the information state {excerpt(known)!r} has two lists of actions")
        self.listing.nodes.append(KINDS * index + player)
        return list(actions)


def _probe(game: Any, pick: Pick) -> int:
    state, counts = game.new_initial_state(), []
    while not state.is_terminal():
        counts.append(len(actions := state.legal_actions()))
        state.apply_action(actions[pick(len(actions))])
        if len(counts) > _MOST_MOVES:
            raise TooLargeError(f"one play has over {_MOST_MOVES:,} moves")
    return math.prod(counts)


@cache
def _fraction(number: float) -> Fraction:
    """A simple fraction within rounding of a float, or else the decimal that it prints as."""
    printed = exact(number, "a number of the game")
    simple = printed.limit_denominator(_LONGEST_DENOMINATOR)
    return simple if abs(simple - printed) <= 4 * math.ulp(number) else printed
