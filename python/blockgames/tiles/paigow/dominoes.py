"""The 32 Chinese dominoes of Pai Gow: their names, and how duos of them rank."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property, lru_cache

from blockgames._support.numbers import excerpt
from blockgames.errors import InputError

GONG, WONG, PAIR = 10, 11, 12
"""The levels above the points 0 to 9."""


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


@dataclass(frozen=True)
class Dominoes:
    """The tile set. With `split_gee_joon`, the 2-4 outranks the fives and the 1-2 does not."""

    split_gee_joon: bool

    @property
    def kinds(self) -> tuple[Domino, ...]:
        return _SPLIT if self.split_gee_joon else _USUAL

    @cached_property
    def tiles(self) -> list[str]:
        return [domino.code for domino in self.kinds]

    @cached_property
    def copies(self) -> list[int]:
        return [len(domino.faces) for domino in self.kinds]

    def level(self, high: int, low: int) -> int:
        """A duo's points, or `GONG`, `WONG` or `PAIR`."""
        top, other = self.kinds[high], self.kinds[low]
        if top == other or (top.is_gee_joon and other.is_gee_joon):
            return PAIR
        if top.code in ("12", "2") and other.counts in ((8,), (9,)):
            return GONG if other.counts == (8,) else WONG
        return max((a + b) % 10 for a in top.counts for b in other.counts)

    def duo_score(self, high: int, low: int) -> int:
        """The level decides, and then the top tile alone. All duos of no points are equal."""
        level = self.level(high, low)
        top = len(self.kinds) if level == PAIR and self.kinds[high].is_gee_joon else high
        return 20 * level + top if level else 0

    def describe(self, high: int, low: int) -> str:
        """A duo's worth in words."""
        level, top = self.level(high, low), self.kinds[high].name
        named = {0: "0 points", PAIR: f"{top} pair", WONG: f"{top} Wong", GONG: f"{top} Gong"}
        return named.get(level, f"{level} with {top}")

    def kind(self, tile: object) -> int:
        match self._meanings.get(_folded(str(tile)), []):
            case [kind]:
                return kind
            case []:
                raise InputError(
                    f"there is no tile {excerpt(str(tile))!r}; give a code such as H8, "
                    "a name such as Yun, or pips such as 4-4"
                )
            case kinds:
                choices = [self.kinds[kind] for kind in reversed(kinds)]
                spelt = " or ".join("{} ({}-{})".format(d.code, *d.faces[0]) for d in choices)
                raise InputError(f"the tile {tile} could be {spelt}; say which")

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
    return [domino.name, domino.chinese, *domino.other_names]


@lru_cache(1024)
def _folded(name: str) -> str:
    name = re.sub(r"[:\N{EN DASH}]", "-", unicodedata.normalize("NFKC", name).casefold())
    return re.sub(r"[\s_]|(?<!\d)-", "", name)
