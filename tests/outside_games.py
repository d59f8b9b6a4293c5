"""Games that use only the engine's public names, as a user's would."""

from fractions import Fraction
from itertools import product

import blockgames as bg
from blockgames import engine
from doc_pages import ROOT, blocks, imported

[BLOTTO_SOURCE] = blocks(ROOT / "docs" / "theorists" / "new-games.md", "python")
Blotto = imported("blotto", BLOTTO_SOURCE).Blotto


class ByFormula(engine.PayoffOperator):
    """Works out each entry when it is needed."""

    def __init__(self, shape, entry):
        self.shape, self.entry = shape, entry

    def exact_payoffs(self, player, own, against):
        assert len(own)
        entry = self.entry if player == 0 else lambda column, row: -self.entry(row, column)
        weights = [(at, weight) for at, weight in enumerate(against.tolist()) if weight]
        return engine.Integers([sum(w * entry(s, at) for at, w in weights) for s in own.tolist()])


class Bare(bg.Game):
    """Has the form that it is given, and no further ability."""

    players = ("A", "B")

    def __init__(self, form):
        self.given = form

    def sequence_form(self):
        return self.given


def matrix_form(matrix):
    shape = len(matrix), len(matrix[0])
    labels = tuple(engine.ListedLabels(["move"], [range(size)]) for size in shape)
    operator = ByFormula(shape, lambda row, column: matrix[row][column])
    return engine.SequenceForm(tuple(own.space() for own in labels), operator, Fraction(1), labels)


def kuhn_form():
    """Kuhn poker. For each card, A checks or bets and may then fold or call; B answers either."""
    cards = "JQK"
    first = engine.ListedLabels(
        [f"{card}{after}" for card in cards for after in ("", " facing a bet")],
        [["check", "bet"], ["fold", "call"]] * 3,
    )
    second = engine.ListedLabels(
        [f"{card} after a {seen}" for card in cards for seen in ("check", "bet")],
        [["check", "bet"], ["fold", "call"]] * 3,
    )

    def entry(row, column):
        (mine, a), (his, b) = divmod(row, 4), divmod(column, 4)
        won = 1 if mine > his else -1
        plays = {(0, 0): won, (2, 1): -1, (3, 1): 2 * won, (1, 2): 1, (1, 3): 2 * won}
        return plays.get((a, b), 0) * (mine != his)

    spaces = first.space([None, 0, None, 4, None, 8]), second.space()
    return engine.SequenceForm(spaces, ByFormula((12, 12), entry), Fraction(1, 6), (first, second))


def blotto_matrix(own, enemy, fields):
    rows, columns = (
        [split for split in product(range(total + 1), repeat=fields) if sum(split) == total]
        for total in (own, enemy)
    )
    return [
        [sum((x > y) - (x < y) for x, y in zip(a, b, strict=True)) for b in columns] for a in rows
    ]
