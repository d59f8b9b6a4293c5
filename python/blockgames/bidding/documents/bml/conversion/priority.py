"""Puts a table's rules in an order of priority, which the rows of BML do not have."""

from dataclasses import dataclass, field
from functools import cached_property

from blockgames.bidding.documents.bml.conversion.profiles import Profiles, hands_in, meeting
from blockgames.bidding.documents.bml.descriptions.reading import Description
from blockgames.bidding.documents.bml.markup.scopes import Boards
from blockgames.bridge.auction import CALLS


@dataclass(eq=False)
class Candidate:
    """A call with one meaning, on its way to being a rule."""

    call: int
    description: Description
    boards: Boards
    order: int
    is_finished: bool
    yields_to: list["Candidate"] = field(default_factory=list)
    """The finished rules that share hands with this one, and take them."""
    remark: str = ""

    @cached_property
    def fits(self) -> Profiles:
        """The hands that meet the candidate's condition."""
        return meeting(self.description.draft.conditions)

    def shows(self) -> Profiles:
        """The hands that are left to the candidate once its rivals have taken theirs."""
        left = self.fits
        for rival in self.yields_to:
            left = left & ~rival.fits
        return left


def prioritised(candidates: list[Candidate], earlier: tuple[Candidate, ...]) -> list[Candidate]:
    """The candidates in order, but of two finished rules that share hands the narrower first.

    A rule that is left no hand, by the others or by the player's `earlier` calls, is unfinished:
    something about it is not in its text.
    """
    if finished := [candidate for candidate in candidates if candidate.is_finished]:
        finished.sort(key=lambda rule: (hands_in(rule.fits), -rule.call))
        possible = _possible_after(earlier)
        for rule in finished:
            _settle(rule, finished, possible)
    ordered: dict[Candidate, None] = {}

    def add(rule: Candidate) -> None:
        if rule not in ordered:
            for rival in rule.yields_to:
                add(rival)
            ordered[rule] = None

    for candidate in candidates:
        add(candidate)
    return list(ordered)


def _settle(rule: Candidate, by_width: list[Candidate], possible: Profiles) -> None:
    rivals = [
        other
        for other in by_width
        if other.boards & rule.boards and (other.fits & rule.fits & possible).any()
    ]
    if twins := [o for o in rivals if o is not rule and (o.fits == rule.fits).all()]:
        rule.is_finished, rule.remark = False, f"The same hands as {_calls(twins)}."
        return
    narrower = by_width[: by_width.index(rule)]
    rule.yields_to = [other for other in rivals if other.is_finished and other in narrower]
    if not (rule.shows() & possible).any():
        rule.is_finished, rule.remark, rule.yields_to = False, "No hand is left for it.", []
    elif rule.yields_to:
        rule.remark = f"Yields to {_calls(rule.yields_to)}."


def _possible_after(earlier: tuple[Candidate, ...]) -> Profiles:
    """The hands that earlier calls leave. As in bidding, a contradictory draft says nothing."""
    possible = meeting(())
    for rule in earlier:
        if (narrower := possible & rule.shows()).any():
            possible = narrower
    return possible


def _calls(rules: list[Candidate]) -> str:
    return ", ".join(dict.fromkeys(CALLS[rule.call] for rule in rules))
