"""Says why a rule cannot be read, and how to mend it."""

from collections.abc import Sequence

from blockgames._support.numbers import excerpt
from blockgames.tiles.paigow.language.words import ACTIONS, TILES, Word

_AN_ACTION = 'say what to do, such as "best low", "play Gong", "split 8s" or "keep any pair"'
# The first of these that the grammar would have taken gives the mend.
_WANTED = [
    ("_CLOSE", "close the bracket"),
    ("_SPLIT", _AN_ACTION),
    ("_ONLY_WAY", 'say what to play, such as "Gong", "7-9", "Teen+7" or "best low"'),
    ("_PAIR_OF", 'name the pair, such as "8s", "Gee Joon" or "any pair"'),
    ("_WITH", 'go on with "with", "without", "to make", "if" or "unless", or end the rule'),
    ("MEASURE", 'write a test such as "if the low is 3", or "with Teen" to ask for a tile'),
    ("CODE", "name a tile, such as 9, H8 or Teen"),
    ("NUMBER", 'give points, such as 7, "Chong 3", "High Nine" or Gong'),
    ("_PLUS", "join the two tiles of a duo with +, as in H10+9"),
    ("IN", 'say "in the high" or "in the low"'),
]
# What was meant by a word that follows a whole rule.
_STRAYS = {
    "MEASURE": 'put "if" in front of the test',
    "IN": 'say which tile goes there, as in "play best high with Teen in the high"',
}


def unexpected(rule: str, words: Sequence[Word], at: int, wanted: set[str]) -> str:
    """The message for the word at some place, or for the end, where those kinds were wanted."""
    if at == len(words):
        cause = "the rule is not finished"
    else:
        word = excerpt(rule[words[at].start : words[at].end], 30)
        before = excerpt(rule[: words[at].start].strip(), 60)
        cause = f'"{word}" cannot follow "{before}"' if at else f'no rule begins with "{word}"'
    return f"{cause}; {_mend([word.kind for word in words], at, wanted)}"


def _mend(kinds: Sequence[str], at: int, wanted: set[str]) -> str:
    kind, last = [*kinds, ""][at], kinds[at - 1] if at else ""
    if kind == "MEASURE" and last == "OR":
        return 'write a rule for each of the two cases, or join the tests with "and"'
    if kind == "AND" and "MEASURE" in wanted:
        return 'write a range as "6 to 7", and a list of amounts with "or"'
    if "$END" in wanted and (mend := _STRAYS.get(kind)):
        return mend
    if (last, kind) == ("IN", "AND"):
        return 'write "and with" before the next tile'
    if last == "_UNLESS" and kind == "_WITHOUT":
        return 'write "with" in place of "unless without"'
    if "_PLUS" in kinds[:at] and kind in ("AND", "OR") and "_SLASH" in wanted:
        return 'put / between two duos, and write "(Teen or Day)+7" for a choice of tiles'
    if "_PLUS" in wanted and kind in ("AND", "OR", "_WITH"):
        return 'join the tiles of a duo with +, as in "play Teen+7" or "play (Teen or Day)+7"'
    if "_PLUS" in wanted and kind in ("_DASH", "_SLASH"):
        return 'give points as in "7-9", or with the name of the top tile as in "Chong 7/9"'
    if kind == "AND" and "OR_MORE" in wanted:
        return 'write "7-9" for the points of the two duos'
    if kind in ACTIONS and "$END" in wanted:
        return 'write one rule on each line, and a test as in "if the best low is 3 or less"'
    if kind in ("_DASH", "_SLASH") and last in TILES and "AND" in wanted:
        return (
            'write "6 and 4" for two tiles, "2 or 12" for either, and a code such as L10 for pips'
        )
    if kind in TILES and last in TILES and "_PLUS" in wanted:
        return 'join the two tiles of a duo with +, as in H10+9, or give points as in "Chong 3"'
    if kind == "CODE" and "RANK" in wanted:
        return 'give points as in "7", or with the name of the top tile as in "Chong 3 or better"'
    if kind == "_PLUS" and "OR_MORE" in wanted:
        return 'write "or more" after points, and + only between two tiles'
    return next(mend for wish, mend in [*_WANTED, ("", _AN_ACTION)] if wish in {*wanted, ""})
