"""A released import path. These names are in `blockgames.engine.results.verification`."""

from blockgames.engine.results.verification import Verification, load, verify

__all__ = ["Verification", "load", "verify"]
