import re
import sys
from fractions import Fraction
from pathlib import Path

import pytest
from click.testing import CliRunner

from blockgames.cli import main


def test_solve_says_which_commission_it_used(run):
    assert "\nPai Gow, 5% commission" in run("paigow solve")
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


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("audit mine.csv -o ./mine.csv", "would replace a file"),
        ("audit mine.csv -o link.csv", "would replace a file"),
        ("export mine.py:way -o mine.py", "must end in .csv"),
        ("trainer --against mine.csv -o mine.csv", "must end in .html"),
        ("audit mine.csv -o reply.xlsx", "must end in .csv"),
        ("export mine.csv -o way.json", "must end in .csv"),
        ("trainer -o page.pdf", "must end in .html"),
        ("audit mine.csv -o absent/reply.csv", "cannot be written"),
    ],
)
def test_a_harmful_output_is_refused_before_the_way_is_read(run, command, cause):
    for name in ("mine.csv", "mine.py"):
        Path(name).write_text("way = len")
    Path("link.csv").symlink_to("mine.csv")
    assert cause in run(f"paigow {command}", status=2)
    assert [path.read_text() for path in Path().iterdir()] == ["way = len"] * 3


def test_a_function_may_print_and_import_a_file_beside_it(run):
    Path("ways").mkdir()
    Path("ways/beside.py").write_text("TWO = 2")
    Path("ways/mine.py").write_text(
        "print('hello')\ndef way(hand):\n    from beside import TWO\n    return hand[:TWO]"
    )
    search_path = list(sys.path)
    assert run("paigow export ways/mine.py:way -o a.csv --json", notice="hello")["hands"] == 3620
    assert sys.path == search_path


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("\ndef way(hand)\n", "mine.py, line 2: SyntaxError: expected ':'"),
        ("import absent", "mine.py, line 1: ModuleNotFoundError: No module named 'absent'"),
        ("import broken", "broken.py, line 3: ZeroDivisionError: division by zero"),
        ("raise SystemExit", "mine.py, line 1: SystemExit"),
        ("def way(h):\n yield {}[1]", "mine.py, line 2, holding 5 5 GJ GJ: KeyError: 1"),
        ("import json\nway = lambda h: json.loads('')", "mine.py, line 2, holding 5 5 GJ GJ: JSON"),
        ("def way(): pass", "mine.py:way, holding 5 5 GJ GJ: TypeError: way() takes 0"),
    ],
)
def test_a_fault_in_a_users_code_gets_one_line(run, code, message):
    Path("mine.py").write_text(code)
    Path("broken.py").write_text("\n\n1 / 0")
    [line] = run("paigow audit mine.py:way", status=2).splitlines()
    assert line.startswith(f"Error: {message}")


def test_only_our_foxwoods_is_called_an_approximation(run):
    Path("mine.py").write_text("def foxwoods(hand):\n    return hand[:2]\n")
    assert "approximation" in run("paigow evaluate Foxwoods --against best-low")
    assert "approximation" not in run("paigow evaluate mine.py:foxwoods --against best-low")
    run("paigow trainer --against mine.py:foxwoods -o page.html")
    assert Path("page.html").read_text("utf-8").count("Foxwoods (approx.)") == 2  # One a seat.


@pytest.mark.parametrize(
    "command", ["evaluate equilibrium --against best-low", "audit equilibrium"]
)
def test_the_equilibrium_is_explained_and_its_deals_are_decimals(run, command):
    text = run(f"paigow {command}")
    assert "equilibrium depends on the seat" in text
    deals = re.findall(r" (\d{3},\d{3},\d{3}\.\d\d) ", text)
    assert sum(float(n.replace(",", "")) for n in deals) == pytest.approx(736281000, abs=0.02)


def test_help_lists_the_ways(run):
    assert "jb-easy, best-low" in run("paigow evaluate --help")


def test_gor_is_also_harmony_in_chinese(run):
    assert run("paigow advise 天地人和 --json")["hand"] == ["12", "2", "H8", "H4"]


def test_advise(run):
    answer = run("paigow advise teen 4-4 chop gow 至尊 --against foxwoods --json")
    assert answer["hand"] == ["12", "H8", "9", "GJ"]
    assert answer["settings"][0]["gain"] == "28832/102375"


def test_table_says_that_it_is_sampled(run):
    assert "Sampled from 2,000 rounds with seed 5" in run("paigow table --rounds 2000 --seed 5")
    answer = run("paigow table jb-easy --players 2 --rounds 2000 --split-gee-joon --json")
    assert (answer["way"], answer["against"]) == ("jb-easy", "foxwoods")
    assert answer["game"]["split_gee_joon"]
    edge = answer["edge"]
    assert edge["low"] < edge["value"] < edge["high"]


def test_a_way_is_written_out_edited_and_compared(run):
    run("paigow export foxwoods -o mine.way -o mine.way.txt")
    assert Path("mine.way").read_text() == Path("mine.way.txt").read_text()
    Path("mine.way").write_text(Path("mine.way").read_text().replace("Chong 3", "Yun 3"))
    assert run("paigow rules mine.way --json")["rules"][0]["hands"] == 3620 - 1901
    answer = run("paigow diff foxwoods mine.way --house --top 2 -o diff.csv --json")
    assert (answer["hands"], len(answer["differences"])) == (42, 2)
    assert Fraction(answer["second"]["edge"]) - Fraction(answer["first"]["edge"]) == Fraction(
        answer["gain"]
    )
    assert len(Path("diff.csv").read_text().splitlines()) == 43
    assert run("paigow diff foxwoods mine.way --all").count("%\n") == 2 + 42
    assert "set every hand so that" in run("paigow diff foxwoods foxwoods")


def test_a_rule_that_takes_no_hand_is_a_fault_and_gets_one_notice(run):
    Path("mine.way").write_text("best low\nplay Gong")
    assert "1 rule takes no hand." in run("paigow rules mine.way", status=1, notice="line 2")
    arguments = ["paigow", "evaluate", "mine.way", "--against", "mine.way", "--banking", "1/2"]
    assert CliRunner().invoke(main, arguments).stderr.count("takes no hand") == 1


def test_an_audits_changes_are_written_and_hold(run):
    audit = run("paigow audit foxwoods --changes 2 --amended a.way --amended a.csv --json")
    assert audit["leaks"][0]["better"] == {
        "high": ["H10", "9"],
        "low": ["H4", "L7"],
        "worth": "9 / 1",
    }
    for name in ("a.way", "a.csv"):
        assert run(f"paigow audit {name} --json")["concedes"] == audit["changes"][1]["concedes"]
    assert "Against jb-easy 584 hands" in run("paigow audit foxwoods --against jb-easy")
    assert "not written as rules" in run("paigow audit a.csv --changes 1 --amended b.way", status=2)


def test_card_report_and_drill(run):
    card = run("paigow card --rules 1 --seat banker -o card.way --json")
    edge = run("paigow evaluate card.way --against foxwoods --seat banker --json")["edge"]
    assert edge == card["card"]["edge"] == card["rules"][0]["edge"]
    report = run("paigow report card.way --own --against foxwoods -o report.html --json")
    assert report["banker"]["results"]["foxwoods"]["edge"] == edge
    assert "2.4228%" in run("paigow report foxwoods -o report.html")
    run("paigow trainer --drill card.way -o page.html")
    assert "card.way" in Path("page.html").read_text("utf-8")


def test_seen_tiles_and_the_names_of_duos(run):
    assert run("paigow solve --seen teen,day --seen 6-6 --json")["game"]["seen"] == [
        "12",
        "12",
        "2",
    ]
    assert re.search("12 H8 / 9 5 +Teen Gong / 4", run("paigow advise 12 H8 9 5 --seen 12"))
    assert "Worth" in run("paigow solve")
    assert "Worth" not in run("paikau solve --pairs 5")


def test_trainer(run):
    run("paigow trainer --commission 4% --output page.html")
    assert "Pai Gow, 4% commission" in Path("page.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("paigow audit sands", "nor one of foxwoods"),
        ("paigow export best-reply -o a.csv", "audit WAY --output"),
        ("paigow audit mine.py", "name the function too"),
        ("paigow audit absent.py:way", "no such file"),
        ("paigow advise 12 8 9 5", "could be H8"),
        ("paigow evaluate best-low --against best-low --banking 50", "from 0 to 1"),
        ("paigow advise 1-2 1-2 9 5", "the set has only one"),
        ("paigow advise 12 H8 9 5 --seen 9,9", "the deck has none"),
        ("paigow rules equilibrium", "not written as rules"),
        ("paigow export equilibrium -o a.way", "write it as .csv"),
        ("paigow card --rules 31", "at most 30"),
        ("paigow audit foxwoods --changes 1001", "at most 1000"),
        ("paigow audit foxwoods --amended a.way", "give --changes"),
        ("paigow audit foxwoods --changes 1 --amended a.csv -o a.csv", "a.csv"),
        ("paigow audit foxwoods --against jb-easy -o a.csv", "leave out --against"),
        ("paigow table --players 8", "at most 7 players"),
    ],
)
def test_bad_input_gets_one_line(run, command, cause):
    [line] = run(command, status=2).splitlines()
    assert cause in line
