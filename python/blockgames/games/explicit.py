"""The base of the games that can be written out as a tree."""

from abc import abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from blockgames._support.numbers import spell
from blockgames.engine import Enumerable, Exportable, Labels, Prunable, Savable, SavedStrategy
from blockgames.engine.model.form import SequenceForm
from blockgames.engine.model.game import Game, read_players
from blockgames.engine.results import walk
from blockgames.engine.results.certificate import Certificate, NashCertificate, guarantees_of
from blockgames.engine.results.solution import Solution
from blockgames.progress import OnProgress


class ExplicitGame(Game[Solution], Savable, Enumerable, Exportable, Prunable):
    """A game whose every payoff can be listed. It has every ability."""

    def _introduce(self, players: Sequence[str], title: str, total: Fraction | str) -> None:
        """`total` is the constant sum of the payoffs, or the words that show there to be none."""
        self._players, self._title = read_players(players), str(title)
        self._total, self.why_no_total = (None, total) if isinstance(total, str) else (total, "")

    def _describe_introduction(self) -> dict[str, Any]:
        total = None if self.total is None else spell(self.total)
        return {"title": self.title, "players": list(self.players), "total": total}

    @property
    def total(self) -> Fraction | None:
        """What the two players' payoffs add up to, or None if the game is not constant-sum."""
        return self._total

    @property
    def players(self) -> tuple[str, str]:
        """The players' names, the first player's first."""
        return self._players

    @property
    @abstractmethod
    def _labels(self) -> tuple[Labels, Labels]: ...

    @abstractmethod
    def _form_paying(self, player: int) -> SequenceForm:
        """The zero-sum game in which a player has his own payoffs."""

    def sequence_form(self) -> SequenceForm:
        return self._form_paying(0)

    def second_form(self) -> SequenceForm | None:
        return self._form_paying(1) if self.total is None else None

    def count_sets(self, player: int) -> int:
        return len(self._labels[player])

    def enumerate_guarantees(
        self, strategies: tuple[SavedStrategy, SavedStrategy], progress: OnProgress
    ) -> Certificate | None:
        earnings = self.enumerate_earnings(strategies, progress)
        return guarantees_of(earnings) if earnings else None

    def enumerate_earnings(
        self, strategies: tuple[SavedStrategy, SavedStrategy], progress: OnProgress
    ) -> NashCertificate | None:
        if self.count_leaves() > walk.MOST_LEAVES:
            return None
        return walk.earnings(self.nodes(), self.total, self._labels, strategies, progress)
