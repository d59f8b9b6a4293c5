"""What Pai Gow's pages share: pictures of the tiles, and the style of a printed sheet."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from blockgames._support.files import FilePath, write_text
from blockgames._support.numbers import spell
from blockgames._support.pages import templates
from blockgames.tiles.paigow.dominoes import Domino, Dominoes
from blockgames.tiles.paigow.hands import worth_of

GLOSSARY = (
    "The high and the low are the duos that a rule would give. The best high and the best low are "
    "the best that the tiles can make for that duo, and a duo loses the points by which it falls "
    "short of its best. The total is the most points that the two duos can have together, with a "
    "Gong as 10, a Wong as 11 and a pair as 12. Chong 3 or better is 3 points with a Chong or a "
    "higher tile, or more points. The middle way lies between the best high and the best low. "
    "Holding speaks of all four tiles, wherever they are played."
)


def write_page(path: FilePath, template: str, game: Any, **values: object) -> None:
    """Fill one of Pai Gow's templates, and write it whole or not at all."""
    page = templates("blockgames.tiles.paigow").get_template(template)
    tools = {"faces": _faces, "percent": _percent, "spell": spell, "worth_of": worth_of}
    write_text(path, page.render(game=game, **tools, **values))


def _percent(share: Fraction, places: int = 4) -> str:
    return f"{float(share):.{places}%}".replace("-", "\N{MINUS SIGN}")


def _faces(dominoes: Dominoes, tiles: Sequence[str]) -> list[tuple[Domino, tuple[int, int]]]:
    """Each tile with its pips. The second of a mixed kind has the other face."""
    drawn, shown = Counter[str](), []
    for code in tiles:
        domino = dominoes.kinds[dominoes.kind(code)]
        shown.append((domino, domino.faces[drawn[code]]))
        drawn[code] += 1
    return shown
