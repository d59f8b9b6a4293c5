"""The Pai Gow trainer: one web page that needs nothing else."""

from collections.abc import Iterable, Sequence
from itertools import combinations_with_replacement
from typing import Any

from blockgames._support.files import FilePath
from blockgames.engine.model.labels import distinct_names
from blockgames.tiles.paigow.game import WAYS, GivenWay, PaiGow, built_in_name, listed_ways
from blockgames.tiles.paigow.pages import write_page
from blockgames.tiles.paigow.ways import Way

_TITLES = {
    "foxwoods": "Foxwoods (approx.)",
    "jb-easy": "J.B. Easy",
    "best-low": "Best low",
    "best-high": "Best high",
    "equilibrium": "Equilibrium",
}


def write_trainer(
    game: PaiGow,
    path: FilePath,
    *,
    opponents: Iterable[GivenWay] = (),
    drill: GivenWay | None = None,
) -> None:
    """Write the page, with any further `opponents` listed before the built-in ways.

    With `drill`, the page opens by testing whether hands are set as that way sets them. It holds
    each way, and works out a hand's chances by going through the opponent's hands.
    """
    dominoes = game.dominoes
    ways = listed_ways(opponents)
    ways += [name for name in WAYS if name not in map(built_in_name, ways)]
    drilled = None
    if drill is not None:
        if not any(_is_same(drill, way) for way in ways):
            ways.append(drill)
        drilled = next(at for at, way in enumerate(ways) if _is_same(drill, way))
    duos = combinations_with_replacement(range(len(dominoes.kinds)), 2)
    data = {
        "commission": float(game.commission),
        "seat": game.seat,
        "drill": drilled,
        "kinds": [
            {"code": d.code, "name": d.name, "chinese": d.chinese, "faces": d.faces[:left]}
            for d, left in zip(dominoes.kinds, dominoes.copies, strict=True)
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
    write_page(path, "trainer/page.html", game, data=data)


def _is_same(one: GivenWay, way: GivenWay) -> bool:
    """Whether two ways are given alike."""
    name = built_in_name(one)
    return name == built_in_name(way) if name in WAYS else one is way or (bool(name) and one == way)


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
    """The settings played, as four letters with the high duo first, with their shares and rules."""
    played = [
        (_letters(map(game.dominoes.tiles.index, high + low)), share, way.rule_at(index))
        for index, (_, distribution) in enumerate(way.played())
        for (high, low), share in distribution.items()
    ]
    return {
        "settings": "".join(letters for letters, *_ in played),
        "shares": {letters: float(share) for letters, share, _ in played if share != 1},
        "rules": [rule.text for rule in way.rules],
        "ruleNumbers": [rule.number for *_, rule in played if rule],
    }


def _letters(kinds: Iterable[int]) -> str:
    return "".join(chr(ord("a") + kind) for kind in kinds)
