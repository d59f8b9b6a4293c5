"""Which call ended a system's auction, and so answers for the board."""

from dataclasses import dataclass

from blockgames.bidding.language.rules import Rule
from blockgames.bidding.matches.outcomes import Outcome
from blockgames.bidding.matches.table.kinds import kind_of, stops_short
from blockgames.bidding.system import System
from blockgames.bridge import Auction, Deal, Hand
from blockgames.bridge.cards import SEATS


@dataclass(frozen=True)
class Decision:
    """The call that ended a system's auction: the side's last bid, or the pass after it.

    It is the pass if that was off-system. It is also the pass if the player had a rule for some
    other call, and the side stopped short of the table's kind of contract or let the opponents
    play. Where the side never bid, it is the first pass of the hand with more points.
    """

    auction: Auction
    """The calls before the deciding one."""
    hand: Hand
    """The hand of the player who made the call."""
    call: str
    """The deciding call, such as `3N` or `Pass`."""
    rule: Rule | None
    """The rule that made the call. None for an off-system pass."""
    last_bid: Rule | None
    """If the call is a pass, the rule of the side's last bid or double, if it made one."""
    off_system: str | None
    """Why the player had no rule, if he passed for want of one."""


def decision_in(
    ours: Outcome, table: Auction, deal: Deal, side: str, *, system: System, opponents: System
) -> Decision:
    """The deciding call of the side that played `system`, against the auction at the `table`."""
    auction, calls = ours.auction, ours.auction.calls

    def hand_at(at: int) -> Hand:
        return deal[SEATS.index(auction.seat_of(at))]

    def made_at(at: int, last_bid: Rule | None = None) -> Decision:
        bid = system.bid(hand_at(at), auction.before(at), opponents=opponents)
        return Decision(
            auction.before(at), hand_at(at), calls[at], bid.rule, last_bid, bid.off_system
        )

    turns = [at for at in range(len(calls)) if auction.seat_of(at) in side]
    last = max((at for at in turns if calls[at] != "Pass"), default=None)
    last_bid = None if last is None else made_at(last)
    passes = [at for at in turns if last is None or at > last]
    if strays := [at for at in passes if at in ours.off_system_passes]:
        return made_at(strays[0], last_bid.rule if last_bid else None)
    if last_bid is None:
        return made_at(max(passes, key=lambda at: hand_at(at).hcp))
    has_sold_out = kind_of(auction, side) == "defence" and last_bid.call != "X"
    if has_sold_out or stops_short(auction, table, side):
        # After a sign-off partner can only pass, so there is nothing to mend in his rule.
        for at in passes:
            rules = system.rules(auction.before(at), opponents=opponents)
            if any(rule.call != "Pass" and not rule.unfinished for rule in rules):
                return made_at(at, last_bid.rule)
    return last_bid
