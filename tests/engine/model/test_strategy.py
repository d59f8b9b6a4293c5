import pytest


def test_a_strategy_is_a_mapping_of_distributions(full_solution):
    for strategy in full_solution.strategies:
        assert len(strategy) == len(set(strategy)) == 3620
        assert all(sum(distribution.values()) == 1 for distribution in strategy.values())
        assert strategy.mixed() == {h: d for h, d in strategy.items() if max(d.values()) < 1}


def test_a_strategy_cannot_be_changed(full_solution):
    mine = full_solution.strategies[0]
    with pytest.raises(TypeError):
        mine[16, 11, 10, 3] = {}
    mine[16, 11, 10, 3].clear()
    assert len(mine[16, 11, 10, 3]) == 3


@pytest.mark.parametrize("key", [(1, 1, 1, 2), (17, 1, 2, 3), (1, 2, 3), 5, None])
def test_an_impossible_hand_is_not_a_key(full_solution, key):
    assert key not in full_solution.strategies[0]


def test_results_print_briefly(full_solution):
    assert repr(full_solution) == (
        "<Solution of PaiKau(pairs=16, commission=0, seat='player'): "
        "value -743210227/160785363375 ≈ -0.00462237, certified>"
    )
    assert repr(full_solution.strategies[1]) == (
        "<Strategy of banker: 3,620 information sets, 7 mixed>"
    )
    assert full_solution._repr_html_().count("<tr>") == 1 + 7 + 7
