"""The names that are built into the language, and the kinds of their values."""

from typing import Literal, TypeAlias

Kind: TypeAlias = Literal["condition", "number", "suit", "list of suits", "call", "parameter"]

NAME = r"(?<![\w.])[A-Za-z_]\w*"
"""The pattern of a name in a condition."""
FEATURES = (
    "hcp",
    "aces",
    "kings",
    "queens",
    "jacks",
    "tens",
    "losers",
    "long_points",
    "short_points",
)
FACTS: dict[str, Kind] = {
    **dict.fromkeys(("forced", "game_forced", "doubled", "vulnerable"), "condition"),
    **dict.fromkeys(("seat", "level", "jump"), "number"),
    "agreed": "parameter",  # A suit, and also the condition that there is one.
    "unbid": "list of suits",
}
FUNCTIONS: dict[str, Kind] = {
    **dict.fromkeys((*FEATURES, "rank", "nth_longest"), "number"),
    "up": "list of suits",
}
AGGREGATES = {"count": "count", "sum": "sum", "min": "least", "max": "most"}
"""Each with the core's operation. Unlike the other names, a system may define these anew."""
PLAYERS = {"me": 1, "rho": 2, "partner": 4, "lho": 8, "we": 5, "they": 10, "contract": 15}
"""Each with a bit for every player that it means, by the turns since he called."""
OF_PLAYERS: dict[str, tuple[str, Kind]] = {
    "suit": ("suit", "suit"),
    "first_suit": ("first_suit", "suit"),
    "suits": ("suits", "list of suits"),
    "level": ("last_level", "number"),
    "strain": ("last_strain", "suit"),
    "bids": ("bids", "number"),
    "passed": ("passed", "condition"),
    "vulnerable": ("vulnerable", "condition"),
    "declaring": ("declaring", "condition"),
    "artificial": ("artificial", "condition"),
}
SEATS = "north", "east", "south", "west"
LISTS = {"suits": "SHDC", "majors": "SH", "minors": "DC"}
BUILT_IN = {*LISTS, *FACTS, *FUNCTIONS, *PLAYERS, "any"}
