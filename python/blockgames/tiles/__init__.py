"""The Chinese tile games, in which each player sets four tiles as a high duo and a low duo."""

from blockgames.tiles.game import Reduction
from blockgames.tiles.paikau import PaiKau
from blockgames.tiles.setting import Setting
from blockgames.tiles.solution import Advice, Chances, TileSolution

__all__ = ["Advice", "Chances", "PaiKau", "Reduction", "Setting", "TileSolution"]
