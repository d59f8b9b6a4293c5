"""The examples in the pages of the manual."""

import re
from pathlib import Path
from types import ModuleType

ROOT = Path(__file__).parent.parent


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE
    )


def imported(name, source):
    """A module that a page lists in full."""
    module = ModuleType(name)
    exec(source, vars(module))
    return module
