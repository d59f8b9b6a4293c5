"""The mean gain on some boards, with its interval."""

from collections.abc import Sequence

from blockgames import duplicate


def mean_gain(gains: Sequence[tuple[int, int]], confidence: float) -> duplicate.Estimate:
    """The mean of some IMPs, each given after the number of its deal.

    They are fitted as a duplicate event in which a second player sets the datum. Only the deals are
    taken to be independent, and not the gains on one deal.
    """
    if len({gain for _, gain in gains}) == 1:  # No spread has been seen.
        return duplicate.Estimate(float(gains[0][1]), None, None, None)
    games = [(deal, "first", "they", gain) for deal, gain in gains]
    games += [(deal, "second", "they", 0) for deal, _ in gains]
    return duplicate.fit(games, confidence=confidence, robust=True).difference("first", "second")
