"""Richard Cowan's court question: how likely is a gambler to turn one sum into another?"""

from blockgames.bankroll.outlook import FLOOR, Outlook, chance_of_all
from blockgames.bankroll.visit import MOST_STAKES
from blockgames.bankroll.wager import Wager

__all__ = ["FLOOR", "MOST_STAKES", "Outlook", "Wager", "chance_of_all"]
