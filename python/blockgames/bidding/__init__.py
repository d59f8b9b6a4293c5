"""Bridge bidding systems: trees with shared subtrees, after Felienne Hermans, checked exactly.

>>> from blockgames import bidding
>>> bidding.System.load("tiny").bid("AQ72.K5.KJ84.K63").call
'1N'
"""

from blockgames.bidding.builder import SystemBuilder
from blockgames.bidding.cases import Case, run_cases
from blockgames.bidding.checking import Check, Finding, check
from blockgames.bidding.compiler import Line
from blockgames.bidding.dealing import BidDeal, bid_deals, deal
from blockgames.bidding.explanation import Explanation, Meaning, NextCall, explain
from blockgames.bidding.handsets import Deals, HandSet
from blockgames.bidding.practice import Question, questions
from blockgames.bidding.system import Bid, Rule, System, hands

__all__ = [
    "Bid",
    "BidDeal",
    "Case",
    "Check",
    "Deals",
    "Explanation",
    "Finding",
    "HandSet",
    "Line",
    "Meaning",
    "NextCall",
    "Question",
    "Rule",
    "System",
    "SystemBuilder",
    "bid_deals",
    "check",
    "deal",
    "explain",
    "hands",
    "questions",
    "run_cases",
]
