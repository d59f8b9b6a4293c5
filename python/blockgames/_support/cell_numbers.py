"""Numbers as the cells of a table spell them, with either decimal mark."""

import re
from collections.abc import Iterable
from fractions import Fraction

from blockgames._support.numbers import excerpt, parse
from blockgames.errors import InputError

_ADVICE = "give the option --decimal as '.' or ','"


class UnknownMarkError(InputError):
    """A point or a comma could be the decimal mark, or the mark for thousands."""


class NumberReader:
    """Reads the numbers of one table, whose decimal mark is given or shown by the table itself.

    `advice` tells the user what to do where neither settles the mark.
    """

    def __init__(
        self, cells: Iterable[str], separator: str, decimal: str | None, *, advice: str = _ADVICE
    ) -> None:
        if decimal not in (None, ".", ","):
            raise InputError(f"the decimal mark is '.' or ',', not {decimal!r}")
        if decimal is None:
            # A number that cannot be in groups of thousands shows its mark to be the decimal one.
            marked = [cell for cell in cells if "." in cell or "," in cell]
            shown = {max(".,", key=cell.rfind) for cell in marked if not _could_be_whole(cell)}
            if len(shown) == 1:
                [decimal] = shown
            elif not shown and separator == "," and not any("," in cell for cell in marked):
                decimal = "."  # Where points mark thousands, commas do not part the cells.
        self._decimal, self._advice = decimal, advice

    def __call__(self, cell: str) -> int | Fraction:
        if re.fullmatch(r"0\d\d", cell):
            raise InputError(
                f"{cell!r} looks like part of a number; remove the marks for thousands"
            )
        if re.fullmatch(r"-?[0-9]{1,18}", cell):
            return int(cell)
        if cell.startswith("(") and cell.endswith(")") and cell[1].isdigit():
            return -self(cell[1:-1])  # As accountants write a loss.
        if not cell:
            raise InputError("the cell is empty")
        if self._decimal is None and re.search("[.,]", cell):
            raise UnknownMarkError(
                f"the file does not show whether the mark in {excerpt(cell)!r} is a decimal one; "
                f"{self._advice}"
            )
        decimal = self._decimal or "."
        separators = re.escape(".,".replace(decimal, "") + " '\N{NBSP}\N{NNBSP}")
        whole, mark, rest = cell.partition(decimal)
        if re.fullmatch(rf"[-+\N{{MINUS SIGN}}]?[1-9]\d{{0,2}}([{separators}]\d{{3}})+", whole):
            whole = re.sub(f"[{separators}]", "", whole)
        elif decimal == "," and "." in cell:
            raise InputError(f"{excerpt(cell)!r} has a point, and the decimal mark is a comma")
        if re.search(r"[^-+\d\s%eE]", rest) or rest.startswith(("-", "+")):
            raise InputError(f"{excerpt(cell)!r} is not a number")
        return parse(whole + ("." if mark else "") + rest)


def _could_be_whole(cell: str) -> bool:
    return re.fullmatch(r"\D?[1-9]\d{0,2}(([.]\d{3})+|(,\d{3})+)[^\d%]?", cell) is not None
