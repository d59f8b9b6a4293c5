"""Pai Gow as a showdown of dominoes, which is all that a way of setting hands needs to know."""

from functools import cached_property

from blockgames.tiles.game import TileGame
from blockgames.tiles.paigow.dominoes import Dominoes
from blockgames.tiles.paigow.hands import Duo, PaiGowHand
from blockgames.tiles.paigow.layout import Layout
from blockgames.tiles.solution import TileEquilibrium, TileSolution


class PaiGowRules(TileGame[TileSolution]):
    """The tiles of Pai Gow and their ranking. `PaiGow` adds what can be asked about ways."""

    solution_type, equilibrium_type = TileSolution, TileEquilibrium
    _hand_types = PaiGowHand, Duo
    dominoes: Dominoes
    """The game's tile set. A way serves in every game whose hands it has."""

    @cached_property
    def layout(self) -> Layout:
        """Every hand's settings as arrays, on which rules are tested."""
        return Layout(self.dominoes, self.labels)

    @property
    def title(self) -> str:
        """The game, its commission and any seen tiles, in words."""
        seen = " ".join(self.dominoes.tiles[kind] for kind in self.dominoes.gone)
        return super().title + f", with {seen} seen" * bool(seen)

    @property
    def _tile_set(self) -> Dominoes:
        return self.dominoes

    @property
    def _name(self) -> str:
        return "Pai Gow with the Gee Joon split" if self.dominoes.split_gee_joon else "Pai Gow"
