"""Each reader refuses a damaged file with a message, or else gives the right answer for it.

A `check_` function raises `InputError` if the reader refuses the file. If not, it tests the answer.
"""

import json
import random
import re
import signal
import warnings
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from itertools import product
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

import blockgames as bg
import plain_gambit
from blockgames import bidding, bridge, duplicate, es
from blockgames.cli import main
from blockgames.endings import read_weights
from general_games import table_game
from mutation import mutate
from random_games import RandomTree
from real_families import check_verdict

DATA = Path(__file__).parents[1] / "data"
SECONDS_OF_A_HANG = 30

MATRICES = [
    "5,-2,1\n-3,4,0\n7,8,-9\n",
    "Tennis\n\n,Left,Right\nWide,58%,79%\nBody,73%,49%\nCentre,1/2,0.6\n",
    ",A,B,C\nA,0.5,35%,0.65\nB,65%,0.5,0.4\nC,0.35,0.6,0.5\n",
    ";a;b\nx;1,5;-2\ny;3;4,25\nz;0;6\n",
]
PAIRS = [
    ",Opera,Football\nOpera,(3,2),(0,0)\nFootball,(0,0),(2,3)\n",
    'Chicken\n,Swerve,Go\nSwerve,"0, 0","-1, 1"\nGo,"1, -1","-10, -10"\nWait,"1/2, 0.5","0, 2"\n',
    ";a;b\nx;3,3;0,5\ny;5,0;1,1\nz;2,2;4,0\n",
]
RESULTS = "deal,first,second,score\n" + "".join(
    f"{deal},{first},{second},{(deal * 7 + at * at) % 13 * 50 - 300}\n"
    for deal in (1, 2, 3)
    for at, (first, second) in enumerate([("Ann", "Bo"), ("Cy", "Ann"), ("Bo", "Cy")])
)
CASES = """hand,dealer,vul,auction,expected
AQ72.K5.KJ84.K63,N,None,,1N
KJ852.Q4.T96.A73,E,NS,1N P,2H
KJ852.Q4.T96.A73,S,All,1S P,3S
"""
WEIGHTS = "east,south,west,weight\nK,,,3\n,,QJ,0.5\nT9,K,,0\n"
NOTES = """#+TITLE: Our notes

1C = 12-21 hcp, 3+!c
  1M = 6+ hcp, 4+M
1N = 15-17 hcp, balanced
  2C = "Stayman", forcing
  (X)
    XX = 8+ hcp

#COPY raises
2H = 6-9 hcp, 3+ hearts
#ENDCOPY

1H - 3H = 10-12 hcp, 4+ hearts

1H-
#PASTE raises
"""


def stored(*patterns):
    return [path.read_text("utf-8") for own in patterns for path in sorted(DATA.glob(own))]


def untouched(path, sample):
    """The lines of the sample that are still there as they were."""
    lines = set(sample.split("\n"))
    return [line for line in path.read_text("utf-8").split("\n") if line and line in lines]


def check_command(*arguments):
    """The command prints what the reader took, in both forms, and has no traceback."""
    for form in ([], ["--json"]):
        result = CliRunner().invoke(main, [*map(str, arguments), *form], catch_exceptions=False)
        assert result.exit_code in (0, 1, 2)
        assert not (result.exit_code == 1 and "Error" in result.stderr), result.stderr
    if result.stdout:
        json.loads(result.stdout, parse_constant=pytest.fail)


def check_gambit(path, sample):
    game = bg.read_game(path)
    if game.total is None:
        check_pairs_of_gambit(game, path)
    elif not game.notices:
        matrix = plain_gambit.matrix_of(path.read_text("utf-8-sig"))
        assert bg.solve(game).value == bg.solve(matrix).value
    check_command("solve", path)


def check_pairs_of_gambit(game, path):
    if not game.notices:
        tables = tuple(plain_gambit.matrix_of(path.read_text("utf-8-sig"), p) for p in (0, 1))
        ours, theirs = bg.equilibrium(game), bg.equilibrium(table_game(tables))
        assert [ours.guarantee(p) for p in (0, 1)] == [theirs.guarantee(p) for p in (0, 1)]
    check_command("equilibrium", path)


def check_pairs(path, sample):
    game = bg.read_game(path, pairs=True)
    rows = [
        list(zip(*both, strict=True))
        for both in zip(game.payoffs, game.second_payoffs, strict=True)
    ]
    for line in untouched(path, sample) if not game.notices else []:
        found = re.findall(r"(-?[\d./]+), ?(-?[\d./]+)", line)
        assert not found or [tuple(map(Fraction, pair)) for pair in found] in rows
    check_command("equilibrium", path, "--all")


def check_matrix(path, sample):
    game = bg.read_game(path)
    rows = [re.split("[;]" if ";" in line else ",", line) for line in untouched(path, sample)]
    for cells in rows if not game.notices else []:
        numbers = [cell.replace(",", ".") for cell in cells if re.search(r"\d", cell)]
        payoffs = tuple(Fraction(cell.replace("%", "e-2")) for cell in numbers)
        assert not payoffs or payoffs in game.payoffs
    check_command("solve", path)


def check_solution(path, sample):
    """Enumeration, the operator and a new solve must agree."""
    verdict = bg.verify(path)
    if verdict and verdict.payoffs:
        assert bg.load(path).certificate == verdict.certificate
    elif verdict:
        assert bg.load(path).value == verdict.value == bg.solve(verdict.game).value
    else:
        with pytest.raises(bg.InputError):
            bg.load(path)
    check_command("verify", path)


def check_family(path, sample):
    check_verdict(es.read_family(path), product(range(2, 8), range(2, 6)))
    check_command("es", "prove", path)


def check_certificate(path, sample):
    assert not es.verify(path) or json.loads(path.read_text("utf-8-sig")) == json.loads(sample)
    check_command("verify", path)


def check_results(path, sample):
    scores = Counter(duplicate.read_results(path).scores)
    rows = [line.split(",") for line in untouched(path, sample) if line[0].isdigit()]
    if path.read_text("utf-8").startswith(sample.split("\n")[0]):
        assert Counter(float(row[3]) for row in rows) <= scores
    check_command("duplicate", "fit", path)


def check_way(path, sample):
    """Only a row that was changed can set its hand otherwise."""
    way, original = bg.PaiGow().way(path), bg.PaiGow().way(DATA / "foxwoods.csv")
    changed = set(sample.splitlines()) - set(untouched(path, sample))
    assert sum(way[hand] != original[hand] for hand in way) <= len(changed)


def check_worded_way(path, sample):
    """A hand is set otherwise only if a rule that was changed takes it, or used to."""
    game = bg.PaiGow()
    way, original = game.way(path), game.way(DATA / "rules-v1.way")
    texts, old = ([rule.text for rule in own.rules] for own in (way, original))
    if [text for text in texts if text in old] == [text for text in old if text in texts]:
        for difference in game.diff(original, way, against=original).differences:
            assert difference.rules[0].text not in texts or difference.rules[1].text not in old


def check_checkpoint(path, sample):
    [result] = es.survey([25], [11], normal=True, checkpoint=path).results
    assert (result.winner, result.p_positions) == (2, 2_565_681)


def check_cases(path, sample):
    lines = path.read_text("utf-8").split("\n")
    for case in bidding.run_cases("tiny", path):
        if lines[0] in sample and lines[case.line - 1] in sample:
            assert lines[case.line - 1].startswith(str(case.hand))
            assert lines[case.line - 1].endswith(case.expected)
    check_command("bid", "test", "tiny", path)


def check_weights(path, sample):
    weights = read_weights(path)
    if untouched(path, sample)[:2] == sample.split("\n")[:2]:
        assert weights["east K"] == 3


def check_records(path, sample):
    """Every deal is a whole deck, and a file with no fault reads alike when faults are errors."""
    records = bridge.read_pbn(path)
    with suppress(bg.InputError):
        assert bridge.read_pbn(path, strict=True) == records
    for record in records:
        if record.deal:
            suits = zip(*(hand.split(".") for hand in str(record.deal)[2:].split()), strict=True)
            assert all(sorted("".join(suit)) == sorted("AKQJT98765432") for suit in suits)
    check_command("duplicate", "fit", path)
    check_command("bid", "review", "silent", path)


def check_usebio(path, sample):
    """Another parser must find every score that was read."""
    check_records(path, sample)
    text = re.sub(r"(?s)^.*?(?=<USEBIO)", "", path.read_text("utf-8"), flags=re.IGNORECASE)
    lines = [line for line in ElementTree.fromstring(text).iter() if "LINE" in line.tag.upper()]
    rows = [row for r in bridge.read_pbn(path) for _, row in r.tables.get("scoretable", ())]
    written = {" ".join((cell.text or "").split()) for line in lines for cell in line}
    assert len(rows) <= len(lines)
    assert {row["score_ns"] for row in rows if "score_ns" in row} <= written


def check_system(path, sample):
    """Each fault that the checker finds must show when its hand is bid."""
    system = bidding.System.load(path)
    for finding in bidding.check(system, depth=2).findings:
        if finding.kind == "gap":
            assert system.bid(finding.hand, finding.auction).call is None
    check_command("bid", "explain", path, "1S P")


def check_notes(path, sample):
    """Whatever is imported must be a system that compiles and bids, with no text turned to code."""
    text = bidding.import_bml(path).text
    try:
        bidding.System(text).bid("AQ72.K5.KJ84.K63")
    except bg.InputError as error:
        pytest.fail(f"the imported system is refused: {error}")
    check_command("bid", "import", path)


class Reader(NamedTuple):
    suffix: str
    samples: list[str]
    check: Callable
    runs: int
    is_costly: bool = False
    """Whether `make test` does only half of the runs."""


# The full Teamball takes seconds to verify, so a small one stands in for it.
SOLUTIONS = stored("[!t]*-v1.json", "tree-v1.json", "teamball-small.json", "*-v2.json")
READERS = {
    "efg": Reader(
        ".efg",
        stored("cases/*.efg") + [RandomTree(seed, seed < 5).efg for seed in (1, 3, 4, 7)],
        check_gambit,
        400,
    ),
    "nfg": Reader(".nfg", stored("cases/*.nfg"), check_gambit, 300),
    "matrix": Reader(".csv", MATRICES, check_matrix, 200),
    "pairs": Reader(".csv", PAIRS, check_pairs, 200),
    "solution": Reader(".json", SOLUTIONS, check_solution, 500, is_costly=True),
    "family": Reader(".toml", stored("*-v1.toml"), check_family, 60),
    "certificate": Reader(".json", stored("es/*.json"), check_certificate, 150),
    "results": Reader(".csv", [RESULTS], check_results, 100),
    "way": Reader(".csv", stored("foxwoods.csv"), check_way, 20),
    "worded way": Reader(".way", stored("rules-v1.way"), check_worded_way, 80, is_costly=True),
    "cases": Reader(".csv", [CASES], check_cases, 80),
    "weights": Reader(".csv", [WEIGHTS], check_weights, 60),
    "checkpoint": Reader(".checkpoint", stored("boards-v1.checkpoint"), check_checkpoint, 100),
    "pbn": Reader(
        ".pbn", stored("*.pbn", "files/[b-kmnp-t]*.pbn"), check_records, 200, is_costly=True
    ),
    "lin": Reader(".lin", stored("*.lin", "files/*.lin"), check_records, 150, is_costly=True),
    "usebio": Reader(".xml", stored("*.xml", "files/*.xml"), check_usebio, 100),
    "bml": Reader(".bml", [NOTES, *stored("files/*.bml")], check_notes, 150),
    "system": Reader(".bids", stored("*.bids"), check_system, 60, is_costly=True),
}


def is_accepted(reader, path, sample):
    def hang(*_):
        pytest.fail("the reader hangs")

    before = signal.signal(signal.SIGPROF, hang)
    signal.setitimer(signal.ITIMER_PROF, SECONDS_OF_A_HANG)
    try:
        with warnings.catch_warnings(action="ignore", category=bg.Notice):
            reader.check(path, sample)
    except bg.InputError as error:
        message = str(error)
    else:
        return True
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, before)
    assert path.name in message
    assert len(message) < 2000
    return False


@pytest.mark.parametrize("scale", [1, pytest.param(20, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", READERS)
def test_a_damaged_file_is_refused_or_read_rightly(name, scale, tmp_path):
    reader, rng = READERS[name], random.Random(scale)
    path, verdicts = tmp_path / f"damaged{reader.suffix}", set()
    for _ in range(reader.runs // 2 if reader.is_costly and scale == 1 else reader.runs * scale):
        sample = rng.choice(reader.samples)
        path.write_bytes(mutate(sample, rng).encode())
        try:
            verdicts.add(is_accepted(reader, path, sample))
        except BaseException as failure:
            failure.add_note(f"The input is in {path}")
            raise
    # Nearly any fault spoils a way, which must list every hand.
    assert verdicts == {True, False} or (name, scale, verdicts) == ("way", 1, {False})
