"""Pai Gow's duos and hands. Each is a tuple of tile codes, best first, that knows its worth."""

from typing import Literal, TypeAlias

from blockgames.games.hands import Hand
from blockgames.tiles.paigow.dominoes import GONG, PAIR, TEEN_AND_DAY, WONG, Dominoes
from blockgames.tiles.setting import Setting, splits_of

DuoKind: TypeAlias = Literal["pair", "Wong", "Gong", "High Nine", "points"]

_USUAL, _SPLIT = Dominoes(split_gee_joon=False), Dominoes(split_gee_joon=True)
_ABOVE_NINE: dict[int, DuoKind] = {PAIR: "pair", WONG: "Wong", GONG: "Gong"}


class Duo(Hand):
    """Two Pai Gow tiles that are played together."""

    __slots__ = ()

    @property
    def points(self) -> int:
        """The points from 0 to 9. A Gong counts 10, a Wong 11 and a pair 12."""
        dominoes = _set_of(self)
        return dominoes.level(*_kinds(dominoes, self))

    @property
    def kind(self) -> DuoKind:
        """One of `pair`, `Wong`, `Gong`, `High Nine` and `points`."""
        if self.points == 9 and not {*self}.isdisjoint(TEEN_AND_DAY):
            return "High Nine"
        return _ABOVE_NINE.get(self.points, "points")

    @property
    def name(self) -> str:
        """What players call the duo: "Mooy pair", "Teen Gong", "High Nine" or "6"."""
        dominoes = _set_of(self)
        if self.points in _ABOVE_NINE:
            return dominoes.describe(*_kinds(dominoes, self))
        return self.kind if self.kind == "High Nine" else str(self.points)


class PaiGowHand(Hand):
    """Four Pai Gow tiles."""

    __slots__ = ()

    @property
    def settings(self) -> tuple[Setting, ...]:
        """The ways to set the hand, with the best high duo first."""
        return tuple(self._scores())

    @property
    def undominated(self) -> tuple[Setting, ...]:
        """The settings worth playing, from the best high to the best low.

        Each other setting is matched or beaten in both duos by one of these. So a hand has a real
        choice if there are several.
        """
        kept, best_low = [], -1
        for setting, (_, low) in self._scores().items():
            if low > best_low:
                kept.append(setting)
                best_low = low
        return tuple(kept)

    def _scores(self) -> dict[Setting, tuple[int, int]]:
        """The scores of each setting's high duo and low duo, in falling order."""
        dominoes, scores = _set_of(self), {}
        for *duos, both in splits_of(dominoes, _kinds(dominoes, self)):
            scores[Setting(*(Duo(dominoes.tiles[kind] for kind in duo) for duo in duos))] = both
        return dict(sorted(scores.items(), key=lambda item: item[1], reverse=True))


def worth_of(setting: Setting) -> str:
    """The names of a setting's duos, as in "Teen Gong / 4"."""
    return f"{Duo(setting.high).name} / {Duo(setting.low).name}"


def _set_of(tiles: Hand) -> Dominoes:
    """The codes show whether the Gee Joon is split, wherever that makes a difference."""
    return _USUAL if {*tiles} <= {*_USUAL.tiles} else _SPLIT


def _kinds(dominoes: Dominoes, tiles: Hand) -> list[int]:
    return sorted(map(dominoes.kind, tiles), reverse=True)
