"""The files are read here as docs/teachers/es-proofs.md describes them, with none of our code."""

import base64
import copy
import hashlib
import json
import zlib
from itertools import combinations_with_replacement
from pathlib import Path

import pytest

import blockgames as bg
import real_sequences
from blockgames import es

DATA = Path(__file__).parents[2] / "data" / "es"


def stored(name):
    return json.loads((DATA / f"{name}-v1.json").read_text())


def resealed(certificate):
    content = {key: value for key, value in certificate.items() if key != "sha256"}
    text = json.dumps(content, sort_keys=True, separators=(",", ":"))
    return content | {"sha256": hashlib.sha256(text.encode()).hexdigest()}


def packed(bits):
    return base64.b64encode(zlib.compress(bits)).decode()


def is_accepted(certificate):
    try:
        return es.verify(certificate).valid
    except bg.InputError:
        return False


def changes(value):
    """Copies of JSON data with one thing changed, added or left out."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            shorter = copy.copy(value)
            del shorter[key]
            yield shorter
            for changed in changes(value[key]):
                other = copy.copy(value)
                other[key] = changed
                yield other
        yield value | {"note": 1} if isinstance(value, dict) else [*value, value[-1]]
    elif isinstance(value, str):
        yield from (value[:-1], "A" + value[1:])
    else:
        yield from [not value] if isinstance(value, bool) else [value + 1, value - 1]
    yield None


@pytest.mark.parametrize("name", es.families())
def test_each_of_our_proofs_is_saved_and_verified(name, tmp_path):
    es.prove(name).save(tmp_path / "proof.json")
    family = es.families()[name]
    assert es.verify(tmp_path / "proof.json") == es.Verdict(
        family.claim, family.winner, "automaton", None
    )


@pytest.mark.parametrize("name", ["proof", "positions"])
def test_a_version_1_file_holds_however_it_is_laid_out(name, tmp_path):
    assert es.verify(DATA / f"{name}-v1.json")
    text = json.dumps(resealed(stored(name)), indent=3, sort_keys=True).replace("\n", "\r\n")
    (tmp_path / "saved.json").write_bytes(text.encode("utf-16"))
    assert es.verify(tmp_path / "saved.json")


@pytest.mark.parametrize("name", ["proof", "positions"])
def test_every_change_is_rejected(name):
    assert not any(map(is_accepted, filter(None, changes(stored(name)))))


def test_a_new_digest_does_not_save_a_wrong_proof():
    proof = stored("proof")
    false_claims = [{"winner": 2}, {"b": {"least": 4, "step": 1}}, {"b": {"least": 10, "step": 0}}]
    assert not any(es.verify(resealed(proof | claim)) for claim in false_claims)
    everything = [{"E": 0, "N": 0, "accepts": True}]
    assert "no reply" in es.verify(resealed(proof | {"states": everything})).fault
    nothing = [{"E": 0, "N": 0, "accepts": False}]
    assert "first position" in es.verify(resealed(proof | {"states": nothing})).fault
    assert es.verify(resealed(proof | {"a": {"least": 9, "step": 3}})), "a weaker claim is true"


@pytest.mark.parametrize("normal", [False, True])
def test_the_saved_positions_are_those_lost_with_real_permutations(normal, tmp_path):
    for a, b in [(2, 2), (5, 2), (2, 4), (3, 3), (5, 3), (3, 5)]:
        game = es.Game(a, b, normal=normal)
        es.Analysis(game).save(tmp_path / "won.json")
        assert es.verify(tmp_path / "won.json").valid
        saved = json.loads((tmp_path / "won.json").read_text())
        bits = zlib.decompress(base64.b64decode(saved["positions"]))
        height, width = sorted([a - 1 - normal, b - 1 - normal])
        boards = sorted(combinations_with_replacement(range(width, -1, -1), height))
        members = {es.Board(rows) for n, rows in enumerate(boards) if bits[n // 8] >> n % 8 & 1}
        upright = es.Game(max(a, b), min(a, b), normal=normal)
        lost = (
            p
            for p in real_sequences.in_play(upright)
            if not real_sequences.best_play(p, upright)[0]
        )
        assert members == {es.Position(permutation).board for permutation in lost}
        assert saved["winner"] == (1 if real_sequences.best_play((), game)[0] else 2)


def test_a_new_digest_does_not_save_a_wrong_strategy():
    saved = stored("positions")
    bits = zlib.decompress(base64.b64decode(saved["positions"]))
    assert "first position" in es.verify(resealed(saved | {"winner": 2})).fault
    for number in range(126):
        if not bits[number // 8] >> number % 8 & 1:
            more = bytearray(bits)
            more[number // 8] |= 1 << number % 8
            assert "has no reply" in es.verify(resealed(saved | {"positions": packed(more)})).fault
    # Normal (3,2) has one position, so the bit of Player 1's opening is only padding.
    assert not is_accepted(resealed(saved | {"a": 3, "b": 2, "positions": packed(b"\x02")}))


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("proof", {"version": 2}, "newer blockgames"),
        ("proof", {"format": "blockgames-solution"}, "not the format"),
        ("proof", {"states": [{"E": 0, "N": -1, "accepts": True}]}, 'state 0: "N"'),
        ("proof", {"a": {"least": 10**9, "step": 1}}, "at most 1000"),
        ("positions", {"a": 10**6, "b": 10**6}, "too large for a certificate"),
        ("positions", {"a": 3002, "b": 5}, "too large for a certificate"),
        ("proof", {"claim": {"anything"}}, "unknown key 'claim'"),
        ("positions", {"positions": packed(bytes(10**7))}, "one bit for each position"),
        ("positions", {"positions": "é"}, "damaged"),
    ],
)
def test_a_malformed_certificate_is_refused_with_the_cause(name, change, message):
    with pytest.raises(bg.InputError, match=message):
        es.verify(stored(name) | change)


def test_a_failed_proof_and_a_vast_game_are_not_saved(tmp_path):
    with pytest.raises(bg.InputError, match="no proof"):
        es.prove(es.Family(a="3+", b=3, shapes=["any 1 any"])).save(tmp_path / "proof.json")
    with pytest.raises(bg.TooLargeError, match="too large for a certificate"):
        es.Analysis(es.Game(19, 19), savable=True, progress=pytest.fail)
    assert not any(tmp_path.iterdir())
