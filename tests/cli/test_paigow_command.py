from fractions import Fraction
from pathlib import Path

import pytest


def test_solve_says_which_commission_it_used(run):
    assert run("paigow solve").startswith("Pai Gow, 5% commission")
    answer = run("paigow solve --commission 0 --json")
    assert (answer["value"], answer["game"]["commission"]) == ("-27681553379/2942178876000", "0")


def test_evaluate_gives_whole_deals_unless_a_way_mixes(run):
    answer = run("paigow evaluate best-low --against best-low --banking 1/2 --json")
    assert [answer[key] for key in ("win", "push", "loss")] == [268894332, 193406044, 273980624]
    assert Fraction(answer["banking_edge"]) == Fraction(268894332 + 273980624, 40 * 736281000)
    answer = run("paigow evaluate equilibrium --against foxwoods --seat banker --json")
    assert sum(Fraction(answer[key]) for key in ("win", "push", "loss")) == 736281000
    assert "/" in answer["win"]


def test_a_function_in_a_file_is_exported_and_audited(run):
    Path("mine.py").write_text("def top_two(hand):\n    return hand[:2]\n")
    assert "3,620 hands" in run("paigow export mine.py:top_two -o mine.csv")
    audit = run("paigow audit mine.csv --top 3 -o reply.csv --json")
    assert len(audit["leaks"]) == 3
    assert Fraction(audit["value"]) - Fraction(audit["equilibrium"]) == Fraction(audit["concedes"])
    assert run("paigow evaluate reply.csv --against mine.py:top_two --json")["win"] == audit["win"]


def test_advise(run):
    answer = run("paigow advise teen 4-4 chop gow 至尊 --against foxwoods --json")
    assert answer["hand"] == ["12", "H8", "9", "GJ"]
    assert answer["settings"][0]["gain"] == "28832/102375"


def test_table_says_that_it_is_sampled(run):
    assert "Sampled from 2,000 rounds with seed 5" in run("paigow table --rounds 2000 --seed 5")
    edge = run("paigow table jb-easy --players 2 --rounds 2000 --json")["edge"]
    assert edge["low"] < edge["estimate"] < edge["high"]


def test_trainer(run):
    run("paigow trainer --commission 4% --output page.html")
    assert "Pai Gow, 4% commission" in Path("page.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("paigow audit sands", "nor one of foxwoods"),
        ("paigow audit mine.py", "name the function too"),
        ("paigow audit absent.py:way", "no such file"),
        ("paigow advise 12 8 9 5", "could be H8"),
        ("paigow evaluate best-low --against best-low --banking 50", "from 0 to 1"),
        ("paigow table --players 8", "at most 7 players"),
    ],
)
def test_bad_input_gets_one_line(run, command, cause):
    [line] = run(command, status=2).splitlines()
    assert cause in line
