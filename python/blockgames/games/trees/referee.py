"""Checks what a game's function asks of its `Play`, and words what it does wrong."""

import warnings
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import islice
from math import comb, prod
from typing import Any, cast

from blockgames._native import NamedSet, Step
from blockgames._support.numbers import approximate, excerpt, whole
from blockgames.engine.model.labels import require_distinct
from blockgames.errors import InputError, Notice, TooLargeError
from blockgames.games.deck import LARGEST_HAND, Deck, every_hand
from blockgames.games.hands import History
from blockgames.games.lists import weight_of
from blockgames.games.trees.listing import Listing
from blockgames.games.trees.play import MOST_OPTIONS, Request, Weighted

MOST_STEPS = 5_000
_MOVES_NAMED = 12
_ROUNDING = 1e-6
_UNSEEN = False, False


class Referee:
    """Turns each request into a step, the first time that it is made."""

    def __init__(self, players: tuple[str, str], listing: Listing) -> None:
        self.steps: dict[Request, Step] = {}
        self.is_working = False
        """Whether time is being spent here, which is not the function's."""
        self.is_winner_changed = False
        """Whether a game with betting is being run again, with another result of its showdown."""
        self._players, self._listing = players, listing
        self._movers: dict[object, int] = {0: 0, 1: 1, players[0]: 0, players[1]: 1}
        self._audiences: dict[object, tuple[bool, bool]] = {"both": (True, True), "nobody": _UNSEEN}
        self._audiences |= {name: (p == 0, p == 1) for name, p in self._movers.items()}
        self._meanings: dict[Hashable, int] = {}
        self._names: list[Hashable] = []

    def step_for(self, request: Request) -> Step:
        """The step that a request stands for."""
        try:
            hash(request)
        except TypeError as error:
            raise InputError(
                f"{_spelt(request)}: use values such as numbers, texts and tuples, and "
                f'`to` is one player, "both" or "nobody": {error}'
            ) from None
        self.is_working = True
        try:
            step = self.steps[request] = getattr(self, f"_{request[0]}")(request, *request[1:])
        finally:
            self.is_working = False
        return cast(Step, step)

    def named(self, found: NamedSet) -> tuple[History, list[Hashable]]:
        """The name and the actions of an information set."""
        name_of = self._names.__getitem__
        return History(map(name_of, found.history)), list(map(name_of, found.actions))

    def place(self, path: Iterable[tuple[Step, int]]) -> str:
        """The moves of a play so far, as in "after [chance: K, A: bet]"."""
        moves = [
            f"{self._mover_of(step)}: {excerpt(str(step.options[taken]), 30)}"
            for step, taken in path
            if step.request[0] not in ("show", "shuffle")
        ]
        if (left_out := len(moves) - 2 * _MOVES_NAMED) > 0:
            moves[_MOVES_NAMED:-_MOVES_NAMED] = [f"… {left_out:,} more …"]
        return f"after [{', '.join(moves)}]" if moves else "before any move"

    def differs(self, earlier: Request | None, now: Request | None) -> InputError:
        """The error for two runs that made different requests. None is the end of a run."""
        first, second = (f"called {_spelt(one)}" if one else "returned" for one in (earlier, now))
        if self.is_winner_changed:
            return InputError(
                f"with one winner the function {first}, and with another it {second}; "
                "only the payoff may depend on who has won"
            )
        return acts_differently(first, second)

    def never_ends(self) -> InputError:
        """The error for a play that has too many steps."""
        return TooLargeError(
            f"the function seems never to end: one play has over {MOST_STEPS:,} steps; "
            "limit the number of rounds"
        )

    def other_actions(self, earlier: NamedSet, step: Step) -> InputError:
        """The error for a player who has two lists of actions at one information set."""
        history, actions = self.named(earlier)
        now, before = (excerpt(", ".join(map(str, one))) for one in (step.options, actions))
        known = f"know just [{excerpt(str(history))}]" if history else "have seen nothing"
        is_reordered = set(step.options) == set(actions)
        return InputError(
            f"{self._mover_of(step)} chooses from [{now}], and in another play from [{before}], "
            f"though in both he would {known}; "
            + ("list them in one order" if is_reordered else "show him what they depend on")
        )

    def _mover_of(self, step: Step) -> str:
        call, player, *_ = step.request
        return self._players[self._movers[player]] if call == "choose" else "chance"

    def _choose(self, request: Request, player: object, actions: Any, secretly: bool) -> Step:
        if (mover := self._movers.get(player)) is None:
            first, second = self._players
            raise InputError(f"the player is 0, 1, {first!r} or {second!r}, not {player!r}")
        if not (options := list(_weights(actions))):
            raise InputError(f"{self._players[mover]} is given no action to choose")
        require_distinct(options, "actions")
        return self._step(
            request, options, self._audiences["nobody" if secretly else "both"], mover
        )

    def _chance(self, request: Request, results: Any, to: object) -> Step:
        weights = {one: weight_of(one, written) for one, written in _weights(results).items()}
        step = self._lottery(request, weights, to)
        if doubt := _doubt_about(weights, are_weighted=isinstance(results, Weighted)):
            warnings.warn(f"{_spelt(request)}: {doubt}", Notice, stacklevel=1)
        return step

    def _shuffle(self, request: Request, cards: Any) -> Step:
        return self._step(request, [Deck(_weights(cards))], _UNSEEN)

    def _deal(self, request: Request, deck: Deck, dealt: Sequence[Hashable], to: object) -> Step:
        if deck.size == len(dealt):
            raise InputError("the pile has no card left to deal")
        return self._lottery(request, dict(zip(deck.kinds, deck.without(dealt), strict=True)), to)

    def _deal_hand(
        self, request: Request, deck: Deck, dealt: Sequence[Hashable], size: int, to: object
    ) -> Step:
        if whole(size, "size", least=1, most=LARGEST_HAND) > deck.size - len(dealt):
            raise InputError(f"a pile of {deck.size - len(dealt)} cannot give a hand of {size}")
        left = deck.without(dealt)
        if comb(sum(map(bool, left)), size) > MOST_OPTIONS:
            raise TooLargeError(f"there are more than {MOST_OPTIONS:,} hands of {size}")
        hands = _within_limit(list(islice(every_hand(left, size), MOST_OPTIONS + 1)))
        ways = {deck.name(held): prod(comb(left[k], n) for k, n in held.items()) for held in hands}
        return self._lottery(request, ways, to)

    def _show(self, request: Request, value: Hashable, to: object) -> Step:
        return self._step(request, [value], self._audience(to))

    def _lottery(self, request: Request, given: Mapping[Any, Fraction | int], to: object) -> Step:
        weights = {one: Fraction(weight) for one, weight in given.items() if weight}
        if not weights:
            raise InputError("chance is given no result that has weight")
        lottery = self._listing.lottery(weights) if len(weights) > 1 else None
        return self._step(request, list(weights), self._audience(to), lottery=lottery)

    def _audience(self, to: object) -> tuple[bool, bool]:
        if (audience := self._audiences.get(to)) is None:
            first, second = self._players
            raise InputError(
                f"to is 0, 1, {first!r}, {second!r}, 'both' or 'nobody', not {excerpt(repr(to))}"
            )
        return audience

    def _step(
        self,
        request: Request,
        options: Sequence[Hashable],
        is_shown: tuple[bool, bool],
        mover: int | None = None,
        lottery: int | None = None,
    ) -> Step:
        self._names += options
        # A player can tell his opponent's move from a value that he is merely shown.
        looks = [(mover is None, option) for option in options]
        return Step(
            request,
            tuple(options),
            meanings=[self._meanings.setdefault(one, len(self._meanings)) for one in looks],
            first_name=len(self._names) - len(options),
            mover=mover,
            lottery=lottery,
            is_shown=is_shown,
        )


def acts_differently(first: str, second: str) -> InputError:
    """The error for a function that did one thing, and on a second run another."""
    return InputError(
        f"the function acts differently on a second run: it {first}, and then it {second}; "
        "take every random result from the play, and keep nothing from one run to the next"
    )


def _weights(options: Sequence[Any]) -> Mapping[Hashable, Any]:
    return options.as_dict() if isinstance(options, Weighted) else Counter(_within_limit(options))


def _doubt_about(results: Mapping[Any, Any], *, are_weighted: bool) -> str | None:
    """Why the results of a lottery look like chances that will not be read as they were meant."""
    if are_weighted:
        total = Fraction(sum(results.values()))
        is_short = max(results.values()) < 1 and abs(total - 1) > _ROUNDING
        return f"these add up to {approximate(total)}, and were scaled to 1" if is_short else None
    shares = [one[1] if type(one) is tuple and len(one) == 2 else None for one in results]
    chances = [float(p) for p in shares if isinstance(p, float | Fraction) and 0 < p < 1]
    if len(chances) == len(shares) and abs(sum(chances) - 1) < _ROUNDING:
        return "each pair was read as one result, all equally likely; for chances, give a dict"
    return None


def _within_limit(options: Sequence[Any]) -> Sequence[Any]:
    if options[MOST_OPTIONS:]:
        raise TooLargeError(f"one step has more than {MOST_OPTIONS:,} options")
    return options


def _spelt(request: Request) -> str:
    """A call, much as the function wrote it."""
    method, *arguments = request
    if method.startswith("deal"):
        del arguments[:2]
    elif method == "choose":
        arguments[1:] = [arguments[1], *["secretly"] * bool(arguments[2])]
    written = (one.as_dict() if isinstance(one, Weighted) else one for one in arguments)
    return f"{method}({', '.join(excerpt(repr(one)) for one in written)})"
