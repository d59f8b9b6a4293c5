"""Richard Cowan's court question: how likely is a gambler to turn one sum into another?"""

from blockgames.bankroll.outlook import Outlook
from blockgames.bankroll.wager import Wager

__all__ = ["Outlook", "Wager"]
