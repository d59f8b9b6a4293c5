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
def test_every_position_against_play_with_real_cards(game):
    def result_after(played):
        if real_sequences.is_over(played, game):
            return 1 if game.normal else -1
        results = {
            card: result_after([*played, card]) for card in range(1, 8) if card not in played
        }
        if results:
            mover, advice = len(played) % 2 + 1, adviser.advise(es.Position(played))
            winner = {1: mover, 0: None, -1: 3 - mover}
            assert advice.winners == {card: winner[result] for card, result in results.items()}
            assert advice.winner == advice.winners[advice.card] == winner[max(results.values())]
        return -max(results.values(), default=0)

    adviser = es.DeckAdviser(game, 7)
    assert es.solve_deck(game, 7).winner == {-1: 1, 0: None, 1: 2}[result_after([])]


def test_a_table_of_decks_resumes_and_keeps_its_games_apart(tmp_path):
    for cards, normal in [(7, False), (7, True), (5, False), (7, False)]:
        found = es.survey_deck(range(3, 6), 3, cards, normal=normal, checkpoint=tmp_path / "kept")
        games = [es.Game(a, 3, normal=normal) for a in range(3, 6)]
        assert found.results == tuple(es.solve_deck(game, cards) for game in games)


def test_sixteen_cards_are_symmetric():
    for a, b in [(6, 6), (6, 5)]:
        winners = es.solve_deck(es.Game(a, b), 16).winners
        assert winners == es.solve_deck(es.Game(b, a), 16).winners[::-1]


@pytest.mark.parametrize(("cards", "message"), [(32, "at most 31"), (31, "GB"), (0, "at least 1")])
def test_decks_past_the_limits(cards, message):
    with pytest.raises(bg.InputError, match=message):
        es.solve_deck(es.Game(20, 20), cards)
