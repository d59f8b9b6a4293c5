"""The Chinese tile games, in which each player sets four tiles as a high duo and a low duo."""

from blockgames.tiles.game import Reduction
from blockgames.tiles.paigow.audits import Audit, Evaluation, Leak
from blockgames.tiles.paigow.game import WAYS, PaiGow, built_in_name
from blockgames.tiles.paigow.simulation import Sampled, TableResult
from blockgames.tiles.paigow.ways import Way
from blockgames.tiles.paikau import PaiKau
from blockgames.tiles.setting import Setting
from blockgames.tiles.solution import Advice, Chances, TileSolution
from blockgames.tiles.trainer import write_trainer

__all__ = [
    "WAYS",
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
    "built_in_name",
    "write_trainer",
]
