"""The search for a best reply when strength is divisible, under a power rule.

The chance is not concave in the rear sectors, so the search climbs from many formations, all at
once. It proves nothing when it finds no gain.

A formation is held as the logarithms of its shares, along the last axis. Climbing among positive
shares loses nothing: a sliver in a sector does at least as well, in the limit, as none.
"""

from dataclasses import dataclass

import numpy as np

from blockgames.teamball.ball import Floats

EMPTY = -1e5
"""The logarithm that stands for no strength: far below any share that a climb reaches."""
_LEAST = -600.0
_MOST_STEPS = 400
_SETTLED = 1e-14


@dataclass(frozen=True)
class Opposition:
    """What a team faces. The leading axes of the arrays, if any, are separate games."""

    formations: Floats
    """[..., formation, sector]: from the opponent's goal."""
    weights: Floats
    """[formation]"""
    lead: Floats | float
    """[...]: the logarithm of own strength over the opponent's."""
    power: Floats | float
    """[...]"""

    def each(self, own: Floats) -> tuple[Floats, Floats]:
        """The log odds of [..., own, sector] against each formation, and their derivatives."""
        lead, power = (np.asarray(x)[..., None, None, None] for x in (self.lead, self.power))
        logs = power * (lead + own[..., None, :] - self.formations[..., None, :, ::-1])
        middle = logs.shape[-1] // 2
        rear, rear_slopes = _resistance(logs[..., middle - 1 :: -1])
        front, front_slopes = _resistance(-logs[..., middle + 1 :])
        slopes = [rear_slopes[..., ::-1], np.ones_like(rear)[..., None], front_slopes]
        return logs[..., middle] + rear - front, power * np.concatenate(slopes, axis=-1)

    def log_odds(self, own: Floats) -> tuple[Floats, Floats]:
        """The log odds against the mixture, and shares in proportion to their derivatives."""
        odds, slopes = self.each(own)
        losing = -np.logaddexp(0, odds)
        winning = np.log(self.weights) - np.logaddexp(0, -odds)
        pull = np.exp(normalised(winning + losing))[..., None] * slopes
        total = _log_sum(winning) - _log_sum(np.log(self.weights) + losing)
        return total, normalised(np.log(pull.sum(axis=-2) + 1e-300))


def climb(opposition: Opposition, starts: Floats) -> tuple[Floats, Floats]:
    """The local best reply above each of [..., start, sector], and its log odds.

    At a summit each sector's share is in proportion to the derivative by its logarithm. A step goes
    towards that formation, and is lengthened while it gains.
    """
    own = normalised(np.maximum(starts, _LEAST))
    height, target = opposition.log_odds(own)
    stride = np.full(height.shape, 0.5)
    for _ in range(_MOST_STEPS):
        promise = ((np.exp(target) - np.exp(own)) * (target - own)).sum(axis=-1)
        if (promise * stride).max() < _SETTLED:
            break
        step = np.clip(stride[..., None] * (target - own), -8, 8)
        tried = normalised(np.maximum(own + step, _LEAST))
        new_height, new_target = opposition.log_odds(tried)
        gains = new_height > height
        own = np.where(gains[..., None], tried, own)
        target = np.where(gains[..., None], new_target, target)
        height = np.where(gains, new_height, height)
        stride = np.where(gains, np.minimum(stride * 1.3, 50), stride / 3)
    return own, height


def variations(formation: Floats) -> Floats:
    """[..., start, sector]: an even spread, and a formation less 1, 2, ... rear sectors."""
    sectors = formation.shape[-1]
    thinned = formation[..., None, :] - 12.0 * np.tri(sectors // 2, sectors)
    return np.concatenate([np.zeros_like(thinned[..., :1, :]), thinned], axis=-2)


def scattered(sectors: int, count: int, seed: int = 0) -> Floats:
    """Random formations, the same for the same seed."""
    return np.log(np.random.default_rng(seed).dirichlet(np.ones(sectors), count))


def normalised(logs: Floats) -> Floats:
    """The same proportions, with a total of 1."""
    return logs - _log_sum(logs)[..., None]


def _resistance(inwards: Floats) -> tuple[Floats, Floats]:
    """log(1 + s1 + s1*s2 + ...) for the odds s from midfield outwards, and its derivatives."""
    terms = inwards.cumsum(axis=-1)
    total = np.logaddexp(0, _log_sum(terms))
    return total, np.exp(terms - total[..., None])[..., ::-1].cumsum(axis=-1)[..., ::-1]


def _log_sum(logs: Floats) -> Floats:
    # On arrays this small, scipy's logsumexp spends most of its time checking them.
    top = logs.max(axis=-1)
    total: Floats = top + np.log(np.exp(logs - top[..., None]).sum(axis=-1))
    return total
