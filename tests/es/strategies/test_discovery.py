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
