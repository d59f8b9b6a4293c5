"""The last round of Texas hold'em."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from blockgames._support.numbers import whole
from blockgames.games.betting.game import BettingGame
from blockgames.games.trees.play import Play

RANKS, SUITS = "23456789TJQKA", "cdhs"


def river(ranks: int = 6) -> BettingGame:
    """Hold'em's last round, with the top `ranks` ranks in the deck and every hand equally likely.

    The board is Ks Th 7s 4d 2s in the full deck, and otherwise As Kh Qs Td 9s. Each player has
    10 in the pot and 90 behind. He may bet half the pot, and bet or raise the pot or all in.
    """
    kept = RANKS[-whole(ranks, "ranks", least=2, most=13) :]
    board = ("Ks Th 7s 4d 2s" if ranks == 13 else "As Kh Qs Td 9s").split()
    deck = [rank + suit for rank in reversed(kept) for suit in SUITS if rank + suit not in board]
    return BettingGame(
        combinations(deck, 2),
        betting,
        strength=lambda hand: max(map(strength, combinations([*hand, *board], 5))),
        title=f"The river, {ranks} ranks, board {' '.join(board)}",
    )


def betting(play: Play, won: int) -> int:
    """One round of no-limit betting. A bet is named by its size, and `paid` is each one's stake."""
    paid, turn = [10, 10], 0
    while True:
        player, top = turn % 2, max(paid)
        is_facing_a_bet = paid[player] < top
        stakes = {"pot": 3 * top} if is_facing_a_bet else {"half pot": 2 * top, "pot": 3 * top}
        bets = {name: stake for name, stake in stakes.items() if stake < 100}
        bets |= {"all in": 100} if top < 100 else {}
        action = play.choose(player, [*(["fold", "call"] if is_facing_a_bet else ["check"]), *bets])
        if action == "fold":
            return paid[1] if player else -paid[0]
        if action not in bets and turn > 0:
            return top * won
        paid[player], turn = bets.get(action, top), turn + 1


def strength(cards: Sequence[str]) -> tuple[list[int], list[int]]:
    """A key that orders five-card poker hands: the sizes of the groups, and then their ranks."""
    counts = Counter(RANKS.index(card[0]) for card in cards)
    ranks = sorted(counts, key=lambda rank: (counts[rank], rank), reverse=True)
    shape = [counts[rank] for rank in ranks]
    if ranks == [12, 3, 2, 1, 0]:  # The ace is low in the lowest straight.
        ranks = [3, 2, 1, 0, -1]
    is_straight = len(ranks) == 5 and ranks[0] - ranks[4] == 4
    is_flush = len({card[1] for card in cards}) == 1
    # A straight and a flush lie between three of a kind, [3, 1, 1], and a full house, [3, 2].
    if is_flush:
        return [5] if is_straight else [3, 1, 3], ranks
    return [3, 1, 2] if is_straight else shape, ranks
