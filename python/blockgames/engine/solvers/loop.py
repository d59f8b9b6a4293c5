"""The second stage: solve with a few actions, and admit those that would do better.

This is the double oracle method of McMahan, Gordon and Blum (2003). What the actions are, and how
a restricted game is solved and answered, is up to each `Restriction`.
"""

from collections.abc import Callable
from typing import Protocol, TypeAlias, TypeVar

from blockgames.engine.model.arrays import Floats
from blockgames.progress import OnProgress, report

Answer = TypeVar("Answer")
OnPlans: TypeAlias = Callable[[tuple[Floats, Floats]], object]
"""A function that is shown each pair of plans that the search reaches, in floats."""


def unheeded(plans: tuple[Floats, Floats]) -> None:
    """What is done with the plans on the way, when only the answer is wanted."""


class Restriction(Protocol[Answer]):
    """A problem in which only some actions have been admitted so far."""

    def solve(self) -> Answer:
        """Solve the problem with the admitted actions alone."""

    def admit(self, answer: Answer) -> bool:
        """Admit actions that gain against an answer, and say whether there were any."""


def restrict_and_admit(
    restriction: Restriction[Answer],
    progress: OnProgress = None,
    *,
    stage: str = "",
    most_rounds: int | None = None,
) -> Answer:
    """The first answer against which nothing gains, or else the answer of the last round."""
    rounds = 0
    while True:
        report(progress, stage, rounds)
        answer, rounds = restriction.solve(), rounds + 1
        if not restriction.admit(answer) or rounds == most_rounds:
            return answer
