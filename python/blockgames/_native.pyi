"""The Rust core. Players are 0 and 1, and lists of sequences are strictly ascending."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any, Protocol, Self, TypeAlias, TypeVar, final, type_check_only

import numpy as np
from numpy.typing import NDArray
from typing_extensions import disjoint_base

__all__ = [
    "VERSION",
    "Anchor",
    "BettingDeal",
    "BidDeal",
    "Bidder",
    "Bordered",
    "BoundRow",
    "CallMeaning",
    "CheckReport",
    "Chooser",
    "Deck",
    "EndingTree",
    "ExtremePairs",
    "Finding",
    "FractionMatrix",
    "HandLimits",
    "HandSet",
    "Hands",
    "Integers",
    "Interior",
    "LiveChoice",
    "LiveTurn",
    "NamedSet",
    "OffSystem",
    "Operator",
    "PTable",
    "PokerDeck",
    "PokerHoldings",
    "PokerLeaks",
    "PokerOperator",
    "Quotients",
    "Reading",
    "ReducedEnding",
    "Regrets",
    "Replay",
    "RowError",
    "RuleAction",
    "RuleChoice",
    "RuleExpr",
    "RuleRemoval",
    "RuleRow",
    "RuleTable",
    "Settings",
    "Showdown",
    "Space",
    "SparseMatrix",
    "Staircases",
    "Step",
    "Subgame",
    "TableFile",
    "Terms",
    "Tree",
    "TreeFile",
    "TreeForm",
    "TreeSet",
    "Turn",
    "Yardsticks",
    "add_draft",
    "deal",
    "double_dummy_blocks",
    "exit_after_interrupt",
    "extreme_pairs",
    "first_illegal_call",
    "forget_draft",
    "hand_shapes",
    "optimise",
    "processors",
    "read_efg",
    "read_nfg",
    "release_memory",
    "safe_classes",
    "settle_hands",
    "shortage",
    "trace_equilibrium",
    "unanswered_move",
]

_Indices: TypeAlias = NDArray[np.uint32]
_Floats: TypeAlias = NDArray[np.float64]
_Mask: TypeAlias = NDArray[np.bool_]
_Report: TypeAlias = Callable[[int, int], object] | None
_T = TypeVar("_T", bound=Hashable)
_Ratio: TypeAlias = tuple[int, int]

VERSION: str

@final
class Integers:
    """A vector of whole numbers of any size, which stays in the Rust core."""

    def __new__(cls, values: Sequence[int] | NDArray[np.integer]) -> Self: ...
    @staticmethod
    def scatter(
        len: int, indices: _Indices, value: int, others: Sequence[tuple[int, int]] = ...
    ) -> Integers:
        """A vector of zeros, but for `value` at `indices` and each of `others` at its own index."""
    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> int: ...
    def __getnewargs__(self) -> tuple[list[int]]: ...
    def tolist(self) -> list[int]:
        """The entries as Python's integers."""
    def nonzero(self) -> _Mask:
        """For each entry, whether it is other than zero."""
    def support(self) -> tuple[NDArray[np.uint32], Integers]:
        """The places of the entries that are not zero, and those entries."""
    def dot(self, other: Integers) -> int:
        """The sum of the products of matching entries."""

@final
class Hands:
    """Every hand of one size from a deck with `copies[kind]` of each kind."""

    def __new__(cls, copies: Sequence[int], size: int) -> Self: ...
    @staticmethod
    def count(copies: Sequence[int], size: int) -> int: ...
    def __len__(self) -> int: ...
    def cards(self, hand: int) -> list[int]: ...
    def weight(self, hand: int) -> int:
        """The number of physical hands that a hand stands for."""
    def find(self, cards: Sequence[int]) -> int | None: ...
    def deals(self, hand: int, other: int) -> int: ...

@final
class Space:
    """One player's information sets and actions.

    Set `i` has the sequences from `starts[i]` up to `starts[i + 1]`. It follows the player's own
    sequence `parents[i]`, which comes earlier in the numbering, or is None or -1 at his first move.
    """

    def __new__(cls, starts: Sequence[int], parents: Sequence[int | None]) -> Self: ...
    @property
    def sets(self) -> int:
        """The number of information sets."""
    @property
    def sequences(self) -> int:
        """The number of sequences, which is that of the actions in all the sets."""
    def is_flat(self) -> bool:
        """Whether the player acts at most once in any play."""
    def starts(self) -> _Indices:
        """The first sequence of each set, and then the number of sequences."""
    def parents(self) -> NDArray[np.int64]:
        """Each set's parent sequence, or -1."""
    def owners(self) -> _Indices:
        """Each sequence's set."""
    def even_plan(self) -> _Floats:
        """The plan that plays the actions of each set equally often."""
    def weigh(self, amounts: _Floats) -> _Floats:
        """The plan that plays each set's actions in proportion to their amounts."""
    def heaviest(self, plan: _Floats) -> _Indices:
        """The action of each set that has most weight in a plan, and the first of equals."""
    def apportion(self, plan: _Floats, total: int) -> NDArray[np.uint64]:
        """Whole weights near a plan's, which are a plan when divided by `total`."""
    def float_values(self, payoffs: _Floats) -> tuple[float, _Floats]:
        """A best reply's value, and the value of each sequence if best play follows it."""
    def float_best_reply(self, payoffs: _Floats, preferred: _Mask) -> _Indices:
        """The best sequence at each set, given each one's payoff. Ties go to a `preferred` one."""
    def exact_best_reply(
        self, payoffs: Integers, preferred: _Mask
    ) -> tuple[int, _Indices, Integers]:
        """A best reply's value, its sequence at each set, and the value of each sequence."""
    def first_fault(self, weights: Integers, denominator: int) -> int | None:
        """The first set at which the weights fail to be a plan."""
    def restrict(self, allowed: _Mask) -> tuple[_Indices, _Indices, Space]:
        """Of the allowed sequences, those forced to weight 1, the free ones, and their space."""

@type_check_only
class _Plan(Protocol):
    @property
    def pure(self) -> _Indices: ...
    @property
    def mixed(self) -> _Indices: ...
    @property
    def numerators(self) -> Integers: ...
    @property
    def denominator(self) -> int: ...

@disjoint_base
class Operator:
    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and of columns."""
    def float_payoffs(self, player: int, own: _Indices, against: _Floats) -> _Floats:
        """The payoffs of a player's sequences against the opponent's weights, in floats."""
    def exact_payoffs(self, player: int, own: _Indices, against: Integers) -> Integers:
        """The exact payoffs of a player's sequences against the opponent's whole weights."""
    def payoffs_against(self, player: int, own: _Indices, plan: _Plan) -> Integers:
        """The exact payoffs of a player's sequences against a plan, times its denominator."""
    def expected_payoff(self, first: _Plan, second: _Plan, report: _Report = None) -> int:
        """What the first player earns with two plans, times both denominators."""
    def block(self, rows: _Indices, columns: _Indices) -> SparseMatrix:
        """The first player's payoffs in the chosen rows and columns."""

@final
class Anchor:
    """One action for each hand, with the exact payoffs of actions against those."""

    def __new__(
        cls, operator: Operator, spaces: tuple[Space, Space], choices: tuple[_Indices, _Indices]
    ) -> Self: ...
    @property
    def widest(self) -> int:
        """The greatest radius that a subgame can have."""
    def subgame(self, radius: int) -> Subgame:
        """The game among the actions that can be best while at most `radius` hands move."""

@final
class PokerDeck:
    """The classes of Pai Gow Poker hands. A card is four times its kind plus its suit.

    Kinds 0 to 12 are the ranks from two to ace, and the joker is card 52.
    """

    def __new__(cls, ranks: int, wheel_is_second: bool) -> Self: ...
    @property
    def classes(self) -> int: ...
    @property
    def sequences(self) -> int: ...
    def space(self) -> Space: ...
    def holdings(self) -> PokerHoldings: ...
    def cards(self, index: int) -> bytes:
        """One hand of a class, from its highest card."""
    def find(self, cards: Sequence[int]) -> int:
        """The class of seven cards."""
    def rank(self, cards: Sequence[int]) -> tuple[int, int, bool]:
        """The strengths of the first five cards and of the last two, and whether that is a foul."""
    def sequences_of(self, choices: NDArray[np.uint8]) -> _Indices:
        """The sequences of the way that plays one setting of each holding, given by its place."""
    def house_way(self, name: str) -> _Indices: ...
    def outcomes(
        self, settings: Sequence[Sequence[int]], takes_ties: bool, against: _Indices
    ) -> list[list[int]]:
        """For settings of one hand, the opposing hands against which each wins 0, 1 or 2."""

@final
class PokerHoldings:
    """Every holding: the classes that have the same ranks and the same flush."""

    @property
    def kinds(self) -> NDArray[np.uint8]:
        """Seven for each holding, from the lowest."""
    @property
    def flushes(self) -> NDArray[np.uint16]:
        """A bit for each kind in the suit of the flush."""
    @property
    def hands(self) -> _Indices: ...
    @property
    def classes(self) -> _Indices:
        """Each holding's first class, and then the number of all."""
    @property
    def sequences(self) -> _Indices:
        """Each holding's first sequence, and then the number of all."""
    @property
    def settings(self) -> _Indices:
        """Each holding's first place among `highs` and `lows`, and then the number of all."""
    @property
    def highs(self) -> _Indices:
        """The category of a high, times 2**20, plus its strength within that."""
    @property
    def lows(self) -> NDArray[np.uint8]: ...

@final
class PokerLeaks:
    """For each holding, what a plan loses beside the best settings."""

    @property
    def totals(self) -> Integers:
        """The loss over all deals, times the denominator of the plan."""
    @property
    def played(self) -> _Indices:
        """The sequence that loses most."""
    @property
    def better(self) -> _Indices:
        """The best sequence of the same class."""
    @property
    def costs(self) -> NDArray[np.int64]:
        """What one hand of that class loses, over all opposing hands."""

@final
class PokerOperator(Operator):
    """Pai Gow Poker, in which the first player gets `payoffs[n]` if he wins n places."""

    def __new__(cls, deck: PokerDeck, payoffs: Sequence[int], takes_ties: int) -> Self: ...
    def guess(self, report: _Report) -> tuple[_Indices, _Indices]:
        """Each player's choices in a game that removes cards by rank only."""
    def anchor(
        self, choices: tuple[_Indices, _Indices], radius: int, report: _Report
    ) -> Anchor: ...
    def best_reply(self, player: int, against: _Plan, report: _Report) -> _Indices:
        """The best setting of each class. Ties go to the better low."""
    def leaks(self, player: int, own: _Plan, against: _Indices, report: _Report) -> PokerLeaks: ...
    def worths(self, player: int, against: _Plan, report: _Report) -> _Floats:
        """About what each setting of each holding earns over its deals, less a constant."""

@final
class Subgame(Operator):
    """The hands that are in doubt. Each player's last sequence stands for all his other hands."""

    @property
    def spaces(self) -> tuple[Space, Space]: ...
    @property
    def constant(self) -> int:
        """Any two plans earn the first player this much more in the whole game than here."""
    def sequences(self, player: int) -> _Indices:
        """The number in the whole game of each of a player's sequences but the last."""
    def anchored(self, player: int) -> _Indices:
        """The anchored action of each of a player's hands in doubt."""

@final
class SparseMatrix(Operator):
    """The payoff operator of a stored matrix, from the row, column and value of each entry.

    Entries for one cell add up.
    """

    def __new__(
        cls,
        shape: tuple[int, int],
        rows: NDArray[np.integer] | Sequence[int],
        columns: NDArray[np.integer] | Sequence[int],
        values: Integers | NDArray[np.integer] | Sequence[int],
    ) -> Self: ...
    @property
    def nonzeros(self) -> int:
        """The number of entries that are not zero."""
    def entries(self) -> tuple[_Indices, _Indices, Integers]:
        """The rows, the columns and the values of the entries that are not zero."""
    def undominated(
        self, spaces: tuple[Space, Space], sharp: bool, report: _Report
    ) -> tuple[_Mask, _Mask]:
        """Each player's sequences that survive Cowan's dominance, where both spaces are flat."""

@final
class Settings:
    """The ways to set every hand, with a rank in each place."""

    def __new__(
        cls, hands: Hands, starts: Sequence[int], places: int, ranks: Sequence[int]
    ) -> Self: ...
    @staticmethod
    def duos(
        copies: Sequence[int], duo_ranks: NDArray[np.uint16]
    ) -> tuple[Settings, NDArray[np.uint8]]:
        """Hands of four set as two duos, and the positions of each high duo as a bit mask."""
    @property
    def hands(self) -> Hands: ...
    @property
    def space(self) -> Space: ...
    def not_inferior(self) -> _Mask: ...

@final
class Showdown(Operator):
    """The matrix-free operator. `payoffs[n]` goes to player 0 for `n` places won."""

    def __new__(cls, settings: Settings, payoffs: Integers, takes_ties: int) -> Self: ...
    @property
    def cell_bytes(self) -> int: ...
    def matrix(self, report: _Report) -> NDArray[np.int16] | NDArray[np.int64]: ...
    def undominated(self, alive: _Mask, sharp: bool, report: _Report) -> tuple[_Mask, _Mask]: ...

@final
class Regrets:
    """Two players who learn from their regrets."""

    def __new__(cls, spaces: tuple[Space, Space]) -> Self: ...
    def play(
        self, operators: tuple[object, object], rounds: int, report: _Report
    ) -> tuple[_Floats, _Floats]:
        """Play more rounds, and give each action's probability on average over those alone."""

@final
class Quotients:
    """Numbers over one positive denominator."""

    @property
    def numerators(self) -> Integers: ...
    @property
    def denominator(self) -> int: ...

@final
class Bordered:
    """A block of payoffs, and what each sequence earns against the opponent's forced ones."""

    def __new__(
        cls, spaces: tuple[Space, Space], block: SparseMatrix, borders: tuple[Integers, Integers]
    ) -> Self: ...
    def plans_on_support(
        self, plans: tuple[_Floats, _Floats], digits: int, report: _Report
    ) -> tuple[Quotients, Quotients] | None:
        """Exact plans near these, at which the played actions pay alike."""

@final
class Interior:
    """A pair of plans on their way to an equilibrium, by an interior-point method."""

    def __new__(cls, game: Bordered, guess: tuple[_Floats, _Floats], most_bytes: int) -> Self: ...
    @property
    def undecided(self) -> int:
        """For how many actions the last step left it unclear whether they are played."""
    def step(self, report: _Report) -> bool:
        """Take a step, unless floats can go no further or the factors would be too large."""
    def plans(self, *, limit: bool = False) -> tuple[_Floats, _Floats]:
        """Both plans. With `limit`, the actions whose weights are vanishing are left out."""

def optimise(
    program: object, start: Sequence[int], report: _Report
) -> tuple[Quotients, Quotients] | None:
    """The values and the duals at an exact optimum of a `LinearProgram`, if it has one."""

def settle_hands(
    operators: tuple[object, object],
    spaces: tuple[Space, Space],
    report: _Report,
    start: tuple[_Floats, _Floats] | None = None,
    effort: float = 1.0,
) -> tuple[_Floats, _Floats]:
    """Guess both plans of a game with flat spaces, from each player's operator.

    Any object with `float_payoffs` will do. It begins from the plans `start`, if given, and then
    plays `effort` times as many rounds.
    """

def trace_equilibrium(
    games: tuple[Bordered, Bordered],
    priors: tuple[_Floats, _Floats],
    most_pivots: int,
    report: _Report,
) -> tuple[Quotients, Quotients] | None:
    """An exact equilibrium by Lemke's method, or None if it takes too many pivots from the priors.

    The games have what the first player wins, and what the second pays.
    """

@final
class ExtremePairs:
    """The extreme equilibria of a table."""

    @property
    def mixtures(self) -> tuple[list[list[int]], list[list[int]]]:
        """Each player's mixtures, in proportion to the probabilities."""
    @property
    def pairs(self) -> list[tuple[int, int]]:
        """For each equilibrium, the places of its two mixtures."""

def extreme_pairs(
    payoffs: tuple[Sequence[Integers], Sequence[Integers]], most: int, report: _Report
) -> ExtremePairs:
    """`payoffs` has what each action of each player wins against each opposing one."""

@final
class FractionMatrix:
    """A matrix of fractions, as whole entries over one denominator."""

    @property
    def numerators(self) -> SparseMatrix: ...
    @property
    def denominator(self) -> int: ...

@final
class TreeForm:
    """The sequence form of a tree. Each space ends with a set that stands for not having moved."""

    @property
    def spaces(self) -> tuple[Space, Space]: ...
    @property
    def payoffs(self) -> FractionMatrix:
        """What the first player wins or the second pays, times the chance of each leaf."""
    @property
    def reach(self) -> tuple[FractionMatrix, FractionMatrix]:
        """For each player, the chance of each of his sets, by the opponent's last sequence."""

@final
class TreeSet:
    """An information set as its author numbered and named it."""

    @property
    def number(self) -> int: ...
    @property
    def name(self) -> str: ...

@final
class Tree:
    """A game tree with perfect recall."""

    def __new__(
        cls,
        nodes: NDArray[np.uint32],
        actions: tuple[Sequence[int], Sequence[int]],
        lotteries: Sequence[Sequence[tuple[str, Fraction]]],
        payoffs: Sequence[tuple[int | Fraction, int | Fraction]],
    ) -> Self:
        """`actions` counts those of each set. A set comes after those that lead to it."""
    @property
    def leaves(self) -> int: ...
    def sets(self, player: int) -> list[TreeSet]: ...
    def count_sets(self, player: int) -> int: ...
    def actions(self, player: int, index: int) -> list[str]: ...
    def lotteries(self) -> list[tuple[list[str], list[_Ratio]]]: ...
    def payoffs(self, player: int) -> list[_Ratio]: ...
    def nodes(self) -> NDArray[np.uint32]:
        """Depth first: 4 times a set plus its player, a lottery plus 2, or a payoff plus 3."""
    def sequence_form(self, paid: int) -> TreeForm:
        """The zero-sum game in which the `paid` player has his own payoffs."""

@final
class Step:
    """One thing that a game's function does. Options with the same meaning look alike to a player.

    The options' names are numbered from `first_name`.
    """

    def __new__(
        cls,
        request: tuple[Any, ...],
        options: tuple[Any, ...],
        *,
        meanings: Sequence[int],
        first_name: int,
        mover: int | None,
        lottery: int | None,
        is_shown: tuple[bool, bool],
    ) -> Self: ...
    @property
    def request(self) -> tuple[Any, ...]: ...
    @property
    def options(self) -> tuple[Any, ...]: ...

@final
class NamedSet:
    """An information set, by the numbers of names."""

    @property
    def history(self) -> list[int]: ...
    @property
    def actions(self) -> list[int]: ...

@final
class Replay:
    """Answers a function's requests along one path after another, and lists the tree.

    The `Referee` makes the steps that are not `known`, and the errors. `pick` takes the number of a
    new step's options and gives one of them. Without it, every play is gone through.
    """

    def __new__(
        cls,
        referee: object,
        known: dict[Any, Step],
        most_steps: int,
        pick: Callable[[int], object] | None = None,
    ) -> Self: ...
    def answer(self, request: tuple[Any, ...]) -> Any: ...
    def begin_again(self) -> None:
        """Go back to the start of a path that is complete."""
    def finish(self) -> None:
        """Raise unless the run followed the whole path without a fault."""
    def next_play(self, payoff: int) -> bool:
        """List a leaf, and say whether any play is left."""
    def path(self) -> list[tuple[Step, int]]:
        """The steps of this run so far, each with the option that was taken."""
    def listed(self) -> tuple[NDArray[np.uint32], list[list[NamedSet]]]:
        """The nodes as `Tree` takes them, and each player's sets."""

@disjoint_base
class Chooser:
    """The part of a `Play` that is called most. `fixed` makes any actions a part of a request."""

    def __new__(cls, replay: Replay, fixed: Callable[[Any], Sequence[Any]]) -> Self: ...
    def choose(self, player: int | str, actions: Iterable[_T], *, secretly: bool = False) -> _T:
        """Ask a player for one of the actions. His opponent sees it, unless it is made `secretly`.

        The actions may depend only on what the player knows. Repeats count once.
        """

@final
class BettingDeal:
    """Both players' hands in order of strength, each with `cards`, `weight` and `strength`."""

    def __new__(cls, hands: tuple[Sequence[object], Sequence[object]]) -> Self: ...
    def operator(self, trees: Sequence[SparseMatrix], most_entries: int) -> Operator:
        """The game whose tree has these payoffs if the first hand is weaker, equal or stronger."""

@final
class TreeFile:
    """The game in an .efg file."""

    @property
    def title(self) -> str: ...
    @property
    def players(self) -> list[str]: ...
    @property
    def tree(self) -> Tree: ...
    @property
    def total(self) -> _Ratio | str:
        """The constant sum of the payoffs, or the words that show there to be none."""
    @property
    def rounded(self) -> tuple[str, int] | None:
        """Where probabilities were first taken to be rounded, and in how many lists."""

@final
class TableFile:
    """The game in an .nfg file."""

    @property
    def title(self) -> str: ...
    @property
    def players(self) -> list[str]: ...
    @property
    def strategies(self) -> list[list[str]]: ...
    @property
    def payoffs(self) -> list[_Ratio]:
        """The first player's payoffs, column by column."""
    @property
    def second_payoffs(self) -> list[_Ratio]:
        """The second player's payoffs, unless the sum is constant."""
    @property
    def total(self) -> _Ratio | str: ...

def read_efg(efg: str, report: _Report) -> TreeFile: ...
def read_nfg(nfg: str) -> TableFile: ...

@final
class Staircases:
    """The positions of an Erdős–Szekeres board, each given by its row lengths."""

    def __new__(cls, width: int, height: int) -> Self: ...
    def __getnewargs__(self) -> tuple[int, int]: ...
    def rank(self, rows: Sequence[int]) -> int: ...
    def memory(self, threads: int, keeps_table: bool) -> int: ...
    def census(self, threads: int, report: _Report, portable: bool = False) -> tuple[bool, int]:
        """Whether the first player wins, and the number of P-positions."""
    def thin_memory(self) -> int: ...
    def thin_censuses(self) -> list[tuple[bool, int]]:
        """The census of each width from 0 up to this board's, all in one pass."""
    def traffic(self, threads: int) -> int:
        """The bytes that the sweep of a census reads and writes. It is for the benchmarks."""
    def plain_census(self) -> tuple[bool, int]:
        """The same, one position at a time."""
    def table(self, threads: int, report: _Report) -> PTable: ...
    def lengths(self, report: _Report) -> NDArray[np.uint32]:
        """By rank, the moves left in best play."""
    def grundy_values(self, report: _Report) -> NDArray[np.uint32]: ...

@final
class PTable:
    """Which positions are lost for the mover."""

    def __new__(cls, staircases: Staircases, words: NDArray[np.uint64]) -> Self: ...
    def __getnewargs__(self) -> tuple[Staircases, NDArray[np.uint64]]: ...
    def census(self) -> tuple[bool, int]: ...
    def is_p(self, rows: Sequence[int]) -> bool: ...
    def bits(self) -> bytes:
        """A bit for each rank, from the lowest bit of the first byte."""
    def p_positions(self, first: int, most: int) -> list[list[int]]:
        """The next P-positions from the rank `first`."""

def unanswered_move(
    width: int, height: int, positions: bytes, report: _Report
) -> tuple[list[int], tuple[int, int]] | None:
    """The rows of one of the positions, and a cell to which no reply leads back among them."""

@final
class Deck:
    """An Erdős–Szekeres game with the cards 1 to n, which remembers what it has solved."""

    def __new__(cls, ascending: int, descending: int, normal: bool, cards: int) -> Self: ...
    def results(self, played: Sequence[int], report: _Report) -> list[int]:
        """The mover's result (1, 0 or -1) with each card that is left, from the lowest."""
    def positions(self) -> int: ...

def safe_classes(
    height: int, threshold: int, period: int, widths: Sequence[int], report: _Report
) -> tuple[bool, list[list[int]]] | None:
    """Whether the first player wins at the widths and all of their kind, and the winner's classes.

    A class is given as its least gaps. The result is None if neither player has such classes.
    """

_Deal: TypeAlias = tuple[int, int, int, int]
_Choice: TypeAlias = tuple[int, int, int | None]
_Play: TypeAlias = Sequence[tuple[int, int, int]]

def double_dummy_blocks(deals: Sequence[_Deal]) -> list[list[list[int]]]:
    """Declarer's tricks by deal, lead and South's card. A deal is four masks, from East's."""

@final
class ReducedEnding:
    """The information sets and the leaves of a pruned ending. Declarer's side comes first."""

    @property
    def choices(self) -> list[list[_Choice]]:
        """Each side's sets, as the mover's knowledge, a mask of his cards, and the parent."""
    @property
    def deals(self) -> list[int]:
        """The deal of each leaf."""
    @property
    def sequences(self) -> list[list[int]]:
        """Each side's last sequence at each leaf."""
    @property
    def tricks(self) -> list[int]:
        """Declarer's tricks at each leaf."""

@final
class EndingTree:
    """The pruned plays of some deals. A strategy lists knowledge, card and positive weight."""

    def __new__(cls, deals: Sequence[_Deal]) -> Self: ...
    def reduced(self) -> ReducedEnding: ...
    def tricks_by_lead(self, declarer: _Play) -> list[list[_Ratio]]:
        """By deal and lead, against defenders who then see every card."""
    def most_tricks(self, defence: _Play, deals: Integers) -> _Ratio:
        """What declarer's best reply wins, summed over the weighted deals."""
    def reached(self, declarer: _Play, defence: _Play, in_play: bool) -> list[tuple[int, int]]:
        """Each knowledge and card that a side comes to, against the other or against anything."""

_Cards: TypeAlias = NDArray[np.uint64]
_Vulnerability: TypeAlias = Sequence[bool]

@final
class HandLimits:
    """The least and the most that a set's hands hold."""

    @property
    def hcp(self) -> tuple[int, int]:
        """The limits of the high-card points."""
    @property
    def lengths(self) -> list[tuple[int, int]]:
        """The limits of each suit's length, from clubs."""

@final
class HandSet:
    """Bridge hands, each 16 bits a suit from clubs."""

    def __new__(cls, words: Sequence[int]) -> Self: ...
    def __getnewargs__(self) -> tuple[list[int]]: ...
    @property
    def limits(self) -> HandLimits | None:
        """The limits of the set's hands, or None if it is empty."""
    def count(self) -> int: ...
    def census(self) -> NDArray[np.uint64]:
        """For each of `hand_shapes` in turn, the number of hands with 0 to 37 high-card points."""
    def contains(self, hand: int) -> bool: ...
    def get(self, number: int) -> int: ...
    def part(self, shapes: Sequence[bool], least: int, most: int) -> HandSet:
        """The hands that have some of `hand_shapes`, and high-card points within these limits."""
    def intersection(self, other: HandSet) -> HandSet: ...

def first_illegal_call(auction: bytes) -> int | None:
    """The place of any illegal call. Calls are numbered from pass, double, redouble and 1C."""

def hand_shapes() -> list[list[int]]:
    """The 560 ways to share 13 cards among the suits, each from clubs."""

def shortage(seats: Sequence[HandSet | int | None]) -> str | None:
    """What the four seats cannot share out, such as `aces`. No set may be empty."""

def deal(
    seats: Sequence[HandSet | int | None],
    tests: Sequence[tuple[int, Terms, RuleExpr]],
    count: int,
    patience: int,
    seed: int,
    report: _Report,
) -> _Cards:
    """Four hands a deal. There are fewer deals if `patience` tries in a row fail.

    A seat has a set, its very cards, or nothing. A test is a seat, and a condition on the deal.
    """

@final
class Terms:
    """A system's named expressions, and the places of those that will use them."""

    def __new__(cls, *, lets: Sequence[RuleExpr], places: Sequence[str]) -> Self: ...
    def hands(self, condition: RuleExpr, known: Sequence[int]) -> HandSet:
        """The hands that meet a condition, if the seats that it names hold the `known` cards."""

@final
class Reading:
    """A yardstick on which some hands are more limited than others like them."""

    @property
    def yardstick(self) -> int:
        """The yardstick's place."""
    @property
    def values(self) -> list[int]:
        """The values that the hands have, in halves and in rising order."""
    @property
    def possible(self) -> list[int]:
        """The values that the others have."""

@final
class Yardsticks:
    """Numbers by which to describe hands, of which the earlier are preferred."""

    def __new__(cls, terms: Terms, numbers: Sequence[RuleExpr]) -> Self: ...
    def read(self, hands: HandSet, wider: HandSet, share: float) -> list[Reading]:
        """What tells `hands` from those of `wider` with the same shapes and points.

        Each reading rules out at least `share` of the hands that the ones before it leave.
        """

@final
class RuleExpr:
    """An operation of the bidding language, with its operands and the number of its place."""

    def __new__(cls, op: str, args: Sequence[RuleExpr], *, number: int, place: int) -> Self: ...
    @property
    def op(self) -> str:
        """The operation's name, as the core's `Op` has it but in snake case."""
    @property
    def number(self) -> int:
        """The constant that goes with the operation."""

@final
class RuleAction:
    """A rule's call and what it promises. `force` is `no`, `round` or `game`."""

    def __new__(
        cls,
        call: RuleExpr,
        *,
        force: str,
        agrees: RuleExpr | None,
        meaning: str,
        flags: frozenset[str],
        is_else: bool,
    ) -> Self: ...

@final
class RuleRemoval:
    """Takes the rules of some rows out wherever they make a call, perhaps for another row."""

    def __new__(cls, call: RuleExpr, *, rows: set[int], replacement: int | None) -> Self: ...

@final
class RuleRow:
    """A row of a table. It uses `table` or, if it has an action, names that table for partner."""

    def __new__(
        cls,
        *,
        loops: Sequence[RuleExpr],
        condition: RuleExpr,
        action: RuleAction | None = None,
        table: int | None = None,
        arguments: Sequence[RuleExpr] = ...,
        removal: RuleRemoval | None = None,
    ) -> Self: ...

@final
class RuleTable:
    """A table's rows by number. `after` has a bit for each call after which it can be entered."""

    def __new__(cls, *, after: int, parameters: int, rows: Sequence[int]) -> Self: ...

@final
class BoundRow:
    """A row of a table, with values for its variables."""

    @property
    def number(self) -> int:
        """The row's number in the program."""
    @property
    def values(self) -> list[str]:
        """Each variable's value, which is empty unless it is a number or a strain."""

@final
class RuleChoice:
    """A rule as it stands at one auction."""

    @property
    def call(self) -> int:
        """The number of the rule's call."""
    @property
    def steps(self) -> int | None:
        """How far the call goes up, if the hand decides that."""
    @property
    def row(self) -> BoundRow:
        """The rule's own row."""
    @property
    def through(self) -> list[BoundRow]:
        """Each `use` whose condition the hand must also meet, from the outermost."""

@final
class Turn:
    """The rules of the player to call."""

    @property
    def table(self) -> int:
        """The number of the table that the rules come from."""
    @property
    def choices(self) -> list[RuleChoice]:
        """The legal rules, in order of priority."""

@final
class OffSystem:
    """Why a system has no rules at an auction."""

    @property
    def strayed_at(self) -> int | None:
        """The place of a call that the system never makes, or None if it only lacks a table."""

@final
class LiveChoice:
    """A rule that is unfinished, or bids some hand that the player may have."""

    @property
    def choice(self) -> RuleChoice:
        """The rule, as it stands at the auction."""
    @property
    def next_table(self) -> int | None:
        """The number of the table that the rule names for partner."""
    @property
    def gives_way_to(self) -> bytes:
        """The calls of the earlier rules that take some of this rule's hands."""

@final
class LiveTurn:
    """The rules of the player to call, less those that bid no hand of his."""

    @property
    def table(self) -> int:
        """The number of the table that the rules come from."""
    @property
    def arguments(self) -> list[str]:
        """The table's arguments, of which each is empty unless it is a number or a strain."""
    @property
    def is_placed(self) -> bool:
        """Whether a rule asked for the seat or the vulnerability."""
    @property
    def choices(self) -> list[LiveChoice]:
        """The rules, in order of priority."""

@final
class CallMeaning:
    """What a call shows. Rules go by their places among the choices of its `Turn`."""

    @property
    def hands(self) -> HandSet:
        """The hands that the player has shown, with this call and his earlier ones."""
    @property
    def choices(self) -> list[int]:
        """The rules that make the call."""
    @property
    def denied(self) -> list[int]:
        """The earlier rules that take some hands which would otherwise make the call."""

@final
class BidDeal:
    """A whole auction, as two systems bid it."""

    @property
    def calls(self) -> bytes:
        """The calls, from the dealer's."""
    @property
    def off_system(self) -> list[int]:
        """The places of the passes that were made for want of a rule."""

@final
class Finding:
    """A fault or a remark of the checker's, at one auction."""

    @property
    def kind(self) -> str:
        """What was found, as the core's `Kind` has it but in snake case."""
    @property
    def subject(self) -> int | None:
        """The number of the table of a gap, or else of the row concerned."""
    @property
    def rival(self) -> int | None:
        """The number of the earlier row that takes the hands."""
    @property
    def calls(self) -> bytes:
        """The calls before the player's turn, from the dealer's."""
    @property
    def vulnerability(self) -> list[bool]:
        """Whether the dealer's side is vulnerable, and whether the other is."""
    @property
    def count(self) -> int:
        """The number of hands concerned, counted for the player alone."""
    @property
    def hand(self) -> int | None:
        """One of the hands concerned."""
    @property
    def deal(self) -> list[int] | None:
        """A whole deal that leads to the auction, from the dealer's hand."""

@final
class RowError:
    """Why a row cannot be evaluated."""

    @property
    def row(self) -> int:
        """The row's number in the program."""
    @property
    def message(self) -> str:
        """The place and the cause."""

@final
class CheckReport:
    """What the checker found, and how far it went."""

    @property
    def errors(self) -> list[RowError]:
        """The first error of each row that could not be evaluated at some turn."""
    @property
    def findings(self) -> list[Finding]:
        """The findings, the most frequent first."""
    @property
    def auctions(self) -> int:
        """How many of the side's turns were examined."""
    @property
    def cut_short(self) -> int:
        """How many auctions were followed no further because the opponents had no rules."""
    @property
    def is_tried(self) -> list[bool]:
        """For each row, whether it applied at some turn that was examined."""

@final
class Bidder:
    """A compiled bidding system. Vulnerability is that of the dealer's side, then the other's.

    `entries` has the numbers of the tables opening, defence, later and interference, by name.
    """

    def __new__(
        cls,
        *,
        lets: Sequence[RuleExpr],
        tables: Sequence[RuleTable],
        rows: Sequence[RuleRow],
        entries: dict[str, int],
        places: Sequence[str],
    ) -> Self: ...
    def against(self, opponents: Bidder) -> Bidder:
        """The system when it knows that of its opponents. The two share what they work out."""
    def errors(self) -> list[RowError]:
        """The errors that can be found without an auction, the first of each row."""
    def reads_opponents(self) -> bool:
        """Whether any row or named expression asks what an opponent's call means."""
    def asks_vulnerability(self) -> bool:
        """Whether any row or named expression asks who is vulnerable."""
    def tables_after(self, auction: bytes, named: int | None) -> dict[int, int]:
        """By the opponent's next call, the table that answers it if our rule has `named` one."""
    def forget(self) -> None:
        """Drop all that has been worked out, to free its memory."""
    def turn(self, auction: bytes, vulnerability: _Vulnerability) -> Turn | OffSystem: ...
    def live_turn(self, auction: bytes, vulnerability: _Vulnerability) -> LiveTurn | None: ...
    def hands_calling(
        self, auction: bytes, vulnerability: _Vulnerability, call: int | None
    ) -> HandSet:
        """The hands that the player may have and bids so. For None, those that fit no rule."""
    def hands_of(self, auction: bytes, vulnerability: _Vulnerability, choices: set[int]) -> HandSet:
        """The hands that the player may have and that these choices take, or are drafts for."""
    def hands_held(self, auction: bytes, vulnerability: _Vulnerability) -> HandSet:
        """The hands that the player may have, given his earlier calls."""
    def choose(
        self, auction: bytes, vulnerability: _Vulnerability, hands: _Cards
    ) -> NDArray[np.int32]:
        """Each hand's choice, or -1."""
    def counts(self, auction: bytes, vulnerability: _Vulnerability) -> list[int] | None:
        """How many hands each choice takes, and last how many none does."""
    def meaning(
        self, auction: bytes, vulnerability: _Vulnerability, call: int
    ) -> CallMeaning | None: ...
    def bid_deals(
        self,
        deals: _Cards,
        dealers: Sequence[int],
        vulnerabilities: Sequence[_Vulnerability],
        report: _Report,
    ) -> list[BidDeal]:
        """Bid North-South on deals of four hands each. Hands and dealers count from North."""
    def check(self, depth: int, report: _Report) -> CheckReport: ...

def exit_after_interrupt(seconds: float, status: int) -> None: ...
def add_draft(path: Path) -> None: ...
def forget_draft(path: Path) -> None: ...
def processors() -> int:
    """How many this process may use, given its affinity and any container's quota."""

def release_memory() -> None:
    """Give the system back what the allocator keeps for reuse."""
