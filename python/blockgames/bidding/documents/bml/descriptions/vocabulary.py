"""The vocabulary of descriptions: what each phrase says about the hand, if anything."""

import re
from collections.abc import Callable, Iterator
from enum import Enum, auto
from itertools import permutations, product
from typing import NamedTuple

STRENGTH, PATTERN = "strength", "pattern"


class Kind(Enum):
    """The part that a phrase plays."""

    TERM = auto()
    """A condition on the hand."""
    NOTE = auto()
    """A note of the language, such as `forcing`, or a word that adds nothing."""
    TAG = auto()
    """Words that have no exact form, and leave the terms beside them true."""
    COMMA = auto()
    OR = auto()
    BREAK = auto()
    """A mark that may stand between parts of a meaning, or between meanings."""
    HEDGE = auto()
    """A word after which the rest is denied, or is not always so."""
    CAVEAT = auto()
    """A word which shows that the description has cases or exceptions."""
    UNKNOWN = auto()


class Phrase(NamedTuple):
    """Some words of a description, and what they say."""

    kind: Kind
    text: str
    """A term's condition, a note's name, or else the words."""
    subjects: frozenset[str] = frozenset()
    """What a term speaks of: strength, the pattern, or suits."""
    is_exact: bool = True
    """Whether a term says all that its words do."""
    presumes_natural: bool = False
    """Whether a term holds only if the call shows the suit that it names."""


class Context(NamedTuple):
    """What a description may refer to."""

    suit: str = ""
    """The suit of the call that is described."""
    variable: str = ""
    """The variable that gave the call its suit, if any did."""
    named: tuple[str, ...] = ("", "", "", "")
    """The suits of M, oM, m and om."""
    strains_bid: frozenset[str] = frozenset()
    is_alert: bool = False


_Reader = Callable[[re.Match[str], Context], Phrase | None]

_LETTERS = dict(zip("♠♥♦♣♤♡♢♧", "SHDC" * 2, strict=True))
_PAIRS = {"major": "SH", "minor": "DC"}
_NUMBER, _TO = "[0-9]{1,2}", " ?(?:--?|–|—|to) ?"
_RANGE = rf"(?:at (?:least|most) )?{_NUMBER}(?:{_TO}{_NUMBER}| ?\+| or (?:more|less|fewer)|=)?"
_SUIT = (
    r"(?:[♠♥♦♣♤♡♢♧]s?|spades?|hearts?|diamonds?|clubs?|major|minor)(?: suit)?"
    r"|(?-i:o?[Mm])|(?<=[+= ])(?-i:[SHDC])|#|suit|cards?|carder"
)


def phrases(text: str, context: Context) -> Iterator[Phrase]:
    """Cut a whole description into phrases."""
    text, at = re.sub(r"[^\S\n]+", " ", text), 0
    while at < len(text):
        if text[at] == " ":
            at += 1
            continue
        for pattern, read in _VOCABULARY:
            if (found := pattern.match(text, at)) and (phrase := read(found, context)):
                yield phrase
                at = found.end()
                break


def _limits(written: str, most: int) -> tuple[int, int] | None:
    numbers, words = [*map(int, re.findall(_NUMBER, written))], written.lower()
    low, high = numbers[0], numbers[-1]
    if re.search(r"least|\+|more", words):
        high = most
    elif re.search("most|less|fewer", words):
        low = 0
    is_muddled = len(numbers) > 1 and (low >= high or words.startswith("at"))
    return None if is_muddled or max(*numbers, high) > most else (low, high)


def _ranged(limits: tuple[int, int], most: int, subject: str) -> str:
    low, high = limits
    ends = str(low) if low == high else f"{low}+" if high == most else f"{low}-{high}"
    return f"{ends} {subject}"


def _strength(found: re.Match[str], _: Context) -> Phrase | None:
    # Authors count points in many ways, so the language's count is only a draft of theirs.
    unit = "points" if found["unit"].lower().startswith("p") else "hcp"
    ranges = [_limits(written, 40) for written in found.group("first", "second") if written]
    if None in ranges:
        return None
    condition = " or ".join(_ranged(limits, 40, unit) for limits in ranges if limits)
    return Phrase(Kind.TERM, condition, frozenset([STRENGTH]), unit == "hcp")


def _bare_strength(found: re.Match[str], _: Context) -> Phrase | None:
    """Points with no unit, such as 15-17, if the numbers are too large to be lengths of suits."""
    if found.string[: found.start()].rstrip().endswith(":"):
        return None  # As in "losers: 7-9".
    if not (limits := _limits(found[0], 40)) or (limits[0] < 10 and "+" in found[0]):
        return None
    term = Phrase(Kind.TERM, _ranged(limits, 40, "hcp"), frozenset([STRENGTH]))
    return term if sum(limits) > 13 and limits[1] > 8 else None


def _length(found: re.Match[str], context: Context) -> Phrase | None:
    if found["suit"].lower().startswith("card") and context.strains_bid != {context.suit}:
        return Phrase(Kind.TAG, "")  # "4+ cards" may be in partner's suit, or in a transfer's.
    limits, (suits, presumes) = _limits(found["range"], 13), _suits(found["suit"], context)
    if not (limits and suits):
        return None
    is_exact = not found["range"].isdigit()
    if not is_exact:
        # 5♠ may be five or at least five, 2♦ may be a call, and so may 4M.
        if limits[0] < 4:
            return None
        limits = limits[0], 13
    # "A major" may mean the one that has been bid, and "0-3 M" may mean both.
    is_exact &= len(suits) == 1 or (limits[0] >= 4 and not context.strains_bid & set(suits))
    condition = " or ".join(_ranged(limits, 13, suit) for suit in suits)
    return Phrase(Kind.TERM, condition, frozenset(suits), is_exact, presumes)


def _suits(word: str, context: Context) -> tuple[str, bool]:
    """The suits of which a word means one, and whether that presumes a natural call."""
    variables = dict(zip(("M", "oM", "m", "om"), context.named, strict=True))
    if word in variables:
        return variables[word] or {"M": "SH", "m": "DC"}.get(word, ""), False
    if (kind := word.lower()[:5]) in _PAIRS:
        is_own = context.variable == ("M" if kind == "major" else "m")
        return context.suit if is_own else _PAIRS[kind], is_own
    if word == "#" or kind.startswith(("suit", "card")):
        return context.suit, word != "#"
    return _LETTERS.get(word[0], word[0].upper()), False


def _no_long_suit(found: re.Match[str], _: Context) -> Phrase:
    suits = _PAIRS[found["pair"].lower()]
    condition = ", ".join(f"0-{int(found['length']) - 1} {suit}" for suit in suits)
    return Phrase(Kind.TERM, condition, frozenset(suits))


def _two_suits(found: re.Match[str], _: Context) -> Phrase:
    first, second = suits = tuple(_PAIRS[found["pair"].lower()])
    shorter, longer = sorted(found.group("one", "other"))
    condition = f"{shorter}+ {first}, {shorter}+ {second}"
    if longer != shorter:
        condition += f", {longer}+ {first} or {longer}+ {second}"
    is_exact = bool(found["least"]) or found[0].count("+") == 2
    return Phrase(Kind.TERM, condition, frozenset(suits), is_exact)


def _shape(found: re.Match[str], _: Context) -> Phrase | None:
    """A shape, such as 4=4=1=4 and 3514 from the spades down, or 33(43) with some in any order."""
    written = found[0]
    digits = re.findall("[0-9]", written)
    if len(digits) != 4 or sum(map(int, digits)) != 13:
        return None
    is_bracketed = re.fullmatch(r"\([0-9]+\)", written)
    if "=" not in written and (is_bracketed or digits == sorted(digits, reverse=True)):
        # To some authors 4333 has four spades, and to others it has any four.
        condition = f"shape({''.join(sorted(digits, reverse=True))})"
        return Phrase(Kind.TERM, condition, frozenset([PATTERN]), bool(is_bracketed))
    if re.search("[-–]", written):
        return Phrase(Kind.TERM, f"shape({''.join(digits)})", frozenset([PATTERN]), False)
    groups = (group.strip("()") for group in re.findall(r"\([0-9]+\)|[0-9]", written))
    orders = {"=".join(sum(parts, ())) for parts in product(*map(permutations, groups))}
    condition = f"shape({', '.join(sorted(orders, reverse=True))})"
    return Phrase(Kind.TERM, condition, frozenset([PATTERN]))


def _suit_and_shape(found: re.Match[str], context: Context) -> Phrase | None:
    """A long suit with the lengths of the others, such as 5♥(332)."""
    lengths = found["length"] + found["others"]
    if sum(map(int, lengths)) != 13:
        return None
    suit, _ = _suits(found["suit"], context)
    condition = f"{found['length']} {suit}, shape({''.join(sorted(lengths, reverse=True))})"
    return Phrase(Kind.TERM, condition, frozenset([suit, PATTERN]))


def _pattern(name: str) -> _Reader:
    return lambda *_: Phrase(Kind.TERM, name, frozenset([PATTERN]))


def _plain(kind: Kind, name: str | None = None) -> _Reader:
    return lambda found, _: Phrase(kind, found[0].lower() if name is None else name)


def _turning(pattern: str) -> str:
    """Words that turn the sense, with any bracket that touches them."""
    return rf"\(?{_words(pattern)}\)?"


def _words(pattern: str) -> str:
    return rf"(?:{pattern})(?![\w+♠♥♦♣]|-\w)"


_READERS: list[tuple[str, _Reader]] = [
    (
        _words(rf"(?P<first>{_RANGE})(?: or (?P<second>{_RANGE}))? ?(?P<unit>hcps?|points|pts)"),
        _strength,
    ),
    (_words(r"(?P<length>[4-7])(?P<suit>[♠♥♦♣])\((?P<others>[0-9]{3})\)"), _suit_and_shape),
    (
        _words(
            rf"(?P<least>at least )?(?P<one>[4-6])\+?{_TO}(?P<other>[4-6])\+? (?:in )?(?:the )?"
            r"(?P<pair>major|minor)s"
        ),
        _two_suits,
    ),
    (
        _words(r"(?:no|denies a) (?P<length>[3-6])[- ]?card (?P<pair>major|minor)(?: suit)?"),
        _no_long_suit,
    ),
    (_words(rf"(?P<range>{_RANGE})(?:[- ]?cards? (?:in )?| ?)(?P<suit>{_SUIT})"), _length),
    (_words(r"(?:[0-9]|\([0-9]{2,4}\)){1,4}|[0-9](?:=[0-9]){3}"), _shape),
    (_words(r"[0-9](?:(?:--?|–)[0-9]){3}"), _shape),
    (_words(rf"{_NUMBER}(?:{_TO}{_NUMBER}|\+)"), _bare_strength),
    (_words(r"unbal(?:anced)?|not bal(?:anced)?"), _pattern("unbalanced")),
    (_words(r"semi[- ]?bal(?:anced)?"), _pattern("semibalanced")),
    (_words(r"bal(?:anced)?"), _pattern("balanced")),
    (_words(r"game[- ]forc(?:e|ing)|forcing to game|GF|FG"), _plain(Kind.NOTE, "game forcing")),
    (_words(r"no[nt][- ]?forcing|NF"), _plain(Kind.NOTE, "")),
    (_words(r"forcing|F1?"), _plain(Kind.NOTE, "forcing")),
    (_words(r"artificial|art"), _plain(Kind.NOTE, "artificial")),
    (
        _words(r"any (?:hand|shape|distribution)|and|with|an?|hand|shows|showing|&|\+"),
        _plain(Kind.NOTE, ""),
    ),
    (
        _words(
            r"nat(?:ural)?|(?:inv(?:ite|itational)?|const(?:ructive)?|lim(?:it)?)\+?|min(?:imum)?"
            r"|max(?:imum)?|pre(?:-?empt(?:ive)?)?|weak|strong|str|good|bad|mild(?:ly)?|comp"
            r"|(?:s-|semi-)?sol(?:id)?|to play|sign[- ]?off|s/o|[sg]/t|(?:slam|game) try|extras"
            r"|stopper|unlimited|opening"
        ),
        _plain(Kind.TAG),
    ),
    (
        _words(
            r"transfer|trf|puppet|relay|\(r\)|splinter|spl|frag|stayman|stay|neg(?:ative)?|p/c|t/o"
        ),
        _plain(Kind.TAG, "convention"),
    ),
    (_turning("or|otherwise|else") + r"|[/|]", _plain(Kind.OR)),
    (
        _turning(
            r"no|not|non|never|without|den(?:y|ies|ying)|usually|often|normally|typically|likely"
            r"|probably|nearly|fairly|about|around|ca|may (?:have|contain)|at (?:most|least)"
            r"|ask(?:s|ing)?"
        )
        + "|~",
        _plain(Kind.HEDGE),
    ),
    (
        _turning(
            r"if|when(?:ever)?|unless|except|but|either|also|may(?:be)?|might|can|could|possibl[ey]"
            r"|perhaps|sometimes|rarely|occasionally|e\.?g|vs?|versus|against|opposite|after|over"
            r"|(?:non-?)?vul(?:nerable)?|nv|(?:un)?favou?rable|red|white|green|seats?|third|fourth"
            r"|(?:un)?passed|u?ph|partner|opener|responder|multi|(?:two|three)-way|one of|options?"
            r"|fewer|less|shorter|weaker|stronger|lighter|(?:up|down)grade[sd]?|then|later|was"
            r"|always|necessar(?:y|ily)|guaranteed|promised|required|any (?:GF|FG|game|strong)"
        ),
        _plain(Kind.CAVEAT),
    ),
    (r"[,:]|\.(?![0-9])|[-–—]+(?= )", _plain(Kind.COMMA)),
    (r"[;\n]", _plain(Kind.BREAK)),
    # Taken whole, so that the end of 1♣-1♦ or of 2.5-3 is not read as a term.
    (r"[^ \n,;:/.]+(?:\.[0-9][^ \n,;:/.]*)*|.", _plain(Kind.UNKNOWN)),
]
_VOCABULARY = [(re.compile(pattern, re.IGNORECASE), read) for pattern, read in _READERS]
