"""The double-dummy tricks that a file lists, less those that are not plausible.

Many programs find only the contracts that make, or stop counting at some number, and write that
number for any lower one. Others list the seats in another order. Three laws show these up. In one
strain, the two sides' tricks as declarer add up to 13 or a little less, since the opening lead
seldom hurts. Top trumps always win. And tricks go roughly with high-card points.
"""

import re
from collections.abc import Mapping, Sequence
from itertools import product, takewhile
from statistics import fmean
from typing import TypeAlias

from blockgames._support.files import naming
from blockgames._support.numbers import excerpt
from blockgames.bridge.auction import STRAINS
from blockgames.bridge.cards import RANKS, SEATS, SUITS
from blockgames.bridge.hands import Hand
from blockgames.bridge.records.tags import Rows
from blockgames.bridge.records.values import read_tricks
from blockgames.bridge.scoring import Contract
from blockgames.errors import InputError

Table: TypeAlias = dict[tuple[str, str], int]
"""Declarer's tricks, by his seat and the strain."""

_MISFIT, _SHARE_OF_MISFITS = "does not fit the deal", 0.2
_TRICKS, _TO_MAKE = 13, 7
# If at least so many contracts fail, all with the same tricks, that number is a filler.
_ENTRIES_OF_A_FILLER = 4
# The bounds on both sides' tricks in one strain. Only in notrump can the lead be worth more.
_LEAST_WITH_TRUMPS, _MOST = 8, 14
# Over all the strains, a high-card point is worth about so many tricks, give or take so many.
_TRICKS_A_POINT, _FURTHEST_FROM_POINTS = 0.41, 3.5
_OPPONENTS = {"N": "EW", "S": "EW", "E": "NS", "W": "NS"}


def packed_table(text: str) -> Table:
    """`DoubleDummyTricks`: a hexadecimal digit for each declarer and strain, or F if unknown."""
    if not re.fullmatch("[0-9A-DF]{20}", text.upper()):
        raise InputError(f"{excerpt(text)!r} is not 20 numbers of tricks, from 0 to D")
    digits = zip(product("NSEW", STRAINS[::-1]), text.upper(), strict=True)
    return {key: int(digit, 16) for key, digit in digits if digit != "F"}


def listed_table(rows: Rows) -> Table:
    """`OptimumResultTable`: a row for each declarer and strain."""
    table = {}
    for line, row in rows:
        if row.keys() >= {"declarer", "denomination", "result"}:
            with naming(f"line {line}"):
                contract = Contract("1" + row["denomination"], row["declarer"])
                table[contract.declarer, contract.strain] = read_tricks(row["result"])
    return table


def trusted(
    tables: Sequence[Table], hands: Sequence[Mapping[str, Hand]]
) -> list[tuple[Table, str]]:
    """For each of a file's tables, the entries that can be trusted, and any doubt about the rest.

    One program wrote them all, so what some tables show up is held against the others.
    """
    given = [table for table in tables if table]
    least = min((min(table.values()) for table in given), default=0)
    is_floor = least > 0 and any(_most_with(least, table) > _TRICKS for table in given)
    judged = [
        _plausible(table, own, least if is_floor else None) if table else ({}, "")
        for table, own in zip(tables, hands, strict=True)
    ]
    misfits = sum(doubt == _MISFIT for _, doubt in judged)
    if misfits > 1 and misfits >= _SHARE_OF_MISFITS * len(given):
        doubt = "is one of many in the file that do not fit their deals"
        return [({}, doubt if table else "") for table in tables]
    return judged


def _plausible(table: Table, hands: Mapping[str, Hand], floor: int | None) -> tuple[Table, str]:
    failing = [count for count in table.values() if count < _TO_MAKE]
    least, doubt = min(table.values(), default=0), ""
    if failing and max(failing) <= 1:
        least, doubt = 1, "lists only the contracts that make"
    elif (
        least == floor
        or (len(failing) >= _ENTRIES_OF_A_FILLER and max(failing) == least)
        or _most_with(least, table) > _MOST
    ):
        doubt = f"stops at {least}, which may stand for fewer tricks"
    kept = {key: count for key, count in table.items() if count > least} if doubt else table
    if not all(_is_possible(key, kept, hands) for key in kept) or _defies_the_points(kept, hands):
        return {}, _MISFIT
    return kept, doubt


def _totals(key: tuple[str, str], table: Table) -> list[int]:
    """An entry, added to that of each opponent in the same strain."""
    seat, strain = key
    return [
        table[key] + table[other, strain] for other in _OPPONENTS[seat] if (other, strain) in table
    ]


def _most_with(count: int, table: Table) -> int:
    """The highest total that any entry of so many tricks is part of."""
    keys = (key for key in table if table[key] == count)
    return max((total for key in keys for total in _totals(key, table)), default=0)


def _is_possible(key: tuple[str, str], table: Table, hands: Mapping[str, Hand]) -> bool:
    seat, strain = key
    least = _LEAST_WITH_TRUMPS if strain in SUITS else 0
    if not all(least <= total <= _MOST for total in _totals(key, table)):
        return False
    for holder, hand in hands.items() if strain in SUITS else ():
        trumps = zip(hand.suits[::-1][SUITS.index(strain)], RANKS[::-1], strict=False)
        sure = len(list(takewhile(lambda ranks: ranks[0] == ranks[1], trumps)))
        if sure > (_TRICKS - table[key] if holder in _OPPONENTS[seat] else table[key]):
            return False
    return True


def _defies_the_points(table: Table, hands: Mapping[str, Hand]) -> bool:
    if len(table) < len(SEATS) * len(STRAINS) or len(hands) < len(SEATS):
        return False
    lead = fmean(count if seat in "NS" else -count for (seat, _), count in table.items())
    surplus = hands["N"].hcp + hands["S"].hcp - 20
    return abs(lead - _TRICKS_A_POINT * surplus) > _FURTHEST_FROM_POINTS
