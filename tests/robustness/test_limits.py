"""Past each stated limit the command refuses, within a cap on memory and time."""

import json
import resource
import subprocess
from pathlib import Path

import pytest

import blockgames as bg
from command import PROGRAM

MEMORY, SECONDS = 3 * 10**9, 120

EFG, NFG = 'EFG 2 R "" { "A" "B" }\n', 'NFG 1 R "" { "A" "B" }\n'
RESULTS, TABLE = "deal,first,second,score\n", "table opening:\n"


def each(count, line):
    return "".join(map(line, range(count)))


def unlike_denominators():
    solution = bg.solve(bg.PaiKau(5))
    solution.save("x.json")
    document = json.loads(Path("x.json").read_text())
    for at, (hand, shares) in enumerate(solution.strategies[0].items()):
        if len(shares) > 1:
            first, second, *_ = map(str, shares)
            tail = f"{'0' * 40_000}{2 * at:03}"
            mixed = {first: f"1/1{tail}1", second: f"1{tail}0/1{tail}1"}
            document["strategies"][0][str(hand)] = mixed
    return json.dumps(document)


def endless_proof():
    """A certificate whose openings hold, and whose first flaw lies beyond millions of nodes."""
    sizes = {"least": 1000, "step": 999}
    states = [{"E": (n + 1) % 997, "N": 2 * n % 997, "accepts": True} for n in range(997)]
    claim = {"winner": 1, "a": sizes, "b": sizes, "states": states}
    return json.dumps({"format": "blockgames-es-proof", "version": 1, "sha256": ""} | claim)


# The command, which ends in its file if it has one; the file's size or text; and the cause.
LIMITS = [
    ("solve x.efg", 250_000_001, "larger than 250 MB"),
    ("verify x.json", 500_000_001, "larger than 500 MB"),
    ("verify x.json", 400_000_000, "GB of memory"),
    ("es prove x.toml", 10_000_001, "larger than 10 MB"),
    ("es table 3 3 --checkpoint x", 10**9 + 1, "larger than 1,000 MB"),
    ("paigow audit x.csv", 10_000_001, "larger than 10 MB"),
    ("paigow audit x.way", 1_000_001, "larger than 1 MB"),
    ("truscott --weights x.csv", 1_000_001, "larger than 1 MB"),
    ("duplicate fit x.csv", 500_000_001, "larger than 500 MB"),
    ("duplicate fit x.pbn", 100_000_001, "larger than 100 MB"),
    ("bid review tiny x.lin", 100_000_001, "larger than 100 MB"),
    ("duplicate fit x.xml", 100_000_001, "larger than 100 MB"),
    ("duplicate fit x.xml", lambda: "<USEBIO>" + "<A/>" * 3_000_000, "3,000,000 elements"),
    ("duplicate fit x.xml", lambda: "<USEBIO>" + "<A>" * 10**6, "50 deep"),
    ("duplicate fit x.lin", lambda: "qx|o1|" * 1_000_001, "1,000,000 records"),
    ("duplicate fit x.lin", lambda: "md|1" + "SA," * 10**7 + "|mb|" + "p" * 10**7, "no players"),
    ("duplicate fit x.pbn", lambda: '[Board "1"]\n\n' * 1_000_001, "1,000,000 records"),
    ("duplicate fit x.pbn", lambda: each(101, lambda at: f'[T{at} "##"]'), "100 tags"),
    ("duplicate fit x.pbn", lambda: '[Board "1"]' + "{\n" * 10**6, "no players"),
    ("duplicate fit x.pbn", lambda: '[ScoreTable "' + "A;" * 101 + '"]\n1', "100 columns"),
    ("duplicate fit x.pbn", lambda: '[Auction "N"]\n' + "1C-" * 10**6 + "\n\n1C", "empty line"),
    ("solve x.csv", lambda: "a" + "\n" * 10**6, "no payoffs"),
    ("bid test tiny x.csv", 20_000_001, "larger than 20 MB"),
    ("bid import x.bml", 5_000_001, "5 MB"),
    ("bid import x.bml", lambda: "1C = a\n\n" * 200_001, "200,000"),
    ("bid import x.bml", lambda: "#INCLUDE x.bml", "x.bml"),
    ("bid compare tiny tiny --count 1000001", None, "at most"),
    ("bid check x.bids", 5_000_001, "larger than 5 MB"),
    ("solve x.efg", lambda: EFG + f't "" 1 "" {{ {"9" * 100_001} 0 }}', "digits"),
    ("solve x.nfg", lambda: NFG + "{ 4000 4000 }", "cells"),
    ("solve x.csv", lambda: "1," * 10_000_001, "cells"),
    ("solve x.csv", lambda: "1,2\n3,1e1001", "exponent"),
    ("solve x.csv", lambda: each(10_000, lambda at: f"1/{10**12 + at},1\n"), "250 MB"),
    ("verify x.json", unlike_denominators, "common denominator"),
    ("es prove x.toml", lambda: "a." * 100_000 + "a = 1", "20 dots"),
    ("es prove x.toml", lambda: "b = 3\na = 0x" + "f" * 10_000, "too many digits"),
    ("es prove x.toml", lambda: "a = 3\nb = 101\nshapes = ['1']", "100 gaps"),
    (
        "es prove x.toml",
        lambda: "a=3\nb=100\nshapes=[" + each(999, lambda at: f"'{'999 ' * 99}{at}',") + "]",
        "steps",
    ),
    ("paigow audit x.csv", lambda: "high,low\n" + "GJ GJ,5 5\n" * 21, "20 rows"),
    ("paigow rules x.way", lambda: "best low\n" * 5_001, "5,000 lines"),
    ("paigow rules x.way", lambda: "play " + "(" * 900_000, "400 letters"),
    ("duplicate fit x.csv", lambda: RESULTS + each(6_000, lambda at: f"1,a,{at},0\n"), "players"),
    ("duplicate fit x.csv", lambda: RESULTS + "0" * 130_000 + "x,a,b,1", "compared"),
    ("duplicate fit x.pbn", lambda: '[Event "' + "x" * 30_000_000, "not closed"),
    ("bid check x.bids", lambda: TABLE + "  1C " + "not " * 100 + "any", "80 deep"),
    ("bid check x.bids", lambda: TABLE + "  1C any\n" * 5_001, "rules"),
    ("bid check x.bids", lambda: TABLE + "  1C " + "x" * 100_000, "not defined"),
    ("bid deal --count 10000001", None, "at most"),
    ("paikau solve --pairs 129", None, "128"),
    ("paikau solve --pairs 128", None, "GB of memory"),
    ("verify x.json", endless_proof, "10,000,000 steps"),
    ("es solve 30 30", None, "GB"),
    ("es solve 9 9 --cards 32", None, "31"),
    ("teamball solve --sectors 27 --players 30 30", None, "25"),
    ("teamball solve --sectors 25 --players 9 9 --empty", None, "500,000"),
    ("duplicate design howell --tables 501", None, "500"),
]


def refusal(command, memory=MEMORY, **options):
    def cap_memory():
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))

    arguments = [PROGRAM, *command.split()]
    options |= {"capture_output": True, "text": True, "timeout": SECONDS}
    result = subprocess.run(arguments, preexec_fn=cap_memory, **options)
    assert result.returncode == 2, result.stderr
    [message] = result.stderr.splitlines()
    assert len(message) < 2_100
    return message


@pytest.mark.slow
@pytest.mark.parametrize(("command", "content", "cause"), LIMITS)
def test_past_a_limit_the_command_refuses(command, content, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = Path(command.split()[-1])
    if callable(content):
        path.write_text(content())
    elif content:
        with path.open("wb") as file:
            file.truncate(content)
    assert cause in refusal(command)


@pytest.mark.slow
def test_pai_gow_poker_is_refused_if_memory_is_short():
    assert "GB of memory" in refusal("paigow-poker solve", memory=MEMORY // 3)


def test_a_pipe_is_read_no_further_than_the_limit():
    assert "larger than 1 MB" in refusal("truscott --weights /dev/stdin", input="x" * 3_000_000)


def test_running_out_of_memory_is_one_message(run, monkeypatch):
    def exhausted(*_, **__):
        raise MemoryError

    monkeypatch.setattr(bg, "solve", exhausted)
    assert "more memory" in run("paikau solve", status=2)


def test_a_million_empty_lines_in_a_system():
    assert bg.bidding.System(TABLE + "\n" * 10**6 + "  1C any").rules()[0].line.line == 10**6 + 2
