"""A partnership's regression cases: hands, auctions and the calls that they agree on."""

from dataclasses import dataclass

from blockgames._support.cells import read_table
from blockgames._support.files import FilePath, naming, read_text
from blockgames.bidding.system import Bid, System, as_system
from blockgames.bridge import Auction, Hand
from blockgames.errors import InputError

MOST_BYTES = 20 * 10**6

_NEEDED, _OPTIONAL = ("hand", "auction", "expected"), ("dealer", "vul", "group")
_VULNERABLE = ("vul", "vulnerable", "vulnerability")


@dataclass(frozen=True)
class Case:
    """One line of a file of cases, with what the system did."""

    line: int
    """The number of the case's line in the file."""
    group: str
    """The file's label for the case, which may be empty."""
    hand: Hand
    """The hand of the player to call."""
    auction: Auction
    """The calls so far."""
    expected: str
    """The call that the file asks for."""
    bid: Bid
    """What the system did with the hand."""

    @property
    def passed(self) -> bool:
        """Whether the system made the expected call."""
        return self.bid.call == self.expected


def run_cases(
    system: System | FilePath, path: FilePath, *, opponents: System | FilePath | None = None
) -> tuple[Case, ...]:
    """Bid each case of a table with the columns hand, auction and expected.

    The columns dealer, vul and group are read if they are there. The opponents' calls mean what
    they do in the system `opponents`, or else are natural.
    """
    system, text = as_system(system), read_text(path, most_bytes=MOST_BYTES)
    cases, theirs = [], None if opponents is None else as_system(opponents)
    with naming(path):
        for line, cells in read_table(text, path, _NEEDED, _OPTIONAL, free_text=["group"]).records:
            with naming(f"line {line}"):
                dealer = cells.get("dealer") or "N"
                vulnerable = next(filter(None, map(cells.get, _VULNERABLE)), "")
                auction = Auction(cells.get("auction", ""), dealer=dealer, vulnerable=vulnerable)
                hand, expected = (
                    Hand(cells.get("hand", "")),
                    auction.then(cells.get("expected", "")),
                )
                bid = system.bid(hand, auction, opponents=theirs)
            cases.append(Case(line, cells.get("group", ""), hand, auction, expected.calls[-1], bid))
        if not cases:
            raise InputError("there are no cases under the header")
    return tuple(cases)
