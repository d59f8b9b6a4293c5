"""The table of a block game, from Cowan's arrays as a user or a saved file gives them."""

from collections.abc import Hashable, Mapping, Sequence

from blockgames._support.files import naming
from blockgames.games.blocks.table import Actions, Table
from blockgames.games.lists import listed


def table_from_arrays(
    hands: tuple[Sequence[Hashable], Sequence[Hashable]],
    weights: Sequence[Sequence[int]],
    blocks: object,
    actions: object,
    *,
    sees_action: bool,
) -> Table:
    """A table from nested lists, each of which is checked for its shape."""
    first_hands, second_hands = hands
    grid = [
        listed(row, f"the blocks of {hand}", len(second_hands))
        for hand, row in zip(first_hands, listed(blocks, "blocks", len(first_hands)), strict=True)
    ]
    meetings = [(h, g) for h, row in enumerate(weights) for g, weight in enumerate(row) if weight]
    place = {(h, g): f"the block of {first_hands[h]} and {second_hands[g]}" for h, g in meetings}
    for h, g in meetings:
        rows = enumerate(listed(grid[h][g], place[h, g]))
        grid[h][g] = [listed(row, f"{place[h, g]}, row {at},") for at, row in rows]

    if actions is None:
        # Any block of a hand shows how many actions it has.
        heights = {h: len(grid[h][g]) for h, g in meetings}
        widths = {g: len(grid[h][g][0]) for h, g in meetings if grid[h][g]}
        actions = [
            [range(sizes.get(at, 1)) for at in range(len(own))]
            for sizes, own in zip([heights, widths], hands, strict=True)
        ]
    own, other = (
        listed(by_hand, "each player's actions", len(held))
        for by_hand, held in zip(listed(actions, "actions", 2), hands, strict=True)
    )
    own = [
        listed(ways, f"the actions of {hand}") for hand, ways in zip(first_hands, own, strict=True)
    ]
    for h, g in meetings:
        listed(grid[h][g], place[h, g], len(own[h]))

    def replies(g: int, seen: Hashable) -> Actions:
        given = other[g].get(seen) if sees_action and isinstance(other[g], Mapping) else other[g]
        return listed(given, f"the actions of {second_hands[g]}")

    def row(h: int, at: int, g: int, columns: Actions) -> list[object]:
        with naming(place[h, g]):
            return listed(grid[h][g][at], f"row {own[h][at]}", len(columns))

    return Table(hands, weights, own, replies, row, sees_action=sees_action)
