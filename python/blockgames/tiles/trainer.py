"""A released import path. The trainer is in `blockgames.tiles.paigow.trainer`."""

from blockgames.tiles.paigow.trainer import write_trainer

__all__ = ["write_trainer"]
