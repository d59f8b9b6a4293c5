import pytest

from blockgames import es
from real_families import check_verdict


@pytest.mark.parametrize(
    ("b", "options"), [(3, {}), (4, {"period": 1}), (5, {}), (5, {"period": 4}), (7, {"odd": True})]
)
def test_discovered_families_work(b, options):
    assert check_verdict(es.discover(b, **options).family, [(a, b) for a in range(b, 9)])


@pytest.mark.parametrize(("b", "options"), [(2, {}), (5, {"period": 1}), (6, {}), (7, {})])
def test_discovery_admits_failure(b, options):
    found = es.discover(b, threshold=5, **options)
    assert (found.family, found.threshold) == (None, 5)


@pytest.mark.parametrize(("parity", "name"), [("odd", "b2-odd"), ("even", "b2-even")])
def test_both_families_for_two_are_found(parity, name):
    family = es.discover(2, **{parity: True}).family
    assert family.claim == es.families()[name].claim
    assert family.claim in [half.family.claim for half in es.discover(2).halves]


@pytest.mark.parametrize("parity", ["odd", "even"])
@pytest.mark.parametrize("b", [3, 4, 6])
def test_a_family_for_normal_play_wins_the_sizes_asked_for(b, parity):
    family = es.discover(b, normal=True, **{parity: True}).family
    sizes = [a for a in range(b, b + 6) if a % 2 == (parity == "odd")]
    assert family.normal_claim.endswith(f"b = {b} and a = {', '.join(map(str, sizes))}, ...")
    for game in (es.Game(a, b, normal=True) for a in sizes):
        assert es.Strategy(game, family).winner == es.solve(game).winner
