"""Users' hands and actions as JSON data, so that a saved solution has the keys that it had.

Numbers, texts and tuples of them come back as they were. Anything else comes back as its name.
"""

import math
import re
from collections.abc import Hashable
from fractions import Fraction

import numpy as np

from blockgames._support.numbers import exact, excerpt, spell
from blockgames.errors import InputError
from blockgames.games.hands import Hand, History

_LONGEST_NUMBER = 1_000


def encode(label: object) -> object:
    """The JSON data of a label."""
    data = _encode(label)
    return data if str(decode(data)) == str(label) else str(label)


def decode(data: object) -> Hashable:
    """The label that JSON data stands for."""
    match data:
        case None | bool() | int() | str():
            return data
        case list():
            return tuple(map(decode, data))
        case {"hand": list(cards)}:
            return Hand(map(decode, cards))
        case {"history": list(parts)}:
            return History(map(decode, parts))
        case {"fraction": str(text)} if len(text) < _LONGEST_NUMBER and "e" not in text.lower():
            return exact(text, "a name")
        case {"float": str(text)} if re.fullmatch(r"-?[0-9]+(\.[0-9]+)?(e[-+][0-9]+)?", text):
            return float(text)
    raise InputError(f"{excerpt(repr(data))} is not the name of a hand or an action")


def _encode(label: object) -> object:
    match label:
        case Hand():
            return {"hand": list(map(encode, label))}
        case History():
            return {"history": list(map(encode, label))}
        case tuple():
            return list(map(encode, label))
        case None | bool():
            return label
        case int() | np.integer():
            return int(label)
        case Fraction() if len(spell(label)) < _LONGEST_NUMBER:
            return {"fraction": spell(label)}
        case float() if math.isfinite(label):
            return {"float": str(label)}
    return str(label)
