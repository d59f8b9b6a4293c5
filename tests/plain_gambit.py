"""The payoff matrix of a well-formed .efg or .nfg file, using nothing of blockgames."""

import re
from decimal import Decimal
from fractions import Fraction
from itertools import product


class Tokens:
    def __init__(self, text):
        self._left = re.findall(r'"(?:\\"|[^"])*+"|[{}]|[^\s{},"]+', text)[::-1]

    def take(self):
        return self._left.pop()

    def sees(self, mark):
        return bool(self._left) and self._left[-1].startswith(mark)

    def skip_text(self):
        if self.sees('"'):
            self.take()

    def group(self):
        """What is in the braces that come next, if any do."""
        if not self.sees("{"):
            return None
        self.take()
        items = []
        while not self.sees("}"):
            items.append(self.group() if self.sees("{") else self.take())
        self.take()
        return items

    def rest(self):
        return self._left[::-1]


def number(word):
    top, _, bottom = word.partition("/")
    return Fraction(Decimal(top)) / Fraction(Decimal(bottom or 1))


def matrix_of(text, payee=0):
    """The payoffs of one player."""
    tokens = Tokens(text)
    kind, *_ = (tokens.take() for _ in range(4))
    tokens.group()
    return (_of_tree if kind.upper() == "EFG" else _of_table)(tokens, payee)


def _of_table(tokens, payee):
    height, _ = (len(own) if isinstance(own, list) else int(own) for own in tokens.group())
    tokens.skip_text()
    outcomes = tokens.group()
    if outcomes is None:
        cells = list(map(number, tokens.rest()[payee::2]))
    else:
        cells = [int(at) and number(outcomes[int(at) - 1][payee - 2]) for at in tokens.rest()]
    return [cells[row::height] for row in range(height)]


def _of_tree(tokens, payee):
    tokens.skip_text()
    sets, outcomes, leaves = ({}, {}, {}), {0: 0}, []

    def read_node(chance, paid, moves):
        kind = tokens.take().lower()
        tokens.skip_text()
        if kind != "t":
            player, where = int(tokens.take()) if kind == "p" else 0, int(tokens.take())
            tokens.skip_text()
            actions = sets[player].setdefault(where, tokens.group())
        outcome = int(tokens.take())
        tokens.skip_text()
        if payoffs := tokens.group():
            outcomes[outcome] = number(payoffs[payee])
        paid += outcomes[outcome]
        if kind == "t":
            leaves.append((chance * paid, moves))
        elif kind == "c":
            for share in actions[1::2]:
                read_node(chance * number(share), paid, moves)
        else:
            for action in range(len(actions)):
                read_node(chance, paid, moves | {(player, where, action)})

    def pure_strategies(player):
        choices = [
            [(player, where, action) for action in range(len(actions))]
            for where, actions in sets[player].items()
        ]
        return list(map(set, product(*choices)))

    read_node(Fraction(1), 0, set())
    return [
        [
            sum(paid for paid, moves in leaves if moves <= own | other)
            for other in pure_strategies(2)
        ]
        for own in pure_strategies(1)
    ]
