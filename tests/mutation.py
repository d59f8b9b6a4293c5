"""Damages sample files at random, as slips of the hand and faulty programs do."""

import json
import re
from contextlib import suppress

NUMBERS = [
    *"0 -0 1 -1 2 3 4 7 13 14 007 255 256 999 65536 .5 1.5 1,5 1/3 1/0 50% nan inf ٣ ²".split(),  # noqa: SIM905
    *(str(2**bits - less) for bits in (31, 32, 63, 64, 128) for less in (0, 1)),
    *("1e308", "1e-400", "1e999", "-1e999", "1e99999999999", "9" * 400, "9" * 5000),
]
MARKS = [*"\"'{}[]()<>,;:|#%\\/-+*=.!?^$&@ \t\n\r\f\0é♠ßİ\ufeff\xa0\u2028", "\n\n", '""', ""]
JSON_VALUES = [None, True, False, 0, 1, -1, 2, 10**30, 0.5, "", "x", "1", [], {}, [[]], {"": {}}]

_TOKEN = re.compile(r"\w+|\s+|.")


def mutate(text, rng):
    """The text with one fault, or a few."""
    for _ in range(rng.choice([1, 1, 1, 2, 4])):
        text = rng.choice([_change_number, _change_tokens, _change_lines, _change_json])(text, rng)
    return text


def _change_number(text, rng):
    if not (numbers := list(re.finditer("[0-9]+", text))):
        return text + rng.choice(NUMBERS)
    old = rng.choice(numbers)
    new = rng.choice([rng.choice(NUMBERS), rng.choice(numbers)[0]])
    return text[: old.start()] + new + text[old.end() :]


def _change_tokens(text, rng):
    tokens = _TOKEN.findall(text) or [""]
    at, (opening, closing) = rng.randrange(len(tokens)), rng.choice(["()", "[]", "{}"])
    old, depth = tokens[at], rng.choice([1, 50, 3000])
    tokens[at] = rng.choice(
        [
            "",
            old.swapcase(),
            old + rng.choice(MARKS),
            rng.choice(MARKS),
            rng.choice(tokens),
            rng.choice([token for token in tokens if token.isalpha() == old.isalpha()]),
            opening * depth + old + closing * depth,
            "".join(tokens[at : at + rng.randint(1, 4)])[:20] * depth,
        ]
    )
    return "".join(tokens)


def _change_lines(text, rng):
    lines = text.split("\n")
    at, other = rng.randrange(len(lines)), rng.randrange(len(lines))
    match rng.choice(["drop", "repeat", "move", "cut"]):
        case "drop":
            del lines[at]
        case "repeat":
            lines.insert(other, lines[at])
        case "move":
            lines.insert(other, lines.pop(at))
        case "cut":
            return text[: rng.randint(0, len(text))]
    return "\n".join(lines)


def _change_json(text, rng):
    """Puts another value in some place of a JSON document. Other text gets a changed token."""
    with suppress(ValueError, RecursionError):
        if places := list(_places(document := json.loads(text))):
            (holder, key), (other, other_key) = rng.choice(places), rng.choice(places)
            elsewhere = json.loads(json.dumps(other[other_key]))
            holder[key] = rng.choice([rng.choice(JSON_VALUES), elsewhere, [holder[key]]])
            if rng.random() < 0.15:
                del holder[key]
            return json.dumps(document)
    return _change_tokens(text, rng)


def _places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])
