"""Game files: Gambit's .efg and .nfg, and payoff matrices as CSV."""

from blockgames.gamefiles.efg import write_efg
from blockgames.gamefiles.reading import read_game

__all__ = ["read_game", "write_efg"]
