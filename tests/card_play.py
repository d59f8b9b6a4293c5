"""An ending played out with all twelve cards, by the rules alone."""

from collections import defaultdict
from fractions import Fraction
from itertools import combinations

RANKS = "23456789TJQKA"
SEATS = ("East", "South", "West", "North")


def deals(dummy, gone):
    hidden = [card for card in RANKS[::-1] if card not in dummy + gone]
    for east in combinations(hidden, 3):
        for south in combinations([c for c in hidden if c not in east], 3):
            west = [c for c in hidden if c not in east + south]
            yield "".join(east), "".join(south), "".join(west), dummy


def holder(deal, cards):
    """The seat that holds the highest of some cards."""
    highest = max(cards, key=RANKS.index)
    return next(seat for seat, hand in enumerate(deal) if highest in hand)


def mover(deal, played):
    return (len(played) + (holder(deal, played[:4]) if len(played) >= 4 else 0)) % 4


def left(deal, played):
    return [card for card in deal[mover(deal, played)] if card not in played]


def tricks(deal, played):
    last = [card for card in "".join(deal) if card not in played]
    return sum(holder(deal, trick) % 2 for trick in (played[:4], played[4:], last))


def double_dummy(deal, played=""):
    if len(played) == 8:
        return tricks(deal, played)
    results = [double_dummy(deal, played + card) for card in left(deal, played)]
    return max(results) if mover(deal, played) % 2 else min(results)


class Strategies:
    """Follows a solution's decisions, as the docs say to read them."""

    def __init__(self, solution):
        self.table = {(d.seat, d.holding, d.played): d.cards for d in solution.decisions()}

    def cards(self, deal, played):
        seat, held = mover(deal, played), left(deal, played)
        if len(played) == 7:
            best = max(played[4:], key=RANKS.index)
            can_take = holder(deal, best) % 2 != seat % 2
            taking = [card for card in held if can_take and RANKS.index(card) > RANKS.index(best)]
            return {(taking or held)[-1]: 1}
        key = SEATS[seat], deal[1 if seat == 3 else seat], self.lowest_equals(deal, played)
        if seat == 3 and len({self.strength(deal, card) for card in held}) == 1:
            return {held[-1]: 1}
        return {cards[-1]: chance for cards, chance in self.table[key].items()}

    def strength(self, deal, card):
        return max(2, sum(RANKS.index(c) < RANKS.index(card) for c in "".join(deal[:3])))

    def lowest_equals(self, deal, played):
        dummy, named = deal[3][::-1], ""
        for card in played:
            if card in dummy:
                equals = (c for c in dummy if self.strength(deal, c) == self.strength(deal, card))
                card = next(c for c in equals if c not in named)
            named += card
        return named

    def against_seeing_defenders(self, deal, played):
        if len(played) == 8:
            return tricks(deal, played)
        if mover(deal, played) % 2 == 0:
            return min(self.against_seeing_defenders(deal, played + c) for c in left(deal, played))
        cards = self.cards(deal, played).items()
        return sum(p * self.against_seeing_defenders(deal, played + c) for c, p in cards)

    def against_best_declarer(self, weights, played=""):
        """The deals all have one South hand."""
        some = next(iter(weights))
        if len(played) == 8:
            return sum(weight * tricks(deal, played) for deal, weight in weights.items())
        if mover(some, played) % 2:
            return max(self.against_best_declarer(weights, played + c) for c in left(some, played))
        seen = defaultdict(dict)
        for deal, weight in weights.items():
            for card, chance in self.cards(deal, played).items():
                seen[card][deal] = weight * chance
        return sum(self.against_best_declarer(part, played + card) for card, part in seen.items())

    def bounds(self, weights):
        by_lead, by_south = defaultdict(lambda: defaultdict(int)), defaultdict(dict)
        for deal, weight in weights.items():
            by_south[deal[1]][deal] = weight
            for lead in deal[0]:
                by_lead[deal[0]][lead] += weight * self.against_seeing_defenders(deal, lead)
        lower = sum(min(leads.values()) for leads in by_lead.values())
        upper = sum(map(self.against_best_declarer, by_south.values()))
        return Fraction(lower, sum(weights.values())), Fraction(upper, sum(weights.values()))
