import csv
from collections import defaultdict
from fractions import Fraction
from pathlib import Path

import pytest

from blockgames._support.jobs import run_jobs

BLOCK = "truscott --model block"
TABLE = Path(__file__).parents[2] / "docs" / "bridge" / "endings.csv"


def test_json_keys(run):
    found = run(f"{BLOCK} --lead q=1/2,4=50% --json")
    assert found["value"] == found["lower"] == found["upper"] == "1013/560"
    assert found["leads"][2]["outer"] == ["0", "0"]
    assert found["cost"] == ["1/3360", "1/3360"]


def test_bounds_that_do_not_meet_give_no_value(run):
    found = run("truscott --dummy K,10,5 --json")
    assert (found["value"], found["lower"], found["upper"]) == (None, "1537/840", "205/112")


def test_another_dummy_needs_no_holding(run):
    assert "Name a holding" in run(f"{BLOCK} --dummy AQ3")


def test_the_csv_holds_a_distribution_for_every_situation(run):
    text = run("truscott --dummy AK9 --all -o play.csv")
    totals = defaultdict(Fraction)
    with Path("play.csv").open() as file:
        for row in csv.DictReader(file):
            totals[row["seat"], row["holding"], row["played"]] += Fraction(row["probability"])
    assert set(totals.values()) == {1}
    assert {seat for seat, _, _ in totals} == {"East", "South", "West", "North"}
    assert "higher" in text


@pytest.mark.parametrize(
    "text",
    [
        "east,south,west,weight\nK,,,1.5\n,,Q10,0\n",
        "\ufeffWhat West showed\r\n\r\nWest;EAST;Weight\r\n;k;1,5\r\nt q;;0\r\n",
        "east\twest\tweight\twhy\nK\t\t3/2\the opened\n\tQT\t0\n",
    ],
)
def test_weights_from_a_file(run, text):
    Path("weights.csv").write_bytes(text.encode())
    expected = run(f"{BLOCK} --weight east:K=3/2 --weight west:QT=0 --json")
    assert run(f"{BLOCK} --weights weights.csv --json") == expected
    assert expected["deals"] == 1540


def test_a_list_of_deals_does_not_rule_out_the_others_in_silence(run):
    Path("deals.csv").write_text("east,south,west,weight\nQJ4,KT9,876,5\n")
    run(f"{BLOCK} --weights deals.csv", notice="keep the weight 1")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("east,west\nK,Q\n", "no row names"),
        ("east,wets,weight\nK,Q,2\n", "line 1: the columns are"),
        ("east,weight\nK,2\nk,3\n", "line 3: an earlier line"),
        ("east,weight\nK,\n", "line 2: the cell is empty"),
        ("east,west,weight\nK,,\n,Q10,\n", "line 2: the cell is empty"),
        ('Title\n"East";"Weight"\nQ10;\n', "line 3: the cell is empty"),
        ("east,weight\nK,1,5\n", "line 2: there are more cells"),
    ],
)
def test_bad_files(run, text, message):
    Path("weights.csv").write_text(text)
    assert message in run(f"{BLOCK} --weights weights.csv", status=2)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--holding QJ3", "the 3 is in dummy"),
        ("--holding QJ2", "the 2 is gone"),
        ("--holding QQ4", "twice"),
        ("--lead K", "not one of the cards Q, J, 4"),
        ("--lead Q=1/2,J", "each card once"),
        ("--lead Q --lead J", "already has a policy"),
        ("--dummy AQ3 --lead J", "which holding"),
        ("--weight east:K", "a weight"),
        ("--sweep --dummy A53", "no option about one"),
        ("-o play.xlsx", "must end in .csv"),
    ],
)
def test_bad_options(run, options, message):
    assert message in run(f"truscott {options}", status=2)


def test_a_sweep_solves_what_its_checkpoint_lacks(run):
    with TABLE.open() as file:
        rows = {row.pop("dummy"): row for row in csv.DictReader(file) if row["dummy"] != "AT5"}
    keeping = {"task": "solving endings", "checkpoint": "all.csv.checkpoint"}
    run_jobs(dict, rows, decode=dict, executor=None, progress=None, **keeping)
    run("truscott --sweep -o all.csv")
    assert Path("all.csv").read_text() == TABLE.read_text()
