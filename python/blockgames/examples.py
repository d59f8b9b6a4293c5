"""Richard Cowan's two small block games."""

from blockgames.games.examples import mod3, odds_evens

__all__ = ["mod3", "odds_evens"]
