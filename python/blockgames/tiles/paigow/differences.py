"""Where two ways part, and exactly what each difference is worth against one opponent."""

from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction

from blockgames._support.files import FilePath
from blockgames._support.numbers import counted
from blockgames._support.tables import Rounded, Table, Tabular, write_csv
from blockgames.games.hands import Hand
from blockgames.tiles.evaluation import Evaluation
from blockgames.tiles.paigow.evaluations import Worths, meeting
from blockgames.tiles.paigow.rules import PaiGowRules
from blockgames.tiles.paigow.ways import Rule, Way, settings_played
from blockgames.tiles.setting import Setting


@dataclass(frozen=True)
class Difference:
    """A hand that two ways set so that its duos rank differently."""

    hand: Hand
    """The four tiles."""
    first: tuple[Setting, ...]
    """The settings that the first way plays."""
    second: tuple[Setting, ...]
    """The settings that the second way plays."""
    gain: Fraction
    """What the second way gains over the first, each time that it holds the hand."""
    overall: Fraction
    """The gain times the chance of the hand."""
    rules: tuple[Rule | None, Rule | None]
    """The rule by which each way sets the hand, if it is written as rules."""


@dataclass(frozen=True)
class Diff(Tabular):
    """Two ways against one opponent. Its table lists the differences."""

    first: Evaluation
    """The named seat's result with the first way."""
    second: Evaluation
    """The named seat's result with the second way."""
    differences: tuple[Difference, ...] = field(repr=False)
    """Every hand on which the ways part, by the size of its overall gain or loss."""

    @property
    def gain(self) -> Fraction:
        """What the second way gains over the first, which is the sum of the differences."""
        return sum((difference.overall for difference in self.differences), Fraction(0))

    def write_csv(self, path: FilePath) -> None:
        """Write the differences."""
        write_csv(path, self._tabulate())

    def _tabulate(self) -> Table:
        rows = (
            (
                one.hand,
                *(" or ".join(map(str, played)) for played in (one.first, one.second)),
                *(rule and rule.number for rule in one.rules),
                *(one.gain, one.overall, Rounded.of(one.overall)),
            )
            for one in self.differences
        )
        header = "hand first second first_rule second_rule gain overall decimal"
        return Table(header.split(), rows)

    def _caption(self) -> str:
        hands = counted(len(self.differences), "hand")
        return f"The ways part on {hands}, and the second gains {float(self.gain):+.4%} of the bet."


def diff(game: PaiGowRules, player: int, ways: tuple[Way, Way], opposing: Way) -> Diff:
    """Compare two ways of the named seat (0) or of its opponent (1)."""
    worths, (first, second), differences = Worths(game, player, opposing), ways, []
    for index, merits in enumerate(game.layout.low_first.tolist()):
        if _by_rank(first, index, merits) != _by_rank(second, index, merits):
            hand = game.labels.information_set(index)
            overall = worths.of(second, index) - worths.of(first, index)
            played = settings_played(first, index), settings_played(second, index)
            gains = worths.when_held(index, overall), overall
            rules = first.rule_at(index), second.rule_at(index)
            differences.append(Difference(hand, *played, *gains, rules))
    differences.sort(key=lambda difference: -abs(difference.overall))
    results = meeting(game, player, first, opposing), meeting(game, player, second, opposing)
    return Diff(*results, tuple(differences))


def _by_rank(way: Way, hand: int, merits: list[int]) -> dict[int, Fraction]:
    """A hand's probabilities, with those of settings that rank alike added up."""
    shares: dict[int, Fraction] = defaultdict(Fraction)
    for merit, share in zip(merits, way.at_index(hand).values(), strict=False):
        if share:
            shares[merit] += share
    return shares
