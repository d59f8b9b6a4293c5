"""Refuses the sentences that the grammar would take, but a reader could mean in another way."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, takewhile
from typing import TypeAlias

from blockgames.errors import InputError
from blockgames.tiles.paigow.language.words import ACTIONS, ANY_TILE, TILES, Word

_Check: TypeAlias = Callable[[str, Sequence[Word]], Iterator[str]]

_CLAUSES = {"_WITH", "_WITHOUT", "_TO_MAKE", "_IF", "_UNLESS"}
_OF_THE_HAND = {"best low is", "best high is", "total is"}
_TILE_NUMBERS = {code.lstrip("HL") for code in ANY_TILE}


def refuse_ambiguity(rule: str, words: Sequence[Word]) -> None:
    """Raise `InputError` if the words, with all their commas, can be read in two ways."""
    for check in _CHECKS:
        for fault in check(rule, words):
            raise InputError(fault)


def _after_the_action(words: Sequence[Word]) -> Sequence[Word]:
    return words[next((at for at, word in enumerate(words) if word.kind in ACTIONS), len(words)) :]


def _second_choice(rule: str, words: Sequence[Word]) -> Iterator[str]:
    """As in "play High Nine, then Gong", and "split 8s to make 8-8, and with 9 and 11"."""
    action = _after_the_action(words)
    if any(word.kind == "THEN" for word in action[:-1]):
        yield "this gives a second choice; write one rule on each line, the first choice first"
    for comma, joint, clause in zip(action, action[1:], action[2:], strict=False):
        is_also = (comma.kind, joint.meaning) == ("COMMA", "and")
        if is_also and clause.kind in _CLAUSES - {"_UNLESS"}:
            yield (
                "this seems to give a second case; write one rule on each line, or drop the "
                'comma before "and" if both tests must pass'
            )


def _exception(rule: str, words: Sequence[Word]) -> Iterator[str]:
    """As in "with any 4 but Gor"."""
    for first, second in pairwise(word for word in words if word.kind != "SPARE"):
        if first.meaning == "but" and second.kind not in _CLAUSES | {"MEASURE"}:
            yield (
                'to leave something out, write a test such as "without 11", or give it an '
                "earlier rule of its own"
            )


def _tests_after_unless(rule: str, words: Sequence[Word]) -> Iterator[str]:
    kinds = [word.kind for word in words]
    for at in (at for at, kind in enumerate(kinds) if kind == "_UNLESS"):
        later = (kind for kind in kinds[at + 2 :] if kind in _CLAUSES | ACTIONS)
        if next(later, None) in _CLAUSES:
            yield 'it is not clear where the "unless" ends; put it after the other tests'


def _tests_of_a_forbidden_split(rule: str, words: Sequence[Word]) -> Iterator[str]:
    is_of_a_setting = any(
        word.kind in ("_TO_MAKE", "IN")
        or (word.kind == "MEASURE" and word.meaning not in _OF_THE_HAND)
        for word in words
    )
    if is_of_a_setting and any(w.kind == "_KEEP" and w.meaning != "keep" for w in words):
        yield (
            "the test could be of the split or of the pair that is kept; say when to split, as in "
            '"split 8s if the low is 7 or more", and write "keep 8s" on the next line'
        )


def _count_or_tile(rule: str, words: Sequence[Word]) -> Iterator[str]:
    """As in "with two 6s"."""
    for first, second in pairwise(words):
        is_count = not first.is_plural and (second.is_plural or rule[first.start].isalpha())
        if first.kind == "NUMBER" and second.kind in TILES and is_count:
            yield (
                f'"{rule[first.start : second.end]}" could be a count or two tiles; '
                'name each tile, as in "6 and 6", or write "any two of 6 and 7"'
            )
    for word in words:
        if word.kind == "_TWO_PAIRS" and rule[word.start : word.end].lower() == "2 pair":
            yield 'write "two pairs", or "2s" for the pair of Days'
        if word.meaning == 2 and word.unit == "tile" and rule[word.start].isalpha():
            yield '"two" could be a count or the Day; write "Day", or leave the test out'


def _pair_or_two_tiles(rule: str, words: Sequence[Word]) -> Iterator[str]:
    """As in "keep Teen and Day together", "keep Teen with 9" and "split Teen and Day"."""
    action, kinds = _after_the_action(words), {word.kind for word in words}
    is_of_pairs = kinds & {"_PAIR", "_PAIR_OF", "_TWO_PAIRS"} or any(w.is_plural for w in words)
    if "TOGETHER" in kinds and not ("_PLUS" in kinds or ("_KEEP" in kinds and is_of_pairs)):
        yield 'join tiles that go together with +, as in "play Teen+Day"; a pair is "keep Teens"'
    if is_of_pairs or not action or action[0].kind not in ("_KEEP", "_SPLIT"):
        return
    listed = list(takewhile(lambda word: word.kind not in _CLAUSES, action[1:]))
    tiles = [word for word in listed if word.kind in TILES]
    is_two = len(tiles) == 2 and any(word.kind == "AND" for word in listed[:-1])
    is_kept_with = action[0].kind == "_KEEP" and any(word.kind == "_WITH" for word in action)
    is_gee_joon = all(word.kind != "NUMBER" and "GJ" in word.meaning for word in tiles)
    if (is_two or is_kept_with) and not is_gee_joon:
        yield (
            "this could speak of a pair or of two different tiles; write a pair in the "
            'plural, as in "Teens", or join two tiles with +, as in "play Teen+9"'
        )


def _points_or_tile(rule: str, words: Sequence[Word]) -> Iterator[str]:
    """As in "play Teen 7", and "play a 2 with a 7"."""
    action = [word for word in _after_the_action(words) if word.kind not in ("COMMA", "SPARE")]
    kinds = [word.kind for word in action]
    is_named = kinds[:3] == ["_PLAY", "NAME", "NUMBER"]
    is_named &= {*kinds[3:4]}.isdisjoint({"_DASH", "_SLASH", "OR_MORE"})
    if is_named or kinds[:3] == ["_PLAY", "NUMBER", "_WITH"]:
        number = action[1 + is_named]
        if str(number.meaning) in _TILE_NUMBERS and number.unit != "point":
            yield (
                f'the {number.meaning} could be a tile or points; write "{number.meaning} points", '
                'or join tiles that go together with +, as in "play Teen+7"'
            )


_CHECKS: list[_Check] = [
    _second_choice,
    _exception,
    _tests_after_unless,
    _tests_of_a_forbidden_split,
    _count_or_tile,
    _pair_or_two_tiles,
    _points_or_tile,
]
