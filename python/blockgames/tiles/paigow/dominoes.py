"""The 32 Chinese dominoes of Pai Gow: their names, and how duos of them rank."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from blockgames._support.numbers import excerpt
from blockgames.errors import InputError
from blockgames.tiles.setting import names_of_tiles

GONG, WONG, PAIR = 10, 11, 12
"""The levels above the points 0 to 9."""
LEVEL = 20
"""A duo's score is its level times this, plus the rank of its top tile."""
TEEN_AND_DAY = ("12", "2")


@dataclass(frozen=True)
class Domino:
    """A kind of tile."""

    code: str
    faces: tuple[tuple[int, int], ...]
    """The pips of each physical tile."""
    name: str
    chinese: str
    other_names: tuple[str, ...]

    @property
    def is_gee_joon(self) -> bool:
        return self.code.startswith("GJ")

    @property
    def spelt_codes(self) -> tuple[str, ...]:
        """The code in words, as "High 8" for H8, if it has a letter to spell out."""
        spelt = {"H": "High", "L": "Low"}.get(self.code[0])
        return (f"{spelt} {self.code[1:]}",) if spelt else ()

    @property
    def counts(self) -> tuple[int, ...]:
        """What the tile may count as."""
        return (3, 6) if self.is_gee_joon else (sum(self.faces[0]),)


def _twins(code: str, pips: tuple[int, int], name: str, chinese: str, *others: str) -> Domino:
    return Domino(code, (pips, pips), name, chinese, others)


_GEE_JOON = Domino("GJ", ((1, 2), (2, 4)), "Gee Joon", "至尊", ("Supreme", "GJ3", "GJ6"))
_FIVE = Domino("5", ((1, 4), (2, 3)), "Chop Ng", "雜五", ("Mixed five", "杂五"))
# Weakest first.
_ABOVE_THE_FIVES = (
    Domino("L7", ((3, 4), (2, 5)), "Chop Chit", "雜七", ("Mixed seven", "杂七")),
    Domino("L8", ((3, 5), (2, 6)), "Chop Bot", "雜八", ("Mixed eight", "杂八")),
    Domino("9", ((4, 5), (3, 6)), "Chop Gow", "雜九", ("Mixed nine", "杂九")),
    _twins("L6", (1, 5), "Look", "銅錘六", "Big-head six", "铜锤六"),
    _twins("H7", (1, 6), "Tit", "高腳七", "Long-leg seven", "高脚七"),
    _twins("L10", (4, 6), "Ping", "紅頭十", "Red-head ten", "红头十"),
    _twins("11", (5, 6), "Foo", "斧頭", "Hatchet", "斧头"),
    _twins("L4", (2, 2), "Bon", "板凳", "Bench"),
    _twins("H6", (3, 3), "Chong", "長三", "Long", "长三"),
    _twins("H10", (5, 5), "Mooy", "梅", "Plum flower"),
    _twins("H4", (1, 3), "Gor", "鵝", "Goose", "Harmony", "鹅", "和"),
    _twins("H8", (4, 4), "Yun", "人", "Man"),
    _twins("2", (1, 1), "Day", "地", "Earth"),
    _twins("12", (6, 6), "Teen", "天", "Heaven"),
)
_USUAL = (_GEE_JOON, _FIVE, *_ABOVE_THE_FIVES)
_SPLIT = (
    Domino("GJ3", ((1, 2),), "Gee Joon", "至尊", ("GJ", "Supreme")),
    _FIVE,
    Domino("GJ6", ((2, 4),), "Gee Joon", "至尊", ("GJ", "Supreme")),
    *_ABOVE_THE_FIVES,
)
# The two tiles of a mixed kind have different pips.
_PARTNERS = {
    "{}-{}".format(*one): "{}-{}".format(*other)
    for domino in _USUAL
    for one, other in (domino.faces, domino.faces[::-1])
    if one != other
}
_SINGLE_FACES = {name: face for face in _PARTNERS for name in (face, face[::-1])}
_SINGLE_FACES |= {"gj3": "1-2", "gj6": "2-4"}


@dataclass(frozen=True)
class Dominoes:
    """The tile set. With `split_gee_joon`, the 2-4 outranks the fives and the 1-2 does not."""

    split_gee_joon: bool
    gone: tuple[int, ...] = ()
    """The kinds of the tiles that have been seen, and so cannot be dealt."""
    gone_as_named: tuple[object, ...] = field(default=(), compare=False)
    """The same tiles as the user gave them, which may tell the two of a kind apart."""

    @cached_property
    def whole(self) -> "Dominoes":
        """The set with none of its tiles gone."""
        return Dominoes(self.split_gee_joon) if self.gone else self

    def without(self, tiles: object) -> "Dominoes":
        """The whole set, less some tiles that are given as a text or a collection."""
        whole, names = self.whole, names_of_tiles(self, tiles)
        gone = sorted(whole.read(names), reverse=True)
        for kind, seen in Counter(gone).items():
            if seen > (copies := whole.copies[kind]):
                raise InputError(
                    f"tile {self.tiles[kind]} is given {seen} times, and the set has {copies}"
                )
        return Dominoes(self.split_gee_joon, tuple(gone), tuple(names))

    def includes(self, other: "Dominoes") -> bool:
        """Whether every hand of the other set is one of this set's."""
        is_alike = self.split_gee_joon == other.split_gee_joon
        return is_alike and Counter(self.gone) <= Counter(other.gone)

    @property
    def kinds(self) -> tuple[Domino, ...]:
        return _SPLIT if self.split_gee_joon else _USUAL

    @cached_property
    def tiles(self) -> list[str]:
        return [domino.code for domino in self.kinds]

    @cached_property
    def copies(self) -> list[int]:
        return [len(domino.faces) - self.gone.count(kind) for kind, domino in enumerate(self.kinds)]

    def level(self, high: int, low: int) -> int:
        """A duo's points, or `GONG`, `WONG` or `PAIR`."""
        top, other = self.kinds[high], self.kinds[low]
        if top == other or (top.is_gee_joon and other.is_gee_joon):
            return PAIR
        if top.code in TEEN_AND_DAY and other.counts in ((8,), (9,)):
            return GONG if other.counts == (8,) else WONG
        return max((a + b) % 10 for a in top.counts for b in other.counts)

    def duo_score(self, high: int, low: int) -> int:
        """The level decides, and then the top tile alone. All duos of no points are equal."""
        return self.score_at(self.level(high, low), high)

    def score_at(self, level: int, top: int) -> int:
        """The score of a duo of some level, whose top tile is of that kind."""
        rank = len(self.kinds) if level == PAIR and self.kinds[top].is_gee_joon else top
        return LEVEL * level + rank if level else 0

    def describe(self, high: int, low: int) -> str:
        """A duo's worth in words."""
        level, top = self.level(high, low), self.kinds[high].name
        named = {0: "0 points", PAIR: f"{top} pair", WONG: f"{top} Wong", GONG: f"{top} Gong"}
        if self.kinds[high].code in TEEN_AND_DAY:
            named[9] = f"High Nine with {top}"
        return named.get(level, f"{level} with {top}")

    def kind(self, tile: object) -> int:
        match self._meanings.get(_folded(str(tile)), []):
            case [kind]:
                return kind
            case []:
                from difflib import get_close_matches

                names = {_folded(name): name for one in self.kinds for name in _names(one)}
                close = get_close_matches(_folded(excerpt(str(tile))), names, 1, cutoff=0.5)
                guess = f" (did you mean {names[close[0]]}?)" if close else ""
                raise InputError(
                    f"there is no tile {excerpt(str(tile))!r}{guess}; give a code such as H8, "
                    "a name such as Yun, or pips such as 4-4"
                )
            case kinds:
                choices = [self.kinds[kind] for kind in reversed(kinds)]
                spelt = " or ".join("{} ({}-{})".format(d.code, *d.faces[0]) for d in choices)
                raise InputError(f"the tile {tile} could be {spelt}; say which")

    def read(self, tiles: Sequence[object]) -> list[int]:
        kinds = list(map(self.kind, tiles))
        self.require_distinct(tiles)
        return kinds

    def require_distinct(self, tiles: Sequence[object]) -> None:
        """Refuse names, such as `1-2 1-2`, that ask twice for a tile which has no twin."""
        held = [face for tile in tiles if (face := _SINGLE_FACES.get(_folded(str(tile))))]
        seen = [_SINGLE_FACES.get(_folded(str(tile))) for tile in self.gone_as_named]
        for face in held:
            if held.count(face) > 1 or face in seen:
                fault = "has been seen" if face in seen else f"is given {held.count(face)} times"
                raise InputError(
                    f"the tile {face} {fault}, and the set has only one; "
                    f"its partner is {_PARTNERS[face]}"
                )

    def readings(self, tile: str) -> list[int]:
        """The one kind that a name means, or both Gee Joons where they differ and it fits both."""
        kinds = self._meanings.get(_folded(tile), [])
        return kinds if kinds and self.kinds[kinds[0]].is_gee_joon else [self.kind(tile)]

    def split(self, text: str) -> list[str]:
        return self._tile_pattern.findall(unicodedata.normalize("NFKC", text))

    @cached_property
    def _meanings(self) -> dict[str, list[int]]:
        meanings: dict[str, list[int]] = {}
        for kind, domino in enumerate(self.kinds):
            pips = [f"{a}-{b}" for face in domino.faces for a, b in (face, face[::-1])]
            bare = domino.code.lstrip("HL")
            for name in {*map(_folded, [domino.code, bare, *pips, *_names(domino)])}:
                meanings.setdefault(name, []).append(kind)
        return meanings

    @cached_property
    def _tile_pattern(self) -> re.Pattern[str]:
        """Matches one tile, where some names have spaces and Chinese ones need none between."""
        names = sorted({name for d in self.kinds for name in _names(d)}, key=len, reverse=True)
        phrases = [re.sub("[ -]", "[ -]+", name) + r"\b" for name in names if " " in name]
        chinese = [name for name in names if not name.isascii()]
        return re.compile("|".join([*phrases, *chinese, r"[^\s,;/+|()\[\]、]+"]), re.IGNORECASE)


def _names(domino: Domino) -> list[str]:
    return [domino.name, domino.chinese, *domino.other_names, *domino.spelt_codes]


@lru_cache(1024)
def _folded(name: str) -> str:
    name = re.sub(r"[:\N{EN DASH}]", "-", unicodedata.normalize("NFKC", name).casefold())
    return re.sub(r"[\s_]|(?<!\d)-", "", name)
