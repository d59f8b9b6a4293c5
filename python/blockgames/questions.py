"""A released import path. These names are in `blockgames.games.questions`."""

from blockgames.games.questions import dominance, expected_payoff, solve

__all__ = ["dominance", "expected_payoff", "solve"]
