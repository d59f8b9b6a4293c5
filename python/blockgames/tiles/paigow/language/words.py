"""Cuts a rule into the words and phrases that the grammar knows."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from blockgames._support.numbers import excerpt
from blockgames.errors import InputError
from blockgames.tiles.paigow.dominoes import GONG, TEEN_AND_DAY, WONG, Dominoes
from blockgames.tiles.paigow.language.conditions import MEASURES
from blockgames.tiles.paigow.language.terms import Tile, Worth

_DOMINOES = (*Dominoes(split_gee_joon=False).kinds, *Dominoes(split_gee_joon=True).kinds)
ANY_TILE: Tile = frozenset(domino.code for domino in _DOMINOES)

_WORD = re.compile(r"[^\W_]+(?:'[st])?|\S")
_UNIT = re.compile(r"^[\s-]*(point|tile)", re.IGNORECASE)
_LONGEST_PHRASE = 5
_FILLERS = {"a", "an", "the", "always", "hand", "hands", "duo", "point", "points", "tile", "tiles"}
_NUMERALS = "zero one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {word: str(number) for number, word in enumerate(_NUMERALS.split())}
_NUMBERS["nothing"] = "0"
_KEYWORDS = {
    "_PLAY": "play|make",
    "_SPLIT": "split",
    "_KEEP": "keep|never split|do not split|don't split",
    "_ONLY_WAY": "only way",
    "_MIDDLE_WAY": "middle way|middle",
    "_TWO_PAIRS": "two pairs|two pair",
    "_PAIR": "pair|pairs|any pair|all pairs|other pairs|any other pair|all other pairs",
    "_PAIR_OF": "pair of|pairs of",
    "MOST_POINTS": "for the most points",
    "_WITH": "with|holding|if holding|when holding",
    "_WITHOUT": "without|with no|holding no|no",
    "_TWO_OF": "any two of|two of|any combination of",
    "_TOP_TILE": "top tile|highest tile",
    "_TO_MAKE": "to make",
    "_IF": "if|when|whenever",
    "_UNLESS": "unless",
    "NOT": "not",
    "SPARE": "any|either|both|following|exactly|worth|"
    "if possible|when possible|whenever possible|where possible",
    "THEN": "then|otherwise|else",
    "TOGETHER": "together",
    "OR_MORE": "or better|or more|or higher|or greater|or above|or over",
    "OR_LESS": "or less|or worse|or lower|or below|or under",
    "AT_LEAST": "at least|no less than",
    "AT_MOST": "at most|no more than",
    "ABOVE": "above|over|more than|better than|higher than|greater than",
    "BELOW": "below|under|less than|worse than|lower than",
    "_TO": "to",
    "AND": "and|but|&",
    "OR": "or",
    "COMMA": ",",
    "_PLUS": "+",
    "_DASH": "-",
    "_SLASH": "/",
    "_OPEN": "(",
    "_CLOSE": ")",
}
ACTIONS = {"_PLAY", "_SPLIT", "_KEEP", "BEST", "_ONLY_WAY", "_MIDDLE_WAY"}
TILES = {"NUMBER", "NAME", "CODE"}
_LISTED = {*TILES, "RANK", "_PAIR", "_OPEN", "AT_LEAST", "AT_MOST", "ABOVE", "BELOW"}
_MENDS = {
    **dict.fromkeys([".", ";", "also"], "write one rule on each line"),
    ":": "leave it out of a rule, which is one whole sentence on one line",
    **dict.fromkeys(["neither", "nor", "except"], 'write "without 9 or 11" for tiles not held'),
    "between": 'write a range as "3 to 5"',
    **dict.fromkeys(
        ["high", "low"],
        'write a test such as "if the low is 3", or name the top tile as in "Chong 3 or better"',
    ),
}


class Word(NamedTuple):
    """A word or a phrase of a rule."""

    kind: str
    """The grammar's name for it."""
    meaning: Any
    start: int
    end: int
    is_plural: bool = False
    unit: str = ""
    """For a number, "point" or "tile" if the rule goes on to say which it is."""


def plain(text: str) -> str:
    """A text with the dashes and apostrophes of word processors made plain."""
    text = re.sub("[\u2010-\u2015\u2212]", "-", unicodedata.normalize("NFKC", text))
    return re.sub("[\u2018\u2019`]", "'", text)


def tile_numbered(number: int) -> Tile:
    """Either kind of tile with so many pips. A Gee Joon is never meant."""
    if codes := frozenset(code for code in ANY_TILE if code.lstrip("HL") == str(number)):
        return codes
    raise InputError(f"no tile is called {number}; give 2, 4 to 12, or GJ for a Gee Joon")


def words_of(rule: str) -> Iterator[Word]:
    """The words of a plain text. The longest phrase that fits is taken."""
    phrases, parts = _phrases(), _parts(rule)
    while parts:
        ahead, start = [word for word, _ in parts[: _LONGEST_PHRASE + 1]], parts[0][1][0]
        for length in range(min(len(parts), _LONGEST_PHRASE), 0, -1):
            meant, following = phrases.get(tuple(ahead[:length])), "".join(ahead[length:][:1])
            # In "9 or below 5" and "3 or more than 7", the "or" stands alone.
            goes_on = following == "than" or following.isdigit()
            if meant and not (goes_on and meant[0] in ("OR_MORE", "OR_LESS")):
                yield Word(*meant, start, parts[length - 1][1][1])
                break
        else:
            end = parts[0][1][1]
            unit = "".join(_UNIT.findall(rule[end:])).lower()
            yield Word(*_single(ahead[0], rule[start:end]), start, end, ahead[0][-1] == "s", unit)
        del parts[:length]


def for_the_grammar(words: Sequence[Word]) -> list[Word]:
    """The words that carry meaning. A comma or "and" does so only where it joins a list."""
    kept: list[Word] = []
    for word in reversed(words):
        is_loose = word.kind in ("COMMA", "AND") and not (kept and kept[-1].kind in _LISTED)
        if not is_loose and word.kind not in ("SPARE", "THEN", "TOGETHER"):
            kept.append(word)
    return kept[::-1]


def _parts(text: str) -> list[tuple[str, tuple[int, int]]]:
    """The words that matter, with numbers in figures, and where they stand."""
    found = ((match[0].casefold(), match.span()) for match in _WORD.finditer(text))
    return [(_NUMBERS.get(word, word), span) for word, span in found if word not in _FILLERS]


def _single(word: str, written: str) -> tuple[str, Any]:
    """A number, or the plural of a number, a tile or a worth."""
    for stem in (word, *(word.removesuffix(ending) for ending in ("'s", "s", "es"))):
        if re.fullmatch("[0-9]{1,3}", stem := _NUMBERS.get(stem, stem)):
            return "NUMBER", int(stem)
        if (meant := _phrases().get((stem,))) and meant[0] in ("NAME", "CODE", "RANK"):
            return meant
    known = {part for phrase in _phrases() for part in phrase} | _FILLERS
    within = [" ".join(phrase) for phrase in _phrases() if word in phrase and "-" not in phrase]
    if word in _MENDS:
        mend = _MENDS[word]
    elif within:
        mend = "it belongs in " + " or ".join(f'"{phrase}"' for phrase in within[:4])
    elif close := get_close_matches(word, sorted(known), 1, 0.8):
        mend = f'did you mean "{close[0]}"?'
    else:
        mend = 'a rule reads like "split 8s to make 7-9 or better", and a remark begins with #'
    raise InputError(f'"{excerpt(written, 30)}" is not understood here; {mend}')


@cache
def _phrases() -> dict[tuple[str, ...], tuple[str, Any]]:
    """Each phrase as its words, with the grammar's name for it and its meaning."""
    meanings: dict[str, tuple[str, Any]] = {
        phrase: (kind, phrase) for kind, spelt in _KEYWORDS.items() for phrase in spelt.split("|")
    }
    meanings |= {measure: ("MEASURE", measure) for measure in MEASURES}
    for duo in ("low", "high"):
        verbs = "best", "best possible", "maximize", "maximise"
        meanings |= {f"{verb} {duo}": ("BEST", duo) for verb in verbs}
        meanings[f"in the {duo}"] = "IN", duo
    names = dict(_tile_names())
    names |= {"gong": ("RANK", Worth(GONG)), "wong": ("RANK", Worth(WONG))}
    names["high nine"] = "RANK", Worth(9, frozenset(TEEN_AND_DAY))
    for name, meant in names.items():
        first, *others = re.split("[ -]", name)
        for joints in product(" -", repeat=len(others)):
            meanings[first + "".join(map(str.__add__, joints, others))] = meant
    return {tuple(word for word, _ in _parts(text)): meant for text, meant in meanings.items()}


def _tile_names() -> Iterator[tuple[str, tuple[str, Any]]]:
    gee_joons = frozenset(domino.code for domino in _DOMINOES if domino.is_gee_joon)
    for domino in _DOMINOES:
        code = domino.code
        tile = gee_joons if domino.is_gee_joon else frozenset([code])
        for name in (domino.name, domino.chinese, *domino.other_names):
            if not name.startswith("GJ"):
                yield name, ("NAME", tile)
        if not code.isdigit():
            yield code, ("CODE", tile if code == "GJ" else frozenset([code]))
        yield from ((spelt, ("CODE", tile)) for spelt in domino.spelt_codes)
    yield "gee", ("NAME", gee_joons)
