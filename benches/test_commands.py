"""Long jobs that have no baseline. Each is a single run, for its time and its peak memory."""

import numpy as np
import pytest

import blockgames as bg
import ladder
from command import cost
from first_calls import equilibrium_seconds
from general_games import raked, table_game

BANKROLL = "bankroll --game paigow --bank 100000 --target 200000 --stakes 25,50,...,500"
# Each may use the files of those before it.
COMMANDS = [
    "paikau solve --pairs 128",
    "paikau solve --pairs 128 --commission 4%",
    "paikau block --pairs 128 1,2,3,4 5,6,7,8",
    "paikau reduce --pairs 32",
    "paigow-poker solve --output poker.json",
    "paigow-poker audit foxwoods --solution poker.json",
    "paigow-poker chart",
    "paigow-poker evaluate way.py:lowest",
    "paigow-poker advise As Kh Ts 9h 8d 6c 5c --against poker.json",
    "verify poker.json",
    BANKROLL,
    f"{BANKROLL} --output chances.png",
    "es solve 22 22",
    "es census --positions 1e10",
    "truscott --sweep",
    "bid compare sayc tiny",
    "bid notes sayc --output sayc.html",
    "bid export sayc --output sayc.bml",
    "bid import sayc.bml",
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("commands")
    (path / "way.py").write_text("def lowest(hand):\n    return hand.settings[-1]\n")
    return path


@pytest.mark.parametrize("command", COMMANDS)
def test_command(command, folder, monkeypatch, note):
    monkeypatch.chdir(folder)
    seconds, megabytes = cost(command)
    note(f" {seconds:.3g} s, {megabytes:,.0f} MB")


@pytest.mark.parametrize(
    ("tables", "size", "seeds"), [("random", 300, 5), ("opposed", 100, 5), ("opposed", 200, 1)]
)
def test_large_tables(tables, size, seeds, note):
    given = (f"general_games.{tables}_tables({size}, {seed})" for seed in range(seeds))
    seconds = [equilibrium_seconds("general_games.table_game(given)", one) for one in given]
    note(f"{min(seconds):.2g} to {max(seconds):.2g} s")


@pytest.mark.parametrize("ranks", [9, 13])
def test_large_raked_leduc(ranks, tmp_path, note):
    (path := tmp_path / "leduc.efg").write_text(raked(ladder.efg(f"leduc-{ranks}")))
    note(f"{equilibrium_seconds(f'bg.read_game({str(path)!r})'):.2g} s")


def test_both_seats_pay_at_64_pairs(note):
    seconds = equilibrium_seconds("bg.PaiKau(64, commission='4%')")
    note(f"{seconds:.2g} s")


@pytest.mark.parametrize("shape", [(16, 16), (4, 113)], ids=["16 by 16", "4 by 113"])
def test_all_of_a_large_table(shape, timed, note):
    tables = np.random.default_rng(0).integers(0, 1000, (2, *shape)).tolist()
    seconds, found = timed(lambda: bg.extreme_equilibria(table_game(tables)))
    note(f"{seconds:.2g} s for {len(found)}")
