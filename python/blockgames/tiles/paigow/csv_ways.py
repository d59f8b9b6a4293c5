"""Reads a way of setting hands from CSV."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from pathlib import Path

from blockgames._support.cell_numbers import NumberReader
from blockgames._support.cells import read_table
from blockgames._support.files import FilePath, naming, read_text
from blockgames._support.numbers import excerpt
from blockgames.engine.model.plans import ALWAYS, NEVER, distribution_fault, plan_from
from blockgames.errors import InputError, TooLargeError
from blockgames.tiles.paigow.rules import PaiGowRules
from blockgames.tiles.paigow.ways import Way, setting_with
from blockgames.tiles.setting import describe_shortage

MOST_BYTES = 10 * 10**6
MOST_ROWS_A_HAND = 20
_FAULTS_SHOWN = 8
_COLUMNS = ("high", "low", "probability", "seat")
_LIKE_PROBABILITY = re.compile(r"p|prob.*|freq.*|weight|share|chance")
_NOT_CSV = {
    ".json": "a saved solution is not a way; name the way equilibrium, or solve with --output "
    "FILE.csv and give that file",
    **dict.fromkeys((".ods", ".xls", ".xlsx"), "save the sheet as CSV, and give that file"),
}


def read_csv_way(game: PaiGowRules, path: FilePath) -> Way:
    """Read the columns `high`, `low` and, if it is there, `probability`.

    A file that has a `seat` column, as a solution's CSV does, gives the way of the game's seat.
    """
    if advice := _NOT_CSV.get(Path(path).suffix.lower()):
        raise InputError(f"{path}: {advice}")
    text = read_text(path, most_bytes=MOST_BYTES)
    with naming(path):
        table = read_table(text, path, _COLUMNS[:2], _COLUMNS[2:])
        records, separator = _of_seat(list(table.records), game.seat), table.separator
        written = [cells.get("probability", "") for _, cells in records]
        # A probability has no thousands, so any mark in it is the decimal one.
        number = NumberReader(written, separator, "," if "," in "".join(written) else ".")
        labels = game.labels
        shares = [[NEVER] * len(labels.actions(index)) for index in range(len(labels))]
        lines: list[list[int]] = [[] for _ in shares]
        faults = []
        for line, cells in records:
            try:
                settings = _locate(game, cells.get("high", ""), cells.get("low", ""))
                share = (
                    Fraction(number(cells["probability"])) if cells.get("probability") else ALWAYS
                )
                if share < 0:
                    raise InputError("the probability is negative")
            except InputError as error:
                faults.append(f"line {line}: {error}")
                continue
            for hand, setting in settings.items():
                lines[hand].append(line)
                shares[hand][setting] += share
                if len(lines[hand]) > MOST_ROWS_A_HAND:
                    raise TooLargeError(
                        f"line {line}: more than {MOST_ROWS_A_HAND} rows set the hand "
                        f"{labels.information_set(hand)}"
                    )
        _refuse(faults)

        for index, (distribution, given) in enumerate(zip(shares, lines, strict=True)):
            hand_name = labels.information_set(index)
            if not given:
                faults.append(f"no row sets the hand {hand_name}")
            elif fault := distribution_fault(distribution):
                where = (
                    f"line{'s' if given[1:] else ''} {', '.join(map(str, given[:_FAULTS_SHOWN]))}"
                )
                if given[1:] and sum(distribution) == len(given):
                    times = f"{len(given)} times" if given[2:] else "twice"
                    faults.append(f"{where}: the hand {hand_name} is set {times}")
                else:
                    faults.append(f"{where}: for {hand_name} {fault}")
        _refuse(sorted(faults, key=lambda fault: fault.startswith("no row")), _hint(records))
    return Way(game, plan_from(game.labels.settings.space, shares), Path(path).name)


def _of_seat(
    records: list[tuple[int, dict[str, str]]], seat: str
) -> list[tuple[int, dict[str, str]]]:
    """All the rows, unless they are those of both seats."""
    seats = {cells.get("seat", "").lower() for _, cells in records}
    if seats == {"player", "banker"}:
        return [(line, cells) for line, cells in records if cells["seat"].lower() == seat]
    return records


def _locate(game: PaiGowRules, high: str, low: str) -> dict[int, int]:
    """The setting of each hand that a row sets.

    With the Gee Joon split, `GJ` sets two hands. A row that needs a seen tile sets none.
    """
    dominoes = game.dominoes.whole
    names = dominoes.split(high), dominoes.split(low)
    duos = [[dominoes.readings(tile) for tile in duo] for duo in names]
    if [len(duo) for duo in duos] != [2, 2]:
        raise InputError("high and low need two tiles each")
    dominoes.require_distinct([*names[0], *names[1]])
    readings = list(product(*duos[0], *duos[1]))
    dealt = [kinds for kinds in readings if not describe_shortage(dominoes, kinds)]
    if not dealt:
        raise InputError(describe_shortage(dominoes, readings[0]))
    dealt = [kinds for kinds in dealt if not describe_shortage(game.dominoes, kinds)]

    def strength(kinds: tuple[int, ...]) -> int:
        return sum(dominoes.duo_score(max(duo), min(duo)) for duo in (kinds[:2], kinds[2:]))

    settings = {}
    # Of two ways to place both Gee Joons, one is as good in both duos. It comes last, and is kept.
    for kinds in sorted(dealt, key=strength) if dealt[1:] else dealt:
        tiles = [dominoes.tiles[kind] for kind in kinds]
        hand = game.labels.find(tiles)
        setting = setting_with(game.labels.actions(hand), tiles[:2])
        assert setting is not None, "any two tiles of a hand are a duo of one of its settings"
        settings[hand] = setting
    return settings


def _hint(records: Sequence[tuple[int, dict[str, str]]]) -> str:
    """Point out a column that was ignored, and seems to hold the probabilities."""
    columns = {name for _, cells in records for name in cells}
    alike = sorted(filter(_LIKE_PROBABILITY.fullmatch, columns))
    if not alike or "probability" in columns:
        return ""
    return f"the column {excerpt(alike[0])} is ignored, unless you rename it probability; "


def _refuse(faults: Sequence[str], hint: str = "") -> None:
    if faults:
        more = len(faults) - _FAULTS_SHOWN
        shown = [*faults[:_FAULTS_SHOWN], *[f"and {more:,} more"] * (more > 0)]
        raise InputError(hint + "; ".join(shown))
