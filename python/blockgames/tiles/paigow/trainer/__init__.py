"""The Pai Gow trainer: one web page that needs nothing else."""

from collections.abc import Iterable, Sequence
from itertools import combinations_with_replacement
from typing import Any

from blockgames._support.files import FilePath, writing
from blockgames._support.pages import templates
from blockgames.engine.model.labels import distinct_names
from blockgames.tiles.paigow.game import WAYS, GivenWay, PaiGow, built_in_name
from blockgames.tiles.paigow.ways import Way

_TITLES = {
    "foxwoods": "Foxwoods (approx.)",
    "jb-easy": "J.B. Easy",
    "best-low": "Best low",
    "best-high": "Best high",
    "equilibrium": "Equilibrium",
}


def write_trainer(game: PaiGow, path: FilePath, *, opponents: Iterable[GivenWay] = ()) -> None:
    """Write the page, with any further `opponents` listed before the built-in ways.

    The page holds each opponent's way, and works out a hand's chances by going through his hands.
    """
    dominoes = game.dominoes
    ways = [*opponents]
    ways += [name for name in WAYS if name not in map(built_in_name, ways)]
    duos = combinations_with_replacement(range(len(dominoes.kinds)), 2)
    data = {
        "commission": float(game.commission),
        "seat": game.seat,
        "kinds": [
            {"code": d.code, "name": d.name, "chinese": d.chinese, "faces": d.faces}
            for d in dominoes.kinds
        ],
        "duos": {
            _letters([high, low]): [dominoes.duo_score(high, low), dominoes.describe(high, low)]
            for low, high in duos
        },
        "opponents": {
            seat: _opponents(game.in_seat(other), ways)
            for seat, other in (game.players, game.players[::-1])
        },
    }
    page = templates(__name__).get_template("page.html")
    with writing(path) as file:
        file.write(page.render(title=game.title, data=data))


def _opponents(game: PaiGow, ways: Sequence[GivenWay]) -> list[dict[str, Any]]:
    tabulated = [game.way(way) for way in ways]
    titles = [_TITLES.get(built_in_name(way)) for way in ways]
    names = distinct_names(
        [title or way.name for title, way in zip(titles, tabulated, strict=True)]
    )
    return [
        {"name": name, **_encoded(game, way)} for name, way in zip(names, tabulated, strict=True)
    ]


def _encoded(game: PaiGow, way: Way) -> dict[str, Any]:
    """The settings played, as four letters with the high duo first, and the shares below 1."""
    played = [
        (_letters(map(game.dominoes.tiles.index, high + low)), share)
        for _, distribution in way.played()
        for (high, low), share in distribution.items()
    ]
    return {
        "settings": "".join(letters for letters, _ in played),
        "shares": {letters: float(share) for letters, share in played if share != 1},
    }


def _letters(kinds: Iterable[int]) -> str:
    return "".join(chr(ord("a") + kind) for kind in kinds)
