"""The Chinese tile games, in which each player sets four tiles as a high duo and a low duo."""

from typing import TYPE_CHECKING

from blockgames._support.on_demand import on_demand
from blockgames.tiles.game import Reduction
from blockgames.tiles.paikau import PaiKau
from blockgames.tiles.setting import Setting
from blockgames.tiles.solution import Advice, Chances, TileEquilibrium, TileSolution

if TYPE_CHECKING:
    from blockgames.tiles.evaluation import Evaluation
    from blockgames.tiles.paigow.audits import Audit, Change, Leak
    from blockgames.tiles.paigow.cards import Card
    from blockgames.tiles.paigow.differences import Diff, Difference
    from blockgames.tiles.paigow.game import WAYS, PaiGow, built_in_name
    from blockgames.tiles.paigow.hands import Duo, PaiGowHand, worth_of
    from blockgames.tiles.paigow.reports import Report
    from blockgames.tiles.paigow.simulation import Sampled, TableResult
    from blockgames.tiles.paigow.ways import Rule, Way
    from blockgames.tiles.trainer import write_trainer
else:
    __getattr__, __dir__ = on_demand(
        __name__,
        {
            **dict.fromkeys(["Audit", "Change", "Leak"], "paigow.audits"),
            "Card": "paigow.cards",
            **dict.fromkeys(["Diff", "Difference"], "paigow.differences"),
            "Evaluation": "evaluation",
            **dict.fromkeys(["Duo", "PaiGowHand", "worth_of"], "paigow.hands"),
            "Report": "paigow.reports",
            **dict.fromkeys(["WAYS", "PaiGow", "built_in_name"], "paigow.game"),
            **dict.fromkeys(["Sampled", "TableResult"], "paigow.simulation"),
            **dict.fromkeys(["Rule", "Way"], "paigow.ways"),
            **dict.fromkeys(["paigow", "trainer"]),
            "write_trainer": "trainer",
        },
    )

__all__ = [
    "WAYS",
    "Advice",
    "Audit",
    "Card",
    "Chances",
    "Change",
    "Diff",
    "Difference",
    "Duo",
    "Evaluation",
    "Leak",
    "PaiGow",
    "PaiGowHand",
    "PaiKau",
    "Reduction",
    "Report",
    "Rule",
    "Sampled",
    "Setting",
    "TableResult",
    "TileEquilibrium",
    "TileSolution",
    "Way",
    "built_in_name",
    "worth_of",
    "write_trainer",
]
