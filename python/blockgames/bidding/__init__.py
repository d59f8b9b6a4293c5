"""Bridge bidding systems: trees with shared subtrees, after Felienne Hermans, checked exactly.

>>> from blockgames import bidding
>>> bidding.System.load("tiny").bid("AQ72.K5.KJ84.K63").call
'1N'
"""

from blockgames.bidding.analysis.auctions import BidDeal, bid_deals
from blockgames.bidding.analysis.cases import Case, run_cases
from blockgames.bidding.analysis.checking import Check, Finding, check
from blockgames.bidding.analysis.dealing import Boards, deal, rotated_boards
from blockgames.bidding.analysis.explanation import Explanation, Meaning, NextCall, explain
from blockgames.bidding.analysis.practice import Question, questions
from blockgames.bidding.analysis.reviewing import Departure, Review, review
from blockgames.bidding.builder import SystemBuilder
from blockgames.bidding.documents.bml.exporting import to_bml
from blockgames.bidding.documents.bml.importing import Imported, import_bml
from blockgames.bidding.handsets import Deals, HandSet
from blockgames.bidding.language.rules import Line, Rule
from blockgames.bidding.matches.comparing import compare
from blockgames.bidding.matches.outcomes import Outcome
from blockgames.bidding.matches.results import ComparedBoard, Comparison, Swing
from blockgames.bidding.matches.table.comparing import compare_with_table
from blockgames.bidding.matches.table.decisions import Decision
from blockgames.bidding.matches.table.results import (
    KindTotal,
    RuleTotal,
    TableBoard,
    TableComparison,
)
from blockgames.bidding.notes import write_notes  # This makes `bidding.notes` an attribute too.
from blockgames.bidding.system import Bid, System, hands
from blockgames.bidding.words.senses import Sense

__all__ = [
    "Bid",
    "BidDeal",
    "Boards",
    "Case",
    "Check",
    "ComparedBoard",
    "Comparison",
    "Deals",
    "Decision",
    "Departure",
    "Explanation",
    "Finding",
    "HandSet",
    "Imported",
    "KindTotal",
    "Line",
    "Meaning",
    "NextCall",
    "Outcome",
    "Question",
    "Review",
    "Rule",
    "RuleTotal",
    "Sense",
    "Swing",
    "System",
    "SystemBuilder",
    "TableBoard",
    "TableComparison",
    "bid_deals",
    "check",
    "compare",
    "compare_with_table",
    "deal",
    "explain",
    "hands",
    "import_bml",
    "questions",
    "review",
    "rotated_boards",
    "run_cases",
    "to_bml",
    "write_notes",
]
