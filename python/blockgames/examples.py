"""Games from the literature, ready to solve. Their source is short enough to learn from."""

from blockgames.games.examples.cowan import mod3, odds_evens
from blockgames.games.examples.gambling import chemin_de_fer, le_her
from blockgames.games.examples.holdem import river
from blockgames.games.examples.parlour import goofspiel, liars_dice
from blockgames.games.examples.poker import kuhn, leduc, von_neumann

__all__ = [
    "chemin_de_fer",
    "goofspiel",
    "kuhn",
    "le_her",
    "leduc",
    "liars_dice",
    "mod3",
    "odds_evens",
    "river",
    "von_neumann",
]
