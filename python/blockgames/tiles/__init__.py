"""The Chinese tile games, in which each player sets four tiles as a high duo and a low duo."""

from typing import TYPE_CHECKING

from blockgames._support.on_demand import on_demand
from blockgames.tiles.game import Reduction
from blockgames.tiles.paikau import PaiKau
from blockgames.tiles.setting import Setting
from blockgames.tiles.solution import Advice, Chances, TileEquilibrium, TileSolution

if TYPE_CHECKING:
    from blockgames.tiles.paigow.audits import Audit, Evaluation, Leak
    from blockgames.tiles.paigow.game import WAYS, PaiGow, built_in_name
    from blockgames.tiles.paigow.simulation import Sampled, TableResult
    from blockgames.tiles.paigow.ways import Way
    from blockgames.tiles.trainer import write_trainer
else:
    __getattr__, __dir__ = on_demand(
        __name__,
        {
            **dict.fromkeys(["Audit", "Evaluation", "Leak"], "paigow.audits"),
            **dict.fromkeys(["WAYS", "PaiGow", "built_in_name"], "paigow.game"),
            **dict.fromkeys(["Sampled", "TableResult"], "paigow.simulation"),
            "Way": "paigow.ways",
            **dict.fromkeys(["paigow", "trainer"]),
            "write_trainer": "trainer",
        },
    )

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
    "TileEquilibrium",
    "TileSolution",
    "Way",
    "built_in_name",
    "write_trainer",
]
