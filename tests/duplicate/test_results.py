import pytest

from blockgames import duplicate


def test_indices_number_the_deals_and_players_as_they_first_appear():
    schedule = duplicate.Schedule([(7, "B", "A"), (3, "A", "C"), (7, "C", "B")])
    assert (schedule.deals, schedule.players) == (("7", "3"), ("B", "A", "C"))
    assert schedule.indices.tolist() == [[0, 0, 1], [1, 1, 2], [0, 2, 0]]


def test_indices_cannot_be_changed():
    with pytest.raises(ValueError, match="read-only"):
        duplicate.howell(2).indices[0, 0] = 1
