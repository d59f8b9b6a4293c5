import json
from fractions import Fraction
from pathlib import Path

import pytest

import blockgames as bg
from blockgames import _native
from blockgames.games.showdown import base as showdown

STORED = Path(__file__).parents[2] / "data"


@pytest.fixture(scope="module")
def solution():
    return bg.solve(bg.PaiKau(7, commission="4%", seat="banker"))


@pytest.fixture
def path(solution, tmp_path):
    solution.save(tmp_path / "solution.json")
    return tmp_path / "solution.json"


@pytest.fixture(params=["enumeration", "operator"])
def method(request, monkeypatch):
    if request.param == "operator":
        monkeypatch.setattr(showdown, "MOST_HANDS", 0)
    return request.param


def change(path, edit):
    document = json.loads(path.read_text())
    edit(document)
    path.write_text(json.dumps(document))


def first_mix(document, player):
    return next(shares for shares in document["strategies"][player].values() if len(shares) > 1)


def test_a_saved_solution_opens_whole(solution, path):
    opened = bg.load(path)
    assert opened == solution
    assert opened.chances == solution.chances
    assert opened.advise("7 5 2 1") == solution.advise("7 5 2 1")


def test_a_file_of_format_version_1_still_opens():
    solution = bg.load(STORED / "paikau-5-v1.json")
    assert solution.game == bg.PaiKau(5, commission="4%")
    assert solution.value == Fraction(-401717, 3898125)


@pytest.mark.parametrize(
    ("kind", "value"),
    [("blocks", "1/18"), ("matrix", "4/7"), ("showdown", "-1/5"), ("tree", "303/128")],
)
def test_a_users_game_in_format_version_1_still_opens(kind, value):
    assert bg.load(STORED / f"{kind}-v1.json").value == Fraction(value)


def test_a_true_solution_is_valid(solution, path, method):
    verdict = bg.verify(path)
    assert verdict
    assert (verdict.method, verdict.certificate) == (method, solution.certificate)


def test_the_full_game_verifies_by_enumeration(full_solution, tmp_path):
    full_solution.save(tmp_path / "full.json")
    verdict = bg.verify(tmp_path / "full.json")
    assert (verdict.valid, verdict.method) == (True, "enumeration")


def test_enumeration_needs_nothing_of_the_operator(path, monkeypatch):
    for name in ["Showdown", "Settings", "Space", "Integers"]:
        monkeypatch.delattr(_native, name)
    assert bg.verify(path)


@pytest.mark.parametrize("player", [0, 1])
def test_one_changed_probability_is_rejected(path, method, player):
    def edit(document):
        shares = first_mix(document, player)
        action = next(iter(shares))
        shares[action] = str(Fraction(shares[action]) + Fraction(1, 10**40))

    change(path, edit)
    assert "add up to" in bg.verify(path).fault
    with pytest.raises(bg.CertificateError, match="add up to"):
        bg.load(path)


@pytest.mark.parametrize(("player", "fault"), [(0, "guarantees only"), (1, "concedes")])
def test_a_distribution_that_is_slightly_worse_is_rejected(solution, path, method, player, fault):
    hand = (7, 7, 6, 6)
    gains = solution.action_values(hand, player=player)
    worse, better = sorted(gains, key=gains.get)
    assert gains[worse] < gains[better]
    slip = Fraction(1, 10**60)
    shares = {str(worse): str(slip), str(better): str(1 - slip)}
    change(path, lambda document: document["strategies"][player].update({"7 7 6 6": shares}))
    verdict = bg.verify(path)
    assert not verdict
    assert fault in verdict.fault
    assert 0 < verdict.certificate.upper - verdict.certificate.lower < slip
    with pytest.raises(bg.CertificateError, match=fault):
        bg.load(path)


def test_a_negative_probability_is_rejected(path, method):
    shares = {"7 7 / 6 6": "2", "7 6 / 7 6": "-1"}
    change(path, lambda document: document["strategies"][0].update({"7 7 6 6": shares}))
    assert "negative" in bg.verify(path).fault


def test_a_changed_value_or_rule_is_rejected(path, method):
    change(path, lambda document: document.update(value="0"))
    assert bg.verify(path).fault.endswith("not 0")
    change(path, lambda document: document["game"].update(seat="player"))
    assert not bg.verify(path)


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda d: d.pop("format"), "not a saved solution"),
        (lambda d: d.update(version=2), "format version 2"),
        (lambda d: d.update(version=True), '"version" should be a whole number'),
        (lambda d: d.pop("value"), '"value" is missing'),
        (lambda d: d.update(value="much"), "'much' is not a number"),
        (lambda d: d["game"].update(kind="chess"), "'chess' is not known"),
        (lambda d: d["game"].update(pairs=3), "at least 4 pairs"),
        (lambda d: d["game"].update(pairs=128), "the game has 11,700,256"),
        (lambda d: d["strategies"].pop(), "two objects"),
        (lambda d: d["strategies"][1].pop("7 7 6 6"), "has 160 hands"),
        (lambda d: d["strategies"][1].update({"7 7 6 6": 1}), "7 7 6 6: the actions are missing"),
        (lambda d: first_mix(d, 0).update({"1 1 / 1 1": "0"}), "not one of its actions"),
        (lambda d: d["strategies"][0]["7 7 6 6"].update({"7 7 / 6 6": None}), "not a number"),
    ],
)
@pytest.mark.parametrize("reader", [bg.load, bg.verify])
def test_a_damaged_document_is_refused_with_the_cause(path, reader, edit, cause):
    change(path, edit)
    with pytest.raises(bg.InputError, match=cause) as refusal:
        reader(path)
    assert str(refusal.value).startswith(str(path))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[:2000], r"line \d+, column \d+: not valid JSON"),
        (lambda data: b"", "line 1, column 1"),
        (lambda data: data.replace(b"banker", b"bank\x81r"), "not text in UTF-8"),
        (lambda data: data.replace(b'"7 7 5 5"', b'"7 7 6 6"'), '"7 7 6 6" is given twice'),
        (lambda data: b"[" * 100_000, "nested"),
        (lambda data: b"1" * 10_000, "too many digits"),
    ],
)
def test_damaged_bytes_are_refused_with_the_cause(path, damage, cause):
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(bg.InputError, match=cause):
        bg.verify(path)


def test_a_file_saved_again_on_windows_reads_the_same(solution, path):
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert bg.load(path) == solution


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda game: game.update(hand_size=10**30), "at most 12 cards"),
        (lambda game: game["settings"]["0"].insert(0, ["x", [9]]), "both called x"),
        (lambda game: game["deck"].append([{"float": "1/2"}, 1]), "not the name"),
        (lambda game: game["deck"].append([{"fraction": "1" * 5000}, 1]), "not the name"),
        (lambda game: game.update(title="\ud800"), "stands for no character"),
    ],
)
def test_a_damaged_game_of_a_user_is_refused(tmp_path, edit, cause):
    path = tmp_path / "solution.json"
    bg.solve(bg.ShowdownGame(range(3), 1, lambda hand: {"x": hand}, [-1, 1])).save(path)
    change(path, lambda document: edit(document["game"]))
    with pytest.raises(bg.InputError, match=cause):
        bg.verify(path)


def test_nothing_is_saved_that_could_not_be_opened(tmp_path):
    # Each payoff is short enough to save, but their mean is not.
    game = bg.BlockGame([1, 2], 1, ["only"], lambda hand, *_: Fraction(1, 10**40_000 + hand[0]))
    with pytest.raises(bg.TooLargeError, match="digits"):
        bg.solve(game).save(tmp_path / "solution.json")
    assert not list(tmp_path.iterdir())


def test_a_long_name_is_cut_short_in_a_message():
    with pytest.raises(bg.InputError, match=r"^A at x{35}…x{35}: the actions are missing"):
        bg.engine.SavedStrategy("A", {}).distribution("x" * 5_000, ["only"])
