"""What a rule means, from the tree that the grammar makes of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from lark import Token, Transformer, v_args

from blockgames.errors import InputError
from blockgames.tiles.paigow.dominoes import PAIR, Dominoes
from blockgames.tiles.paigow.language import actions, conditions
from blockgames.tiles.paigow.language.actions import Action
from blockgames.tiles.paigow.language.conditions import Condition, Making
from blockgames.tiles.paigow.language.terms import Span, Tile, Worth
from blockgames.tiles.paigow.language.words import (
    ANY_TILE,
    Word,
    tile_numbered,
)
from blockgames.tiles.paigow.layout import Layout, Whole
from blockgames.tiles.setting import HAND_SIZE

NO_SETTING = -1


@dataclass(frozen=True)
class Sentence:
    """What a rule means."""

    action: Action
    conditions: tuple[Condition, ...]

    def places(self, layout: Layout) -> Whole:
        """For each hand, the place of the setting that the rule plays, or `NO_SETTING`."""
        allowed, merit, spare = self.action.offer(layout)
        for condition in self.conditions:
            allowed = allowed & condition.holds(layout, spare)
        best = np.where(allowed, merit, -1).argmax(axis=1)
        return np.where(allowed.any(axis=1), best, NO_SETTING)


def _is(part: object, *kinds: str) -> bool:
    return isinstance(part, Word) and part.kind in kinds


def _without_words(parts: Sequence[Any]) -> tuple[Any, ...]:
    return tuple(part for part in parts if not isinstance(part, Word))


@dataclass(frozen=True)
class _Clause:
    conditions: tuple[Condition, ...]


class _List(NamedTuple):
    """Tiles of which any one is meant, and the kinds of the words between them."""

    tile: Tile
    joints: frozenset[str] = frozenset()
    has_plural: bool = False

    def as_one(self) -> Tile:
        """The tile, where a list that says "and" could also mean all of them."""
        if self.has_plural:
            raise InputError(
                'a plural could be a pair or one tile; write "Teen and Teen", or just "Teen"'
            )
        if "AND" in self.joints or self.joints == {"COMMA"}:
            raise InputError(
                'brackets hold tiles of which any one will do, as in "(4, 5 or 6)"; for tiles '
                "that are all needed leave them out, and write a rule for each such group"
            )
        return self.tile


@v_args(inline=True)
class Meaning(Transformer[Token, Any]):
    """Each method gives the meaning of the grammar's rule of that name."""

    def __default_token__(self, token: Token) -> Any:
        return token.value

    def rule(self, *parts: Any) -> Sentence:
        [action] = (part for part in parts if not isinstance(part, _Clause))
        clauses = (part for part in parts if isinstance(part, _Clause))
        return Sentence(action, tuple(one for clause in clauses for one in clause.conditions))

    def best(self, duo: Word, points_first: Word | None = None) -> Action:
        return actions.Best(duo.meaning, points_first is not None)

    def only_way(self) -> Action:
        return actions.OnlyWay()

    def middle_way(self) -> Action:
        return actions.MiddleWay()

    def two_pairs(self) -> Action:
        return actions.TwoPairs()

    def keep(self, tile: Tile) -> Action:
        return actions.Pair(tile, is_split=False)

    def split(self, tile: Tile) -> Action:
        return actions.Pair(tile, is_split=True)

    def worths(self, targets: tuple[Span | Making, ...]) -> Action:
        duos = tuple(one for one in targets if isinstance(one, Span))
        ranks = [_rank(span.least) for span in duos if span.least]
        if ranks != sorted(ranks, reverse=True):
            raise InputError(
                'of several duos the best is played, so list them best first, as in "Wong or '
                'Gong"; for another order of preference, write a rule for each'
            )
        return actions.Worths(duos, tuple(one for one in targets if isinstance(one, Making)))

    def together(self, *duos: tuple[Tile, ...]) -> Action:
        return actions.Together(*duos)

    def pairs(self, listed: _List | None = None) -> Tile:
        return listed.tile if listed else ANY_TILE

    def duo(self, *tiles: _List) -> tuple[Tile, ...]:
        return tuple(tile.as_one() for tile in tiles)

    def holding(self, held: Condition) -> _Clause:
        return _Clause((held,))

    def lacking(self, held: _List | Condition) -> _Clause:
        if isinstance(held, _List) and "AND" in held.joints:
            raise InputError(
                'write "without 9 or 11" for neither tile, or "unless with 9 and 11" for not both'
            )
        condition = (
            conditions.Holding((held._replace(joints=frozenset()).as_one(),))
            if isinstance(held, _List)
            else held
        )
        return _Clause((conditions.Unless((condition,)),))

    def tiles(self, *parts: Any) -> Condition:
        duo = parts[-1].meaning if _is(parts[-1], "IN") else None
        held = _grouped(parts[:-1] if duo else parts)
        if len(held) > (most := 2 if duo else HAND_SIZE):
            raise InputError(
                f"a {'duo' if duo else 'hand'} has {most} tiles, and {len(held)} are named; "
                'put "or" between tiles if any one of them will do'
            )
        return conditions.Holding(held, duo)

    def two_of(self, listed: _List) -> Condition:
        return conditions.Holding((listed.tile, listed.tile))

    def paired(self) -> Condition:
        return conditions.Paired()

    def top_tile(self, duo: Word) -> Condition:
        return conditions.TopTileIn(duo.meaning)

    def one_of(self, *parts: Any) -> _List:
        tiles, joints, plurals = zip(*_without_words(parts), strict=True)
        between = {part.kind for part in parts if isinstance(part, Word)}
        return _List(frozenset().union(*tiles), frozenset(between).union(*joints), any(plurals))

    def tile(self, word: Word) -> _List:
        if word.unit == "point":
            raise InputError(
                f'a tile belongs here, and not points; write a test such as "if the low is '
                f'{word.meaning}"'
            )
        tile = tile_numbered(word.meaning) if word.kind == "NUMBER" else word.meaning
        return _List(tile, has_plural=word.is_plural)

    def bracket(self, listed: _List) -> _List:
        return listed

    def making(self, targets: tuple[Span | Making, ...]) -> _Clause:
        anything = Span(None, None)
        ways = (
            [one] if isinstance(one, Making) else [Making(one, anything), Making(anything, one)]
            for one in targets
        )
        return _Clause((conditions.Either(tuple(one for way in ways for one in way)),))

    def targets(self, *parts: Any) -> tuple[Span | Making, ...]:
        _require_or(parts)
        return _without_words(parts)

    def target(self, *parts: Any) -> Span | Making:
        worths = sorted(_without_words(parts), key=_rank)
        _require_duos(*worths)
        is_open = _is(parts[0], "AT_LEAST") or _is(parts[-1], "OR_MORE")
        spans = [Span(worth, None if is_open else worth) for worth in worths]
        return Making(*spans) if spans[1:] else spans[0]

    def when(self, *tests: Condition) -> _Clause:
        return _Clause(tests)

    def unless(self, *parts: Any) -> _Clause:
        tests = parts[0].conditions if isinstance(parts[0], _Clause) else parts
        return _Clause((conditions.Unless(tests),))

    def compared(self, measure: Word, *parts: Any) -> Condition:
        *others, last = spans = _without_words(parts)
        # "14, 16 or more" has its "or", and "at least 3, at most 5" is no choice.
        if (last.least and last.most) or not all(span.least and span.most for span in others):
            _require_or(parts)
        for worth in (end for span in spans for end in (span.least, span.most) if end):
            if measure.meaning in ("total is", "low loses", "high loses"):
                _require_count(worth, measure.meaning)
            else:
                _require_duos(worth)
        test = conditions.Compared(measure.meaning, spans)
        return conditions.Unless((test,)) if _is(parts[0], "NOT") else test

    def span(self, least: Worth, most: Worth | None = None) -> Span:
        if most and most.level < least.level:
            raise InputError("a range runs from the smaller to the greater, as in 5 to 7")
        return Span(least, most or least)

    def limit(self, *parts: Any) -> Span:
        [worth], [kind] = _without_words(parts), [p.kind for p in parts if isinstance(p, Word)]
        ends = (worth, None) if kind in ("OR_MORE", "AT_LEAST", "BELOW") else (None, worth)
        return Span(ends[0], ends[1], is_opposite=kind in ("ABOVE", "BELOW"))

    def worth(self, *words: Word) -> Worth:
        top = words[0].meaning if words and words[0].kind == "NAME" else None
        match words[top is not None :]:
            case [Word("NUMBER", number) as word] if word.is_plural or word.unit == "tile":
                raise InputError(
                    f"points belong here, and not the tile {number}; write one rule for each "
                    'pair, and join tiles that go together with +, as in "play Teen+9"'
                )
            case [Word("NUMBER", number)]:
                return Worth(number, top or frozenset(), is_number=True)
            case [Word("RANK", rank)]:
                return Worth(rank.level, top or rank.tops)
        return Worth(PAIR, top or frozenset())


def _require_duos(*worths: Worth) -> None:
    for worth in worths:
        if worth.is_number and worth.level > 9:
            raise InputError(
                f"no duo has {worth.level} points; write Gong, Wong or pair for what is above 9, "
                "and join tiles that go together with +, as in 12+9"
            )


def _rank(worth: Worth) -> tuple[int, int]:
    return worth.scores(Dominoes(split_gee_joon=False))


def _require_count(worth: Worth, measure: str) -> None:
    if worth.tops or not worth.is_number:
        raise InputError(
            f'"the {measure}" takes a plain number; a Gong counts 10, a Wong 11 and a pair 12'
        )


def _require_or(parts: Sequence[Any]) -> None:
    if any(_is(part, "COMMA") for part in parts) and not any(_is(part, "OR") for part in parts):
        raise InputError(
            'a comma alone is not clear; write "7 or 9" for either, "7-9" for the two duos, or '
            '"7 to 9" for a range'
        )


def _grouped(parts: Sequence[Any]) -> tuple[Tile, ...]:
    """The tiles that a list asks for: any one of them if it says "or", and otherwise all."""
    tiles = tuple(listed.as_one() for listed in _without_words(parts))
    if not any(_is(part, "OR") for part in parts):
        return tiles
    is_unjoined = any(isinstance(a, _List) and isinstance(b, _List) for a, b in pairwise(parts))
    if is_unjoined or any(_is(part, "AND") for part in parts):
        raise InputError(
            "the list of tiles can be read in two ways; put brackets round the tiles of which any "
            'one will do, as in "with 6 and (4 or 5)", or write a rule for each case'
        )
    return (frozenset().union(*tiles),)
