"""Two parlour games, of dice and of cards."""

from blockgames._support.numbers import counted, whole
from blockgames.games.trees.function import FunctionGame
from blockgames.games.trees.play import Play


def liars_dice(faces: int = 4) -> FunctionGame:
    """Liar's Dice, with one die each. The highest face is wild, and the winner gets 1.

    A bid such as "2x3" claims that two dice show a 3. Each bid must beat the last, until a player
    calls "liar".
    """
    die = range(1, whole(faces, "faces", least=1, most=8) + 1)
    claims = {f"{count}x{face}": (count, face) for count in (1, 2) for face in die}
    bids = list(claims)
    answers = {bid: [*bids[at + 1 :], "liar"] for at, bid in enumerate(bids)}

    def rules(play: Play) -> int:
        dice = play.chance(die, to=0), play.chance(die, to=1)
        bidder, bid = 0, play.choose(0, bids)
        while (answer := play.choose(1 - bidder, answers[bid])) != "liar":
            bidder, bid = 1 - bidder, answer
        count, face = claims[bid]
        is_true = (dice[0] in (face, faces)) + (dice[1] in (face, faces)) >= count
        return 1 if is_true == (bidder == 0) else -1

    return FunctionGame(rules, title=f"Liar's Dice, {counted(faces, 'face')}")


def goofspiel(cards: int = 4) -> FunctionGame:
    """Goofspiel: both bid the cards 1 to `cards` for prizes from `cards` down to 1.

    They learn only who won each prize, and a tied prize is lost. More points wins 1.
    """
    suit = range(1, whole(cards, "cards", least=1, most=6) + 1)

    def rules(play: Play) -> int:
        first, second, lead = list(suit), list(suit), 0
        for prize in reversed(suit[1:]):
            own, other = play.choose_together(first, second, secretly=True)
            first.remove(own)
            second.remove(other)
            play.show("A won" if own > other else "B won" if own < other else "tied")
            lead += prize * _sign(own - other)
        return _sign(lead + _sign(first[0] - second[0]))

    return FunctionGame(rules, title=f"Goofspiel, {counted(cards, 'card')}")


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
