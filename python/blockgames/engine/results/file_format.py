"""The formats of a saved solution and equilibrium, as docs/reference/solutions.md has them.

Strategies are stored by name, so a file does not depend on how the engine numbers anything.
"""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias, cast

import numpy as np

from blockgames._support.documents import MOST_BYTES, member, parse_json, read_document
from blockgames._support.files import FilePath, naming, write_text, writing
from blockgames._support.numbers import MOST_DIGITS, exact, excerpt, spell
from blockgames.engine.model.labels import Labels
from blockgames.engine.model.plans import ALWAYS, NEVER, distribution_fault
from blockgames.errors import CertificateError, InputError, TooLargeError

FORMAT, EQUILIBRIUM_FORMAT = "blockgames-solution", "blockgames-equilibrium"
PACKED_FORMAT = "blockgames-packed-solution"
NEWEST_VERSION = 2
"""Each game is saved in the oldest version that can hold it."""

_SETS_SAMPLED = 64
_PUNCTUATION = len(',\n    "": {"": "1"}')

Claim: TypeAlias = Fraction | tuple[Fraction, Fraction]
"""The value of a solution, or the two payoffs of an equilibrium."""
Played: TypeAlias = Iterable[tuple[object, Mapping[Any, Fraction]]]
"""Each of a player's information sets, with the probabilities of the actions that he plays."""


@dataclass(frozen=True)
class SavedStrategy:
    """A strategy as a file holds it. Each set is checked when it is asked for."""

    owner: str
    """What messages call the strategy."""
    sets: dict[str, Any]
    """The probabilities as they are written, by the names of the set and of the action."""

    def distribution(self, information_set: object, actions: Sequence[object]) -> list[Fraction]:
        """The probability of each of `actions`, which must be all the actions of the set."""
        place = f"{self.owner} at {excerpt(str(information_set))}"
        written = self.sets.get(str(information_set))
        if not isinstance(written, dict):
            raise InputError(f"{place}: the actions are missing")
        shares = dict.fromkeys(map(str, actions), NEVER)
        for action, share in written.items():
            if action not in shares:
                raise InputError(f"{place}: {excerpt(action)!r} is not one of its actions")
            shares[action] = ALWAYS if share == "1" else exact(share, place)
        distribution = list(shares.values())
        if list(written.values()) != ["1"] and (fault := distribution_fault(distribution)):
            raise CertificateError(f"{place}: {fault}")
        return distribution

    def distributions(self, labels: Labels) -> list[list[Fraction]]:
        """The probabilities at every set that the labels name."""
        sets = range(len(labels))
        return [self.distribution(labels.information_set(at), labels.actions(at)) for at in sets]

    def expect_sets(self, count: int) -> None:
        """Check that the strategy is for a game with this many sets."""
        if len(self.sets) != count:
            raise InputError(
                f"{self.owner} has {len(self.sets):,} hands or information sets, "
                f"and the game has {count:,}"
            )


@dataclass(frozen=True)
class SavedSolution:
    """The game and the strategies in a file, and what it says that they earn."""

    game: dict[str, Any]
    claim: Claim
    strategies: tuple[dict[str, Any], dict[str, Any]]
    is_packed: bool
    """Whether the strategies are in a form of the game's own, and not set by set."""
    version: int


def write_solution(
    path: FilePath,
    game: dict[str, Any],
    claim: Claim,
    strategies: Sequence[Played],
    version: int = 1,
) -> None:
    """Write a solution or an equilibrium, one information set to a line."""
    encoder = json.JSONEncoder(ensure_ascii=False)

    def encode(data: object) -> str:
        text = encoder.encode(data)
        if len(text) > MOST_DIGITS and max(map(len, re.findall(r"[-/\d]*", text))) > MOST_DIGITS:
            raise TooLargeError(f"{path}: a number has more than {MOST_DIGITS:,} digits to save")
        return text

    head: dict[str, object] = {"format": FORMAT, "version": version, "game": game}
    if isinstance(claim, tuple):
        head |= {"format": EQUILIBRIUM_FORMAT, "payoffs": list(map(spell, claim))}
    else:
        head["value"] = spell(claim)
    with writing(path) as file:
        file.write("{\n")
        file.writelines(f"  {encode(key)}: {encode(entry)},\n" for key, entry in head.items())
        for opening, strategy in zip(['  "strategies": [{', "\n  }, {"], strategies, strict=True):
            file.write(opening)
            for index, (where, distribution) in enumerate(strategy):
                shares = {str(action): spell(share) for action, share in distribution.items()}
                file.write(f"{',' if index else ''}\n    {encode(str(where))}: {encode(shares)}")
        file.write("\n  }]\n}\n")
        with naming(path):
            _require_to_fit(file.tell())


def write_packed_solution(
    path: FilePath, game: dict[str, Any], value: Fraction, strategies: list[dict[str, Any]]
) -> None:
    """Write a solution whose game has packed its strategies."""
    head = {"format": PACKED_FORMAT, "version": 1, "game": game, "value": spell(value)}
    write_text(path, json.dumps(head | {"strategies": strategies}, indent=1) + "\n")


def require_room_for(labels: Sequence[Labels]) -> None:
    """Refuse two players' strategies that would make a file too large to be opened again."""
    size = 0
    for own in labels:
        sample = np.linspace(0, len(own) - 1, min(len(own), _SETS_SAMPLED), dtype=int).tolist()
        names = (
            f"{own.information_set(at)}{min(map(str, own.actions(at)), key=len)}" for at in sample
        )
        size += len(own) * (_PUNCTUATION + sum(map(len, names)) // max(len(sample), 1))
    _require_to_fit(size)


def _require_to_fit(size: int) -> None:
    if size > MOST_BYTES:
        raise TooLargeError(
            f"the solution would take {size // 10**6:,} MB, and a saved one has at most "
            f"{MOST_BYTES // 10**6} MB; a .csv file can hold the strategies"
        )


def read_solution(path: FilePath) -> SavedSolution:
    """Read a file as far as can be done without knowing its game."""
    document = read_document(path, "saved solution", FORMAT, EQUILIBRIUM_FORMAT, PACKED_FORMAT)
    with naming(path):
        if not 1 <= (version := member(document, "version", int)) <= NEWEST_VERSION:
            raise InputError(
                f"the file has format version {version}, and only 1 to {NEWEST_VERSION} are known"
            )
        strategies = member(document, "strategies", list)
        if [type(strategy) for strategy in strategies] != [dict, dict]:
            raise InputError('"strategies" should hold two objects')
        claim, game = _claim_of(document), member(document, "game", dict)
        is_packed = document["format"] == PACKED_FORMAT
        return SavedSolution(game, claim, (strategies[0], strategies[1]), is_packed, version)


def _claim_of(document: dict[str, Any]) -> Claim:
    if document["format"] != EQUILIBRIUM_FORMAT:
        return exact(member(document, "value", str), '"value"')
    match member(document, "payoffs", list):
        case [str(first), str(second)]:
            return exact(first, '"payoffs"'), exact(second, '"payoffs"')
    raise InputError('"payoffs" should hold two strings')


def as_read_back(description: dict[str, Any]) -> dict[str, Any]:
    """A game's description as it will be once it has been saved and read again."""
    return cast(dict[str, Any], parse_json(json.dumps(description)))
