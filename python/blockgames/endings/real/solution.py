"""The whole ending, in which each player sees only his hand, dummy and the play.

Declarer's strategy comes from the relaxed game, and the defence from a search among legal ones.
Each bound is the exact best reply to one of them, over every card that the rules allow.
"""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from itertools import product
from typing import NamedTuple

from blockgames._native import EndingTree, Integers
from blockgames.endings.decisions import Decision, Lead
from blockgames.endings.real.legal import LegalSearch, Suggestion
from blockgames.endings.real.relaxed import (
    DECLARER,
    DEFENCE,
    Behaviour,
    Relaxed,
    in_proportion,
    listed,
)
from blockgames.endings.solution import EndingSolution
from blockgames.engine.model.plans import ALWAYS, NEVER
from blockgames.engine.results.solution import Range
from blockgames.engine.solvers.equilibrium import find_equilibrium
from blockgames.engine.solvers.optima import Optima
from blockgames.errors import SolverError
from blockgames.progress import OnProgress, report

# Floats are read as the nearest fraction with at most some denominator, and then checked. The
# legal search is accurate, and the descent is not.
_FINE, _COARSE = 10_000, (6, 60)
_TRIES = 3


class _Defence(NamedTuple):
    concedes: Fraction
    behaviour: Behaviour


class RealSolution(EndingSolution):
    """Bounds from a declarer and from a legal defence."""

    model = "real"

    def _solve(self, progress: OnProgress) -> None:
        layout = self._layout
        report(progress, "pruning")
        self._tree = EndingTree(self._deals.masks)
        self._relaxed = Relaxed(self._tree, list(self._deals.weights.values()))
        self._fixed: Behaviour = {
            layout.mask(holding): {layout.number(card): chance for card, chance in leads.items()}
            for holding, leads in self._policy.items()
        }
        form = self._relaxed.form(self._fixed)
        equilibrium = find_equilibrium(form, progress)
        self._declarer = self._lowest_declarer(Optima(form, DECLARER, equilibrium))
        self.lower = self._declarers_guarantee()
        if self.lower != equilibrium.lower:
            raise SolverError("pruning changed the value of the ending")

        report(progress, "finding a legal defence")
        self._optima = Optima(form, DEFENCE, equilibrium)
        self._search = LegalSearch(self._relaxed, self._optima)
        suggestion = self._search.find()
        defence = None if suggestion is None else self._checked(suggestion, _FINE)
        if defence is None or defence.concedes > self.lower:
            from blockgames.endings.real.descent import descend

            suggestion = descend(self._relaxed, form, self._fixed, progress)
            roundings = (self._checked(suggestion, denominator) for denominator in _COARSE)
            defence = min(roundings, key=lambda rounding: rounding.concedes)
        self.upper, self._defence = defence

    def _lowest_declarer(self, optima: Optima) -> Behaviour:
        """Of the optimal strategies, one that plays South's first card as low as it can."""
        lowness = {
            at: Fraction(-choice.cards.index(card))
            for at, (choice, card) in enumerate(self._relaxed.moves(DECLARER))
            if choice.parent is None
        }
        return self._relaxed.behaviour(DECLARER, optima.maximise(lowness))

    def _declarers_guarantee(self) -> Fraction:
        guarantee = NEVER
        for holding, tricks in self._tricks_by_lead.items():
            if leads := self._policy.get(holding):
                guarantee += sum(chance * tricks[card] for card, chance in leads.items())
            else:
                guarantee += min(tricks.values())
        return guarantee / self._deals.total

    @cached_property
    def _tricks_by_lead(self) -> dict[str, dict[str, Fraction]]:
        """For each holding and lead, declarer's tricks summed over the weighted deals."""
        totals: dict[str, dict[str, Fraction]] = defaultdict(lambda: defaultdict(Fraction))
        by_deal = self._tree.tricks_by_lead(listed(self._declarer))
        for (deal, weight), by_lead in zip(self._deals.weights.items(), by_deal, strict=True):
            for card, (numerator, denominator) in zip(deal.east[::-1], by_lead, strict=True):
                totals[deal.east][card] += Fraction(weight * numerator, denominator)
        return totals

    def _checked(self, suggestion: Suggestion, denominator: int) -> _Defence:
        """Round a suggestion. If that is not optimal, keep its later play and solve the leads."""
        rounded = {at: _rounded(chances, denominator) for at, chances in suggestion.items()}
        defence = self._judged(rounded | self._fixed)
        if defence.concedes == self.lower:
            return defence
        later = {
            c.knowledge: c.cards for c in self._relaxed.choices[DEFENCE] if c.parent is not None
        }
        fixed = {k: rounded.get(k, {cards[0]: ALWAYS}) for k, cards in later.items()} | self._fixed
        plans = find_equilibrium(self._relaxed.form(fixed), None).plans
        return self._judged(
            self._relaxed.behaviour(DEFENCE, plans[DEFENCE], leads_only=True) | fixed
        )

    def _judged(self, behaviour: Behaviour) -> _Defence:
        weights = list(self._deals.weights.values())
        tricks = Fraction(*self._tree.most_tricks(listed(behaviour), Integers(weights)))
        return _Defence(tricks / self._deals.total, behaviour)

    def _leads(self, holding: str, progress: OnProgress) -> Iterator[Lead]:
        knowledge, weight = self._layout.mask(holding), self._deals.by_holding[holding]
        numbers = {card: self._layout.number(card) for card in holding}
        if self.value is None:
            inner, outer = {}, self._outer_by_regret(holding)
        else:
            report(progress, "finding the ranges")
            index = [c.knowledge for c in self._relaxed.choices[DEFENCE]].index(knowledge)
            ranges = map(self._optima.probability_range, [index] * 3, range(3))
            outer = {card: Range(*ends) for card, ends in zip(holding[::-1], ranges, strict=True)}
            inner = self._inner(knowledge, {numbers[card]: outer[card] for card in holding})
        for card, number in numbers.items():
            tricks = self._tricks_by_lead[holding][card] / weight
            played = self._defence[knowledge].get(number, NEVER)
            yield Lead(card, tricks, played, inner.get(number), outer[card])

    def _outer_by_regret(self, holding: str) -> dict[str, Range]:
        """An optimal defence gives our declarer no more than the gap beyond his guarantee."""
        tricks = self._tricks_by_lead[holding]
        gap = (self.upper - self.lower) * self._deals.total
        most = {card: gap / max(gap, tricks[card] - min(tricks.values())) for card in holding}
        return {c: Range(max(NEVER, 1 - sum(most.values()) + most[c]), most[c]) for c in holding}

    def _inner(self, knowledge: int, outer: dict[int, Range]) -> dict[int, Range]:
        """Push each lead towards both ends of its outer range."""
        reached = [self._defence[knowledge]]

        def span(card: int) -> Range:
            chances = [leads.get(card, NEVER) for leads in reached]
            return Range(min(chances), max(chances))

        # With only two leads to be had, one is least when the other is most.
        ends = (1, 0) if sum(most > 0 for _, most in outer.values()) > 2 else (1,)
        for end, card in product(ends, outer):
            # Asking for a given chance takes a tenth of the time that asking for the best can.
            target = limit = outer[card][end]
            for _ in range(_TRIES):
                if span(card)[end] == limit:
                    break
                if leads := self._leads_with(knowledge, card, (target, 1) if end else (0, target)):
                    reached.append(leads)
                else:
                    limit = target
                target = _mediant(span(card)[end], limit)
        return {card: span(card) for card in outer}

    def _leads_with(
        self, knowledge: int, card: int, bounds: tuple[Fraction | int, Fraction | int]
    ) -> dict[int, Fraction] | None:
        """A holding's leads in an optimal legal defence that leads `card` within the bounds."""
        moves = [(choice.knowledge, own) for choice, own in self._relaxed.moves(DEFENCE)]
        found = self._search.find_with(moves.index((knowledge, card)), *map(float, bounds))
        defence = None if found is None else self._checked(found, _FINE)
        return defence.behaviour[knowledge] if defence and defence.concedes == self.lower else None

    def _answers(self) -> Iterator[Decision]:
        for choice in self._relaxed.choices[DECLARER]:
            if choice.parent is None:
                yield self._decision(choice.knowledge, self._declarer[choice.knowledge])

    def _decisions(self, *, in_play: bool) -> Iterator[Decision]:
        given = self._declarer | self._defence
        reached = self._tree.reached(listed(self._declarer), listed(self._defence), in_play)
        for knowledge, card in dict(reached).items():
            yield self._decision(knowledge, given.get(knowledge, {card: ALWAYS}))

    def _decision(self, knowledge: int, chances: dict[int, Fraction]) -> Decision:
        layout = self._layout
        seat, holding, played = layout.situation(knowledge)

        def name(card: str) -> str:
            if seat != "North":
                return card
            left = (other for other in layout.dummy if other not in played)
            return "/".join(
                other for other in left if layout.strength(other) == layout.strength(card)
            )

        cards = {
            name(layout.card(n)): chances[n] for n in sorted(chances, reverse=True) if chances[n]
        }
        return Decision(seat, holding, played, cards)


def _rounded(chances: dict[int, float], denominator: int) -> dict[int, Fraction]:
    return in_proportion(
        {card: Fraction(max(p, 0)).limit_denominator(denominator) for card, p in chances.items()}
    )


def _mediant(one: Fraction, other: Fraction) -> Fraction:
    return Fraction(one.numerator + other.numerator, one.denominator + other.denominator)
