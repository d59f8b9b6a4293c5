"""The Chinese tile games, in which each player sets four tiles as a high duo and a low duo."""

from blockgames.tiles.analysis import Audit, Evaluation, Leak
from blockgames.tiles.game import Reduction
from blockgames.tiles.paigow import PaiGow
from blockgames.tiles.paikau import PaiKau
from blockgames.tiles.setting import Setting
from blockgames.tiles.solution import Advice, Chances, TileSolution
from blockgames.tiles.table import Sampled, TableResult
from blockgames.tiles.trainer import write_trainer
from blockgames.tiles.ways import Way

__all__ = [
    "Advice",
    "Audit",
    "Chances",
    "Evaluation",
    "Leak",
    "PaiGow",
    "PaiKau",
    "Reduction",
    "Sampled",
    "Setting",
    "TableResult",
    "TileSolution",
    "Way",
    "write_trainer",
]
