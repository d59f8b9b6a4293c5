"""Bridge bidding systems: trees with shared subtrees, after Felienne Hermans, checked exactly.

>>> from blockgames import bidding
>>> bidding.System.load("tiny").bid("AQ72.K5.KJ84.K63").call
'1N'
"""

from blockgames.bidding.bml.importing import Imported, import_bml
from blockgames.bidding.bml.writing import to_bml
from blockgames.bidding.builder import SystemBuilder
from blockgames.bidding.cases import Case, run_cases
from blockgames.bidding.checking import Check, Finding, check
from blockgames.bidding.comparison import compare
from blockgames.bidding.compiler import Line
from blockgames.bidding.dealing import BidDeal, bid_deals, deal
from blockgames.bidding.explanation import Explanation, Meaning, NextCall, explain
from blockgames.bidding.handsets import Deals, HandSet
from blockgames.bidding.match import ComparedBoard, Comparison, Outcome, Swing
from blockgames.bidding.notes import write_notes
from blockgames.bidding.practice import Question, questions
from blockgames.bidding.reviewing import Departure, Review, review
from blockgames.bidding.system import Bid, Rule, System, hands

__all__ = [
    "Bid",
    "BidDeal",
    "Case",
    "Check",
    "ComparedBoard",
    "Comparison",
    "Deals",
    "Departure",
    "Explanation",
    "Finding",
    "HandSet",
    "Imported",
    "Line",
    "Meaning",
    "NextCall",
    "Outcome",
    "Question",
    "Review",
    "Rule",
    "Swing",
    "System",
    "SystemBuilder",
    "bid_deals",
    "check",
    "compare",
    "deal",
    "explain",
    "hands",
    "import_bml",
    "questions",
    "review",
    "run_cases",
    "to_bml",
    "write_notes",
]
