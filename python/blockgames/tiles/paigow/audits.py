"""The audit of a way: what it concedes, where, and what a few changes would do. It is exact."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction

from blockgames._support.tables import Table, Tabular
from blockgames.engine.model.form import Plan
from blockgames.engine.solvers.replies import reply_to
from blockgames.games.hands import Hand
from blockgames.progress import OnProgress, report
from blockgames.tiles.evaluation import Evaluation
from blockgames.tiles.paigow.changes import Changes, amended, best_changes, changed_plan
from blockgames.tiles.paigow.evaluations import Worths, best_reply, meeting
from blockgames.tiles.paigow.rules import PaiGowRules
from blockgames.tiles.paigow.ways import Rule, Way, settings_played
from blockgames.tiles.setting import Setting

MOST_CHANGES = 1_000


@dataclass(frozen=True)
class Leak:
    """A hand that a way could set better against the opponent of an audit."""

    hand: Hand
    """The four tiles."""
    played: tuple[Setting, ...]
    """The settings that the way plays with the hand."""
    better: Setting
    """The best setting against the opponent."""
    cost: Fraction
    """What the way loses by its settings, each time that it holds the hand."""
    overall: Fraction
    """The cost times the chance of the hand."""
    rule: Rule | None = None
    """The rule that sets the hand, if the way is written as rules."""


@dataclass(frozen=True)
class Change:
    """One hand that is set otherwise, and the result of that with all the changes before it."""

    hand: Hand
    """The four tiles."""
    played: tuple[Setting, ...]
    """The settings that the way plays with the hand."""
    better: Setting
    """The setting to play instead."""
    edge: Fraction
    """The house edge against the new best reply, or against the opponent who was given."""
    concedes: Fraction
    """What the changed way concedes to its own best reply."""
    rule: Rule | None
    """The rule that sets the hand now, if the way is written as rules."""


@dataclass(frozen=True)
class Audit(Tabular):
    """How a way fares against the opponent who knows it, or another. Its table lists the leaks."""

    reply: Way = field(hash=False)
    """The opponent's way: the best reply, unless another was given."""
    result: Evaluation
    """The named seat's result when the way meets that opponent."""
    equilibrium: Fraction
    """The value to the named seat when both play perfectly."""
    concedes: Fraction
    """How much the way gives up to its best reply, compared with perfect play."""
    leaks: tuple[Leak, ...] = field(repr=False)
    """Every hand that could be set better against that opponent, the costliest overall first."""
    concedes_if_all_followed: Fraction | None = field(default=None, kw_only=True)
    """What the way would concede with every leak set better, since the best reply would change."""
    changes: tuple[Change, ...] = field(default=(), kw_only=True, repr=False)
    """The changes that were asked for, the most valuable first. There are fewer if no more help."""
    amended: Way | None = field(default=None, kw_only=True, hash=False, repr=False)
    """The way with those changes, which are its first rules if it has rules."""
    least_conceded: Fraction | None = field(default=None, kw_only=True, repr=False)
    """If the changes were chosen against the best reply, a bound that no others can get below."""

    @property
    def leaked(self) -> Fraction:
        """What the leaks cost together, against an opponent who does not change his play."""
        return sum((leak.overall for leak in self.leaks), Fraction(0))

    @property
    def warning(self) -> str:
        """A sentence on what following every leak would do, or an empty text if there is none."""
        if not self.leaks or (after := self.concedes_if_all_followed) is None:
            return ""
        shares = f"from {float(self.concedes):.4%} to {float(after):.4%}"
        if after <= self.concedes:
            return f"Making all these changes takes what is conceded to a best reply {shares}."
        return (
            "Do not make all these changes: the best reply would change too, and what is conceded "
            f"would rise {shares}."
        )

    def _tabulate(self) -> Table:
        rows = (
            (leak.hand, " or ".join(map(str, leak.played)), leak.better, leak.cost, leak.overall)
            for leak in self.leaks
        )
        return Table(["hand", "played", "better", "cost", "overall"], rows)

    def _caption(self) -> str:
        conceded = f"The way concedes {float(self.concedes):.4%} of the bet to its best reply."
        return f"{conceded} {self.warning}".strip()


@dataclass(frozen=True)
class Auditor:
    """Audits the way of the named seat (0) or of its opponent (1), in a game of known value."""

    game: PaiGowRules
    player: int
    way: Way
    equilibrium: Fraction

    def audit(self, against: Way | None, count: int, progress: OnProgress) -> Audit:
        """Audit against a way or else the best reply, with the best `count` changes."""
        game, player, way = self.game, self.player, self.way
        opposing = best_reply(game, 1 - player, way) if against is None else against
        leaks = self._leaks(opposing)
        mends, least = [mend for mend, _ in leaks], None
        if against is None and count:
            chosen = best_changes(game, player, way.plan, count, progress)
            least = self._least_conceded(chosen, count)
        else:
            chosen = mends[:count]
        return Audit(
            opposing,
            meeting(game, player, way, opposing),
            self.equilibrium,
            self._conceded(way.plan),
            tuple(leak for _, leak in leaks),
            concedes_if_all_followed=self._conceded(changed_plan(game, way.plan, mends)),
            changes=tuple(self._steps(chosen, against, progress)),
            amended=amended(game, way, chosen) if count else None,
            least_conceded=least,
        )

    def _leaks(self, opposing: Way) -> list[tuple[tuple[int, int], Leak]]:
        """Each leak with its mend, the greatest first."""
        labels, way, leaks = self.game.labels, self.way, []
        worths = Worths(self.game, self.player, opposing)
        for index, payoffs in enumerate(worths.payoffs):
            if overall := max(payoffs) * worths.unit - worths.of(way, index):
                hand, place = labels.information_set(index), payoffs.index(max(payoffs))
                settings = settings_played(way, index), labels.actions(index)[place]
                costs = worths.when_held(index, overall), overall
                leaks.append(((index, place), Leak(hand, *settings, *costs, way.rule_at(index))))
        return sorted(leaks, key=lambda found: -found[1].overall)

    def _steps(
        self, chosen: Changes, against: Way | None, progress: OnProgress
    ) -> Iterator[Change]:
        game, way, labels = self.game, self.way, self.game.labels
        for done, (index, place) in enumerate(chosen):
            report(progress, "checking changes", done, len(chosen))
            plan = changed_plan(game, way.plan, chosen[: done + 1])
            conceded, hand = self._conceded(plan), labels.information_set(index)
            if against is None:
                edge = -self.equilibrium + (-conceded if self.player else conceded)
            else:
                edge = meeting(game, self.player, Way(game, plan, way.name), against).edge
            settings = settings_played(way, index), labels.actions(index)[place]
            yield Change(hand, *settings, edge, conceded, way.rule_at(index))

    def _conceded(self, plan: Plan) -> Fraction:
        """What the best reply to a plan earns beyond what it would against perfect play."""
        earned = reply_to(self.game.form, 1 - self.player, plan, plan.played).value
        return earned - (self.equilibrium if self.player else -self.equilibrium)

    def _least_conceded(self, chosen: Changes, count: int) -> Fraction:
        """Whatever is changed, the opponent may play his reply to the chosen changes."""
        game, way = self.game, self.way
        changed = Way(game, changed_plan(game, way.plan, chosen), way.name)
        reply = best_reply(game, 1 - self.player, changed)
        conceded = meeting(game, self.player, way, reply).value - self.equilibrium
        regained = sum(leak.overall for _, leak in self._leaks(reply)[:count])
        return max((conceded if self.player else -conceded) - regained, Fraction(0))
