"""Solve games exactly, and see why each answer holds.

>>> import blockgames as bg
>>> bg.solve(bg.PaiKau(pairs=5)).value
Fraction(-7, 75)
"""

from blockgames import _native
from blockgames.blocks import Block, Hand
from blockgames.errors import CertificateError, Error, InputError, SolverError, TooLargeError
from blockgames.progress import Progress
from blockgames.saved import Verification, load, verify
from blockgames.tiles import PaiKau
from blockgames.zerosum import Certificate, Game, Solution, Strategy, solve

__version__ = _native.VERSION

__all__ = [
    "Block",
    "Certificate",
    "CertificateError",
    "Error",
    "Game",
    "Hand",
    "InputError",
    "PaiKau",
    "Progress",
    "Solution",
    "SolverError",
    "Strategy",
    "TooLargeError",
    "Verification",
    "load",
    "solve",
    "verify",
]
