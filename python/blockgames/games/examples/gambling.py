"""Two gambling games from the early history of game theory."""

from blockgames.games.trees.function import FunctionGame
from blockgames.games.trees.play import Play

_KING = 13


def le_her() -> FunctionGame:
    """Le Her, for which Waldegrave found the first mixed strategy in 1713.

    Each holds one card of 52, ace low. The receiver may swap with the dealer, and then the dealer
    with the pile, but neither the dealer nor the pile gives up a king. The dealer wins ties. The
    value is the receiver's chance of winning.
    """

    def rules(play: Play) -> int:
        pile = play.shuffle(dict.fromkeys(range(1, _KING + 1), 4))
        receiver, dealer = pile.deal(to="receiver"), pile.deal(to="dealer")
        if play.choose("receiver", ["keep", "swap"]) == "swap" and dealer != _KING:
            receiver, dealer = dealer, receiver
            play.show(dealer, to="dealer")
        if play.choose("dealer", ["keep", "draw"]) == "draw":
            drawn = pile.deal(to="nobody")
            dealer = dealer if drawn == _KING else drawn
        return int(receiver > dealer)

    return FunctionGame(rules, players=["receiver", "dealer"], title="Le Her", total=1)


def chemin_de_fer() -> FunctionGame:
    """Baccarat as Kemeny and Snell solved it in 1957, with cards dealt from an endless shoe.

    Totals count modulo 10, and an 8 or a 9 in two cards ends the game. The player draws a third
    card below 5, and may at 5. The banker sees that card, and may draw too.
    """
    card = {0: 4} | dict.fromkeys(range(1, 10), 1)
    two_cards = {total: sum(card[a] * card[(total - a) % 10] for a in card) for total in range(10)}

    def rules(play: Play) -> int:
        player, banker = play.chance(two_cards, to="player"), play.chance(two_cards, to="banker")
        if max(player, banker) < 8:
            allowed = ["draw"] if player < 5 else ["stand"] if player > 5 else ["stand", "draw"]
            if play.choose("player", allowed) == "draw":
                player = (player + play.chance(card, to="both")) % 10
            if play.choose("banker", ["stand", "draw"]) == "draw":
                banker = (banker + play.chance(card, to="both")) % 10
        return (player > banker) - (player < banker)

    return FunctionGame(rules, players=["player", "banker"], title="Chemin de fer")
