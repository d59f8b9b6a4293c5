from pathlib import Path

import pytest
from click.testing import CliRunner

from blockgames.cli import main


def play(arguments, *typed):
    lines = "".join(f"{line}\n" for line in typed)
    result = CliRunner().invoke(main, ["es", "play", *arguments.split()], input=lines)
    assert result.exit_code == 0, result.output
    return result.output


def test_solve_keys(run):
    found = run("es solve 5 6 --normal --length --json")
    assert found == {"a": 5, "b": 6, "normal": True} | {
        "winner": 1,
        "positions": 35,
        "p_positions": 10,
        "length": 11,
    }
    assert run("es solve 5 3 --cards 5 --json")["winner"] is None
    assert run("es solve 5 3 --cards 7 --json")["winner"] == 2


def test_a_refused_board_points_to_its_strategy(run):
    assert "Player 1 wins it" in run("es solve 101 101", status=2)


def test_table_writes_its_files_and_drops_its_own_checkpoint(run):
    assert "*66.67%" in run("es table 2-5 2..3 -o t.csv -o t.png")
    assert sorted(path.name for path in Path().iterdir()) == ["t.csv", "t.png"]
    assert Path("t.csv").read_text().split()[-2] == "4,3,misere,1,10,3,0.3"


@pytest.mark.parametrize(
    "position",
    [
        ["3", "1", "4", "2"],
        ["3,1,4,2"],
        ["[3, 1, 4, 2]"],
        ["-1", "-3", "1/2", "-2.5"],
        ["--cells", "(1,1) (1,2) (2,1) (2,2)"],
        ["--rows", "2,2"],
        ["--word", "eeenneenn"],
        ["--ternary", "RPB"],
    ],
)
def test_every_form_of_a_position(run, position):
    found = run(["es", "advise", 6, 5, *position, "--json"])
    assert (found["rows"], found["mover_wins"], found["grundy"]) == ([2, 2], False, 0)
    assert found["winner"] == (2 if position[0][:3] not in ("--r", "--w", "--t") else None)


def test_a_permutation_without_spaces_gets_a_notice(run):
    run("es show 6 5 3142", notice="read as one entry")


def test_a_large_board_is_advised_by_strategy(run):
    found = run("es advise 10000 5 1 2 --json")
    assert (found["source"], found["winner"], found["move"]) == ("strategy", 1, [2, 2])
    assert run("es advise 10000 5 1 --json")["winner"] == 1
    assert run("es advise 10000 5 1 2 3 4 5 --json")["winner"] is None


def test_a_discovered_family_can_be_proved_and_used(run):
    assert run("es discover 7 --odd -o b7.toml --json")["found"]
    assert "b7: proved" in run("es prove b7.toml")
    assert run("es strategy 7 1001 --family b7.toml --json")["winner"] == 1
    assert run("es strategy 7 5 --family odd --json")["family"]["name"] == "odd"
    assert "Nothing found" in run("es discover 6 --threshold 4 -o b6.toml")
    assert not Path("b6.toml").exists()


def test_a_wrong_family_exits_1_with_its_flaw(run):
    Path("mine.toml").write_text('a = "3+"\nb = 3\nshapes = ["any 1 any"]')
    (proof,) = run("es prove mine.toml --json", status=1)["proofs"]
    assert proof["counterexample"]["a"] == 3
    assert "No reply is in the family" in run("es prove mine.toml", status=1)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("solve 1 5", "a must be at least 2"),
        ("solve 5 5 -o p.xlsx", "must end in .json or .csv"),
        ("solve 5 5 --threads 0", "at least 1"),
        ("table 3-x 4", "range such as"),
        ("table 3-40 20 -o missing/t.csv", "cannot be written"),
        ("show 6 5 1,5 2,5", "decimal mark"),
        ("show 3 3 1 2 3 4", "ended at entry 3"),
        ("show 3 3 1 --rows 1", "one form"),
        ("show 3 3 --rows 999999999", "the game is over"),
        ("advise 6 5 1 --norml", "no such option '--norml'"),
        ("advise 3 3 1 2 3", "the game is over"),
        ("strategy 9 9 -o odd.svg", "no shapes"),
        ("prove b6", "not one of our families"),
        ("show 6 5 --word EEENNENN", "has 4 E and 4 N; this board needs 5 and 4"),
        ("strategy 7 7 -o odd.toml -o odd.svg", "no shapes"),
        ("table 3 3 -o k.csv --checkpoint k.csv", "would replace"),
        ("solve 21 21 --length", "finding the lengths"),
        ("discover 30", "past the limits"),
        ("play 40 40", "GB"),
        ("advise 5 3 2 9 --cards 7", "9 is not one of the cards 1 to 7"),
        ("advise 5 3 1.5 --cards 7", "1.5 is not one of the cards"),
        ("advise 5 5 2 1 --cards 2", "it is drawn"),
        ("advise 5 3 --rows 1 --cards 7", "give the cards"),
        ("table 3 3 --cards 5 --length", "without --cards"),
        ("table 3 3 --cards 5 -o t.png", "without --cards"),
        ("table 3 3 --cards 32", "at most 31"),
        ("census --positions 2.5", "whole number"),
        ("census 9-6", "is empty"),
        ("census 2 --normal", "b must be at least 3"),
        ("discover 3 --odd --even", "odd or even"),
        ("discover 2 --normal", "needs no family"),
        ("prove -o all.json", "one family"),
        ("prove odd -o odd.json -o odd.tex", "no table of cases"),
        ("show 2000 3 -o b.svg -o b.tex", "at most 1,000 cells"),
        ("solve 19 19 -o big.json", "too large for a certificate"),
        ("page 6 -o b.html", "both A and B"),
    ],
)
def test_bad_input(run, command, message):
    assert message in run(f"es {command}", status=2)
    assert not any(Path().iterdir())


def test_a_mistyped_move_is_explained_and_asked_again():
    text = play("4 4", "undo", "2,1", "five", "9,9", "5", "5", "1,1", "4,3", "quit")
    for part in ["nothing to undo", "first move is (1,1)", "not a number", "off the board"]:
        assert part in text
    for part in ["5 has already been played", "already eliminated", "out of reach"]:
        assert part in text
    assert text.count("You play") == 1


def test_undo_takes_back_both_moves():
    assert play("4 4", "5", "undo").count("Entries: none yet") == 2


@pytest.mark.parametrize("game", ["5 4", "6 5 --normal", "301 5"])
def test_the_computer_wins_as_player_1(game):
    assert play(f"{game} --side 2", *range(1001, 9000, 7)).endswith("I win.\n")


def test_following_the_hints_wins():
    typed = []
    while "You win" not in (text := play("5 4", *typed, "hint")):
        typed.append(text.split("You can win. Play ")[-1].split()[0])
    assert text.endswith("You win.\n")


def test_a_changed_certificate_exits_1(run):
    run("es solve 7 2 -o won.json")
    assert run("verify won.json --json") == {
        "valid": True,
        "claim": "Player 2 wins (7,2), misère play",
        "winner": 2,
        "method": "enumeration",
        "fault": None,
    }
    run("es prove b3 -o proof.json")
    text = Path("proof.json").read_text()
    Path("proof.json").write_text(text.replace('"winner": 1', '"winner": 2'))
    assert "NOT VALID: the automaton rejects" in run("verify proof.json", status=1)


def test_a_failed_proof_writes_nothing(run):
    Path("mine.toml").write_text('a = "3+"\nb = 3\nshapes = ["any 1 any"]')
    assert "No file was written" in run("es prove mine.toml -o p.json -o p.tex", status=1)
    assert [path.name for path in Path().iterdir()] == ["mine.toml"]


def test_show_writes_a_picture_and_a_document_around_it(run):
    run("es show 4 3 1 2 -o b.tex -o b.tikz")
    picture = Path("b.tikz").read_text()
    assert picture.strip() in Path("b.tex").read_text()
    assert (picture.count("rectangle node"), picture.count("circle")) == (2, 3)


def test_tables_with_cards_and_with_lengths(run):
    assert [g["winner"] for g in run("es table 5 3-4 --cards 5 -o t.csv --json")["games"]] == [
        None
    ] * 2
    assert Path("t.csv").read_text().split()[1] == "5,3,misere,5,draw"
    found = run("es table 5-6 5 --length -o t.png --json")["games"]
    assert [game["length"] for game in found] == [14, 18]
    assert len(run("es census 6 --positions 1,000 --json")["games"]) == 3


def test_advice_with_cards(run):
    found = run("es advise 5 3 4 2 5 3 --cards 5 --json")
    assert (found["winners"], found["number"], found["moves"]) == ({"1": 2}, "1", [])


def test_play_with_cards():
    text = play("5 3 --cards 5", "hint", "9", "1,1", "1", "quit")
    assert "Cards that draw: 1 2" in text
    assert "9 is not one of the cards" in text
    assert "(1,1) is shaded by 1, 2, 3, 4, 5; type one" in text
    assert play("5 5 --cards 3", 1, 2, 3).endswith("The game is drawn.\n")
    assert play("5 3 --cards 7", *range(1, 8), *range(1, 8)).endswith("I win.\n")
