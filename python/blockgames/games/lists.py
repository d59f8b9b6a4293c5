"""Lists and arrays as users give them, checked for their shape."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from blockgames._support.numbers import exact, excerpt
from blockgames.engine.model.labels import require_distinct
from blockgames.errors import InputError


def listed(value: object, what: str, length: int | None = None) -> list[Any]:
    """A list, tuple or array as a list, of the given length if there is one."""
    if hasattr(value, "__array__"):
        array = value if isinstance(value, np.ma.MaskedArray) else np.asarray(value)
        # Narrow floats stay as they are, since widening them would add digits.
        is_narrow = array.ndim and array.dtype in (np.float16, np.float32)
        value = list(array) if is_narrow else array.tolist()
    if isinstance(value, str | bytes | Mapping | set | frozenset) or not isinstance(
        value, Iterable
    ):
        raise InputError(f"{what} should be a list, not {excerpt(repr(value))}")
    items = list(value)
    if length is not None and len(items) != length:
        raise InputError(f"{what} should have {length} entries, not {len(items)}")
    return items


def mapping_of(pairs: object, what: str) -> dict[Any, Any]:
    """A list of pairs as a dictionary, in which no key may be lost."""
    items = [listed(pair, f"an entry of {what}", 2) for pair in listed(pairs, what)]
    require_distinct([key for key, _ in items], f"entries of {what}")
    return dict(items)


def weight_of(label: object, written: object) -> Fraction:
    """The weight that a user gave to a hand or to a result of chance."""
    if (weight := exact(written, f"the weight of {label}")) < 0:
        raise InputError(f"the weight of {label} is negative")
    return weight


def require_unambiguous(given: object) -> None:
    """Refuse a pandas series where both a list and a mapping to weights would make sense."""
    if hasattr(given, "to_dict") and not isinstance(given, Mapping):
        raise InputError(
            f"a {type(given).__name__} could be a list or a table of weights; "
            "give its .tolist() or its .to_dict()"
        )
