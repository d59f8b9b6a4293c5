"""Block games with so many actions that nothing may be kept, or written, for each of them."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from blockgames._native import Anchor
from blockgames.engine.model.arrays import Indices
from blockgames.engine.model.form import Plan
from blockgames.engine.model.sketch import Sketches
from blockgames.engine.results.file_format import SavedStrategy
from blockgames.engine.solvers.replies import Profile
from blockgames.progress import OnProgress


class Vast(ABC):
    """The ability of a block game to do for itself the steps that go through every action.

    The engine solves it among the hands in doubt, with the certificate of any large block game.
    """

    @abstractmethod
    def require_room_to_solve(self) -> None:
        """Raise at once if the machine lacks the memory."""

    @abstractmethod
    def sketches(self, progress: OnProgress) -> Iterator[Sketches]:
        """Better and better guesses at both players' plans. The first reports no progress."""

    @abstractmethod
    def anchor(self, choices: tuple[Indices, Indices], radius: int, progress: OnProgress) -> Anchor:
        """The anchor at these choices, which serves for subgames of at least this radius."""

    @abstractmethod
    def best_value(self, player: int, opposing: Plan, progress: OnProgress) -> Fraction:
        """What a player earns with his best reply to a plan."""

    @abstractmethod
    def pack(self, plan: Plan) -> dict[str, Any]:
        """A plan as compact JSON data."""

    @abstractmethod
    def unpack(self, saved: SavedStrategy) -> Plan:
        """The plan that `pack` gave. Raises unless it gives each hand a distribution."""

    def profile_of(self, plans: tuple[Plan, Plan], progress: OnProgress) -> Profile:
        """Two plans, with what each guarantees against every reply."""
        lower = -self.best_value(1, plans[0], progress)
        return Profile(plans, lower, self.best_value(0, plans[1], progress))
