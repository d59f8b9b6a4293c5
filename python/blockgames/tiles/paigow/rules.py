"""Pai Gow as a showdown of dominoes, which is all that a way of setting hands needs to know."""

from functools import cached_property

from blockgames.tiles.game import TileGame
from blockgames.tiles.paigow.dominoes import Dominoes
from blockgames.tiles.solution import TileEquilibrium, TileSolution


class PaiGowRules(TileGame[TileSolution]):
    """The tiles of Pai Gow and their ranking. `PaiGow` adds what can be asked about ways."""

    solution_type, equilibrium_type = TileSolution, TileEquilibrium
    split_gee_joon: bool

    @cached_property
    def dominoes(self) -> Dominoes:
        """The game's tile set. Games that have equal sets can share their ways."""
        return Dominoes(self.split_gee_joon)

    @property
    def _tile_set(self) -> Dominoes:
        return self.dominoes

    @property
    def _name(self) -> str:
        return "Pai Gow with the Gee Joon split" if self.split_gee_joon else "Pai Gow"
