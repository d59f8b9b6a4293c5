"""An auction with its double-dummy score, and how files show it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from blockgames.bidding.language.rulebook import PlayedAuction
from blockgames.bridge import Auction, Board, Contract, Deal, imps
from blockgames.bridge.auction import contract_parts
from blockgames.bridge.double_dummy import Tricks

OUTCOME_COLUMNS = "auction", "contract", "tricks", "score", "seats_off_system"


@dataclass(frozen=True)
class Outcome:
    """The auction at one table, with its score double dummy."""

    auction: Auction
    """The whole auction at the table."""
    off_system_passes: tuple[int, ...]
    """The places in the auction at which a player of either side passed for want of a rule."""
    tricks: int | None
    """Declarer's double-dummy tricks. None with no declarer, or if nothing depended on them."""
    score: int | None
    """The score to North-South. None if the tricks are not known."""


def contract_of(auction: Auction) -> Contract | None:
    """The contract of an auction that is over, or None if it was passed out."""
    bid, declarer = contract_parts(auction)
    return Contract(bid, declarer) if declarer else None


def deciding_entries(auctions: Sequence[Auction]) -> set[tuple[str, str]]:
    """The declarers and strains that settle a board. One contract ties, whatever it makes."""
    contracts = set(map(contract_of, auctions))
    return {(c.declarer, c.strain) for c in contracts if c and len(contracts) > 1}


def outcome_of(played: PlayedAuction, known: Tricks) -> Outcome:
    """An auction's outcome, which has a score if its tricks are among those `known`."""
    auction, tricks, score = played.auction, None, None
    if (contract := contract_of(auction)) is None:
        score = 0
    elif (tricks := known.get((contract.declarer, contract.strain))) is not None:
        score = contract.score(tricks, auction.vulnerable)
    return Outcome(auction, tuple(played.off_system_passes), tricks, score)


def imps_between(one: Outcome, other: Outcome) -> int:
    """What North-South gain by one outcome over the other. Only a tie is left without scores."""
    return 0 if one.score is None or other.score is None else imps(one.score - other.score)


def has_strayed(side: str, outcome: Outcome) -> bool:
    """Whether a player of this side passed for want of a rule."""
    return any(outcome.auction.seat_of(at) in side for at in outcome.off_system_passes)


def outcome_cells(outcome: Outcome) -> list[object]:
    """An outcome's cells under `OUTCOME_COLUMNS`."""
    auction = outcome.auction
    seats = "".join(dict.fromkeys(map(auction.seat_of, outcome.off_system_passes)))
    return [str(auction), auction.contract, outcome.tricks, outcome.score, seats]


def pbn_room(deal: Deal, outcome: Outcome, tags: Mapping[str, str]) -> Board:
    """An outcome as a PBN record, with its result after the given tags."""
    result = {} if outcome.tricks is None else {"Result": str(outcome.tricks)}
    result |= {} if outcome.score is None else {"Score": f"NS {outcome.score}"}
    return Board(deal, outcome.auction, {**tags, **result})
