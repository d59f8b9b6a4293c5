"""Three small models of poker."""

from blockgames._support.numbers import counted, whole
from blockgames.games.betting.game import BettingGame
from blockgames.games.trees.function import FunctionGame
from blockgames.games.trees.play import Play


def kuhn(cards: int = 3) -> FunctionGame:
    """Kuhn's poker (1950): each antes 1 and holds one of the cards 1 to `cards`. One may bet 1."""
    deck = range(1, whole(cards, "cards", least=2) + 1)

    def rules(play: Play) -> int:
        pile = play.shuffle(deck)
        won = 1 if pile.deal(to="A") > pile.deal(to="B") else -1
        if play.choose("A", ["check", "bet"]) == "bet":
            return 2 * won if play.choose("B", ["fold", "call"]) == "call" else 1
        if play.choose("B", ["check", "bet"]) == "bet":
            return 2 * won if play.choose("A", ["fold", "call"]) == "call" else -1
        return won

    return FunctionGame(rules, title=f"Kuhn poker, {cards} cards")


def leduc(ranks: int = 3) -> FunctionGame:
    """Leduc poker (Southey and others, 2005), with two cards of each rank from 1 to `ranks`.

    Each antes 1 and holds a card. They bet, see a public card, and bet again. Bets are 2 and then
    4, and a round has at most two. A pair wins, and then the higher card.
    """
    deck = dict.fromkeys(range(1, whole(ranks, "ranks", least=2) + 1), 2)
    options = [["check", "bet"], ["fold", "call", "raise"], ["fold", "call"]]

    def rules(play: Play) -> int:
        pile, stake, board = play.shuffle(deck), 1, None
        first, second = pile.deal(to=0), pile.deal(to=1)
        for bet in 2, 4:
            if bet == 4:
                board = pile.deal(to="both")
            bets = 0
            for turn in range(4):
                action = play.choose(turn % 2, options[bets])
                if action == "fold":
                    lost = stake + (bets - 1) * bet
                    return lost if turn % 2 else -lost
                if action in ("bet", "raise"):
                    bets += 1
                elif turn > 0:
                    break
            stake += bets * bet
        own, other = (first == board, first), (second == board, second)
        return stake * ((own > other) - (own < other))

    return FunctionGame(rules, title=f"Leduc poker, {ranks} ranks")


def von_neumann(hands: int = 20) -> BettingGame:
    """Von Neumann's poker (1944): each antes 1 and draws a number from 1 to `hands`, independently.

    A checks, which ends the game, or bets 2. Then B folds or calls.
    """

    def betting(play: Play, won: int) -> int:
        if play.choose("A", ["check", "bet"]) == "check":
            return won
        return 3 * won if play.choose("B", ["fold", "call"]) == "call" else 1

    numbers = range(1, whole(hands, "hands", least=1) + 1)
    title = f"Von Neumann's poker, {counted(hands, 'hand')}"
    return BettingGame(numbers, betting, card_removal=False, title=title)
