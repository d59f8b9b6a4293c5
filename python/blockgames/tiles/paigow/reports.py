"""A report on a way, for both seats."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from blockgames import _native
from blockgames._support.files import FilePath
from blockgames._support.numbers import approximate
from blockgames.tiles.evaluation import Evaluation
from blockgames.tiles.paigow.audits import Audit
from blockgames.tiles.paigow.layout import is_best
from blockgames.tiles.paigow.pages import GLOSSARY, write_page
from blockgames.tiles.paigow.rules import PaiGowRules
from blockgames.tiles.paigow.ways import Way
from blockgames.tiles.setting import Setting

BEST_REPLY, COPY = "the best reply", "the same way"
_LEAKS_SHOWN = 10


@dataclass(frozen=True, repr=False, eq=False)
class Report:
    """A way's exact results and leaks, with the customer in each seat. He pays the commission."""

    game: PaiGowRules
    """The rules of the game."""
    way: Way
    """The way that is reported on."""
    own: bool
    """Whether the way is the customer's, and not the house's."""
    results: Mapping[str, Mapping[str, Evaluation]]
    """The customer's results by his seat, and then by the name of the way that meets this one."""
    audits: Mapping[str, Audit]
    """The way's audit, by the customer's seat."""

    def write_html(self, path: FilePath) -> None:
        """Write the report as one file that needs nothing else, and prints well."""
        write_page(
            path,
            "pages/report.html",
            self.game,
            report=self,
            listed=[] if self.way.rules else list(self._hands_to_list()),
            leaks_shown=_LEAKS_SHOWN,
            glossary=GLOSSARY,
            commission=f"{approximate(100 * self.game.commission)}%",
            version=_native.VERSION,
        )

    def __repr__(self) -> str:
        return f"<Report on {self.way.name}: {self.game.title}>"

    def _hands_to_list(self) -> Iterator[dict[Setting, Fraction]]:
        """The hands that the way does not set as the best low, from the best tiles down."""
        is_best_low = is_best(self.game.layout.low_first)
        for index in np.lexsort(np.sort(self.game.layout.tiles[:, 0]).T)[::-1].tolist():
            shares = self.way.at_index(index)
            if any(p and not is_best_low[index, at] for at, p in enumerate(shares.values())):
                yield {setting: share for setting, share in shares.items() if share}
