from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import blockgames as bg

GAME = bg.PaiGow()
STORED = Path(__file__).parents[2] / "data"
LINES = (STORED / "foxwoods.csv").read_text().splitlines()
FIVE_AND_NINE = ["5", "9", "GJ", "GJ"]


def by_rank(way):
    return [[GAME.score(duo) for duo in max(shares, key=shares.get)] for shares in way.values()]


@pytest.fixture(scope="module")
def stored():
    return GAME.way(STORED / "foxwoods.csv")


@pytest.fixture
def read(tmp_path):
    def read(lines):
        (tmp_path / "way.csv").write_bytes("\r\n".join(lines).encode())
        return GAME.way(tmp_path / "way.csv")

    return read


@pytest.mark.parametrize(
    ("name", "file"), [("Foxwoods", "foxwoods.csv"), ("JB easy", "jb_easy.csv")]
)
def test_the_rules_set_every_hand_as_a_separate_program_does(name, file):
    assert by_rank(GAME.way(name)) == by_rank(GAME.way(STORED / file))


def test_a_function_may_return_a_setting_a_duo_or_a_mix():
    settings = GAME.settings()

    def best_high(hand):
        return max(settings[hand], key=lambda setting: list(map(GAME.score, setting)))

    expected = GAME.way("best-high")
    assert GAME.way(best_high) == expected
    assert GAME.way(lambda hand: best_high(hand).low) == expected
    assert GAME.way(lambda hand: str(best_high(hand)).lower()) == expected
    assert GAME.way(lambda hand: np.array(best_high(hand))) == expected
    assert GAME.way(lambda hand: np.array(best_high(hand).low)) == expected
    assert GAME.way(lambda hand: tuple(map(np.array, best_high(hand)))) == expected
    halves = GAME.way(lambda hand: {hand[:2]: "1/2", (hand[3], hand[0]): 0.5})
    assert sorted(halves["12 H8 9 5"].values()) == [0, Fraction(1, 2), Fraction(1, 2)]


@pytest.mark.parametrize(
    ("way", "cause"),
    [
        (lambda hand: None, "holding 5 5 GJ GJ: None is not"),
        (lambda hand: "12 2", "neither a setting nor a duo"),
        (lambda hand: hand[:3], "neither a setting nor a duo"),
        (lambda hand: (hand[0], hand[0]), "neither a setting nor a duo"),
        (lambda hand: {hand[:2]: 0.9}, "add up to 9/10"),
        (lambda hand: dict.fromkeys([hand[:2], hand[1:3], hand[2:]], 1 / 3), r"Fraction\(1, 3\)"),
        (lambda hand: np.array(0.5), "0.5 is not"),
        ("solution.json", "a saved solution is not a way"),
        ("way.xlsx", "save the sheet as CSV"),
        ("fox", "nor one of foxwoods"),
        ("absent.csv", "cannot be read"),
    ],
)
def test_a_faulty_way_is_refused(way, cause):
    with pytest.raises(bg.InputError, match=cause):
        GAME.way(way)


def test_a_way_of_another_game_is_refused(stored):
    with pytest.raises(bg.InputError, match="other hands"):
        bg.PaiGow(split_gee_joon=True).way(stored)


@pytest.mark.parametrize("split", [False, True])
@pytest.mark.parametrize("name", ["equilibrium", "foxwoods"])
def test_an_exported_way_reads_back(name, split, tmp_path):
    game = bg.PaiGow(split_gee_joon=split)
    game.way(name).write_csv(tmp_path / "way.csv")
    assert game.way(tmp_path / "way.csv") == game.way(name)
    header = (tmp_path / "way.csv").read_text().split()[0]
    assert header == ("high,low" if name == "foxwoods" else "high,low,probability")


def test_with_the_split_gj_stands_for_both_tiles(tmp_path):
    game = bg.PaiGow(split_gee_joon=True)
    lines = [line for line in LINES if sorted(line.replace(",", " ").split()) != FIVE_AND_NINE]
    (tmp_path / "way.csv").write_text("\n".join([*lines, "GJ 5,GJ 9"]))
    way = game.way(tmp_path / "way.csv")

    def played(way, hand):
        return str(max(way[hand], key=way[hand].get))

    usual = played(GAME.way("foxwoods"), "12 H8 9 GJ")
    for tile in ("GJ3", "GJ6"):
        assert played(way, f"12 H8 9 {tile}") == usual.replace("GJ", tile)
    # The 2-4 goes where it is the top tile.
    assert played(way, "9 5 GJ3 GJ6") == "GJ6 5 / 9 GJ3"


def test_a_solutions_csv_gives_each_seat_its_strategy(tmp_path):
    solution = bg.solve(GAME)
    solution.write_csv(tmp_path / "both.csv")
    for seat, strategy in zip(GAME.players, solution.strategies, strict=True):
        assert bg.PaiGow(seat=seat).way(tmp_path / "both.csv") == strategy


@pytest.mark.parametrize(
    "change",
    [
        lambda lines: [
            "\ufeffOur way, 1997",
            "",
            *(line.replace(",", ";").upper() for line in lines),
            ";",
        ],
        lambda lines: ["\t".join(reversed(line.lower().split(","))) for line in lines],
        lambda lines: ["low,high", *reversed(lines[1:])],
        lambda lines: [line.replace("GJ", "Gee Joon").replace("H8", "4-4") for line in lines],
        lambda lines: [
            "high;low;probability;note",
            *(f"{x.replace(',', ';')};{p};ok" for x in lines[1:] for p in ("0,5", "50%")),
        ],
    ],
)
def test_the_same_way_however_it_is_saved(read, stored, change):
    assert read(change(LINES)) == stored


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (LINES[1:], "no row names the columns high and low"),
        ([LINES[0], *LINES[2:]], "no row sets the hand 5 5 GJ GJ$"),
        (LINES[:1], "no row sets the hand"),
        (LINES[:100], "and 3,513 more"),
        ([*LINES, LINES[1]], "lines 2, 3622: the hand 5 5 GJ GJ is set twice"),
        (
            ["high,low,Prob", *(f"{line},0.5" for line in [*LINES[1:], LINES[1]])],
            "the column prob is ignored, unless you rename it probability; lines 2, 3622",
        ),
        (
            [*LINES, "12 12,12 2", "12 7,9 5"],
            "line 3622: tile 12 is held 3 .*line 3623: the tile 7 could",
        ),
        ([*LINES, "12 12 2,2"], "line 3622: high and low need two tiles each"),
        ([*LINES, "12 12,2 2,1/2"], "line 3622: there are more cells"),
        (["high,low,probability", LINES[1] + ",0.99", *LINES[2:]], "line 2: .*add up to 99/100"),
        (
            ["high,low,probability", LINES[1] + ",-1", *LINES[2:]],
            "line 2: the probability is negative",
        ),
        (["high,low,low", *LINES[1:]], "two columns called low"),
    ],
)
def test_a_faulty_file_is_refused_with_its_rows(read, lines, cause):
    with pytest.raises(bg.InputError, match=cause):
        read(lines)
