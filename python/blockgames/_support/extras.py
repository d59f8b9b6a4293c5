"""The packages that a base install leaves out."""

import sys
from importlib.util import find_spec

from blockgames.errors import InputError

_PACKAGES = {
    "bridge": "endplay",
    "cluster": "distributed",
    "frames": "pandas",
    "openspiel": "open_spiel",
    "plot": "matplotlib",
}


def require_extra(extra: str, purpose: str) -> None:
    """Say how to install an extra, if it is missing."""
    if find_spec(package := _PACKAGES[extra]) is None:
        note = "; it has no build for Python 3.14 or later" * (
            package == "endplay" and sys.version_info >= (3, 14)
        )
        raise InputError(
            f"{purpose} needs {package}; install it with: pip install {package} "
            f'(or, in the folder of blockgames, pip install ".[{extra}]"){note}'
        )
