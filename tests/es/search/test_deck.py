"""The table of winners in tests/data comes from a separate program."""

import csv
from pathlib import Path

import pytest

import blockgames as bg
import real_sequences
from blockgames import es

TABLE = (Path(__file__).parents[2] / "data" / "es_finite_deck.tsv").read_text("utf-8")
ROWS = list(csv.DictReader(TABLE.splitlines(), delimiter="\t"))


@pytest.mark.parametrize("row", ROWS, ids=lambda row: str([*row.values()]))
def test_finite_decks(row):
    game = es.Game(int(row["a"]), int(row["b"]), normal=row["play"] == "normal")
    winners = (es.solve_deck(game, cards).winner or "D" for cards in range(1, 13))
    assert "".join(map(str, winners)) == row["winner_with_1_to_12_cards"]


@pytest.mark.parametrize("game", [es.Game(4, 3), es.Game(3, 5), es.Game(4, 3, normal=True)])
def test_each_first_card_against_play_with_real_cards(game):
    def result_after(played):
        if real_sequences.is_over(played, game):
            return 1 if game.normal else -1
        replies = (result_after([*played, card]) for card in range(1, 8) if card not in played)
        return -max(replies, default=0)

    expected = tuple({1: 1, 0: None, -1: 2}[result_after([card])] for card in range(1, 8))
    assert es.solve_deck(game, 7).winners == expected


def test_sixteen_cards_are_symmetric():
    for a, b in [(6, 6), (6, 5)]:
        winners = es.solve_deck(es.Game(a, b), 16).winners
        assert winners == es.solve_deck(es.Game(b, a), 16).winners[::-1]


@pytest.mark.parametrize(("cards", "message"), [(32, "at most 31"), (31, "GB"), (0, "at least 1")])
def test_decks_past_the_limits(cards, message):
    with pytest.raises(bg.InputError, match=message):
        es.solve_deck(es.Game(20, 20), cards)
